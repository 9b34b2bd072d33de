//! All that the window knows, and one frame of its life.

use super::actions::Action;
use super::document::Document;
use super::gallery::Gallery;
use super::loading::Load;
use super::mail::{Letter, Post};
use super::navigator::Navigator;
use super::opening::Neighbours;
use super::panels::prompts::Prompt;
use super::panels::{self, Panels};
use super::saving::Screenshot;
use super::settings::{Settings, Switch, Theme};
use super::watch::Watcher;
use super::{Launch, theme};
use crate::assets::{Loader, Origin};
use crate::images::FilmStrips;
use crate::render::View;
use crate::text::printable;
use std::path::PathBuf;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

/// Settings are written once they have been left alone for this long, and at the end.
const SETTLING: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    /// The open model, or the welcome if there is none.
    Model,
    Gallery,
}

/// A line of news over the view. A failure stays until it is dismissed or put right.
pub struct Notice {
    pub text: String,
    pub is_failure: bool,
    pub from: Instant,
}

/// The picture that the 3D view needs for this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wanted {
    pub shot: View,
    pub size: [u32; 2],
}

/// The window's state and its user interface.
pub struct App {
    pub(super) ctx: egui::Context,
    pub(super) post: Post,
    letters: Receiver<Letter>,
    pub(super) settings: Settings,
    settings_path: Option<PathBuf>,
    /// The settings as last seen, and since when they have differed from the file.
    seen_settings: (Settings, Option<Instant>),
    /// With the command line's options, and the password once it is typed.
    pub(super) given: Loader,
    pub(super) screen: Screen,
    pub(super) document: Option<Document>,
    pub(super) load: Option<Load>,
    pub(super) needs_details: bool,
    pub(super) watcher: Watcher,
    pub(super) gallery: Option<Gallery>,
    /// Where the arrow keys step from. It is ahead of the open model while one loads, or if one cannot.
    pub(super) browsing: Option<Origin>,
    pub(super) neighbours: Option<Neighbours>,
    pub(super) navigator: Navigator,
    pub(super) panels: Panels,
    pub(super) prompt: Option<Prompt>,
    pub(super) has_dialog: bool,
    pub(super) notice: Option<Notice>,
    /// What the panels have asked for in this frame.
    pub(super) asked: Vec<Action>,
    pub(super) screenshot: Option<Screenshot>,
    pub(super) wanted: Option<Wanted>,
    /// Where the window draws the 3D view.
    pub(super) picture: Option<egui::TextureId>,
    pub(super) is_quitting: bool,
}

impl App {
    /// Starts loading at once. With no `settings_path`, nothing is remembered.
    pub fn new(ctx: &egui::Context, launch: Launch, settings_path: Option<PathBuf>) -> App {
        theme::install(ctx);
        let (post, letters) = Post::new(ctx.clone());
        let mut settings = settings_path
            .as_deref()
            .map(Settings::read)
            .unwrap_or_default();
        settings.set(Switch::FilmStrips, !launch.without_films);
        settings.set(Switch::Billboards, !launch.without_billboards);
        let mut app = App {
            ctx: ctx.clone(),
            watcher: Watcher::new(post.clone()),
            post,
            letters,
            seen_settings: (settings.clone(), None),
            settings,
            settings_path,
            given: Loader::new(launch.options),
            screen: Screen::Model,
            document: None,
            load: None,
            needs_details: false,
            gallery: None,
            browsing: None,
            neighbours: None,
            navigator: Navigator::default(),
            panels: Panels::default(),
            prompt: None,
            has_dialog: false,
            notice: None,
            asked: Vec::new(),
            screenshot: None,
            wanted: None,
            picture: None,
            is_quitting: false,
        };
        app.apply_theme();
        app.open_paths(launch.paths);
        app
    }

    /// Takes in what has happened, and lays out the whole window.
    pub fn frame(&mut self, ui: &mut egui::Ui) {
        if std::mem::take(&mut self.needs_details) {
            self.start_details();
        }
        while let Ok(letter) = self.letters.try_recv() {
            letter(self);
        }
        let dropped = ui.input_mut(|input| std::mem::take(&mut input.raw.dropped_files));
        if !dropped.is_empty() {
            self.open_paths(dropped.iter().map(|file| file.path().to_owned()).collect());
        }
        if self.prompt.is_none() {
            Action::take_pressed(&self.ctx)
                .into_iter()
                .for_each(|action| self.perform(action));
        }

        self.wanted = None;
        panels::show(self, ui);

        if !self.asked.is_empty() || self.needs_details {
            self.ctx.request_repaint();
        }
        std::mem::take(&mut self.asked)
            .into_iter()
            .for_each(|action| self.perform(action));
        self.settle_settings();
    }

    /// Whether a model or a folder is still being read.
    pub fn is_busy(&self) -> bool {
        self.load.is_some()
            || self
                .gallery
                .as_ref()
                .is_some_and(|gallery| gallery.is_listing)
    }

    pub(super) fn title(&self) -> String {
        let name = match (self.screen, &self.gallery, &self.document) {
            (Screen::Gallery, Some(gallery), _) => gallery.title.clone(),
            (.., Some(document)) => document.request.origin.file_name(),
            _ => return "rwxview".to_owned(),
        };
        format!("{} - rwxview", printable(&name))
    }

    /// The open model, unless the gallery is in front of it.
    pub(super) fn viewed(&self) -> Option<&Document> {
        self.document
            .as_ref()
            .filter(|_| self.screen == Screen::Model)
    }

    pub(super) fn films(&self) -> FilmStrips {
        if self.settings.is_on(Switch::FilmStrips) {
            FilmStrips::Play
        } else {
            FilmStrips::Off
        }
    }

    pub(super) fn tell(&mut self, text: String) {
        self.notice = Some(Notice {
            text,
            is_failure: false,
            from: Instant::now(),
        });
        self.ctx.request_repaint();
    }

    pub(super) fn fail(&mut self, text: String) {
        self.fail_after(Duration::ZERO, text);
    }

    pub(super) fn fail_after(&mut self, delay: Duration, text: String) {
        self.notice = Some(Notice {
            text,
            is_failure: true,
            from: Instant::now() + delay,
        });
        self.ctx.request_repaint();
    }

    fn apply_theme(&self) {
        self.ctx.set_theme(match self.settings.theme {
            Theme::System => egui::ThemePreference::System,
            Theme::Light => egui::ThemePreference::Light,
            Theme::Dark => egui::ThemePreference::Dark,
        });
    }

    fn settle_settings(&mut self) {
        if self.seen_settings.0 != self.settings {
            self.seen_settings = (self.settings.clone(), Some(Instant::now()));
            self.apply_theme();
            self.ctx.request_repaint();
        }
        match self
            .seen_settings
            .1
            .map(|since| SETTLING.saturating_sub(since.elapsed()))
        {
            Some(Duration::ZERO) => self.save_settings(),
            Some(left) => self.ctx.request_repaint_after(left),
            None => {}
        }
    }

    /// Writes the settings, if they have changed.
    pub(super) fn save_settings(&mut self) {
        let has_changed =
            self.seen_settings.1.take().is_some() || self.seen_settings.0 != self.settings;
        let Some(path) = self.settings_path.clone().filter(|_| has_changed) else {
            return;
        };
        if let Err(error) = self.settings.write(&path) {
            // Once is enough to hear it.
            self.settings_path = None;
            self.fail(format!(
                "Settings cannot be saved to {}: {error}",
                printable(&path.to_string_lossy())
            ));
        }
    }
}
