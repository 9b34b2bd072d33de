//! Draws a model into a texture. The window, PNG files, thumbnails and tests all share it.

mod camera;
mod gpu;
mod guides;
mod layer;
mod pack;
mod pipelines;
mod plan;
mod resolve;
mod sorted;
mod stage;
mod still;
mod target;
mod textures;
mod vertex;

pub use camera::{Camera, Projection, ViewPreset};
pub use gpu::{GpuError, Renderer};
pub use guides::{AXIS_COLORS, Grid, Guides};
pub use plan::PackedModel;
pub use stage::{GpuModel, Overlay, RenderSettings, View};
pub use still::{OffscreenRenderer, Prepared, SnapshotOptions};
pub use target::RenderTarget;
