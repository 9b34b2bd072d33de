//! The work of saving from the gallery, which runs on a worker.

use crate::app::session::FileModels;
use crate::assets::Loader;
use crate::catalog::{self, CatalogError};
use crate::collection::csv;
use crate::export::ExportOptions;
use crate::output::{self, OutputError, Overwrite};
use crate::progress::Progress;
use crate::text::counted;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub enum SaveOutcome {
    /// With the news for the user.
    Saved(String),
    /// Nothing was written, since this file would have been replaced.
    InTheWay(PathBuf),
    Failed(String),
    Cancelled,
}

/// A model to export, with its path within the gallery's folder.
pub struct ExportedModel {
    pub path: PathBuf,
    pub relative_path: PathBuf,
}

/// Exports each model to its own place below `folder`. One that fails does not stop the others.
pub fn export_models(
    models: &[ExportedModel],
    folder: &Path,
    options: &ExportOptions<'_>,
    loader: &Loader,
    progress: &Progress,
) -> SaveOutcome {
    let relative_paths: Vec<&Path> = models
        .iter()
        .map(|model| model.relative_path.as_path())
        .collect();
    let names = output::distinct_names(&relative_paths, "glb");
    let mut failures = Vec::new();
    for (done, (model, name)) in models.iter().zip(names).enumerate() {
        if progress.report(done as f32 / models.len() as f32).is_err() {
            return SaveOutcome::Cancelled;
        }
        if let Err(error) = export_model(&model.path, &folder.join(&name), options, loader) {
            failures.push(format!("{} is not written: {error:#}", name.display()));
        }
    }
    let exported = counted(models.len() - failures.len(), "model");
    let news = format!("Exported {exported} to {}", folder.display());
    match failures.as_slice() {
        [] => SaveOutcome::Saved(news),
        [only] => SaveOutcome::Failed(format!("{news}; {only}")),
        [first, ..] => {
            SaveOutcome::Failed(format!("{news}, and {} failed; {first}", failures.len()))
        }
    }
}

fn export_model(
    source: &Path,
    target: &Path,
    options: &ExportOptions<'_>,
    loader: &Loader,
) -> anyhow::Result<()> {
    let model = loader.load(source)?;
    output::check_not_input(&model, target)?;
    Ok(output::write(
        target,
        &model.to_glb(options)?,
        Overwrite::OwnOutput,
    )?)
}

pub fn write_csv(files: &[Arc<FileModels>], path: &Path, overwrite: Overwrite) -> SaveOutcome {
    let encoded = csv::encode(files.iter().flat_map(|file| file.records()));
    let written = encoded
        .map_err(OutputError::Io)
        .and_then(|bytes| output::write(path, &bytes, overwrite));
    match written {
        Ok(()) => SaveOutcome::Saved(format!("Saved {}", path.display())),
        Err(error) => not_written(path, &error),
    }
}

pub fn write_catalog(
    roots: &[PathBuf],
    site: &Path,
    loader: &Loader,
    overwrite: Overwrite,
    progress: &Progress,
) -> SaveOutcome {
    let mut request = catalog::Request::new(roots, site, &loader.options);
    request.overwrite = overwrite;
    let report_progress =
        |done: usize, total: usize| match progress.report(done as f32 / total as f32) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        };
    match catalog::write(&request, report_progress) {
        Ok(outcome) => SaveOutcome::Saved(format!("Saved {}", outcome.index_page.display())),
        Err(CatalogError::NotWritten { path, error }) => not_written(&path, &error),
        Err(CatalogError::Cancelled) => SaveOutcome::Cancelled,
        Err(error) => SaveOutcome::Failed(format!("The catalogue is not written: {error}")),
    }
}

fn not_written(path: &Path, error: &OutputError) -> SaveOutcome {
    match error {
        OutputError::NotOwnOutput => SaveOutcome::InTheWay(path.to_owned()),
        _ => SaveOutcome::Failed(format!("{} is not written: {error}", path.display())),
    }
}
