//! The user interface, driven as a user would drive it, with no window.

mod browsing;
mod editing;
mod pointing;

use super::document::Document;
use super::panels::viewport::Pane;
use super::{App, Launch};
use egui::{Event, Key, Modifiers, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Two triangles side by side: a clump, and an instance.
const PAIR: &str = "\
ProtoBegin fin
  Vertex 1 0 0
  Vertex 3 0 0
  Vertex 1 2 0
  Triangle 1 2 3
ProtoEnd
ClumpBegin wing
  Tag 77
  Color 1 0 0
  Surface .4 .6 0
  Vertex -3 0 0
  Vertex -1 0 0
  Vertex -1 2 0
  Triangle 1 2 3 Tag 100
ClumpEnd
ProtoInstance fin
";
const ON_WING: [f64; 3] = [-1.5, 0.5, 0.0];
const ON_FIN: [f64; 3] = [1.5, 0.5, 0.0];

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

struct User {
    harness: Harness<'static, Option<App>>,
    folder: tempfile::TempDir,
}

impl User {
    /// At the welcome.
    fn new() -> User {
        let frame = |ui: &mut egui::Ui, app: &mut Option<App>| {
            app.get_or_insert_with(|| App::new(ui.ctx(), Launch::default(), None))
                .frame(ui);
        };
        let harness = Harness::builder()
            .with_size([1280.0, 900.0])
            .with_step_dt(0.05)
            .build_ui_state(frame, None);
        User {
            harness,
            folder: tempfile::tempdir().unwrap(),
        }
    }

    /// With a script open as `model.rwx`.
    fn with(script: &str) -> User {
        let mut user = User::new();
        let path = user.write("model.rwx", script);
        user.drop(&[&path]);
        user.wait_for_title("model.rwx");
        user
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }

    fn app(&self) -> &App {
        self.harness.state().as_ref().unwrap()
    }

    fn app_mut(&mut self) -> &mut App {
        self.harness.state_mut().as_mut().unwrap()
    }

    fn document(&self) -> &Document {
        self.app().document.as_ref().unwrap()
    }

    fn selected_line(&self) -> Option<usize> {
        self.document()
            .selection
            .as_ref()
            .map(|selection| selection.line.number())
    }

    /// Long enough for a glide to end, and for the next click to be no double one.
    fn pause(&mut self) {
        self.harness.run_steps(14);
    }

    /// The time allowed is no measure of speed.
    #[track_caller]
    fn wait_until(&mut self, is_done: impl Fn(&User) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            let notice = self.app().notice.as_ref().map(|notice| &notice.text);
            assert!(
                start.elapsed() < Duration::from_secs(30),
                "gave up waiting; the notice is {notice:?}"
            );
            std::thread::sleep(Duration::from_millis(3));
            self.harness.step();
        }
        self.harness.run_steps(3);
    }

    #[track_caller]
    fn wait_for_title(&mut self, name: &str) {
        self.wait_until(|user| {
            user.app().title() == format!("{name} - rwxview") && !user.app().is_busy()
        });
    }

    #[track_caller]
    fn wait_to_see(&mut self, words: &str) {
        self.wait_until(|user| user.sees(words));
    }

    fn sees(&self, words: &str) -> bool {
        self.harness
            .query_all_by_label_contains(words)
            .next()
            .is_some()
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        self.harness.get_all_by_label(label).last().unwrap().click();
        self.pause();
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.pause();
    }

    fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    fn type_text(&mut self, text: &str) {
        self.harness.event(Event::Text(text.to_owned()));
        self.pause();
    }

    fn drop(&mut self, paths: &[&Path]) {
        for path in paths {
            self.harness
                .input_mut()
                .dropped_files
                .push(std::sync::Arc::new(Dropped(path.to_path_buf())));
        }
        self.harness.step();
    }

    /// Where a point of the model is on the screen.
    fn locate(&self, point: [f64; 3]) -> Pos2 {
        let place = self
            .app()
            .navigator
            .camera()
            .viewpoint()
            .project(point.into())
            .unwrap();
        Pane(self.harness.get_by_label("3D view").rect()).point(place)
    }

    fn click_on(&mut self, point: [f64; 3], times: usize) {
        let (pos, button, modifiers) = (
            self.locate(point),
            egui::PointerButton::Primary,
            Modifiers::NONE,
        );
        self.harness.hover_at(pos);
        for pressed in [true, false].repeat(times) {
            self.harness.event(Event::PointerButton {
                pos,
                button,
                pressed,
                modifiers,
            });
        }
        self.pause();
    }
}

fn png() -> Vec<u8> {
    include_bytes!("../../../samples/textures/bricks.png").to_vec()
}

fn zip(entries: &[(&str, &[u8])], password: Option<&str>) -> Vec<u8> {
    use std::io::Write;
    use zip::unstable::write::FileOptionsExt;
    let (mut zip, plain) = (
        zip::ZipWriter::new(std::io::Cursor::new(Vec::new())),
        zip::write::SimpleFileOptions::default(),
    );
    let options = password.map_or(plain, |word| {
        plain.with_deprecated_encryption(word.as_bytes()).unwrap()
    });
    entries.iter().for_each(|(name, bytes)| {
        zip.start_file(*name, options)
            .map(|()| zip.write_all(bytes))
            .unwrap()
            .unwrap()
    });
    zip.finish().unwrap().into_inner()
}
