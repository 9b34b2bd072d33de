//! Changes to the open model's script: the one that is proposed, and those that can be undone.

use super::document::Document;
use super::selection::Selected;
use crate::limits;
use crate::mend::{self, LineChange, Rewrite};
use crate::model::Model;
use crate::problem::{Certainty, Fix, SpanEdit};
use crate::rwx::fixes;
use crate::source::Source;
use crate::text::counted;
use crate::tree::FaceId;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MendCommand {
    /// Shows the fix of the problem with this index, and asks whether to make it.
    Fix(usize),
    /// The same for all certain fixes of the model's own script.
    FixCertain,
    FlipFace,
    Undo,
    Redo,
}

/// Which way a change from the history is applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

impl Direction {
    pub fn opposite(self) -> Direction {
        match self {
            Direction::Undo => Direction::Redo,
            Direction::Redo => Direction::Undo,
        }
    }
}

/// Edits that have not been made yet.
pub struct Proposal {
    pub title: String,
    pub certainty: Certainty,
    /// The model whose text the edits are for. The document may have moved on to a later one.
    pub model: Arc<Model>,
    /// The index of the source in which they lie.
    pub file: usize,
    pub edits: Vec<SpanEdit>,
    pub changes: Vec<LineChange>,
}

impl Proposal {
    pub fn for_fix(model: &Arc<Model>, fix: &Fix) -> Option<Proposal> {
        Proposal::new(model, fix.title.clone(), fix.certainty, fix.span_edits())
    }

    pub fn for_certain_fixes(model: &Arc<Model>) -> Option<Proposal> {
        let fixes: Vec<&Fix> = mend::certain_fixes(model).collect();
        let title = format!("Mend {}", counted(fixes.len(), "problem"));
        let edits = fixes.iter().flat_map(|fix| fix.span_edits()).collect();
        Proposal::new(model, title, Certainty::Certain, edits)
    }

    pub fn for_flip(model: &Arc<Model>, face: FaceId) -> Option<Proposal> {
        let geometry = model.scene.geometry();
        let command = geometry.faces[face].source_offset;
        let source = model.sources.source_at(command);
        let edits = fixes::reverse_face(source, command, geometry.corners(face).len());
        Proposal::new(model, "Flip the face".to_owned(), Certainty::Certain, edits)
    }

    pub fn source(&self) -> &Source {
        &self.model.sources.files()[self.file]
    }

    /// Whether the script has no file of its own, as in an archive or a built-in sample.
    pub fn needs_copy(&self) -> bool {
        mend::editable_path(&self.model, self.file).is_err()
    }

    /// `None` if there are no edits.
    fn new(
        model: &Arc<Model>,
        title: String,
        certainty: Certainty,
        edits: Vec<SpanEdit>,
    ) -> Option<Proposal> {
        let (first_span, _) = edits.first()?;
        let file = model.sources.line_of(first_span.start).file;
        Some(Proposal {
            title,
            certainty,
            model: model.clone(),
            file,
            changes: mend::preview(&model.sources.files()[file], &edits),
            edits,
        })
    }
}

/// A change that has been written.
pub struct MadeChange {
    pub title: String,
    pub rewrite: Rewrite,
}

/// What a worker reports about a change.
pub enum MendOutcome {
    Made(MadeChange),
    /// It has been undone or redone.
    Replayed(Direction, MadeChange),
    /// With the whole sentence that says so.
    NotMade(String),
    /// The change is handed back, since the cause may pass.
    NotReplayed(Direction, MadeChange, String),
}

#[derive(Default)]
pub struct Mending {
    /// Only one change is written at a time, so that they are undone in the right order.
    pub is_writing: bool,
    /// It is made in the copy that the user is being asked to save.
    pub awaiting_copy: Option<Proposal>,
    /// The latest is last. It holds the changes to all models of this run.
    history: Vec<MadeChange>,
    /// The same for the changes that have been undone.
    undone: Vec<MadeChange>,
}

impl Mending {
    pub fn allows(&self, command: MendCommand, document: &Document) -> bool {
        if self.is_writing {
            return false;
        }
        match command {
            MendCommand::Fix(_) => mend::is_mendable(&document.model),
            MendCommand::FixCertain => document.certain_fix_count() > 0,
            MendCommand::FlipFace => document.face_to_flip().is_some(),
            MendCommand::Undo => latest_in(&self.history, &document.model).is_some(),
            MendCommand::Redo => latest_in(&self.undone, &document.model).is_some(),
        }
    }

    /// Notes a new change, after which none to that file can be redone. It forgets the oldest once the limit is passed, but never
    /// the latest.
    pub fn remember(&mut self, change: MadeChange) {
        self.undone
            .retain(|undone| undone.rewrite.path != change.rewrite.path);
        self.history.push(change);
        let size = |change: &MadeChange| change.rewrite.before.len() + change.rewrite.after.len();
        let mut total: usize = self.history.iter().chain(&self.undone).map(size).sum();
        while total as u64 > limits::UNDO_BYTES && !self.undone.is_empty() {
            total -= size(&self.undone.remove(0));
        }
        while total as u64 > limits::UNDO_BYTES && self.history.len() > 1 {
            total -= size(&self.history.remove(0));
        }
    }

    /// Takes the next change to one of a model's files that can be undone, or redone.
    pub fn take(&mut self, direction: Direction, model: &Model) -> Option<MadeChange> {
        let changes = self.changes_to(direction);
        let position = latest_in(changes, model)?;
        Some(changes.remove(position))
    }

    /// Makes a change the next that can be undone, or redone.
    pub fn offer(&mut self, direction: Direction, change: MadeChange) {
        self.changes_to(direction).push(change);
    }

    fn changes_to(&mut self, direction: Direction) -> &mut Vec<MadeChange> {
        match direction {
            Direction::Undo => &mut self.history,
            Direction::Redo => &mut self.undone,
        }
    }
}

fn latest_in(changes: &[MadeChange], model: &Model) -> Option<usize> {
    changes.iter().rposition(|change| {
        let mut files = model.provenance.editable.iter().flatten();
        files.any(|file| *file == change.rewrite.path)
    })
}

impl Document {
    pub fn certain_fix_count(&self) -> usize {
        if !mend::is_mendable(&self.model) {
            return 0;
        }
        mend::certain_fixes(&self.model).count()
    }

    /// The selected face, if a script lists its corners.
    pub fn face_to_flip(&self) -> Option<FaceId> {
        let Selected::Face(face) = self.selection.as_ref()?.selected else {
            return None;
        };
        let is_written = mend::is_mendable(&self.model) && !self.model.scene.is_primitive(face);
        is_written.then_some(face)
    }
}
