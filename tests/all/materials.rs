//! Which material a face gets. `pictures` checks how each looks.

use crate::support::*;
use glam::Vec3;
use rwxview::tree::{FaceId, Material, Sides, Surface, VertexId};

/// Of the last face that is drawn.
fn material(script: &str) -> Material {
    let model = model(script);
    let scene = model.scene();
    let (node, face) = scene
        .nodes
        .indices()
        .rev()
        .find_map(|node| Some((node, scene.group(node).faces.iter().last()?)))
        .unwrap();
    scene.tree.materials[scene.material_of(node, face)]
}

fn after(commands: &str) -> Material {
    material(&format!("{commands}; Block 1 1 1"))
}

#[test]
fn defaults_can_be_seen_until_the_script_sets_its_own() {
    let plain = material("Block 1 1 1; Color 1 0 0");
    assert_eq!(
        (plain.color, plain.surface),
        (
            Vec3::splat(0.8),
            Surface {
                ambient: 0.4,
                diffuse: 0.6,
                specular: 0.0
            }
        )
    );
    assert_eq!(
        after("Diffuse 0 .5 1").surface,
        Surface {
            ambient: 0.0,
            diffuse: 0.5,
            specular: 0.0
        }
    );
    assert_eq!(
        after("Surface .1 .2 .3; Ambient 1").surface,
        Surface {
            ambient: 1.0,
            diffuse: 0.2,
            specular: 0.3
        }
    );
}

#[test]
fn blocks_restore_the_material_or_leave_it() {
    for (block, is_restored) in [
        ("Material", true),
        ("Clump", true),
        ("Transform", false),
        ("JointTransform", false),
    ] {
        let color = after(&format!(
            "Color 1 0 0; {block}Begin; Color 0 1 0; {block}End"
        ))
        .color;
        assert_eq!(
            color,
            if is_restored { Vec3::X } else { Vec3::Y },
            "{block}"
        );
    }
}

#[test]
fn an_instance_keeps_the_materials_of_its_definition_unless_it_is_geometry() {
    let script = "Color 1 0 0; ProtoBegin a; ClumpBegin; Block 1 1 1; ClumpEnd; ProtoEnd; ProtoBegin b; ProtoInstance a; ProtoEnd; Color 0 1 0";
    assert_eq!(
        material(&format!("{script}; ProtoInstance b")).color,
        Vec3::X
    );
    assert_eq!(
        material(&format!("{script}; ProtoInstanceGeometry b")).color,
        Vec3::Y
    );
    let counts = model(&format!(
        "{script}; GeometrySampling Wireframe; ProtoInstanceGeometry b; ProtoInstance b"
    ))
    .counts();
    assert_eq!((counts.triangles, counts.lines), (12, 24));
}

#[test]
fn modes_are_replaced_or_edited() {
    assert!(!after("TextureModes Foreshorten").lit_texture);
    assert!(after("TextureModes Null; AddTextureMode Lit; RemoveTextureMode Filter").lit_texture);
    assert_eq!(
        after("MaterialModes Double; AddMaterialMode Decal").sides,
        Sides::Both
    );
    assert_eq!(
        after("MaterialModes Double; MaterialModes Null").sides,
        Sides::Front
    );
}

#[test]
fn each_texture_command_clears_the_mask() {
    assert!(after("Texture a Mask m").textures.mask.is_some());
    assert!(after("Texture a Mask m; Texture a").textures.mask.is_none());
    assert_eq!(
        after("Texture a Mask m; Texture null").textures,
        Default::default()
    );
}

#[test]
fn outlines_and_corners_count_once_a_face() {
    let counts = |sampling: &str| {
        model(&format!(
            "GeometrySampling {sampling}; {SQUARE}; Triangle 1 2 3"
        ))
        .counts()
    };
    assert_eq!(
        (counts("Wireframe").lines, counts("Wireframe").total()),
        (7, 7)
    );
    assert_eq!(
        (counts("Pointcloud").points, counts("Pointcloud").total()),
        (7, 7)
    );
}

#[test]
fn prelight_carries_on_within_its_clump() {
    let model = model(
        "Vertex 0 0 0 #! Prelight 1 0 0; Vertex 0 0 0; ClumpBegin; Vertex 0 0 0; ClumpEnd; Vertex 0 0 0",
    );
    assert_eq!(
        [0, 1, 2, 3].map(|vertex| model
            .scene()
            .geometry()
            .prelight(VertexId::from_raw(vertex))
            .x),
        [1.0, 1.0, 0.0, 1.0]
    );
}

#[test]
fn smooth_normals_join_faces_that_share_a_vertex_number() {
    let model = model(&format!(
        "LightSampling Vertex; {TRIANGLE}; Rotate 0 0 1 90; Vertex 0 0 7 Normal 2 0 0; Triangle 1 3 4; \
         ClumpBegin; {TRIANGLE}; Triangle 3 2 1; ClumpEnd"
    ));
    let normal = |vertex| {
        model
            .scene()
            .geometry()
            .normal(VertexId::from_raw(vertex))
            .map(|normal| normal.as_dvec3())
    };
    assert_near(normal(0).unwrap(), [0.5f64.sqrt(), 0.0, 0.5f64.sqrt()]);
    assert_near(normal(1).unwrap(), [0.0, 0.0, 1.0]);
    assert_near(normal(3).unwrap(), [0.0, 1.0, 0.0]);
    assert_eq!(
        normal(4),
        None,
        "normals that cancel leave each polygon its own"
    );
}

#[test]
fn a_sphere_is_smooth_across_its_seams_and_no_face_spans_the_image() {
    let model = model("LightSampling Vertex; Sphere 1 6");
    let geometry = model.scene().geometry();
    assert!(geometry.vertices.indices().all(|vertex| {
        geometry
            .normal(vertex)
            .unwrap()
            .dot(geometry.position(vertex))
            > 0.998
    }));
    let span = |face: FaceId| {
        let across = geometry
            .corners(face)
            .iter()
            .map(|&corner| geometry.vertices[corner].uv.x);
        across.clone().fold(0.0, f32::max) - across.fold(1.0, f32::min)
    };
    assert!(geometry.faces.indices().all(|face| span(face) <= 0.2501));
}
