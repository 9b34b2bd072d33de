//! Text that is painted by hand, and cut short where it does not fit.

use crate::app::ui::theme::{self, Palette};
use crate::source::TokenKind;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Rect, RichText, TextFormat, Ui};

/// No panel is wide enough for more characters than this on one line.
const LONGEST_LINE: usize = 400;

/// Where a line of text went.
pub struct PaintedText {
    pub rect: Rect,
    pub is_cut: bool,
}

pub fn weak(text: impl Into<String>) -> RichText {
    RichText::new(text).small().weak()
}

pub fn paint_line(
    ui: &Ui,
    rect: Rect,
    align: Align2,
    text: &str,
    font: FontId,
    color: Color32,
) -> PaintedText {
    let text = text.chars().take(LONGEST_LINE).collect();
    paint_job(
        ui,
        rect,
        align,
        LayoutJob::simple_singleline(text, font, color),
    )
}

pub fn paint_job(ui: &Ui, rect: Rect, align: Align2, mut job: LayoutJob) -> PaintedText {
    job.wrap = TextWrapping::truncate_at_width(rect.width().max(1.0));
    let galley = ui.painter().layout_job(job);
    let painted = PaintedText {
        rect: align.align_size_within_rect(galley.size(), rect),
        is_cut: galley.elided,
    };
    ui.painter()
        .galley(painted.rect.min, galley, Palette::of(ui).text);
    painted
}

/// Says why the rest of a panel has nothing to list.
pub fn paint_empty(ui: &Ui, text: &str) {
    let rect = ui.available_rect_before_wrap().shrink(8.0);
    paint_line(
        ui,
        rect,
        Align2::CENTER_CENTER,
        text,
        theme::body(),
        Palette::of(ui).weak,
    );
}

/// A message as a sentence. What it has in backticks is shown in the colour of names instead.
pub fn sentence(ui: &Ui, message: &str) -> LayoutJob {
    let palette = Palette::of(ui);
    // A message may start with a file's name, which must keep its case.
    let first_word = message.split(' ').next().unwrap_or_default();
    let mut text = message.to_owned();
    if first_word.bytes().all(|byte| byte.is_ascii_lowercase())
        && let Some(initial) = text.get_mut(..1)
    {
        initial.make_ascii_uppercase();
    }
    let colors = [palette.text, palette.token(TokenKind::Name)];
    let mut job = LayoutJob::default();
    for (piece, color) in text.split('`').zip(colors.into_iter().cycle()) {
        job.append(piece, 0.0, TextFormat::simple(theme::body(), color));
    }
    job
}

/// As many of a path's last parts as fit into `width` in small text.
pub fn path_tail(ui: &Ui, path: &str, width: f32) -> String {
    let fits = |text: &str| {
        let galley =
            ui.painter()
                .layout_no_wrap(text.to_owned(), theme::small(), Color32::PLACEHOLDER);
        galley.size().x <= width
    };
    let mut tail = path.to_owned();
    for (start, _) in path.match_indices(['/', '\\']) {
        if fits(&tail) {
            break;
        }
        tail = format!("…{}", &path[start..]);
    }
    tail
}
