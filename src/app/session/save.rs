//! A file that the window is to write.

use super::playback::Playback;
use crate::assets::Loader;
use crate::assets::Origin;
use crate::images::FilmStrips;
use crate::model::Model;
use image::RgbaImage;
use std::path::PathBuf;
use std::sync::Arc;

/// It holds all that is needed, so that it can be tried again after the user has been asked.
#[derive(Clone)]
pub struct Save {
    pub path: PathBuf,
    pub model: Arc<Model>,
    pub contents: SaveContents,
}

#[derive(Clone)]
pub enum SaveContents {
    Export {
        playback: Option<Playback>,
        films: FilmStrips,
    },
    Screenshot(Arc<RgbaImage>),
    /// The original bytes of one of the model's files, for an editor to open.
    EditableCopy {
        loader: Loader,
        origin: Origin,
        file: usize,
    },
}

/// Where a picture of the view is to go.
#[derive(Clone, Debug)]
pub enum ScreenshotTarget {
    Clipboard,
    File(PathBuf),
}
