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

impl Moment<'_> {
    /// The matrix that replaces the joint matrix of the clumps with a tag, if the sequence moves them.
    fn joint_matrix(self, tag: i32) -> Option<Affine3> {
        let joint = self.sequence.track(tag)?.at(self.time);
        Some(Affine3::from_rotation_translation(
            joint.rotation,
            joint.translation,
        ))
    }
}

/// Each node's matrix, from its own space to the model's.
pub type Pose = IndexVec<NodeId, Affine3>;

impl Scene {
    /// The pose at a moment, or at rest.
    pub fn pose(&self, moment: Option<Moment<'_>>) -> Pose {
        match moment {
            Some(moment) => self.animated_pose(moment),
            None => self.rest_pose(),
        }
    }

    fn rest_pose(&self) -> Pose {
        let mut pose = Pose::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let model_from_node = match node.parent {
                Some(parent) => pose[parent] * node.local(&self.tree),
                None => Affine3::IDENTITY,
            };
            pose.push(model_from_node);
        }
        pose
    }

    fn animated_pose(&self, moment: Moment<'_>) -> Pose {
        // Many nodes may have the same tag, and its keys are interpolated only once.
        let mut joint_matrices = HashMap::default();
        let mut pose = Pose::with_capacity(self.nodes.len());
        for (id, node) in self.nodes.iter_enumerated() {
            let joint_matrix = self.joint_tag(id).and_then(|tag| {
                let known = joint_matrices.entry(tag);
                *known.or_insert_with(|| moment.joint_matrix(tag))
            });
            let model_from_node = match (node.parent, joint_matrix) {
                (None, _) => Affine3::from_translation(moment.sequence.travel_at(moment.time)),
                (Some(parent), None) => pose[parent] * node.local(&self.tree),
                (Some(parent), Some(joint)) => pose[parent] * node.modelling(&self.tree) * joint,
            };
            // The rest pose is known to be finite, but a joint that is replaced may have been what kept it so.
            if math::stays_finite(&model_from_node, self.reaches[node.group]) {
                pose.push(model_from_node);
            } else {
                pose.push(Affine3::ZERO);
            }
        }
        pose
    }
}
