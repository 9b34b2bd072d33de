//! The parts of the window, a file for each, and where they go.

mod bar;
mod gallery;
mod gizmo;
mod inspector;
mod keys;
mod labels;
mod light;
mod notices;
mod outline;
mod problems;
pub mod prompts;
pub mod rows;
mod search;
pub mod sidebar;
mod source;
mod status;
mod textures;
mod timeline;
pub mod viewport;
mod welcome;
mod widgets;

use super::carry::Carry;
use super::document::Document;
use super::settings::Switch;
use super::state::{App, Screen};
use super::theme::Palette;
use egui::{CentralPanel, Frame, Margin, Panel, Ui};

/// The 3D view keeps at least this much of the window's width and height.
const LEAST_VIEW: f32 = 200.0;

/// What the panels remember between frames.
#[derive(Default)]
pub struct Panels {
    /// Of the 3D view.
    pub aspect: f64,
    pub tab: sidebar::Tab,
    pub source: source::SourceView,
    pub problems: problems::ProblemsView,
    pub outline: outline::OutlineView,
    pub textures: textures::TexturesView,
    pub gallery: gallery::GalleryView,
    pub icon: Option<egui::TextureHandle>,
}

impl Panels {
    /// For another model.
    pub fn reset(&mut self) {
        *self = Panels {
            aspect: self.aspect,
            tab: self.tab,
            gallery: std::mem::take(&mut self.gallery),
            ..Panels::default()
        };
    }

    /// For the same model after an edit.
    pub fn keep_places(&mut self, document: &Document, carry: Option<&Carry>) {
        self.source.keep_place(document, carry);
        self.outline.seen_selection = Some(document.revisions.selection);
    }
}

pub fn show(app: &mut App, ui: &mut Ui) {
    let (palette, window) = (Palette::of(ui), ui.max_rect().size());
    let strip = Frame::new()
        .fill(palette.panel)
        .inner_margin(Margin::symmetric(8, 4));
    let bare = Frame::new().fill(palette.panel);
    Panel::top("bar")
        .frame(strip)
        .show(ui, |ui| bar::show(app, ui));
    if app.viewed().is_some() {
        Panel::bottom("status")
            .frame(strip.inner_margin(Margin::symmetric(10, 1)))
            .show(ui, |ui| status::show(app, ui));
        if app.settings.is_on(Switch::Problems) {
            let panel = Panel::bottom("problems")
                .resizable(true)
                .frame(bare)
                .default_size((window.y * 0.27).min(240.0));
            let most = (window.y - LEAST_VIEW - 60.0).max(90.0);
            panel
                .size_range(80.0..=most)
                .show(ui, |ui| problems::show(app, ui));
        }
        if app.settings.is_on(Switch::Sidebar) {
            let panel = Panel::left("sidebar")
                .frame(bare)
                .default_size((window.x * 0.2).clamp(210.0, 260.0));
            panel
                .size_range(200.0..=(window.x * 0.35).max(200.0))
                .show(ui, |ui| sidebar::show(app, ui));
        }
        if app.settings.is_on(Switch::Source) {
            let most = (ui.available_width() * 0.55)
                .min(ui.available_width() - 1.5 * LEAST_VIEW)
                .max(240.0);
            let panel = Panel::right("source")
                .frame(bare.fill(palette.page))
                .default_size((window.x * 0.33).clamp(300.0, 520.0));
            panel
                .size_range(240.0..=most)
                .show(ui, |ui| source::show(app, ui));
        }
        if app.viewed().is_some_and(timeline::is_wanted) {
            Panel::bottom("timeline")
                .frame(strip)
                .show(ui, |ui| timeline::show(app, ui));
        }
    }
    let area = ui.available_rect_before_wrap();
    CentralPanel::no_frame().show(ui, |ui| match (app.screen, &app.document) {
        (Screen::Gallery, _) => gallery::show(app, ui),
        (Screen::Model, Some(_)) => viewport::show(app, ui),
        (Screen::Model, None) => welcome::show(app, ui),
    });
    if app.viewed().is_some() && !app.settings.is_on(Switch::Source) {
        inspector::float(app, ui, area);
    }
    notices::show(app, ui, area);
    prompts::show(app, ui);
}
