//! Reads avatar animations, binary and text, and `avatars.dat`.

mod advice;
pub mod avatars;
mod binary;
mod joints;
mod keys;
mod text;

pub use joints::{joint_name, joint_tag};

use crate::problem::{Code, Problem};
use foldhash::HashMap;
use glam::{Quat, Vec3};
use keys::{Keyframe, Keyframes};

/// No number in a real sequence is larger than this, and the bound keeps posed positions finite.
const LARGEST_NUMBER: f32 = 1e9;
/// The first byte of Worlds.com's packed sequences.
const PACKED_FORM: u8 = 0x01;
/// How much of a file is searched for the header of a text sequence, which comments may precede.
const HEADER_BYTES: usize = 4096;

/// How one joint moves.
#[derive(Clone, Debug)]
pub struct Track {
    pub name: String,
    /// The clump tag that the name stands for, if it is a known joint.
    pub tag: Option<i32>,
    pub rotations: Keyframes<Quat>,
    pub translations: Keyframes<Vec3>,
}

/// What replaces a joint's matrix at one moment.
#[derive(Clone, Copy, Debug)]
pub struct JointPose {
    pub rotation: Quat,
    pub translation: Vec3,
}

impl Track {
    fn new(
        name: String,
        rotations: Vec<Keyframe<Quat>>,
        translations: Vec<Keyframe<Vec3>>,
    ) -> Self {
        Track {
            tag: joint_tag(&name),
            name,
            rotations: Keyframes::new(rotations),
            translations: Keyframes::new(translations),
        }
    }

    pub fn at(&self, time: f32) -> JointPose {
        JointPose {
            rotation: self.rotations.at(time).unwrap_or_default(),
            translation: self.translations.at(time).unwrap_or_default(),
        }
    }
}

/// An avatar's animation, read from a `.seq` file.
#[derive(Clone, Debug)]
pub struct Sequence {
    pub(crate) tracks: Vec<Track>,
    /// For each tag, the index of its first track that has keys.
    track_indices: HashMap<i32, usize>,
    /// How far the whole avatar is from its rest position along X, Y and Z, in units.
    pub(crate) travel: [Keyframes<f32>; 3],
    duration: f32,
}

impl Sequence {
    fn new(tracks: Vec<Track>, travel: [Keyframes<f32>; 3], stated_duration: f32) -> Self {
        let mut duration = stated_duration.max(0.0);
        let mut track_indices = HashMap::default();
        for (index, track) in tracks.iter().enumerate() {
            duration = duration.max(track.rotations.end());
            if let Some(tag) = track.tag
                && !track.rotations.is_empty()
            {
                track_indices.entry(tag).or_insert(index);
            }
        }
        for axis in &travel {
            duration = duration.max(axis.end());
        }
        Sequence {
            tracks,
            track_indices,
            travel,
            duration,
        }
    }

    /// Reads either form from a file's bytes.
    pub fn parse(bytes: Vec<u8>) -> Result<Sequence, Problem> {
        let parsed = match bytes.first() {
            None => Err("the file is empty".to_owned()),
            Some(&binary::FIRST_BYTE) => binary::parse(&bytes),
            Some(&PACKED_FORM) => {
                Err("it is in Worlds.com's packed form, which is not read".to_owned())
            }
            Some(_) => text::parse(&crate::text::decode(bytes)),
        };
        parsed.map_err(|cause| {
            let message = format!("the sequence cannot be read: {cause}");
            Problem::whole_file(Code::BadSequence, message)
        })
    }

    /// Its length in seconds.
    pub fn duration(&self) -> f32 {
        self.duration
    }

    pub(crate) fn travel_at(&self, time: f32) -> Vec3 {
        let axes = self.travel.each_ref();
        Vec3::from(axes.map(|axis| axis.at(time).unwrap_or_default()))
    }

    /// The track that moves the clumps with a tag.
    pub(crate) fn track(&self, tag: i32) -> Option<&Track> {
        let &index = self.track_indices.get(&tag)?;
        Some(&self.tracks[index])
    }
}

/// Whether bytes start as a sequence does.
pub fn is_sequence(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(HEADER_BYTES)];
    binary::has_signature(start) || text::has_header(&crate::text::decode(start.to_vec()))
}
