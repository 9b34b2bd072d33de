//! The row of buttons in the view's corner.

use crate::app::actions::Action;
use crate::app::command::{CameraCommand, Command, SelectCommand, SettingCommand, UiCommand};
use crate::app::session::{FIELD_OF_VIEW_RANGE, Session, Switch};
use crate::app::ui::theme::Palette;
use crate::app::ui::widgets::{Icon, menu_item, named, on_click, weak};
use crate::camera::ViewPreset;
use crate::render::Lighting;
use egui::{
    Align, Frame, Layout, Popup, Rect, Response, Sense, Slider, Stroke, Ui, UiBuilder, Vec2, vec2,
};

const MARGIN: f32 = 8.0;
const BUTTON_SIZE: Vec2 = vec2(28.0, 28.0);
/// How far down the view the toolbar reaches.
pub const TOOLBAR_HEIGHT: f32 = MARGIN + BUTTON_SIZE.y + 8.0;
const MENU_WIDTH: f32 = 190.0;

/// Returns where the toolbar went.
pub fn show(session: &Session, view: Rect, commands: &mut Vec<Command>, ui: &mut Ui) -> Rect {
    let row = view.shrink(MARGIN).with_max_y(view.top() + TOOLBAR_HEIGHT);
    let mut ui = ui.new_child(
        UiBuilder::new()
            .max_rect(row)
            .layout(Layout::left_to_right(Align::Center)),
    );
    let frame = Frame::popup(ui.style()).inner_margin(3);
    let shown = frame.show(&mut ui, |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        tool(
            Icon::Fit,
            Command::Camera(CameraCommand::Fit),
            session,
            commands,
            ui,
        );
        let views = button(Icon::Cube, false, "Views", ui).on_hover_text("Views (0 to 8)");
        Popup::menu(&views)
            .gap(6.0)
            .show(|ui| views_menu(session, commands, ui));
        divider(ui);
        tool(
            Icon::Edges,
            Command::toggle(Switch::Edges),
            session,
            commands,
            ui,
        );
        tool(
            Icon::Textures,
            Command::toggle(Switch::Textures),
            session,
            commands,
            ui,
        );
        let is_unusual = session.settings.lighting != Lighting::default();
        let lighting =
            button(Icon::Sun, is_unusual, "Lighting", ui).on_hover_text("Lighting (Shift+L)");
        Popup::menu(&lighting)
            .gap(6.0)
            .show(|ui| lighting_menu(session, commands, ui));
        divider(ui);
        tool(
            Icon::Person,
            Command::toggle(Switch::Figure),
            session,
            commands,
            ui,
        );
        tool(
            Icon::Ruler,
            Command::Select(SelectCommand::ToggleRuler),
            session,
            commands,
            ui,
        );
        tool(
            Icon::Walk,
            Command::Camera(CameraCommand::ToggleWalking),
            session,
            commands,
            ui,
        );
    });
    shown.response.rect
}

fn button(icon: Icon, is_on: bool, name: &str, ui: &mut Ui) -> Response {
    let palette = Palette::of(ui);
    let (rect, response) = ui.allocate_exact_size(BUTTON_SIZE, Sense::click());
    if is_on {
        ui.painter().rect_filled(rect, 5, palette.chosen);
    } else if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 5, palette.hover);
    }
    let color = if is_on || response.hovered() {
        palette.text
    } else {
        palette.weak
    };
    icon.paint(ui.painter(), rect.center(), color);
    named(response, name)
}

fn tool(icon: Icon, command: Command, session: &Session, commands: &mut Vec<Command>, ui: &mut Ui) {
    let name = Action::for_command(&command).map_or("", Action::name);
    on_click(
        button(icon, command.is_on(session), name, ui),
        command,
        commands,
    );
}

fn divider(ui: &mut Ui) {
    let (_, rect) = ui.allocate_space(vec2(5.0, 16.0));
    ui.painter().vline(
        rect.center().x,
        rect.y_range(),
        Stroke::new(1.0, Palette::of(ui).line),
    );
}

fn action_item(command: Command, session: &Session, commands: &mut Vec<Command>, ui: &mut Ui) {
    if let Some(action) = Action::for_command(&command) {
        menu_item(action.label, command, session, commands, ui);
    }
}

fn views_menu(session: &Session, commands: &mut Vec<Command>, ui: &mut Ui) {
    ui.set_min_width(MENU_WIDTH);
    ui.spacing_mut().item_spacing.y = 1.0;
    for view in ViewPreset::ALL {
        action_item(
            Command::Camera(CameraCommand::Face(view)),
            session,
            commands,
            ui,
        );
    }
    ui.separator();
    action_item(Command::toggle(Switch::Orthographic), session, commands, ui);
    action_item(Command::toggle(Switch::Turntable), session, commands, ui);
    if session.navigator.walker.is_some() {
        ui.separator();
        let label = ui.label(weak("Field of view"));
        let mut degrees = session.settings.field_of_view();
        let slider = Slider::new(&mut degrees, FIELD_OF_VIEW_RANGE)
            .suffix("°")
            .max_decimals(0);
        if ui.add(slider).labelled_by(label.id).changed() {
            commands.push(Command::Setting(SettingCommand::FieldOfView(degrees)));
        }
    }
}

fn lighting_menu(session: &Session, commands: &mut Vec<Command>, ui: &mut Ui) {
    ui.set_min_width(MENU_WIDTH);
    ui.spacing_mut().item_spacing.y = 1.0;
    for lighting in Lighting::ALL {
        let command = Command::Setting(SettingCommand::Lighting(lighting));
        menu_item(lighting.title(), command, session, commands, ui)
            .on_hover_text(lighting.description());
    }
    ui.separator();
    action_item(Command::Ui(UiCommand::ShowLightTab), session, commands, ui);
}
