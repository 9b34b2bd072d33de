//! The window's own work for one frame, without a GPU. Its panels are driven by keys and the pointer.

use crate::workloads::Workload::{self, Clumps, Mesh, Problems};
use crate::workloads::write_collection;
use divan::Bencher;
use egui::{Event, Key, Modifiers, Pos2, pos2, vec2};
use rwxview::benchmarks::{App, Launch, WINDOW_SIZE};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;
use tempfile::TempDir;

// Places in the window's default layout.
const IN_SOURCE: Pos2 = pos2(1100.0, 200.0);
const IN_OUTLINE: Pos2 = pos2(100.0, 300.0);
const IN_PROBLEMS: Pos2 = pos2(600.0, 700.0);
const IN_GALLERY: Pos2 = pos2(600.0, 400.0);
const UNFOLD_FIRST_PROBLEM: Pos2 = pos2(1185.0, 605.0);

/// About one screen.
const SCROLL_POINTS: f32 = 700.0;

static GALLERY_FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("gallery");
    write_collection(&folder, 10_000).unwrap();
    folder.join("models")
});

#[divan::bench(args = [Mesh(1_000_000)])]
fn scroll_source(bencher: Bencher, workload: Workload) {
    let (mut window, _folder) = Window::with_workload(workload);
    bencher.bench_local(|| window.scroll(IN_SOURCE));
}

#[divan::bench(args = [Mesh(1_000_000), Clumps(20_000)])]
fn click_a_line(bencher: Bencher, workload: Workload) {
    let (mut window, _folder) = Window::with_workload(workload);
    for _ in 0..20 {
        window.scroll(IN_SOURCE);
    }
    bencher.bench_local(|| window.click(IN_SOURCE));
}

#[divan::bench(args = [Mesh(1_000_000)])]
fn type_in_find(bencher: Bencher, workload: Workload) {
    let (mut window, _folder) = Window::with_workload(workload);
    window.press(Key::F, Modifiers::COMMAND);
    let mut letters = "triangle 4711 4712".chars();
    bencher.bench_local(|| {
        let typed = letters.next().map(|letter| Event::Text(letter.into()));
        window.run_frame(typed);
    });
}

#[divan::bench(args = [Clumps(20_000)])]
fn scroll_outline(bencher: Bencher, workload: Workload) {
    let (mut window, _folder) = Window::with_workload(workload);
    bencher.bench_local(|| window.scroll(IN_OUTLINE));
}

#[divan::bench(args = [Problems(100_000)])]
fn scroll_problems(bencher: Bencher, workload: Workload) {
    let (mut window, _folder) = Window::with_workload(workload);
    window.run_frame([Event::PointerMoved(UNFOLD_FIRST_PROBLEM)]);
    window.click(UNFOLD_FIRST_PROBLEM);
    bencher.bench_local(|| window.scroll(IN_PROBLEMS));
}

#[divan::bench]
fn open_gallery_of_10_000(bencher: Bencher) {
    let folder = GALLERY_FOLDER.as_path();
    bencher.bench_local(|| drop(Window::open(folder)));
}

#[divan::bench]
fn scroll_gallery_of_10_000(bencher: Bencher) {
    let mut window = Window::open(&GALLERY_FOLDER);
    bencher.bench_local(|| window.scroll(IN_GALLERY));
}

struct Window {
    context: egui::Context,
    app: App,
}

impl Window {
    /// Opens a model or a folder, and waits until it shows.
    fn open(path: &Path) -> Window {
        let context = egui::Context::default();
        let launch = Launch {
            paths: vec![path.to_owned()],
            ..Launch::default()
        };
        let app = App::new(&context, launch, None);
        let mut window = Window { context, app };
        while window.app.is_busy() {
            std::thread::sleep(Duration::from_millis(1));
            window.run_frame([]);
        }
        window
    }

    /// Opens a workload and shows its outline. The folder holds the model, and must outlive the window.
    fn with_workload(workload: Workload) -> (Window, TempDir) {
        let folder = tempfile::tempdir().unwrap();
        let path = workload.write(folder.path()).unwrap();
        let mut window = Window::open(&path);
        window.press(Key::O, Modifiers::NONE);
        // Advice and the picker are worked out after a load, and would compete for the cores.
        std::thread::sleep(Duration::from_secs(1));
        window.run_frame([]);
        (window, folder)
    }

    fn run_frame(&mut self, events: impl IntoIterator<Item = Event>) {
        let size = WINDOW_SIZE.map(|side| side as f32);
        let input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(Pos2::ZERO, size.into())),
            events: events.into_iter().collect(),
            ..egui::RawInput::default()
        };
        let mut output = self.context.run_ui(input, |ui| self.app.frame(ui));
        let shapes = std::mem::take(&mut output.shapes);
        self.context.tessellate(shapes, output.pixels_per_point);
        output.drop_without_applying_deltas();
    }

    fn press(&mut self, key: Key, modifiers: Modifiers) {
        self.run_frame([Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        }]);
    }

    fn scroll(&mut self, position: Pos2) {
        let wheel = Event::MouseWheel {
            unit: egui::MouseWheelUnit::Point,
            delta: vec2(0.0, -SCROLL_POINTS),
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Trackpad,
            modifiers: Modifiers::NONE,
        };
        self.run_frame([Event::PointerMoved(position), wheel]);
    }

    fn click(&mut self, position: Pos2) {
        let button = |pressed| Event::PointerButton {
            pos: position,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.run_frame([button(true), button(false)]);
    }
}
