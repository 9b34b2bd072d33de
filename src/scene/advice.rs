//! Notes on a valid script: things that its author probably did not mean.

use super::{Scene, winding};
use crate::problem::{Code, Problems, Reporter};
use crate::source::{SourceOffset, Sources};
use crate::text::{Quoted, counted, fold_name, is_undecodable};
use crate::tree::{Extension, Group, GroupKind, Material, MaterialField};
use foldhash::HashSet;

/// A note that applies in many places lists this many more lines, and counts the rest.
const LINES_LISTED: usize = 6;

/// Each kind of advice is given once, at its first place, and names the others.
pub fn advise(scene: &Scene, sources: &Sources) -> Problems {
    let mut adviser = Adviser {
        scene,
        sources,
        notes: Reporter::default(),
    };
    adviser.unused_prototypes();
    adviser.unused_vertices();
    adviser.flipped_faces();
    let lit_materials = lit_materials(scene);
    adviser.default_material(&lit_materials);
    adviser.flat_surfaces(&lit_materials);
    adviser.extensions();
    adviser.notes.finish(sources)
}

struct Adviser<'a> {
    scene: &'a Scene,
    sources: &'a Sources,
    notes: Reporter,
}

impl Adviser<'_> {
    fn unused_prototypes(&mut self) {
        let tree = &self.scene.tree;
        let is_prototype = |group: &&Group| group.kind == GroupKind::Prototype;
        // Prototypes are compared by name, since a second definition of a used one already has its warning.
        let placed: HashSet<String> = tree
            .placements
            .iter()
            .filter_map(|placement| Some(&tree.groups[placement.target?]))
            .filter(is_prototype)
            .map(|group| fold_name(name_of(group)))
            .collect();
        let unused: Vec<&Group> = tree
            .groups
            .iter()
            .filter(is_prototype)
            // A name that cannot be decoded has its error, and no instance could match it.
            .filter(|group| !is_undecodable(name_of(group)))
            .filter(|group| !placed.contains(&fold_name(name_of(group))))
            .collect();
        let places = unused.iter().map(|group| group.begin).collect();
        self.report_once(Code::UnusedPrototype, places, |_| {
            let name = Quoted(name_of(unused[0]));
            format!("prototype {name} is never placed; use ProtoInstance, or remove it")
        });
    }

    fn unused_vertices(&mut self) {
        let used = self.scene.used_vertices();
        let mut places = Vec::new();
        for (id, vertex) in self.scene.geometry().vertices.iter_enumerated() {
            if !used[id] {
                places.push(vertex.source_offset);
            }
        }
        self.report_once(Code::UnusedVertices, places, |count| {
            let vertices = counted(count, "vertex");
            format!("no face uses {vertices}; is a face missing?")
        });
    }

    fn flipped_faces(&mut self) {
        let mut places = Vec::new();
        for group in &self.scene.tree.groups {
            for face in winding::flipped_faces(self.scene, group) {
                places.push(self.scene.geometry().faces[face].source_offset);
            }
        }
        let message = "this face is wound against its neighbours, so it shows as a hole; reverse its vertex numbers";
        self.report_once(Code::FlippedFace, places, |_| message.to_owned());
    }

    /// Notes the first face that RenderWare's own defaults would leave black.
    fn default_material(&mut self, lit_materials: &[MaterialUse<'_>]) {
        let has_prelight = !self.scene.geometry().prelights.is_empty();
        for &MaterialUse { first, material } in lit_materials {
            let has_color = material.color_set || material.textures.image.is_some();
            let has_light = material.surface_set || has_prelight;
            let (lack, remedy) = if has_color && has_light {
                continue;
            } else if has_color {
                ("no Surface is", "`Surface .4 .6 0`")
            } else if has_light {
                ("no Color is", "`Color .8 .8 .8`")
            } else {
                (
                    "no Color and no Surface are",
                    "`Color .8 .8 .8` and `Surface .4 .6 0`",
                )
            };
            self.notes.report(Code::DefaultMaterial, first, || {
                format!("{lack} set here, so RenderWare would draw this black; add {remedy}")
            });
            return;
        }
    }

    fn flat_surfaces(&mut self, lit_materials: &[MaterialUse<'_>]) {
        // Active Worlds halves the ambient value, which is why it recommends `Surface 1 1 0`.
        const FULLY_BRIGHT_AMBIENT: f32 = 2.0;
        // With no diffuse or specular value no shading is meant, so only light that goes to waste is worth a note.
        let wastes_light = |material: &&Material| {
            let surface = material.surface;
            surface.ambient >= FULLY_BRIGHT_AMBIENT
                && (surface.diffuse > 0.0 || surface.specular > 0.0)
        };
        let materials = lit_materials.iter().map(|used| used.material);
        let flat: Vec<&Material> = materials.filter(wastes_light).collect();
        if flat.is_empty() {
            return;
        }
        let tree = &self.scene.tree;
        let origins = tree.origins(MaterialField::Ambient);
        let places = flat
            .iter()
            .filter_map(|material| origins[material.last_edit?])
            .map(|edit| tree.edits[edit].source_offset)
            .collect();
        let message = "an ambient value of 2 or more is fully bright even in Active Worlds, so all shading is lost there; try 1 or less";
        self.report_once(Code::FlatSurface, places, |_| message.to_owned());
    }

    fn extensions(&mut self) {
        for (extension, &(first, count)) in &self.scene.tree.extensions {
            let message = match extension {
                Extension::Torus => {
                    "Torus is no command of RenderWare or Active Worlds; build the ring from faces"
                }
                Extension::TranslateJoint => {
                    "TranslateJoint is no command of RenderWare or Active Worlds; use TransformJoint"
                }
                Extension::SecondCommand => {
                    "RenderWare and Active Worlds read one command a line; start a new line here"
                }
            };
            self.notes.report(Code::NotPortable, first, || match count {
                1 => message.to_owned(),
                _ => format!("{message} (and in {})", counted(count - 1, "more place")),
            });
        }
    }

    /// Reports one note at the first of some places, if there are any. The message is given their number.
    fn report_once(
        &mut self,
        code: Code,
        mut places: Vec<SourceOffset>,
        message: impl FnOnce(usize) -> String,
    ) {
        places.sort_unstable();
        places.dedup();
        let Some((&first, others)) = places.split_first() else {
            return;
        };
        let other_lines = self.list_other_lines(first, others);
        self.notes
            .report(code, first, || message(places.len()) + &other_lines);
    }

    /// The end of a message, such as ` (also lines 4, 9)`. Only lines of the first place's file are listed.
    fn list_other_lines(&self, first: SourceOffset, others: &[SourceOffset]) -> String {
        let file = self.sources.line_of(first).file;
        let lines: Vec<String> = others
            .iter()
            .take(LINES_LISTED)
            .map(|&place| self.sources.line_of(place))
            .filter(|line| line.file == file)
            .map(|line| line.number().to_string())
            .collect();
        let listed = lines.join(", ");
        match (lines.len(), others.len() - lines.len()) {
            (0, _) => String::new(),
            (1, 0) => format!(" (also line {listed})"),
            (_, 0) => format!(" (also lines {listed})"),
            (_, rest) => format!(" (also lines {listed} and {rest} more)"),
        }
    }
}

fn name_of(group: &Group) -> &str {
    group.name.as_deref().unwrap_or_default()
}

/// A material that is drawn, and the first face that has it.
#[derive(Clone, Copy)]
struct MaterialUse<'a> {
    first: SourceOffset,
    material: &'a Material,
}

/// The materials that are drawn with light, in the order of their first faces.
fn lit_materials(scene: &Scene) -> Vec<MaterialUse<'_>> {
    let materials = &scene.tree.materials;
    let mut first_faces = index_vec::index_vec![None::<SourceOffset>; materials.len()];
    let mut seen = HashSet::default();
    for (id, node) in scene.nodes.iter_enumerated() {
        if !seen.insert((node.group, node.forced)) {
            continue;
        }
        for face in scene.group(id).faces.iter() {
            let place = scene.geometry().faces[face].source_offset;
            let first = first_faces[scene.material_of(id, face)].get_or_insert(place);
            *first = place.min(*first);
            if node.forced.is_some() {
                // The other faces have the same material.
                break;
            }
        }
    }

    let mut uses = Vec::new();
    for (material, first) in materials.iter().zip(first_faces) {
        let is_textured = material.textures.image.is_some();
        if let Some(first) = first
            && !material.is_unlit(is_textured)
        {
            uses.push(MaterialUse { first, material });
        }
    }
    uses.sort_by_key(|used| used.first);
    uses
}
