//! What holds for all input.

use crate::support::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rwxview::{Code, Loader, Model, Sequence};

/// Each with how many numbers it takes.
const COMMANDS: &[(&str, usize)] = &[
    ("Vertex 0 0 0\nVertex 1 0 0\nVertex 0 1 1\nVertex", 3),
    ("Vertex 1 1 1 Normal", 3),
    ("Triangle", 3),
    ("Quad", 4),
    ("Polygon 5", 5),
    ("Translate", 3),
    ("Scale", 3),
    ("Rotate", 4),
    ("RotateJoint", 4),
    ("Transform", 16),
    ("ClumpBegin", 0),
    ("ClumpEnd", 0),
    ("TransformBegin", 0),
    ("TransformEnd", 0),
    ("ProtoBegin a", 0),
    ("ProtoEnd", 0),
    ("ProtoEnd\nProtoInstance a", 0),
    ("ProtoEnd\nProtoInstanceGeometry a", 0),
    ("Block", 3),
    ("Cone", 3),
    ("Cylinder", 4),
    ("Sphere", 2),
    ("Torus", 4),
    ("Color", 3),
    ("Opacity", 1),
    ("Surface", 3),
    ("LightSampling Vertex", 0),
    ("GeometrySampling Wireframe", 0),
    ("Tag", 1),
];
const NUMBERS: &[&str] = &[
    "1", "2", "3", "4", "1", "2", "3", "4", "0", "-1", ".5", "1e-30", "3e38", "-1e20", "x",
];

const MOST_ARGUMENTS: usize = 16;

/// One line in twenty lacks its last argument.
fn line() -> impl Strategy<Value = String> {
    let numbers = vec(select(NUMBERS), MOST_ARGUMENTS);
    let is_short = proptest::bool::weighted(0.05);
    (select(COMMANDS), numbers, is_short).prop_map(|((command, count), numbers, is_short)| {
        let count = count.saturating_sub(is_short.into());
        let mut words = vec![command];
        words.extend(&numbers[..count]);
        words.join(" ") + "\n"
    })
}

fn script() -> impl Strategy<Value = String> {
    vec(line(), 0..40).prop_map(|lines| format!("ModelBegin\n{}", lines.concat()))
}

fn assert_sound(model: &Model) {
    for mesh in model.nodes().flat_map(|node| node.meshes()) {
        assert!(mesh.material < model.materials().len());
        for index in mesh.indices {
            let vertex = mesh.vertices[index as usize];
            assert!(vertex.normal.into_iter().all(f32::is_finite));
        }
    }
    let triangles = model.triangles(None);
    assert_eq!(triangles.len() as u64, model.counts().triangles);
    assert!(
        triangles
            .into_iter()
            .flatten()
            .flatten()
            .all(f64::is_finite)
    );
    assert!(model.area(None).is_finite());
    if let Some(bounds) = model.bounds(None) {
        assert!(bounds.radius().is_finite());
    }
    assert!(model.advice().list().len() < 10);
    if let Ok(glb) = model.to_glb(&Default::default()) {
        gltf::Gltf::from_slice(&glb).unwrap();
    }
}

/// The code and line of each problem. A comment that touches a name gets a warning of its own, which is left out.
fn problem_lines(model: &Model) -> Vec<(Code, Option<usize>)> {
    let mut found = Vec::new();
    for problem in model.problems().list() {
        if problem.code != Code::NameCutShort {
            found.push((problem.code, problem.place.as_ref().map(|place| place.line)));
        }
    }
    found
}

/// A script with one polygon whose corners lie at these distances around the origin, and that polygon's area.
fn star(radii: &[f64], first_corner: usize) -> (String, f64) {
    let count = radii.len();
    let step = std::f64::consts::TAU / count as f64;
    let mut script = String::new();
    let mut area = 0.0;
    for (index, radius) in radii.iter().enumerate() {
        let (sine, cosine) = (step * index as f64).sin_cos();
        script += &format!("Vertex {} {} 0; ", radius * cosine, radius * sine);
        area += radius * radii[(index + 1) % count] * step.sin() / 2.0;
    }
    script += &format!("Polygon {count}");
    for corner in 0..count {
        script += &format!(" {}", (first_corner + corner) % count + 1);
    }
    (script, area)
}

fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_bytes_give_a_model_or_a_reason(
        start in select(&["", "ModelBegin\n", "T;VCTN;1\n", "PK\x03\x04", "AWSQ "][..]),
        rest in vec(any::<u8>(), 0..300),
    ) {
        let bytes = [start.as_bytes(), &rest].concat();
        match Loader::default().load_bytes("a", bytes.clone()) {
            Ok(model) => assert_sound(&model),
            Err(problem) => {
                prop_assert!(!problem.message.is_empty());
                prop_assert!(!problem.message.contains(char::is_control));
            }
        }
        if let Ok(sequence) = Sequence::parse(bytes) {
            prop_assert!(sequence.duration().is_finite());
        }
    }

    #[test]
    fn a_damaged_image_is_a_texture_or_a_problem(
        extension in select(&["png", "jpg", "bmp", "gif", "tif"][..]),
        position in any::<prop::sample::Index>(),
        is_cut in any::<bool>(),
    ) {
        let mut bytes = image(extension, &[&[RED, GREEN], &[BLUE, WHITE]]);
        let position = position.index(bytes.len());
        if is_cut {
            bytes.truncate(position);
        } else {
            bytes[position] ^= 1;
        }
        let script = lines(&format!("Texture t; {TRIANGLE}"));
        let model = read("a.zip", zip(&[("a.rwx", script.as_bytes()), ("t", &bytes)], None));
        let is_textured = drawn_materials(&model)[0].texture.is_some();
        prop_assert_eq!(is_textured, model.problems().list().is_empty());
    }

    #[test]
    fn every_index_is_in_range_and_every_number_finite(script in script()) {
        assert_sound(&read("a.rwx", script));
    }

    #[test]
    fn the_way_that_a_file_is_saved_changes_nothing(
        script in script(),
        mark in select(&["", "\u{feff}"][..]),
        gap in select(&[" ", "\t", "   ", "\u{a0}", ", "][..]),
        comment in select(&["", " ", "#Vertex 9 9 9", " #! remark"][..]),
        line_end in select(&["\n", "\r\n", "\r"][..]),
        is_upper_case in any::<bool>(),
    ) {
        let mut text = if is_upper_case { script.to_uppercase() } else { script.to_lowercase() };
        text = text.replace(' ', gap);
        text = text.replace('\n', &format!("{comment}{line_end}"));
        let saved = read("a.rwx", format!("{mark}{text}"));
        let clean = read("a.rwx", script);
        prop_assert_eq!(saved.triangles(None), clean.triangles(None));
        prop_assert_eq!(saved.counts(), clean.counts());
        prop_assert_eq!(problem_lines(&saved), problem_lines(&clean));
    }

    #[test]
    fn a_simple_polygons_triangles_add_up_to_its_area(
        radii in vec(0.05..1.0f64, 3..60),
        tilt in 0..360,
        first_corner in 0..60usize,
    ) {
        let (polygon, area) = star(&radii, first_corner);
        let model = model(&format!("Rotate 1 2 3 {tilt}; {polygon}"));
        let front_area = facing(&model.triangles(None)).length();
        prop_assert!((model.area(None) / area - 1.0).abs() < 1e-4);
        prop_assert!((front_area / area - 1.0).abs() < 1e-4);
    }
}
