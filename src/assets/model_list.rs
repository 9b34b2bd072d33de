//! The models in one file, which is read once however many it holds.

use super::archive::Archive;
use super::companions::holds_companions;
use super::file_ref::{Contents, FileRef, Origin};
use super::loader::{LoadFailure, Loader};
use crate::limits::FILE_BYTES;
use crate::model::Model;
use crate::problem::Problem;
use crate::progress::Progress;
use std::sync::Arc;

pub enum ModelList {
    /// The file holds one model, or the user chose one of its models.
    One(Box<Model>),
    Several(ZippedModels),
}

impl ModelList {
    /// Whether the file also holds a sequence or an avatar list.
    pub fn has_companions(&self) -> bool {
        match self {
            ModelList::One(model) => model.provenance.has_companions,
            ModelList::Several(models) => holds_companions(&models.archive),
        }
    }
}

/// The models of a zip. They can be loaded in any order, and from many threads.
pub struct ZippedModels {
    loader: Box<Loader>,
    archive: Arc<Archive>,
}

impl ZippedModels {
    pub fn count(&self) -> usize {
        self.archive.scripts.len()
    }

    /// The full name of a model, as in `set.zip/tree.rwx`.
    pub fn entry_path(&self, index: usize) -> String {
        FileRef::Entry(self.archive.clone(), self.archive.scripts[index]).name()
    }

    /// The name of a model within the zip.
    pub fn entry_name(&self, index: usize) -> &str {
        &self.archive.entries[self.archive.scripts[index]].name
    }

    pub fn load(&self, index: usize) -> Result<Model, Problem> {
        let entry = self.archive.scripts[index];
        self.loader
            .load_entry(&self.archive, entry, &Progress::default())
    }
}

impl Loader {
    /// Opens a file for work on all of its models. A lone model is loaded at once.
    pub(crate) fn open_models(&self, origin: &Origin) -> Result<ModelList, LoadFailure> {
        let file = origin.item();
        let contents = file.open(&self.options, FILE_BYTES)?;
        if let Contents::Archive(archive) = &contents
            && archive.scripts.len() > 1
            && self.options.entry.is_none()
        {
            return Ok(ModelList::Several(ZippedModels {
                loader: Box::new(self.clone()),
                archive: archive.clone(),
            }));
        }
        let has_companions =
            matches!(&contents, Contents::Archive(archive) if holds_companions(archive));
        let mut model =
            self.load_contents(file.name(), Some(file), contents, &Progress::default())?;
        model.provenance.has_companions = has_companions;
        Ok(ModelList::One(Box::new(model)))
    }
}
