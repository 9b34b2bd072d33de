//! The frame that every dialog has: a title, a button that closes it, and a dimmed window behind.

use crate::app::ui::theme::Palette;
use crate::app::ui::widgets::Icon;
use egui::{
    Align, Align2, Button, Frame, Id, Key, Label, Layout, Modal, RichText, Sides, Stroke,
    StrokeKind, Ui, Vec2, vec2,
};

/// What a dialog leaves free around its contents: its frame, its title and a margin.
const SURROUND: Vec2 = vec2(60.0, 96.0);
/// How far down the window a dialog starts that keeps its top still.
const TOP_SHARE: f32 = 0.2;
const BUTTON_SIZE: Vec2 = vec2(76.0, 24.0);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DialogOutcome {
    StaysOpen,
    Closed,
}

/// The most room that a dialog's contents can have.
pub fn room(ui: &Ui) -> Vec2 {
    ui.ctx().content_rect().size() - SURROUND
}

/// Shows a dialog in the middle of the window.
pub fn show(title: &str, width: f32, ui: &Ui, contents: impl FnOnce(&mut Ui)) -> DialogOutcome {
    show_modal(Modal::new(Id::unique(title)), title, width, ui, contents)
}

/// Shows a dialog whose height changes. Its top stays where it is, so that nothing moves from under the pointer.
pub fn show_from_top(
    title: &str,
    width: f32,
    ui: &Ui,
    contents: impl FnOnce(&mut Ui),
) -> DialogOutcome {
    let id = Id::unique(title);
    let top = ui.ctx().content_rect().height() * TOP_SHARE;
    let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, top.round()));
    show_modal(Modal::new(id).area(area), title, width, ui, contents)
}

fn show_modal(
    modal: Modal,
    title: &str,
    width: f32,
    ui: &Ui,
    contents: impl FnOnce(&mut Ui),
) -> DialogOutcome {
    let width = width.min(room(ui).x);
    let frame = Frame::popup(ui.style()).inner_margin(16);
    let modal = modal.frame(frame).show(ui.ctx(), |ui| {
        ui.set_width(width);
        let heading = |ui: &mut Ui| ui.add(Label::new(RichText::new(title).heading()).truncate());
        let close = |ui: &mut Ui| Icon::Close.button(ui, "Close").clicked();
        let (_, is_close_clicked) = Sides::new().shrink_left().show(ui, heading, close);
        contents(ui);
        is_close_clicked
    });
    if modal.inner || modal.should_close() {
        DialogOutcome::Closed
    } else {
        DialogOutcome::StaysOpen
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pressed {
    Confirm,
    Cancel,
}

/// Whether Enter confirms the dialog. It belongs to a field or a button while that has the focus, so ask before any
/// of those is shown.
pub fn is_enter_pressed(ui: &Ui) -> bool {
    let has_focus = ui.memory(|memory| memory.focused().is_some());
    !has_focus && ui.input(|input| input.key_pressed(Key::Enter))
}

/// The row at the foot of a dialog: Cancel, and a button that confirms.
pub fn buttons(confirm_label: &str, ui: &mut Ui) -> Option<Pressed> {
    ui.add_space(4.0);
    let size = vec2(ui.available_width(), BUTTON_SIZE.y);
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let confirm = Button::new(confirm_label).min_size(BUTTON_SIZE);
        let confirm = ui.add(confirm.fill(Palette::of(ui).chosen));
        if confirm.has_focus() {
            let stroke = Stroke::new(1.5, Palette::of(ui).accent);
            ui.painter()
                .rect_stroke(confirm.rect, 4, stroke, StrokeKind::Outside);
        }
        if ui
            .add(Button::new("Cancel").min_size(BUTTON_SIZE))
            .clicked()
        {
            return Some(Pressed::Cancel);
        }
        confirm.clicked().then_some(Pressed::Confirm)
    });
    row.inner
}
