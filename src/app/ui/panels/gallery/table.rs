//! Columns of text, for the list of models and the list of textures.

use crate::app::ui::theme::{self, Palette};
use crate::app::ui::widgets::rows::BAR_WIDTH;
use crate::app::ui::widgets::{paint_line, paint_severity};
use crate::assets::names;
use crate::problem::Severity;
use egui::{Align2, Color32, FontId, Rect, Stroke, Ui, vec2};

const HEADING_HEIGHT: f32 = 24.0;
pub const CELL_PADDING: f32 = 8.0;
const MARK_WIDTH: f32 = 16.0;
/// No cell is wide enough for more characters than this.
const LONGEST_CELL: usize = 300;

/// Splits a row into cells, each with its share of the width. A scroll bar makes no difference to them.
pub fn split_row<const N: usize>(row: Rect, shares: [f32; N], ui: &Ui) -> [Rect; N] {
    let width = ui.ctx().content_rect().right() - BAR_WIDTH - row.left();
    let mut left = row.left();
    shares.map(|share| {
        let cell = Rect::from_x_y_ranges(left..=left + share * width, row.y_range());
        left = cell.right();
        cell.shrink2(vec2(CELL_PADDING, 0.0))
    })
}

/// Makes room for the headings, and paints the line under them.
pub fn heading_row(ui: &mut Ui) -> Rect {
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), HEADING_HEIGHT));
    let line = Stroke::new(1.0, Palette::of(ui).line);
    ui.painter().hline(row.x_range(), row.bottom(), line);
    row
}

/// Paints a name or a path, which keeps its end if it is too long.
pub fn paint_name(ui: &Ui, cell: Rect, name: &str, color: Color32) {
    let name = shortened(ui, name, theme::body(), cell.width());
    paint_line(ui, cell, Align2::LEFT_CENTER, &name, theme::body(), color);
}

pub fn paint_number(ui: &Ui, cell: Rect, number: &str) {
    paint_line(
        ui,
        cell,
        Align2::RIGHT_CENTER,
        number,
        theme::body(),
        Palette::of(ui).text,
    );
}

pub fn paint_detail(ui: &Ui, cell: Rect, text: &str) {
    paint_line(
        ui,
        cell,
        Align2::LEFT_CENTER,
        text,
        theme::small(),
        Palette::of(ui).weak,
    );
}

/// Paints a severity's mark, and returns the rest of the cell.
pub fn paint_mark(ui: &Ui, cell: Rect, severity: Severity) -> Rect {
    paint_severity(
        ui,
        cell.left_center() + vec2(MARK_WIDTH / 3.0, 0.0),
        severity,
    );
    cell.with_min_x(cell.left() + MARK_WIDTH)
}

/// Makes a path fit. Its folders go first, and then the middle of its name, since the names in a folder often differ
/// only at their ends.
pub fn shortened(ui: &Ui, path: &str, font: FontId, width: f32) -> String {
    let fits = |text: String| {
        let galley = ui
            .painter()
            .layout_no_wrap(text, font.clone(), Color32::PLACEHOLDER);
        galley.size().x <= width
    };
    let name = names::last_part(path);
    for whole in [path.to_owned(), format!("…/{name}"), name.to_owned()] {
        if whole.chars().count() <= LONGEST_CELL && fits(whole.clone()) {
            return whole;
        }
    }
    let characters: Vec<char> = name.chars().collect();
    let keeping = |count: usize| {
        let start = &characters[..count / 3];
        let end = &characters[characters.len() - (count - start.len())..];
        start.iter().chain(&['…']).chain(end).collect::<String>()
    };
    let counts: Vec<usize> = (1..characters.len().min(LONGEST_CELL)).collect();
    keeping(counts.partition_point(|&count| fits(keeping(count))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_name_keeps_its_end() {
        let _harness = egui_kittest::Harness::new_ui(|ui| {
            let shorten = |name: &str| shortened(ui, name, theme::small(), 120.0);
            assert_eq!(shorten("wall.zip"), "wall.zip");
            assert_eq!(
                shorten(&format!("{}wall.zip", "deep/".repeat(20))),
                "…/wall.zip"
            );
            let short = shorten(&format!("castle{}_17.zip", "é".repeat(500)));
            assert!(
                short.starts_with("cas") && short.ends_with("é_17.zip"),
                "{short}"
            );
            assert!(short.contains('…') && short.chars().count() < 40, "{short}");
        });
    }
}
