//! The strip at the top of a panel, and what goes in it.

use crate::app::ui::theme::Palette;
use egui::{Align, Id, Layout, Response, Stroke, TextEdit, Ui, UiBuilder, vec2};

pub const HEADER_HEIGHT: f32 = 32.0;
const LEAST_FIELD_WIDTH: f32 = 30.0;

/// A panel's header. It is filled from the right, so that its buttons keep their room.
pub fn header<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let palette = Palette::of(ui);
    let height_without_gap = HEADER_HEIGHT - ui.spacing().item_spacing.y;
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height_without_gap));
    let rect = rect.with_max_y(rect.top() + HEADER_HEIGHT);
    ui.painter().rect_filled(rect, 0, palette.panel);
    ui.painter().hline(
        rect.x_range(),
        rect.bottom() - 0.5,
        Stroke::new(1.0, palette.line),
    );
    let inner = UiBuilder::new()
        .max_rect(rect.shrink2(vec2(6.0, 0.0)))
        .layout(Layout::right_to_left(Align::Center));
    contents(&mut ui.new_child(inner))
}

/// Fills what is left of a right-to-left strip, from the left.
pub fn from_left<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let rect = ui.available_rect_before_wrap();
    let builder = UiBuilder::new()
        .max_rect(rect)
        .layout(Layout::left_to_right(Align::Center));
    let mut rest = ui.new_child(builder);
    rest.shrink_clip_rect(rect.expand(2.0));
    contents(&mut rest)
}

pub fn field(ui: &mut Ui, text: &mut String, hint: &str, width: f32) -> Response {
    // A fixed id keeps the focus in the field when a panel appears beside it.
    let edit = TextEdit::singleline(text)
        .id(Id::unique(hint))
        .hint_text(hint)
        .desired_width(width.max(LEAST_FIELD_WIDTH));
    ui.add(edit).accessible_name(hint)
}

/// A row of buttons of which one is chosen. Returns whether the user chose another.
pub fn tabs<T: Copy + PartialEq>(ui: &mut Ui, chosen: &mut T, tabs: &[(T, &str)]) -> bool {
    let before = *chosen;
    ui.spacing_mut().item_spacing.x = 2.0;
    for &(tab, title) in tabs {
        ui.selectable_value(chosen, tab, title);
    }
    *chosen != before
}
