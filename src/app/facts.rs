//! What there is to say about a selection.

use super::document::Document;
use super::selection::Selection;
use crate::model::{Format, Model};
use crate::source::{LineId, SourceOffset};
use crate::text::{counted, grouped, printable, rounded};
use crate::tree::{
    FaceId, GroupKind, LightSampling, MaterialField, MaterialId, NodeId, Sides, TextureId, VertexId,
};
use egui::Color32;

/// Vertex numbers that are listed for one face.
const CORNERS_LISTED: usize = 40;

pub struct Fact {
    pub name: &'static str,
    pub value: String,
    pub swatch: Option<Color32>,
    /// The line that made it so.
    pub line: Option<LineId>,
}

/// A title, and the facts.
pub fn about(document: &Document, selection: &Selection) -> (String, Vec<Fact>) {
    let mut sheet = Sheet {
        model: &document.model,
        is_avatar: document.is_avatar,
        facts: Vec::new(),
    };
    let title = match (selection.node(), selection.face, selection.vertex) {
        (Some(node), Some(face), _) => sheet.face(node, face),
        (Some(node), _, Some(vertex)) => sheet.vertex(node, vertex),
        (Some(_), ..) if selection.painted > 0 => {
            format!("Sets {}", counted(selection.painted, "face"))
        }
        (Some(node), ..) => sheet.node(node),
        (None, ..) => format!("Line {}", selection.line.number()),
    };
    if selection.nodes.len() > 1 && selection.painted == 0 {
        sheet.add("Drawn", counted(selection.nodes.len(), "time"), None);
    }
    if selection.nodes.is_empty() {
        sheet.add("Draws", "nothing".to_owned(), None);
    }
    (title, sheet.facts)
}

fn numbers<const N: usize>(values: impl Into<[f32; N]>) -> String {
    values.into().map(|value| rounded(value.into())).join("  ")
}

struct Sheet<'a> {
    model: &'a Model,
    is_avatar: bool,
    facts: Vec<Fact>,
}

impl Sheet<'_> {
    fn add(&mut self, name: &'static str, value: String, source_offset: Option<SourceOffset>) {
        let line = source_offset.map(|source_offset| self.model.sources.line_of(source_offset));
        self.facts.push(Fact {
            name,
            value: printable(&format!("{value:.400}")),
            swatch: None,
            line,
        });
    }

    fn face(&mut self, node: NodeId, face: FaceId) -> String {
        let (scene, geometry) = (&self.model.scene, self.model.scene.geometry());
        let corners = geometry.corners(face);
        if !scene.is_primitive(face) {
            let listed = corners
                .iter()
                .take(CORNERS_LISTED)
                .filter_map(|&corner| scene.vertex_number(node, corner));
            let listed = listed
                .map(|number| number.to_string())
                .collect::<Vec<_>>()
                .join("  ");
            self.add(
                "Vertices",
                if corners.len() > CORNERS_LISTED {
                    listed + " …"
                } else {
                    listed
                },
                None,
            );
        }
        if let Some(tag) = geometry.face_tag(face) {
            let meaning = match tag {
                100 => " (a sign)",
                200 => " (a picture)",
                _ => "",
            };
            self.add("Tag", format!("{tag}{meaning}"), None);
        }
        self.holders(node);
        self.material(scene.material_of(node, face));
        match corners.len() {
            _ if scene.is_primitive(face) => "Primitive",
            1 => "Point",
            2 => "Line",
            3 => "Triangle",
            4 => "Quad",
            _ => "Polygon",
        }
        .to_owned()
    }

    fn vertex(&mut self, node: NodeId, vertex: VertexId) -> String {
        let (scene, geometry) = (&self.model.scene, self.model.scene.geometry());
        self.add("Position", numbers(geometry.position(vertex)), None);
        self.add("UV", numbers(geometry.vertices[vertex].uv), None);
        if let Some(normal) = geometry.normal(vertex) {
            self.add("Normal", numbers(normal), None);
        }
        if geometry.prelight(vertex) != glam::Vec3::ZERO {
            self.add("Prelight", numbers(geometry.prelight(vertex)), None);
        }
        self.holders(node);
        format!(
            "Vertex {}",
            scene.vertex_number(node, vertex).unwrap_or_default()
        )
    }

    fn node(&mut self, node: NodeId) -> String {
        let scene = &self.model.scene;
        self.holders(node);
        self.add(
            "Triangles",
            grouped(scene.counts_below(node).triangles),
            None,
        );
        let numbered = scene
            .group(node)
            .vertices
            .iter()
            .filter(|&vertex| !scene.is_primitive_vertex(vertex));
        self.add("Own vertices", grouped(numbered.count() as u64), None);
        if let Some(forced) = scene.nodes[node].forced {
            self.material(forced);
        }
        printable(&format!("{:.100}", scene.label(node, self.is_avatar)))
    }

    /// The nearest clump and the nearest instance that a node is, or lies in.
    fn holders(&mut self, node: NodeId) {
        let scene = &self.model.scene;
        let nearest = |kinds: &[GroupKind]| {
            scene
                .lineage(node)
                .find(|&node| kinds.contains(&scene.group(node).kind))
        };
        if let Some(clump) = nearest(&[GroupKind::Clump, GroupKind::Part]) {
            let group = scene.group(clump);
            let name = Some(scene.label(clump, self.is_avatar))
                .filter(|&name| name != "Clump")
                .unwrap_or("no label");
            let tag = group
                .tag
                .map_or(String::new(), |tag| format!(", tag {tag}"));
            self.add(
                if group.kind == GroupKind::Part {
                    "Part"
                } else {
                    "Clump"
                },
                format!("{name}{tag}"),
                Some(group.begin),
            );
        }
        let placed = nearest(&[GroupKind::Prototype, GroupKind::Model]);
        if let Some(instance) = placed.filter(|&placed| scene.nodes[placed].parent.is_some()) {
            self.add(
                "Instance of",
                scene.label(instance, false).to_owned(),
                Some(scene.source_offset_of(instance)),
            );
        }
    }

    fn material(&mut self, id: MaterialId) {
        let model = self.model;
        let (tree, material) = (&model.scene.tree, &model.scene.tree.materials[id]);
        let image = |texture: TextureId| match model.textures[texture].image() {
            Some(_) => model.texture_name(texture),
            None => format!("{} (missing)", model.texture_name(texture)),
        };
        if model.format != Format::Rwx {
            let file = material
                .textures
                .image
                .and_then(|texture| model.textures[texture].file());
            return file
                .into_iter()
                .for_each(|file| self.add("Texture", file.to_owned(), None));
        }
        let first = self.facts.len();
        let mut add = |name, field, value: String| self.add(name, value, tree.origin(id, field));
        add("Color", MaterialField::Color, numbers(material.color));
        add(
            "Texture",
            MaterialField::Texture,
            material.textures.image.map_or("none".to_owned(), image),
        );
        if let Some(mask) = material.textures.mask {
            add("Mask", MaterialField::Texture, image(mask));
        }
        if material.textures != Default::default() {
            add(
                "Texture mode",
                MaterialField::TextureModes,
                if material.lit_texture {
                    "Lit"
                } else {
                    "Not lit"
                }
                .to_owned(),
            );
            add(
                "Address mode",
                MaterialField::AddressMode,
                format!("{:?}", material.address),
            );
        }
        add(
            "Opacity",
            MaterialField::Opacity,
            numbers([material.opacity]),
        );
        add(
            "Ambient",
            MaterialField::Ambient,
            numbers([material.surface.ambient]),
        );
        add(
            "Diffuse",
            MaterialField::Diffuse,
            numbers([material.surface.diffuse]),
        );
        add(
            "Specular",
            MaterialField::Specular,
            numbers([material.surface.specular]),
        );
        add(
            "Lighting",
            MaterialField::LightSampling,
            if material.lighting == LightSampling::Vertex {
                "Vertex"
            } else {
                "Facet"
            }
            .to_owned(),
        );
        add(
            "Geometry",
            MaterialField::GeometrySampling,
            format!("{:?}", material.sampling),
        );
        add(
            "Sides",
            MaterialField::Sides,
            if material.sides == Sides::Both {
                "Both"
            } else {
                "Front only"
            }
            .to_owned(),
        );
        let [red, green, blue] = material
            .color
            .to_array()
            .map(|part| (part * 255.0).round() as u8);
        self.facts[first].swatch = Some(Color32::from_rgb(red, green, blue));
    }
}
