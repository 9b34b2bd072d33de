//! Chooses between a full picture and a draft, for a view that is drawn again and again.

use super::view::Detail;
use std::time::{Duration, Instant};

/// Drafts are used only where a full picture has taken longer than this.
const SLOW_PICTURE: Duration = Duration::from_millis(100);
/// A view has come to rest when it has not moved for this long.
const REST: Duration = Duration::from_millis(200);

/// The history of one model's pictures.
#[derive(Debug, Default)]
pub struct FramePacer {
    is_slow: bool,
    /// When the view will have come to rest, unless it moves again.
    rests_at: Option<Instant>,
}

impl FramePacer {
    pub fn record_full_picture(&mut self, duration: Duration) {
        self.is_slow = duration > SLOW_PICTURE;
    }

    pub fn record_movement(&mut self, now: Instant) {
        self.rests_at = Some(now + REST);
    }

    pub fn detail(&self, now: Instant) -> Detail {
        if self.is_slow && !self.time_to_rest(now).is_zero() {
            Detail::Draft
        } else {
            Detail::Full
        }
    }

    pub fn time_to_rest(&self, now: Instant) -> Duration {
        match self.rests_at {
            Some(rests_at) => rests_at.saturating_duration_since(now),
            None => Duration::ZERO,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_slow_view_that_moves_gets_drafts() {
        let start = Instant::now();
        let mut pacer = FramePacer::default();
        pacer.record_full_picture(SLOW_PICTURE * 2);
        assert_eq!(pacer.detail(start), Detail::Full);

        pacer.record_movement(start);
        assert_eq!(pacer.detail(start + REST / 2), Detail::Draft);
        assert_eq!(pacer.detail(start + REST), Detail::Full);

        pacer.record_full_picture(SLOW_PICTURE / 2);
        assert_eq!(pacer.detail(start), Detail::Full);
    }
}
