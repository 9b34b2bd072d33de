//! What floats over the view for a while: news, failures, a load's progress and the cue for a drop.

use crate::app::command::Command;
use crate::app::session::{Notice, NoticeKind, PendingLoad, Session};
use crate::app::ui::theme::Palette;
use crate::app::ui::viewport::TOOLBAR_HEIGHT;
use crate::app::ui::widgets::{Icon, on_click, paint_severity, sentence};
use crate::problem::Severity;
use crate::text::printable;
use egui::{
    Align2, Area, FontId, Frame, Id, Label, LayerId, Order, ProgressBar, Rect, Stroke, StrokeKind,
    Ui, vec2,
};
use std::time::Duration;

/// A load that ends sooner than this shows no progress, which would only flicker.
const PROGRESS_DELAY: Duration = Duration::from_millis(200);
/// The width of a card's frame, mark and button, around its text.
const CARD_SURROUND: f32 = 90.0;
const PROGRESS_WIDTH: f32 = 260.0;

pub fn show(session: &Session, area: Rect, commands: &mut Vec<Command>, ui: &Ui) {
    let text_width = (area.width() - CARD_SURROUND).clamp(120.0, 520.0);
    if let Some(load) = &session.load
        && load.started.elapsed() >= PROGRESS_DELAY
    {
        card("progress", Align2::CENTER_CENTER, area, ui, |ui| {
            progress(load, text_width, ui)
        });
    }
    if let Some(notice) = &session.notice
        && notice.is_showing()
    {
        // The toolbar is above it, and the captions are at the bottom.
        let below_toolbar = area.with_min_y(area.top() + TOOLBAR_HEIGHT + 8.0);
        card("notice", Align2::CENTER_TOP, below_toolbar, ui, |ui| {
            ui.set_max_width(text_width + CARD_SURROUND);
            show_notice(notice, text_width, commands, ui);
        });
    }
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        paint_drop_cue(ui);
    }
}

fn card(name: &str, pivot: Align2, area: Rect, ui: &Ui, contents: impl FnOnce(&mut Ui)) {
    let floating = Area::new(Id::unique(name))
        .pivot(pivot)
        .fixed_pos(pivot.pos_in_rect(&area))
        .fade_in(false);
    floating.show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).inner_margin(8).show(ui, contents)
    });
}

fn progress(load: &PendingLoad, width: f32, ui: &mut Ui) {
    ui.set_width(width.min(PROGRESS_WIDTH));
    ui.add(
        Label::new(format!(
            "Loading {}",
            printable(&load.request.origin.file_name())
        ))
        .truncate(),
    );
    ui.add(ProgressBar::new(load.fraction_done).desired_height(6.0));
}

fn show_notice(notice: &Notice, text_width: f32, commands: &mut Vec<Command>, ui: &mut Ui) {
    let mut job = sentence(ui, &notice.text);
    job.wrap.max_width = text_width;
    let text = ui.painter().layout_job(job);
    ui.spacing_mut().interact_size.y = text.size().y.max(22.0);
    ui.horizontal(|ui| {
        if notice.kind == NoticeKind::News {
            ui.label(text);
            return;
        }
        let (_, mark) = ui.allocate_space(vec2(14.0, 14.0));
        paint_severity(ui, mark.center(), Severity::Error);
        ui.label(text);
        on_click(
            Icon::Close.button(ui, "Dismiss"),
            Command::DismissNotice,
            commands,
        );
    });
}

fn paint_drop_cue(ui: &Ui) {
    let palette = Palette::of(ui);
    let painter = ui
        .ctx()
        .layer_painter(LayerId::new(Order::Tooltip, Id::unique("drop")));
    let window = ui.ctx().content_rect();
    painter.rect_filled(window, 0, palette.panel.gamma_multiply(0.85));
    painter.rect_stroke(
        window.shrink(16.0),
        12,
        Stroke::new(2.0, palette.accent),
        StrokeKind::Inside,
    );
    painter.text(
        window.center(),
        Align2::CENTER_CENTER,
        "Drop to open",
        FontId::proportional(26.0),
        palette.text,
    );
}
