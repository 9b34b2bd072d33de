//! Cuts polygons into triangles. A fan needs no storage, so only the polygons that a fan would get wrong are kept.

use super::MANY_FACES;
use crate::limits;
use crate::problem::{Code, Reporter};
use crate::text::grouped;
use crate::tree::{FaceId, Geometry, VertexId};
use earcut::Earcut;
use glam::DVec2;
use rayon::prelude::*;
use std::f64::consts::{PI, TAU};

/// Past this, ear clipping is too slow on an outline that crosses itself, which has no right answer anyway.
const MANY_CORNERS: usize = 1_000;

#[derive(Debug, Default)]
pub struct Triangulation {
    /// Each ear-clipped face, in order, and where its triangles start.
    faces: Vec<(FaceId, usize)>,
    triangles: Vec<[VertexId; 3]>,
}

impl Triangulation {
    pub fn new(geometry: &Geometry, problems: &mut Reporter) -> Self {
        let (mut cuts, mut earcut, mut indices) =
            (Triangulation::default(), Earcut::new(), Vec::<u32>::new());
        let is_concave =
            |&face: &FaceId| geometry.corners(face).len() > 3 && !is_fan(geometry, face);
        let concave: Vec<_> = match geometry.faces.len() {
            count @ MANY_FACES.. => (0..count)
                .into_par_iter()
                .map(FaceId::new)
                .filter(is_concave)
                .collect(),
            _ => geometry.faces.indices().filter(is_concave).collect(),
        };
        for face in concave {
            let (corners, normal) = (
                geometry.corners(face),
                geometry.face_normal(face).as_dvec3(),
            );
            let faces_forward = |triangle| geometry.area_normal(triangle).dot(normal) >= 0.0;
            if corners.len() > limits::CONCAVE_CORNERS {
                problems.report(Code::TooLarge, geometry.faces[face].source_offset, || {
                    let limit = grouped(limits::CONCAVE_CORNERS as u64);
                    format!(
                        "this concave polygon is past the limit of {limit} corners and is drawn as if convex; split it"
                    )
                });
                continue;
            }
            let (across, up) = normal.normalize().any_orthonormal_pair();
            let origin = geometry.position(corners[0]).as_dvec3();
            let offsets = corners
                .iter()
                .map(|&corner| geometry.position(corner).as_dvec3() - origin);
            let outline = offsets.map(|offset| DVec2::new(offset.dot(across), offset.dot(up)));
            if corners.len() > MANY_CORNERS && is_tangled(outline.clone().collect()) {
                continue;
            }
            earcut.earcut(outline.map(Into::into), &[], &mut indices);

            let start = cuts.triangles.len();
            cuts.faces.push((face, start));
            cuts.triangles
                .extend(indices.as_chunks().0.iter().map(|triangle: &[u32; 3]| {
                    let [a, b, c] = triangle.map(|index| corners[index as usize]);
                    if faces_forward([a, b, c]) {
                        [a, b, c]
                    } else {
                        [a, c, b]
                    }
                }));
            // Corners in a straight line yield no ear. Empty triangles stand in, so that counts need no cutting.
            cuts.triangles
                .resize(start + corners.len() - 2, [corners[0]; 3]);
        }
        cuts
    }

    #[inline]
    pub fn triangles<'a>(
        &'a self,
        face: FaceId,
        corners: &'a [VertexId],
    ) -> impl Iterator<Item = [VertexId; 3]> + use<'a> {
        let found = (corners.len() > 3).then(|| {
            self.faces
                .binary_search_by_key(&face, |&(face, _)| face)
                .ok()
        });
        let start = found.flatten().map(|at| self.faces[at].1);
        (0..corners.len().saturating_sub(2)).map(move |index| match start {
            Some(start) => self.triangles[start + index],
            None => [corners[0], corners[index + 1], corners[index + 2]],
        })
    }
}

/// If no triangle of the fan from the first corner is turned over, the fan covers the polygon exactly.
fn is_fan(geometry: &Geometry, face: FaceId) -> bool {
    let corners = geometry.corners(face);
    if let [a, b, c, d] = *corners
        && geometry
            .area_normal([a, b, c])
            .dot(geometry.area_normal([a, c, d]))
            >= 0.0
    {
        return true;
    }
    let normal = geometry.face_normal(face).as_dvec3();
    corners[1..].windows(2).all(|pair| {
        geometry
            .area_normal([corners[0], pair[0], pair[1]])
            .dot(normal)
            >= 0.0
    })
}

/// Whether an outline loops: a simple one turns just once around. Spikes, whose turn has no side, are allowed for.
fn is_tangled(mut outline: Vec<DVec2>) -> bool {
    outline.dedup();
    let edge = |index: usize| outline[(index + 1) % outline.len()] - outline[index % outline.len()];
    let turns = (0..outline.len()).map(|index| {
        edge(index)
            .perp_dot(edge(index + 1))
            .atan2(edge(index).dot(edge(index + 1)))
    });
    let (sum, spikes) = turns.fold((0.0, 0.0), |(sum, spikes), turn| {
        (sum + turn, spikes + f64::from(turn.abs() > PI - 1e-6))
    });
    (sum / TAU).abs() > 1.5 + spikes
}
