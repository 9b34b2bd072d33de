//! Work on many files: finding them, and running on all cores with results in order.

use crate::assets::collection::{self, Depth};
use crate::assets::{LoadFailure, Origin};
use crate::limits;
use crate::problem::Problem;
use indicatif::{ProgressBar, ProgressStyle};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, mpsc};

/// How far the work may run ahead of a slow file, which bounds the results that wait in memory.
const LEAD: usize = 256;

pub struct Input {
    pub path: PathBuf,
    /// Whether it was found in a folder, and not named by the user.
    is_found: bool,
    /// Why it could not even be listed.
    failure: Option<Problem>,
}

impl Input {
    /// A file itself, or all that may be models below a folder.
    pub fn all_at(path: &Path) -> Vec<Input> {
        if !path.is_dir() {
            return vec![Input {
                path: path.to_owned(),
                is_found: false,
                failure: None,
            }];
        }
        let (files, failures) = collection::model_files(path, Depth::All);
        let all = files
            .into_iter()
            .map(|path| (path, None))
            .chain(failures.into_iter().map(|(path, why)| (path, Some(why))));
        all.map(|(path, failure)| Input {
            path,
            is_found: true,
            failure,
        })
        .collect()
    }

    pub fn origin(&self) -> Origin {
        Origin::File(self.path.clone())
    }

    /// `None` for an archive of other things that was only come across.
    pub fn open<T>(
        &self,
        load: impl FnOnce(&Origin) -> Result<T, LoadFailure>,
    ) -> Result<Option<T>, Problem> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        match load(&self.origin()) {
            Ok(loaded) => Ok(Some(loaded)),
            Err(LoadFailure::NoModel { .. }) if self.is_found => Ok(None),
            Err(failure) => Err(failure.into_problem()),
        }
    }
}

/// Runs `work` on every item, and hands the results to `take` in order, a few at a time. Its first error ends the run.
pub fn run<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
    mut take: impl FnMut(Vec<R>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    if items.len() < 2 {
        return take(items.iter().map(work).collect());
    }
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} files, {eta} left")?;
    let bar = ProgressBar::new(items.len() as u64)
        .with_style(style)
        .with_finish(indicatif::ProgressFinish::AndClear);
    let workers = std::thread::available_parallelism()
        .map_or(1, usize::from)
        .min(limits::PARALLEL_LOADS);
    // Large runs go in small lots, so that quick files do not each cost a thread's waking.
    let lots: Vec<_> = items
        .chunks((items.len() / workers / 64).clamp(1, 16))
        .collect();
    let (order, orders) = mpsc::channel::<usize>();
    let orders = Mutex::new(orders);

    std::thread::scope(|scope| {
        let (deliver, deliveries) = mpsc::channel();
        for deliver in std::iter::repeat_n(deliver, workers) {
            let (orders, lots, work) = (&orders, &lots, &work);
            scope.spawn(move || {
                while let Some(lot) = orders.lock().ok().and_then(|orders| orders.recv().ok())
                    && deliver
                        .send((lot, lots[lot].iter().map(work).collect::<Vec<_>>()))
                        .is_ok()
                {}
            });
        }
        let count = lots.len();
        let (order, mut unordered, mut waiting) = (order, 0..count, BTreeMap::new());
        unordered
            .by_ref()
            .take((LEAD / lots[0].len()).max(2 * workers))
            .try_for_each(|lot| order.send(lot))?;
        for lot in 0..count {
            let results: Vec<R> = loop {
                match waiting.remove(&lot) {
                    Some(results) => break results,
                    None => waiting.extend([deliveries.recv()?]),
                }
            };
            unordered.next().map(|lot| order.send(lot)).transpose()?;
            bar.inc(results.len() as u64);
            bar.suspend(|| take(results))?;
        }
        Ok(())
    })
}
