//! The window. Data goes one way round:
//!
//! ```text
//! session --> ui --> Command --> update --> session
//!                                 |  ^
//!                                 v  | Event
//!                               services
//! ```
//!
//! [`App`] knows no GPU, so tests run it without one. `platform` gives it a real window.

mod actions;
mod availability;
mod command;
mod event;
mod gallery_command;
mod platform;
mod samples;
mod services;
mod session;
#[cfg(test)]
mod tests;
mod ui;
mod update;

pub use platform::run;

use crate::assets::Options;
use command::Command;
use services::Services;
use services::settings::SettingsFile;
use session::{Notice, NoticeKind, Session, Switch};
use std::path::PathBuf;
use std::time::Duration;
use ui::UiState;

/// A frame that comes later than this does not make animations jump further.
const LONGEST_STEP_SECONDS: f32 = 0.25;

/// How long the start is held back to learn what the named paths are.
const QUICK_SORTING: Duration = Duration::from_millis(20);

/// What the command line asks of the window.
#[derive(Debug, Default)]
pub struct Launch {
    /// Models, folders and sequences.
    pub paths: Vec<PathBuf>,
    /// How models are loaded.
    pub options: Options,
    /// Whether to start with film strips switched off.
    pub without_films: bool,
    /// Whether to start with billboards switched off.
    pub without_billboards: bool,
}

/// All of the window but its surface.
pub struct App {
    session: Session,
    ui: UiState,
    services: Services,
}

impl App {
    /// Starts loading at once. With no `settings_path`, nothing is remembered.
    pub fn new(ctx: &egui::Context, launch: Launch, settings_path: Option<PathBuf>) -> App {
        let (settings_file, mut settings) = SettingsFile::open(settings_path);
        settings.set(Switch::FilmStrips, !launch.without_films);
        settings.set(Switch::Billboards, !launch.without_billboards);
        let mut app = App {
            ui: UiState::new(ctx, settings.theme),
            session: Session::new(settings, launch.options),
            services: Services::new(ctx, settings_file),
        };
        app.apply(Command::Open(launch.paths));
        // A load starts once the paths are sorted, which should not have to wait for the first frame.
        if app.session.is_opening
            && let Some(event) = app.services.tasks.next_event(QUICK_SORTING)
        {
            update::handle_event(&mut app.session, &mut app.services, event);
        }
        app
    }

    /// Takes the workers' events, advances time, draws the panels and applies their commands.
    pub fn frame(&mut self, ui: &mut egui::Ui) {
        update::start_deferred_work(&mut self.session, &mut self.services);
        while let Some(event) = self.services.tasks.next_event(self.session.patience()) {
            update::handle_event(&mut self.session, &mut self.services, event);
        }

        let (step, now) = ui.input(|input| (input.stable_dt, input.time));
        self.session.advance(step.min(LONGEST_STEP_SECONDS), now);

        let commands = self.ui.show(&self.session, ui);
        if !commands.is_empty() {
            ui.ctx().request_repaint();
        }
        for command in commands {
            self.apply(command);
        }
        self.session.settle();
        update::list_textures_if_due(&mut self.session, &mut self.services);

        self.finish_frame();
    }

    /// Whether a model or a folder is still being read.
    #[cfg(feature = "benchmarks")]
    pub fn is_busy(&self) -> bool {
        self.session.is_busy()
    }

    fn apply(&mut self, command: Command) {
        match command {
            Command::Ui(command) => {
                if let Some(next) = self.ui.apply(command, &self.session) {
                    self.apply(next);
                }
            }
            command => update::apply_command(&mut self.session, &mut self.services, command),
        }
    }

    /// Saves settled settings, and says when the next frame is needed. An idle window needs none.
    fn finish_frame(&mut self) {
        let settings_due = self
            .services
            .settings
            .save_when_settled(&self.session.settings);
        if let Some(trouble) = self.services.settings.take_trouble() {
            self.session.notice = Some(Notice::new(NoticeKind::LastingFailure, &trouble));
            self.services.ctx.request_repaint();
        }
        let ctx = &self.services.ctx;
        if let Some(delay) = settings_due {
            ctx.request_repaint_after(delay);
        }
        if let Some(delay) = self.session.time_to_next_change() {
            ctx.request_repaint_after(delay);
        }
    }

    fn save_settings(&mut self) {
        self.services.settings.save(&self.session.settings);
    }
}
