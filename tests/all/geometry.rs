//! Transforms, prototypes, primitives and polygons.

use crate::support::*;
use glam::DVec2;
use rwxview::Code;
use std::f64::consts::{PI, TAU};

#[test]
fn transforms_place_a_vertex() {
    for (commands, expected) in [
        ("Translate 1 0 0; Scale 2 1 1", [3.0, 0.0, 0.0]),
        ("Scale 2 1 1; Translate 1 0 0", [4.0, 0.0, 0.0]),
        ("Rotate 0 2 0 90", [0.0, 0.0, -1.0]),
        ("Rotate 1 1 0 180", [0.0, 1.0, 0.0]),
        ("Translate 5 0 0; Identity", [1.0, 0.0, 0.0]),
        ("Translate 5 0 0; ClumpBegin; Identity", [6.0, 0.0, 0.0]),
        (
            "Translate 1 0 0; RotateJoint 0 0 1 90; ClumpBegin",
            [1.0, 1.0, 0.0],
        ),
        ("RotateJoint 0 0 1 90", [1.0, 0.0, 0.0]),
        (
            "JointTransformBegin; RotateJoint 0 0 1 90; JointTransformEnd; ClumpBegin",
            [1.0, 0.0, 0.0],
        ),
        (
            "TransformBegin; TranslateJoint 0 2 0; Scale 9 9 9; TransformEnd; ClumpBegin",
            [1.0, 2.0, 0.0],
        ),
        (
            "MaterialBegin; Translate 0 3 0; MaterialEnd",
            [1.0, 3.0, 0.0],
        ),
        (
            "Scale 7 7 7; Transform 0 1 0 9 -1 0 0 9 0 0 1 9 4 5 6 9",
            [4.0, 6.0, 6.0],
        ),
        (
            "Translate 0 1 0; ClumpBegin; Translate 0 5 0; ClumpEnd",
            [1.0, 1.0, 0.0],
        ),
    ] {
        let model = model(&format!(
            "{commands}; Vertex 1 0 0; Translate 8 8 8; Triangle 1 1 1"
        ));
        assert_bounds(&model, expected, expected);
    }
}

#[test]
fn each_clump_numbers_its_own_vertices() {
    let model = model(
        "Vertex 0 0 0; ClumpBegin; Vertex 9 9 9; Block 0 0 0; Triangle 1 1 2; ClumpEnd; Block 0 0 0; Vertex 2 0 0; Vertex 0 2 0; Triangle 1 2 3",
    );
    assert_eq!(placed(model.problems()), ["5:14 undefined-vertex"]);
    assert_eq!(model.area(None), 2.0);
}

#[test]
fn a_mirror_turns_faces_inside_out() {
    let mirrored = model("Scale -1 1 1; Block 1 2 3");
    assert!((volume(&mirrored.triangles(None)) + 6.0).abs() < 1e-9);
}

#[test]
fn a_prototype_starts_afresh_and_may_follow_its_use() {
    let model = model(
        "Translate 4 0 0; ProtoInstance a; Scale 9 9 9; ProtoBegin A; ClumpBegin; Block 2 2 2; ClumpEnd; ProtoEnd",
    );
    assert_clean(&model);
    assert_bounds(&model, [3.0, -1.0, -1.0], [5.0, 1.0, 1.0]);
}

#[test]
fn the_first_of_two_prototypes_is_used() {
    let model = model(
        "ProtoBegin a; Block 1 1 1; ProtoEnd; ProtoBegin a; Block 2 2 2; ProtoEnd; ProtoInstance a",
    );
    assert_eq!(placed(model.problems()), ["4:12 duplicate-prototype"]);
    assert_eq!(model.area(None), 6.0);
    assert!(first_message(&model).contains("RenderWare itself would switch"));
}

#[test]
fn a_problem_in_a_prototype_is_reported_once() {
    for uses in ["Block 1 1 1", "ProtoInstance a; ProtoInstance a"] {
        let model = model(&format!("ProtoBegin a; Bad; Block 1 1 1; ProtoEnd; {uses}"));
        assert_eq!(placed(model.problems()), ["2:1 unknown-command"]);
    }
}

#[test]
fn a_prototype_that_places_itself_stops_after_sixteen_levels() {
    let model = model(&format!(
        "ProtoBegin a; ProtoInstance a; {TRIANGLE}; ProtoEnd; ProtoInstance a"
    ));
    assert_eq!(placed(model.problems()), ["2:1 nested-too-deep"]);
    assert_eq!(model.counts().triangles, 16);
}

#[test]
fn primitives_have_their_triangles_and_bounds() {
    for (command, triangles, min, max) in [
        ("Block 2 4 6", 12, [-1.0, -2.0, -3.0], [1.0, 2.0, 3.0]),
        ("Cone 3 1 4", 4, [-1.0, 0.0, -1.0], [1.0, 3.0, 1.0]),
        ("Cylinder 3 1 2 8", 16, [-2.0, 0.0, -2.0], [2.0, 3.0, 2.0]),
        ("Disc 3 1 4", 4, [-1.0, 3.0, -1.0], [1.0, 3.0, 1.0]),
        (
            "Disc 0 1 3",
            3,
            [-0.5, 0.0, -0.866_025],
            [1.0, 0.0, 0.866_025],
        ),
        ("Sphere 2 3", 72, [-2.0; 3], [2.0; 3]),
        ("Sphere 2 0", 12, [-1.0; 3], [1.0; 3]),
        ("Hemisphere 2 0", 4, [-2.0, 0.0, -2.0], [2.0; 3]),
        ("Hemisphere -2 2", 16, [-2.0; 3], [2.0, 0.0, 2.0]),
        ("Torus 3 1 8 4", 64, [-4.0, -1.0, -4.0], [4.0, 1.0, 4.0]),
    ] {
        let model = model(command);
        assert_eq!(model.counts().triangles, triangles, "{command}");
        assert_eq!(model.triangles(None).len() as u64, triangles, "{command}");
        assert_bounds(&model, min, max);
    }
}

#[test]
fn primitives_face_outward_unless_their_radius_is_negative() {
    for (command, expected) in [
        ("Block 1 2 3", 6.0),
        ("Cone 3 1 400", PI),
        ("Cylinder 1 1 1 400; Disc 1 1 400", PI),
        ("Sphere 1 40", PI * 4.0 / 3.0),
        ("Sphere -1 40", -PI * 4.0 / 3.0),
        ("Hemisphere 1 40", PI * 2.0 / 3.0),
        ("Torus 2 1 200 200", 4.0 * PI * PI),
        ("Disc 3 -1 400", -PI),
    ] {
        let found = volume(&model(command).triangles(None));
        assert!(
            (found / expected - 1.0).abs() < 0.002,
            "{command} holds {found}"
        );
    }
}

#[test]
fn concave_faces_are_cut_within_their_outline() {
    let dart = model(
        "Rotate 0 1 0 90; Vertex 0 0 0; Vertex 2 1 0; Vertex 4 0 0; Vertex 2 3 0; Quad 1 2 3 4",
    );
    assert_eq!(dart.area(None), 4.0);
    assert_near(facing(&dart.triangles(None)), [4.0, 0.0, 0.0]);
}

/// A script with one polygon in the XY plane.
fn polygon(outline: &[[f64; 2]]) -> String {
    let mut script = String::new();
    for [x, y] in outline {
        script += &format!("Vertex {x:.7} {y:.7} 0; ");
    }
    script += &format!("Polygon {}", outline.len());
    for number in 1..=outline.len() {
        script += &format!(" {number}");
    }
    script
}

/// An outline whose corners lie around the origin, at distances that depend on their number.
fn radial_outline(corners: usize, radius: impl Fn(usize) -> f64) -> Vec<[f64; 2]> {
    let direction = |corner| DVec2::from_angle(TAU * corner as f64 / corners as f64);
    (0..corners)
        .map(|corner| (direction(corner) * radius(corner)).to_array())
        .collect()
}

#[test]
fn a_tiny_loop_does_not_fill_a_notch() {
    // This is an L of area 3, in which the loop takes the place of the one inward corner.
    let tiny_loop = [[0.999, 1.0], [0.999, 0.999], [1.0, 0.999]];
    for corners_along_base in [1, 1_000] {
        let mut outline = vec![[2.0, 1.0]];
        outline.extend(tiny_loop);
        outline.extend([[1.0, 2.0], [0.0, 2.0], [0.0, 0.0]]);
        for step in 1..=corners_along_base {
            outline.push([2.0 * f64::from(step) / f64::from(corners_along_base), 0.0]);
        }
        let model = model(&polygon(&outline));
        assert_clean(&model);
        assert_eq!(model.counts().triangles as usize, outline.len() - 2);
        assert!(
            (model.area(None) - 3.0).abs() < 1e-3,
            "{corners_along_base}"
        );
        assert_near(facing(&model.triangles(None)), [0.0, 0.0, 3.0]);
    }
}

#[test]
fn a_polygon_that_cannot_be_cut_is_reported_and_left_out() {
    let too_long = radial_outline(250_002, |corner| 2.0 + (corner % 2) as f64);
    let figure_of_eight: Vec<_> = radial_outline(1_000, |_| 2.0)
        .into_iter()
        .map(|[x, y]| [x, x * y])
        .collect();
    for (outline, code) in [
        (too_long, Code::TooLarge),
        (figure_of_eight, Code::BadPolygon),
    ] {
        let model = model(&format!("Block 1 1 1; {}", polygon(&outline)));
        let expected = format!("{}:1 {}", outline.len() + 2, code.name());
        assert_eq!(placed(model.problems()), [expected]);
        assert_eq!(model.counts().triangles, 12);
        assert_eq!(model.area(None), 6.0);
        assert_bounds(&model, [-0.5; 3], [0.5; 3]);
    }
}

#[test]
fn a_wireframe_needs_no_cutting() {
    let mut scribble = radial_outline(1_000, |_| 1.0);
    fastrand::Rng::with_seed(1).shuffle(&mut scribble);
    let model = model(&format!(
        "GeometrySampling Wireframe; {}",
        polygon(&scribble)
    ));
    assert_clean(&model);
    assert_eq!(model.counts().lines, 1_000);
}
