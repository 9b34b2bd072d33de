//! What can be saved from the gallery.

use super::Gallery;
use crate::progress::Progress;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GalleryOutput {
    /// The selected models as glTF, in a folder.
    Models,
    /// The catalogue of all models, in a folder.
    Catalog,
    /// The listed models as a spreadsheet.
    Csv,
}

impl GalleryOutput {
    pub fn dialog_title(self) -> &'static str {
        match self {
            GalleryOutput::Models => "Choose a folder for the glTF files",
            GalleryOutput::Catalog => "Choose a folder for the catalogue",
            GalleryOutput::Csv => "Save the list as CSV",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GallerySave {
    pub output: GalleryOutput,
    pub path: PathBuf,
}

/// A save that is under way.
pub struct GallerySaving {
    pub save: GallerySave,
    pub progress: Arc<Progress>,
}

impl Gallery {
    pub fn can_save(&self, output: GalleryOutput) -> bool {
        let has_contents = match output {
            GalleryOutput::Models => !self.selection.paths.is_empty(),
            GalleryOutput::Catalog => self.totals.models > 0,
            GalleryOutput::Csv => self.is_complete() && !self.listed.is_empty(),
        };
        has_contents && self.saving.is_none()
    }
}
