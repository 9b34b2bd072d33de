//! Shows what a fix would change, before it is made.

use super::frame;
use crate::app::session::Proposal;
use crate::app::ui::theme::{self, Palette};
use crate::app::ui::widgets::{paint_line, sentence, weak};
use crate::assets::names;
use crate::mend::LineChange;
use crate::problem::Certainty;
use crate::source::Source;
use crate::text::{counted, first_chars, printable};
use egui::{Align2, Color32, Frame, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

const ROW_HEIGHT: f32 = 19.0;
const NUMBER_WIDTH: f32 = 46.0;
const SIGN_WIDTH: f32 = 22.0;
const MOST_LINES_HEIGHT: f32 = 320.0;
/// The height of the words and the buttons around the lines.
const SURROUND_HEIGHT: f32 = 110.0;
const MOST_SHOWN_CHANGES: usize = 100;
/// More than fits across the dialog.
const MOST_SHOWN_CHARS: usize = 200;
/// These are translucent, and so serve on the light page and on the dark one.
const REMOVED_TINT: Color32 = Color32::from_rgba_unmultiplied_const(240, 70, 70, 44);
const ADDED_TINT: Color32 = Color32::from_rgba_unmultiplied_const(40, 190, 90, 48);

#[derive(Clone, Copy)]
enum LineKind {
    Kept,
    Removed,
    Added,
}

/// The label of the button that accepts a proposal.
pub fn accept_label(proposal: &Proposal) -> &'static str {
    if proposal.needs_copy() {
        "Save a copy…"
    } else {
        "Apply"
    }
}

pub fn show(proposal: &Proposal, ui: &mut Ui) {
    let name = printable(names::last_part(&proposal.source().name));
    ui.label(sentence(ui, &proposal.title));
    let height = MOST_LINES_HEIGHT.min(frame::room(ui).y - SURROUND_HEIGHT);
    let page = Frame::new().fill(Palette::of(ui).page).corner_radius(4);
    page.inner_margin(4).show(ui, |ui| {
        let area = ScrollArea::vertical().max_height(height.max(ROW_HEIGHT));
        area.min_scrolled_height(height)
            .show(ui, |ui| show_changes(proposal, ui));
    });

    let mut remarks = Vec::new();
    if proposal.certainty == Certainty::Offered {
        remarks.push("This is a guess, so check that it is what you meant.".to_owned());
    }
    remarks.push(if proposal.needs_copy() {
        format!("{name} has no file of its own to change, so the fix is made in a copy.")
    } else {
        format!("Nothing else in {name} changes, and you can undo it.")
    });
    ui.label(weak(remarks.join(" ")));
}

fn show_changes(proposal: &Proposal, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let shown = &proposal.changes[..proposal.changes.len().min(MOST_SHOWN_CHANGES)];
    if let [only] = shown {
        show_with_context(only, proposal.source(), ui);
    } else {
        for change in shown {
            show_change(change, ui);
        }
    }
    let unshown = proposal.changes.len() - shown.len();
    if unshown > 0 {
        ui.label(weak(format!("and {}", counted(unshown, "more change"))));
    }
}

fn show_with_context(change: &LineChange, source: &Source, ui: &mut Ui) {
    const CONTEXT_LINES: usize = 2;
    for index in change.line.saturating_sub(CONTEXT_LINES)..change.line {
        show_line(LineKind::Kept, Some(index), source.line(index), ui);
    }
    show_change(change, ui);
    let next = change.line + change.removed.len();
    for index in (next..source.line_count()).take(CONTEXT_LINES) {
        show_line(LineKind::Kept, Some(index), source.line(index), ui);
    }
}

fn show_change(change: &LineChange, ui: &mut Ui) {
    for (index, text) in (change.line..).zip(&change.removed) {
        show_line(LineKind::Removed, Some(index), text, ui);
    }
    for text in &change.added {
        show_line(LineKind::Added, None, text, ui);
    }
}

fn show_line(kind: LineKind, index: Option<usize>, text: &str, ui: &mut Ui) {
    let palette = Palette::of(ui);
    let (sign, tint, color) = match kind {
        LineKind::Kept => ("", Color32::TRANSPARENT, palette.weak),
        LineKind::Removed => ("-", REMOVED_TINT, palette.text),
        LineKind::Added => ("+", ADDED_TINT, palette.text),
    };
    let text = printable(first_chars(text, MOST_SHOWN_CHARS));
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    response
        .widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{sign} {}", text.trim())));
    ui.painter().rect_filled(rect, 0, tint);

    let (number_room, rest) = rect.split_left_right_at_x(rect.left() + NUMBER_WIDTH);
    let (sign_room, text_room) = rest.split_left_right_at_x(rest.left() + SIGN_WIDTH);
    if let Some(index) = index {
        let number = (index + 1).to_string();
        paint_line(
            ui,
            number_room,
            Align2::RIGHT_CENTER,
            &number,
            theme::code(),
            palette.weak,
        );
    }
    paint_line(
        ui,
        sign_room,
        Align2::CENTER_CENTER,
        sign,
        theme::code(),
        color,
    );
    paint_line(
        ui,
        text_room,
        Align2::LEFT_CENTER,
        &text,
        theme::code(),
        color,
    );
}
