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
        (format!("Texture wood; {TRIANGLE}"), "7:1 missing-uvs"),
        (format!("Rotate 90 0 1 0; {TRIANGLE}"), "3:1 angle-first"),
        (format!("Rotate -45 0 0 1; {TRIANGLE}"), "3:1 angle-first"),
        (format!("{TRIANGLE}; Quad 1 2 2 3"), "7:1 repeated-vertex"),
        (format!("{TRIANGLE}; Triangle 2 3 1"), "7:1 repeated-face"),
        ("Block 8 6 10".to_owned(), "metres-as-units"),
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
        format!("Texture wood; {SQUARE}; Block 1 1 1"),
        "Texture palette; Vertex 0 0 0 UV 0 0; Vertex 1 0 0 UV 0 0; Vertex 0 1 0 UV 0 0; Triangle 1 2 3".to_owned(),
        format!("Texture wood; Texture NULL; {TRIANGLE}"),
        format!("Rotate 0 1 0 0; Rotate 1 0 0 1; Rotate 90 0 0 0; Rotate 3 1 0 45; {TRIANGLE}"),
        format!("{TRIANGLE}; GeometrySampling Wireframe; Triangle 1 2 2; Triangle 1 2 3"),
        format!("{SQUARE}; Texture sign Mask signm; Quad 1 2 3 4"),
        SQUARE.replace("Quad", "Vertex 0 0 0; Vertex 0 .5 0; Vertex .5 0 0; Polygon 9 1 5 6 7 5"),
        "Block 40 .1 40".to_owned(),
        "Scale .1 .1 .1; Block 8 6 10".to_owned(),
        "Sphere 500 2".to_owned(),
        "Surface 1 0 0; Block 1 1 1".to_owned(),
        "Surface 1 1 0; Block 1 1 1".to_owned(),
        "Block 1 1 1 #! Collision off".to_owned(),
    ] {
        assert_eq!(notes(&script), [""; 0], "{script}");
    }
}

/// A pelvis with a left leg, and then the given right leg from line 11 on.
fn avatar_notes(right_leg: &str) -> Vec<String> {
    let left_leg = "Translate .01 0 0; ClumpBegin; Tag 19; Block .01 .1 .01; ClumpEnd; Identity";
    notes(&format!(
        "ClumpBegin; Tag 1; {left_leg}; {right_leg}; ClumpEnd"
    ))
}

#[test]
fn an_avatars_joints_are_looked_over() {
    let thigh = "Translate 0 -.05 0; Block .01 .1 .01; ClumpEnd";
    let good = format!("Translate -.01 0 0; ClumpBegin; Tag 15; {thigh}");
    assert_eq!(avatar_notes(&good), [""; 0]);
    assert_eq!(
        avatar_notes(&good.replace("Tag 15", "Tag 19")),
        ["13:1 repeated-joint"]
    );
    assert_eq!(
        avatar_notes(&format!("Scale 10 10 10; {good}")),
        ["metres-as-units"]
    );

    let inside = format!("ClumpBegin; Tag 15; Translate -.02 0 0; {thigh}");
    assert_eq!(avatar_notes(&inside), ["13:1 misplaced-pivot"]);
    let there_and_back = "Translate 0 .2 0; ClumpBegin; Tag 15; Translate 0 -.2 0; \
                          Translate 0 .15 0; Block .01 .1 .01; ClumpEnd";
    assert_eq!(avatar_notes(there_and_back), [""; 0]);

    let part = "ClumpBegin; Tag 2; Translate 1 0 0; Block .1 .1 .1; ClumpEnd";
    assert_eq!(
        notes(&format!("ClumpBegin; Tag 1; {part}; {part}; ClumpEnd")),
        [""; 0]
    );
}

#[test]
fn only_a_film_strip_of_two_or_three_frames_gets_a_note() {
    for frames in 1..=4 {
        let folder = Folder::new();
        folder.write("door.png", image("png", &vec![&[RED][..]; frames]));
        let path = folder.script("a.rwx", &format!("Surface 1 0 0; Texture door; {SQUARE}"));
        let found = placed(&rwxview::load(path).unwrap().advice());
        let expected: &[&str] = match frames {
            2 | 3 => &["2:9 short-film-strip"],
            _ => &[],
        };
        assert_eq!(found, expected);
    }
}

#[test]
fn a_track_that_is_one_slip_from_a_joint_gets_a_note() {
    let folder = Folder::new();
    let mut sequence = "AWSQ Version=1 Limbs=5 Duration=100\n".to_owned();
    for name in ["rtelbw", "tail5", "skirt", "head", "lead"] {
        sequence += &format!("{name} frames=1\n0 0 1 0 10 0 0 0\n");
    }
    folder.write("seqs/a.seq", sequence);
    folder.script("a.rwx", "Block 1 1 1");
    for arguments in ["--seq seqs/a.seq a.rwx", "seqs"] {
        let report = folder.run(&format!("check --advice {arguments}")).out;
        assert_eq!(
            report.matches("note[misspelt-joint]").count(),
            1,
            "{report}"
        );
        assert!(report.contains("did you mean `rtelbow`?"));
        assert!(
            !folder
                .run(&format!("check {arguments}"))
                .out
                .contains("misspelt")
        );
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
