//! `rwxview convert` to binary glTF.

use crate::assets::names;
use crate::cli::jobs::{self, Destination, OutputFile};
use crate::cli::loading::LoadingArgs;
use crate::cli::{Outcome, remedy, values};
use crate::export::ExportOptions;
use crate::images::FilmStrips;
use crate::output::Overwrite;
use anyhow::Context;
use std::path::{Path, PathBuf};

pub const EXTENSION: &str = "glb";

#[derive(clap::Args)]
pub struct GltfArgs {
    /// Metres to a unit [default: 10 for RWX, 1 for XPGL]
    #[arg(long, value_name = "FACTOR", value_parser = values::positive_number)]
    scale: Option<f32>,
    // With the same name, this takes the place of the option that all subcommands have, which cannot be repeated.
    /// An avatar's animation (.seq, plain or zipped); each becomes one named animation (repeatable)
    #[arg(long, value_name = "FILE")]
    seq: Vec<PathBuf>,
    /// Leave out the animations' travel along the ground
    #[arg(long)]
    in_place: bool,
}

impl GltfArgs {
    /// One of these options that the user gave.
    pub fn given_flag(&self) -> Option<&'static str> {
        if self.scale.is_some() {
            return Some("--scale");
        }
        if !self.seq.is_empty() {
            return Some("--seq");
        }
        self.in_place.then_some("--in-place")
    }

    pub fn run(
        &self,
        path: &Path,
        destination: Destination<'_>,
        overwrite: Overwrite,
        loading: &LoadingArgs,
    ) -> anyhow::Result<Outcome> {
        let jobs = jobs::plan(path, destination, EXTENSION, loading)?;

        let loader = loading.loader();
        let mut sequences = Vec::new();
        for path in &self.seq {
            let sequence = loader
                .load_sequence(path)
                .map_err(|problem| remedy::load_error(path, &problem))?;
            let name = names::stem(&path.to_string_lossy()).to_owned();
            sequences.push((name, sequence));
        }
        let named_sequences: Vec<_> = sequences
            .iter()
            .map(|(name, sequence)| (name.as_str(), sequence))
            .collect();
        let options = ExportOptions {
            scale: self.scale,
            named_sequences: &named_sequences,
            in_place: self.in_place,
            whole_film_strips: loading.film_strips() == FilmStrips::Off,
            ..ExportOptions::default()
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
