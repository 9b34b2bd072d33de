//! The menu bar, with the panels' switches at its right end.

use crate::app::actions::{Action, MENUS, Menu};
use crate::app::command::{Command, SettingCommand, UiCommand};
use crate::app::samples::SAMPLES;
use crate::app::session::{PathPurpose, Screen, Session, Switch, Theme};
use crate::app::ui::widgets::{flat_button, menu_item, on_click, tick_room, weak};
use crate::text::printable;
use egui::{
    Align, Button, Id, Layout, Popup, PopupCloseBehavior, ScrollArea, SetOpenCommand, TextWrapMode,
    Ui,
};

/// In a narrower window there is only room for the menus.
const LEAST_WIDTH_FOR_SWITCHES: f32 = 720.0;
/// In a lower window the longest menu fits only with its items closer together.
const LEAST_HEIGHT_FOR_ROOMY_MENUS: f32 = 600.0;
const MENU_WIDTH: f32 = 225.0;
/// The height of the bar and of a menu's frame, which a long menu must leave room for.
const MENU_SURROUND: f32 = 50.0;

#[derive(Default)]
pub struct MenuBarState {
    open_menu: Option<Id>,
    /// Whether the pointer opened that menu by moving over it. A click on its title must then keep
    /// it open, since that is what the user was moving there to do.
    was_opened_by_hover: bool,
}

pub fn show(state: &mut MenuBarState, session: &Session, commands: &mut Vec<Command>, ui: &mut Ui) {
    let has_room_for_switches = ui.available_width() >= LEAST_WIDTH_FOR_SWITCHES;
    state
        .open_menu
        .take_if(|id| !Popup::is_id_open(ui.ctx(), *id));
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        ui.spacing_mut().item_spacing.x = 2.0;
        for menu in MENUS {
            show_menu(state, menu, session, commands, ui);
        }
        if has_room_for_switches {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                switches(session, commands, ui)
            });
        }
    });
}

fn show_menu(
    state: &mut MenuBarState,
    menu: &Menu,
    session: &Session,
    commands: &mut Vec<Command>,
    ui: &mut Ui,
) {
    let title = ui.button(menu.title);
    let mut popup = Popup::menu(&title);
    let id = popup.get_id();
    let is_moved_to = title.hovered() && state.open_menu.is_some_and(|open| open != id);
    let is_confirmed = title.clicked() && state.open_menu == Some(id) && state.was_opened_by_hover;
    if is_moved_to || is_confirmed {
        popup = popup
            .open_memory(SetOpenCommand::Bool(true))
            .close_behavior(PopupCloseBehavior::IgnoreClicks);
    }
    if is_moved_to || title.clicked() {
        state.open_menu = Some(id);
        state.was_opened_by_hover = !title.clicked();
    }
    popup.show(|ui| {
        let height = ui.ctx().content_rect().height() - MENU_SURROUND;
        let area = ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height);
        area.show(ui, |ui| items(menu, session, commands, ui));
    });
}

fn items(menu: &Menu, session: &Session, commands: &mut Vec<Command>, ui: &mut Ui) {
    ui.set_min_width(MENU_WIDTH);
    ui.spacing_mut().item_spacing.y = 1.0;
    if ui.ctx().content_rect().height() < LEAST_HEIGHT_FOR_ROOMY_MENUS {
        let spacing = ui.spacing_mut();
        spacing.item_spacing.y = 0.0;
        spacing.button_padding.y = 0.0;
        spacing.interact_size.y = 18.0;
    }
    for (index, section) in menu.sections.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for action in *section {
            menu_item(action.label, action.command.clone(), session, commands, ui);
            // The submenus are not in the table of actions, and each follows the item that it goes with.
            match action.command {
                Command::TypePath => {
                    ui.menu_button((tick_room(), "Recent"), |ui| recent(session, commands, ui));
                    ui.menu_button((tick_room(), "Samples"), |ui| samples(commands, ui));
                }
                Command::Ui(UiCommand::ShowLightTab) => {
                    ui.menu_button((tick_room(), "Theme"), |ui| themes(session, commands, ui));
                }
                _ => {}
            }
        }
    }
}

fn recent(session: &Session, commands: &mut Vec<Command>, ui: &mut Ui) {
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    for path in session.settings.recent() {
        let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
        let button = ui
            .button(name)
            .on_hover_text(printable(&path.to_string_lossy()));
        on_click(button, Command::Open(vec![path.clone()]), commands);
    }
    if session.settings.recent().is_empty() {
        ui.label(weak("Nothing yet"));
    } else {
        on_click(
            ui.button(weak("Clear the list")),
            Command::Setting(SettingCommand::ClearRecent),
            commands,
        );
    }
}

fn samples(commands: &mut Vec<Command>, ui: &mut Ui) {
    for (index, sample) in SAMPLES.iter().enumerate() {
        on_click(
            ui.button(sample.title),
            Command::OpenSample(index),
            commands,
        );
    }
}

fn themes(session: &Session, commands: &mut Vec<Command>, ui: &mut Ui) {
    for (theme, name) in [
        (Theme::System, "As the system"),
        (Theme::Light, "Light"),
        (Theme::Dark, "Dark"),
    ] {
        menu_item(
            name,
            Command::Setting(SettingCommand::Theme(theme)),
            session,
            commands,
            ui,
        );
    }
}

fn switches(session: &Session, commands: &mut Vec<Command>, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 4.0;
    if session.viewed().is_some() {
        for switch in [Switch::Problems, Switch::Source, Switch::Sidebar] {
            let command = Command::toggle(switch);
            let label = Action::for_command(&command).map_or("", Action::name);
            on_click(
                ui.add(Button::selectable(command.is_on(session), label)),
                command,
                commands,
            );
        }
        ui.separator();
    }
    if Command::SwitchScreen.is_available(session) {
        let other_screen = match session.screen {
            Screen::Gallery => "Model",
            Screen::Model => "Gallery",
        };
        on_click(
            flat_button(ui, other_screen),
            Command::SwitchScreen,
            commands,
        );
    }
    on_click(
        flat_button(ui, "Open…"),
        Command::AskForPath(PathPurpose::Models),
        commands,
    );
}
