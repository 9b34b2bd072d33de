//! Draws a model into a texture. The window, image files, thumbnails and tests all share this one path.
//!
//! - `PackedModel` is a model's vertices and draw calls. Making it needs no GPU.
//! - `Renderer` is the device, with the pipelines and textures that all models share.
//! - `GpuModel` is one model's buffers on that device.
//! - `View` is a viewpoint, the lighting and the guides.
//!
//! `Renderer::draw`, in `frame.rs`, brings them together in a `RenderTarget`.

mod backdrop;
mod culling;
mod device;
mod frame;
mod gpu_mesh;
mod gpu_model;
mod guides;
mod mipmaps;
mod offscreen;
mod pacing;
mod packing;
mod pipelines;
mod target;
#[cfg(test)]
mod tests;
mod textures;
mod uniforms;
mod unit_space;
mod view;
mod viewpoint;

pub use backdrop::Grid;
pub use device::{GpuError, Renderer};
pub use gpu_model::GpuModel;
pub use guides::{AXIS_COLORS, Guides, ReferenceFigure};
pub use offscreen::{OffscreenRenderer, Snapshot};
pub use pacing::FramePacer;
pub use packing::{Overlay, PackedModel};
pub use target::RenderTarget;
pub use view::{Detail, LightAnchor, Lighting, RenderSettings, View};
pub use viewpoint::{Projection, Viewpoint};
