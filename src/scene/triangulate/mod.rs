//! Cuts polygons into triangles.
//!
//! Most polygons are a fan from their first corner, which needs no storage. The others are ear-clipped in their own
//! plane: small ones by the `earcut` crate, and large ones by [`ear_clipping`], whose time is bounded.

mod ear_clipping;
mod kd_tree;

use super::{FACES_PER_TASK, MANY_FACES};
use crate::limits;
use crate::problem::{Code, Reporter};
use crate::source::SourceOffset;
use crate::text::grouped;
use crate::tree::{FaceId, Geometry, VertexId};
use earcut::Earcut;
use glam::{DVec2, DVec3};
use rayon::prelude::*;
use std::ops::Range;

/// `earcut` is right for a simple outline to within this part of its area.
const AREA_TOLERANCE: f64 = 1e-6;

/// Why a concave polygon has no triangles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CutError {
    TooManyCorners,
    TooManySteps,
    /// The outline crosses itself so that a noticeable part of it faces backward.
    Tangled,
}

impl CutError {
    pub fn report(self, source_offset: SourceOffset, problems: &mut Reporter) {
        let code = match self {
            CutError::TooManyCorners | CutError::TooManySteps => Code::TooLarge,
            CutError::Tangled => Code::BadPolygon,
        };
        problems.report(code, source_offset, || match self {
            CutError::TooManyCorners => format!(
                "this concave polygon is past the limit of {} corners and is left out; split it",
                grouped(limits::CONCAVE_CORNERS as u64)
            ),
            CutError::TooManySteps => format!(
                "cutting this concave polygon into triangles is past the limit of {} steps a corner, so it is left out; split it",
                grouped(limits::CUTTING_STEPS as u64)
            ),
            CutError::Tangled => "this polygon's outline crosses itself, so it has no clear inside and is left out; check the order of its corners".to_owned(),
        });
    }
}

/// The triangles of the polygons that a fan would get wrong.
#[derive(Debug, Default)]
pub struct Triangulation {
    /// Each ear-clipped face, in order, and where its triangles start.
    faces: Vec<(FaceId, usize)>,
    triangles: Vec<[VertexId; 3]>,
    /// The faces that could not be cut, in order. They must not be drawn solid.
    pub failures: Vec<(FaceId, CutError)>,
}

impl Triangulation {
    pub fn new(geometry: &Geometry) -> Self {
        let face_count = geometry.faces.len();
        if face_count < MANY_FACES {
            return Triangulation::of_faces(geometry, 0..face_count);
        }
        let starts = (0..face_count).into_par_iter().step_by(FACES_PER_TASK);
        let ranges = starts.map(|start| start..face_count.min(start + FACES_PER_TASK));
        ranges
            .map(|faces| Triangulation::of_faces(geometry, faces))
            .reduce(Triangulation::default, Triangulation::followed_by)
    }

    fn of_faces(geometry: &Geometry, faces: Range<usize>) -> Self {
        let mut triangulation = Triangulation::default();
        let mut cutter = PolygonCutter::new();
        for face in faces.map(FaceId::new) {
            let corners = geometry.corners(face);
            if is_triangle_or_plain_quad(geometry, corners) {
                continue;
            }
            let normal = plane_normal(geometry, face);
            if is_fan(geometry, face, normal) {
                continue;
            }
            match cutter.cut(geometry, face, normal) {
                Ok(triangles) => triangulation.add(face, corners, triangles),
                Err(error) => triangulation.failures.push((face, error)),
            }
        }
        triangulation
    }

    fn followed_by(mut self, later: Triangulation) -> Self {
        for (face, start) in later.faces {
            self.faces.push((face, self.triangles.len() + start));
        }
        self.triangles.extend(later.triangles);
        self.failures.extend(later.failures);
        self
    }

    fn add(&mut self, face: FaceId, corners: &[VertexId], triangles: &[[u32; 3]]) {
        let start = self.triangles.len();
        self.faces.push((face, start));
        for triangle in triangles {
            self.triangles
                .push(triangle.map(|index| corners[index as usize]));
        }
        // Corners in a straight line yield no ear. Empty triangles stand in for them, so that a polygon's triangles
        // can be counted from its corners.
        self.triangles
            .resize(start + corners.len() - 2, [corners[0]; 3]);
    }

    #[inline]
    pub fn triangles<'a>(
        &'a self,
        face: FaceId,
        corners: &'a [VertexId],
    ) -> impl Iterator<Item = [VertexId; 3]> + use<'a> {
        let start = if corners.len() > 3 {
            self.start_of(face)
        } else {
            None
        };
        (0..corners.len().saturating_sub(2)).map(move |index| match start {
            Some(start) => self.triangles[start + index],
            None => [corners[0], corners[index + 1], corners[index + 2]],
        })
    }

    #[inline]
    fn start_of(&self, face: FaceId) -> Option<usize> {
        let found = self.faces.binary_search_by_key(&face, |&(face, _)| face);
        found.ok().map(|index| self.faces[index].1)
    }
}

/// Nearly all faces are, which tells that they are fans before their plane is known.
#[inline]
fn is_triangle_or_plain_quad(geometry: &Geometry, corners: &[VertexId]) -> bool {
    let [a, b, c, d] = *corners else {
        return corners.len() <= 3;
    };
    let first_half = geometry.area_normal([a, b, c]);
    let second_half = geometry.area_normal([a, c, d]);
    first_half.dot(second_half) >= 0.0
}

/// If no triangle of the fan from the first corner is turned over, the fan covers the polygon exactly.
fn is_fan(geometry: &Geometry, face: FaceId, normal: DVec3) -> bool {
    geometry
        .fan_normals(face)
        .all(|triangle| triangle.dot(normal) >= 0.0)
}

/// The unit normal of the plane to cut a polygon in, or zero if there is nothing to cut.
fn plane_normal(geometry: &Geometry, face: FaceId) -> DVec3 {
    let normal = geometry.face_normal(face).as_dvec3();
    if normal != DVec3::ZERO || geometry.corners(face).len() <= limits::TANGLED_CORNERS {
        return normal.normalize_or_zero();
    }
    // The two halves of a figure of eight cancel, but it still lies in a plane.
    let mut normals = geometry.fan_normals(face);
    normals.find_map(DVec3::try_normalize).unwrap_or_default()
}

/// Cuts one polygon after another, and keeps its buffers between them.
struct PolygonCutter {
    earcut: Earcut<f64>,
    /// The polygon in its own plane, counter-clockwise.
    outline: Vec<DVec2>,
    /// Three indices into the outline for each triangle.
    indices: Vec<u32>,
}

impl PolygonCutter {
    fn new() -> Self {
        PolygonCutter {
            earcut: Earcut::new(),
            outline: Vec::new(),
            indices: Vec::new(),
        }
    }

    /// The face's triangles, counter-clockwise, as indices into its corners.
    fn cut(
        &mut self,
        geometry: &Geometry,
        face: FaceId,
        normal: DVec3,
    ) -> Result<&[[u32; 3]], CutError> {
        let corner_count = geometry.corners(face).len();
        if corner_count > limits::CONCAVE_CORNERS {
            return Err(CutError::TooManyCorners);
        }
        self.project(geometry, face, normal);
        if corner_count > limits::TANGLED_CORNERS {
            self.indices = ear_clipping::triangulate(&self.outline, limits::CUTTING_STEPS)?;
        } else {
            self.cut_small();
        }
        Ok(self.indices.as_chunks().0)
    }

    fn project(&mut self, geometry: &Geometry, face: FaceId, normal: DVec3) {
        let corners = geometry.corners(face);
        let (across, up) = normal.any_orthonormal_pair();
        let origin = geometry.position(corners[0]).as_dvec3();
        self.outline.clear();
        for &corner in corners {
            let offset = geometry.position(corner).as_dvec3() - origin;
            self.outline
                .push(DVec2::new(offset.dot(across), offset.dot(up)));
        }
    }

    /// Always gives triangles, because real models are full of twisted quads.
    fn cut_small(&mut self) {
        let points = self.outline.iter().map(DVec2::to_array);
        self.earcut.earcut(points, &[], &mut self.indices);

        let mut covered = 0.0;
        for triangle in self.indices.as_chunks_mut::<3>().0 {
            let area = signed_area(triangle.map(|index| self.outline[index as usize]));
            if area < 0.0 {
                triangle.swap(1, 2);
            }
            covered += area.abs();
        }

        // Even a tiny loop can lead `earcut` to fill a notch, which shows in the area.
        let fan = self.outline[1..].windows(2);
        let enclosed: f64 = fan
            .map(|pair| signed_area([self.outline[0], pair[0], pair[1]]))
            .sum();
        if (covered - enclosed).abs() > enclosed * AREA_TOLERANCE
            && let Ok(indices) = ear_clipping::triangulate(&self.outline, limits::CUTTING_STEPS)
        {
            self.indices = indices;
        }
    }
}

/// A triangle's area, which is negative if its corners run clockwise.
fn signed_area([a, b, c]: [DVec2; 3]) -> f64 {
    (b - a).perp_dot(c - a) / 2.0
}
