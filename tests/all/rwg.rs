//! RenderWare binary models, compared with the scripts that say the same.

use crate::support::*;
use glam::{Mat4, Vec3};
use rwxview::{Code, Loader, Model, Problem, Topology};

const SHOWN: u32 = 2;
const HIDDEN: u32 = 1;

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

fn floats(numbers: &[f32]) -> Vec<u8> {
    numbers
        .iter()
        .flat_map(|number| number.to_be_bytes())
        .collect()
}

fn chunk(tag: &[u8; 4], parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [tag.to_vec(), words(&[body.len() as u32]), body].concat()
}

fn list(tag: &[u8; 4], record_bytes: u32, flags: u32, records: &[Vec<u8>]) -> Vec<u8> {
    let header = words(&[records.len() as u32, record_bytes, flags]);
    chunk(tag, &[chunk(b"STRT", &[header]), records.concat()])
}

struct Clump {
    tag: u32,
    state: u32,
    modelling: Mat4,
    joint: Mat4,
    material: u32,
    corners: Vec<u32>,
    children: Vec<Vec<u8>>,
}

impl Clump {
    /// The triangle 0 0 0, 1 0 0, 0 1 0, whose face has the tag 100.
    fn triangle() -> Clump {
        Clump {
            tag: 0,
            state: SHOWN,
            modelling: Mat4::IDENTITY,
            joint: Mat4::IDENTITY,
            material: 1,
            corners: vec![1, 2, 3],
            children: Vec::new(),
        }
    }

    fn bytes(&self) -> Vec<u8> {
        let child_count = self.children.len() as u32;
        let header = [
            9,
            9,
            self.tag,
            9,
            9,
            9,
            9,
            9,
            2,
            1,
            self.state,
            child_count,
            9,
        ];
        let matrix = |matrix: Mat4| {
            let mut numbers = matrix.to_cols_array();
            numbers[3] = f32::NAN;
            chunk(b"MATX", &[chunk(b"STRT", &[floats(&numbers)])])
        };
        // A position, a normal, a UV, and three numbers to ignore.
        let vertex = |x, y| floats(&[x, y, 0., 0., 0., 1., x, y, 7., 7., 7.]);
        let mut vertices = vec![vertex(99., 99.); 8];
        vertices.extend([vertex(0., 0.), vertex(1., 0.), vertex(0., 1.)]);
        let face = [
            words(&[self.material, self.corners.len() as u32]),
            words(&self.corners),
            floats(&[0., 0., 1., 7., 7., 7.]),
            words(&[0xabcd_0000 + 100]),
        ];
        let parts = [
            chunk(b"STRT", &[words(&header)]),
            matrix(self.modelling),
            matrix(self.joint),
            list(b"VLST", 44, 0x07, &vertices),
            list(b"PLST", 36, 0x17, &[face.concat()]),
            self.children.concat(),
        ];
        chunk(b"ATOM", &parts)
    }
}

/// Material 1 is solid, green and double-sided, 2 has a texture, and 3 is a wireframe.
fn file(root: &Clump) -> Vec<u8> {
    let material = |texture, sampling, modes| {
        let reals = floats(&[0., 1., 0., 0.5, 0.25, 0.75, 0.]);
        [words(&[texture, sampling, modes]), reals].concat()
    };
    let materials = [
        material(0, 0x14, 0x81),
        material(1, 0x14, 0x02),
        material(0, 4, 1),
    ];
    let texture = [words(&[0; 5]), chunk(b"STNG", &[b"bark\0\0\0\0".to_vec()])];
    let parts = [
        list(b"RALT", 0, 0, &[]),
        list(b"TELT", 20, 0, &[texture.concat()]),
        chunk(b"WHAT", &[words(&[1])]),
        list(b"MALT", 40, 0, &materials),
        root.bytes(),
    ];
    let names = chunk(b"ZZZ[", &[words(&[0x1376_5342, 1]), b"other\0\0".to_vec()]);
    [names, chunk(b"CLUM", &parts)].concat()
}

fn load(bytes: Vec<u8>) -> Result<Model, Problem> {
    Loader::default().load_bytes("a.rwg", bytes)
}

fn first_mesh(model: &Model) -> rwxview::Mesh {
    model.nodes().flat_map(|node| node.meshes()).next().unwrap()
}

#[test]
fn a_face_has_its_material_and_its_tag() {
    let model = load(file(&Clump::triangle())).unwrap();
    assert_eq!(
        model.triangles(None),
        crate::support::model(TRIANGLE).triangles(None)
    );
    let mesh = first_mesh(&model);
    assert_eq!(mesh.face_tag, Some(100));
    let material = model.materials().nth(mesh.material).unwrap();
    assert_eq!(material.color, [0.0, 1.0, 0.0]);
    assert_eq!(
        [material.opacity, material.ambient, material.diffuse],
        [0.5, 0.25, 0.75]
    );
    assert!(material.is_double_sided);
}

#[test]
fn textures_and_sampling_are_read() {
    let with_material = |material| {
        load(file(&Clump {
            material,
            ..Clump::triangle()
        }))
        .unwrap()
    };
    let textured = with_material(2);
    assert_eq!(textured.missing_textures().collect::<Vec<_>>(), ["bark"]);
    assert_eq!(first_mesh(&textured).vertices[2].uv, [0.0, 1.0]);
    assert_eq!(first_mesh(&with_material(3)).topology, Topology::Lines);
    assert_eq!(with_material(99).counts().triangles, 1);
}

#[test]
fn a_child_lies_at_parent_times_modelling_times_joint_as_in_a_script() {
    let child = Clump {
        tag: 6,
        modelling: Mat4::from_scale(Vec3::new(-2.0, 1.0, 1.0)),
        joint: Mat4::from_translation(Vec3::X),
        corners: vec![1, 2, 2, 3, 1],
        ..Clump::triangle()
    };
    let root = Clump {
        state: HIDDEN,
        modelling: Mat4::from_translation(Vec3::Z),
        children: vec![child.bytes()],
        ..Clump::triangle()
    };
    let binary = load(file(&root)).unwrap();
    let script = model(&format!(
        "Translate 0 0 1; Scale -2 1 1; Translate 1 0 0; ClumpBegin; {TRIANGLE}; ClumpEnd"
    ));
    assert_eq!(binary.bounds(None), script.bounds(None));
    assert_near(
        facing(&binary.triangles(None)),
        facing(&script.triangles(None)).into(),
    );
    assert!(binary.nodes().any(|node| node.tag() == Some(6)));
    assert!(binary.problems().list()[0].message.contains("hidden"));
}

#[test]
fn a_script_that_starts_with_clum_is_still_a_script() {
    let script = format!("CLUMPBEGIN; {TRIANGLE}; CLUMPEND").replace("; ", "\n");
    let model = Loader::default().load_bytes("a.rwx", script.into_bytes());
    assert_eq!(model.unwrap().counts().triangles, 1);
}

#[test]
fn clumps_nested_past_the_limit_are_refused() {
    let mut root = Clump::triangle();
    for _ in 0..1_000 {
        root.children = vec![root.bytes()];
    }
    assert_eq!(load(file(&root)).unwrap_err().code, Code::TooLarge);
}

#[test]
fn a_file_that_is_cut_off_is_refused_and_a_damaged_one_never_panics() {
    let whole = file(&Clump::triangle());
    let mut random = fastrand::Rng::with_seed(1);
    for length in 4..whole.len() {
        assert!(load(whole[..length].to_vec()).is_err(), "{length} bytes");
        let mut damaged = whole.clone();
        damaged[length] = random.u8(..);
        if let Ok(model) = load(damaged) {
            assert!(model.area(None).is_finite());
        }
    }
}
