//! Exact bounds and area of what is drawn.

use super::{Pose, Scene};
use crate::math::{self, Bounds};
use crate::tree::{GeometrySampling, NodeId, Sides};
use glam::{DAffine3, DVec3};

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

    pub fn area(&self, pose: &Pose) -> f64 {
        self.solid_triangles(pose).fold(0.0, |sum, [a, b, c]| {
            sum + (b - a).cross(c - a).length() / 2.0
        })
    }
}
