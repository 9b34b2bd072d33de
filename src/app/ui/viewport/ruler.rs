//! The ruler's line, and its length in words.

use super::pane::PanePainter;
use crate::app::session::{PointedAt, Ruler};
use crate::app::ui::theme::HIGHLIGHT;
use crate::app::ui::units;
use crate::model::Format;
use egui::{Align2, Color32, Stroke, vec2};

/// Until the second click, the ruler reaches to the point under the pointer.
pub fn paint(overlay: &PanePainter, ruler: &Ruler, pointed: Option<PointedAt>, format: &Format) {
    if let Some(pointed) = pointed
        && pointed.is_vertex
        && let Some(at) = overlay.locate(pointed.point)
    {
        overlay
            .painter
            .circle_stroke(at, 7.0, Stroke::new(2.0, HIGHLIGHT));
    }

    let Some(start) = ruler.start else { return };
    let end = ruler
        .end
        .or(pointed.map(|pointed| pointed.point))
        .unwrap_or(start);
    let (Some(from), Some(to)) = (overlay.locate(start), overlay.locate(end)) else {
        return;
    };
    overlay.line([from, to], HIGHLIGHT);
    overlay.dot(from, 4.0, HIGHLIGHT);
    overlay.dot(to, 4.0, HIGHLIGHT);
    if start != end {
        let label = overlay.lay_out(units::length(format, start.distance(end)), Color32::WHITE);
        let rect =
            Align2::LEFT_BOTTOM.anchor_size(from.lerp(to, 0.5) + vec2(8.0, -6.0), label.size());
        let overhang = (rect.right() + 4.0 - overlay.pane.rect.right()).max(0.0);
        overlay.label(label, rect.translate(vec2(-overhang, 0.0)));
    }
}
