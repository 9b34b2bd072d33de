//! Finds the face under the pointer.

use super::{Pose, Scene};
use crate::tree::{FaceId, Geometry, GeometrySampling, Group, GroupId, NodeId, Sides, VertexId};
use glam::{DAffine3, DVec3, Vec2, Vec3, Vec3Swizzles};
use index_vec::IndexVec;

/// Faces in a box. Boxes are tested one by one, which is quick enough that they need no tree above them.
const CLUSTER_FACES: usize = 64;

/// A ray, given as the space in which it runs from the origin along +Z, with +X to the right and +Y down.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub ray_from_model: DAffine3,
    /// Nothing nearer than this is hit.
    pub start: f64,
    /// How far it may miss a line or a point: this much at the origin,
    pub slack: f64,
    /// and this much more for each unit of depth.
    pub spread: f64,
    /// Whether the backs of one-sided faces can be hit.
    pub hits_backs: bool,
}

impl Ray {
    pub fn point_at(&self, depth: f64) -> DVec3 {
        self.ray_from_model
            .inverse()
            .transform_point3(DVec3::Z * depth)
    }

    fn slack_at(&self, depth: f64) -> f64 {
        self.slack + self.spread * depth.max(0.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub node: NodeId,
    pub face: FaceId,
    pub depth: f64,
    pub uv: Vec2,
}

struct Cluster {
    centre: Vec3,
    half_size: Vec3,
    faces: Box<[FaceId]>,
}

/// Each group's faces in small boxes, in its own space, so that it serves every instance and every pose.
pub struct Picker(IndexVec<GroupId, Vec<Cluster>>);

impl Picker {
    pub fn new(scene: &Scene) -> Self {
        Picker(
            scene
                .tree
                .groups
                .iter()
                .map(|group| clusters(scene.geometry(), group))
                .collect(),
        )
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
        let mut nearest: Option<Hit> = None;
        for node in nodes {
            let matrix = ray.ray_from_model * pose[node].as_daffine3();
            let spread = matrix.matrix3.abs();
            for cluster in &self.0[scene.nodes[node].group] {
                let (centre, half) = (
                    matrix.transform_point3(cluster.centre.as_dvec3()),
                    spread * cluster.half_size.as_dvec3(),
                );
                let slack = ray.slack_at(centre.z + half.z);
                if (centre.xy().abs() - half.xy()).max_element() > slack
                    || nearest.is_some_and(|hit| hit.depth < centre.z - half.z - slack)
                {
                    continue;
                }
                for &face in &cluster.faces {
                    let Some((depth, uv)) = meet(scene, node, face, &matrix, ray) else {
                        continue;
                    };
                    let hit = Hit {
                        node,
                        face,
                        depth,
                        uv,
                    };
                    if depth >= ray.start
                        && nearest.is_none_or(|nearest| depth <= nearest.depth)
                        && accept(&hit)
                    {
                        nearest = Some(hit);
                    }
                }
            }
        }
        nearest
    }
}

/// Sorts faces along a space-filling curve, so that neighbours in the list are neighbours in space.
fn clusters(geometry: &Geometry, group: &Group) -> Vec<Cluster> {
    let extent = |faces: &mut dyn Iterator<Item = FaceId>| {
        let corners = faces
            .flat_map(|face| geometry.corners(face))
            .map(|&corner| geometry.position(corner) / 2.0);
        corners.fold((Vec3::MAX, Vec3::MIN), |(low, high), half| {
            (low.min(half), high.max(half))
        })
    };
    let mut faces: Vec<FaceId> = group.faces.iter().collect();
    if faces.len() > CLUSTER_FACES {
        let (low, high) = extent(&mut faces.iter().copied());
        let cells = 1023.0 / (high - low).max_element();
        faces.sort_by_cached_key(|&face| {
            let cell =
                ((geometry.position(geometry.corners(face)[0]) / 2.0 - low) * cells).as_uvec3();
            (0..10).fold(0, |code, bit| {
                code | ((cell >> bit as u32) & 1).dot([1, 2, 4].into()) << (3 * bit)
            })
        });
    }
    let cluster = |faces: &[FaceId]| {
        let (low, high) = extent(&mut faces.iter().copied());
        Cluster {
            centre: low + high,
            half_size: high - low,
            faces: faces.into(),
        }
    };
    faces.chunks(CLUSTER_FACES).map(cluster).collect()
}

/// The depth and UV at which the ray meets a face.
fn meet(
    scene: &Scene,
    node: NodeId,
    face: FaceId,
    matrix: &DAffine3,
    ray: &Ray,
) -> Option<(f64, Vec2)> {
    let geometry = scene.geometry();
    let material = &scene.tree.materials[scene.material_of(node, face)];
    let point = |vertex: VertexId| matrix.transform_point3(geometry.position(vertex).as_dvec3());
    let uv = |vertex: VertexId| geometry.vertices[vertex].uv;
    // Lines and points win over a face that they lie on.
    let graze = |at: DVec3, uv| {
        (at.xy().length() <= ray.slack_at(at.z)).then(|| (at.z - ray.slack_at(at.z), uv))
    };

    match material.sampling {
        GeometrySampling::Pointcloud => geometry
            .corners(face)
            .iter()
            .find_map(|&corner| graze(point(corner), uv(corner))),
        GeometrySampling::Wireframe => geometry.edges(face).find_map(|[from, to]| {
            let (start, along) = (point(from), point(to) - point(from));
            let part = (-start.xy().dot(along.xy())
                / along.xy().length_squared().max(f64::MIN_POSITIVE))
            .clamp(0.0, 1.0);
            graze(start + along * part, uv(from).lerp(uv(to), part as f32))
        }),
        GeometrySampling::Solid => scene.triangles(face).find_map(|corners| {
            let [a, b, c] = corners.map(point);
            let areas = DVec3::new(
                b.xy().perp_dot(c.xy()),
                c.xy().perp_dot(a.xy()),
                a.xy().perp_dot(b.xy()),
            );
            let (total, weights) = (areas.element_sum(), areas / areas.element_sum());
            let is_seen =
                total < 0.0 || (total > 0.0 && (ray.hits_backs || material.sides == Sides::Both));
            let blended_uv = || {
                (0..3)
                    .map(|corner| uv(corners[corner]) * weights[corner] as f32)
                    .sum()
            };
            (is_seen && weights.min_element() >= 0.0)
                .then(|| (weights.dot(DVec3::new(a.z, b.z, c.z)), blended_uv()))
        }),
    }
}
