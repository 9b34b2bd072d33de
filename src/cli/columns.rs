//! Rows of text in aligned columns.

use crate::text::printable;

const GAP: &str = "  ";
/// One very long cell does not widen its column past this many characters.
const WIDEST_COLUMN: usize = 60;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

/// The rows under their headings. Cells are made printable here.
pub fn render<const N: usize>(columns: [(&str, Align); N], rows: Vec<[String; N]>) -> String {
    let mut lines = vec![columns.map(|(heading, _)| heading.to_owned())];
    lines.extend(rows);
    let mut widths = [0; N];
    for cells in &lines {
        for (width, cell) in widths.iter_mut().zip(cells) {
            *width = cell.chars().count().clamp(*width, WIDEST_COLUMN);
        }
    }

    let mut text = String::new();
    for cells in &lines {
        let mut line = String::new();
        for (column, cell) in cells.iter().enumerate() {
            let (_, align) = columns[column];
            let width = widths[column];
            let cell = printable(cell);
            line += &match align {
                Align::Left => format!("{cell:<width$}{GAP}"),
                Align::Right => format!("{cell:>width$}{GAP}"),
            };
        }
        text += line.trim_end();
        text.push('\n');
    }
    text
}
