//! What holds for all input.

use crate::support::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rwxview::render::PackedModel;
use rwxview::{Loader, Model, Sequence};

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

/// Mostly valid lines, some with an argument too few.
fn script() -> impl Strategy<Value = String> {
    let line = (select(COMMANDS), vec(select(NUMBERS), 16), 0..20).prop_map(
        |((command, count), numbers, luck)| {
            [
                &[command],
                &numbers[..count.saturating_sub(usize::from(luck == 0))],
            ]
            .concat()
            .join(" ")
                + "\n"
        },
    );
    vec(line, 0..40).prop_map(|lines| format!("ModelBegin\n{}", lines.concat()))
}

fn assert_sound(model: &Model) {
    let (scene, geometry) = (model.scene(), model.scene().geometry());
    let mut corners = geometry
        .faces
        .indices()
        .flat_map(|face| scene.triangles(face))
        .flatten();
    assert!(corners.all(|corner| (corner.raw() as usize) < geometry.vertices.len()));
    assert!(geometry.normals.iter().all(|normal| normal.is_finite()));
    let triangles = model.triangles(None);
    assert_eq!(triangles.len() as u64, model.counts().triangles);
    assert!(
        triangles
            .as_flattened()
            .as_flattened()
            .iter()
            .all(|&number| number.is_finite())
    );
    assert!(
        model.area(None).is_finite()
            && PackedModel::new(model)
                .bounds
                .is_none_or(|bounds| bounds.radius().is_finite())
    );
    assert!(model.advice().list().len() < 10);
    if let Ok(glb) = model.to_glb(&Default::default()) {
        gltf::Gltf::from_slice(&glb).unwrap();
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_bytes_give_a_model_or_a_reason(
        start in select(&["", "ModelBegin\n", "T;VCTN;1\n", "PK\x03\x04", "AWSQ "][..]),
        rest in vec(any::<u8>(), 0..300),
    ) {
        let bytes = [start.as_bytes(), &rest].concat();
        match Loader::default().load_bytes("a", bytes.clone()) {
            Ok(model) => assert_sound(&model),
            Err(problem) => prop_assert!(!problem.message.is_empty() && !problem.message.contains(char::is_control)),
        }
        prop_assert!(Sequence::parse(bytes).map_or(true, |sequence| sequence.duration().is_finite()));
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
        end in select(&["\n", "\r\n", "\r"][..]),
        shouts in any::<bool>(),
    ) {
        let cased = if shouts { script.to_uppercase() } else { script.to_lowercase() };
        let saved = mark.to_owned() + &cased.replace(' ', gap).replace('\n', &format!("{comment}{end}"));
        let facts = |text: String| {
            let model = read("a.rwx", text);
            // A comment that touches a name is read as any other, but gets a warning of its own.
            let problems = model.problems().list().iter().filter(|one| one.code != rwxview::Code::NameCutShort);
            let problems = problems.map(|one| (one.code, one.place.as_ref().map(|place| place.line)));
            (model.triangles(None), model.counts(), problems.collect::<Vec<_>>())
        };
        prop_assert_eq!(facts(saved), facts(script));
    }

    #[test]
    fn a_simple_polygons_triangles_add_up_to_its_area(
        radii in vec(0.05..1.0f64, 3..60),
        tilt in 0..360,
        first in 0..60usize,
    ) {
        let step = std::f64::consts::TAU / radii.len() as f64;
        let area: f64 = radii.iter().zip(radii.iter().cycle().skip(1)).map(|(a, b)| a * b * step.sin() / 2.0).sum();
        let vertex = |(index, radius): (usize, &f64)| {
            let (sine, cosine) = (step * index as f64).sin_cos();
            format!("Vertex {} {} 0; ", radius * cosine, radius * sine)
        };
        let vertices: String = radii.iter().enumerate().map(vertex).collect();
        let numbers: String = (0..radii.len()).map(|corner| format!(" {}", (first + corner) % radii.len() + 1)).collect();
        let model = model(&format!("Rotate 1 2 3 {tilt}; {vertices}Polygon {}{numbers}", radii.len()));
        prop_assert!((model.area(None) / area - 1.0).abs() < 1e-4);
        prop_assert!((facing(&model.triangles(None)).length() / area - 1.0).abs() < 1e-4);
    }
}
