//! A file that the window is to write.

use super::export::GltfChoices;
use super::playback::SequenceRequest;
use crate::assets::Loader;
use crate::assets::Origin;
use crate::model::Model;
use crate::output::Fit;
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
    Gltf(GltfExport),
    /// A script, plain or zipped as the path's ending says, with its textures.
    Script {
        loader: Loader,
        origin: Origin,
        fit: Fit,
    },
    Screenshot(Arc<RgbaImage>),
    /// The original bytes of one of the model's files, for an editor to open.
    EditableCopy {
        loader: Loader,
        origin: Origin,
        file: usize,
    },
}

#[derive(Clone)]
pub struct GltfExport {
    /// It reads the sequences.
    pub loader: Loader,
    pub sequences: Vec<SequenceRequest>,
    pub hidden_nodes: Vec<usize>,
    pub choices: GltfChoices,
}

/// Where a picture of the view is to go.
#[derive(Clone, Debug)]
pub enum ScreenshotTarget {
    Clipboard,
    File(PathBuf),
}
