//! A model's figures as a table for people to read.

use super::figures::{BoundsFigures, Figures, SequenceFigures, XpglFigures};
use crate::model::Format;
use crate::text::{counted, grouped, printable, rounded};
use glam::DVec3;

const LABEL_WIDTH: usize = 11;
/// A texture's name is cut to this many characters.
const NAME_CHARS: usize = crate::limits::EXCERPT_CHARS;

pub fn render(figures: &Figures<'_>, format: &Format) -> String {
    let mut table = Table::default();
    table.add_row("File", figures.file);
    match figures.imported_from {
        Some(name) => table.add_row("Format", &format!("{name}, imported as a script")),
        None => table.add_row("Format", &figures.format.to_uppercase()),
    }
    if let Some(xpgl) = &figures.xpgl {
        table.add_row("Type", &describe_xpgl(xpgl));
    }
    table.add_row("Triangles", &grouped(figures.triangles));
    table.add_row("Lines", &grouped(figures.lines));
    table.add_row("Points", &grouped(figures.points));
    table.add_row("Area", &rounded(figures.area));
    if let Some(bounds) = &figures.bounds {
        table.add_bounds(bounds, format);
    }
    table.add_row("Made of", &describe_parts(figures, format));
    for texture in &figures.textures {
        let file = texture.file.unwrap_or("missing");
        table.add_row("Texture", &format!("{:.NAME_CHARS$}: {file}", texture.name));
    }
    if let Some(sequence) = &figures.sequence {
        table.add_sequence(sequence);
    }
    let errors = counted(figures.errors, "error");
    let warnings = counted(figures.warnings, "warning");
    table.add_row("Problems", &format!("{errors}, {warnings}"));
    table.text
}

#[derive(Default)]
struct Table {
    text: String,
}

impl Table {
    fn add_row(&mut self, label: &str, value: &str) {
        self.text += &format!("{label:<LABEL_WIDTH$}{}\n", printable(value));
    }

    fn add_bounds(&mut self, bounds: &BoundsFigures, format: &Format) {
        let min = bounds.min.map(rounded).join(", ");
        let max = bounds.max.map(rounded).join(", ");
        self.add_row("Bounds", &format!("({min}) to ({max})"));
        let size = DVec3::from(bounds.max) - DVec3::from(bounds.min);
        self.add_row("Size", &format.describe_size(size));
    }

    fn add_sequence(&mut self, sequence: &SequenceFigures<'_>) {
        let time = rounded(sequence.time.into());
        let duration = rounded(sequence.duration.into());
        self.add_row("Sequence", &format!("at {time} of {duration} s"));
        if !sequence.unmatched_tracks.is_empty() {
            self.add_row("No joint", &sequence.unmatched_tracks.join(", "));
        }
    }
}

fn describe_xpgl(xpgl: &XpglFigures) -> String {
    format!(
        "{} ({}), kinds {}, {}",
        xpgl.type_letters,
        xpgl.name,
        xpgl.kinds,
        counted(xpgl.points, "point")
    )
}

fn describe_parts(figures: &Figures<'_>, format: &Format) -> String {
    match format {
        Format::Rwx => [
            counted(figures.vertices, "vertex"),
            counted(figures.clumps, "clump"),
            counted(figures.prototypes, "prototype"),
            counted(figures.instances, "instance"),
        ]
        .join(", "),
        Format::Xpgl(_) => counted(figures.clumps, "part"),
    }
}
