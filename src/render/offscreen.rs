//! Pictures with no window: image files and thumbnails.

use super::gpu::{GpuError, Renderer};
use super::gpu_model::GpuModel;
use super::plan::PackedModel;
use super::target::RenderTarget;
use super::view::View;
use crate::model::Model;
use crate::scene::Pose;
use image::RgbaImage;
use std::sync::{Mutex, OnceLock, PoisonError};

/// All of a picture that can be worked out without a GPU.
pub struct Snapshot<'a> {
    pub model: &'a Model,
    pub packed: PackedModel,
    pub pose: Pose,
    pub view: View,
    pub size: [u32; 2],
}

/// Takes pictures for any number of threads, on a device that it opens when it first needs one.
#[derive(Default)]
pub struct OffscreenRenderer {
    renderer: OnceLock<Result<Renderer, GpuError>>,
    idle_targets: Mutex<Vec<RenderTarget>>,
}

impl OffscreenRenderer {
    /// Opens the device now, so that another thread can load a model meanwhile. `take` reports any failure.
    pub fn warm_up(&self) {
        self.renderer.get_or_init(Renderer::without_window);
    }

    pub fn take(&self, snapshot: Snapshot<'_>) -> Result<RgbaImage, GpuError> {
        let renderer = self.renderer.get_or_init(Renderer::without_window);
        let renderer = renderer.as_ref().map_err(Clone::clone)?;
        let idle = || {
            self.idle_targets
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        let reused = idle().pop().filter(|target| target.size == snapshot.size);
        let target = reused.map_or_else(|| RenderTarget::new(renderer, snapshot.size), Ok)?;
        let mut gpu_model = GpuModel::new(renderer, snapshot.model, snapshot.packed);
        gpu_model.set_pose(renderer, &snapshot.pose, |_| true);
        renderer.draw(&mut gpu_model, snapshot.model, &snapshot.view, &target);
        let picture = target.read(renderer);
        idle().push(target);
        picture
    }
}
