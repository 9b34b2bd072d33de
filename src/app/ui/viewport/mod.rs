//! The 3D view: what the pointer does in it, and all that is painted over it.

mod captions;
mod gizmo;
mod labels;
mod pane;
mod ruler;
mod skeleton;
mod toolbar;

pub use pane::Pane;
pub use toolbar::TOOLBAR_HEIGHT;

use super::theme::Palette;
use super::widgets::WHOLE_TEXTURE;
use crate::app::command::{CameraCommand, Command, SelectCommand};
use crate::app::session::{Document, Session, Switch, ViewSize};
use crate::render::{Lighting, View};
use egui::emath::GuiRounding;
use egui::{
    Color32, Context, CursorIcon, PointerButton, Response, Role, Sense, TextureId, Ui, WidgetInfo,
};
use glam::DVec2;
use pane::PanePainter;

const RADIANS_PER_POINT: f64 = 0.008;
const NIGHT_SKY: Color32 = Color32::from_rgb(26, 31, 48);
const ZOOM_PER_POINT: f64 = 0.004;

/// The picture that the view shows, in the theme's colours.
pub fn current_view(session: &Session, ctx: &Context) -> Option<View> {
    let background = background(session, ctx);
    let [red, green, blue, _] = Palette::on(background).text.to_array();
    session.view(background.to_array(), [red, green, blue])
}

fn background(session: &Session, ctx: &Context) -> Color32 {
    match session.settings.background {
        Some([red, green, blue]) => Color32::from_rgb(red, green, blue),
        None if session.settings.lighting == Lighting::Night => NIGHT_SKY,
        None => Palette::of_context(ctx).view,
    }
}

pub fn show(
    texture: Option<TextureId>,
    session: &Session,
    document: &Document,
    commands: &mut Vec<Command>,
    ui: &mut Ui,
) {
    let pixels_per_point = ui.pixels_per_point();
    let pane = Pane {
        rect: ui.max_rect().round_to_pixels(pixels_per_point),
    };
    let pixels = (pane.rect.size() * pixels_per_point).round();
    let size = ViewSize {
        pixels: [pixels.x as u32, pixels.y as u32],
        pixels_per_point,
    };
    if size != session.view_size {
        commands.push(Command::Camera(CameraCommand::Resize(size)));
    }

    let mut response = ui.allocate_rect(pane.rect, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "3D view"));
    if session.ruler.is_some() {
        response = response.on_hover_cursor(CursorIcon::Crosshair);
    }
    read_pointer(&response, pane, session, commands, ui);
    if let Some(texture) = texture {
        ui.painter()
            .image(texture, pane.rect, WHOLE_TEXTURE, Color32::WHITE);
    }

    // Looking under the pointer must neither wait for a large model's picker nor slow a drag.
    let can_look = document.picker.get().is_some() && !response.dragged();
    let pointer = response.hover_pos().filter(|_| can_look);
    let pointed = pointer.and_then(|pointer| session.pointed_at(pane.position_of(pointer)));

    let overlay = PanePainter {
        painter: ui.painter().with_clip_rect(pane.rect),
        pane,
        viewpoint: session.navigator.viewpoint(),
    };
    if session.settings.is_on(Switch::Skeleton) {
        skeleton::paint(&overlay, document);
    }
    labels::paint(&overlay, session, document);
    if let Some(ruler) = &session.ruler {
        ruler::paint(&overlay, ruler, pointed, &document.model.format);
    }
    let text_colors = Palette::on(background(session, ui.ctx()));
    captions::paint(&overlay, session, document, pointed, text_colors);

    let toolbar = toolbar::show(session, pane.rect, commands, ui);
    if session.settings.is_on(Switch::Gizmo) {
        gizmo::show(&overlay.viewpoint, pane.rect, toolbar, commands, ui);
    }
}

fn read_pointer(
    response: &Response,
    pane: Pane,
    session: &Session,
    commands: &mut Vec<Command>,
    ui: &Ui,
) {
    let drag = response.drag_delta();
    if drag != egui::Vec2::ZERO {
        let is_plain_drag =
            response.dragged_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift);
        let command = if is_plain_drag || session.navigator.walker.is_some() {
            CameraCommand::Turn(DVec2::new(drag.x.into(), drag.y.into()) * RADIANS_PER_POINT)
        } else {
            CameraCommand::Pan(pane.offset_of(drag))
        };
        commands.push(Command::Camera(command));
    }

    let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta().y, input.zoom_delta()));
    let factor = (f64::from(scroll) * ZOOM_PER_POINT).exp() * f64::from(pinch);
    if let Some(pointer) = response.hover_pos()
        && factor != 1.0
    {
        commands.push(Command::Camera(CameraCommand::Zoom {
            factor,
            position: pane.position_of(pointer),
        }));
    }

    if let Some(pointer) = response.interact_pointer_pos()
        && response.clicked()
    {
        let position = pane.position_of(pointer);
        commands.push(Command::Select(SelectCommand::Click(position)));
        if response.double_clicked() && session.ruler.is_none() {
            commands.push(Command::Camera(CameraCommand::Focus(position)));
        }
    }
}
