//! Pictures with no window: image files and thumbnails.

use super::culling::{self, SampleCuller};
use super::device::{GpuError, Renderer};
use super::gpu_model::GpuModel;
use super::packing::PackedModel;
use super::target::RenderTarget;
use super::unit_space::UnitSpace;
use super::view::View;
use crate::model::Model;
use crate::scene::Pose;
use image::RgbaImage;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// In a smaller model, too few triangles fall between the samples for culling to pay.
const FEWEST_CULLED_TRIANGLES: u64 = 20_000;

/// All of a picture that can be worked out without a GPU.
pub struct Snapshot<'a> {
    pub model: &'a Model,
    pub packed: PackedModel,
    pub pose: Pose,
    pub view: View,
    pub size: [u32; 2],
}

impl Snapshot<'_> {
    /// Leaves out the triangles that make no difference to this one picture.
    fn cull(&mut self) {
        let space = UnitSpace::around(self.packed.bounds);
        let culler = SampleCuller::new(&self.pose, space, &self.view, self.size);
        culler.cull(&mut self.packed.unsorted);
    }
}

/// Takes pictures for any number of threads. It opens a device when it first needs one, and another if that is lost.
#[derive(Default)]
pub struct OffscreenRenderer {
    device: Mutex<Option<Arc<SharedDevice>>>,
}

impl OffscreenRenderer {
    /// Opens the device now, so that another thread can load a model meanwhile.
    pub fn warm_up(&self) {
        // `take` tries again, and reports the failure.
        _ = self.working_device();
    }

    pub fn take(&self, mut snapshot: Snapshot<'_>) -> Result<RgbaImage, GpuError> {
        if snapshot.model.scene.counts.triangles >= FEWEST_CULLED_TRIANGLES
            && culling::suits(&self.working_device()?.renderer)
        {
            snapshot.cull();
        }
        let mut series = self.series(snapshot.model, snapshot.packed);
        series.take(&snapshot.pose, &snapshot.view, snapshot.size)
    }

    /// For several pictures of one model, which is uploaded only once.
    pub fn series<'a>(&'a self, model: &'a Model, packed: PackedModel) -> PictureSeries<'a> {
        PictureSeries {
            offscreen: self,
            model,
            packed: Some(packed),
            uploaded: None,
        }
    }

    fn working_device(&self) -> Result<Arc<SharedDevice>, GpuError> {
        let mut current = lock(&self.device);
        if let Some(device) = current.as_ref()
            && device.renderer.health().is_ok()
        {
            return Ok(Arc::clone(device));
        }
        // A lost device gives up its memory before the next one asks for any.
        *current = None;
        let device = Arc::new(SharedDevice::new(Renderer::without_window()?));
        *current = Some(Arc::clone(&device));
        Ok(device)
    }
}

struct SharedDevice {
    renderer: Renderer,
    idle_targets: Mutex<Vec<RenderTarget>>,
    turn: Mutex<()>,
}

impl SharedDevice {
    fn new(renderer: Renderer) -> SharedDevice {
        SharedDevice {
            renderer,
            idle_targets: Mutex::default(),
            turn: Mutex::default(),
        }
    }

    /// Keeps other threads off a device that needs it. The holder must not use rayon, which could make it run
    /// another job that waits for this same lock.
    fn wait_for_turn(&self) -> Option<MutexGuard<'_, ()>> {
        self.renderer.needs_one_thread.then(|| lock(&self.turn))
    }

    fn target(&self, size: [u32; 2]) -> Result<RenderTarget, GpuError> {
        let idle = lock(&self.idle_targets).pop();
        match idle {
            Some(target) if target.size == size => Ok(target),
            _ => RenderTarget::new(&self.renderer, size),
        }
    }
}

pub struct PictureSeries<'a> {
    offscreen: &'a OffscreenRenderer,
    model: &'a Model,
    /// The first upload uses it up.
    packed: Option<PackedModel>,
    uploaded: Option<(Arc<SharedDevice>, GpuModel)>,
}

impl PictureSeries<'_> {
    /// If the driver is reset meanwhile, the picture is taken once more on a new device.
    pub fn take(
        &mut self,
        pose: &Pose,
        view: &View,
        size: [u32; 2],
    ) -> Result<RgbaImage, GpuError> {
        match self.try_to_take(pose, view, size) {
            Err(GpuError::Failed(cause)) => {
                log::info!("trying again, since the graphics driver failed: {cause}");
                self.release();
                self.try_to_take(pose, view, size)
            }
            outcome => outcome,
        }
    }

    fn try_to_take(
        &mut self,
        pose: &Pose,
        view: &View,
        size: [u32; 2],
    ) -> Result<RgbaImage, GpuError> {
        let uploaded = match self.uploaded.take() {
            Some(uploaded) => uploaded,
            None => self.upload()?,
        };
        let (device, gpu_model) = self.uploaded.insert(uploaded);
        let renderer = &device.renderer;

        let _turn = device.wait_for_turn();
        let target = device.target(size)?;
        gpu_model.set_pose(renderer, pose, |_| true);
        renderer.draw(gpu_model, self.model, view, &target);
        let picture = target.read(renderer)?;
        lock(&device.idle_targets).push(target);
        Ok(picture)
    }

    fn upload(&mut self) -> Result<(Arc<SharedDevice>, GpuModel), GpuError> {
        let device = self.offscreen.working_device()?;
        let packed = self
            .packed
            .take()
            .unwrap_or_else(|| PackedModel::new(self.model));
        let turn = device.wait_for_turn();
        let gpu_model = GpuModel::new(&device.renderer, self.model, packed);
        drop(turn);
        Ok((device, gpu_model))
    }

    /// Freeing buffers uses the device too, so it waits for its turn.
    fn release(&mut self) {
        if let Some((device, gpu_model)) = self.uploaded.take() {
            let _turn = device.wait_for_turn();
            drop(gpu_model);
        }
    }
}

impl Drop for PictureSeries<'_> {
    fn drop(&mut self) {
        self.release();
    }
}

/// A panic in one thread leaves nothing half done that these locks guard.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::camera::SnapshotOptions;
    use std::thread;
    use std::time::Duration;

    #[test]
    #[ignore = "needs a graphics adapter"]
    fn a_device_that_needs_one_thread_draws_nothing_during_the_turn_of_another() {
        let mut renderer = Renderer::without_window().unwrap();
        renderer.needs_one_thread = true;
        let device = Arc::new(SharedDevice::new(renderer));
        let offscreen = OffscreenRenderer {
            device: Mutex::new(Some(Arc::clone(&device))),
        };
        let model = crate::load("samples/table.rwx").unwrap();
        let take = || {
            offscreen
                .take(SnapshotOptions::new([16; 2]).prepare(&model))
                .unwrap()
        };
        // This compiles the pipelines, so the next picture would take no time.
        let first = take();

        thread::scope(|scope| {
            let turn = device.wait_for_turn();
            let second = scope.spawn(take);
            thread::sleep(Duration::from_millis(300));
            assert!(!second.is_finished());
            drop(turn);
            assert!(second.join().unwrap() == first);
        });
    }
}
