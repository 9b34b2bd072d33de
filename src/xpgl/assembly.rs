//! Joins points into faces as they arrive, which OpenGL calls primitive assembly.

use super::header::{Header, PointAttribute, XpglTopology};
use super::point::XpglPoint;
use crate::source::SourceOffset;
use crate::tree::{
    GeometrySampling, GroupId, GroupKind, LightSampling, Material, MaterialId, Placement, Placing,
    Sides, Tree, Vertex, VertexId,
};
use glam::{Affine3, Vec2, Vec3};

pub struct Assembler<'a> {
    header: &'a Header,
    pub tree: &'a mut Tree,
    /// The group that new points belong to.
    part: GroupId,
    opaque: MaterialId,
    translucent: MaterialId,
}

impl<'a> Assembler<'a> {
    pub fn new(header: &'a Header, header_offset: SourceOffset, tree: &'a mut Tree) -> Self {
        let mut material = material_for(header);
        if header.has(PointAttribute::Uv) {
            // The file does not name its texture, so the loader chooses one.
            material.textures.image = Some(tree.texture_id("", header_offset));
        }
        let opaque = tree.materials.push(material);
        let translucent = tree.materials.push(Material {
            vertex_alpha: true,
            ..material
        });
        Assembler {
            header,
            tree,
            part: Tree::ROOT,
            opaque,
            translucent,
        }
    }

    pub fn begin_part(&mut self, name: &str, at: SourceOffset) {
        self.part = self.tree.add_group(GroupKind::Part, Some(name), at);
        let placement = Placement {
            target: Some(self.part),
            placing: Placing::Nested,
            matrix: Affine3::IDENTITY,
            source_offset: at,
        };
        self.tree.place(Tree::ROOT, placement);
    }

    pub fn add_point(&mut self, point: &XpglPoint, at: SourceOffset) {
        let vertex = Vertex {
            position: point.position,
            uv: Vec2::new(point.uv.x, 1.0 - point.uv.y),
            source_offset: at,
        };
        let id = self.tree.add_vertex(self.part, vertex);
        if self.part != Tree::ROOT {
            self.tree.groups[self.part].end = at;
        }
        if self.header.has(PointAttribute::Color) {
            self.tree.geometry.set_color(id, point.color);
        }
        if self.header.has(PointAttribute::Normal) {
            self.tree.geometry.set_normal(id, point.normal);
        }
        self.add_completed_face(id.index());
    }

    /// Adds what only the last point of all completes.
    pub fn finish(mut self) {
        let points = self.tree.geometry.vertices.len();
        match self.header.topology {
            XpglTopology::LineLoop if points >= 2 => self.add_face([points - 1, 0]),
            XpglTopology::Polygon if points >= 3 => self.add_face(0..points),
            _ => {}
        }
    }

    /// Adds the face that the point with the index `last` completes, if there is one.
    fn add_completed_face(&mut self, last: usize) {
        let is_odd = last % 2 == 1;
        match self.header.topology {
            XpglTopology::Points => self.add_face([last]),
            XpglTopology::Lines if is_odd => self.add_face([last - 1, last]),
            XpglTopology::LineStrip | XpglTopology::LineLoop if last >= 1 => {
                self.add_face([last - 1, last]);
            }
            XpglTopology::Triangles if last % 3 == 2 => self.add_face([last - 2, last - 1, last]),
            // Every other triangle of a strip is reversed, so that all face the same way.
            XpglTopology::TriangleStrip if last >= 2 && is_odd => {
                self.add_face([last - 1, last - 2, last]);
            }
            XpglTopology::TriangleStrip if last >= 2 => self.add_face([last - 2, last - 1, last]),
            XpglTopology::TriangleFan if last >= 2 => self.add_face([0, last - 1, last]),
            XpglTopology::Quads if last % 4 == 3 => {
                self.add_face([last - 3, last - 2, last - 1, last])
            }
            XpglTopology::QuadStrip if last >= 3 && is_odd => {
                self.add_face([last - 3, last - 2, last, last - 1]);
            }
            _ => {}
        }
    }

    fn add_face(
        &mut self,
        indices: impl IntoIterator<Item = usize, IntoIter: ExactSizeIterator + Clone>,
    ) {
        let corners = indices.into_iter().map(VertexId::new);
        let geometry = &self.tree.geometry;
        let has_alpha = corners.clone().any(|corner| geometry.color(corner).w < 1.0);
        let material = if has_alpha {
            self.translucent
        } else {
            self.opaque
        };
        // A face is on the line of its first point. All triangles of a fan share that one, so they take their last.
        let own_corner = match self.header.topology {
            XpglTopology::TriangleFan => corners.clone().last(),
            _ => corners.clone().next(),
        };
        let Some(own_corner) = own_corner else {
            return;
        };
        let at = geometry.vertices[own_corner].source_offset;
        self.tree.add_face(self.part, corners, material, at);
    }
}

/// The one material of a file, before its texture is set.
fn material_for(header: &Header) -> Material {
    let mut material = Material {
        sides: Sides::Both,
        color_set: true,
        surface_set: true,
        ..Material::default()
    };
    if header.has(PointAttribute::Color) || header.has(PointAttribute::Uv) {
        material.color = Vec3::ONE;
        material.lighting = LightSampling::Unlit;
    }
    if header.has(PointAttribute::Normal) {
        material.lighting = LightSampling::Given;
    }
    material.sampling = match header.topology {
        XpglTopology::Points => GeometrySampling::Pointcloud,
        XpglTopology::Lines | XpglTopology::LineStrip | XpglTopology::LineLoop => {
            GeometrySampling::Wireframe
        }
        _ => GeometrySampling::Solid,
    };
    material
}
