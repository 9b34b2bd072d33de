//! The animation that is playing.

use crate::assets::FileRef;
use crate::scene::Moment;
use crate::seq::Sequence;
use std::sync::Arc;

#[derive(Clone)]
pub struct Player {
    pub label: String,
    pub item: FileRef,
    pub sequence: Arc<Sequence>,
    pub time: f32,
    pub speed: f32,
    pub is_playing: bool,
    /// The tracks that found no joint in the model.
    pub idle_tracks: Vec<String>,
}

impl Player {
    pub fn new(label: String, item: FileRef, sequence: Sequence) -> Player {
        let is_playing = sequence.duration() > 0.0;
        Player {
            label,
            item,
            sequence: Arc::new(sequence),
            time: 0.0,
            speed: 1.0,
            is_playing,
            idle_tracks: Vec::new(),
        }
    }

    pub fn moment(&self) -> Moment<'_> {
        Moment {
            sequence: &self.sequence,
            time: self.time,
        }
    }

    pub fn play_or_pause(&mut self) {
        self.is_playing = !self.is_playing;
        if self.is_playing && self.time >= self.sequence.duration() {
            self.time = 0.0;
        }
    }

    pub fn advance(&mut self, seconds: f32, loops: bool) {
        let (time, duration) = (self.time + seconds * self.speed, self.sequence.duration());
        match self.is_playing {
            false => {}
            true if time < duration => self.time = time,
            true if loops && duration > 0.0 => self.time = time % duration,
            true => (self.time, self.is_playing) = (duration, false),
        }
    }
}
