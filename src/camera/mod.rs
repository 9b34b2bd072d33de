//! Decides where a model is seen from. Each camera gives the renderer a plain `Viewpoint`.

mod animation;
mod orbit;
mod preset;
mod snapshot;
mod walk;

pub use animation::Animation;
pub use orbit::OrbitCamera;
pub use preset::{Angle, ViewPreset};
pub use snapshot::SnapshotOptions;
pub use walk::{WalkInput, WalkingCamera};
