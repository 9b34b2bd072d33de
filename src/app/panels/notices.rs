//! What floats over the view for a while: news, failures, a load's progress and the cue for a drop.

use super::widgets::{Icon, paint_severity};
use crate::app::state::App;
use crate::app::theme::Palette;
use crate::problem::Severity;
use crate::text::printable;
use egui::{
    Align2, Area, FontId, Frame, Id, Label, LayerId, Order, ProgressBar, Rect, Stroke, StrokeKind,
    Ui, vec2,
};
use std::time::{Duration, Instant};

const NEWS_LIFE: Duration = Duration::from_secs(4);
/// A load that ends sooner than this shows no progress, which would only flicker.
const PATIENCE: Duration = Duration::from_millis(200);

pub fn show(app: &mut App, ui: &Ui, area: Rect) {
    let now = Instant::now();
    app.notice
        .take_if(|notice| !notice.is_failure && now >= notice.from + NEWS_LIFE);
    let width = (area.width() - 90.0).clamp(120.0, 520.0);
    let card = |name: &str, pivot: Align2, inset: f32, contents: &mut dyn FnMut(&mut Ui)| {
        let place = pivot.pos_in_rect(&area.shrink(inset));
        Area::new(Id::unique(name))
            .pivot(pivot)
            .fixed_pos(place)
            .fade_in(false)
            .show(ui.ctx(), |ui| {
                ui.set_max_width(width + 70.0);
                Frame::popup(ui.style()).inner_margin(8).show(ui, contents);
            });
    };

    if let Some(load) = &app.load {
        ui.ctx().request_repaint_after(
            PATIENCE
                .saturating_sub(load.started.elapsed())
                .max(PATIENCE / 2),
        );
        if load.started.elapsed() >= PATIENCE {
            card("progress", Align2::CENTER_CENTER, 0.0, &mut |ui| {
                ui.set_width(width.min(260.0));
                ui.add(
                    Label::new(format!(
                        "Loading {}",
                        printable(&load.request.origin.file_name())
                    ))
                    .truncate(),
                );
                ui.add(ProgressBar::new(load.fraction()).desired_height(6.0));
            });
        }
    }

    let mut is_dismissed = false;
    match &app.notice {
        None => {}
        Some(notice) if notice.from > now => ui.ctx().request_repaint_after(notice.from - now),
        Some(notice) => {
            if !notice.is_failure {
                ui.ctx()
                    .request_repaint_after(notice.from + NEWS_LIFE - now);
            }
            card("notice", Align2::CENTER_BOTTOM, 28.0, &mut |ui| {
                let text = ui.painter().layout(
                    notice.text.clone(),
                    crate::app::theme::body(),
                    Palette::of(ui).text,
                    width,
                );
                ui.spacing_mut().interact_size.y = text.size().y.max(22.0);
                ui.horizontal(|ui| {
                    if notice.is_failure {
                        let (_, mark) = ui.allocate_space(vec2(14.0, 14.0));
                        paint_severity(ui, mark.center(), Severity::Error);
                    }
                    ui.label(text);
                    is_dismissed = notice.is_failure && Icon::Close.button(ui, "Dismiss").clicked();
                });
            });
        }
    }
    app.notice.take_if(|_| is_dismissed);

    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        let (painter, palette) = (
            ui.ctx()
                .layer_painter(LayerId::new(Order::Tooltip, Id::unique("drop"))),
            Palette::of(ui),
        );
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
}
