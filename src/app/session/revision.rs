//! A cheap way to tell that something has changed.

use std::sync::atomic::{AtomicU64, Ordering};

/// Stands for one state of something, so that what is made from it is made only once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Revision(u64);

impl Revision {
    /// A revision that is unlike all others.
    pub fn next() -> Revision {
        static LATEST: AtomicU64 = AtomicU64::new(0);
        Revision(LATEST.fetch_add(1, Ordering::Relaxed))
    }
}
