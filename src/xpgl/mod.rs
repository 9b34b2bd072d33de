//! Reads XPGL, XProfan's list of OpenGL points, into the same tree as RWX.

mod header;
mod point;

pub use header::{Header, Kind, Topology};

use crate::problem::{Code, Problem, Reporter};
use crate::progress::Progress;
use crate::rwx::TokenKind;
use crate::source::{Source, SourceOffset};
use crate::text::{self, counted};
use crate::tree::{
    GeometrySampling, GroupId, GroupKind, LightSampling, Material, MaterialId, Placement, Placing,
    Sides, Tree, Vertex, VertexId,
};
use glam::{Affine3, Vec2, Vec3};
use point::{Point, source_offset_of};
use std::ops::Range;

/// Lines between two looks at the limits.
const CHECK_EVERY: usize = 1 << 14;

fn is_comment(line: &str) -> bool {
    line.starts_with('/')
}

/// Whether the first data line is a header.
pub fn has_header(text: &str) -> bool {
    text::filled_lines(text)
        .find(|line| !is_comment(line))
        .is_some_and(|line| line.len() < 1000 && Header::parse(line).is_ok())
}

/// The coloured stretches of a line, in order.
pub fn highlight(line: &str) -> Vec<(Range<usize>, TokenKind)> {
    if is_comment(line.trim_start_matches(text::is_blank)) {
        return vec![(0..line.len(), TokenKind::Comment)];
    }
    let groups = line.split_inclusive(';').zip(
        [
            TokenKind::Number,
            TokenKind::Option,
            TokenKind::Name,
            TokenKind::Command,
        ]
        .into_iter()
        .cycle(),
    );
    groups
        .map(|(group, ink)| {
            (
                text::offset_in(line, group)..text::offset_in(line, group) + group.len(),
                ink,
            )
        })
        .collect()
}

/// Fills an empty tree, and gives the header unless that is bad.
pub fn read(
    source: &Source,
    tree: &mut Tree,
    problems: &mut Reporter,
    progress: &Progress,
) -> Result<Option<Header>, Problem> {
    tree.add_file(source);
    let mut lines = text::filled_lines(&source.text);
    let Some(header_line) = lines.find(|line| !is_comment(line)) else {
        problems.report(Code::BadHeader, None, || {
            "the file has no header; start it like `T;VT;36`".to_owned()
        });
        return Ok(None);
    };
    let header_offset = source_offset_of(source, header_line);
    let header = match Header::parse(header_line) {
        Ok(header) => header,
        Err(cause) => {
            problems.report(Code::BadHeader, header_offset, || {
                format!("the header is not like `T;VT;36`: {cause}")
            });
            return Ok(None);
        }
    };

    let mut shapes = Shapes::new(&header, header_offset, tree);
    let mut title = None;
    for (index, line) in lines.enumerate() {
        let source_offset = source_offset_of(source, line);
        if is_comment(line) {
            let name = line.trim_start_matches('/').trim_matches(text::is_blank);
            title = Some((name, source_offset))
                .filter(|_| name.chars().any(char::is_alphanumeric))
                .or(title);
            continue;
        }
        if let Some((name, source_offset)) = title.take() {
            shapes.begin_part(name, source_offset);
        }
        shapes.add(
            &Point::parse(line, &header, source, problems),
            source_offset,
        );
        if index % CHECK_EVERY == 0 {
            progress.report(source.offset_of(source_offset) as f32 / source.text.len() as f32)?;
            shapes.tree.check_limits()?;
        }
    }
    shapes.close();

    let (points, per_count) = (
        tree.geometry.vertices.len() as u64,
        header.topology.points_per_count(),
    );
    if header.count.checked_mul(per_count) != Some(points) {
        problems.report(Code::CountMismatch, header_offset, || {
            let wanted = counted(header.count.saturating_mul(per_count), "point");
            let (found, count) = (text::grouped(points), points / per_count);
            format!("the header's count calls for {wanted}, but the file has {found}; make the count {count}")
        });
    }
    tree.check_limits()?;
    Ok(Some(header))
}

/// Joins points into faces as they arrive.
struct Shapes<'a> {
    header: &'a Header,
    tree: &'a mut Tree,
    part: GroupId,
    opaque: MaterialId,
    translucent: MaterialId,
}

impl<'a> Shapes<'a> {
    fn new(header: &'a Header, header_offset: SourceOffset, tree: &'a mut Tree) -> Self {
        let is_painted = header.has(Kind::Color) || header.has(Kind::Texture);
        let mut material = Material {
            sides: Sides::Both,
            color_set: true,
            surface_set: true,
            ..Material::default()
        };
        if is_painted {
            (material.color, material.lighting) = (Vec3::ONE, LightSampling::Unlit);
        }
        if header.has(Kind::Normal) {
            material.lighting = LightSampling::Given;
        }
        material.textures.image = header
            .has(Kind::Texture)
            .then(|| tree.texture_id("", header_offset));
        material.sampling = match header.topology {
            Topology::Points => GeometrySampling::Pointcloud,
            Topology::Lines | Topology::LineStrip | Topology::LineLoop => {
                GeometrySampling::Wireframe
            }
            _ => GeometrySampling::Solid,
        };
        let opaque = tree.materials.push(material);
        let translucent = tree.materials.push(Material {
            vertex_alpha: true,
            ..material
        });
        Shapes {
            header,
            tree,
            part: Tree::ROOT,
            opaque,
            translucent,
        }
    }

    fn begin_part(&mut self, name: &str, source_offset: SourceOffset) {
        self.part = self
            .tree
            .add_group(GroupKind::Part, Some(name), source_offset);
        self.tree.place(
            Tree::ROOT,
            Placement {
                target: Some(self.part),
                placing: Placing::Nested,
                matrix: Affine3::IDENTITY,
                source_offset,
            },
        );
    }

    fn add(&mut self, point: &Point, source_offset: SourceOffset) {
        let uv = Vec2::new(point.uv.x, 1.0 - point.uv.y);
        let id = self.tree.add_vertex(
            self.part,
            Vertex {
                position: point.position,
                uv,
                source_offset,
            },
        );
        if self.part != Tree::ROOT {
            self.tree.groups[self.part].end = source_offset;
        }
        if self.header.has(Kind::Color) {
            self.tree.geometry.set_color(id, point.color);
        }
        if self.header.has(Kind::Normal) {
            self.tree.geometry.set_normal(id, point.normal);
        }

        let last = id.index();
        match self.header.topology {
            Topology::Points => self.face([last]),
            Topology::Lines if last % 2 == 1 => self.face([last - 1, last]),
            Topology::LineStrip | Topology::LineLoop if last >= 1 => self.face([last - 1, last]),
            Topology::Triangles if last % 3 == 2 => self.face([last - 2, last - 1, last]),
            Topology::TriangleStrip if last >= 2 && last % 2 == 1 => {
                self.face([last - 1, last - 2, last])
            }
            Topology::TriangleStrip if last >= 2 => self.face([last - 2, last - 1, last]),
            Topology::TriangleFan if last >= 2 => self.face([0, last - 1, last]),
            Topology::Quads if last % 4 == 3 => self.face([last - 3, last - 2, last - 1, last]),
            Topology::QuadStrip if last >= 3 && last % 2 == 1 => {
                self.face([last - 3, last - 2, last, last - 1])
            }
            _ => {}
        }
    }

    /// Adds what only the last point completes.
    fn close(&mut self) {
        match (self.header.topology, self.tree.geometry.vertices.len()) {
            (Topology::LineLoop, points @ 2..) => self.face([points - 1, 0]),
            (Topology::Polygon, points @ 3..) => self.face(0..points),
            _ => {}
        }
    }

    fn face(
        &mut self,
        corners: impl IntoIterator<Item = usize, IntoIter: ExactSizeIterator + Clone>,
    ) {
        let corners = corners.into_iter().map(VertexId::new);
        let geometry = &self.tree.geometry;
        let blends = corners.clone().any(|corner| geometry.color(corner).w < 1.0);
        // Each of a fan's triangles has the first point, so their own lines are those of their last points.
        let own = if self.header.topology == Topology::TriangleFan {
            corners.clone().last()
        } else {
            corners.clone().next()
        };
        let source_offset = own.map_or(SourceOffset::default(), |corner| {
            geometry.vertices[corner].source_offset
        });
        self.tree.add_face(
            self.part,
            corners,
            if blends {
                self.translucent
            } else {
                self.opaque
            },
            source_offset,
        );
    }
}
