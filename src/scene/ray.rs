//! Intersects a ray with one face.

use super::Scene;
use crate::tree::{FaceId, GeometrySampling, NodeId, Sides, VertexId};
use glam::{DAffine3, DVec3, Vec2, Vec3Swizzles};

/// A ray, given as the space in which it runs from the origin along +Z, with +X to the right and +Y down.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub ray_from_model: DAffine3,
    /// Nothing nearer than this is hit.
    pub start: f64,
    /// By how much it may miss a line or a point at its origin.
    pub tolerance: f64,
    /// How much the tolerance grows with each unit of depth.
    pub spread: f64,
    /// Whether the backs of one-sided faces can be hit.
    pub hits_backs: bool,
}

/// A point of a face, in a ray's space.
#[derive(Clone, Copy)]
pub(super) struct SurfacePoint {
    pub position: DVec3,
    pub uv: Vec2,
}

impl Ray {
    /// A point of the ray, in the model's space.
    pub fn point_at(&self, depth: f64) -> DVec3 {
        let model_from_ray = self.ray_from_model.inverse();
        model_from_ray.transform_point3(DVec3::Z * depth)
    }

    pub(super) fn tolerance_at(&self, depth: f64) -> f64 {
        self.tolerance + self.spread * depth.max(0.0)
    }

    /// Where the ray meets a face, whether that is drawn solid, as lines or as points.
    pub(super) fn intersect(
        &self,
        scene: &Scene,
        node: NodeId,
        face: FaceId,
        ray_from_node: &DAffine3,
    ) -> Option<SurfacePoint> {
        let geometry = scene.geometry();
        let material = &scene.tree.materials[scene.material_of(node, face)];
        let point = |vertex: VertexId| SurfacePoint {
            position: ray_from_node.transform_point3(geometry.position(vertex).as_dvec3()),
            uv: geometry.vertices[vertex].uv,
        };
        match material.sampling {
            GeometrySampling::Pointcloud => geometry
                .corners(face)
                .iter()
                .find_map(|&corner| self.intersect_point(point(corner))),
            GeometrySampling::Wireframe => geometry
                .edges(face)
                .find_map(|ends| self.intersect_line(ends.map(point))),
            GeometrySampling::Solid => scene
                .triangles(face)
                .find_map(|corners| self.intersect_triangle(corners.map(point), material.sides)),
        }
    }

    fn intersect_point(&self, mut point: SurfacePoint) -> Option<SurfacePoint> {
        let tolerance = self.tolerance_at(point.position.z);
        // Lines and points count as a little nearer, so that they win over a face that they lie on.
        point.position.z -= tolerance;
        (point.position.xy().length() <= tolerance).then_some(point)
    }

    fn intersect_line(&self, [from, to]: [SurfacePoint; 2]) -> Option<SurfacePoint> {
        let direction = to.position - from.position;
        let length_squared = direction.xy().length_squared().max(f64::MIN_POSITIVE);
        let nearest = -from.position.xy().dot(direction.xy()) / length_squared;
        let fraction = nearest.clamp(0.0, 1.0);
        self.intersect_point(SurfacePoint {
            position: from.position + direction * fraction,
            uv: from.uv.lerp(to.uv, fraction as f32),
        })
    }

    fn intersect_triangle(&self, corners: [SurfacePoint; 3], sides: Sides) -> Option<SurfacePoint> {
        let [a, b, c] = corners.map(|corner| corner.position.xy());
        let areas = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
        let total_area = areas.element_sum();
        // With +Y down, a triangle that shows its front has a negative area.
        let shows_front = total_area < 0.0;
        let shows_back = total_area > 0.0 && (self.hits_backs || sides == Sides::Both);
        let barycentric = areas / total_area;
        if !(shows_front || shows_back) || barycentric.min_element() < 0.0 {
            return None;
        }
        let mut point = SurfacePoint {
            position: DVec3::ZERO,
            uv: Vec2::ZERO,
        };
        for (corner, weight) in corners.iter().zip(barycentric.to_array()) {
            point.position += corner.position * weight;
            point.uv += corner.uv * weight as f32;
        }
        Some(point)
    }
}
