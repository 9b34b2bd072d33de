use super::{commands, converted};
use crate::support::*;
use proptest::prelude::*;
use rwxview::{Loader, Model};
use serde_json::{Value, json};

const QUARTER_TURN_ABOUT_Z: [f32; 4] = [0.0, 0.0, 0.707_106_77, 0.707_106_77];

/// A file with one triangle of ten metres that faces +Z. `changes` replaces its top-level parts.
///
/// Accessor 0 has the positions, 1 their x and y as UVs, 2 joints and 3 weights.
fn triangle(changes: Value) -> Vec<u8> {
    let positions: [f32; 9] = [0.0, 0.0, 0.0, 10.0, 0.0, 0.0, 0.0, 10.0, 0.0];
    let mut binary: Vec<u8> = positions
        .iter()
        .flat_map(|number| number.to_le_bytes())
        .collect();
    binary.extend([0, 1, 0, 0].repeat(3));
    binary.extend([0, 255, 0, 0].repeat(3));
    let mut root = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"name": "Sail", "primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
        "materials": [{}],
        "textures": [{"source": 0}],
        "images": [{"uri": "my%20image.png"}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
            {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"},
            {"bufferView": 1, "componentType": 5121, "count": 3, "type": "VEC4"},
            {"bufferView": 1, "byteOffset": 12, "componentType": 5121, "normalized": true, "count": 3, "type": "VEC4"},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": 36, "byteStride": 12},
            {"buffer": 0, "byteOffset": 36, "byteLength": 24},
        ],
        "buffers": [{"byteLength": 60}],
    });
    root.as_object_mut()
        .unwrap()
        .extend(changes.as_object().unwrap().clone());

    let mut file = b"glTF\x02\0\0\0\0\0\0\0".to_vec();
    for (kind, contents) in [(b"JSON", root.to_string().into_bytes()), (b"BIN\0", binary)] {
        file.extend((contents.len() as u32).to_le_bytes());
        file.extend(kind);
        file.extend(contents);
    }
    file
}

fn load(changes: Value) -> Model {
    read("a.glb", triangle(changes))
}

fn script_of(changes: Value) -> Vec<String> {
    let folder = Folder::new();
    folder.write("a.glb", triangle(changes));
    converted(&folder, "a.glb")
}

#[test]
fn a_mesh_that_is_used_twice_is_a_prototype() {
    let changes = json!({"nodes": [
        {"name": "Boat", "children": [1, 2]},
        {"name": "Fore", "mesh": 0, "translation": [20, 0, 0]},
        {"name": "Aft", "mesh": 0, "rotation": QUARTER_TURN_ABOUT_Z, "scale": [2, 2, 2]},
    ]});
    assert_bounds(&load(changes.clone()), [-2.0, 0.0, 0.0], [3.0, 2.0, 0.0]);
    let script = script_of(changes);
    assert_eq!(
        commands(&script, "ProtoInstance"),
        ["ProtoInstance sail"; 2]
    );
    assert_eq!(commands(&script, "Rotate"), ["Rotate 0 0 1 90"]);
    assert_eq!(
        commands(&script, "ClumpBegin"),
        ["ClumpBegin Boat", "ClumpBegin Fore", "ClumpBegin Aft"]
    );
}

#[test]
fn a_mirrored_node_keeps_its_faces_outward() {
    for extras in [json!({}), json!({"tag": 4})] {
        let model = load(
            json!({"nodes": [{"scale": [-1, 1, 1], "children": [1]}, {"mesh": 0, "extras": extras}]}),
        );
        assert_bounds(&model, [-1.0, 0.0, 0.0], [0.0, 1.0, 0.0]);
        assert!(facing(&model.triangles(None)).z > 0.0);
    }
}

#[test]
fn a_texture_is_tinted_cut_out_and_placed() {
    let folder = Folder::new();
    folder.write(
        "my image.png",
        image("png", &[&[[255, 255, 255, 100], [255, 255, 255, 200]]]),
    );
    let transform =
        json!({"offset": [0.5, 0], "scale": [0.1, 0.1], "rotation": std::f32::consts::FRAC_PI_2});
    let path = folder.write("a.glb", triangle(json!({"materials": [{
        "alphaMode": "MASK",
        "doubleSided": true,
        "pbrMetallicRoughness": {
            "baseColorFactor": [1, 0.214, 0, 1],
            "baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": transform}},
        },
    }]})));
    let model = rwxview::load(path).unwrap();
    assert_clean(&model);
    assert_eq!(
        drawn_texels(&model),
        [[[255, 127, 0, 0], [255, 127, 0, 255]]]
    );
    assert!(drawn_materials(&model)[0].is_double_sided);
    assert_eq!(
        commands(&converted(&folder, "a.glb"), "Vertex")[1],
        "Vertex 1 0 0 UV 0.5 -1"
    );
}

#[test]
fn a_material_that_only_emits_is_full_bright() {
    let material = json!({"emissiveFactor": [1, 0, 0], "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}});
    let model = load(json!({"materials": [material]}));
    assert_clean(&model);
    let material = drawn_materials(&model)[0];
    assert_eq!(
        (material.color, material.ambient, material.diffuse),
        ([1.0, 0.0, 0.0], 1.0, 0.0)
    );
}

#[test]
fn a_bone_becomes_a_joint_at_its_pivot_with_the_models_axes() {
    let script = script_of(json!({
        "scenes": [{"nodes": [0, 2]}],
        "nodes": [
            {"name": "Pelvis", "children": [1], "rotation": QUARTER_TURN_ABOUT_Z},
            {"name": "aw_head.001", "translation": [10, 0, 0], "children": [3]},
            {"mesh": 0, "skin": 0},
            {"name": "head"},
        ],
        "skins": [{"joints": [0, 1]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3}}]}],
    }));
    assert_eq!(commands(&script, "Tag"), ["Tag 1", "Tag 4"]);
    assert_eq!(commands(&script, "Translate"), ["Translate 0 1 0"]);
    assert_eq!(
        commands(&script, "Vertex"),
        ["Vertex 0 0 0", "Vertex 0 1 0", "Vertex -1 0 0"]
    );
}

#[test]
fn what_is_left_out_is_named() {
    let morphs =
        json!([{"primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}]}]}]);
    for (changes, loss) in [
        (
            json!({"materials": [{"normalTexture": {"index": 0}}]}),
            "normal map",
        ),
        (
            json!({"extensionsUsed": ["KHR_materials_sheen"]}),
            "KHR_materials_sheen",
        ),
        (json!({"meshes": morphs}), "morphs"),
    ] {
        let model = load(changes);
        assert_eq!(placed(model.problems()), ["not-imported"]);
        assert!(first_message(&model).contains(loss), "{loss}");
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let endless = json!([{"componentType": 5126, "count": 1_u64 << 60, "type": "VEC3"}]);
    let plain_mesh = json!([{"primitives": [{"attributes": {"POSITION": 0}}]}]);
    for (changes, cause) in [
        (
            json!({"extensionsRequired": ["KHR_draco_mesh_compression"]}),
            "without compression",
        ),
        (json!({"nodes": [{"children": [0]}]}), "inside itself"),
        (json!({"nodes": [{"mesh": 7}]}), "does not hold"),
        (
            json!({"buffers": [{"byteLength": 60, "uri": "file:///elsewhere/a.bin"}]}),
            "is not found",
        ),
        (
            json!({"accessors": endless, "meshes": plain_mesh}),
            "past the limit",
        ),
        (json!({"meshes": {"old": {}}}), "glTF 1"),
    ] {
        let problem = Loader::default()
            .load_bytes("a.glb", triangle(changes))
            .unwrap_err();
        assert!(problem.message.contains(cause), "{cause}: {problem}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_is_read_becomes_a_valid_script(changes in prop::collection::vec((any::<prop::sample::Index>(), b'0'..=b'9'), 1..4)) {
        let mut file = triangle(json!({
            "scenes": [{"nodes": [0, 1]}],
            "nodes": [{"mesh": 0, "skin": 0}, {"children": [2], "scale": [1, 2, 3]}, {"name": "head", "mesh": 0}],
            "skins": [{"joints": [1, 2]}],
            "meshes": [{"primitives": [{"mode": 4, "attributes": {"POSITION": 0, "COLOR_0": 0, "JOINTS_0": 2, "WEIGHTS_0": 3}}]}],
        }));
        let digits: Vec<_> = (0..file.len()).filter(|&at| file[at].is_ascii_digit()).collect();
        for (place, digit) in changes {
            file[*place.get(&digits)] = digit;
        }
        if let Ok(model) = Loader::default().load_bytes("a.glb", file) {
            prop_assert_eq!(model.problems().count(rwxview::Severity::Error), 0);
        }
    }
}
