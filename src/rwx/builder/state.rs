//! The matrices and the material in force at a point in a script.

use super::material::CurrentMaterial;
use crate::rwx::statement::{BlockKind, MatrixKind};
use crate::tree::GroupId;
use glam::{Affine3, Vec3};

#[derive(Clone, Copy)]
pub struct ScriptState {
    /// The file, clump or prototype that new geometry belongs to.
    pub group: GroupId,
    /// Where the group's vertices start in the builder's stack of numbered vertices.
    pub first_vertex: usize,
    pub current: Affine3,
    pub joint: Affine3,
    pub prelight: Vec3,
    pub material: CurrentMaterial,
}

impl ScriptState {
    /// The state at the start of a file, clump or prototype.
    pub fn new(group: GroupId, first_vertex: usize, material: CurrentMaterial) -> Self {
        ScriptState {
            group,
            first_vertex,
            current: Affine3::IDENTITY,
            joint: Affine3::IDENTITY,
            prelight: Vec3::ZERO,
            material,
        }
    }

    pub fn matrix_mut(&mut self, kind: MatrixKind) -> &mut Affine3 {
        match kind {
            MatrixKind::Current => &mut self.current,
            MatrixKind::Joint => &mut self.joint,
        }
    }

    /// Takes back what a block of that kind saves.
    pub fn restore(&mut self, block: BlockKind, saved: &ScriptState) {
        match block {
            BlockKind::Model => {}
            BlockKind::Clump | BlockKind::Proto => *self = *saved,
            BlockKind::Transform => self.current = saved.current,
            BlockKind::JointTransform => self.joint = saved.joint,
            BlockKind::Material => self.material = saved.material,
        }
    }
}
