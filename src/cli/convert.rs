//! `rwxview convert`: exports models as binary glTF.

use super::jobs::{self, Destination, OutputArgs, OutputFile};
use super::loading::LoadingArgs;
use super::{Outcome, values};
use crate::assets::names;
use crate::export::ExportOptions;
use crate::images::FilmStrips;
use anyhow::Context;
use std::path::PathBuf;

const EXTENSION: &str = "glb";

#[derive(clap::Args)]
pub struct ConvertArgs {
    /// A model, or a folder to search
    path: PathBuf,
    #[command(flatten)]
    output: OutputArgs,
    /// Metres to a unit [default: 10 for RWX, 1 for XPGL]
    #[arg(long, value_name = "FACTOR", value_parser = values::positive_number)]
    scale: Option<f32>,
}

impl ConvertArgs {
    pub fn run(&self, loading: &LoadingArgs) -> anyhow::Result<Outcome> {
        let destination = self.output.destination(&self.path)?;
        if let Destination::File(path) = destination
            && !names::has_extension(&path.to_string_lossy(), &[EXTENSION])
        {
            return Err(jobs::unknown_extension(path, &[EXTENSION]).into());
        }
        let jobs = jobs::plan(&self.path, destination, EXTENSION, loading)?;

        let loader = loading.loader();
        let sequence = loading.load_sequence(&loader)?;
        let sequence_path = loading.seq.as_ref().map(|path| path.to_string_lossy());
        let options = ExportOptions {
            scale: self.scale,
            sequence: sequence.as_ref(),
            sequence_name: sequence_path.as_deref().map(names::stem),
            whole_film_strips: loading.film_strips() == FilmStrips::Off,
        };
        let runner = jobs::Runner {
            loading,
            loader: &loader,
            overwrite: self.output.overwrite(),
        };
        runner.run(&jobs, |path, model| {
            let bytes = model
                .to_glb(&options)
                .with_context(|| format!("{} cannot be exported", path.display()))?;
            let mut notes = Vec::new();
            for note in model.export_notes(&options) {
                notes.push(format!("{}: {note}", path.display()));
            }
            Ok(OutputFile { bytes, notes })
        })
    }
}
