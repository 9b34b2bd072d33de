//! The 3D view's place in the window, and the marks that overlays paint on it.

use crate::app::ui::theme;
use crate::render::Viewpoint;
use egui::{Color32, Galley, Painter, Pos2, Rect, Stroke, Vec2, vec2};
use glam::{DVec2, DVec3};
use std::sync::Arc;

/// Around the text of a label.
const LABEL_PADDING: Vec2 = vec2(3.0, 0.5);

/// Converts between the window's points and positions in the picture, which is 2 high.
#[derive(Clone, Copy)]
pub struct Pane {
    pub rect: Rect,
}

impl Pane {
    fn points_per_unit(self) -> f64 {
        f64::from(self.rect.height().max(1.0)) / 2.0
    }

    pub fn offset_of(self, points: Vec2) -> DVec2 {
        DVec2::new(points.x.into(), points.y.into()) / self.points_per_unit()
    }

    pub fn position_of(self, point: Pos2) -> DVec2 {
        self.offset_of(point - self.rect.center())
    }

    pub fn point_of(self, position: DVec2) -> Pos2 {
        let offset = (position * self.points_per_unit()).as_vec2();
        self.rect.center() + vec2(offset.x, offset.y)
    }
}

/// Paints over the model. Its marks have dark edges, so that they show on any colour.
pub struct PanePainter {
    pub painter: Painter,
    pub pane: Pane,
    pub viewpoint: Viewpoint,
}

/// Text that is ready to be placed.
pub struct OverlayLabel(Arc<Galley>);

impl OverlayLabel {
    pub fn size(&self) -> Vec2 {
        self.0.size() + 2.0 * LABEL_PADDING
    }
}

impl PanePainter {
    /// Where a point of the model is in the window, unless it is behind the eye.
    pub fn locate(&self, point: DVec3) -> Option<Pos2> {
        Some(self.pane.point_of(self.viewpoint.project(point)?))
    }

    pub fn dot(&self, at: Pos2, radius: f32, color: Color32) {
        self.painter
            .circle(at, radius, color, Stroke::new(1.0, Color32::BLACK));
    }

    pub fn line(&self, ends: [Pos2; 2], color: Color32) {
        self.painter
            .line_segment(ends, Stroke::new(4.0, Color32::from_black_alpha(140)));
        self.painter.line_segment(ends, Stroke::new(2.0, color));
    }

    pub fn lay_out(&self, text: String, color: Color32) -> OverlayLabel {
        OverlayLabel(self.painter.layout_no_wrap(text, theme::code(), color))
    }

    pub fn label(&self, label: OverlayLabel, rect: Rect) {
        self.painter
            .rect_filled(rect, 3, Color32::from_black_alpha(200));
        self.painter
            .galley(rect.min + LABEL_PADDING, label.0, Color32::WHITE);
    }
}
