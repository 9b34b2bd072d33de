//! Finds the face under the pointer.

use super::{Pose, Ray, Scene};
use crate::tree::{FaceId, Geometry, Group, GroupId, NodeId};
use glam::{DAffine3, UVec3, Vec2, Vec3, Vec3Swizzles};
use index_vec::IndexVec;

/// Faces in a cluster. Clusters are tested one by one, which is quick enough that they need no tree above them.
const CLUSTER_FACES: usize = 64;
/// Bits for each axis in a Morton code.
const MORTON_BITS: u32 = 10;
const LAST_MORTON_CELL: f32 = ((1 << MORTON_BITS) - 1) as f32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub node: NodeId,
    pub face: FaceId,
    pub depth: f64,
    pub uv: Vec2,
}

/// Each group's faces in small boxes. They are in the group's own space, so they serve every instance and every pose.
pub struct Picker {
    clusters: IndexVec<GroupId, Vec<Cluster>>,
}

impl Picker {
    pub fn new(scene: &Scene) -> Self {
        let groups = scene.tree.groups.iter();
        let clusters = groups.map(|group| cluster_faces(scene.geometry(), group));
        Picker {
            clusters: clusters.collect(),
        }
    }

    /// The nearest hit among `nodes` that `accept` lets through.
    pub fn pick(
        &self,
        scene: &Scene,
        pose: &Pose,
        nodes: impl Iterator<Item = NodeId>,
        ray: &Ray,
        accept: impl Fn(&Hit) -> bool,
    ) -> Option<Hit> {
        let mut nearest = None;
        let mut nearest_depth = f64::INFINITY;
        for node in nodes {
            let ray_from_node = ray.ray_from_model * pose[node].as_daffine3();
            for cluster in &self.clusters[scene.nodes[node].group] {
                if !cluster
                    .bounds
                    .may_be_hit(ray, &ray_from_node, nearest_depth)
                {
                    continue;
                }
                for &face in &cluster.faces {
                    let Some(point) = ray.intersect(scene, node, face, &ray_from_node) else {
                        continue;
                    };
                    let hit = Hit {
                        node,
                        face,
                        depth: point.position.z,
                        uv: point.uv,
                    };
                    if (ray.start..=nearest_depth).contains(&hit.depth) && accept(&hit) {
                        nearest = Some(hit);
                        nearest_depth = hit.depth;
                    }
                }
            }
        }
        nearest
    }
}

/// Some faces that lie near one another.
struct Cluster {
    bounds: CentredBox,
    faces: Box<[FaceId]>,
}

/// A box along the axes, in a form that is cheap to transform and cannot overflow single precision.
struct CentredBox {
    centre: Vec3,
    half_size: Vec3,
}

impl CentredBox {
    fn around(geometry: &Geometry, faces: &[FaceId]) -> Self {
        let mut min = Vec3::MAX;
        let mut max = Vec3::MIN;
        for &face in faces {
            for &corner in geometry.corners(face) {
                min = min.min(geometry.position(corner));
                max = max.max(geometry.position(corner));
            }
        }
        CentredBox {
            centre: min / 2.0 + max / 2.0,
            half_size: max / 2.0 - min / 2.0,
        }
    }

    /// Whether the ray comes near the box before it reaches a depth.
    #[inline]
    fn may_be_hit(&self, ray: &Ray, ray_from_node: &DAffine3, depth: f64) -> bool {
        let centre = ray_from_node.transform_point3(self.centre.as_dvec3());
        let half_size = ray_from_node.matrix3.abs() * self.half_size.as_dvec3();
        let tolerance = ray.tolerance_at(centre.z + half_size.z);
        let sideways_gap = (centre.xy().abs() - half_size.xy()).max_element();
        sideways_gap <= tolerance && centre.z - half_size.z - tolerance <= depth
    }
}

fn cluster_faces(geometry: &Geometry, group: &Group) -> Vec<Cluster> {
    let mut faces: Vec<FaceId> = group.faces.iter().collect();
    if faces.len() > CLUSTER_FACES {
        sort_in_morton_order(geometry, &mut faces);
    }
    let clusters = faces.chunks(CLUSTER_FACES).map(|faces| Cluster {
        bounds: CentredBox::around(geometry, faces),
        faces: faces.into(),
    });
    clusters.collect()
}

/// Sorts faces along a space-filling curve, so that neighbours in the list are neighbours in space.
fn sort_in_morton_order(geometry: &Geometry, faces: &mut [FaceId]) {
    let bounds = CentredBox::around(geometry, faces);
    let half_side = bounds.half_size.max_element();
    faces.sort_by_cached_key(|&face| {
        let first_corner = geometry.position(geometry.corners(face)[0]);
        let in_unit_cube = (first_corner - bounds.centre) / half_side * 0.5 + 0.5;
        morton_code((in_unit_cube * LAST_MORTON_CELL).as_uvec3())
    });
}

/// Interleaves the bits of a cell's X, Y and Z.
fn morton_code(cell: UVec3) -> u32 {
    let mut code = 0;
    for bit in 0..MORTON_BITS {
        let bits = (cell >> bit) & 1;
        let digit = bits.x | (bits.y << 1) | (bits.z << 2);
        code |= digit << (3 * bit);
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::Loader;
    use glam::DVec3;

    /// The depth at which a ray that runs along +Z from `x`, 0, -10 hits a model.
    fn depth_of_hit(script: &str, x: f64) -> Option<f64> {
        let model = Loader::default().load_bytes("test.rwx", script.into());
        let scene = &model.unwrap().scene;
        let ray = Ray {
            ray_from_model: DAffine3::from_translation(DVec3::new(-x, 0.0, 10.0)),
            start: 0.0,
            tolerance: 0.25,
            spread: 0.0,
            hits_backs: false,
        };
        let nodes = scene.nodes.indices();
        let hit = Picker::new(scene).pick(scene, &scene.pose(None), nodes, &ray, |_| true)?;
        Some(hit.depth)
    }

    #[test]
    fn the_nearest_front_face_is_hit() {
        assert_eq!(depth_of_hit("Sphere 2 16", 0.0), Some(8.0));
        assert_eq!(depth_of_hit("Sphere -2 16", 0.0), Some(12.0));
        assert_eq!(depth_of_hit("Sphere 2 16", 2.1), None);
    }

    #[test]
    fn lines_are_hit_within_the_tolerance() {
        let wireframe = "GeometrySampling Wireframe\nBlock 2 2 2";
        assert_eq!(depth_of_hit(wireframe, 1.2), Some(8.75));
        assert_eq!(depth_of_hit(wireframe, 0.5), None);
    }

    #[test]
    fn a_morton_code_interleaves_bits() {
        assert_eq!(morton_code(UVec3::new(0b11, 0b00, 0b10)), 0b101_001);
    }
}
