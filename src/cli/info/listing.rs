//! The figures of many models, as a table with a row for each.

use crate::cli::columns::{self, Align};
use crate::collection::{Collection, ModelRecord};
use crate::text::{counted, grouped};

const COLUMNS: [(&str, Align); 5] = [
    ("File", Align::Left),
    ("Triangles", Align::Right),
    ("Size", Align::Left),
    ("Textures", Align::Right),
    ("Problems", Align::Left),
];

pub fn render(models: &[&ModelRecord]) -> String {
    if models.is_empty() {
        return String::new();
    }
    columns::render(COLUMNS, models.iter().copied().map(row).collect())
}

fn row(model: &ModelRecord) -> [String; COLUMNS.len()] {
    let Some(figures) = &model.figures else {
        let blank = String::new;
        return [
            model.name(),
            blank(),
            blank(),
            blank(),
            "cannot be read".to_owned(),
        ];
    };
    [
        model.name(),
        grouped(figures.counts.triangles),
        figures.describe_size(),
        model.textures.len().to_string(),
        model.describe_problems(),
    ]
}

/// The lines that say how many models there are, and how many files were passed over.
pub fn totals(collection: &Collection) -> String {
    let models = &collection.models;
    let triangles: u64 = models.iter().filter_map(ModelRecord::triangles).sum();
    let mut text = format!(
        "{}, {}",
        counted(models.len(), "model"),
        counted(triangles, "triangle")
    );
    let with_errors = models.iter().filter(|model| model.errors > 0).count();
    if with_errors > 0 {
        text += &format!("; errors in {}", counted(with_errors, "model"));
    }
    format!("{text}.\n{}", collection.passed_over())
}
