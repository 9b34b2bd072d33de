//! Nodes, meshes, materials and images, as an engine's importer reads them.

use crate::support::*;
use rwxview::{AlphaMode, Topology, Wrap};

#[path = "../../examples/obj.rs"]
#[expect(dead_code, reason = "the example's `main` is not called")]
mod obj_example;

#[test]
fn nodes_have_their_parents_names_tags_and_matrices() {
    let model = model(&format!(
        "Translate 1 0 0; ClumpBegin arm; Tag 6; Translate 0 2 0; ClumpBegin; {TRIANGLE}; ClumpEnd; ClumpEnd"
    ));
    let nodes: Vec<_> = model.nodes().collect();
    let parents: Vec<_> = nodes.iter().map(|node| node.parent()).collect();
    assert_eq!(parents, [None, Some(0), Some(1)]);
    assert_eq!(nodes[1].name(), Some("arm"));
    assert_eq!(nodes[1].tag(), Some(6));
    assert_eq!(nodes[2].local_matrix()[3], [0.0, 2.0, 0.0, 1.0]);
    assert_eq!(model.node_matrices(None)[2][3], [1.0, 2.0, 0.0, 1.0]);
}

#[test]
fn instances_share_a_mesh_id_unless_their_material_is_forced() {
    let model = model(
        "ProtoBegin a; Block 1 1 1; ProtoEnd; ProtoInstance a; ProtoInstance a; Color 1 0 0; ProtoInstanceGeometry a",
    );
    let nodes: Vec<_> = model.nodes().collect();
    assert_eq!(nodes[1].mesh_id(), nodes[2].mesh_id());
    assert_ne!(nodes[1].mesh_id(), nodes[3].mesh_id());

    let materials: Vec<_> = model.materials().collect();
    let mesh = &nodes[3].meshes()[0];
    assert_eq!(materials[mesh.material].color, [1.0, 0.0, 0.0]);
    assert_eq!(mesh.vertices.len(), 24);
    assert_eq!(mesh.indices.len(), 36);
}

#[test]
fn each_sampling_and_face_tag_is_a_mesh_of_its_own() {
    let model = model(&format!(
        "{SQUARE}; Triangle 1 2 3 Tag 100; GeometrySampling Wireframe; Quad 1 2 3 4; GeometrySampling Pointcloud; Quad 1 2 3 4"
    ));
    let meshes = model.nodes().next().unwrap().meshes();
    let shapes: Vec<_> = meshes
        .iter()
        .map(|mesh| (mesh.topology, mesh.face_tag, mesh.indices.len()))
        .collect();
    let expected = [
        (Topology::Triangles, None, 6),
        (Topology::Triangles, Some(100), 3),
        (Topology::Lines, None, 8),
        (Topology::Points, None, 4),
    ];
    assert_eq!(shapes, expected);
    assert_eq!(meshes[0].vertices[0].normal, [0.0, 0.0, 1.0]);
    assert_eq!(meshes[0].vertices[0].uv, [0.0, 1.0]);
}

#[test]
fn a_texture_comes_with_its_mask_in_its_alpha() {
    let folder = Folder::new();
    folder.write("leaf.png", image("png", &[&[RED, GREEN]]));
    folder.write("cut.bmp", image("bmp", &[&[WHITE, BLACK]]));
    let script = format!("Color 0 0 1; Texture leaf Mask cut; TextureAddressMode Clamp; {SQUARE}");
    let model = rwxview::load(folder.script("a.rwx", &script)).unwrap();

    let material = drawn_materials(&model)[0];
    assert_eq!(material.color, [1.0; 3]);
    assert_eq!(material.alpha_mode, AlphaMode::Cutout);
    assert_eq!(material.wrap, Wrap::Clamp);
    assert_eq!(material.texture.unwrap().name(), "leaf");
    assert_eq!(drawn_texels(&model), [[RED, [0, 255, 0, 0]]]);
}

#[test]
fn an_unlit_face_whose_texture_is_missing_has_the_default_material() {
    let black = "Color 0 0 0; Surface 0 0 0; Texture gone";
    let unlit = model(&format!("{black}; TextureModes Foreshorten; {SQUARE}"));
    let material = drawn_materials(&unlit)[0];
    assert_eq!(material.color, [0.8; 3]);
    assert_eq!(material.diffuse, 0.6);

    let lit = model(&format!("{black}; {SQUARE}"));
    assert_eq!(drawn_materials(&lit)[0].color, [0.0; 3]);
}

#[test]
fn the_obj_example_writes_the_same_triangles_and_their_textures() {
    let model = rwxview::load("samples/cottage.rwx").unwrap();
    let folder = Folder::new();
    obj_example::convert(&model, &folder.path("out")).unwrap();

    let obj = std::fs::read_to_string(folder.path("out/model.obj")).unwrap();
    let mut positions: Vec<[f64; 3]> = Vec::new();
    let mut triangles = Vec::new();
    for line in obj.lines() {
        let words: Vec<_> = line.split(' ').collect();
        match words[..] {
            ["v", x, y, z] => positions.push([x, y, z].map(|word| word.parse().unwrap())),
            ["f", a, b, c] => triangles.push([a, b, c].map(|corner| {
                let (number, _) = corner.split_once('/').unwrap();
                positions[number.parse::<usize>().unwrap() - 1]
            })),
            _ => {}
        }
    }
    assert_eq!(triangles.len() as u64, model.counts().triangles);
    let expected_volume = volume(&model.triangles(None));
    assert!((volume(&triangles) / expected_volume - 1.0).abs() < 1e-4);

    let mtl = std::fs::read_to_string(folder.path("out/model.mtl")).unwrap();
    assert!(mtl.contains("map_Kd texture0.png"));
    image::open(folder.path("out/texture0.png")).unwrap();
}
