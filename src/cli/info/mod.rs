//! `rwxview info`: prints figures about a model.

mod figures;
mod table;

use super::console::{self, Stdout};
use super::loading::LoadingArgs;
use super::{Outcome, json, notes, remedy, values};
use crate::scene::Moment;
use figures::Figures;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct InfoArgs {
    /// A model, plain or zipped
    file: PathBuf,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Describe the pose at this moment of the animation
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = values::seconds)]
    time: f64,
}

impl InfoArgs {
    pub fn run(&self, loading: &LoadingArgs) -> anyhow::Result<Outcome> {
        let loader = loading.loader();
        let sequence = loading.load_sequence(&loader)?;
        let model = loader
            .load(&self.file)
            .map_err(|problem| remedy::load_error(&self.file, &problem))?;
        let mut notes = notes::unused_options(&self.file, &model, loading);
        notes.extend(notes::entry_taken(&self.file, &model, loading));
        console::print_notes(&notes);

        let moment = sequence.as_ref().map(|sequence| Moment {
            sequence,
            time: self.time as f32,
        });
        let figures = Figures::new(&model, moment);
        let text = if self.json {
            json::line(&figures)?
        } else {
            table::render(&figures, &model.format)
        };
        Stdout::plain().write(text.as_bytes())?;
        Ok(Outcome::Success)
    }
}
