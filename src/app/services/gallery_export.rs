//! Exports the models that are selected in the gallery, on a worker.

use super::gallery_saving::SaveOutcome;
use crate::assets::{Loader, ModelList, Origin, ZippedModels, names};
use crate::export::{DistinctNames, ExportNote, ExportOptions};
use crate::import::is_file_name;
use crate::model::Model;
use crate::output::{self, Overwrite};
use crate::problem::Problem;
use crate::progress::Progress;
use crate::text::{counted, fold_name, printable};
use foldhash::HashSet;
use std::path::{Path, PathBuf};

/// A notice has room for this many failures and notes.
const MOST_REMARKS: usize = 4;

/// A file to export, with its path within the gallery's folder.
pub struct ExportedFile {
    pub path: PathBuf,
    pub relative_path: PathBuf,
    /// Of a zip of several models, those that are wanted. With none named, all are.
    pub entries: HashSet<String>,
}

/// Exports each model to its own place below `folder`. One that fails does not stop the others.
pub fn export_models(
    files: &[ExportedFile],
    folder: &Path,
    options: &ExportOptions<'_>,
    loader: &Loader,
    progress: &Progress,
) -> SaveOutcome {
    let relative_paths: Vec<&Path> = files
        .iter()
        .map(|file| file.relative_path.as_path())
        .collect();
    let names = output::distinct_names(&relative_paths, "glb");
    let mut exporter = Exporter {
        options,
        progress,
        written: HashSet::default(),
        failures: Vec::new(),
        notes: Vec::new(),
    };
    for (done, (file, name)) in files.iter().zip(names).enumerate() {
        if progress.report(done as f32 / files.len() as f32).is_err() {
            return SaveOutcome::Cancelled;
        }
        exporter.export_file(file, &folder.join(name), loader);
    }
    if progress.is_cancelled() {
        return SaveOutcome::Cancelled;
    }
    exporter.outcome(folder)
}

struct Exporter<'a> {
    options: &'a ExportOptions<'a>,
    progress: &'a Progress,
    /// Folded, since Windows does not tell letter cases apart.
    written: HashSet<String>,
    failures: Vec<String>,
    /// What the written files lack.
    notes: Vec<String>,
}

impl Exporter<'_> {
    fn export_file(&mut self, file: &ExportedFile, target: &Path, loader: &Loader) {
        let name = file.relative_path.to_string_lossy();
        match loader.open_models(&Origin::File(file.path.clone())) {
            Ok(ModelList::One(model)) => self.export(&name, Ok(*model), target),
            Ok(ModelList::Several(models)) => {
                self.export_zip(file, &models, &target.with_extension(""))
            }
            Err(failure) => self.export(&name, Err(failure.into_problem()), target),
        }
    }

    /// The models of a zip get a folder of their own.
    fn export_zip(&mut self, file: &ExportedFile, models: &ZippedModels, folder: &Path) {
        let entries: Vec<&str> = (0..models.count())
            .map(|index| models.entry_name(index))
            .collect();
        // An entry's own name could lead out of the folder, or be one that Windows forbids.
        let safe_name = |entry| {
            Some(names::stem(entry))
                .filter(|stem| is_file_name(stem))
                .unwrap_or("model")
        };
        let mut taken = DistinctNames::default();
        let stems: Vec<String> = entries
            .iter()
            .map(|entry| taken.take(safe_name(entry)))
            .collect();
        for (index, (entry, stem)) in entries.into_iter().zip(stems).enumerate() {
            let is_wanted = file.entries.is_empty() || file.entries.contains(entry);
            if is_wanted && !self.progress.is_cancelled() {
                let name = format!("{}/{}", file.relative_path.display(), printable(entry));
                self.export(
                    &name,
                    models.load(index),
                    &folder.join(format!("{stem}.glb")),
                );
            }
        }
    }

    fn export(&mut self, name: &str, model: Result<Model, Problem>, target: &Path) {
        let folded_target = fold_name(&target.to_string_lossy());
        let write = || -> anyhow::Result<Vec<ExportNote>> {
            let model = model?;
            anyhow::ensure!(
                !self.written.contains(&folded_target),
                "another model has taken its name"
            );
            output::check_not_input(&model, target)?;
            output::write(target, &model.to_glb(self.options)?, Overwrite::OwnOutput)?;
            Ok(model.export_notes(self.options))
        };
        match write() {
            Ok(notes) => {
                self.written.insert(folded_target);
                self.notes
                    .extend(notes.iter().map(|note| format!("{name}: {note}")));
            }
            Err(error) => self
                .failures
                .push(format!("{name} is not exported: {error:#}")),
        }
    }

    fn outcome(self, folder: &Path) -> SaveOutcome {
        let has_failed = !self.failures.is_empty();
        let mut text = format!(
            "Exported {} to {}",
            counted(self.written.len(), "model"),
            folder.display()
        );
        if has_failed {
            text += &format!(", and {} failed", self.failures.len());
        }
        let remarks = [self.failures, self.notes].concat();
        for remark in remarks.iter().take(MOST_REMARKS) {
            text += &format!(". {remark}");
        }
        if remarks.len() > MOST_REMARKS {
            text += &format!(". And {} more", remarks.len() - MOST_REMARKS);
        }
        if has_failed {
            SaveOutcome::Failed(text)
        } else {
            SaveOutcome::Saved(text)
        }
    }
}
