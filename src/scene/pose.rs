//! Where every node is. Animation changes these matrices and nothing else.

use super::Scene;
use crate::math;
use crate::seq::Sequence;
use crate::tree::NodeId;
use foldhash::HashMap;
use glam::Affine3;
use index_vec::IndexVec;

/// A point in an animation.
#[derive(Clone, Copy, Debug)]
pub struct Moment<'a> {
    /// The animation.
    pub sequence: &'a Sequence,
    /// Seconds from its start. Past its end, the last pose holds.
    pub time: f32,
}

/// Each node's matrix, from its own space to the model's.
pub type Pose = IndexVec<NodeId, Affine3>;

impl Scene {
    /// The pose at a moment, or at rest.
    pub fn pose(&self, moment: Option<Moment<'_>>) -> Pose {
        let mut joints = HashMap::default();
        let mut pose = Pose::default();
        for (id, node) in self.nodes.iter_enumerated() {
            let moved =
                moment
                    .zip(self.joint_tag(id))
                    .and_then(|(Moment { sequence, time }, tag)| {
                        *joints
                            .entry(tag)
                            .or_insert_with(|| sequence.track(tag)?.at(time))
                    });
            let world = match (node.parent, moved) {
                (None, _) => Affine3::from_translation(
                    moment
                        .map(|at| at.sequence.travel_at(at.time))
                        .unwrap_or_default(),
                ),
                (Some(parent), None) => pose[parent] * node.local(&self.tree),
                (Some(parent), Some((turn, offset))) => {
                    pose[parent]
                        * node.modelling(&self.tree)
                        * Affine3::from_rotation_translation(turn, offset)
                }
            };
            // The rest pose is known to be finite; a joint that is replaced may have been what kept it so.
            let is_sound = moment.is_none() || math::stays_finite(&world, self.reaches[node.group]);
            pose.push(if is_sound { world } else { Affine3::ZERO });
        }
        pose
    }

    /// The names of a sequence's tracks that move nothing in this model.
    pub fn idle_tracks<'a>(&self, sequence: &'a Sequence) -> Vec<&'a str> {
        let tags: foldhash::HashSet<i32> = self
            .nodes
            .indices()
            .filter_map(|node| self.joint_tag(node))
            .collect();
        let idle = sequence
            .tracks
            .iter()
            .filter(|track| track.tag.is_none_or(|tag| !tags.contains(&tag)));
        idle.map(|track| track.name.as_str()).collect()
    }
}
