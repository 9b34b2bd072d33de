//! Works out an avatar's bones: one for each joint, and one for each other clump that has a tag to keep.
//!
//! A script may scale and mirror anywhere, but editors want bones that only turn. So a uniform scale, and a mirror,
//! which is a scale of -1 with a rotation, go into the vertices. Only an uneven scale stays, as a bone of its own,
//! since it changes how the joints below it move.

use super::decompose::{Trs, decompose, rigid_part};
use super::rig::JointFrame;
use crate::scene::{Pose, Scene};

use crate::seq;
use crate::tree::NodeId;
use glam::{Affine3, DAffine3, DMat3, Mat3, Quat, Vec3};
use index_vec::IndexVec;

/// How far from a rotation a matrix may be, since some exporters write only four decimals.
const ROTATION_TOLERANCE: f64 = 1e-3;
/// Axes are flattened if they span less than this part of the cube of the longest.
const SMALLEST_RELATIVE_VOLUME: f64 = 1e-6;

index_vec::define_index_type! {
    /// glTF numbers the joints of a skin with 16 bits.
    pub struct BoneId = u16;
}

pub struct Bone {
    pub name: String,
    pub parent: Option<BoneId>,
    /// Within its parent, at rest.
    pub transform: Trs,
    /// At rest.
    pub model_from_bone: DAffine3,
    pub tag: Option<i32>,
    pub joint: Option<BoneJoint>,
}

/// What makes a bone one that sequences move.
pub struct BoneJoint {
    pub frame: JointFrame,
    /// The clump's axes in the model's space, before its joint matrix.
    pub model_axes: Mat3,
    pub joint_matrix: Affine3,
}

pub struct Armature {
    /// Parents come before their children.
    pub bones: IndexVec<BoneId, Bone>,
    /// The bone that carries each node's faces.
    pub bone_of_node: IndexVec<NodeId, BoneId>,
    pub rest_pose: Pose,
}

impl Armature {
    pub const ROOT: BoneId = BoneId::from_raw_unchecked(0);

    /// The armature of an avatar, or `None` if bones cannot move as its joints do.
    pub fn build(scene: &Scene) -> Option<Armature> {
        let root = Bone {
            name: "root".to_owned(),
            parent: None,
            transform: Trs::IDENTITY,
            model_from_bone: DAffine3::IDENTITY,
            tag: scene.group(Scene::ROOT).tag,
            joint: None,
        };
        let mut armature = Armature {
            bones: index_vec::index_vec![root],
            bone_of_node: IndexVec::with_capacity(scene.nodes.len()),
            rest_pose: scene.pose(None),
        };
        for (id, node) in scene.nodes.iter_enumerated() {
            let bone = match (node.parent, scene.joint_tag(id)) {
                (None, _) => Armature::ROOT,
                (Some(parent), Some(tag)) => armature.add_joint(scene, id, parent, tag)?,
                (Some(parent), None) => armature.add_clump(scene, id, parent)?,
            };
            armature.bone_of_node.push(bone);
        }
        Some(armature)
    }

    /// Gives the bone for a node that no sequence moves. That is its parent's, unless it has a tag.
    fn add_clump(&mut self, scene: &Scene, node: NodeId, parent: NodeId) -> Option<BoneId> {
        let parent_bone = self.bone_of_node[parent];
        let Some(tag) = scene.group(node).tag else {
            return Some(parent_bone);
        };
        let parent_from_model = self.bones[parent_bone].model_from_bone.inverse();
        let position = self.rest_pose[node].translation.as_dvec3();
        let transform = Trs {
            translation: parent_from_model.transform_point3(position),
            ..Trs::IDENTITY
        };
        let name = scene.label(node, true).to_owned();
        let bone = self.add_bone(name, parent_bone, transform)?;
        self.bones[bone].tag = Some(tag);
        Some(bone)
    }

    fn add_joint(
        &mut self,
        scene: &Scene,
        node: NodeId,
        parent: NodeId,
        tag: i32,
    ) -> Option<BoneId> {
        let name = seq::joint_name(tag)?;
        let joint_matrix = scene.group(node).joint.as_deref().copied();
        let joint_matrix = joint_matrix.unwrap_or_default();
        if !is_rotation(joint_matrix.matrix3.as_dmat3()) {
            return None;
        }
        let model_from_clump = self.rest_pose[parent] * scene.nodes[node].modelling(&scene.tree);
        let mut unscaled = model_from_clump.as_daffine3();
        let unit = uniform_scale(unscaled.matrix3)?;
        unscaled.matrix3 /= unit;

        let mut parent_bone = self.bone_of_node[parent];
        let local = self.bones[parent_bone].model_from_bone.inverse() * unscaled;
        let mut frame = JointFrame {
            tag,
            origin: Vec3::ZERO,
            axes: Quat::IDENTITY,
            unit: unit as f32,
            rest: rigid_part(joint_matrix),
        };
        if is_rotation(local.matrix3) {
            let placement = rigid_part(local.as_affine3());
            frame.origin = placement.translation;
            frame.axes = placement.rotation;
        } else {
            for transform in decompose(local) {
                parent_bone = self.add_bone(format!("{name} placement"), parent_bone, transform)?;
            }
        }

        let bone = self.add_bone(name.to_owned(), parent_bone, frame.rest_transform())?;
        self.bones[bone].tag = Some(tag);
        self.bones[bone].joint = Some(BoneJoint {
            frame,
            model_axes: model_from_clump.matrix3,
            joint_matrix,
        });
        Some(bone)
    }

    fn add_bone(&mut self, name: String, parent: BoneId, transform: Trs) -> Option<BoneId> {
        if self.bones.len() >= BoneId::MAX_INDEX {
            return None;
        }
        Some(self.bones.push(Bone {
            name,
            parent: Some(parent),
            transform,
            model_from_bone: self.bones[parent].model_from_bone * transform.to_affine(),
            tag: None,
            joint: None,
        }))
    }
}

fn is_rotation(matrix: DMat3) -> bool {
    let squared = matrix.transpose() * matrix;
    matrix.determinant() > 0.0 && squared.abs_diff_eq(DMat3::IDENTITY, ROTATION_TOLERANCE)
}

/// The uniform scale that changes volumes as the matrix does, or `None` if the matrix flattens them.
fn uniform_scale(matrix: DMat3) -> Option<f64> {
    let axes = [matrix.x_axis, matrix.y_axis, matrix.z_axis];
    let longest = axes.iter().map(|axis| axis.length()).fold(0.0, f64::max);
    let volume = matrix.determinant();
    (volume.abs() > SMALLEST_RELATIVE_VOLUME * longest.powi(3)).then(|| volume.cbrt())
}
