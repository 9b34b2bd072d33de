//! Decides what to do when the graphics device fails.
//!
//! Failures are counted by how close together they are, not by whether a frame succeeds between them. A model that
//! hangs the driver is drawn without an error, and only a later frame learns of the reset.

use std::time::{Duration, Instant};

/// A failure that comes this long after the last one has nothing to do with it.
const UNRELATED_AFTER: Duration = Duration::from_secs(30);

/// From this many related failures on, the model is taken for their cause.
const FAILURES_TO_BLAME_MODEL: u32 = 3;

/// With this many, and no model left to blame, the program ends.
const FAILURES_TO_GIVE_UP: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recovery {
    /// Open another device at once.
    Restart,
    /// Give the driver some time first.
    Wait,
    /// Go on without the model.
    CloseModel,
    GiveUp,
}

#[derive(Default)]
pub struct FailureHistory {
    related_failures: u32,
    latest: Option<Instant>,
}

impl FailureHistory {
    pub fn record(&mut self, now: Instant, has_model: bool) -> Recovery {
        let is_related = self
            .latest
            .is_some_and(|latest| now - latest < UNRELATED_AFTER);
        if !is_related {
            self.related_failures = 0;
        }
        self.related_failures += 1;
        self.latest = Some(now);

        match self.related_failures {
            1 => Recovery::Restart,
            FAILURES_TO_BLAME_MODEL.. if has_model => Recovery::CloseModel,
            FAILURES_TO_GIVE_UP.. => Recovery::GiveUp,
            _ => Recovery::Wait,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn failures_in_a_row_close_the_model_and_then_the_program() {
        let now = Instant::now();
        let mut history = FailureHistory::default();
        assert_eq!(history.record(now, true), Recovery::Restart);
        assert_eq!(history.record(now, true), Recovery::Wait);
        assert_eq!(history.record(now, true), Recovery::CloseModel);
        for _ in 4..FAILURES_TO_GIVE_UP {
            assert_eq!(history.record(now, false), Recovery::Wait);
        }
        assert_eq!(history.record(now, false), Recovery::GiveUp);
    }

    #[test]
    fn failures_far_apart_never_add_up() {
        let start = Instant::now();
        let mut history = FailureHistory::default();
        for index in 0..2 * FAILURES_TO_GIVE_UP {
            let now = start + index * UNRELATED_AFTER;
            assert_eq!(history.record(now, true), Recovery::Restart);
        }
    }
}
