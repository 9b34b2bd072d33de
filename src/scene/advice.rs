//! Notes on a valid script: things that its author probably did not mean.

use super::{Scene, winding};
use crate::problem::{Code, Problems, Reporter};
use crate::source::{Sources, Spot};
use crate::text::{Quoted, counted};
use crate::tree::{Extension, Field, GroupKind, MaterialId};
use foldhash::HashSet;

/// Other lines that a folded note lists.
const LINES_LISTED: usize = 6;

/// Each kind of advice is given once, at its first place, and names the others.
pub fn advise(scene: &Scene, sources: &Sources) -> Problems {
    let mut adviser = Adviser { scene, sources, notes: Reporter::default() };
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
    fn fold(&mut self, code: Code, mut spots: Vec<Spot>, message: impl FnOnce(usize) -> String) {
        spots.sort_unstable();
        spots.dedup();
        let [first, others @ ..] = spots.as_slice() else { return };
        let file = self.sources.line_of(*first).file;
        let lines =
            others.iter().take(LINES_LISTED).map(|&spot| self.sources.line_of(spot)).filter(|line| line.file == file);
        let lines: Vec<_> = lines.map(|line| line.number().to_string()).collect();
        let more = match (lines.len(), others.len() - lines.len()) {
            (0, _) => String::new(),
            (1, 0) => format!(" (also line {})", lines[0]),
            (_, 0) => format!(" (also lines {})", lines.join(", ")),
            (_, rest) => format!(" (also lines {} and {rest} more)", lines.join(", ")),
        };
        self.notes.report(code, *first, || message(spots.len()) + &more);
    }

    fn unused_prototypes(&mut self) {
        let tree = &self.scene.tree;
        let placed = tree.placements.iter().filter_map(|placement| placement.target).map(|group| &tree.groups[group]);
        // By name, since a second definition of a used prototype already has its warning.
        let key = |name: Option<&str>| name.unwrap_or_default().to_lowercase();
        let used: HashSet<_> =
            placed.filter(|group| group.kind == GroupKind::Prototype).map(|group| key(group.name.as_deref())).collect();
        let unused = tree
            .groups
            .iter()
            .filter(|group| group.kind == GroupKind::Prototype && !used.contains(&key(group.name.as_deref())));
        let name = Quoted(unused.clone().next().and_then(|group| group.name.as_deref()).unwrap_or_default());
        self.fold(Code::UnusedPrototype, unused.map(|group| group.begin).collect(), |_| {
            format!("prototype {name} is never placed; use ProtoInstance, or remove it")
        });
    }

    fn unused_vertices(&mut self) {
        let used = self.scene.used_vertices();
        let unused =
            self.scene.geometry().vertices.entries().filter(|&(id, _)| !used[id]).map(|(_, vertex)| vertex.spot);
        self.fold(Code::UnusedVertices, unused.collect(), |count| {
            format!("no face uses {}; is a face missing?", counted(count, "vertex"))
        });
    }

    fn flipped_faces(&mut self) {
        let scene = self.scene;
        let flipped = scene.tree.groups.iter().flat_map(|group| winding::flipped_faces(scene, group));
        self.fold(Code::FlippedFace, flipped.map(|face| scene.geometry().faces[face].spot).collect(), |_| {
            "this face is wound against its neighbours, so it shows as a hole; reverse its vertex numbers".to_owned()
        });
    }

    /// Each material that is drawn, with the first place that uses it.
    fn drawn_materials(&self) -> Vec<(Spot, MaterialId)> {
        let (scene, mut seen) = (self.scene, HashSet::default());
        let mut first_use = scene.tree.materials.filled(None::<Spot>);
        for (id, node) in scene.nodes.entries().filter(|(_, node)| seen.insert((node.group, node.forced))) {
            for face in
                scene.tree.groups[node.group].faces.iter().take(if node.forced.is_some() { 1 } else { usize::MAX })
            {
                let (slot, spot) = (&mut first_use[scene.material_of(id, face)], scene.geometry().faces[face].spot);
                *slot = Some(slot.map_or(spot, |earlier| earlier.min(spot)));
            }
        }
        let mut drawn: Vec<_> = first_use.entries().filter_map(|(material, spot)| Some(((*spot)?, material))).collect();
        drawn.sort_unstable();
        drawn
    }

    fn materials(&mut self) {
        let tree = &self.scene.tree;
        let mut drawn = self.drawn_materials();
        drawn.retain(|&(_, id)| !tree.materials[id].is_unlit(tree.materials[id].textures.image.is_some()));

        let has_prelight = !tree.geometry.prelights.is_empty();
        let black = drawn.iter().find_map(|&(spot, id)| {
            let material = &tree.materials[id];
            match (material.color_set || material.textures.image.is_some(), material.surface_set || has_prelight) {
                (true, true) => None,
                (true, false) => Some((spot, "no Surface is", "`Surface .4 .6 0`")),
                (false, true) => Some((spot, "no Color is", "`Color .8 .8 .8`")),
                (false, false) => Some((spot, "no Color and no Surface are", "`Color .8 .8 .8` and `Surface .4 .6 0`")),
            }
        });
        if let Some((spot, lack, remedy)) = black {
            self.notes.report(Code::DefaultMaterial, spot, || {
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
        let origins = tree.origins(Field::Ambient);
        let commands = drawn
            .iter()
            .filter_map(|&(_, id)| origins[tree.materials[id].last_edit?])
            .map(|edit| tree.edits[edit].spot);
        self.fold(Code::FlatSurface, commands.collect(), |_| {
            "an ambient value of 1 or more is fully bright already, so all shading is lost; try about .4".to_owned()
        });
    }

    fn extensions(&mut self) {
        for (extension, &(spot, count)) in &self.scene.tree.extensions {
            let what = match extension {
                Extension::Torus => "Torus is no command of RenderWare or Active Worlds; build the ring from faces",
                Extension::TranslateJoint => {
                    "TranslateJoint is no command of RenderWare or Active Worlds; use TransformJoint"
                }
                Extension::SecondCommand => {
                    "RenderWare and Active Worlds read one command a line; start a new line here"
                }
            };
            let more =
                if count > 1 { format!(" (and in {})", counted(count - 1, "more place")) } else { String::new() };
            self.notes.report(Code::NotPortable, spot, || format!("{what}{more}"));
        }
    }
}
