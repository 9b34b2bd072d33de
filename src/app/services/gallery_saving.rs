//! Writes the gallery's list and its catalogue, on a worker.

use crate::assets::Loader;
use crate::catalog::{self, CatalogError};
use crate::collection::{ModelRecord, csv};
use crate::output::{self, OutputError, Overwrite};
use crate::progress::Progress;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

pub enum SaveOutcome {
    /// With the news for the user.
    Saved(String),
    /// Nothing was written, since this file would have been replaced.
    InTheWay(PathBuf),
    Failed(String),
    Cancelled,
}

pub fn write_csv(records: &[ModelRecord], path: &Path, overwrite: Overwrite) -> SaveOutcome {
    let encoded = csv::encode(records);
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
