//! A user at a window that has no screen, with a folder of their own.

use crate::app::command::Command;
use crate::app::event::{Event, TaskKind};
use crate::app::session::{Document, PathPurpose, Session};
use crate::app::ui::Pane;
use crate::app::{App, Launch};
use crate::render::Viewpoint;
use egui::{Key, Modifiers, PointerButton, Pos2, Rect};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// It is no measure of speed, only an end to a test that would hang.
const PATIENCE: Duration = Duration::from_secs(60);

/// A file that is younger may have been saved while it was read, so it is read again in the midst of the test.
pub const FILE_AGE: Duration = Duration::from_millis(25);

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

pub struct User {
    pub harness: Harness<'static, Option<App>>,
    folder: tempfile::TempDir,
}

impl User {
    /// At the welcome.
    pub fn new() -> User {
        let frame = |ui: &mut egui::Ui, app: &mut Option<App>| {
            app.get_or_insert_with(|| App::new(ui.ctx(), Launch::default(), None))
                .frame(ui);
        };
        let builder = Harness::builder()
            .with_size([1280.0, 900.0])
            .with_step_dt(0.05);
        User {
            harness: builder.build_ui_state(frame, None),
            folder: tempfile::tempdir().unwrap(),
        }
    }

    /// With a script open as `model.rwx`.
    pub fn with(script: &str) -> User {
        let mut user = User::new();
        let path = user.write("model.rwx", script);
        user.open(&path);
        user.wait_for_title("model.rwx");
        user.wait_for_details();
        user
    }

    /// A click in the view needs the picker, and the advice moves the problems' rows when it arrives.
    pub fn wait_for_details(&mut self) {
        self.wait_until(|user| {
            let tasks = &user.harness.state().as_ref().unwrap().services.tasks;
            user.document().has_asked_for_details && !tasks.is_running(TaskKind::Details)
        });
    }

    /// For a script with bytes that cannot be decoded, whose stand-in only some systems have a font for.
    pub fn allow_missing_glyphs(&self) {
        self.harness
            .ctx
            .set_missing_glyph_policy(egui::epaint::text::MissingGlyphPolicy::Tofu);
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }

    pub fn app(&mut self) -> &mut App {
        self.harness.state_mut().as_mut().unwrap()
    }

    pub fn session(&self) -> &Session {
        &self.harness.state().as_ref().unwrap().session
    }

    pub fn document(&self) -> &Document {
        self.session().document.as_ref().unwrap()
    }

    pub fn viewpoint(&self) -> Viewpoint {
        self.session().navigator.viewpoint()
    }

    pub fn selected_line(&self) -> Option<usize> {
        self.document().selected_line().map(|line| line.number())
    }

    /// Long enough for a glide to end, and for the next click to be no double one.
    pub fn pause(&mut self) {
        self.harness.run_steps(14);
    }

    #[track_caller]
    pub fn wait_until(&mut self, is_done: impl Fn(&User) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            let notice = &self.session().notice;
            assert!(
                start.elapsed() < PATIENCE,
                "gave up waiting; the notice is {notice:?}"
            );
            std::thread::sleep(Duration::from_millis(3));
            self.harness.step();
        }
        self.harness.run_steps(3);
    }

    #[track_caller]
    pub fn wait_for_title(&mut self, name: &str) {
        let title = format!("{name} - rwxview");
        self.wait_until(|user| user.session().title() == title && !user.session().is_busy());
    }

    #[track_caller]
    pub fn wait_for_model(&mut self, is_wanted: impl Fn(&crate::Model) -> bool) {
        self.wait_until(|user| {
            let session = user.session();
            !session.is_busy()
                && session
                    .document
                    .as_ref()
                    .is_some_and(|document| is_wanted(&document.model))
        });
    }

    #[track_caller]
    pub fn wait_for_triangles(&mut self, count: u64) {
        self.wait_for_model(|model| model.counts().triangles == count);
    }

    #[track_caller]
    pub fn wait_for_missing_textures(&mut self, count: usize) {
        self.wait_for_model(|model| model.missing_textures().count() == count);
    }

    #[track_caller]
    pub fn wait_to_see(&mut self, words: &str) {
        self.wait_until(|user| user.sees(words));
    }

    pub fn sees(&self, words: &str) -> bool {
        self.harness
            .query_all_by_label_contains(words)
            .next()
            .is_some()
    }

    #[track_caller]
    pub fn assert_sees(&self, all: &[&str]) {
        for words in all {
            assert!(self.sees(words), "{words:?} is not shown");
        }
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.harness.get_all_by_label(label).last().unwrap().click();
        self.pause();
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.pause();
    }

    pub fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    pub fn type_text(&mut self, text: &str) {
        self.harness.event(egui::Event::Text(text.to_owned()));
        self.pause();
    }

    pub fn enter(&mut self, text: &str) {
        self.type_text(text);
        self.key(Key::Enter);
    }

    pub fn open(&mut self, path: &Path) {
        std::thread::sleep(FILE_AGE);
        self.app().apply(Command::Open(vec![path.to_owned()]));
    }

    pub fn drop(&mut self, paths: &[&Path]) {
        std::thread::sleep(FILE_AGE);
        std::thread::sleep(FILE_AGE);
        for path in paths {
            let file = std::sync::Arc::new(Dropped(path.to_path_buf()));
            self.harness.input_mut().dropped_files.push(file);
        }
        self.harness.step();
    }

    /// Does what choosing a path in the system's dialog does.
    pub fn choose_path(&mut self, purpose: PathPurpose, path: &Path) {
        let events = self.app().services.tasks.event_sender();
        events.send(Event::DialogClosed(purpose, vec![path.to_owned()]));
        self.harness.step();
    }

    pub fn resize(&mut self, width: f32, height: f32) {
        self.harness.set_size([width, height].into());
        self.pause();
    }

    pub fn view_rect(&self) -> Rect {
        self.harness.get_by_label("3D view").rect()
    }

    /// Where a point of the model is on the screen.
    pub fn locate(&self, point: [f64; 3]) -> Pos2 {
        let position = self.viewpoint().project(point.into()).unwrap();
        Pane {
            rect: self.view_rect(),
        }
        .point_of(position)
    }

    pub fn click_on(&mut self, point: [f64; 3], times: usize) {
        self.click_at(self.locate(point), times);
    }

    pub fn click_at(&mut self, pos: Pos2, times: usize) {
        self.harness.hover_at(pos);
        for pressed in [true, false].repeat(times) {
            let button = PointerButton::Primary;
            self.harness.event(egui::Event::PointerButton {
                pos,
                button,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
        self.pause();
    }
}
