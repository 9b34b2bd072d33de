//! Vector work that several layers share.

use glam::{Affine3, BVec3, DMat3, DVec3, Mat3, Vec3};

/// Transforms a normal as `matrix` transforms its surface, also where the matrix mirrors or flattens. The result has unit
/// length, or is zero where the surface collapses.
pub fn turn_normal(matrix: Mat3, normal: Vec3) -> Vec3 {
    let transformed = cofactor(matrix.as_dmat3()) * normal.as_dvec3();
    transformed.normalize_or_zero().as_vec3()
}

/// The matrix that transforms the cross product of two vectors as `matrix` transforms the vectors themselves.
pub fn cofactor(matrix: DMat3) -> DMat3 {
    DMat3::from_cols(
        matrix.y_axis.cross(matrix.z_axis),
        matrix.z_axis.cross(matrix.x_axis),
        matrix.x_axis.cross(matrix.y_axis),
    )
}

/// Whether the matrix is finite, and so is every point that it makes of one whose coordinates are within `reach`.
pub fn stays_finite(matrix: &Affine3, reach: f32) -> bool {
    let farthest = matrix.matrix3.abs() * Vec3::splat(reach) + matrix.translation.abs();
    farthest.is_finite()
}

/// A box along the axes. It is in double precision, so that its size cannot overflow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lowest X, Y and Z.
    pub min: DVec3,
    /// The highest X, Y and Z.
    pub max: DVec3,
}

impl Bounds {
    /// The box around some points, if there are any.
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Option<Bounds> {
        let boxes = points.into_iter().map(|point| Bounds {
            min: point,
            max: point,
        });
        boxes.reduce(Bounds::union)
    }

    /// The box around both.
    pub fn union(self, other: Bounds) -> Bounds {
        Bounds {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    /// Its middle.
    pub fn centre(self) -> DVec3 {
        self.min.midpoint(self.max)
    }

    /// Its width, height and depth.
    pub fn size(self) -> DVec3 {
        self.max - self.min
    }

    /// Half its diagonal.
    pub fn radius(self) -> f64 {
        self.size().length() / 2.0
    }

    /// Its corners; bits 0, 1 and 2 of the index choose the high X, Y and Z.
    pub fn corners(self) -> [DVec3; 8] {
        std::array::from_fn(|index| {
            let is_high = BVec3::new(index & 1 != 0, index & 2 != 0, index & 4 != 0);
            DVec3::select(is_high, self.max, self.min)
        })
    }
}
