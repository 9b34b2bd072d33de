//! The menu bar, with the panels' switches at its right end.

use super::widgets::{flat_button, weak, with_keys};
use crate::app::actions::{Action, Entry, MENUS, Menu};
use crate::app::samples::SAMPLES;
use crate::app::settings::Switch;
use crate::app::state::{App, Screen};
use crate::text::printable;
use egui::{Align, Button, Layout, ScrollArea, Ui};

/// Below this width there is only room for the menus.
const ROOM_FOR_SWITCHES: f32 = 720.0;

pub fn show(app: &mut App, ui: &mut Ui) {
    let is_wide = ui.available_width() >= ROOM_FOR_SWITCHES;
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        ui.spacing_mut().item_spacing.x = 2.0;
        for menu in MENUS {
            ui.menu_button(menu.title, |ui| {
                let height = ui.ctx().content_rect().height() - 50.0;
                ScrollArea::vertical()
                    .max_height(height)
                    .min_scrolled_height(height)
                    .show(ui, |ui| items(app, ui, menu));
            });
        }
        if is_wide {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| switches(app, ui));
        }
    });
}

fn items(app: &mut App, ui: &mut Ui, menu: &Menu) {
    ui.set_min_width(215.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    for (index, section) in menu.sections.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for entry in *section {
            item(app, ui, entry);
            if entry.action == Action::TypePath {
                more_to_open(app, ui);
            }
        }
    }
}

fn item(app: &mut App, ui: &mut Ui, &Entry { action, label, .. }: &Entry) {
    let button = Button::new((tick_room(), label)).shortcut_text(action.keys(ui.ctx()));
    let response = ui
        .add_enabled(app.can(action), button)
        .accessible_name(label);
    if matches!(action, Action::Toggle(switch) if app.settings.is_on(switch)) {
        let tick = [(3.0, 0.0), (6.0, 3.5), (12.0, -4.0)]
            .map(|(x, y)| response.rect.left_center() + egui::vec2(x, y));
        let color = ui
            .visuals()
            .hyperlink_color
            .gamma_multiply(if response.enabled() { 1.0 } else { 0.4 });
        ui.painter()
            .line(tick.into(), egui::Stroke::new(1.6, color));
    }
    if response.clicked() {
        app.asked.push(action);
    }
}

fn tick_room() -> egui::Atom<'static> {
    egui::AtomExt::atom_size(egui::Atom::default(), egui::vec2(11.0, 11.0))
}

fn more_to_open(app: &mut App, ui: &mut Ui) {
    ui.menu_button((tick_room(), "Recent"), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for path in app.settings.recent.clone() {
            let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
            if ui
                .button(name)
                .on_hover_text(printable(&path.to_string_lossy()))
                .clicked()
            {
                app.open_paths(vec![path]);
            }
        }
        if app.settings.recent.is_empty() {
            ui.label(weak("Nothing yet"));
        } else if ui.button(weak("Clear the list")).clicked() {
            app.settings.recent.clear();
        }
    });
    ui.menu_button((tick_room(), "Samples"), |ui| {
        for sample in SAMPLES {
            if ui.button(sample.title).clicked() {
                app.open_sample(sample);
            }
        }
    });
}

fn switches(app: &mut App, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 4.0;
    if app.viewed().is_some() {
        for switch in [Switch::Problems, Switch::Source, Switch::Sidebar] {
            let action = Action::Toggle(switch);
            if with_keys(
                ui.add(Button::selectable(
                    app.settings.is_on(switch),
                    action.label(),
                )),
                action,
            )
            .clicked()
            {
                app.asked.push(action);
            }
        }
        ui.separator();
    }
    let other_screen = if app.screen == Screen::Gallery {
        "Model"
    } else {
        "Gallery"
    };
    for (action, label) in [
        (Action::Gallery, other_screen),
        (Action::Open, Action::Open.label()),
    ] {
        if app.can(action) && with_keys(flat_button(ui, label), action).clicked() {
            app.asked.push(action);
        }
    }
}
