//! Matrices as the commands that a person would write.

use super::text::{Decimals, ScriptText};
use glam::{DAffine3, DQuat, DVec3};

const AXIS_DECIMALS: Decimals = Decimals(6);
const ANGLE_DECIMALS: Decimals = Decimals(4);
/// A difference of this share comes from rounding to single precision.
const TOLERANCE: f64 = 1e-6;

pub fn is_identity(matrix: DAffine3) -> bool {
    /// A hundredth of a micrometre.
    const LEAST_TRANSLATION: f64 = 1e-9;

    let stays = matrix.translation.length() < LEAST_TRANSLATION;
    stays && matrix.matrix3.abs_diff_eq(glam::DMat3::IDENTITY, TOLERANCE)
}

/// Writes Translate, Rotate and Scale as far as they are needed, or Transform for a matrix that shears or flattens.
pub fn write_modelling(matrix: DAffine3, script: &mut ScriptText) {
    let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
    let rebuilt = DAffine3::from_scale_rotation_translation(scale, rotation, translation);
    let tolerance = TOLERANCE * scale.abs().min_element();
    if !rebuilt.abs_diff_eq(matrix, tolerance) {
        return write_matrix("Transform", matrix, script);
    }

    if translation != DVec3::ZERO {
        let decimals = Decimals::for_size(translation.abs().max_element());
        script
            .line("Translate")
            .numbers(translation.to_array(), decimals);
    }
    write_rotation(rotation, script);
    if !scale.abs_diff_eq(DVec3::ONE, TOLERANCE) {
        let decimals = Decimals::for_size(scale.abs().min_element());
        script.line("Scale").numbers(scale.to_array(), decimals);
    }
}

/// Each line turns about one of the three axes, which every reader takes alike and a person can picture.
fn write_rotation(rotation: DQuat, script: &mut ScriptText) {
    let (y, x, z) = rotation.normalize().to_euler(glam::EulerRot::YXZ);
    for (axis, angle) in [(DVec3::Y, y), (DVec3::X, x), (DVec3::Z, z)] {
        if angle.abs() > TOLERANCE {
            script
                .line("Rotate")
                .numbers(axis.to_array(), AXIS_DECIMALS);
            script.numbers([angle.to_degrees()], ANGLE_DECIMALS);
        }
    }
}

pub fn write_matrix(command: &str, matrix: DAffine3, script: &mut ScriptText) {
    script.line(command);
    let columns = matrix.to_cols_array_2d();
    for (column, last) in columns.into_iter().zip([0, 0, 0, 1]) {
        let size = DVec3::from(column).abs().max_element();
        script
            .numbers(column, Decimals::for_size(size))
            .whole_number(last);
    }
}
