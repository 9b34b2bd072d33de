//! `rwxview convert`: writes models in the format that the output's name asks for.

mod gltf;
mod script;

use super::jobs::{self, Destination, OutputArgs};
use super::loading::LoadingArgs;
use super::{Outcome, WrongUsage};
use crate::assets::names;
use crate::output::SCRIPT_EXTENSIONS;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct ConvertArgs {
    /// A model, or a folder to search
    path: PathBuf,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    gltf: gltf::GltfArgs,
    #[command(flatten)]
    script: script::ScriptArgs,
}

impl ConvertArgs {
    pub fn run(&self, loading: &LoadingArgs) -> anyhow::Result<Outcome> {
        let destination = self.output.destination(&self.path)?;
        let overwrite = self.output.overwrite();
        if let Destination::File(path) = destination {
            let name = path.to_string_lossy();
            if names::has_extension(&name, &SCRIPT_EXTENSIONS) {
                refuse_flag(self.gltf.given_flag(), ".glb")?;
                jobs::refuse_named_inputs(&self.path, &[path.to_owned()], loading)?;
                return self.script.run(&self.path, path, overwrite, loading);
            }
            if !names::has_extension(&name, &[gltf::EXTENSION]) {
                let extensions = [&[gltf::EXTENSION][..], &SCRIPT_EXTENSIONS].concat();
                return Err(jobs::unknown_extension(path, &extensions).into());
            }
        }
        refuse_flag(self.script.given_flag(), ".rwx or .zip")?;
        self.gltf.run(&self.path, destination, overwrite, loading)
    }
}

/// Refuses an option of the other kind of output, since it would do nothing.
fn refuse_flag(flag: Option<&str>, endings: &str) -> Result<(), WrongUsage> {
    match flag {
        Some(flag) => Err(WrongUsage(format!(
            "{flag} works only for an output whose name ends in {endings}"
        ))),
        None => Ok(()),
    }
}
