//! Decides when the next frame runs. While nothing asks for one, the program sleeps.

use std::time::{Duration, Instant};

/// The least time between the frames of an occluded window. They are not drawn, so no vertical sync holds them back,
/// and an animation would take a whole core. They still run, so that a saved file is loaded while its editor covers
/// the window.
const OCCLUDED_INTERVAL: Duration = Duration::from_millis(250);

pub struct FrameSchedule {
    /// The earliest time for which a frame has been requested.
    requested: Option<Instant>,
    last_frame: Instant,
    is_occluded: bool,
}

impl FrameSchedule {
    pub fn new(now: Instant) -> FrameSchedule {
        FrameSchedule {
            requested: None,
            last_frame: now,
            is_occluded: false,
        }
    }

    pub fn request(&mut self, at: Instant) {
        if self.requested.is_none_or(|earlier| at < earlier) {
            self.requested = Some(at);
        }
    }

    /// Whether nothing of the window can be seen, as when another one covers it.
    pub fn is_occluded(&self) -> bool {
        self.is_occluded
    }

    pub fn set_occluded(&mut self, is_occluded: bool) {
        self.is_occluded = is_occluded;
        if !is_occluded {
            // The frames that were left undrawn may have changed the picture.
            self.request(self.last_frame);
        }
    }

    /// A frame meets all requests. Whatever still needs a later one asks again during it.
    pub fn start_frame(&mut self, now: Instant) {
        self.requested = None;
        self.last_frame = now;
    }

    pub fn next_frame(&self) -> Option<Instant> {
        let requested = self.requested?;
        if self.is_occluded {
            return Some(requested.max(self.last_frame + OCCLUDED_INTERVAL));
        }
        Some(requested)
    }

    /// Whether it is time for a frame. It says so only once for each.
    pub fn take_due_frame(&mut self, now: Instant) -> bool {
        let is_due = self.next_frame().is_some_and(|at| at <= now);
        if is_due {
            self.requested = None;
        }
        is_due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn the_earliest_request_is_met_once() {
        let start = Instant::now();
        let mut schedule = FrameSchedule::new(start);
        assert_eq!(schedule.next_frame(), None);
        for seconds in [2, 1, 3] {
            schedule.request(start + seconds * SECOND);
        }
        assert!(!schedule.take_due_frame(start));
        assert!(schedule.take_due_frame(start + SECOND));
        assert_eq!(schedule.next_frame(), None);
    }

    #[test]
    fn an_occluded_window_is_slowed_down_and_drawn_at_once_when_it_shows() {
        let start = Instant::now();
        let mut schedule = FrameSchedule::new(start);
        schedule.set_occluded(true);
        schedule.request(start);
        assert_eq!(schedule.next_frame(), Some(start + OCCLUDED_INTERVAL));

        schedule.start_frame(start + SECOND);
        assert_eq!(schedule.next_frame(), None);
        schedule.set_occluded(false);
        assert!(schedule.take_due_frame(start + SECOND));
    }
}
