//! Reads files into the index.

use super::inputs::{self, Input, NoModel};
use super::parallel::{CHUNK_ITEMS, map_in_parallel};
use super::{Collection, ModelRecord, TextureInterner, natural_order};
use crate::assets::{Loader, ModelList, ZipContents, ZippedModels};
use crate::model::Model;
use crate::panics;
use crate::problem::Problem;
use foldhash::HashSet;
use rayon::slice::ParallelSliceMut;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

/// A model's record, with what the caller made of the model if it could be read.
type Visited<T> = (ModelRecord, Option<T>);

/// The models of a file, or what it holds instead.
type FileRecords<T> = Result<Vec<Visited<T>>, ZipContents>;

/// What one thread makes of a file.
enum FirstPass<T> {
    Read(FileRecords<T>),
    LargeZip,
    Cancelled,
}

/// Counts the steps of a run: one for each file, and one for each model of a large zip.
struct Tracker<'a> {
    done: AtomicUsize,
    total: AtomicUsize,
    is_cancelled: AtomicBool,
    report: &'a (dyn Fn(usize, usize) -> ControlFlow<()> + Sync),
}

impl<'a> Tracker<'a> {
    fn new(total: usize, report: &'a (dyn Fn(usize, usize) -> ControlFlow<()> + Sync)) -> Self {
        Tracker {
            done: AtomicUsize::new(0),
            total: AtomicUsize::new(total),
            is_cancelled: AtomicBool::new(false),
            report,
        }
    }

    fn add_steps(&self, count: usize) {
        self.total.fetch_add(count, Ordering::Relaxed);
    }

    fn finish_step(&self) {
        let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
        if (self.report)(done, self.total.load(Ordering::Relaxed)).is_break() {
            self.is_cancelled.store(true, Ordering::Relaxed);
        }
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

impl Collection {
    /// Reads every model in some files and folders, on all cores.
    ///
    /// `visit` sees each model while it is in memory, to draw it for example. Its results come back in the order of
    /// [`Collection::models`], with `None` for a model that could not be read. `report_progress` hears how many steps
    /// are done and how many there are. If it breaks, the run ends early and the index is incomplete.
    pub fn build<T: Send>(
        paths: &[PathBuf],
        loader: &Loader,
        report_progress: impl Fn(usize, usize) -> ControlFlow<()> + Sync,
        visit: impl Fn(&Model, &ModelRecord) -> T + Sync,
    ) -> (Collection, Vec<Option<T>>) {
        let inputs = find_inputs(paths);
        let tracker = Tracker::new(inputs.len(), &report_progress);
        let first_pass = |input: &Input| {
            if tracker.is_cancelled() {
                return FirstPass::Cancelled;
            }
            let outcome = match input.open(loader) {
                Ok(ModelList::Several(models)) if input.is_large_zip(&models) => {
                    tracker.add_steps(models.count());
                    FirstPass::LargeZip
                }
                opened => FirstPass::Read(read_opened(&input.path, opened, &visit)),
            };
            tracker.finish_step();
            outcome
        };

        let mut collection = Collection {
            roots: paths.to_vec(),
            ..Collection::default()
        };
        let mut results = Vec::new();
        let mut interner = TextureInterner::default();
        for chunk in inputs.chunks(CHUNK_ITEMS) {
            for (input, outcome) in chunk.iter().zip(map_in_parallel(chunk, first_pass)) {
                let records = match outcome {
                    FirstPass::Read(records) => records,
                    FirstPass::LargeZip => read_large_zip(input, loader, &tracker, &visit),
                    FirstPass::Cancelled => return (collection, results),
                };
                match records {
                    Ok(records) => {
                        for (mut record, result) in records {
                            interner.intern(&mut record);
                            collection.models.push(record);
                            results.push(result);
                        }
                    }
                    Err(contents) => collection.other_zips.push((input.path.clone(), contents)),
                }
            }
        }
        (collection, results)
    }
}

/// Reads the models of one file on this thread, for an index that grows and changes file by file.
pub fn read_file(input: &Input, loader: &Loader) -> Result<Vec<ModelRecord>, ZipContents> {
    let visited = read_opened(&input.path, input.open(loader), &|_, _| ())?;
    Ok(visited.into_iter().map(|(record, _)| record).collect())
}

/// A file that two of the paths lead to is listed once.
fn find_inputs(paths: &[PathBuf]) -> Vec<Input> {
    let mut all_inputs = Vec::new();
    for path in paths {
        let mut named = Vec::new();
        for input in inputs::find(path) {
            named.push((input.path.to_string_lossy().into_owned(), input));
        }
        named.par_sort_by(|(a, _), (b, _)| natural_order(a, b));
        all_inputs.extend(named.into_iter().map(|(_, input)| input));
    }
    if paths.len() > 1 {
        let mut seen = HashSet::default();
        all_inputs.retain(|input| seen.insert(input.path.clone()));
    }
    all_inputs
}

fn read_opened<T>(
    path: &Path,
    opened: Result<ModelList, NoModel>,
    visit: &impl Fn(&Model, &ModelRecord) -> T,
) -> FileRecords<T> {
    match opened {
        Ok(ModelList::One(model)) => Ok(vec![read_model(path, None, || Ok(*model), visit)]),
        Ok(ModelList::Several(models)) => {
            let read = |index| read_entry(path, &models, index, visit);
            Ok((0..models.count()).map(read).collect())
        }
        Err(NoModel::Failed(problem)) => {
            Ok(vec![(ModelRecord::unreadable(path, None, problem), None)])
        }
        Err(NoModel::PassedOver(contents)) => Err(contents),
    }
}

/// The zip is opened again here, so that only one such zip is in memory.
fn read_large_zip<T: Send>(
    input: &Input,
    loader: &Loader,
    tracker: &Tracker<'_>,
    visit: &(impl Fn(&Model, &ModelRecord) -> T + Sync),
) -> FileRecords<T> {
    match input.open(loader) {
        Ok(ModelList::Several(models)) => {
            let indices: Vec<usize> = (0..models.count()).collect();
            let read = |&index: &usize| {
                if tracker.is_cancelled() {
                    return None;
                }
                let visited = read_entry(&input.path, &models, index, visit);
                tracker.finish_step();
                Some(visited)
            };
            Ok(map_in_parallel(&indices, read)
                .into_iter()
                .flatten()
                .collect())
        }
        changed_meanwhile => read_opened(&input.path, changed_meanwhile, visit),
    }
}

fn read_entry<T>(
    path: &Path,
    models: &ZippedModels,
    index: usize,
    visit: &impl Fn(&Model, &ModelRecord) -> T,
) -> Visited<T> {
    let entry = models.entry_name(index).to_owned();
    read_model(path, Some(entry), || models.load(index), visit)
}

fn read_model<T>(
    path: &Path,
    entry: Option<String>,
    load: impl FnOnce() -> Result<Model, Problem>,
    visit: &impl Fn(&Model, &ModelRecord) -> T,
) -> Visited<T> {
    let visited = panics::catch(|| {
        let model = load()?;
        let record = ModelRecord::new(path, entry.clone(), &model);
        let result = visit(&model, &record);
        Ok((record, Some(result)))
    });
    match visited.flatten() {
        Ok(visited) => visited,
        Err(problem) => (ModelRecord::unreadable(path, entry, problem), None),
    }
}
