//! What there is to say about a selection.

use crate::app::session::{Document, Selected, Selection};
use crate::app::ui::units::triple;
use crate::model::Format;
use crate::rwx;
use crate::source::{LineId, SourceOffset, TokenKind};
use crate::text::{counted, grouped, printable, rounded};
use crate::tree::{
    FaceId, GroupKind, LightSampling, MaterialField, MaterialId, NodeId, Sides, TextureId,
    TexturePair, VertexId,
};
use egui::Color32;
use glam::{DAffine3, DVec3, Vec3};

const MOST_CORNERS_LISTED: usize = 40;
/// Between the numbers of one value.
const GAP: &str = "  ";
/// A rotation or a scale this near to none at all is not mentioned.
const TOLERANCE: f64 = 1e-4;
const SIGN_TAG: i32 = 100;
const PICTURE_TAG: i32 = 200;

pub struct Property {
    pub name: &'static str,
    pub value: String,
    pub swatch: Option<Color32>,
    /// The line that set it.
    pub line: Option<LineId>,
}

impl Property {
    pub fn new(name: &'static str, value: &str) -> Property {
        Property {
            name,
            value: printable(&format!("{value:.400}")),
            swatch: None,
            line: None,
        }
    }

    pub fn set_on(self, line: Option<LineId>) -> Property {
        Property { line, ..self }
    }
}

pub struct Sheet {
    pub title: String,
    pub properties: Vec<Property>,
}

impl Sheet {
    pub fn new(document: &Document, selection: &Selection) -> Sheet {
        let mut writer = SheetWriter {
            document,
            properties: Vec::new(),
        };
        let title = match (selection.selected, selection.node()) {
            (Selected::Face(face), Some(node)) => writer.face(node, face),
            (Selected::Vertex(vertex), Some(node)) => writer.vertex(node, vertex),
            (Selected::Material { faces }, Some(_)) => format!("Sets {}", counted(faces, "face")),
            (Selected::Part, Some(node)) => writer.part(node),
            _ => format!("Line {} draws nothing", selection.line.number()),
        };
        let is_material = matches!(selection.selected, Selected::Material { .. });
        if selection.nodes.len() > 1 && !is_material {
            writer.add("Drawn", &counted(selection.nodes.len(), "time"));
        }
        Sheet {
            title,
            properties: writer.properties,
        }
    }
}

/// Each method that describes a kind of selection adds its properties and returns its title.
struct SheetWriter<'a> {
    document: &'a Document,
    properties: Vec<Property>,
}

impl SheetWriter<'_> {
    fn add(&mut self, name: &'static str, value: &str) {
        self.properties.push(Property::new(name, value));
    }

    fn add_linked(&mut self, name: &'static str, value: &str, set_at: Option<SourceOffset>) {
        let line = set_at.map(|offset| self.document.model.sources.line_of(offset));
        self.properties
            .push(Property::new(name, value).set_on(line));
    }

    /// Adds a vector in the model's units, and under it the same in metres.
    fn add_with_metres(&mut self, name: &'static str, vector: DVec3, separator: &str) {
        self.add(name, &triple(vector, separator));
        if let Some(scale) = self.document.model.format.metres_per_unit() {
            self.add("   in metres", &triple(vector * scale, separator));
        }
    }

    fn face(&mut self, node: NodeId, face: FaceId) -> String {
        let scene = &self.document.model.scene;
        let corners = scene.geometry().corners(face);
        if scene.is_primitive(face) {
            self.size();
        } else {
            let listed = corners.iter().take(MOST_CORNERS_LISTED);
            let mut numbers: Vec<String> = listed
                .filter_map(|&corner| scene.vertex_number(node, corner))
                .map(|number| number.to_string())
                .collect();
            if corners.len() > MOST_CORNERS_LISTED {
                numbers.push("…".to_owned());
            }
            self.add("Vertices", &numbers.join(GAP));
        }
        match scene.geometry().face_tag(face) {
            Some(SIGN_TAG) => self.add("Tag", &format!("{SIGN_TAG} (a sign)")),
            Some(PICTURE_TAG) => self.add("Tag", &format!("{PICTURE_TAG} (a picture)")),
            Some(tag) => self.add("Tag", &tag.to_string()),
            None => {}
        }
        self.holders(node);
        self.material(scene.material_of(node, face));
        let title = match corners.len() {
            _ if scene.is_primitive(face) => "Primitive",
            1 => "Point",
            2 => "Line",
            3 => "Triangle",
            4 => "Quad",
            _ => "Polygon",
        };
        title.to_owned()
    }

    fn vertex(&mut self, node: NodeId, vertex: VertexId) -> String {
        let scene = &self.document.model.scene;
        let geometry = scene.geometry();
        if let Some(typed) = self.typed_position(vertex) {
            self.add("As typed", &typed);
        }
        self.add_with_metres(
            "In the model",
            self.document.vertex_position(node, vertex),
            GAP,
        );
        self.add("UV", &numbers(&geometry.vertices[vertex].uv.to_array()));
        if let Some(normal) = self.document.model.scene.vertex_normals().get(vertex) {
            self.add("Normal", &triple(normal.as_dvec3(), GAP));
        }
        if geometry.prelight(vertex) != Vec3::ZERO {
            self.add("Prelight", &numbers(&geometry.prelight(vertex).to_array()));
        }
        self.holders(node);
        format!(
            "Vertex {}",
            scene.vertex_number(node, vertex).unwrap_or_default()
        )
    }

    /// The tree holds a vertex only as it is after its transform, so its line is read again.
    fn typed_position(&self, vertex: VertexId) -> Option<String> {
        let model = &self.document.model;
        if !model.format.is_script() {
            return None;
        }
        let offset = model.scene.geometry().vertices[vertex].source_offset;
        let line = model.sources.line_of(offset);
        let source = &model.sources.files()[line.file];
        let command = source
            .text
            .get(source.offset_of(offset)..source.line_range(line.index).end)?;
        let words = rwx::highlight(command)
            .into_iter()
            .filter(|(_, kind)| *kind == TokenKind::Number);
        let typed: Vec<&str> = words.take(3).map(|(range, _)| &command[range]).collect();
        Some(typed.join(GAP))
    }

    fn part(&mut self, node: NodeId) -> String {
        let scene = &self.document.model.scene;
        self.holders(node);
        self.size();
        self.placement(node);
        self.add("Triangles", &grouped(scene.counts_below(node).triangles));
        let numbered = scene
            .group(node)
            .vertices
            .iter()
            .filter(|&vertex| !scene.is_primitive_vertex(vertex));
        self.add("Own vertices", &grouped(numbered.count() as u64));
        if let Some(forced) = scene.nodes[node].forced {
            self.material(forced);
        }
        printable(&format!(
            "{:.100}",
            scene.label(node, self.document.is_avatar)
        ))
    }

    /// The size of the selection. Of one that is drawn several times, it is the first copy's.
    fn size(&mut self) {
        if let Some(bounds) = self.document.first_selected_bounds() {
            self.add_with_metres("Size", bounds.size(), " × ");
        }
    }

    /// Where a part's origin is in the model, and how the part is turned and scaled there.
    fn placement(&mut self, node: NodeId) {
        let matrix: DAffine3 = self.document.pose[node].as_daffine3();
        self.add_with_metres("Origin", matrix.translation, GAP);
        if matrix.matrix3.determinant() == 0.0 {
            self.add("Scale", "flattened");
            return;
        }
        let (scale, rotation, _) = matrix.to_scale_rotation_translation();
        let rotation = rotation.normalize();
        let (axis, angle) = if rotation.w < 0.0 {
            -rotation
        } else {
            rotation
        }
        .to_axis_angle();
        if angle > TOLERANCE {
            self.add(
                "Rotation",
                &format!(
                    "{}° about {}",
                    rounded(angle.to_degrees()),
                    triple(axis, GAP)
                ),
            );
        } else {
            self.add("Rotation", "none");
        }
        self.add("Scale", &triple(scale, GAP));
    }

    /// The nearest clump and the nearest instance that a node is, or lies in.
    fn holders(&mut self, node: NodeId) {
        let scene = &self.document.model.scene;
        let nearest = |kinds: [GroupKind; 2]| {
            scene
                .lineage(node)
                .find(|&node| kinds.contains(&scene.group(node).kind))
        };
        if let Some(clump) = nearest([GroupKind::Clump, GroupKind::Part]) {
            let group = scene.group(clump);
            let mut value = match scene.label(clump, self.document.is_avatar) {
                "Clump" => "no label".to_owned(),
                label => label.to_owned(),
            };
            if let Some(tag) = group.tag {
                value += &format!(", tag {tag}");
            }
            let name = if group.kind == GroupKind::Part {
                "Part"
            } else {
                "Clump"
            };
            self.add_linked(name, &value, Some(group.begin));
        }
        if let Some(instance) = nearest([GroupKind::Prototype, GroupKind::Model])
            && scene.nodes[instance].parent.is_some()
        {
            self.add_linked(
                "Instance of",
                scene.label(instance, false),
                Some(scene.source_offset_of(instance)),
            );
        }
    }

    fn material(&mut self, id: MaterialId) {
        let model = &self.document.model;
        match model.format {
            Format::Rwx => self.script_material(id),
            Format::Xpgl(_) => {
                let texture = model.scene.tree.materials[id].textures.image;
                if let Some(file) = texture.and_then(|texture| model.textures[texture].file()) {
                    self.add("Texture", file);
                }
            }
        }
    }

    fn script_material(&mut self, id: MaterialId) {
        let model = &self.document.model;
        let tree = &model.scene.tree;
        let material = &tree.materials[id];
        let describe = |texture: TextureId| match model.textures[texture].image() {
            Some(_) => model.texture_name(texture),
            None => format!("{} (missing)", model.texture_name(texture)),
        };
        let color_row = self.properties.len();
        let mut add =
            |name, field, value: &str| self.add_linked(name, value, tree.origin(id, field));

        add(
            "Color",
            MaterialField::Color,
            &numbers(&material.color.to_array()),
        );
        let texture = material.textures.image.map(describe);
        add(
            "Texture",
            MaterialField::Texture,
            texture.as_deref().unwrap_or("none"),
        );
        if let Some(mask) = material.textures.mask {
            add("Mask", MaterialField::Texture, &describe(mask));
        }
        if material.textures != TexturePair::default() {
            add(
                "Texture mode",
                MaterialField::TextureModes,
                if material.lit_texture {
                    "Lit"
                } else {
                    "Not lit"
                },
            );
            add(
                "Address mode",
                MaterialField::AddressMode,
                &format!("{:?}", material.address),
            );
        }
        add(
            "Opacity",
            MaterialField::Opacity,
            &numbers(&[material.opacity]),
        );
        add(
            "Ambient",
            MaterialField::Ambient,
            &numbers(&[material.surface.ambient]),
        );
        add(
            "Diffuse",
            MaterialField::Diffuse,
            &numbers(&[material.surface.diffuse]),
        );
        add(
            "Specular",
            MaterialField::Specular,
            &numbers(&[material.surface.specular]),
        );
        let is_smooth = material.lighting == LightSampling::Vertex;
        add(
            "Lighting",
            MaterialField::LightSampling,
            if is_smooth { "Vertex" } else { "Facet" },
        );
        add(
            "Geometry",
            MaterialField::GeometrySampling,
            &format!("{:?}", material.sampling),
        );
        add(
            "Sides",
            MaterialField::Sides,
            if material.sides == Sides::Both {
                "Both"
            } else {
                "Front only"
            },
        );

        let [red, green, blue] = material
            .color
            .to_array()
            .map(|part| (part * 255.0).round() as u8);
        self.properties[color_row].swatch = Some(Color32::from_rgb(red, green, blue));
    }
}

fn numbers(values: &[f32]) -> String {
    let words: Vec<String> = values.iter().map(|&value| rounded(value.into())).collect();
    words.join(GAP)
}
