//! The animation that is playing.

use crate::assets::FileRef;
use crate::scene::Moment;
use crate::seq::Sequence;
use std::sync::Arc;

/// The rate at which Active Worlds counts a sequence's frames.
pub const FRAMES_PER_SECOND: f32 = 30.0;

/// A sequence's file, and what to call it.
#[derive(Clone)]
pub struct SequenceRequest {
    pub label: String,
    pub file: FileRef,
}

impl From<FileRef> for SequenceRequest {
    fn from(file: FileRef) -> Self {
        let label = crate::assets::names::stem(&file.name()).to_owned();
        SequenceRequest { label, file }
    }
}

#[derive(Clone)]
pub struct Playback {
    pub request: SequenceRequest,
    pub sequence: Arc<Sequence>,
    /// Seconds from the start.
    pub time: f32,
    pub speed: f32,
    pub is_playing: bool,
    /// The names of the tracks that found no joint in the model.
    pub unmatched_tracks: Vec<String>,
    /// The frames in which any joint has a key, counted from 0 and in order.
    pub key_frames: Vec<u32>,
}

impl Playback {
    pub fn new(request: SequenceRequest, sequence: Sequence) -> Playback {
        let mut key_frames = Vec::new();
        for track in &sequence.tracks {
            key_frames.extend(track.rotations.times().map(frame_at));
        }
        key_frames.sort_unstable();
        key_frames.dedup();
        Playback {
            request,
            is_playing: sequence.duration() > 0.0,
            sequence: Arc::new(sequence),
            time: 0.0,
            speed: 1.0,
            unmatched_tracks: Vec::new(),
            key_frames,
        }
    }

    pub fn moment(&self) -> Moment<'_> {
        Moment {
            sequence: &self.sequence,
            time: self.time,
        }
    }

    /// The frame that is showing, counted from 0.
    pub fn frame(&self) -> u32 {
        frame_at(self.time)
    }

    pub fn last_frame(&self) -> u32 {
        frame_at(self.sequence.duration())
    }

    /// Pauses at a frame.
    pub fn go_to_frame(&mut self, frame: u32) {
        self.is_playing = false;
        self.time = (frame as f32 / FRAMES_PER_SECOND).min(self.sequence.duration());
    }

    pub fn play_or_pause(&mut self) {
        self.is_playing = !self.is_playing;
        if self.is_playing && self.time >= self.sequence.duration() {
            self.time = 0.0;
        }
    }

    pub fn advance(&mut self, seconds: f32, loops: bool) {
        if !self.is_playing {
            return;
        }
        let duration = self.sequence.duration();
        self.time += seconds * self.speed;
        if self.time < duration {
            return;
        }
        if loops && duration > 0.0 {
            self.time %= duration;
        } else {
            self.time = duration;
            self.is_playing = false;
        }
    }
}

fn frame_at(seconds: f32) -> u32 {
    (seconds * FRAMES_PER_SECOND).round() as u32
}
