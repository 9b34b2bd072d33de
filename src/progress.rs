//! How far a load has come, and the way to cancel it from another thread.

use crate::problem::{Code, Problem};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

/// Shared between the thread that loads a model and the one that waits for it.
#[derive(Debug, Default)]
pub struct Progress {
    /// The bits of an `f32` from 0 to 1.
    fraction: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// Records the fraction that is done. The error ends a load that has been cancelled.
    pub fn report(&self, fraction: f32) -> Result<(), Problem> {
        self.fraction.store(fraction.to_bits(), Ordering::Relaxed);
        self.check_cancelled()
    }

    /// The error ends a load that has been cancelled.
    pub fn check_cancelled(&self) -> Result<(), Problem> {
        if self.is_cancelled() {
            return Err(Problem::whole_file(
                Code::UnreadableFile,
                "the load was cancelled",
            ));
        }
        Ok(())
    }

    /// The fraction that was last reported.
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.fraction.load(Ordering::Relaxed))
    }

    /// Asks the load to stop at its next report.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether nobody waits for the result any longer.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}
