//! Polygon normals, and the vertex normals that smooth across them.

use super::MANY_FACES;
use crate::tree::{FaceId, Geometry, VertexId};
use glam::{DVec3, Vec3, Vec3A};
use rayon::prelude::*;

/// Unit normals that add up to less than this have cancelled, as on a face that is repeated in reverse.
const CANCELLED: f32 = 1e-3;

/// A vertex that exists only for its UV, and the one whose normal it shares.
pub struct Weld {
    pub copy: VertexId,
    pub original: VertexId,
}

impl Geometry {
    /// A triangle's normal, twice as long as its area. Double precision holds that for every size of model.
    #[inline(always)]
    pub fn area_normal(&self, corners: [VertexId; 3]) -> DVec3 {
        let at = |corner: usize| self.position(corners[corner]).as_dvec3();
        let (a, b, c) = (at(0), at(1), at(2));
        (b - a).cross(c - a)
    }

    /// A polygon's normal, twice as long as its area.
    pub fn polygon_area_normal(&self, face: FaceId) -> DVec3 {
        let [first, rest @ ..] = self.corners(face) else {
            return DVec3::ZERO;
        };
        rest.windows(2)
            .map(|pair| self.area_normal([*first, pair[0], pair[1]]))
            .sum()
    }

    /// A polygon's unit normal, or zero if it has no area.
    #[inline(always)]
    pub fn face_normal(&self, face: FaceId) -> Vec3 {
        let [first, rest @ ..] = self.corners(face) else {
            return Vec3::ZERO;
        };
        // For a triangle or a quad of any usual size, the diagonals give it in single precision.
        if let [second, third] | [second, third, _] = *rest {
            let [a, b, c, d] = [*first, second, third, rest[rest.len() - 1]]
                .map(|corner| Vec3A::from(self.position(corner)));
            let across = (c - a).cross(d - b);
            if across.length_squared().is_normal() {
                return (across / across.length()).into();
            }
        }
        self.fan_normal(*first, rest)
    }

    #[inline(never)]
    fn fan_normal(&self, first: VertexId, rest: &[VertexId]) -> Vec3 {
        let sum: DVec3 = rest
            .windows(2)
            .map(|pair| self.area_normal([first, pair[0], pair[1]]))
            .sum();
        sum.normalize_or_zero().as_vec3()
    }
}

/// Gives every vertex that has no explicit normal the mean of its polygons'.
pub fn smooth(geometry: &mut Geometry, welds: &[Weld]) {
    let mut normals = index_vec::index_vec![Vec3::ZERO; geometry.vertices.len()];
    let (count, mut lot) = (geometry.faces.len(), Vec::new());
    for start in (0..count).step_by(MANY_FACES) {
        let (faces, normal) = (start..count.min(start + MANY_FACES), |face| {
            geometry.face_normal(FaceId::new(face))
        });
        match faces.len() {
            MANY_FACES => faces
                .into_par_iter()
                .with_min_len(MANY_FACES / 16)
                .map(normal)
                .collect_into_vec(&mut lot),
            _ => lot = faces.map(normal).collect(),
        }
        for (face, &normal) in (start..).zip(&lot) {
            geometry
                .corners(FaceId::new(face))
                .iter()
                .for_each(|&corner| normals[corner] += normal);
        }
    }
    for weld in welds {
        let share = normals[weld.copy];
        normals[weld.original] += share;
    }
    for weld in welds {
        normals[weld.copy] = normals[weld.original];
    }
    for (vertex, sum) in geometry.vertices.indices().zip(normals.iter_mut()) {
        let length = sum.length();
        *sum = geometry.normal(vertex).unwrap_or(if length > CANCELLED {
            *sum / length
        } else {
            Vec3::ZERO
        });
    }
    geometry.normals = normals;
}
