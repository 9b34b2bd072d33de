//! Writes any matrix as glTF nodes, which can only move, turn and scale.

use glam::{DAffine3, DMat3, DQuat, DVec3};

/// Axes are at right angles if their cosine is below this, which is about what six decimals in a script can say.
const SQUARE: f64 = 1e-5;
/// A flattened axis keeps this much of the largest scale, since viewers cannot light a node that has no inverse.
const THINNEST: f64 = 2e-5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trs {
    pub translation: DVec3,
    pub rotation: DQuat,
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
}

/// One node, or for a sheared matrix two, the outer first: a shear is a turn, a scale and another turn.
pub fn decompose(matrix: DAffine3) -> Vec<Trs> {
    let (axes, turn) = square_up(matrix.matrix3);
    let lengths = DVec3::from(axes.map(DVec3::length));
    let thinnest = lengths.max_element() * THINNEST;
    let mut order = [0, 1, 2];
    order.sort_by(|&a, &b| lengths[b].total_cmp(&lengths[a]));

    // The two longest axes are trusted and the third is derived, which also serves where axes have collapsed.
    let [long, middle, short] = order;
    let mut unit = [DVec3::ZERO; 3];
    unit[long] = axes[long].normalize_or(DVec3::AXES[long]);
    unit[middle] = axes[middle]
        .reject_from_normalized(unit[long])
        .normalize_or(unit[long].any_orthonormal_vector());
    unit[short] = unit[(short + 1) % 3].cross(unit[(short + 2) % 3]);

    let mut scale = lengths.max(DVec3::splat(thinnest));
    if axes[short].dot(unit[short]) < -thinnest {
        // Wherever the mirror was, it is written on X.
        unit[short] = -unit[short];
        (unit[0], scale.x) = (-unit[0], -scale.x);
    }
    let rotation = DQuat::from_mat3(&DMat3::from_cols(unit[0], unit[1], unit[2])).normalize();
    let outer = Trs {
        translation: matrix.translation,
        rotation,
        scale,
    };
    match turn == DMat3::IDENTITY {
        true => vec![outer],
        false => vec![
            outer,
            Trs {
                rotation: DQuat::from_mat3(&turn.transpose()).normalize(),
                ..Trs::IDENTITY
            },
        ],
    }
}

/// Finds the rotation V that puts the columns of `matrix · V` at right angles (one-sided Jacobi), and gives both.
fn square_up(matrix: DMat3) -> ([DVec3; 3], DMat3) {
    let (mut axes, mut turn) = ([matrix.x_axis, matrix.y_axis, matrix.z_axis], DVec3::AXES);
    for (a, b) in [(0, 1), (0, 2), (1, 2)].into_iter().cycle().take(30) {
        let dot = axes[a].dot(axes[b]);
        if dot.abs() > SQUARE * axes[a].length() * axes[b].length() {
            let (sine, cosine) =
                ((2.0 * dot / (axes[a].length_squared() - axes[b].length_squared())).atan() / 2.0)
                    .sin_cos();
            for columns in [&mut axes, &mut turn] {
                (columns[a], columns[b]) = (
                    columns[a] * cosine + columns[b] * sine,
                    columns[b] * cosine - columns[a] * sine,
                );
            }
        }
    }
    (axes, DMat3::from_cols(turn[0], turn[1], turn[2]))
}
