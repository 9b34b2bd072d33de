//! `rwxview convert`: writes models in the format that the output's name asks for.

mod gltf;

use super::Outcome;
use super::jobs::{self, Destination, OutputArgs};
use super::loading::LoadingArgs;
use crate::assets::names;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct ConvertArgs {
    /// A model, or a folder to search
    path: PathBuf,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    gltf: gltf::GltfArgs,
}

impl ConvertArgs {
    pub fn run(&self, loading: &LoadingArgs) -> anyhow::Result<Outcome> {
        let destination = self.output.destination(&self.path)?;
        if let Destination::File(path) = destination
            && !names::has_extension(&path.to_string_lossy(), &[gltf::EXTENSION])
        {
            return Err(jobs::unknown_extension(path, &[gltf::EXTENSION]).into());
        }
        let overwrite = self.output.overwrite();
        self.gltf.run(&self.path, destination, overwrite, loading)
    }
}
