//! Notes on a sequence that can be played, but probably not as its author meant.

use super::Sequence;
use super::joints::{joint_tag, misspelt_joint};
use crate::problem::{Code, Problem, Problems};
use crate::text::Quoted;
use foldhash::HashSet;

impl Sequence {
    /// Notes on the tracks that move nothing because their names are one slip from a joint's.
    pub fn advice(&self) -> Problems {
        let mut notes = Problems::default();
        let mut noted_joints = HashSet::default();
        for track in self.tracks.iter().filter(|track| track.tag.is_none()) {
            let Some(joint) = misspelt_joint(&track.name) else {
                continue;
            };
            // Where the joint has a track of its own, this one is meant for something else.
            let has_track = joint_tag(joint).is_some_and(|tag| self.track(tag).is_some());
            if has_track || !noted_joints.insert(joint) {
                continue;
            }
            let message = format!(
                "the track {} names no joint, so it moves nothing; did you mean {}?",
                Quoted(&track.name),
                Quoted(joint)
            );
            notes.merge(Problem::whole_file(Code::MisspeltJoint, message).into());
        }
        notes
    }
}
