//! Paints one line of source, in its colours, with its problems and its matches marked.

use crate::app::ui::theme::{self, HIGHLIGHT, Palette};
use crate::model::Format;
use crate::problem::Problem;
use crate::text::printable_char;
use crate::{rwx, xpgl};
use egui::text::{CCursor, LayoutJob};
use egui::{Rect, Stroke, TextFormat, Ui, pos2};

const MOST_UNDERLINES: usize = 20;

pub struct SourceLine<'a> {
    pub text: &'a str,
    pub format: &'a Format,
    pub problems: &'a [Problem],
    /// What is being searched for.
    pub query: &'a str,
}

impl SourceLine<'_> {
    /// Paints the line, scrolled `sideways`, and returns its whole width.
    pub fn paint(&self, room: Rect, sideways: f32, ui: &Ui) -> f32 {
        let palette = Palette::of(ui);
        let painter = ui.painter().with_clip_rect(room);
        let galley = painter.layout_job(self.colored(palette));
        let origin = pos2(
            room.left() - sideways,
            room.center().y - galley.size().y / 2.0,
        );
        let x_of =
            |character: usize| origin.x + galley.pos_from_cursor(CCursor::new(character)).left();

        if !self.query.is_empty() {
            let lower = self.text.to_ascii_lowercase();
            for (start, found) in lower.match_indices(&self.query.to_ascii_lowercase()) {
                let first = self.text[..start].chars().count();
                let across = x_of(first)..=x_of(first + found.chars().count());
                painter.rect_filled(
                    Rect::from_x_y_ranges(across, room.y_range()),
                    2,
                    HIGHLIGHT.gamma_multiply(0.35),
                );
            }
        }
        for problem in self.problems.iter().take(MOST_UNDERLINES) {
            if let Some(place) = &problem.place {
                let across = x_of(place.column - 1)..=x_of(place.end_column - 1);
                painter.hline(
                    across,
                    room.bottom() - 1.0,
                    Stroke::new(1.5, palette.severity(problem.severity())),
                );
            }
        }
        let width = galley.size().x;
        painter.galley(origin, galley, palette.text);
        width
    }

    /// Each character stays one character, so that a problem's columns hold.
    fn colored(&self, palette: &Palette) -> LayoutJob {
        let tokens = match self.format {
            Format::Rwx => rwx::highlight(self.text),
            Format::Xpgl(_) => xpgl::highlight(self.text),
        };
        let mut job = LayoutJob::default();
        let mut append = |text: &str, color| {
            let shown = |character| {
                if character == '\t' {
                    character
                } else {
                    printable_char(character)
                }
            };
            let text: String = text.chars().map(shown).collect();
            job.append(&text, 0.0, TextFormat::simple(theme::code(), color));
        };
        let mut done = 0;
        for (range, kind) in tokens {
            append(&self.text[done..range.end], palette.token(kind));
            done = range.end;
        }
        append(&self.text[done..], palette.text);
        job
    }
}
