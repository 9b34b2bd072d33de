//! Writes any matrix as glTF nodes, which can only translate, rotate and scale.

use super::ExportError;
use crate::seq::JointPose;
use glam::{Affine3, DAffine3, DMat3, DQuat, DVec3, Vec3};
use gltf_json::scene::UnitQuaternion;

/// Axes are at right angles if their cosine is below this, which is about what six decimals in a script can say.
const RIGHT_ANGLE_TOLERANCE: f64 = 1e-5;
/// A flattened axis keeps this much of the largest scale, since viewers cannot light a node that has no inverse.
const SMALLEST_RELATIVE_SCALE: f64 = 2e-5;
/// How often the Jacobi method goes through all pairs of axes. It converges in far fewer.
const JACOBI_SWEEPS: usize = 10;

/// A translation, a rotation and a scale, of which the scale acts first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trs {
    pub translation: DVec3,
    pub rotation: DQuat,
    /// A mirror is always written on X.
    pub scale: DVec3,
}

impl Trs {
    pub const IDENTITY: Trs = Trs {
        translation: DVec3::ZERO,
        rotation: DQuat::IDENTITY,
        scale: DVec3::ONE,
    };

    pub fn mirrors(&self) -> bool {
        self.scale.x < 0.0
    }

    pub fn to_affine(self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    /// A node that has this transform and nothing else.
    pub fn to_node(self, metres_per_unit: f32) -> Result<gltf_json::Node, ExportError> {
        let translation = (self.translation * f64::from(metres_per_unit)).as_vec3();
        let rotation = UnitQuaternion(self.rotation.as_quat().to_array());
        let scale = self.scale.as_vec3();
        if !translation.is_finite() || !scale.is_finite() {
            return Err(ExportError::Overflow);
        }
        Ok(gltf_json::Node {
            translation: (translation != Vec3::ZERO).then_some(translation.to_array()),
            rotation: (self.rotation != DQuat::IDENTITY).then_some(rotation),
            scale: (scale != Vec3::ONE).then_some(scale.to_array()),
            ..Default::default()
        })
    }
}

/// The rotation and the translation of a matrix, without its scale and shear.
pub fn rigid_part(matrix: Affine3) -> JointPose {
    let linear = matrix.matrix3.as_dmat3();
    let (rotation, _) = rotation_and_scale([linear.x_axis, linear.y_axis, linear.z_axis]);
    JointPose {
        rotation: rotation.as_quat(),
        translation: matrix.translation,
    }
}

/// The transforms of one node, or of two for a sheared matrix, the outer first.
///
/// This is a singular value decomposition: a shear is a rotation, a scale and another rotation.
pub fn decompose(matrix: DAffine3) -> Vec<Trs> {
    let (axes, inner_rotation) = orthogonalise(matrix.matrix3);
    let (rotation, scale) = rotation_and_scale(axes);
    let outer = Trs {
        translation: matrix.translation,
        rotation,
        scale,
    };
    if inner_rotation == DMat3::IDENTITY {
        return vec![outer];
    }
    let inner = Trs {
        rotation: DQuat::from_mat3(&inner_rotation.transpose()).normalize(),
        ..Trs::IDENTITY
    };
    vec![outer, inner]
}

/// Finds the rotation V that puts the columns of `matrix · V` at right angles, and gives those columns and V.
///
/// This is the one-sided Jacobi method.
fn orthogonalise(matrix: DMat3) -> ([DVec3; 3], DMat3) {
    let mut axes = [matrix.x_axis, matrix.y_axis, matrix.z_axis];
    let mut rotation = DVec3::AXES;
    for _ in 0..JACOBI_SWEEPS {
        let mut has_rotated = false;
        for (a, b) in [(0, 1), (0, 2), (1, 2)] {
            let dot = axes[a].dot(axes[b]);
            if dot.abs() > RIGHT_ANGLE_TOLERANCE * axes[a].length() * axes[b].length() {
                let difference = axes[a].length_squared() - axes[b].length_squared();
                let angle = (2.0 * dot / difference).atan() / 2.0;
                rotate_columns(&mut axes, a, b, angle);
                rotate_columns(&mut rotation, a, b, angle);
                has_rotated = true;
            }
        }
        if !has_rotated {
            break;
        }
    }
    (
        axes,
        DMat3::from_cols(rotation[0], rotation[1], rotation[2]),
    )
}

/// A Givens rotation of two columns.
fn rotate_columns(columns: &mut [DVec3; 3], a: usize, b: usize, angle: f64) {
    let (sine, cosine) = angle.sin_cos();
    let before = *columns;
    columns[a] = before[a] * cosine + before[b] * sine;
    columns[b] = before[b] * cosine - before[a] * sine;
}

/// Splits three axes at right angles into their directions and their lengths.
fn rotation_and_scale(axes: [DVec3; 3]) -> (DQuat, DVec3) {
    let lengths = DVec3::from(axes.map(DVec3::length));
    let mut by_length = [0, 1, 2];
    by_length.sort_by(|&a, &b| lengths[b].total_cmp(&lengths[a]));
    let [long, middle, short] = by_length;

    // The two longest axes are trusted and the third is derived, which also serves where axes have collapsed.
    let mut directions = [DVec3::ZERO; 3];
    directions[long] = axes[long].normalize_or(DVec3::AXES[long]);
    directions[middle] = axes[middle]
        .reject_from_normalized(directions[long])
        .normalize_or(directions[long].any_orthonormal_vector());
    directions[short] = directions[(short + 1) % 3].cross(directions[(short + 2) % 3]);

    let smallest_scale = lengths.max_element() * SMALLEST_RELATIVE_SCALE;
    let mut scale = lengths.max(DVec3::splat(smallest_scale));
    let is_mirrored = axes[short].dot(directions[short]) < -smallest_scale;
    if is_mirrored {
        // Whichever axis the mirror was on, it moves to X.
        directions[short] = -directions[short];
        directions[0] = -directions[0];
        scale.x = -scale.x;
    }
    let matrix = DMat3::from_cols(directions[0], directions[1], directions[2]);
    (DQuat::from_mat3(&matrix).normalize(), scale)
}
