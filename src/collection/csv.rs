//! The models of a collection as a spreadsheet.

use super::ModelRecord;
use crate::text::{printable, rounded};
use std::io;

/// Without this mark, Excel reads the file in the system's legacy code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A spreadsheet runs a cell that starts with one of these, in either width.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// Not a semicolon, at which spreadsheets in many countries would start a new cell.
const LIST_SEPARATOR: &str = ", ";

const COLUMNS: [&str; 13] = [
    "file",
    "triangles",
    "lines",
    "points",
    "width_m",
    "height_m",
    "depth_m",
    "textures",
    "missing_textures",
    "errors",
    "warnings",
    "problems",
    "first_problem",
];

/// A header and one row for each model. Figures that a model lacks are empty cells.
pub fn encode<'a>(models: impl IntoIterator<Item = &'a ModelRecord>) -> io::Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    writer.write_record(COLUMNS)?;
    for model in models {
        writer.write_record(row(model))?;
    }
    writer.into_inner().map_err(|error| error.into_error())
}

fn row(model: &ModelRecord) -> [String; COLUMNS.len()] {
    let counts = model.figures.map(|figures| figures.counts);
    let counts = counts.map(|counts| [counts.triangles, counts.lines, counts.points]);
    let [triangles, lines, points] = counts
        .map(|counts| counts.map(|count| count.to_string()))
        .unwrap_or_default();
    let metres = model.figures.and_then(|figures| figures.metres());
    let [width, height, depth] = metres
        .map(|metres| metres.to_array().map(rounded))
        .unwrap_or_default();
    let first_problem = model.problems.first();
    [
        text_cell(&model.name()),
        triangles,
        lines,
        points,
        width,
        height,
        depth,
        list_cell(model.textures.iter().map(|texture| texture.name.as_str())),
        list_cell(model.missing_textures()),
        model.errors.to_string(),
        model.warnings.to_string(),
        list_cell(model.codes.iter().map(|code| code.name())),
        text_cell(first_problem.map_or("", |problem| &problem.message)),
    ]
}

fn list_cell<'a>(items: impl Iterator<Item = &'a str>) -> String {
    text_cell(&items.collect::<Vec<_>>().join(LIST_SEPARATOR))
}

/// Puts an apostrophe before what would be run as a formula.
///
/// Where a spreadsheet splits rows at semicolons, the text after each starts a cell too.
fn text_cell(text: &str) -> String {
    let mut cell = String::new();
    for part in printable(text).split_inclusive(';') {
        if part
            .trim_start_matches([' ', '"'])
            .starts_with(FORMULA_STARTS)
        {
            cell.push('\'');
        }
        cell.push_str(part);
    }
    cell
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_stay_text() {
        assert_eq!(text_cell("=1+1"), "'=1+1");
        assert_eq!(text_cell("\t@sum"), "' @sum");
        assert_eq!(text_cell("a;-2"), "a;'-2");
        assert_eq!(text_cell("wall-2; b=c"), "wall-2; b=c");
    }
}
