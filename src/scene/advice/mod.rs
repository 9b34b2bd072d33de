//! Notes on a valid script: things that its author probably did not mean.

mod avatars;
mod faces;
mod materials;
mod size;
mod winding;

use super::Scene;
use crate::images::Image;
use crate::problem::{Code, Finding, Problems, Reporter, SpanEdit, SpanFix};
use crate::rwx::fixes;
use crate::source::{Source, SourceOffset, Sources};
use crate::text::{Quoted, counted, fold_name, is_undecodable};
use crate::tree::{Extension, Group, GroupKind, TextureId};
use foldhash::HashSet;
use index_vec::IndexVec;

/// The fix of a note mends at most this many of its places. The note then comes back for the rest.
const MOST_FIXED_PLACES: usize = 1_000;
/// A note that applies in many places lists this many more lines, and counts the rest.
const LINES_LISTED: usize = 6;

/// Each kind of advice is given once, at its first place, and names the others.
pub fn advise(
    scene: &Scene,
    sources: &Sources,
    images: &IndexVec<TextureId, Option<&Image>>,
) -> Problems {
    let mut adviser = Adviser {
        scene,
        sources,
        notes: Reporter::default(),
    };
    adviser.unused_prototypes();
    adviser.unused_vertices();
    adviser.faces();
    adviser.materials();
    adviser.short_film_strips(images);
    adviser.angles_first();
    let pose = scene.pose(None);
    adviser.joints(&pose);
    adviser.size(&pose);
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
        self.report_once(
            Code::UnusedPrototype,
            places,
            |_| {
                let name = Quoted(name_of(unused[0]));
                format!("prototype {name} is never placed; use ProtoInstance, or remove it")
            },
            None,
        );
    }

    fn unused_vertices(&mut self) {
        let used = self.scene.used_vertices();
        let mut places = Vec::new();
        for (id, vertex) in self.scene.geometry().vertices.iter_enumerated() {
            if !used[id] {
                places.push(vertex.source_offset);
            }
        }
        self.report_once(
            Code::UnusedVertices,
            places,
            |count| {
                let vertices = counted(count, "vertex");
                format!("no face uses {vertices}; is a face missing?")
            },
            None,
        );
    }

    fn angles_first(&mut self) {
        let places = self.scene.tree.angles_first.clone();
        let message = "this rotation seems to have its angle first, so it hardly turns; \
                       write the axis and then the angle, as in `Rotate 0 1 0 90`";
        let fix = self.fix_each(&places, "Write the angle last", |source, index| {
            fixes::move_angle_last(source, places[index])
        });
        self.report_once(Code::AngleFirst, places, |_| message.to_owned(), fix);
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
        fix: Option<SpanFix>,
    ) {
        places.sort_unstable();
        places.dedup();
        let Some((&first, others)) = places.split_first() else {
            return;
        };
        let other_lines = self.list_other_lines(first, others);
        self.notes.report(code, first, || {
            Finding::new(message(places.len()) + &other_lines).with_fix(fix)
        });
    }

    /// One fix for all places in the file of the first. `edit` is given that file and the index of a place.
    fn fix_each(
        &self,
        places: &[SourceOffset],
        title: &str,
        edit: impl Fn(&Source, usize) -> Vec<SpanEdit>,
    ) -> Option<SpanFix> {
        let source = self.sources.source_at(*places.iter().min()?);
        let mut indices: Vec<usize> = (0..places.len()).collect();
        indices.retain(|&index| places[index] < source.end());
        indices.sort_unstable_by_key(|&index| places[index]);
        indices.truncate(MOST_FIXED_PLACES);

        let title = match indices.len() {
            1 => title.to_owned(),
            count => format!("{title} in {}", counted(count, "place")),
        };
        let edits = indices.into_iter().flat_map(|index| edit(source, index));
        Some(SpanFix::offered(title, edits.collect()))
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
