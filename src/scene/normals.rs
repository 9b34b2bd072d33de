//! Polygon normals, and the vertex normals that smooth across them.

use super::MANY_FACES;
use crate::tree::{FaceId, Geometry, VertexId};
use glam::{DVec3, Vec3, Vec3A};
use rayon::prelude::*;

/// Unit normals that add up to less than this have cancelled, as on a face that is repeated in reverse.
const CANCELLED_LENGTH: f32 = 1e-3;
/// The fewest faces that one thread takes on at a time.
const FACES_PER_TASK: usize = MANY_FACES / 16;

/// A vertex that exists only for its UV, and the one whose normal it shares.
pub struct Weld {
    pub copy: VertexId,
    pub original: VertexId,
}

impl Geometry {
    /// A triangle's normal, twice as long as its area. Double precision holds that for every size of model.
    #[inline(always)]
    pub fn area_normal(&self, corners: [VertexId; 3]) -> DVec3 {
        let a = self.position(corners[0]).as_dvec3();
        let b = self.position(corners[1]).as_dvec3();
        let c = self.position(corners[2]).as_dvec3();
        (b - a).cross(c - a)
    }

    /// The [`Geometry::area_normal`] of each triangle in the fan from a polygon's first corner.
    pub fn fan_normals(&self, face: FaceId) -> impl Iterator<Item = DVec3> {
        let corners = self.corners(face);
        let far_edges = corners.windows(2).skip(1);
        far_edges.map(|edge| self.area_normal([corners[0], edge[0], edge[1]]))
    }

    /// A polygon's normal, twice as long as its area.
    #[inline(never)]
    pub fn polygon_area_normal(&self, face: FaceId) -> DVec3 {
        self.fan_normals(face).sum()
    }

    /// A polygon's unit normal, or zero if it has no area.
    #[inline(always)]
    pub fn face_normal(&self, face: FaceId) -> Vec3 {
        // For a quad of any usual size, the diagonals give the normal in single precision. A triangle counts as a
        // quad whose last corner is repeated.
        if let [a, b, c @ d] | [a, b, c, d] = *self.corners(face) {
            let position = |corner| Vec3A::from(self.position(corner));
            let normal = (position(c) - position(a)).cross(position(d) - position(b));
            if normal.length_squared().is_normal() {
                return (normal / normal.length()).into();
            }
        }
        self.polygon_area_normal(face).normalize_or_zero().as_vec3()
    }
}

/// Gives every vertex that has no explicit normal the mean of its polygons' normals.
pub fn smooth(geometry: &mut Geometry, welds: &[Weld]) {
    let mut normals = sum_face_normals(geometry);
    for weld in welds {
        let share = normals[weld.copy];
        normals[weld.original] += share;
    }
    for weld in welds {
        normals[weld.copy] = normals[weld.original];
    }
    for (vertex, normal) in normals.iter_mut_enumerated() {
        let length = normal.length();
        if let Some(explicit) = geometry.normal(vertex) {
            *normal = explicit;
        } else if length > CANCELLED_LENGTH {
            *normal /= length;
        } else {
            *normal = Vec3::ZERO;
        }
    }
    geometry.normals = normals;
}

/// For each vertex, the sum of the unit normals of the polygons that use it.
fn sum_face_normals(geometry: &Geometry) -> index_vec::IndexVec<VertexId, Vec3> {
    let mut sums = index_vec::index_vec![Vec3::ZERO; geometry.vertices.len()];
    let face_normal = |face| geometry.face_normal(FaceId::new(face));
    // The normals of a batch are worked out in parallel but added in order, so the rounding is the same on every run.
    let mut batch = Vec::new();
    for start in (0..geometry.faces.len()).step_by(MANY_FACES) {
        let faces = start..geometry.faces.len().min(start + MANY_FACES);
        if faces.len() == MANY_FACES {
            let tasks = faces.clone().into_par_iter().with_min_len(FACES_PER_TASK);
            tasks.map(face_normal).collect_into_vec(&mut batch);
        } else {
            batch = faces.clone().map(face_normal).collect();
        }
        for (face, &normal) in faces.zip(&batch) {
            for &corner in geometry.corners(FaceId::new(face)) {
                sums[corner] += normal;
            }
        }
    }
    sums
}
