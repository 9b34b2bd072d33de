//! What the window can ask the user. What has been typed so far is the dialog's own state.

use super::export::ExportChoices;
use super::gallery::{GalleryOutput, GallerySave};
use super::load::PendingLoad;
use super::mending::Proposal;
use super::save::Save;
use std::path::PathBuf;

pub enum Question {
    /// A path, where the system has no file dialog or the user would rather type.
    Path {
        purpose: PathPurpose,
        suggestion: Option<PathBuf>,
    },
    Password {
        /// The load to try again.
        load: PendingLoad,
        locked: Locked,
        /// Whether a password was given and did not open the archive.
        was_wrong: bool,
    },
    /// Which of a zip's models to show.
    Entry,
    /// The command that starts the editor, and why the last one failed if it did.
    Editor {
        failure: Option<String>,
    },
    Encoding,
    /// Whether to replace a file that rwxview did not write.
    Overwrite(Save),
    /// Whether a save from the gallery may replace `file`.
    OverwriteFromGallery {
        save: GallerySave,
        file: PathBuf,
    },
    /// Whether to make a change to a script.
    Mend(Proposal),
}

/// What needs a password.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Locked {
    Model,
    Images,
}

/// What a path is wanted for.
#[derive(Clone, Debug, PartialEq)]
pub enum PathPurpose {
    NewModel,
    Models,
    Folder,
    Sequence,
    TextureFolder,
    /// An image for the texture with this name.
    Texture(String),
    /// An export to glTF of what the window shows.
    Export,
    ExportWith(ExportChoices),
    Screenshot,
    EditableCopy,
    Gallery(GalleryOutput),
}

impl PathPurpose {
    pub fn title(&self) -> &'static str {
        match self {
            PathPurpose::NewModel => "Save a new model",
            PathPurpose::Models => "Open a model",
            PathPurpose::Folder => "Open a folder of models",
            PathPurpose::Sequence => "Open a sequence",
            PathPurpose::TextureFolder => "Choose a folder of textures",
            PathPurpose::Texture(_) => "Choose an image",
            PathPurpose::Export => "Export as glTF",
            PathPurpose::ExportWith(_) => "Save the export",
            PathPurpose::Screenshot => "Save a screenshot",
            PathPurpose::EditableCopy => "Save a copy to edit",
            PathPurpose::Gallery(output) => output.dialog_title(),
        }
    }
}
