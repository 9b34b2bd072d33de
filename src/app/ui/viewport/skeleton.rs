//! An avatar's bones, with the joints' names in columns on both sides and a leader line to each.

use super::pane::PanePainter;
use super::toolbar::TOOLBAR_HEIGHT;
use crate::app::session::Document;
use crate::seq;
use crate::tree::NodeId;
use egui::{Align2, Color32, Pos2, Rangef, Rect, Stroke, pos2};

const BONE: Color32 = Color32::from_rgb(90, 220, 235);
const MOST_JOINTS: usize = 400;
const LABEL_PITCH: f32 = 17.0;
const COLUMN_WIDTH: f32 = 92.0;
/// Between the outermost joint and the first column of names.
const CLEARANCE: f32 = 44.0;

#[derive(Clone, Copy)]
struct Joint {
    node: NodeId,
    name: &'static str,
    at: Pos2,
}

#[derive(Clone, Copy)]
enum ColumnSide {
    Left,
    Right,
}

pub fn paint(overlay: &PanePainter, document: &Document) {
    let scene = &document.model.scene;
    let joint_of = |node: NodeId| {
        let name = seq::joint_name(scene.joint_tag(node)?)?;
        let at = overlay.locate(document.pose[node].translation.as_dvec3())?;
        Some(Joint { node, name, at })
    };
    let mut joints: Vec<Joint> = scene
        .nodes
        .indices()
        .filter_map(joint_of)
        .take(MOST_JOINTS)
        .collect();
    for joint in &joints {
        if let Some(parent) = scene.lineage(joint.node).skip(1).find_map(joint_of) {
            overlay.line([parent.at, joint.at], BONE);
        }
    }

    joints.retain(|joint| overlay.pane.rect.contains(joint.at));
    joints.sort_by(|a, b| a.at.x.total_cmp(&b.at.x));
    let (Some(leftmost), Some(rightmost)) = (joints.first(), joints.last()) else {
        return;
    };
    let room = overlay.pane.rect.x_range().shrink(COLUMN_WIDTH);
    let left_edge = (leftmost.at.x - CLEARANCE).max(room.min);
    let right_edge = (rightmost.at.x + CLEARANCE).min(room.max);
    let middle = joints.len() / 2;
    let (left, right) = joints.split_at_mut(middle);
    paint_names(overlay, left, ColumnSide::Left, left_edge);
    paint_names(overlay, right, ColumnSide::Right, right_edge);
    for joint in &joints {
        overlay.dot(joint.at, 3.5, BONE);
    }
}

/// Names that do not fit into one column go on in the next one further out.
fn paint_names(overlay: &PanePainter, joints: &mut [Joint], side: ColumnSide, edge: f32) {
    let view = overlay.pane.rect;
    let room = Rangef::new(
        view.top() + TOOLBAR_HEIGHT + LABEL_PITCH,
        view.bottom() - LABEL_PITCH,
    );
    let per_column = (room.span() / LABEL_PITCH).max(0.0) as usize + 1;
    let (outward, align) = match side {
        ColumnSide::Left => (-1.0, Align2::RIGHT_CENTER),
        ColumnSide::Right => (1.0, Align2::LEFT_CENTER),
    };
    joints.sort_by(|a, b| a.at.y.total_cmp(&b.at.y));
    for (column, joints) in joints.chunks(per_column).enumerate() {
        let x = edge + outward * COLUMN_WIDTH * column as f32;
        let wanted: Vec<f32> = joints.iter().map(|joint| joint.at.y).collect();
        for (joint, y) in joints.iter().zip(spread(&wanted, room)) {
            let anchor = pos2(x, y);
            overlay.painter.line_segment(
                [joint.at, anchor],
                Stroke::new(1.0, BONE.gamma_multiply(0.6)),
            );
            let label = overlay.lay_out(joint.name.to_owned(), BONE);
            let rect: Rect = align.anchor_size(anchor, label.size());
            overlay.label(label, rect);
        }
    }
}

/// Moves rising heights apart until no two labels overlap, and keeps them within `room`.
fn spread(wanted: &[f32], room: Rangef) -> Vec<f32> {
    let mut heights = wanted.to_vec();
    let mut least = room.min;
    for height in &mut heights {
        *height = height.max(least);
        least = *height + LABEL_PITCH;
    }
    let mut most = room.max;
    for height in heights.iter_mut().rev() {
        *height = height.min(most);
        most = *height - LABEL_PITCH;
    }
    heights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn crowded_labels_move_apart_and_none_is_dropped() {
        let heights = spread(&[10.0, 10.0, 95.0, 99.0], Rangef::new(0.0, 100.0));
        assert_eq!(
            heights,
            [10.0, 10.0 + LABEL_PITCH, 100.0 - LABEL_PITCH, 100.0]
        );
    }
}
