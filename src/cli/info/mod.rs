//! `rwxview info`: prints figures about a model, or about each of many.

mod figures;
mod listing;
mod table;

use super::console::{self, Stdout};
use super::loading::LoadingArgs;
use super::{Outcome, batch, json, notes, remedy, values};
use crate::assets::Loader;
use crate::collection::{ModelRecord, SortKey, csv};
use crate::model::Model;
use crate::scene::Moment;
use figures::Figures;
use serde::Serialize;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct InfoArgs {
    /// Models, archives, or folders to search
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Print one line of JSON for each model
    #[arg(long)]
    json: bool,
    /// Print a spreadsheet with a row for each model
    #[arg(long, conflicts_with_all = ["json", "time"])]
    csv: bool,
    /// Put the models in this order, with the largest or worst first
    #[arg(long, value_name = "KEY")]
    sort: Option<SortArgument>,
    /// Describe the pose at this moment of the animation
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = values::seconds)]
    time: f64,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SortArgument {
    Name,
    Triangles,
    Size,
    Problems,
}

/// The line that `--json` prints for a model that cannot be read.
#[derive(Serialize)]
struct FailureJson {
    file: String,
    error: String,
    errors: usize,
    warnings: usize,
}

impl InfoArgs {
    pub fn run(&self, loading: &LoadingArgs) -> anyhow::Result<Outcome> {
        let loader = loading.loader();
        let sequence = loading.load_sequence(&loader)?;
        let moment = sequence.as_ref().map(|sequence| Moment {
            sequence,
            time: self.time as f32,
        });
        match self.paths.as_slice() {
            [file] if !file.is_dir() && !self.csv => self.print_one(file, &loader, loading, moment),
            _ => self.print_many(&loader, moment),
        }
    }

    fn print_one(
        &self,
        file: &Path,
        loader: &Loader,
        loading: &LoadingArgs,
        moment: Option<Moment<'_>>,
    ) -> anyhow::Result<Outcome> {
        let model = loader
            .load(file)
            .map_err(|problem| remedy::load_error(file, &problem))?;
        let mut notes = notes::unused_options(file, &model, loading);
        notes.extend(notes::entry_taken(file, &model, loading));
        console::print_notes(&notes);

        let figures = Figures::new(&model, moment);
        let text = if self.json {
            json::line(&figures)?
        } else {
            table::render(&figures, &model.format)
        };
        Stdout::plain().write(text.as_bytes())?;
        Ok(Outcome::Success)
    }

    fn print_many(&self, loader: &Loader, moment: Option<Moment<'_>>) -> anyhow::Result<Outcome> {
        if moment.is_some() && !self.json {
            let note = "the models are listed at rest; --seq poses them only with --json";
            console::print_notes(&[note.to_owned()]);
        }
        let json_line = |model: &Model, _: &ModelRecord| {
            self.json.then(|| json::line(&Figures::new(model, moment)))
        };
        let (collection, json_lines) = batch::index(&self.paths, loader, json_line)?;
        let mut rows: Vec<_> = collection.models.iter().zip(json_lines).collect();
        if let Some(order) = self.sort {
            rows.sort_by(|(a, _), (b, _)| SortKey::from(order).compare(a, b));
        }
        let models: Vec<&ModelRecord> = rows.iter().map(|(model, _)| *model).collect();

        let mut stdout = Stdout::plain();
        if self.json {
            let mut text = String::new();
            for (model, line) in rows {
                text += &line.flatten().unwrap_or_else(|| failure_line(model))?;
            }
            stdout.write(text.as_bytes())?;
        } else if self.csv {
            stdout.write(&csv::encode(models)?)?;
        } else {
            stdout.write(listing::render(&models).as_bytes())?;
        }
        let outcome = batch::report_unreadable(&collection);
        console::print_lines(&listing::totals(&collection));
        Ok(outcome)
    }
}

fn failure_line(model: &ModelRecord) -> serde_json::Result<String> {
    let failure = model.failure();
    json::line(&FailureJson {
        file: model.name(),
        error: failure
            .as_ref()
            .map(remedy::full_message)
            .unwrap_or_default(),
        errors: model.errors,
        warnings: model.warnings,
    })
}

impl From<SortArgument> for SortKey {
    fn from(order: SortArgument) -> SortKey {
        match order {
            SortArgument::Name => SortKey::Name,
            SortArgument::Triangles => SortKey::Triangles,
            SortArgument::Size => SortKey::Size,
            SortArgument::Problems => SortKey::Problems,
        }
    }
}
