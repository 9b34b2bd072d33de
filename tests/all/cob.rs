//! trueSpace models, written here in both forms.

use crate::support::*;
use rwxview::{Code, Loader, Model, Problem};

const IDENTITY: [f32; 12] = [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0.];
const SQUARE: [[f32; 3]; 4] = [[0., 0., 0.], [0., 10., 0.], [10., 10., 0.], [10., 0., 0.]];

#[derive(Clone)]
struct Object {
    id: u32,
    parent: u32,
    name: &'static str,
    pivot: [f32; 3],
    rows: [f32; 12],
    /// Each also has the UV of its x and y, in tenths.
    positions: Vec<[f32; 3]>,
    face: Vec<u32>,
    hole: Vec<u32>,
    unit: u16,
    texture: Option<&'static str>,
}

/// A red square of ten metres that faces up.
fn floor() -> Object {
    Object {
        id: 7,
        parent: 0,
        name: "Floor",
        pivot: [0.0; 3],
        rows: IDENTITY,
        positions: SQUARE.to_vec(),
        face: vec![0, 1, 2, 3],
        hole: Vec::new(),
        unit: 2,
        texture: None,
    }
}

fn group(id: u32, name: &'static str) -> Object {
    Object {
        id,
        name,
        positions: Vec::new(),
        ..floor()
    }
}

fn line(numbers: &[f32]) -> String {
    let words: Vec<_> = numbers.iter().map(f32::to_string).collect();
    words.join(" ") + "\n"
}

fn text(objects: &[Object]) -> String {
    let mut file = "Caligari V00.01ALH             \n".to_owned();
    for object in objects {
        let Object {
            id,
            parent,
            name,
            unit,
            ..
        } = object;
        let kind = if object.positions.is_empty() {
            "Grou"
        } else {
            "PolH"
        };
        file += &format!("{kind} V0.08 Id {id} Parent {parent} Size 00000001\nName {name}\n");
        file += &format!("center {}", line(&object.pivot));
        file += "x axis 1 0 0\ny axis 0 1 0\nz axis 0 0 1\nTransform\n";
        file.extend(object.rows.chunks(4).map(line));
        let count = object.positions.len();
        file += &format!("0 0 0 1\nWorld Vertices {count}\n");
        file.extend(object.positions.iter().map(|position| line(position)));
        file += &format!("Texture Vertices {count}\n");
        file.extend(
            object
                .positions
                .iter()
                .map(|[x, y, _]| line(&[x / 10.0, y / 10.0])),
        );
        let loop_count = 1 + usize::from(!object.hole.is_empty());
        file += &format!(
            "Faces {loop_count}\nFace verts {} flags 0 mat 3\n",
            object.face.len()
        );
        file.extend(
            object
                .face
                .iter()
                .map(|corner| format!("<{corner},{corner}> ")),
        );
        if !object.hole.is_empty() {
            file += &format!("\nHole verts {}\n", object.hole.len());
            file.extend(
                object
                    .hole
                    .iter()
                    .map(|corner| format!("<{corner},{corner}> ")),
            );
        }
        file += &format!("\nUnit V0.01 Id 90 Parent {id} Size 00000009\nUnits {unit}\n");
        file += &format!("Mat1 V0.08 Id 91 Parent {id} Size 00000001\nmat# 3\n");
        file += "shader: phong  facet: auto40\nrgb 1,0,0\nalpha 0.5  ka 0.1  ks 0  exp 0  ior 1\n";
        if let Some(path) = object.texture {
            file += "ShBx V0.04 Id 92 Parent 91 Size 00000001\nShader class: color\n";
            file +=
                &format!("file name: string \"{path}\"\nS repeat: float 2\nT repeat: float 1\n");
        }
    }
    file + "END  V1.00 Id 0 Parent 0 Size        0\n"
}

fn floats(numbers: &[f32]) -> Vec<u8> {
    numbers
        .iter()
        .flat_map(|number| number.to_le_bytes())
        .collect()
}

fn string(text: &str) -> Vec<u8> {
    [&(text.len() as u16).to_le_bytes(), text.as_bytes()].concat()
}

fn chunk(kind: &[u8; 4], id: u32, parent: u32, body: &[u8]) -> Vec<u8> {
    let header = [8 << 16, id, parent, body.len() as u32].map(u32::to_le_bytes);
    [kind, header.as_flattened(), body].concat()
}

fn binary_polygons(object: &Object) -> Vec<u8> {
    let count = (object.positions.len() as u32).to_le_bytes();
    let mut body = [&count, &floats(object.positions.as_flattened())[..], &count].concat();
    for [x, y, _] in &object.positions {
        body.extend(floats(&[x / 10.0, y / 10.0]));
    }
    let corners = |corners: &[u32]| -> Vec<u8> {
        corners
            .iter()
            .flat_map(|corner| corner.to_le_bytes().repeat(2))
            .collect()
    };
    body.extend((1 + u32::from(!object.hole.is_empty())).to_le_bytes());
    body.push(0);
    body.extend((object.face.len() as u16).to_le_bytes());
    body.extend(3_u16.to_le_bytes());
    body.extend(corners(&object.face));
    if !object.hole.is_empty() {
        body.push(8);
        body.extend((object.hole.len() as u16).to_le_bytes());
        body.extend(corners(&object.hole));
    }
    body
}

fn binary(objects: &[Object]) -> Vec<u8> {
    let mut file = b"Caligari V00.01BLH             \n".to_vec();
    for object in objects {
        let mut body = [vec![0, 0], string(object.name), floats(&object.pivot)].concat();
        body.extend(floats(&[1., 0., 0., 0., 1., 0., 0., 0., 1.]));
        body.extend(floats(&object.rows));
        body.extend(binary_polygons(object));
        let kind = if object.positions.is_empty() {
            b"Grou"
        } else {
            b"PolH"
        };
        file.extend(chunk(kind, object.id, object.parent, &body));
        file.extend(chunk(b"Unit", 90, object.id, &object.unit.to_le_bytes()));
        file.extend(chunk(b"OLay", object.id, 0, b"skipped"));

        let mut material = vec![3, 0, b'p', b'a', 40];
        material.extend(floats(&[1., 0., 0., 0.5, 0.1, 0., 0., 1.]));
        if let Some(path) = object.texture {
            material.extend([b"t:\0".to_vec(), string(path), floats(&[0., 0., 2., 1.])].concat());
        }
        file.extend(chunk(b"Mat1", 91, object.id, &material));
    }
    file.extend(chunk(b"END ", 0, 0, &[]));
    file
}

fn load(bytes: impl Into<Vec<u8>>) -> Result<Model, Problem> {
    Loader::default().load_bytes("a.cob", bytes.into())
}

fn both_forms(objects: &[Object]) -> [Model; 2] {
    [load(text(objects)).unwrap(), load(binary(objects)).unwrap()]
}

#[test]
fn z_is_up_fronts_are_clockwise_and_ten_metres_are_a_unit() {
    for model in both_forms(&[floor()]) {
        let bounds = model.bounds(None).unwrap();
        assert_near(bounds.min, [0.0, 0.0, -1.0]);
        assert_near(bounds.max, [1.0, 0.0, 0.0]);
        assert_near(facing(&model.triangles(None)), [0.0, 1.0, 0.0]);
        let mut materials = model.materials();
        assert!(materials.any(|one| one.color == [1.0, 0.0, 0.0] && one.opacity == 0.5));
        assert_eq!(model.problems().list().len(), 0);
    }
}

#[test]
fn a_matrix_leads_straight_to_the_world_and_a_mirror_keeps_the_front() {
    let mut parent = group(1, "Group");
    parent.rows = [5., 0., 0., 30., 0., 5., 0., 0., 0., 0., 5., 0.];
    let mut mirrored = floor();
    mirrored.parent = 1;
    mirrored.rows = [-2., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 20.];
    for model in both_forms(&[parent, mirrored]) {
        assert_near(model.bounds(None).unwrap().min, [-2.0, 2.0, -1.0]);
        assert_near(facing(&model.triangles(None)), [0.0, 2.0, 0.0]);
    }
}

#[test]
fn an_object_has_its_own_unit() {
    let in_feet = Object { unit: 5, ..floor() };
    for model in both_forms(&[in_feet]) {
        assert_near(model.bounds(None).unwrap().max, [0.3048, 0.0, 0.0]);
    }
}

#[test]
fn a_hole_is_cut_out() {
    let mut frame = floor();
    frame
        .positions
        .extend(SQUARE.map(|[x, y, z]| [x / 2.0 + 2.0, y / 2.0 + 2.0, z]));
    frame.hole = vec![7, 6, 5, 4];
    for model in both_forms(&[frame.clone()]) {
        assert_eq!(model.counts().triangles, 8);
        assert_near(facing(&model.triangles(None)), [0.0, 0.75, 0.0]);
    }
    frame.hole = frame.hole.repeat(1_250);
    assert_eq!(load(binary(&[frame])).unwrap_err().code, Code::TooLarge);
}

#[test]
fn a_texture_loses_its_folders_and_keeps_its_repeat() {
    let texture = Some(r"C:\trueSpace\textures\bark.jpg");
    for model in both_forms(&[Object { texture, ..floor() }]) {
        let missing: Vec<_> = model.missing_textures().collect();
        assert!(matches!(missing[..], ["bark" | "bark.jpg"]), "{missing:?}");
        let mesh = model.nodes().flat_map(|node| node.meshes()).next().unwrap();
        let near_right = mesh
            .vertices
            .iter()
            .find(|vertex| vertex.position == [1.0, 0.0, 0.0]);
        assert_eq!(near_right.unwrap().uv, [2.0, 1.0]);
    }
}

#[test]
fn names_make_signs_and_joints_and_an_avatar_stands_up() {
    let arm = Object {
        parent: 1,
        name: "AW_rtshoulder",
        pivot: [10.0, 20.0, 0.0],
        ..floor()
    };
    let sign = Object {
        id: 8,
        parent: 1,
        name: "aw_sign_2",
        ..floor()
    };
    for model in both_forms(&[group(1, "bob_avatar_V3"), arm, sign]) {
        assert_near(model.bounds(None).unwrap().max, [1.0, 1.0, 0.0]);
        let joint = model.nodes().find(|node| node.tag() == Some(6)).unwrap();
        assert_eq!(
            model.node_matrices(None)[joint.index()][3],
            [1.0, 2.0, 0.0, 1.0]
        );
        let meshes = model.nodes().flat_map(|node| node.meshes());
        let tags: Vec<_> = meshes.map(|mesh| mesh.face_tag).collect();
        assert_eq!(tags, [None, Some(100)]);
    }
}

#[test]
fn text_is_read_with_any_line_end_and_a_byte_order_mark() {
    let clean = text(&[floor()]);
    let expected = load(clean.clone()).unwrap().triangles(None);
    for saved in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{feff}{clean}"),
    ] {
        assert_eq!(load(saved).unwrap().triangles(None), expected);
    }
}

#[test]
fn a_face_with_a_missing_vertex_is_reported() {
    let broken = Object {
        id: 8,
        face: vec![0, 1, 9],
        ..floor()
    };
    for model in both_forms(&[floor(), broken]) {
        assert_eq!(model.counts().triangles, 2);
        assert_eq!(model.problems().list()[0].code, Code::NotImported);
    }
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_refused() {
    for whole in [text(&[floor()]).into_bytes(), binary(&[floor()])] {
        let last_chunk = whole
            .windows(4)
            .rposition(|bytes| bytes == b"END ")
            .unwrap();
        for length in 10..last_chunk {
            assert!(load(&whole[..length]).is_err(), "{length} bytes");
        }
    }
}

#[test]
fn groups_nested_past_the_limit_are_refused() {
    let nested = |id| Object {
        parent: id - 1,
        ..group(id, "Group")
    };
    let groups: Vec<_> = (1..=1_001).map(nested).collect();
    assert_eq!(load(binary(&groups)).unwrap_err().code, Code::TooLarge);
}

#[test]
fn a_damaged_file_never_panics() {
    let mut random = fastrand::Rng::with_seed(1);
    for whole in [text(&[floor()]).into_bytes(), binary(&[floor()])] {
        for _ in 0..300 {
            let mut bytes = whole.clone();
            bytes[random.usize(..whole.len())] = random.u8(..);
            if let Ok(model) = load(bytes) {
                assert!(model.area(None).is_finite());
            }
        }
    }
}
