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

pub use camera::{Camera, Projection, View};
pub use gpu::{Gpu, GpuError};
pub use guides::{AXIS_COLORS, Grid, Guides};
pub use plan::Plan;
pub use stage::{Look, Overlay, Shot, Stage};
pub use still::{Prepared, Still, Studio};
pub use target::Target;
