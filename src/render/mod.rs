//! Draws a model into a texture. The window, PNG files, thumbnails and tests all share it.

mod figure;
mod gpu;
mod gpu_model;
mod guides;
mod layer;
mod offscreen;
mod pack;
mod pipelines;
mod plan;
mod resolve;
mod sorted;
mod target;
mod textures;
mod vertex;
mod view;
mod viewpoint;

pub use figure::ReferenceFigure;
pub use gpu::{GpuError, Renderer};
pub use gpu_model::{GpuModel, Overlay};
pub use guides::{AXIS_COLORS, Grid, Guides};
pub use offscreen::{OffscreenRenderer, Snapshot};
pub use plan::PackedModel;
pub use target::RenderTarget;
pub use view::{LightAnchor, Lighting, RenderSettings, View};
pub use viewpoint::{Projection, Viewpoint};
