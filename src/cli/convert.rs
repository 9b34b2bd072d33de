//! `rwxview convert`

use super::loading::Loading;
use super::{Verdict, outputs};
use crate::assets::names;
use crate::export::ExportOptions;
use crate::images::FilmStrips;
use crate::output;
use anyhow::Context;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Convert {
    /// A model, or a folder to search
    path: PathBuf,
    /// The .glb file, or the folder in which to mirror a folder of models
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Metres to a unit [default: 10 for RWX, 1 for XPGL]
    #[arg(long, value_name = "FACTOR", value_parser = scale)]
    scale: Option<f32>,
}

fn scale(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|scale: &f32| scale.is_normal() && *scale > 0.0)
        .ok_or("give a number above 0")
}

impl Convert {
    pub fn run(&self, loading: &Loading) -> anyhow::Result<Verdict> {
        let jobs = outputs::plan(&self.path, &self.output, "glb", loading)?;
        let loader = loading.loader();
        let sequence = loading.sequence(&loader)?;
        let sequence_file = loading.seq.as_ref().map(|path| path.to_string_lossy());
        let options = ExportOptions {
            scale: self.scale,
            sequence: sequence.as_ref(),
            sequence_name: sequence_file.as_deref().map(names::stem),
            whole_film_strips: loading.films() == FilmStrips::Off,
        };
        outputs::run(&jobs, loading, &loader, |model, path| {
            let glb = model
                .to_glb(&options)
                .with_context(|| outputs::cannot_write(path))?;
            output::write(path, &glb, output::Overwrite::OwnOutput)
                .with_context(|| outputs::cannot_write(path))
        })
    }
}
