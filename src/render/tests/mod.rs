//! What is drawn, checked pixel by pixel. In a script given as text, `; ` ends a line.

mod backdrop;
mod geometry;
mod large_models;
mod materials;
mod overlays;
mod translucency;

use super::{
    GpuModel, OffscreenRenderer, Projection, RenderSettings, RenderTarget, Renderer, View,
};
use crate::camera::{SnapshotOptions, ViewPreset};
use crate::model::Model;
use image::{Rgba, RgbaImage};
use std::sync::LazyLock;

static OFFSCREEN: LazyLock<OffscreenRenderer> = LazyLock::new(OffscreenRenderer::default);

type Color = [u8; 4];

const CLEAR: Color = [0; 4];
const BLACK: Color = [0, 0, 0, 255];
const WHITE: Color = [255; 4];
const RED: Color = [255, 0, 0, 255];
const GREEN: Color = [0, 255, 0, 255];
const BLUE: Color = [0, 0, 255, 255];

/// It shows each Color exactly.
const FLAT: &str = "Surface 1 0 0";
/// A square from -1 to 1 that faces +Z and shows the whole image upright. From the front it covers pixels 5 to 95.
const SQUARE: &str = "Vertex -1 -1 0 UV 0 1; Vertex 1 -1 0 UV 1 1; Vertex 1 1 0 UV 1 0; Vertex -1 1 0 UV 0 0; Quad 1 2 3 4";

/// An orthographic picture of 100 × 100 pixels on a clear background.
fn from(side: ViewPreset) -> SnapshotOptions<'static> {
    SnapshotOptions {
        angle: Some(side.angle()),
        projection: Projection::Orthographic,
        settings: RenderSettings {
            background: CLEAR,
            ..RenderSettings::default()
        },
        ..SnapshotOptions::new([100; 2])
    }
}

fn front() -> SnapshotOptions<'static> {
    from(ViewPreset::Front)
}

fn on_black(mut options: SnapshotOptions<'_>) -> SnapshotOptions<'_> {
    options.settings.background = BLACK;
    options
}

/// Loads a script, which may name any of the images that are written here.
fn load(script: &str) -> Model {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, [width, height]: [u32; 2], color_at: fn(u32, u32) -> Color| {
        let image = RgbaImage::from_fn(width, height, |x, y| Rgba(color_at(x, y)));
        image.save(folder.path().join(name)).unwrap();
    };
    save("quarters.png", [8, 8], |x, y| {
        [[RED, GREEN], [BLUE, WHITE]][y as usize / 4][x as usize / 4]
    });
    save("left.png", [8, 8], |x, _| if x < 4 { WHITE } else { BLACK });
    save("grey.png", [1, 1], |_, _| [128, 128, 128, 255]);
    save("film.png", [8, 16], |_, y| if y < 8 { RED } else { GREEN });
    save("twigs.png", [64, 64], |x, _| {
        if x % 8 == 0 { WHITE } else { BLACK }
    });

    let path = folder.path().join("a.rwx");
    std::fs::write(&path, script.replace("; ", "\n")).unwrap();
    crate::load(path).unwrap()
}

fn take(script: &str, options: SnapshotOptions<'_>) -> RgbaImage {
    take_adjusted(script, options, |_| {})
}

/// `adjust` changes the view after the camera has been fitted.
fn take_adjusted(
    script: &str,
    options: SnapshotOptions<'_>,
    adjust: impl FnOnce(&mut View),
) -> RgbaImage {
    let model = load(script);
    let mut snapshot = options.prepare(&model);
    adjust(&mut snapshot.view);
    OFFSCREEN.take(snapshot).unwrap()
}

/// A model that is kept on a device of its own between pictures, as in the window.
struct OpenModel {
    renderer: Renderer,
    model: Model,
    gpu_model: GpuModel,
    view: View,
    target: RenderTarget,
}

impl OpenModel {
    fn new(model: Model, options: SnapshotOptions<'_>) -> OpenModel {
        let renderer = Renderer::without_window().unwrap();
        let snapshot = options.prepare(&model);
        let mut gpu_model = GpuModel::new(&renderer, &model, snapshot.packed);
        gpu_model.set_pose(&renderer, &snapshot.pose, |_| true);
        OpenModel {
            target: RenderTarget::new(&renderer, options.size).unwrap(),
            view: snapshot.view,
            renderer,
            model,
            gpu_model,
        }
    }

    fn picture(&mut self) -> RgbaImage {
        self.renderer
            .draw(&mut self.gpu_model, &self.model, &self.view, &self.target);
        self.target.read(&self.renderer).unwrap()
    }
}

/// Channels may differ by 2, since adapters round blends and filters differently.
fn is_near(found: Color, expected: Color) -> bool {
    found
        .iter()
        .zip(expected)
        .all(|(found, expected)| found.abs_diff(expected) <= 2)
}

#[track_caller]
fn assert_pixel(picture: &RgbaImage, [x, y]: [u32; 2], expected: Color) {
    let found = picture.get_pixel(x, y).0;
    assert!(
        is_near(found, expected),
        "{found:?} at {x}, {y} is not {expected:?}"
    );
}

fn count_pixels(picture: &RgbaImage, is_counted: impl Fn(Color) -> bool) -> usize {
    picture.pixels().filter(|pixel| is_counted(pixel.0)).count()
}

/// How many pixels' worth of one channel a picture holds.
fn channel_sum(picture: &RgbaImage, channel: usize) -> f64 {
    picture
        .pixels()
        .map(|pixel| f64::from(pixel[channel]) / 255.0)
        .sum()
}
