//! The axes in the view's corner, which show the way it is turned and turn it.

use crate::app::actions::Action;
use crate::app::command::{CameraCommand, Command};
use crate::app::ui::theme;
use crate::app::ui::widgets::{named, on_click};
use crate::camera::ViewPreset;
use crate::render::{AXIS_COLORS, Viewpoint};
use egui::{Align2, Color32, Rect, Sense, Stroke, Ui, Vec2, vec2};
use glam::DVec3;

const ARM_LENGTH: f32 = 27.0;
const KNOB_RADIUS: f32 = 8.5;
/// The side of the square that it takes.
const SIDE: f32 = 92.0;
/// In a view that is lower than this and has no room beside the toolbar, it would cover the model.
const LEAST_HEIGHT_BELOW_TOOLBAR: f32 = 320.0;
/// A knob that points this nearly at the eye hides the opposite one.
const FACING_THE_EYE: f64 = 0.999;

const AXIS_NAMES: [&str; 3] = ["X", "Y", "Z"];
/// The views from each axis's positive and negative end.
const VIEWS: [(ViewPreset, ViewPreset); 3] = [
    (ViewPreset::Right, ViewPreset::Left),
    (ViewPreset::Top, ViewPreset::Bottom),
    (ViewPreset::Front, ViewPreset::Back),
];

struct Knob {
    axis: usize,
    is_positive: bool,
    /// In view space.
    direction: DVec3,
}

pub fn show(
    viewpoint: &Viewpoint,
    view: Rect,
    toolbar: Rect,
    commands: &mut Vec<Command>,
    ui: &Ui,
) {
    let mut square = Align2::RIGHT_TOP.align_size_within_rect(Vec2::splat(SIDE), view);
    if square.intersects(toolbar) {
        if view.height() < LEAST_HEIGHT_BELOW_TOOLBAR {
            return;
        }
        square = square.translate(vec2(0.0, toolbar.bottom() - view.top()));
    }

    let view_from_model = viewpoint.orientation.inverse();
    let mut knobs = Vec::new();
    for (axis, unit) in DVec3::AXES.into_iter().enumerate() {
        let direction = view_from_model * unit;
        knobs.push(Knob {
            axis,
            is_positive: true,
            direction,
        });
        knobs.push(Knob {
            axis,
            is_positive: false,
            direction: -direction,
        });
    }
    knobs.sort_by(|a, b| a.direction.z.total_cmp(&b.direction.z));
    for knob in &knobs {
        show_knob(knob, square, commands, ui);
    }
}

fn show_knob(knob: &Knob, square: Rect, commands: &mut Vec<Command>, ui: &Ui) {
    let (from_positive, from_negative) = VIEWS[knob.axis];
    // A knob that hides the opposite one leads there.
    let leads_to_opposite = knob.direction.z > FACING_THE_EYE;
    let view = if knob.is_positive == leads_to_opposite {
        from_negative
    } else {
        from_positive
    };
    let command = Command::Camera(CameraCommand::Face(view));

    let at = square.center() + vec2(knob.direction.x as f32, -knob.direction.y as f32) * ARM_LENGTH;
    let area = Rect::from_center_size(at, Vec2::splat(2.0 * KNOB_RADIUS));
    let response = ui.interact(
        area,
        ui.scope_id().with((knob.axis, knob.is_positive)),
        Sense::CLICK,
    );
    let radius = if response.hovered() {
        KNOB_RADIUS + 1.5
    } else {
        KNOB_RADIUS
    };
    let [red, green, blue] = AXIS_COLORS[knob.axis];
    let color = Color32::from_rgb(red, green, blue);
    let painter = ui.painter();
    if knob.is_positive {
        painter.line_segment([square.center(), at], Stroke::new(2.0, color));
        painter.circle_filled(at, radius, color);
        painter.text(
            at,
            Align2::CENTER_CENTER,
            AXIS_NAMES[knob.axis],
            theme::code(),
            Color32::BLACK,
        );
    } else {
        painter.circle(
            at,
            radius - 2.5,
            color.gamma_multiply(0.25),
            Stroke::new(1.0, color.gamma_multiply(0.7)),
        );
    }
    let name = Action::for_command(&command).map_or("", Action::name);
    on_click(named(response, name), command, commands);
}
