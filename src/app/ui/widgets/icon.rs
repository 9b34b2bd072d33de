//! Icons. They are drawn as lines, since the built-in fonts lack most of them.

use super::buttons::named;
use crate::app::ui::theme::Palette;
use crate::problem::Severity;
use egui::{Color32, Id, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, Vec2, vec2};

const BUTTON_SIZE: Vec2 = vec2(22.0, 22.0);
const LINE_WIDTH: f32 = 1.3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Icon {
    Close,
    Tick,
    Folded,
    Unfolded,
    Shown,
    Hidden,
    Play,
    Pause,
    PreviousFrame,
    NextFrame,
    Fit,
    Cube,
    Edges,
    Textures,
    Sun,
    Person,
    Ruler,
    Walk,
    Folder,
}

/// Draws around a centre. Coordinates are in points, with Y down.
struct Pen<'a> {
    painter: &'a Painter,
    centre: Pos2,
    color: Color32,
}

impl Pen<'_> {
    fn points(&self, points: &[[f32; 2]]) -> Vec<Pos2> {
        points
            .iter()
            .map(|&point| self.centre + Vec2::from(point))
            .collect()
    }

    fn line(&self, points: &[[f32; 2]]) {
        self.painter
            .line(self.points(points), Stroke::new(LINE_WIDTH, self.color));
    }

    fn outline(&self, points: &[[f32; 2]]) {
        self.painter.add(Shape::closed_line(
            self.points(points),
            Stroke::new(LINE_WIDTH, self.color),
        ));
    }

    fn fill(&self, points: &[[f32; 2]]) {
        self.painter.add(Shape::convex_polygon(
            self.points(points),
            self.color,
            Stroke::NONE,
        ));
    }

    fn block(&self, min: [f32; 2], max: [f32; 2]) {
        self.fill(&[min, [max[0], min[1]], max, [min[0], max[1]]]);
    }

    fn dot(&self, at: [f32; 2], radius: f32) {
        self.painter
            .circle_filled(self.centre + Vec2::from(at), radius, self.color);
    }
}

impl Icon {
    #[rustfmt::skip]
    pub fn paint(self, painter: &Painter, centre: Pos2, color: Color32) {
        let pen = Pen { painter, centre, color };
        match self {
            Icon::Close => {
                pen.line(&[[-4.0, -4.0], [4.0, 4.0]]);
                pen.line(&[[-4.0, 4.0], [4.0, -4.0]]);
            }
            Icon::Tick => pen.line(&[[-4.5, 0.0], [-1.5, 3.5], [4.5, -4.0]]),
            Icon::Folded => pen.line(&[[-2.0, -4.0], [2.0, 0.0], [-2.0, 4.0]]),
            Icon::Unfolded => pen.line(&[[-4.0, -2.0], [0.0, 2.0], [4.0, -2.0]]),
            Icon::Hidden => pen.line(&[[-6.0, -0.5], [-3.0, 2.5], [0.0, 3.3], [3.0, 2.5], [6.0, -0.5]]),
            Icon::Shown => {
                pen.line(&[[-6.5, 0.0], [-3.0, 3.1], [0.0, 3.9], [3.0, 3.1], [6.5, 0.0]]);
                pen.line(&[[-6.5, 0.0], [-3.0, -3.1], [0.0, -3.9], [3.0, -3.1], [6.5, 0.0]]);
                pen.dot([0.0, 0.0], 1.8);
            }
            Icon::Play => pen.fill(&[[-4.0, -6.0], [6.0, 0.0], [-4.0, 6.0]]),
            Icon::Pause => {
                pen.block([-4.5, -5.0], [-1.5, 5.0]);
                pen.block([1.5, -5.0], [4.5, 5.0]);
            }
            Icon::PreviousFrame => {
                pen.fill(&[[4.0, -4.0], [4.0, 4.0], [-2.0, 0.0]]);
                pen.line(&[[-3.5, -4.0], [-3.5, 4.0]]);
            }
            Icon::NextFrame => {
                pen.fill(&[[-4.0, -4.0], [2.0, 0.0], [-4.0, 4.0]]);
                pen.line(&[[3.5, -4.0], [3.5, 4.0]]);
            }
            Icon::Fit => {
                for [x, y] in [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]] {
                    pen.line(&[[6.5 * x, 2.5 * y], [6.5 * x, 6.5 * y], [2.5 * x, 6.5 * y]]);
                }
                pen.dot([0.0, 0.0], 2.0);
            }
            Icon::Cube => {
                pen.outline(&[[0.0, -7.5], [6.5, -3.8], [6.5, 3.8], [0.0, 7.5], [-6.5, 3.8], [-6.5, -3.8]]);
                pen.line(&[[-6.5, -3.8], [0.0, 0.0], [6.5, -3.8]]);
                pen.line(&[[0.0, 0.0], [0.0, 7.5]]);
            }
            Icon::Edges => {
                pen.outline(&[[0.0, -6.5], [7.5, 6.5], [-7.5, 6.5]]);
                pen.outline(&[[-3.75, 0.0], [3.75, 0.0], [0.0, 6.5]]);
            }
            Icon::Textures => {
                pen.outline(&[[-6.5, -6.5], [6.5, -6.5], [6.5, 6.5], [-6.5, 6.5]]);
                pen.block([-6.5, -6.5], [0.0, 0.0]);
                pen.block([0.0, 0.0], [6.5, 6.5]);
            }
            Icon::Sun => {
                pen.dot([0.0, 0.0], 3.3);
                for step in 0..8 {
                    let direction = Vec2::angled(step as f32 * std::f32::consts::FRAC_PI_4);
                    pen.line(&[(direction * 5.2).into(), (direction * 8.0).into()]);
                }
            }
            Icon::Person => {
                pen.dot([0.0, -6.0], 2.2);
                pen.block([-3.5, -3.0], [3.5, 2.5]);
                pen.block([-2.5, 2.5], [-0.5, 8.0]);
                pen.block([0.5, 2.5], [2.5, 8.0]);
            }
            Icon::Ruler => {
                pen.outline(&[[-8.0, 4.0], [4.0, -8.0], [8.0, -4.0], [-4.0, 8.0]]);
                for along in [-5.0, -2.0, 1.0] {
                    pen.line(&[[along, -4.0 - along], [along + 2.0, -2.0 - along]]);
                }
            }
            Icon::Walk => {
                pen.dot([1.5, -6.3], 2.0);
                pen.line(&[[0.7, -3.5], [-0.7, 1.5], [2.5, 4.0], [3.2, 8.0]]);
                pen.line(&[[-0.7, 1.5], [-1.8, 4.8], [-4.5, 7.5]]);
                pen.line(&[[-4.5, 0.8], [-3.2, -2.0], [0.7, -3.3], [2.6, -0.5], [5.5, 0.5]]);
            }
            Icon::Folder => {
                pen.outline(&[[-22.0, -16.0], [-7.0, -16.0], [-2.0, -10.0], [22.0, -10.0], [22.0, 16.0], [-22.0, 16.0]]);
                pen.line(&[[-22.0, -5.0], [22.0, -5.0]]);
            }
        }
    }

    pub fn button(self, ui: &mut Ui, name: &str) -> Response {
        let (id, rect) = ui.allocate_space(BUTTON_SIZE);
        self.button_at(ui, rect, id, name)
    }

    pub fn button_at(self, ui: &Ui, rect: Rect, id: Id, name: &str) -> Response {
        let palette = Palette::of(ui);
        let response = ui.interact(rect, id, Sense::CLICK);
        if response.hovered() {
            ui.painter().rect_filled(rect.shrink(1.0), 4, palette.hover);
        }
        let is_strong = response.hovered() || matches!(self, Icon::Play | Icon::Pause);
        self.paint(
            ui.painter(),
            rect.center(),
            if is_strong {
                palette.text
            } else {
                palette.weak
            },
        );
        named(response, name)
    }
}

/// Each severity has its own shape as well as its own colour.
pub fn paint_severity(ui: &Ui, centre: Pos2, severity: Severity) {
    let color = Palette::of(ui).severity(severity);
    let pen = Pen {
        painter: ui.painter(),
        centre,
        color,
    };
    match severity {
        Severity::Error => pen.dot([0.0, 0.0], 4.5),
        Severity::Warning => pen.fill(&[[0.0, -5.0], [5.0, 4.0], [-5.0, 4.0]]),
        Severity::Note => {
            ui.painter()
                .circle_stroke(centre, 3.6, Stroke::new(1.5, color));
        }
    }
}
