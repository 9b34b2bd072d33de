//! Small things that several panels draw.

use crate::app::actions::Action;
use crate::app::theme::{self, Palette};
use crate::problem::Severity;
use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Button, Color32, FontId, Layout, Painter, Pos2, Rect, Response, Role, Sense,
    Shape, Stroke,
};
use egui::{TextEdit, Ui, UiBuilder, WidgetInfo, WidgetText, pos2, vec2};

pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

/// Drawn by hand, since the built-in fonts lack most of these.
#[derive(Clone, Copy)]
pub enum Icon {
    Close,
    Folded,
    Unfolded,
    Shown,
    Hidden,
    Play,
    Pause,
}

impl Icon {
    pub fn paint(self, painter: &Painter, centre: Pos2, color: Color32) {
        let at = |points: &[(f32, f32)]| {
            points
                .iter()
                .map(|&(x, y)| centre + vec2(x, y))
                .collect::<Vec<_>>()
        };
        let line = |points: &[(f32, f32)], width: f32| {
            _ = painter.line(at(points), Stroke::new(width, color))
        };
        match self {
            Icon::Close => [4.0, -4.0]
                .into_iter()
                .for_each(|y| line(&[(-4.0, y), (4.0, -y)], 1.3)),
            Icon::Folded => line(&[(-2.0, -4.0), (2.0, 0.0), (-2.0, 4.0)], 1.3),
            Icon::Unfolded => line(&[(-4.0, -2.0), (0.0, 2.0), (4.0, -2.0)], 1.3),
            Icon::Pause => [3.0, -3.0]
                .into_iter()
                .for_each(|x| line(&[(x, -5.0), (x, 5.0)], 3.0)),
            Icon::Play => {
                painter.add(Shape::convex_polygon(
                    at(&[(-4.0, -6.0), (6.0, 0.0), (-4.0, 6.0)]),
                    color,
                    Stroke::NONE,
                ));
            }
            Icon::Hidden => line(
                &[
                    (-6.0, -0.5),
                    (-3.0, 2.5),
                    (0.0, 3.3),
                    (3.0, 2.5),
                    (6.0, -0.5),
                ],
                1.2,
            ),
            Icon::Shown => {
                for y in [1.0, -1.0] {
                    line(
                        &[
                            (-6.5, 0.0),
                            (-3.0, 3.1 * y),
                            (0.0, 3.9 * y),
                            (3.0, 3.1 * y),
                            (6.5, 0.0),
                        ],
                        1.0,
                    );
                }
                painter.circle_filled(centre, 1.9, color);
            }
        }
    }

    pub fn button(self, ui: &mut Ui, name: &str) -> Response {
        let (id, rect) = ui.allocate_space(vec2(22.0, 22.0));
        self.button_at(ui, rect, id, name)
    }

    pub fn button_at(self, ui: &Ui, rect: Rect, id: egui::Id, name: &str) -> Response {
        let (response, palette) = (
            named(ui.interact(rect, id, Sense::CLICK), name),
            Palette::of(ui),
        );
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
        response
    }
}

/// Gives something that is painted by hand its name for screen readers and tests.
pub fn named(response: Response, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    response
}

/// Each severity has its own shape as well as its colour.
pub fn paint_severity(ui: &Ui, centre: Pos2, severity: Severity) {
    let (painter, color) = (ui.painter(), Palette::of(ui).severity(severity));
    let corners = [vec2(0.0, -5.0), vec2(5.0, 4.0), vec2(-5.0, 4.0)].map(|offset| centre + offset);
    match severity {
        Severity::Error => painter.circle_filled(centre, 4.5, color),
        Severity::Warning => {
            painter.add(Shape::convex_polygon(corners.into(), color, Stroke::NONE))
        }
        Severity::Note => painter.circle_stroke(centre, 3.6, Stroke::new(1.5, color)),
    };
}

/// A flat button with a severity's mark before its text.
pub fn severity_chip(ui: &mut Ui, severity: Severity, text: egui::RichText) -> Response {
    let name = text.text().to_owned();
    let room = egui::AtomExt::atom_size(egui::Atom::default(), vec2(9.0, 9.0));
    let response = named(
        ui.add(Button::new((room, text)).frame_when_inactive(false)),
        &name,
    );
    paint_severity(ui, response.rect.left_center() + vec2(11.0, 0.0), severity);
    response
}

pub fn flat_button(ui: &mut Ui, text: impl Into<WidgetText>) -> Response {
    ui.add(Button::new(text.into()).frame_when_inactive(false))
}

/// Says on hover what a control does and which keys do the same.
pub fn with_keys(response: Response, action: Action) -> Response {
    let keys = action.keys(&response.ctx);
    let label = action.label().trim_end_matches('…');
    response.on_hover_text(if keys.is_empty() {
        label.to_owned()
    } else {
        format!("{label} ({keys})")
    })
}

pub fn field(ui: &mut Ui, text: &mut String, hint: &str, width: f32) -> Response {
    ui.add(
        TextEdit::singleline(text)
            .hint_text(hint)
            .desired_width(width.max(30.0)),
    )
    .accessible_name(hint)
}

/// The strip at the top of a panel. It is filled from the right, so that buttons keep their room.
pub fn header<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let (_, rect) = ui.allocate_space(vec2(
        ui.available_width(),
        32.0 - ui.spacing().item_spacing.y,
    ));
    let rect = rect.with_max_y(rect.top() + 32.0);
    ui.painter().rect_filled(rect, 0, Palette::of(ui).panel);
    ui.painter().hline(
        rect.x_range(),
        rect.bottom() - 0.5,
        Stroke::new(1.0, Palette::of(ui).line),
    );
    let layout = Layout::right_to_left(Align::Center);
    contents(
        &mut ui.new_child(
            UiBuilder::new()
                .max_rect(rect.shrink2(vec2(6.0, 0.0)))
                .layout(layout),
        ),
    )
}

/// Fills what is left of a right-to-left strip, from the left.
pub fn from_left<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let rect = ui.available_rect_before_wrap();
    let mut rest = ui.new_child(
        UiBuilder::new()
            .max_rect(rect)
            .layout(Layout::left_to_right(Align::Center)),
    );
    rest.shrink_clip_rect(rect.expand(2.0));
    contents(&mut rest)
}

/// Paints one line of text, cut short if it is wider than `rect`, and tells where it went and whether it was cut.
pub fn paint_line(
    ui: &Ui,
    rect: Rect,
    align: Align2,
    text: &str,
    font: FontId,
    color: Color32,
) -> (Rect, bool) {
    paint_job(
        ui,
        rect,
        align,
        LayoutJob::simple_singleline(text.chars().take(400).collect(), font, color),
    )
}

/// A problem's message as a sentence, with what it quotes in the colour of names.
pub fn sentence(ui: &Ui, message: &str) -> LayoutJob {
    let (palette, mut job) = (Palette::of(ui), LayoutJob::default());
    let (first, rest) = message.split_at(message.ceil_char_boundary(1));
    let colors = [palette.text, palette.ink(crate::source::TokenKind::Name)];
    for (piece, color) in (first.to_uppercase() + rest)
        .split('`')
        .zip(colors.into_iter().cycle())
    {
        job.append(piece, 0.0, egui::TextFormat::simple(theme::body(), color));
    }
    job
}

pub fn paint_job(ui: &Ui, rect: Rect, align: Align2, mut job: LayoutJob) -> (Rect, bool) {
    job.wrap = TextWrapping::truncate_at_width(rect.width().max(1.0));
    let galley = ui.painter().layout_job(job);
    let (place, is_cut) = (
        align.align_size_within_rect(galley.size(), rect),
        galley.elided,
    );
    ui.painter().galley(place.min, galley, Palette::of(ui).text);
    (place, is_cut)
}

/// Says why a panel has nothing to list.
pub fn paint_empty(ui: &Ui, rect: Rect, text: &str) {
    paint_line(
        ui,
        rect.shrink(8.0),
        Align2::CENTER_CENTER,
        text,
        theme::body(),
        Palette::of(ui).weak,
    );
}

pub fn weak(text: impl Into<String>) -> egui::RichText {
    egui::RichText::new(text).small().weak()
}
