//! Labels on points of the model: the selected vertex, vertex numbers, and the person's height.

use super::pane::PanePainter;
use super::toolbar::TOOLBAR_HEIGHT;
use crate::app::session::{Document, Selected, Selection, Session, Switch};
use crate::app::ui::theme::HIGHLIGHT;
use crate::text::rounded;
use crate::tree::{NodeId, VertexId};
use egui::{Align2, Color32, Pos2, Rect, vec2};
use glam::DVec3;

const MOST_LABELS: usize = 400;
/// No more vertices than this are tried for a label. Zooming in brings others within the view.
const MOST_TRIES: usize = 5_000;

pub fn paint(overlay: &PanePainter, session: &Session, document: &Document) {
    if let Some(figure) = session.figure()
        && let Some(crown) = overlay.locate(figure.position + DVec3::Y * figure.height)
    {
        let metres = figure.height * document.metres_per_unit();
        let label = overlay.lay_out(format!("{} m", rounded(metres)), Color32::WHITE);
        let rect = Align2::CENTER_BOTTOM.anchor_size(crown - vec2(0.0, 6.0), label.size());
        let clear_of_toolbar = overlay.pane.rect.top() + TOOLBAR_HEIGHT;
        if rect.top() >= clear_of_toolbar {
            overlay.label(label, rect);
        }
    }

    let Some(selection) = &document.selection else {
        return;
    };
    if let Selected::Vertex(vertex) = selection.selected {
        for &node in selection.nodes.iter().take(MOST_LABELS) {
            if let Some(at) = overlay.locate(document.vertex_position(node, vertex)) {
                overlay.dot(at, 5.0, HIGHLIGHT);
            }
        }
    }
    if let Some(node) = selection.node()
        && session.settings.is_on(Switch::VertexNumbers)
    {
        paint_vertex_numbers(overlay, document, selection, node);
    }
}

fn paint_vertex_numbers(
    overlay: &PanePainter,
    document: &Document,
    selection: &Selection,
    node: NodeId,
) {
    let scene = &document.model.scene;
    // The selection's own vertices get the first pick of places.
    let own: Vec<VertexId> = match selection.selected {
        Selected::Face(face) => scene
            .geometry()
            .corners(face)
            .iter()
            .copied()
            .take(MOST_LABELS)
            .collect(),
        Selected::Vertex(vertex) => vec![vertex],
        _ => Vec::new(),
    };
    let others = scene
        .group(node)
        .vertices
        .iter()
        .filter(|vertex| !own.contains(vertex));

    let mut taken = Vec::new();
    let mut tries = 0;
    for vertex in own.iter().copied().chain(others) {
        let Some(at) = overlay.locate(document.vertex_position(node, vertex)) else {
            continue;
        };
        if !overlay.pane.rect.contains(at) {
            continue;
        }
        if let Some(number) = scene.vertex_number(node, vertex) {
            let color = if own.contains(&vertex) {
                HIGHLIGHT
            } else {
                Color32::WHITE
            };
            label_if_room(overlay, &mut taken, at, number, color);
        }
        tries += 1;
        if tries == MOST_TRIES || taken.len() == MOST_LABELS {
            return;
        }
    }
}

/// Puts a number beside a point, unless it would cover another on both sides.
fn label_if_room(
    overlay: &PanePainter,
    taken: &mut Vec<Rect>,
    at: Pos2,
    number: usize,
    color: Color32,
) {
    let label = overlay.lay_out(number.to_string(), color);
    let above = Align2::LEFT_BOTTOM.anchor_size(at + vec2(3.0, -2.0), label.size());
    let below = Align2::RIGHT_TOP.anchor_size(at + vec2(-3.0, 2.0), label.size());
    let is_free = |place: &Rect| !taken.iter().any(|other| other.intersects(*place));
    if let Some(place) = [above, below].into_iter().find(is_free) {
        overlay.label(label, place);
        overlay.dot(at, 2.5, color);
        taken.push(place);
    }
}
