//! Buttons, and the link from a button to its command.

use super::icon::{Icon, paint_severity};
use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::session::Session;
use crate::app::ui::theme::Palette;
use crate::problem::Severity;
use egui::{Atom, AtomExt, Button, Response, RichText, Role, Ui, WidgetInfo, WidgetText, vec2};

/// Gives something that is painted by hand its name, for screen readers and tests.
pub fn named(response: Response, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    response
}

/// Pushes a command if the control was clicked. Its tooltip gives the command's name and keys.
pub fn on_click(mut response: Response, command: Command, commands: &mut Vec<Command>) {
    if let Some(action) = Action::for_command(&command) {
        let keys = action.keys_in_words(response.ctx.os().is_mac());
        let tooltip = if keys.is_empty() {
            action.name().to_owned()
        } else {
            format!("{} ({keys})", action.name())
        };
        response = response.on_hover_text(tooltip);
    }
    if response.clicked() {
        commands.push(command);
    }
}

pub fn flat_button(ui: &mut Ui, text: impl Into<WidgetText>) -> Response {
    ui.add(Button::new(text.into()).frame_when_inactive(false))
}

/// A flat button with a severity's mark before its text.
pub fn severity_chip(ui: &mut Ui, severity: Severity, text: RichText) -> Response {
    let name = text.text().to_owned();
    let room = Atom::default().atom_size(vec2(9.0, 9.0));
    let response = ui.add(Button::new((room, text)).frame_when_inactive(false));
    paint_severity(ui, response.rect.left_center() + vec2(11.0, 0.0), severity);
    named(response, &name)
}

/// The space at the start of a menu item in which its tick goes.
pub fn tick_room() -> Atom<'static> {
    Atom::default().atom_size(vec2(11.0, 11.0))
}

/// An item of a menu, with its keys, and with a tick if it is on.
pub fn menu_item(
    label: &str,
    command: Command,
    session: &Session,
    commands: &mut Vec<Command>,
    ui: &mut Ui,
) -> Response {
    let keys =
        Action::for_command(&command).map(|action| action.keys_in_words(ui.ctx().os().is_mac()));
    let button = Button::new((tick_room(), label)).shortcut_text(keys.unwrap_or_default());
    let response = ui
        .add_enabled(command.is_available(session), button)
        .accessible_name(label);
    if command.is_on(session) {
        let strength = if response.enabled() { 1.0 } else { 0.4 };
        let centre = response.rect.left_center() + vec2(8.0, 0.0);
        Icon::Tick.paint(
            ui.painter(),
            centre,
            Palette::of(ui).accent.gamma_multiply(strength),
        );
    }
    if response.clicked() {
        commands.push(command);
    }
    response
}
