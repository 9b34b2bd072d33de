//! Normals for the meshes that come without them.

use super::description::{Face, Mesh};
use foldhash::HashMap;
use glam::{DVec3, Vec3};

/// A polygon's unit normal, or zero if it has no area.
pub fn face_normal(mesh: &Mesh, face: &Face) -> Vec3 {
    let corners = mesh.corners_of(face);
    let position = |corner: u32| mesh.vertices[corner as usize].position.as_dvec3();
    let mut sum = DVec3::ZERO;
    for edge in corners.windows(2).skip(1) {
        let origin = position(corners[0]);
        sum += (position(edge[0]) - origin).cross(position(edge[1]) - origin);
    }
    sum.normalize_or_zero().as_vec3()
}

/// Gives each vertex without a normal the mean of the faces that meet at its position within its smoothing group.
///
/// `group_of` gets a face with its index, and gives `None` for a flat one.
pub fn smooth(mesh: &mut Mesh, group_of: impl Fn(usize, &Face) -> Option<u32>) {
    let mut sums = HashMap::<_, Vec3>::default();
    let mut wanting = Vec::new();
    for (index, face) in mesh.faces.iter().enumerate() {
        let Some(group) = group_of(index, face) else {
            continue;
        };
        let mut normal = None;
        for &corner in mesh.corners_of(face) {
            let vertex = &mesh.vertices[corner as usize];
            if vertex.normal == Vec3::ZERO {
                let key = (bits(vertex.position), group);
                *sums.entry(key).or_default() +=
                    *normal.get_or_insert_with(|| face_normal(mesh, face));
                wanting.push((corner, group));
            }
        }
    }
    for (corner, group) in wanting {
        let vertex = &mut mesh.vertices[corner as usize];
        if vertex.normal == Vec3::ZERO {
            vertex.normal = sums[&(bits(vertex.position), group)].normalize_or_zero();
        }
    }
}

/// A vector as a key for hashing. Adding zero turns −0 into 0.
pub fn bits(vector: Vec3) -> [u32; 3] {
    (vector + 0.0).to_array().map(f32::to_bits)
}
