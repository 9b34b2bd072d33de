//! Notes on a valid script: things that its author probably did not mean.

use super::{Scene, winding};
use crate::problem::{Code, Problems, Reporter};
use crate::source::{SourceOffset, Sources};
use crate::text::{Quoted, counted};
use crate::tree::{Extension, GroupKind, MaterialField, MaterialId};
use foldhash::HashSet;

/// Other lines that a folded note lists.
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
    adviser.materials();
    adviser.extensions();
    adviser.notes.finish(sources)
}

struct Adviser<'a> {
    scene: &'a Scene,
    sources: &'a Sources,
    notes: Reporter,
}

impl Adviser<'_> {
    fn fold(
        &mut self,
        code: Code,
        mut source_offsets: Vec<SourceOffset>,
        message: impl FnOnce(usize) -> String,
    ) {
        source_offsets.sort_unstable();
        source_offsets.dedup();
        let [first, others @ ..] = source_offsets.as_slice() else {
            return;
        };
        let file = self.sources.line_of(*first).file;
        let lines = others
            .iter()
            .take(LINES_LISTED)
            .map(|&source_offset| self.sources.line_of(source_offset))
            .filter(|line| line.file == file);
        let lines: Vec<_> = lines.map(|line| line.number().to_string()).collect();
        let more = match (lines.len(), others.len() - lines.len()) {
            (0, _) => String::new(),
            (1, 0) => format!(" (also line {})", lines[0]),
            (_, 0) => format!(" (also lines {})", lines.join(", ")),
            (_, rest) => format!(" (also lines {} and {rest} more)", lines.join(", ")),
        };
        self.notes
            .report(code, *first, || message(source_offsets.len()) + &more);
    }

    fn unused_prototypes(&mut self) {
        let tree = &self.scene.tree;
        let placed = tree
            .placements
            .iter()
            .filter_map(|placement| placement.target)
            .map(|group| &tree.groups[group]);
        // By name, since a second definition of a used prototype already has its warning.
        let key = |name: Option<&str>| name.unwrap_or_default().to_lowercase();
        let used: HashSet<_> = placed
            .filter(|group| group.kind == GroupKind::Prototype)
            .map(|group| key(group.name.as_deref()))
            .collect();
        let unused = tree.groups.iter().filter(|group| {
            group.kind == GroupKind::Prototype && !used.contains(&key(group.name.as_deref()))
        });
        let name = Quoted(
            unused
                .clone()
                .next()
                .and_then(|group| group.name.as_deref())
                .unwrap_or_default(),
        );
        self.fold(
            Code::UnusedPrototype,
            unused.map(|group| group.begin).collect(),
            |_| format!("prototype {name} is never placed; use ProtoInstance, or remove it"),
        );
    }

    fn unused_vertices(&mut self) {
        let used = self.scene.used_vertices();
        let unused = self
            .scene
            .geometry()
            .vertices
            .iter_enumerated()
            .filter(|&(id, _)| !used[id])
            .map(|(_, vertex)| vertex.source_offset);
        self.fold(Code::UnusedVertices, unused.collect(), |count| {
            format!(
                "no face uses {}; is a face missing?",
                counted(count, "vertex")
            )
        });
    }

    fn flipped_faces(&mut self) {
        let scene = self.scene;
        let flipped = scene
            .tree
            .groups
            .iter()
            .flat_map(|group| winding::flipped_faces(scene, group));
        self.fold(Code::FlippedFace, flipped.map(|face| scene.geometry().faces[face].source_offset).collect(), |_| {
            "this face is wound against its neighbours, so it shows as a hole; reverse its vertex numbers".to_owned()
        });
    }

    /// Each material that is drawn, with the first place that uses it.
    fn drawn_materials(&self) -> Vec<(SourceOffset, MaterialId)> {
        let (scene, mut seen) = (self.scene, HashSet::default());
        let mut first_use = index_vec::index_vec![None::<SourceOffset>; scene.tree.materials.len()];
        for (id, node) in scene
            .nodes
            .iter_enumerated()
            .filter(|(_, node)| seen.insert((node.group, node.forced)))
        {
            for face in scene.tree.groups[node.group]
                .faces
                .iter()
                .take(if node.forced.is_some() { 1 } else { usize::MAX })
            {
                let (slot, source_offset) = (
                    &mut first_use[scene.material_of(id, face)],
                    scene.geometry().faces[face].source_offset,
                );
                *slot = Some(slot.map_or(source_offset, |earlier| earlier.min(source_offset)));
            }
        }
        let mut drawn: Vec<_> = first_use
            .iter_enumerated()
            .filter_map(|(material, source_offset)| Some(((*source_offset)?, material)))
            .collect();
        drawn.sort_unstable();
        drawn
    }

    fn materials(&mut self) {
        let tree = &self.scene.tree;
        let mut drawn = self.drawn_materials();
        drawn.retain(|&(_, id)| {
            !tree.materials[id].is_unlit(tree.materials[id].textures.image.is_some())
        });

        let has_prelight = !tree.geometry.prelights.is_empty();
        let black = drawn.iter().find_map(|&(source_offset, id)| {
            let material = &tree.materials[id];
            match (
                material.color_set || material.textures.image.is_some(),
                material.surface_set || has_prelight,
            ) {
                (true, true) => None,
                (true, false) => Some((source_offset, "no Surface is", "`Surface .4 .6 0`")),
                (false, true) => Some((source_offset, "no Color is", "`Color .8 .8 .8`")),
                (false, false) => Some((
                    source_offset,
                    "no Color and no Surface are",
                    "`Color .8 .8 .8` and `Surface .4 .6 0`",
                )),
            }
        });
        if let Some((source_offset, lack, remedy)) = black {
            self.notes.report(Code::DefaultMaterial, source_offset, || {
                format!("{lack} set here, so RenderWare would draw this black; add {remedy}")
            });
        }

        // `Surface 1 0 0` is the usual way to ask for no shading, so only light that goes to waste is worth a note.
        drawn.retain(|&(_, id)| {
            let surface = tree.materials[id].surface;
            surface.ambient >= 1.0 && (surface.diffuse > 0.0 || surface.specular > 0.0)
        });
        if drawn.is_empty() {
            return;
        }
        let origins = tree.origins(MaterialField::Ambient);
        let commands = drawn
            .iter()
            .filter_map(|&(_, id)| origins[tree.materials[id].last_edit?])
            .map(|edit| tree.edits[edit].source_offset);
        self.fold(Code::FlatSurface, commands.collect(), |_| {
            "an ambient value of 1 or more is fully bright already, so all shading is lost; try about .4".to_owned()
        });
    }

    fn extensions(&mut self) {
        for (extension, &(source_offset, count)) in &self.scene.tree.extensions {
            let what = match extension {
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
            let more = if count > 1 {
                format!(" (and in {})", counted(count - 1, "more place"))
            } else {
                String::new()
            };
            self.notes
                .report(Code::NotPortable, source_offset, || format!("{what}{more}"));
        }
    }
}
