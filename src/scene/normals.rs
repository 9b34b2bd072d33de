//! Polygon normals, and the vertex normals that smooth across them.

use super::{FACES_PER_TASK, MANY_FACES, Scene};
use crate::tree::{FaceId, Geometry, VertexId};
use glam::{DVec3, Vec3, Vec3A};
use index_vec::IndexVec;
use rayon::prelude::*;

/// Unit normals that add up to less than this have cancelled, as on a face that is repeated in reverse.
const CANCELLED_LENGTH: f32 = 1e-3;

/// A vertex that exists only for its UV, and the one whose normal it shares.
#[derive(Debug)]
pub struct Weld {
    pub copy: VertexId,
    pub original: VertexId,
}

/// A unit normal for each vertex that has one.
#[derive(Clone, Copy)]
pub struct VertexNormals<'a>(&'a IndexVec<VertexId, Vec3>);

impl VertexNormals<'_> {
    #[inline]
    pub fn get(self, vertex: VertexId) -> Option<Vec3> {
        let normal = *self.0.get(vertex)?;
        (normal != Vec3::ZERO).then_some(normal)
    }
}

impl Scene {
    /// The normals that smooth faces are lit by. They are worked out on first use, since a check has no need of them.
    pub fn vertex_normals(&self) -> VertexNormals<'_> {
        if !self.needs_smoothing {
            return VertexNormals(&self.geometry().normals);
        }
        if let Some(normals) = self.smooth_normals.get() {
            return VertexNormals(normals);
        }
        // Under the cell's lock, rayon could hand this thread another job that waits for the same lock.
        let normals = smooth(self.geometry(), &self.welds);
        VertexNormals(self.smooth_normals.get_or_init(|| normals))
    }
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
    #[inline]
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
fn smooth(geometry: &Geometry, welds: &[Weld]) -> IndexVec<VertexId, Vec3> {
    let explicit_normals = VertexNormals(&geometry.normals);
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
        if let Some(explicit) = explicit_normals.get(vertex) {
            *normal = explicit;
        } else if length > CANCELLED_LENGTH {
            *normal /= length;
        } else {
            *normal = Vec3::ZERO;
        }
    }
    normals
}

/// For each vertex, the sum of the unit normals of the polygons that use it.
fn sum_face_normals(geometry: &Geometry) -> IndexVec<VertexId, Vec3> {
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
