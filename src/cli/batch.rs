//! Runs the same work on many items, on all cores, and hands the results back in order.

use super::{Outcome, console, remedy};
use crate::assets::Loader;
use crate::collection::parallel::{CHUNK_ITEMS, map_in_parallel};
use crate::collection::{Collection, ModelRecord};
use crate::model::Model;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

const PROGRESS_TEMPLATE: &str = "{wide_bar} {human_pos} of {human_len}, {eta} left";

/// Runs `work` on every item, and passes each item with its result to `consume`, in order.
///
/// `consume` runs on the calling thread. It may print, since the progress bar is hidden meanwhile, and it ends the run
/// by breaking or failing. Wrap all that could panic in [`crate::panics::catch`], or the whole run ends with the panic.
pub fn run<Item: Sync, Output: Send>(
    items: &[Item],
    work: impl Fn(&Item) -> Output + Sync,
    mut consume: impl FnMut(&Item, Output) -> anyhow::Result<ControlFlow<()>>,
) -> anyhow::Result<()> {
    // A single model needs no progress bar, and a small one loads in less time than it takes to start threads.
    if let [item] = items {
        return consume(item, work(item)).map(drop);
    }
    let progress_bar = progress_bar(items.len())?;
    for chunk in items.chunks(CHUNK_ITEMS) {
        let results = map_in_parallel(chunk, |item| {
            let result = work(item);
            progress_bar.inc(1);
            result
        });
        let consume_chunk = || -> anyhow::Result<ControlFlow<()>> {
            for (item, result) in chunk.iter().zip(results) {
                if consume(item, result)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok(ControlFlow::Continue(()))
        };
        if progress_bar.suspend(consume_chunk)?.is_break() {
            break;
        }
    }
    Ok(())
}

/// A bar on standard error, if that is a terminal. It goes away when it is dropped.
pub fn progress_bar(items: usize) -> anyhow::Result<ProgressBar> {
    Ok(ProgressBar::new(items as u64)
        .with_style(ProgressStyle::with_template(PROGRESS_TEMPLATE)?)
        .with_finish(ProgressFinish::AndClear))
}

/// Builds the index of some files and folders, with a progress bar. See [`Collection::build`] for `visit`.
pub fn index<T: Send>(
    paths: &[PathBuf],
    loader: &Loader,
    visit: impl Fn(&Model, &ModelRecord) -> T + Sync,
) -> anyhow::Result<(Collection, Vec<Option<T>>)> {
    Ok(Collection::build(
        paths,
        loader,
        progress_reporter()?,
        visit,
    ))
}

/// A function that shows on a progress bar how many files are done, of how many. The bar goes away with it.
pub fn progress_reporter() -> anyhow::Result<impl Fn(usize, usize) -> ControlFlow<()> + Sync> {
    let progress_bar = progress_bar(0)?;
    Ok(move |done: usize, total: usize| {
        progress_bar.set_length(total as u64);
        progress_bar.set_position(done as u64);
        ControlFlow::Continue(())
    })
}

/// Prints why each unreadable model of an index is so. Any such model makes the run a failure.
pub fn report_unreadable(collection: &Collection) -> Outcome {
    let mut outcome = Outcome::Success;
    for model in &collection.models {
        if let Some(problem) = model.failure() {
            console::print_error(&remedy::load_error(Path::new(&model.name()), &problem));
            outcome = Outcome::Failure;
        }
    }
    outcome
}

#[cfg(test)]
#[allow(clippy::unwrap_used, clippy::panic)]
mod tests {
    use super::*;
    use rayon::prelude::*;
    use std::cell::Cell;
    use std::sync::atomic::{AtomicUsize, Ordering};

    fn collect<Output: Send>(count: usize, work: impl Fn(&usize) -> Output + Sync) -> Vec<Output> {
        let items: Vec<usize> = (0..count).collect();
        let mut collected = Vec::new();
        run(&items, work, |_, result| {
            collected.push(result);
            Ok(ControlFlow::Continue(()))
        })
        .unwrap();
        collected
    }

    #[test]
    fn results_keep_the_order_of_their_items() {
        for count in [0, 1, 2, CHUNK_ITEMS, 3 * CHUNK_ITEMS + 1] {
            let expected: Vec<usize> = (0..count).collect();
            assert_eq!(collect(count, |&item| item), expected);
        }
    }

    #[test]
    fn a_panic_is_the_error_of_its_own_item_alone() {
        let results = collect(600, |&item| {
            crate::panics::catch(|| {
                if item == 300 {
                    panic!("item {item} is cursed");
                }
            })
        });
        assert_eq!(results.iter().filter(|result| result.is_ok()).count(), 599);
        let problem = results[300].as_ref().unwrap_err();
        assert!(problem.message.contains("item 300 is cursed"), "{problem}");
    }

    #[test]
    fn a_thread_that_waits_inside_one_item_starts_no_other() {
        thread_local!(static IS_WORKING: Cell<bool> = const { Cell::new(false) });
        let was_nested = collect(600, |_| {
            let was_working = IS_WORKING.replace(true);
            (0..64)
                .into_par_iter()
                .for_each(|_| std::thread::yield_now());
            IS_WORKING.set(was_working);
            was_working
        });
        assert!(!was_nested.contains(&true));
    }

    #[test]
    fn the_work_is_at_most_one_chunk_ahead_when_the_run_is_ended() {
        let started = AtomicUsize::new(0);
        let work = |_: &()| started.fetch_add(1, Ordering::Relaxed);
        run(&[(); 10 * CHUNK_ITEMS], work, |_, _| {
            Ok(ControlFlow::Break(()))
        })
        .unwrap();
        assert_eq!(started.into_inner(), CHUNK_ITEMS);
    }
}
