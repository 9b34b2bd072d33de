//! The bounds and the area of what is drawn.

use super::{Pose, Scene};
use crate::math::{self, Bounds};
use crate::tree::{FaceId, GeometrySampling, NodeId, Sides};
use glam::{DAffine3, DVec3};

/// About how many faces [`Scene::visible_areas`] looks at.
const SAMPLED_FACES: u64 = 20_000;

impl Scene {
    /// The exact box around all that is drawn.
    pub fn bounds(&self, pose: &Pose) -> Option<Bounds> {
        self.bounds_of(self.nodes.indices(), pose, DAffine3::IDENTITY)
    }

    /// The exact box around all that `nodes` draw, along the axes of a view.
    pub fn bounds_of(
        &self,
        nodes: impl Iterator<Item = NodeId>,
        pose: &Pose,
        view_from_model: DAffine3,
    ) -> Option<Bounds> {
        nodes
            .filter_map(|node| self.own_bounds(node, view_from_model * pose[node].as_daffine3()))
            .reduce(Bounds::union)
    }

    fn own_bounds(&self, node: NodeId, view_from_node: DAffine3) -> Option<Bounds> {
        let used = self.used_vertices();
        let vertices = self.group(node).vertices.iter();
        let points = vertices
            .filter(|&vertex| used[vertex])
            .map(|vertex| self.geometry().position(vertex).as_dvec3())
            .map(|point| view_from_node.transform_point3(point));
        Bounds::around(points)
    }

    /// Every solid triangle, in the model's space.
    pub fn solid_triangles(&self, pose: &Pose) -> impl Iterator<Item = [DVec3; 3]> {
        self.nodes.indices().flat_map(move |node| {
            let model_from_node = pose[node].as_daffine3();
            let point = move |vertex| {
                model_from_node.transform_point3(self.geometry().position(vertex).as_dvec3())
            };
            self.solid_faces(node)
                .flat_map(|face| self.triangles(face))
                .map(move |corners| corners.map(point))
        })
    }

    fn solid_faces(&self, node: NodeId) -> impl Iterator<Item = FaceId> {
        self.group(node).faces.iter().filter(move |&face| {
            let material = &self.tree.materials[self.material_of(node, face)];
            material.sampling == GeometrySampling::Solid
        })
    }

    pub fn area(&self, pose: &Pose) -> f64 {
        let triangles = self.solid_triangles(pose);
        let areas = triangles.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0);
        // The standard sum of no numbers is -0, which would be printed with its sign.
        areas.fold(0.0, |sum, area| sum + area)
    }

    /// For each of some unit directions, the area that faces an eye far off that way, as that eye sees it.
    ///
    /// One-sided faces count only from the front, and lines and points not at all. Faces that hide one another
    /// all count. A large model is estimated from a sample of its faces, so this is quick at any size.
    pub fn visible_areas<const N: usize>(&self, pose: &Pose, eyes: [DVec3; N]) -> [f64; N] {
        let stride = self.sampling_stride(SAMPLED_FACES);
        let mut areas = [0.0; N];
        for (node, face) in self.sampled_faces(stride) {
            let material = &self.tree.materials[self.material_of(node, face)];
            if material.sampling != GeometrySampling::Solid {
                continue;
            }
            let cofactor = math::cofactor(pose[node].matrix3.as_dmat3());
            let normal = cofactor * self.geometry().polygon_area_normal(face) / 2.0;
            for (area, eye) in areas.iter_mut().zip(eyes) {
                *area += match material.sides {
                    Sides::Front => normal.dot(eye).max(0.0),
                    Sides::Both => normal.dot(eye).abs(),
                };
            }
        }
        areas.map(|area| area * stride as f64)
    }

    /// The stride at which `sampled_faces` gives about this many faces, or all of them if there are fewer.
    pub fn sampling_stride(&self, faces: u64) -> usize {
        // An odd stride does not fall into step with the sides of boxes or the halves of quads.
        (self.counts.total() / faces) as usize | 1
    }

    /// One of every `stride` faces that are drawn, with its node.
    pub fn sampled_faces(&self, stride: usize) -> impl Iterator<Item = (NodeId, FaceId)> {
        let mut faces_before = 0;
        self.nodes.indices().flat_map(move |node| {
            let faces = &self.group(node).faces;
            let first = (stride - faces_before % stride) % stride;
            faces_before += faces.len();
            let count = faces.len().saturating_sub(first).div_ceil(stride);
            let sampled = faces.iter().skip(first).step_by(stride).take(count);
            sampled.map(move |face| (node, face))
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::assets::Loader;
    use glam::DVec3;

    fn areas_from_front_and_back(script: &str) -> [f64; 2] {
        let model = Loader::default().load_bytes("test.rwx", script.into());
        let scene = &model.unwrap().scene;
        scene.visible_areas(&scene.pose(None), [DVec3::Z, DVec3::NEG_Z])
    }

    #[test]
    fn only_the_sides_that_are_drawn_are_visible() {
        let triangle = "Vertex 0 0 0\nVertex 2 0 0\nVertex 0 2 0\nTriangle 1 2 3";
        for (commands, expected) in [
            ("", [2.0, 0.0]),
            ("MaterialModes Double", [2.0, 2.0]),
            ("Scale -3 1 1\nClumpBegin", [0.0, 6.0]),
            ("GeometrySampling Wireframe", [0.0, 0.0]),
        ] {
            let areas = areas_from_front_and_back(&format!("{commands}\n{triangle}"));
            assert_eq!(areas, expected, "{commands}");
        }
    }

    #[test]
    fn a_sample_of_a_large_model_gives_nearly_its_area() {
        let script = "ProtoBegin ball\nSphere 1 8\nProtoEnd\n".to_owned();
        let one = areas_from_front_and_back(&(script.clone() + "ProtoInstance ball"));
        let many = areas_from_front_and_back(&(script + &"ProtoInstance ball\n".repeat(500)));
        assert!((many[0] / one[0] - 500.0).abs() < 10.0, "{many:?} {one:?}");
    }
}
