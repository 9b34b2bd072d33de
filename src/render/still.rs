//! Pictures of a whole model with no window: PNG files and thumbnails.

use super::camera::{Camera, Projection, ViewPreset};
use super::gpu::{GpuError, Renderer};
use super::guides::Guides;
use super::plan::PackedModel;
use super::stage::{GpuModel, RenderSettings, View};
use super::target::RenderTarget;
use crate::images::FilmStrips;
use crate::model::Model;
use crate::scene::{Moment, Pose};
use crate::seq::Sequence;
use image::RgbaImage;
use std::sync::{Mutex, PoisonError};

/// What a picture is to show.
#[derive(Clone, Copy, Debug)]
pub struct SnapshotOptions<'a> {
    pub size: [u32; 2],
    /// `None` is from a corner, on a side from which the model shows.
    pub view: Option<ViewPreset>,
    pub projection: Projection,
    pub background: [u8; 4],
    pub films: FilmStrips,
    pub turns_billboards: bool,
    pub sequence: Option<&'a Sequence>,
    pub seconds: f64,
}

/// All of a picture that can be worked out without a GPU.
pub struct Prepared<'a> {
    model: &'a Model,
    plan: PackedModel,
    pose: Pose,
    shot: View,
    size: [u32; 2],
}

impl SnapshotOptions<'_> {
    pub fn new(size: [u32; 2]) -> Self {
        SnapshotOptions {
            size,
            view: None,
            projection: Projection::Perspective,
            background: RenderSettings::default().background,
            films: FilmStrips::Play,
            turns_billboards: true,
            sequence: None,
            seconds: 0.0,
        }
    }

    pub fn prepare<'a>(&self, model: &'a Model) -> Prepared<'a> {
        let scene = &model.scene;
        let camera = Camera::new(self.view.unwrap_or_default(), self.projection);
        let mut camera = if self.view.is_some() {
            camera
        } else {
            camera.turned_to_show(scene)
        };
        let mut pose = scene.pose(self.sequence.map(|sequence| Moment {
            sequence,
            time: self.seconds as f32,
        }));
        if self.turns_billboards {
            camera.turn_billboard(scene.tree.billboard, &mut pose);
        }
        let aspect = f64::from(self.size[0]) / f64::from(self.size[1]);
        let fit = || {
            camera.fit(aspect, |view| {
                scene.bounds_of(scene.nodes.indices(), &pose, view)
            })
        };
        let (plan, ()) = scene.both(|| PackedModel::new(model), fit);
        let look = RenderSettings {
            background: self.background,
            films: self.films,
            ..RenderSettings::default()
        };
        let shot = View {
            camera,
            look,
            guides: Guides::default(),
            seconds: self.seconds,
        };
        Prepared {
            model,
            plan,
            pose,
            shot,
            size: self.size,
        }
    }
}

/// Takes pictures on one device, from any number of threads.
pub struct OffscreenRenderer {
    gpu: Renderer,
    idle_targets: Mutex<Vec<RenderTarget>>,
}

impl OffscreenRenderer {
    pub fn new(gpu: Renderer) -> OffscreenRenderer {
        OffscreenRenderer {
            gpu,
            idle_targets: Mutex::default(),
        }
    }

    pub fn take(
        &self,
        Prepared {
            model,
            plan,
            pose,
            shot,
            size,
        }: Prepared<'_>,
    ) -> Result<RgbaImage, GpuError> {
        let idle = || {
            self.idle_targets
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        let reused = idle().pop().filter(|target| target.size == size);
        let target = reused.map_or_else(|| RenderTarget::new(&self.gpu, size), Ok)?;
        let mut stage = GpuModel::new(&self.gpu, model, plan);
        stage.set_pose(&self.gpu, &pose, |_| true);
        stage.draw(&self.gpu, model, &pose, &shot, &target);
        let picture = target.read(&self.gpu);
        idle().push(target);
        picture
    }
}
