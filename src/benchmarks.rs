//! The internals that `cargo bench --features benchmarks` measures. This is no part of the library's interface.

pub use crate::app::{App, Launch};
pub use crate::render::GpuError;

use crate::camera::{OrbitCamera, ViewPreset};
use crate::model::Model;
use crate::render::{
    Detail, GpuModel, Guides, PackedModel, Projection, RenderSettings, RenderTarget, Renderer, View,
};
use crate::scene::{Moment, Picker, Pose};
use crate::seq::Sequence;
use std::hint::black_box;

/// The size of the window in which frames are timed, in pixels.
pub const WINDOW_SIZE: [u32; 2] = [1280, 800];

/// How near a pick must come to a line or a point, in half heights of the picture.
const PICK_TOLERANCE: f64 = 0.01;
/// How far the camera turns between two frames, in radians.
const YAW_PER_FRAME: f64 = 0.01;
const SECONDS_PER_FRAME: f32 = 1.0 / 60.0;

/// Packs a model's vertices and materials for the GPU.
pub fn pack(model: &Model) {
    black_box(PackedModel::new(model));
}

/// Works out where each node is at a moment of an animation.
pub fn pose(model: &Model, moment: Moment<'_>) {
    black_box(model.scene.pose(Some(moment)));
}

/// Returns a function that picks the face at a place in the picture, whose top and bottom are at -1 and 1.
pub fn picking(model: &Model) -> impl Fn([f64; 2]) + '_ {
    let scene = &model.scene;
    let picker = Picker::new(scene);
    let pose = scene.pose(None);
    let viewpoint = fitted_camera(model, &pose).viewpoint();
    move |place| {
        let ray = viewpoint.ray(place.into(), PICK_TOLERANCE, false);
        black_box(picker.pick(scene, &pose, scene.nodes.indices(), &ray, |_| true));
    }
}

/// What the frames of a benchmark show.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameOptions<'a> {
    pub has_shadow_and_gradient: bool,
    /// It moves on by one frame's time with each frame.
    pub sequence: Option<&'a Sequence>,
    pub is_draft: bool,
}

/// Returns a function that turns the camera a little, draws a frame and waits for it.
pub fn drawing<'a>(
    model: &'a Model,
    options: FrameOptions<'a>,
) -> Result<impl FnMut() -> Result<(), GpuError> + 'a, GpuError> {
    let renderer = Renderer::without_window()?;
    let target = RenderTarget::new(&renderer, WINDOW_SIZE)?;
    let pose = model.scene.pose(None);
    let mut gpu_model = GpuModel::new(&renderer, model, PackedModel::new(model));
    gpu_model.set_pose(&renderer, &pose, |_| true);
    let mut camera = fitted_camera(model, &pose);
    let mut time = 0.0;
    Ok(move || {
        if let Some(sequence) = options.sequence {
            time += SECONDS_PER_FRAME;
            let pose = model.scene.pose(Some(Moment { sequence, time }));
            gpu_model.set_pose(&renderer, &pose, |_| true);
        }
        camera.yaw += YAW_PER_FRAME;
        let view = View {
            viewpoint: camera.viewpoint(),
            settings: RenderSettings {
                shadow: options.has_shadow_and_gradient,
                gradient: options.has_shadow_and_gradient,
                ..RenderSettings::default()
            },
            guides: Guides::default(),
            seconds: 0.0,
        };
        let mut detail = Detail::Full;
        if options.is_draft && gpu_model.prepare_draft(&renderer, model, &view) {
            detail = Detail::Draft;
        }
        renderer.draw_in_detail(&mut gpu_model, model, &view, &target, detail);
        renderer.wait()
    })
}

fn fitted_camera(model: &Model, pose: &Pose) -> OrbitCamera {
    let scene = &model.scene;
    let [width, height] = WINDOW_SIZE.map(f64::from);
    let mut camera = OrbitCamera::new(ViewPreset::Iso.angle(), Projection::Perspective);
    camera.fit(width / height, |view_from_world| {
        scene.bounds_of(scene.nodes.indices(), pose, view_from_world)
    });
    camera
}
