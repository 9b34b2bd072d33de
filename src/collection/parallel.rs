//! Shares loads among the cores, with a bound on memory.

use crate::limits;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Items are worked on in chunks of this many, which bounds the results that wait in memory.
pub const CHUNK_ITEMS: usize = 256;

/// Like `par_iter().map()`, but with at most [`limits::PARALLEL_LOADS`] items under way, and one to a thread.
///
/// A load uses rayon too. With `par_iter`, a thread that waits inside one load would steal and start another, so
/// memory would have no bound, and the second load could wait for a cache entry that the first is filling. A broadcast
/// cannot be stolen. Threads that find no item left go on to help with the loads that are still running.
pub fn map_in_parallel<Item: Sync, Output: Send>(
    items: &[Item],
    work: impl Fn(&Item) -> Output + Sync,
) -> Vec<Output> {
    let next_index = AtomicUsize::new(0);
    let results_by_thread = rayon::broadcast(|thread| {
        let mut results = Vec::new();
        if thread.index() >= limits::PARALLEL_LOADS {
            return results;
        }
        loop {
            let index = next_index.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else {
                return results;
            };
            results.push((index, work(item)));
        }
    });
    let mut results: Vec<_> = results_by_thread.into_iter().flatten().collect();
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
