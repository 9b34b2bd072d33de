//! The line of news that floats over the view.

use crate::text::printable;
use std::time::{Duration, Instant};

/// How long news stays. A failure stays until it is dismissed or put right.
const NEWS_LIFETIME: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoticeKind {
    News,
    /// The next model or sequence that opens takes it away.
    Failure,
    /// Only the user takes it away, since no model that opens puts it right.
    LastingFailure,
}

#[derive(Clone, Debug)]
pub struct Notice {
    pub kind: NoticeKind,
    pub text: String,
    shows_at: Instant,
}

impl Notice {
    pub fn new(kind: NoticeKind, text: &str) -> Notice {
        Notice {
            kind,
            text: printable(text),
            shows_at: Instant::now(),
        }
    }

    /// The same notice, kept back for a while in case its cause goes away.
    pub fn delayed(mut self, delay: Duration) -> Notice {
        self.shows_at += delay;
        self
    }

    pub fn is_showing(&self) -> bool {
        let Some(age) = Instant::now().checked_duration_since(self.shows_at) else {
            return false;
        };
        self.kind != NoticeKind::News || age < NEWS_LIFETIME
    }

    /// How long it is until the notice appears or disappears by itself.
    pub fn time_to_change(&self) -> Option<Duration> {
        let now = Instant::now();
        if now < self.shows_at {
            return Some(self.shows_at - now);
        }
        if self.kind != NoticeKind::News {
            return None;
        }
        (self.shows_at + NEWS_LIFETIME).checked_duration_since(now)
    }
}
