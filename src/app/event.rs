//! All that a worker can report, a panic included.

use super::services::gallery_saving::SaveOutcome;
use super::session::{
    GallerySave, LoadedModel, MendOutcome, PathPurpose, Revision, Save, SequenceRequest, Tile,
};
use crate::assets::{LoadFailure, Origin, SequenceChoice, ZipContents};
use crate::collection::{ModelRecord, TextureEntry};
use crate::output::OutputError;
use crate::problem::{Problem, Problems};
use crate::seq::Sequence;
use image::RgbaImage;
use std::path::PathBuf;

/// Of each kind of task, only the latest is wanted. Starting one cancels the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TaskKind {
    /// Finding out what some paths are.
    SortPaths,
    Load,
    /// Working out what the first picture of a model does not need.
    Details,
    Sequence,
    ListNeighbours,
    ListTextures,
}

pub enum Event {
    PathsSorted(SortedPaths),
    Loaded(Result<Box<LoadedModel>, LoadFailure>),
    /// The load failed, since its script is empty or not there yet.
    Unwritten(Problem),
    Details {
        advice: Problems,
        sequences: Vec<SequenceChoice>,
    },
    SequenceRead(SequenceRequest, Result<Sequence, Problem>),
    NeighboursListed {
        folder: PathBuf,
        models: Vec<Origin>,
    },
    Gallery(GalleryEvent),
    FilesChanged(Vec<PathBuf>),
    /// The paths are empty if the user cancelled.
    DialogClosed(PathPurpose, Vec<PathBuf>),
    /// The system has no file dialog to show.
    NoDialog(PathPurpose),
    /// A picture of the view, which the session had asked for.
    Screenshot(RgbaImage),
    /// On success, with notes on what the file leaves out.
    Saved(Save, Result<Vec<String>, SaveFailure>),
    ModelCreated(PathBuf, Result<(), OutputError>),
    Mended(MendOutcome),
    /// Why the editor has not started.
    EditorFailed(String),
    Panicked {
        task: Option<TaskKind>,
        problem: Problem,
    },
}

pub enum GalleryEvent {
    /// All its files, and those that have come, gone or been saved since the last listing.
    Listed {
        gallery: Revision,
        tiles: Vec<Tile>,
        changed: Vec<PathBuf>,
    },
    Examined(Examination),
    TexturesListed(Vec<TextureEntry>),
    Saved(GallerySave, SaveOutcome),
}

/// The paths that the user named or dropped together, by what they hold.
#[derive(Debug, Default)]
pub struct SortedPaths {
    pub models: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
    pub sequences: Vec<PathBuf>,
    pub images: Vec<PathBuf>,
    /// A dropped folder that has one of the open model's missing textures.
    pub texture_folder: Option<PathBuf>,
}

/// What the thumbnail pool found out about one model.
pub struct Examination {
    /// The round of work that it belongs to. A new round makes all earlier results stale.
    pub round: Revision,
    pub origin: Origin,
    /// The records of its models, or what it holds instead. `None` if it was only drawn.
    pub contents: Option<Result<Vec<ModelRecord>, ZipContents>>,
    /// `None` if no picture was asked for, and an error if it cannot be drawn.
    pub picture: Option<Result<RgbaImage, String>>,
}

#[derive(Debug, thiserror::Error)]
pub enum SaveFailure {
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error(transparent)]
    Contents(#[from] anyhow::Error),
}
