//! What became of a name in a Texture command.

use crate::images::{Failure, Image};
use crate::problem::Code;
use std::sync::Arc;

/// What became of a name in a Texture command. Each `file` is a full name, for display.
#[derive(Clone, Debug)]
pub enum TextureLookup {
    Found { picture: Arc<Image>, file: String },
    Missing,
    Failed { file: String, failure: Failure },
}

impl TextureLookup {
    /// What stands for the file of an XPGL model that has no image.
    pub const CHECKERBOARD: &str = "built-in checkerboard";

    pub fn image(&self) -> Option<&Image> {
        match self {
            TextureLookup::Found { picture, .. } => Some(picture),
            TextureLookup::Missing | TextureLookup::Failed { .. } => None,
        }
    }

    /// Where its image was found.
    pub fn file(&self) -> Option<&str> {
        self.image().and(self.tried_file())
    }

    /// The file that holds its image, or that should have.
    pub fn tried_file(&self) -> Option<&str> {
        match self {
            TextureLookup::Found { file, .. } | TextureLookup::Failed { file, .. } => Some(file),
            TextureLookup::Missing => None,
        }
    }

    pub fn is_locked(&self) -> bool {
        matches!(self, TextureLookup::Failed { failure, .. } if *failure == Failure::Locked)
    }

    /// The code of the problem that it is, if any.
    pub fn code(&self) -> Option<Code> {
        match self {
            TextureLookup::Found { .. } => None,
            TextureLookup::Missing => Some(Code::MissingTexture),
            TextureLookup::Failed { failure, .. } => match failure {
                Failure::TooLarge { .. } => Some(Code::TooLarge),
                Failure::NotAnImage | Failure::Locked | Failure::Damaged(_) => {
                    Some(Code::UnreadableTexture)
                }
            },
        }
    }
}
