//! Pairs each input with its output, and refuses outputs that would harm the inputs.

use super::Destination;
use crate::assets::{SearchedFolders, folder_of, resolved};
use crate::cli::WrongUsage;
use crate::cli::loading::LoadingArgs;
use crate::collection::inputs::{self, Input};
use crate::output::distinct_names;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub struct Job {
    pub input: Input,
    pub target: Target,
}

/// Where the bytes of one job go.
pub enum Target {
    Path(PathBuf),
    Stdout,
}

/// Makes a job of each model at `path`. Files in a folder get `extension`.
pub fn plan(
    path: &Path,
    destination: Destination<'_>,
    extension: &str,
    loading: &LoadingArgs,
) -> Result<Vec<Job>, WrongUsage> {
    let inputs = inputs::find(path);
    let outputs = match destination {
        Destination::File(file) | Destination::Device(file) => vec![file.to_owned()],
        Destination::Folder(folder) => mirror(path, &inputs, folder, extension),
        Destination::Stdout => return Ok(into_jobs(inputs, [Target::Stdout])),
    };
    if path.is_dir() {
        refuse_texture_folders(&inputs, &outputs, loading)?;
    } else {
        refuse_named_inputs(path, &outputs, loading)?;
    }
    Ok(into_jobs(inputs, outputs.into_iter().map(Target::Path)))
}

fn into_jobs(inputs: Vec<Input>, targets: impl IntoIterator<Item = Target>) -> Vec<Job> {
    let pairs = inputs.into_iter().zip(targets);
    pairs.map(|(input, target)| Job { input, target }).collect()
}

/// The outputs in `folder` that mirror the inputs at `path`.
fn mirror(path: &Path, inputs: &[Input], folder: &Path, extension: &str) -> Vec<PathBuf> {
    let root = if path.is_dir() { path } else { folder_of(path) };
    let relative_inputs: Vec<&Path> = inputs
        .iter()
        .map(|input| input.path.strip_prefix(root).unwrap_or(&input.path))
        .collect();
    let names = distinct_names(&relative_inputs, extension);
    names.iter().map(|name| folder.join(name)).collect()
}

/// Refuses to write over a file that the command line names as an input.
pub fn refuse_named_inputs(
    model: &Path,
    outputs: &[PathBuf],
    loading: &LoadingArgs,
) -> Result<(), WrongUsage> {
    let mut inputs = vec![resolved(model)];
    inputs.extend(loading.seq.as_deref().map(resolved));
    inputs.extend(loading.texture.as_deref().map(resolved));
    for output in outputs {
        if inputs.contains(&resolved(output)) {
            return Err(WrongUsage(format!(
                "{} is an input, and is not written over; choose another name",
                output.display()
            )));
        }
    }
    Ok(())
}

/// Refuses to fill a folder in which the models' textures are looked for.
fn refuse_texture_folders(
    inputs: &[Input],
    outputs: &[PathBuf],
    loading: &LoadingArgs,
) -> Result<(), WrongUsage> {
    let models = inputs.iter().map(|input| input.path.as_path());
    let searched_folders = SearchedFolders::new(&loading.loader(), models);
    let folders: BTreeSet<&Path> = outputs.iter().map(|output| folder_of(output)).collect();
    for folder in folders {
        if searched_folders.contains(folder) {
            return Err(WrongUsage(format!(
                "textures are looked for in {}, so what is written there could replace or become one; \
                 choose another folder",
                resolved(folder).display()
            )));
        }
    }
    Ok(())
}
