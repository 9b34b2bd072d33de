//! The panel at the left, and its tabs.

use super::light;
use super::outline::{self, OutlineState};
use super::textures::{self, TexturesState};
use crate::app::command::Command;
use crate::app::session::{Document, Session};
use crate::app::ui::widgets::{from_left, header, tabs};
use egui::Ui;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SidebarTab {
    #[default]
    Outline,
    Textures,
    Light,
}

const TABS: [(SidebarTab, &str); 3] = [
    (SidebarTab::Outline, "Outline"),
    (SidebarTab::Textures, "Textures"),
    (SidebarTab::Light, "Light"),
];

#[derive(Default)]
pub struct SidebarState {
    pub tab: SidebarTab,
    pub(super) outline: OutlineState,
    pub(super) textures: TexturesState,
}

pub fn show(
    state: &mut SidebarState,
    session: &Session,
    document: &Document,
    commands: &mut Vec<Command>,
    ui: &mut Ui,
) {
    header(ui, |ui| from_left(ui, |ui| tabs(ui, &mut state.tab, &TABS)));
    match state.tab {
        SidebarTab::Outline => outline::show(&mut state.outline, document, commands, ui),
        SidebarTab::Textures => textures::show(
            &mut state.textures,
            &session.settings,
            document,
            commands,
            ui,
        ),
        SidebarTab::Light => light::show(&session.settings, commands, ui),
    }
}
