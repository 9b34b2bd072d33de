//! Times each feature within one process: `cargo bench`. The window's panels are driven by keys, as a user would.

// A benchmark that cannot set itself up has nothing better to do than to stop.
#![allow(clippy::unwrap_used)]

mod workloads;

use divan::Bencher;
use egui::{Event, Key, Modifiers};
use rwxview::app::{App, Launch};
use rwxview::camera::{OrbitCamera, ViewPreset};
use rwxview::render::{
    GpuModel, Guides, PackedModel, Projection, RenderSettings, RenderTarget, Renderer, View,
};
use rwxview::scene::Picker;
use rwxview::{ExportOptions, Loader, Model, Moment};
use std::path::Path;
use std::time::Duration;
use workloads::Workload::{self, Clumps, Colours, Instances, Mesh, Problems};

fn main() {
    divan::Divan::from_args()
        .sample_count(15)
        .max_time(Duration::from_secs(2))
        .main();
}

fn loaded(workload: Workload) -> Model {
    rwxview::load(workload.write(tempfile::tempdir().unwrap().path()).unwrap()).unwrap()
}

fn fitted(model: &Model) -> OrbitCamera {
    let (scene, mut camera) = (
        model.scene(),
        OrbitCamera::new(ViewPreset::Iso.angle(), Projection::Perspective),
    );
    camera.fit(1.6, |view| {
        scene.bounds_of(scene.nodes.indices(), &scene.pose(None), view)
    });
    camera
}

#[divan::bench(args = Workload::large())]
fn load(bencher: Bencher, workload: Workload) {
    let folder = tempfile::tempdir().unwrap();
    let path = workload.write(folder.path()).unwrap();
    bencher.bench(|| rwxview::load(&path).unwrap().counts());
}

#[divan::bench(args = Workload::large())]
fn advise(bencher: Bencher, workload: Workload) {
    let model = loaded(workload);
    bencher.bench(|| model.advice());
}

#[divan::bench(args = Workload::large())]
fn export(bencher: Bencher, workload: Workload) {
    let model = loaded(workload);
    bencher.bench(|| model.to_glb(&ExportOptions::default()).unwrap().len());
}

#[divan::bench(args = Workload::large())]
fn pack_for_gpu(bencher: Bencher, workload: Workload) {
    let model = loaded(workload);
    bencher.bench(|| PackedModel::new(&model).bounds);
}

#[divan::bench(args = [Mesh(1_000_000), Instances(83_000)])]
fn pick(bencher: Bencher, workload: Workload) {
    let model = loaded(workload);
    let (scene, camera) = (model.scene(), fitted(&model));
    let (picker, pose, mut random) = (
        Picker::new(scene),
        scene.pose(None),
        fastrand::Rng::with_seed(1),
    );
    bencher.bench_local(|| {
        let ray =
            camera
                .viewpoint()
                .ray([random.f64() - 0.5, random.f64() - 0.5].into(), 0.01, false);
        picker.pick(scene, &pose, scene.nodes.indices(), &ray, |_| true)
    });
}

#[divan::bench]
fn pose(bencher: Bencher) {
    let model = rwxview::load("samples/figure.rwx").unwrap();
    let sequence = Loader::default()
        .load_sequence("samples/seqs/walk.seq")
        .unwrap();
    bencher.bench(|| {
        model.scene().pose(Some(Moment {
            sequence: &sequence,
            time: 0.37,
        }))
    });
}

/// At 1280 × 800. Each mesh has as many triangles as what follows it.
#[divan::bench(args = [Mesh(50_000), Colours(50_000), Mesh(240_000), Clumps(20_000), Instances(20_000), Mesh(1_000_000)])]
fn frame(bencher: Bencher, workload: Workload) {
    let (model, gpu) = (loaded(workload), Renderer::without_window().unwrap());
    let (pose, target) = (
        model.scene().pose(None),
        RenderTarget::new(&gpu, [1280, 800]).unwrap(),
    );
    let mut stage = GpuModel::new(&gpu, &model, PackedModel::new(&model));
    stage.set_pose(&gpu, &pose, |_| true);
    let mut camera = fitted(&model);
    let mut shot = View {
        viewpoint: camera.viewpoint(),
        settings: RenderSettings::default(),
        guides: Guides::default(),
        seconds: 0.0,
    };
    let mut draw = || {
        camera.yaw += 0.01;
        shot.viewpoint = camera.viewpoint();
        gpu.draw(&mut stage, &model, &shot, &target);
        gpu.wait().unwrap();
    };
    draw();
    bencher.bench_local(draw);
}

/// The user interface without a GPU.
struct Window {
    ctx: egui::Context,
    app: App,
}

impl Window {
    fn open(path: &Path) -> Window {
        let ctx = egui::Context::default();
        let app = App::new(
            &ctx,
            Launch {
                paths: vec![path.to_owned()],
                ..Launch::default()
            },
            None,
        );
        let mut window = Window { ctx, app };
        while window.app.is_busy() {
            std::thread::sleep(Duration::from_millis(1));
            window.frame([]);
        }
        window
    }

    /// With the model open, and the work that follows a load done.
    fn settled(workload: Workload) -> (Window, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        let mut window = Window::open(&workload.write(folder.path()).unwrap());
        window.press(Key::O, Modifiers::NONE);
        std::thread::sleep(Duration::from_secs(1));
        window.frame([]);
        (window, folder)
    }

    fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        let screen_rect = Some(egui::Rect::from_min_size(
            egui::Pos2::ZERO,
            [1280.0, 800.0].into(),
        ));
        let input = egui::RawInput {
            screen_rect,
            events: events.into_iter().collect(),
            ..Default::default()
        };
        let mut output = self.ctx.run_ui(input, |ui| self.app.frame(ui));
        self.ctx.tessellate(std::mem::take(&mut output.shapes), 1.0);
        output.drop_without_applying_deltas();
    }

    fn press(&mut self, key: Key, modifiers: Modifiers) {
        self.frame([Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        }]);
    }

    fn scroll(&mut self, at: [f32; 2]) {
        let (unit, delta, phase) = (
            egui::MouseWheelUnit::Point,
            [0.0, -700.0].into(),
            egui::TouchPhase::Move,
        );
        self.frame([
            Event::PointerMoved(at.into()),
            Event::MouseWheel {
                unit,
                delta,
                phase,
                source: egui::MouseWheelSource::Trackpad,
                modifiers: Modifiers::NONE,
            },
        ]);
    }

    fn click(&mut self, at: [f32; 2]) {
        let (pos, button, modifiers) = (at.into(), egui::PointerButton::Primary, Modifiers::NONE);
        self.frame([true, false].map(|pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers,
        }));
    }
}

#[divan::bench(args = [Mesh(1_000_000)])]
fn scroll_source(bencher: Bencher, workload: Workload) {
    let (mut window, _folder) = Window::settled(workload);
    bencher.bench_local(|| window.scroll([1100.0, 300.0]));
}

#[divan::bench(args = [Mesh(1_000_000), Clumps(20_000)])]
fn click_a_line(bencher: Bencher, workload: Workload) {
    let (mut window, _folder) = Window::settled(workload);
    (0..20).for_each(|_| window.scroll([1100.0, 300.0]));
    bencher.bench_local(|| window.click([1100.0, 200.0]));
}

#[divan::bench(args = [Mesh(1_000_000)])]
fn type_in_find(bencher: Bencher, workload: Workload) {
    let (mut window, _folder) = Window::settled(workload);
    window.press(Key::F, Modifiers::COMMAND);
    let mut letters = "triangle 4711 4712".chars();
    bencher.bench_local(|| window.frame(letters.next().map(|letter| Event::Text(letter.into()))));
}

#[divan::bench(args = [Clumps(20_000)])]
fn scroll_outline(bencher: Bencher, workload: Workload) {
    let (mut window, _folder) = Window::settled(workload);
    bencher.bench_local(|| window.scroll([100.0, 300.0]));
}

#[divan::bench(args = [Problems(100_000)])]
fn scroll_problems(bencher: Bencher, workload: Workload) {
    let (mut window, _folder) = Window::settled(workload);
    // This unfolds the first kind.
    window.frame([Event::PointerMoved([1230.0, 612.0].into())]);
    window.click([1230.0, 612.0]);
    bencher.bench_local(|| window.scroll([600.0, 700.0]));
}

#[divan::bench_group]
mod gallery_of_10_000 {
    use super::*;
    use std::path::PathBuf;
    use std::sync::LazyLock;

    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("gallery");
        workloads::write_collection(&folder, 10_000).unwrap();
        folder.join("models")
    });

    #[divan::bench]
    fn appear(bencher: Bencher) {
        let folder = FOLDER.as_path();
        bencher.bench_local(|| drop(Window::open(folder)));
    }

    #[divan::bench]
    fn scroll(bencher: Bencher) {
        let mut window = Window::open(&FOLDER);
        bencher.bench_local(|| window.scroll([600.0, 400.0]));
    }
}
