//! A model on its way to being opened.

use super::playback::SequenceRequest;
use super::reload_map::ReloadMap;
use super::revision::Revision;
use crate::assets::{Options, Origin};
use crate::camera::OrbitCamera;
use crate::model::Model;
use crate::render::PackedModel;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

/// How often the progress bar is drawn again. With no graphics card, each frame takes time from the load.
pub const PROGRESS_INTERVAL: Duration = Duration::from_millis(300);
/// How long a frame is held back for a reload.
const QUICK_RELOAD: Duration = Duration::from_millis(200);

/// A model, with the options that the user has given for it alone.
#[derive(Clone, Debug)]
pub struct ModelRequest {
    pub origin: Origin,
    pub options: Options,
}

impl From<Origin> for ModelRequest {
    fn from(origin: Origin) -> Self {
        ModelRequest {
            origin,
            options: Options::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoadReason {
    /// The user named it.
    Opened,
    /// The arrow keys led to it, by a step of -1 or 1.
    Browsed(isize),
    /// It is the open model again.
    Reloaded,
}

#[derive(Clone)]
pub struct PendingLoad {
    pub request: ModelRequest,
    pub reason: LoadReason,
    /// The animation to start once the model is there.
    pub sequence: Option<SequenceRequest>,
    /// Whether to ask for a password if its images are locked. A mere save must not ask again.
    pub asks_for_password: bool,
    /// Whether it failed only because its script is empty or not there yet.
    pub is_awaited: bool,
    pub started: Instant,
    /// The same moment by the clock that files keep.
    pub read_at: SystemTime,
    /// From 0 to 1.
    pub fraction_done: f32,
}

impl PendingLoad {
    pub fn new(request: impl Into<ModelRequest>, reason: LoadReason) -> PendingLoad {
        PendingLoad {
            request: request.into(),
            reason,
            sequence: None,
            is_awaited: false,
            asks_for_password: reason == LoadReason::Opened,
            started: Instant::now(),
            read_at: SystemTime::now(),
            fraction_done: 0.0,
        }
    }

    /// How much longer it pays to wait for it before drawing a frame. A frame of the old version would only
    /// take the processor from the load.
    pub fn patience(&self) -> Duration {
        match self.reason {
            LoadReason::Reloaded => QUICK_RELOAD.saturating_sub(self.started.elapsed()),
            LoadReason::Opened | LoadReason::Browsed(_) => Duration::ZERO,
        }
    }
}

/// All that the loading thread makes of a model.
pub struct LoadedModel {
    pub model: Arc<Model>,
    pub packed: PackedModel,
    /// For a model that is new to the window: a camera on a side from which it shows well.
    pub camera: Option<OrbitCamera>,
    /// For a reload: the revision of the model that it replaces, and the map from that one.
    pub reload_map: Option<(Revision, ReloadMap)>,
}

/// The models in the folder of the open one, which the arrow keys step through.
#[derive(Default)]
pub struct Neighbours {
    pub folder: PathBuf,
    pub models: Vec<Origin>,
    pub listed_at: Option<Instant>,
    /// The steps that wait for the folder to be listed.
    pub pending_steps: isize,
}
