//! Cuts a face that has holes into triangles, since a script's polygons have none.

use super::records::Loop;
use crate::import::description::Vertex;
use crate::limits;
use crate::problem::Problem;
use earcut::Earcut;
use glam::{DVec2, Vec3};

/// The triangles of a face, counter-clockwise about its normal. `vertices` are the corners of all its loops in order.
pub fn triangulate(
    vertices: &[Vertex],
    loops: &[Loop],
    normal: Vec3,
) -> Result<Vec<Vec<u32>>, Problem> {
    if vertices.len() > limits::HOLED_CORNERS {
        let limit = limits::HOLED_CORNERS as u64;
        return Err(Problem::past_limit(limit, "corners in a face with holes"));
    }
    let normal = normal.as_dvec3().normalize_or(glam::DVec3::Z);
    let across = normal.any_orthonormal_vector();
    let up = normal.cross(across);
    let project = |vertex: &Vertex| {
        let position = vertex.position.as_dvec3();
        DVec2::new(position.dot(across), position.dot(up))
    };
    let points: Vec<DVec2> = vertices.iter().map(project).collect();

    let first_corner = loops[0].corners.start;
    let hole_starts: Vec<u32> = loops[1..]
        .iter()
        .map(|hole| (hole.corners.start - first_corner) as u32)
        .collect();
    let mut indices = Vec::new();
    Earcut::new().earcut(
        points.iter().map(DVec2::to_array),
        &hole_starts,
        &mut indices,
    );

    let mut triangles = Vec::new();
    for &triangle in indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|index| points[index as usize]);
        let mut triangle = triangle.to_vec();
        if (b - a).perp_dot(c - a) < 0.0 {
            triangle.reverse();
        }
        triangles.push(triangle);
    }
    Ok(triangles)
}
