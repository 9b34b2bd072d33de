//! The panel at the left, and its tabs.

use super::widgets;
use crate::app::state::App;
use egui::Ui;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Parts,
    Textures,
    Light,
}

pub fn show(app: &mut App, ui: &mut Ui) {
    widgets::header(ui, |ui| {
        widgets::from_left(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (tab, title) in [
                (Tab::Parts, "Parts"),
                (Tab::Textures, "Textures"),
                (Tab::Light, "Light"),
            ] {
                ui.selectable_value(&mut app.panels.tab, tab, title);
            }
        });
    });
    match app.panels.tab {
        Tab::Parts => super::outline::show(app, ui),
        Tab::Textures => super::textures::show(app, ui),
        Tab::Light => super::light::show(&mut app.settings, ui),
    }
}
