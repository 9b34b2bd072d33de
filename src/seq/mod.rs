//! Reads avatar animations, binary and text, and `avatars.dat`.

pub mod avatars;
mod binary;
mod joints;
mod text;

pub use joints::{joint_name, joint_tag};

use crate::problem::{Code, Problem};
use glam::{Quat, Vec3};

/// A value that can be blended between two keys.
pub trait Blend: Copy {
    fn blend(self, other: Self, part: f32) -> Self;
}

impl Blend for f32 {
    fn blend(self, other: f32, part: f32) -> f32 {
        self * (1.0 - part) + other * part
    }
}

impl Blend for Vec3 {
    fn blend(self, other: Vec3, part: f32) -> Vec3 {
        self.lerp(other, part)
    }
}

impl Blend for Quat {
    fn blend(self, other: Quat, part: f32) -> Quat {
        self.slerp(other, part).normalize()
    }
}

/// Values at strictly rising times in seconds, from 0 on.
#[derive(Clone, Debug, Default)]
pub struct Keys<T>(Vec<(f32, T)>);

impl<T: Blend> Keys<T> {
    fn new(mut keys: Vec<(f32, T)>) -> Self {
        keys.iter_mut().for_each(|(time, _)| *time = time.max(0.0));
        keys.sort_by(|a, b| a.0.total_cmp(&b.0));
        keys.dedup_by_key(|(time, _)| *time);
        Keys(keys)
    }

    pub fn times(&self) -> impl DoubleEndedIterator<Item = f32> {
        self.0.iter().map(|&(time, _)| time)
    }

    /// The value at a time; the first and the last hold beyond their ends.
    pub fn at(&self, time: f32) -> Option<T> {
        let next = self.0.partition_point(|&(key, _)| key <= time);
        match (self.0[..next].last(), self.0.get(next)) {
            (Some(&(start, from)), Some(&(end, to))) => {
                Some(from.blend(to, (time - start) / (end - start)))
            }
            (Some(&(_, value)), None) | (None, Some(&(_, value))) => Some(value),
            (None, None) => None,
        }
    }
}

/// How one joint moves.
#[derive(Clone, Debug)]
pub struct Track {
    pub name: String,
    /// The clump tag that the name stands for, if it is a known joint.
    pub tag: Option<i32>,
    pub rotations: Keys<Quat>,
    pub offsets: Keys<Vec3>,
}

impl Track {
    fn new(name: String, rotations: Vec<(f32, Quat)>, offsets: Vec<(f32, Vec3)>) -> Self {
        Track {
            tag: joint_tag(&name),
            name,
            rotations: Keys::new(rotations),
            offsets: Keys::new(offsets),
        }
    }

    /// The turn and the shift that replace the joint's matrix; `None` if the track has no keys.
    pub fn at(&self, time: f32) -> Option<(Quat, Vec3)> {
        Some((
            self.rotations.at(time)?,
            self.offsets.at(time).unwrap_or_default(),
        ))
    }
}

/// An avatar's animation, read from a `.seq` file.
#[derive(Clone, Debug)]
pub struct Sequence {
    pub(crate) tracks: Vec<Track>,
    /// How far the whole avatar is from its rest position along X, Y and Z, in units.
    pub(crate) travel: [Keys<f32>; 3],
    duration: f32,
}

impl Sequence {
    fn new(tracks: Vec<Track>, travel: [Keys<f32>; 3], stated_duration: f32) -> Self {
        let ends = tracks
            .iter()
            .map(|track| track.rotations.times().next_back())
            .chain(travel.iter().map(|keys| keys.times().next_back()));
        let duration = ends.flatten().fold(stated_duration.max(0.0), f32::max);
        Sequence {
            tracks,
            travel,
            duration,
        }
    }

    /// Reads either form from a file's bytes.
    pub fn parse(bytes: Vec<u8>) -> Result<Sequence, Problem> {
        let parsed = match bytes.first() {
            None => Err("the file is empty".to_owned()),
            Some(0x7f) => binary::parse(&bytes),
            Some(0x01) => {
                Err("it is in Worlds.com's packed form, which is undocumented".to_owned())
            }
            Some(_) => text::parse(&crate::text::decode(bytes)),
        };
        parsed.map_err(|cause| {
            Problem::whole_file(
                Code::BadSequence,
                format!("the sequence cannot be read: {cause}"),
            )
        })
    }

    /// Its length in seconds.
    pub fn duration(&self) -> f32 {
        self.duration
    }

    pub(crate) fn travel_at(&self, time: f32) -> Vec3 {
        Vec3::from(
            self.travel
                .each_ref()
                .map(|keys| keys.at(time).unwrap_or_default()),
        )
    }

    /// The track that moves the clumps with a tag.
    pub(crate) fn track(&self, tag: i32) -> Option<&Track> {
        self.tracks
            .iter()
            .find(|track| track.tag == Some(tag) && track.at(0.0).is_some())
    }
}

/// Whether bytes start as a sequence does.
pub fn is_sequence(bytes: &[u8]) -> bool {
    binary::has_magic(bytes)
        || bytes
            .get(..4)
            .is_some_and(|start| start.eq_ignore_ascii_case(b"AWSQ"))
}

/// No avatar travels further than this, and the bound keeps posed positions finite.
const FARTHEST: f32 = 1e9;
