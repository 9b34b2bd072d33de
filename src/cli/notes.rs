//! Notes for standard error, on things that did not stop a subcommand but that the user may not expect.

use super::loading::LoadingArgs;
use crate::export::{ExportNote, ExportOptions};
use crate::model::{Format, Model};
use crate::problem::Severity;
use crate::seq::Sequence;
use crate::text::{Quoted, counted};
use std::path::Path;

/// What a run over a folder says if there was nothing to work on.
pub const NO_MODELS: &str = "found no model (glTF and OBJ files count only when you name them)";
/// A note names at most this many of the models in a zip.
const ENTRIES_LISTED: usize = 50;

/// Says which model was taken from a zip of several, if the user did not choose.
pub fn entry_taken(path: &Path, model: &Model, loading: &LoadingArgs) -> Option<String> {
    let entries = &model.provenance.entries;
    if loading.entry.is_some() || entries.len() < 2 {
        return None;
    }
    let taken = model.provenance.entry.as_deref()?;
    let listed = entries.iter().take(ENTRIES_LISTED);
    let names: Vec<_> = listed.map(|name| Quoted(name).to_string()).collect();
    Some(format!(
        "{} holds {} ({}); taking {}. Choose with --entry NAME",
        path.display(),
        counted(entries.len(), "model"),
        names.join(", "),
        Quoted(taken)
    ))
}

/// Names the options that mean nothing for this model.
pub fn unused_options(path: &Path, model: &Model, loading: &LoadingArgs) -> Vec<String> {
    let path = path.display();
    let mut notes = Vec::new();
    if loading.entry.is_some() && model.provenance.entry.is_none() {
        notes.push(format!("{path} is not a zip, so --entry has no effect"));
    }
    let names_its_textures = match model.format {
        Format::Rwx => true,
        Format::Xpgl(_) => false,
    };
    if loading.texture.is_some() && names_its_textures {
        notes.push(format!(
            "{path} is not an XPGL file, so --texture has no effect; --textures names a folder to search"
        ));
    }
    notes
}

/// Says so if a sequence leaves the whole model at rest.
pub fn sequence_moves_nothing(path: &Path, model: &Model, sequence: &Sequence) -> Option<String> {
    let options = ExportOptions {
        sequence: Some(sequence),
        ..ExportOptions::default()
    };
    let note = ExportNote::NoJointMoved;
    if model.export_notes(&options).contains(&note) {
        Some(format!("{}: {note}", path.display()))
    } else {
        None
    }
}

/// Says so if a model has problems, for subcommands that do not list them.
pub fn problem_counts(path: &Path, model: &Model) -> Option<String> {
    let errors = model.problems.count(Severity::Error);
    let warnings = model.problems.count(Severity::Warning);
    if errors + warnings == 0 {
        return None;
    }
    Some(format!(
        "{} has {} and {}; `rwxview check` lists them",
        path.display(),
        counted(errors, "error"),
        counted(warnings, "warning")
    ))
}

/// Says so if a model is empty, since its picture or its export then is too.
pub fn nothing_drawn(path: &Path, model: &Model) -> Option<String> {
    if model.counts().total() > 0 {
        return None;
    }
    Some(format!("{} draws nothing", path.display()))
}
