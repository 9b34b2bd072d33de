//! Which material and which normals the faces of a built scene are shaded with.

use super::Scene;
use crate::problem::Reporter;
use crate::progress::Progress;
use crate::rwx;
use crate::source::Sources;
use crate::tree::{Tree, VertexId};
use glam::Vec3;

const TRIANGLE: &str = "Vertex 0 0 0; Vertex 1 0 0; Vertex 0 1 0; Triangle 1 2 3";

/// In `script`, a semicolon ends a line.
fn scene_of(script: &str) -> Scene {
    let sources = Sources::new("a.rwx", script.replace("; ", "\n"));
    let mut tree = Tree::default();
    let mut problems = Reporter::default();
    let progress = Progress::default();
    rwx::read(sources.main(), &mut tree, &mut problems, &progress).unwrap();
    Scene::build(tree, &mut problems).unwrap()
}

#[test]
fn a_geometry_instance_gives_its_material_even_to_nested_parts() {
    let prototypes = "Color 1 0 0; ProtoBegin a; ClumpBegin; Block 1 1 1; ClumpEnd; ProtoEnd; \
                      ProtoBegin b; ProtoInstance a; ProtoEnd; Color 0 1 0";
    for (command, color) in [
        ("ProtoInstance", Vec3::X),
        ("ProtoInstanceGeometry", Vec3::Y),
    ] {
        let scene = scene_of(&format!("{prototypes}; {command} b"));
        let innermost = scene.nodes.last_idx();
        let face = scene.group(innermost).faces.iter().next().unwrap();
        let material = scene.material_of(innermost, face);
        assert_eq!(scene.tree.materials[material].color, color, "{command}");
    }
}

#[test]
fn smooth_normals_join_faces_that_share_a_vertex_number() {
    let scene = scene_of(&format!(
        "LightSampling Vertex; {TRIANGLE}; \
         Rotate 0 0 1 90; Vertex 0 0 7 Normal 2 0 0; Triangle 1 3 4; \
         ClumpBegin; {TRIANGLE}; Triangle 3 2 1; ClumpEnd"
    ));
    let normal = |index| scene.vertex_normals().get(VertexId::new(index));
    let shared = Vec3::new(1.0, 0.0, 1.0).normalize();
    for (index, expected) in [(0, shared), (1, Vec3::Z), (3, Vec3::Y)] {
        let found = normal(index).unwrap();
        assert!(found.abs_diff_eq(expected, 1e-4), "{index}: {found}");
    }
    // Normals that cancel leave each polygon its own.
    assert_eq!(normal(4), None);
}

#[test]
fn a_sphere_is_smooth_across_its_seams() {
    let scene = scene_of("LightSampling Vertex; Sphere 1 6");
    let geometry = scene.geometry();
    assert!(!geometry.vertices.is_empty());
    for (id, vertex) in geometry.vertices.iter_enumerated() {
        let alignment = scene.vertex_normals().get(id).unwrap().dot(vertex.position);
        assert!(alignment > 0.998, "{}", vertex.position);
    }
}

#[test]
fn no_face_of_a_sphere_is_smeared_across_the_image() {
    let scene = scene_of("Sphere 1 6");
    let geometry = scene.geometry();
    assert_eq!(geometry.faces.len(), 8 * 6 * 6);
    for face in geometry.faces.indices() {
        for [from, to] in geometry.edges(face) {
            let across = geometry.vertices[from].uv.x - geometry.vertices[to].uv.x;
            // An edge at a pole spans a whole octant, which is a quarter of the image.
            assert!(across.abs() <= 0.2501, "{across}");
        }
    }
}
