//! The axes in the view's corner, which show the way it is turned and turn it.

use super::widgets::{named, with_keys};
use crate::app::actions::Action;
use crate::app::theme;
use crate::camera::ViewPreset;
use crate::render::{AXIS_COLORS, View};
use egui::{Align2, Color32, Rect, Sense, Stroke, Ui, vec2};
use glam::DVec3;

const ARM: f32 = 27.0;
const KNOB: f32 = 8.5;
/// The views from each axis's positive and negative end.
const VIEWS: [[ViewPreset; 2]; 3] = [
    [ViewPreset::Right, ViewPreset::Left],
    [ViewPreset::Top, ViewPreset::Bottom],
    [ViewPreset::Front, ViewPreset::Back],
];

pub fn show(ui: &Ui, view: Rect, shot: &View, asked: &mut Vec<Action>) {
    let (centre, turn) = (
        view.right_top() + vec2(-48.0, 48.0),
        shot.viewpoint.orientation.inverse(),
    );
    let ends = (0..3).flat_map(|axis| {
        [
            (axis, 0, turn * DVec3::AXES[axis]),
            (axis, 1, turn * -DVec3::AXES[axis]),
        ]
    });
    let mut ends: Vec<_> = ends.collect();
    ends.sort_by(|a, b| a.2.z.total_cmp(&b.2.z));
    for (axis, end, toward) in ends {
        let (knob, [red, green, blue]) = (
            centre + vec2(toward.x as f32, -toward.y as f32) * ARM,
            AXIS_COLORS[axis],
        );
        let color = Color32::from_rgb(red, green, blue);
        // A knob that faces the camera hides the opposite one, so it leads there.
        let action = Action::Look(VIEWS[axis][if toward.z > 0.999 { 1 - end } else { end }]);
        let area = Rect::from_center_size(knob, vec2(KNOB, KNOB) * 2.0);
        let response = named(
            ui.interact(area, ui.scope_id().with((axis, end)), Sense::CLICK),
            action.label(),
        );
        let (painter, radius) = (
            ui.painter(),
            if response.hovered() { KNOB + 1.5 } else { KNOB },
        );
        if end == 0 {
            painter.line_segment([centre, knob], Stroke::new(2.0, color));
            painter.circle_filled(knob, radius, color);
            painter.text(
                knob,
                Align2::CENTER_CENTER,
                ["X", "Y", "Z"][axis],
                theme::code(),
                Color32::BLACK,
            );
        } else {
            painter.circle(
                knob,
                radius - 2.5,
                color.gamma_multiply(0.25),
                Stroke::new(1.0, color.gamma_multiply(0.7)),
            );
        }
        asked.extend(with_keys(response, action).clicked().then_some(action));
    }
}
