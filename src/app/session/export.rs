//! What the user can choose about an export.

use super::{Session, Switch};
use crate::images::FilmStrips;
use crate::output::Fit;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ExportFormat {
    #[default]
    Gltf,
    Script,
    /// A script in a zip, as an object path holds it.
    Zip,
}

impl ExportFormat {
    pub fn extension(self) -> &'static str {
        match self {
            ExportFormat::Gltf => "glb",
            ExportFormat::Script => "rwx",
            ExportFormat::Zip => "zip",
        }
    }
}

/// `gltf` counts only for glTF, and `fit` only for a script or a zip.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ExportChoices {
    pub format: ExportFormat,
    pub gltf: GltfChoices,
    pub fit: Fit,
}

impl ExportChoices {
    /// The choices that export what the window shows, as glTF.
    pub fn as_shown(session: &Session) -> ExportChoices {
        let gltf = GltfChoices {
            scale: None,
            with_playing_sequence: true,
            other_sequences: Vec::new(),
            in_place: session.settings.is_on(Switch::InPlace),
            whole_film_strips: session.films() == FilmStrips::Off,
            without_hidden_parts: true,
        };
        ExportChoices {
            gltf,
            ..ExportChoices::default()
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GltfChoices {
    /// Metres to a unit, if not the usual number.
    pub scale: Option<f32>,
    pub with_playing_sequence: bool,
    /// Indices into the document's sequences.
    pub other_sequences: Vec<usize>,
    pub in_place: bool,
    pub whole_film_strips: bool,
    pub without_hidden_parts: bool,
}
