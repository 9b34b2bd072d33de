//! Each note is given where it applies, and is quiet where it does not.

use crate::support::*;

/// The advice on a script whose first two lines set a material.
fn notes(script: &str) -> Vec<String> {
    placed(&model(&format!("Color 1 1 1; Surface .4 .6 0; {script}")).advice())
}

/// The first of three triangles around the origin, and the vertices for the others.
const FAN: &str =
    "Vertex 0 0 0; Vertex 1 0 0; Vertex 1 1 0; Vertex 0 1 0; Vertex -1 1 0; Triangle 1 2 3";

#[test]
fn each_note_is_given_once_at_its_first_place() {
    for (script, note) in [
        (
            "ProtoBegin a; ProtoEnd; ProtoBegin b; ProtoEnd; Block 1 1 1".to_owned(),
            "3:1 unused-prototype",
        ),
        (
            format!("{TRIANGLE}; Vertex 5 5 5; Vertex 6 6 6"),
            "7:1 unused-vertices",
        ),
        (
            format!("{FAN}; Triangle 4 3 1; Triangle 1 4 5"),
            "9:1 flipped-face",
        ),
        (
            "Surface 2 .5 0; Block 1 1 1; Block 2 2 2".to_owned(),
            "3:1 flat-surface",
        ),
        (
            "Torus 2 1 8 8; Torus 2 1 8 8".to_owned(),
            "3:1 not-portable",
        ),
        (
            "TranslateJoint 1 0 0; Block 1 1 1".to_owned(),
            "3:1 not-portable",
        ),
        ("Opacity 1 Block 1 1 1".to_owned(), "3:11 not-portable"),
    ] {
        assert_eq!(notes(&script), [note], "{script}");
    }
}

#[test]
fn a_face_needs_both_a_color_and_a_surface() {
    for script in ["Color 1 0 0; Block 1 1 1", "Surface .4 .6 0; Block 1 1 1"] {
        assert_eq!(placed(&model(script).advice()), ["2:1 default-material"]);
    }
}

#[test]
fn common_idioms_get_no_note() {
    for script in [
        format!("{FAN}; Triangle 1 3 4; Triangle 1 4 5"),
        format!("MaterialModes Double; {FAN}; Triangle 4 3 1; Triangle 1 4 5"),
        format!("{SQUARE}; Quad 4 3 2 1"),
        "Surface 1 0 0; Block 1 1 1".to_owned(),
        "Surface 1 1 0; Block 1 1 1".to_owned(),
        "Block 1 1 1 #! Collision off".to_owned(),
    ] {
        assert_eq!(notes(&script), [""; 0], "{script}");
    }
}

#[test]
fn only_the_broken_sample_has_faults() {
    for path in samples() {
        let model = rwxview::load(&path).unwrap();
        let advice = model.advice();
        let all = model.problems().list().iter().chain(advice.list());
        let codes: Vec<_> = all.map(|problem| problem.code.name()).collect();
        let expected: &[&str] = match path.file_name().unwrap().to_str().unwrap() {
            "broken.rwx" => &[
                "unknown-command",
                "bad-number",
                "undefined-vertex",
                "undefined-prototype",
                "out-of-range",
                "missing-texture",
                "unclosed-block",
                "unused-prototype",
                "flipped-face",
            ],
            "primitives.rwx" => &["not-portable"],
            _ => &[],
        };
        assert_eq!(codes, expected, "{path:?}");
    }
}
