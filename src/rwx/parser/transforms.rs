//! Reads the commands that change the current matrix and the joint matrix.

use super::{Parsed, Parser, TokenListener};
use crate::rwx::fault::FaultKind;
use crate::rwx::statement::{MatrixKind, Statement};
use crate::tree::Extension;
use glam::{Affine3, DAffine3, DVec3, Mat4, Vec3};

/// An entry of a rotation matrix that is smaller than this is rounding error.
const ROUNDING_ERROR: f64 = 1e-12;

impl<'a, L: TokenListener> Parser<'a, '_, L> {
    pub(super) fn identity(&mut self, kind: MatrixKind) -> Statement<'a> {
        Statement::ReplaceMatrix(kind, self.store(Affine3::IDENTITY))
    }

    pub(super) fn translate(&mut self, kind: MatrixKind) -> Parsed<Statement<'a>> {
        let matrix = Affine3::from_translation(self.vector()?);
        if kind == MatrixKind::Current {
            return Ok(Statement::Translate(self.store(matrix)));
        }
        self.emit(Statement::UsesExtension(Extension::TranslateJoint));
        Ok(Statement::MultiplyMatrix(kind, self.store(matrix)))
    }

    pub(super) fn rotate(&mut self, kind: MatrixKind) -> Parsed<Statement<'a>> {
        let axis = self.vector()?;
        let degrees = self.number()?;
        if has_angle_first(axis, degrees) {
            self.emit(Statement::AngleFirst);
        }
        let Some(axis) = axis.as_dvec3().try_normalize() else {
            self.fault(FaultKind::ZeroAxis, self.spelling);
            return Ok(Statement::NoEffect);
        };
        let matrix = rotation(axis, degrees);
        Ok(Statement::MultiplyMatrix(kind, self.store(matrix)))
    }

    pub(super) fn scale(&mut self) -> Parsed<Statement<'a>> {
        let matrix = Affine3::from_scale(self.vector()?);
        let index = self.store(matrix);
        Ok(Statement::MultiplyMatrix(MatrixKind::Current, index))
    }

    /// The fourth number of each four is ignored, since a script's matrices are always affine.
    pub(super) fn transform(&mut self, kind: MatrixKind) -> Parsed<Statement<'a>> {
        let mut numbers = [0.0; 16];
        for number in &mut numbers {
            *number = self.number()?;
        }
        let matrix = Affine3::from_mat4(Mat4::from_cols_array(&numbers));
        Ok(Statement::ReplaceMatrix(kind, self.store(matrix)))
    }

    fn store(&mut self, matrix: Affine3) -> usize {
        self.chunk.matrices.push(matrix);
        self.chunk.matrices.len() - 1
    }
}

/// Whether the numbers look like OpenGL's `angle x y z`: a first one too large for an axis, and then a usual axis.
fn has_angle_first(axis: Vec3, degrees: f32) -> bool {
    const SMALLEST_ANGLE: f32 = 2.0;
    const UNIT_TOLERANCE: f32 = 0.02;
    if axis.x.abs() < SMALLEST_ANGLE {
        return false;
    }
    let last_three = Vec3::new(axis.y, axis.z, degrees);
    let is_unit = (last_three.length() - 1.0).abs() < UNIT_TOLERANCE;
    let is_diagonal = last_three == last_three.round() && last_three.abs().max_element() == 1.0;
    is_unit || is_diagonal
}

/// Quarter turns come out exact, so that flat things stay flat.
fn rotation(axis: DVec3, degrees: f32) -> Affine3 {
    let precise = DAffine3::from_axis_angle(axis, f64::from(degrees).to_radians());
    let entries = precise.to_cols_array().map(|entry| {
        if entry.abs() < ROUNDING_ERROR {
            0.0
        } else {
            entry as f32
        }
    });
    Affine3::from_cols_array(&entries)
}
