//! Exact bounds and area of what is drawn.

use super::{Pose, Scene};
use crate::math::{self, Bounds};
use crate::tree::{GeometrySampling, NodeId, Sides};
use glam::{DAffine3, DVec3};

/// About how many faces [`Scene::visible_areas`] looks at.
const SAMPLED_FACES: u64 = 20_000;

impl Scene {
    /// The box around all that `nodes` draw, as seen through `view`.
    pub fn bounds_of(
        &self,
        nodes: impl Iterator<Item = NodeId>,
        pose: &Pose,
        view: DAffine3,
    ) -> Option<Bounds> {
        let used = self.used_vertices();
        let node_bounds =
            |node: NodeId| {
                let matrix = view * pose[node].as_daffine3();
                let drawn = self
                    .group(node)
                    .vertices
                    .iter()
                    .filter(|&vertex| used[vertex]);
                Bounds::around(drawn.map(|vertex| {
                    matrix.transform_point3(self.geometry().position(vertex).as_dvec3())
                }))
            };
        nodes.filter_map(node_bounds).reduce(Bounds::union)
    }

    pub fn bounds(&self, pose: &Pose) -> Option<Bounds> {
        self.bounds_of(self.nodes.indices(), pose, DAffine3::IDENTITY)
    }

    /// Every solid triangle, in the model's space.
    pub fn solid_triangles(&self, pose: &Pose) -> impl Iterator<Item = [DVec3; 3]> {
        self.nodes.indices().flat_map(move |node| {
            let matrix = pose[node].as_daffine3();
            let is_solid = move |&face: &_| {
                self.tree.materials[self.material_of(node, face)].sampling
                    == GeometrySampling::Solid
            };
            let triangles = self
                .group(node)
                .faces
                .iter()
                .filter(is_solid)
                .flat_map(|face| self.triangles(face));
            triangles.map(move |corners| {
                corners.map(|corner| {
                    matrix.transform_point3(self.geometry().position(corner).as_dvec3())
                })
            })
        })
    }

    /// Whether anything shows to an eye that lies far off in a direction.
    pub fn shows_toward(&self, pose: &Pose, eye: DVec3) -> bool {
        self.nodes.indices().any(|node| {
            self.group(node).faces.iter().any(|face| {
                let material = &self.tree.materials[self.material_of(node, face)];
                let normal =
                    || math::turn_normal(pose[node].matrix3, self.geometry().face_normal(face));
                material.shown_sides() == Sides::Both || normal().as_dvec3().dot(eye) > 0.1
            })
        })
    }

    /// For each of some unit directions, the area that faces an eye far off that way, as that eye sees it.
    ///
    /// One-sided faces count only from the front, and lines and points not at all. Faces that hide one another
    /// all count. A large model is estimated from a sample of its faces, so this is quick at any size.
    pub fn visible_areas<const N: usize>(&self, pose: &Pose, eyes: [DVec3; N]) -> [f64; N] {
        let stride = (self.counts.total() / SAMPLED_FACES) as usize | 1;
        let mut areas = [0.0; N];
        let mut faces_to_skip = 0;
        for node in self.nodes.indices() {
            let faces = &self.group(node).faces;
            let face_count = faces.len();
            if faces_to_skip >= face_count {
                faces_to_skip -= face_count;
                continue;
            }
            let cofactor = math::cofactor(pose[node].matrix3.as_dmat3());
            for face in faces.iter().skip(faces_to_skip).step_by(stride) {
                let material = &self.tree.materials[self.material_of(node, face)];
                if material.sampling != GeometrySampling::Solid {
                    continue;
                }
                let normal = cofactor * self.geometry().polygon_area_normal(face) / 2.0;
                for (area, eye) in areas.iter_mut().zip(eyes) {
                    *area += match material.sides {
                        Sides::Front => normal.dot(eye).max(0.0),
                        Sides::Both => normal.dot(eye).abs(),
                    };
                }
            }
            faces_to_skip = (stride - (face_count - faces_to_skip) % stride) % stride;
        }
        areas.map(|area| area * stride as f64)
    }

    pub fn area(&self, pose: &Pose) -> f64 {
        self.solid_triangles(pose).fold(0.0, |sum, [a, b, c]| {
            sum + (b - a).cross(c - a).length() / 2.0
        })
    }
}
