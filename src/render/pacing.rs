//! Chooses between a full picture and a draft, for a view that is drawn again and again.

use super::view::Detail;
use std::time::{Duration, Instant};

/// Drafts are used only where a full picture has taken longer than this.
const SLOW_PICTURE: Duration = Duration::from_millis(100);
/// A view has come to rest when it has not moved for this long.
const REST: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, Default)]
enum Motion {
    #[default]
    NeverMoved,
    Moving,
    /// Since the first frame that found it unmoved. A slow draft thus does not pass for a rest.
    StillSince(Instant),
}

/// The history of one model's pictures.
#[derive(Debug, Default)]
pub struct FramePacer {
    is_slow: bool,
    motion: Motion,
}

impl FramePacer {
    pub fn record_full_picture(&mut self, duration: Duration) {
        self.is_slow = duration > SLOW_PICTURE;
    }

    /// Notes whether the view has moved since the last frame, and returns the detail for this one.
    pub fn start_frame(&mut self, has_moved: bool, now: Instant) -> Detail {
        if has_moved {
            self.motion = Motion::Moving;
        } else if let Motion::Moving = self.motion {
            self.motion = Motion::StillSince(now);
        }
        if self.is_slow && !self.time_to_rest(now).is_zero() {
            Detail::Draft
        } else {
            Detail::Full
        }
    }

    /// The least time until the view can have come to rest.
    pub fn time_to_rest(&self, now: Instant) -> Duration {
        match self.motion {
            Motion::NeverMoved => Duration::ZERO,
            Motion::Moving => REST,
            Motion::StillSince(since) => (since + REST).saturating_duration_since(now),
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
        assert_eq!(pacer.start_frame(false, start), Detail::Full);
        assert_eq!(pacer.start_frame(true, start), Detail::Draft);

        let after_slow_draft = start + REST * 3;
        assert_eq!(pacer.start_frame(false, after_slow_draft), Detail::Draft);
        let rested = after_slow_draft + REST;
        assert_eq!(pacer.start_frame(false, rested), Detail::Full);

        pacer.record_full_picture(SLOW_PICTURE / 2);
        assert_eq!(pacer.start_frame(true, rested), Detail::Full);
    }
}
