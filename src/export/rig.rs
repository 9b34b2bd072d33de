//! The glTF nodes that an animation may move, whether they are plain nodes or the bones of a skin.

use super::decompose::Trs;
use crate::seq::JointPose;
use glam::{DVec3, Quat, Vec3};
use gltf_json::{Index, Node};

pub struct Rig {
    /// The node that a sequence's travel moves.
    pub root: Index<Node>,
    pub joints: Vec<RigJoint>,
    /// Metres to a unit.
    pub scale: f32,
}

pub struct RigJoint {
    pub node: Index<Node>,
    pub frame: JointFrame,
}

/// How a joint's pose becomes the translation and the rotation of its glTF node.
#[derive(Clone, Copy)]
pub struct JointFrame {
    pub tag: i32,
    /// The joint's pivot within the node's parent, in units.
    pub origin: Vec3,
    /// The joint's axes within the node's parent.
    pub axes: Quat,
    /// The scale that the script has at the joint and the node has not. It is negative under a mirror.
    pub unit: f32,
    /// The pose that it has unless a sequence moves it.
    pub rest: JointPose,
}

impl JointFrame {
    pub fn rotation(&self, pose: JointPose) -> Quat {
        (self.axes * pose.rotation).normalize()
    }

    pub fn translation(&self, pose: JointPose) -> Vec3 {
        self.origin + self.axes * pose.translation * self.unit
    }

    pub fn rest_transform(&self) -> Trs {
        Trs {
            translation: self.translation(self.rest).as_dvec3(),
            rotation: self.rotation(self.rest).as_dquat(),
            scale: DVec3::ONE,
        }
    }
}
