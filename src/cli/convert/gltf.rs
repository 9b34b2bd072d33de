//! `rwxview convert` to binary glTF.

use crate::assets::names;
use crate::cli::jobs::{self, Destination, OutputFile};
use crate::cli::loading::LoadingArgs;
use crate::cli::{Outcome, values};
use crate::export::ExportOptions;
use crate::images::FilmStrips;
use crate::output::Overwrite;
use anyhow::Context;
use std::path::Path;

pub const EXTENSION: &str = "glb";

#[derive(clap::Args)]
pub struct GltfArgs {
    /// Metres to a unit [default: 10 for RWX, 1 for XPGL]
    #[arg(long, value_name = "FACTOR", value_parser = values::positive_number)]
    scale: Option<f32>,
}

impl GltfArgs {
    pub fn run(
        &self,
        path: &Path,
        destination: Destination<'_>,
        overwrite: Overwrite,
        loading: &LoadingArgs,
    ) -> anyhow::Result<Outcome> {
        let jobs = jobs::plan(path, destination, EXTENSION, loading)?;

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
            overwrite,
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
