//! Words, lines and blocks, and what is said about bad ones.

use crate::support::*;
use rwxview::{Certainty, Code, Encoding, Loader, Model, Options, Place, Severity};
use std::fmt::Write;

/// The text that a place covers, in a script whose lines end with semicolons.
fn covered(script: &str, place: &Place) -> String {
    assert_eq!(place.end_line, place.line);
    let line = script.split("; ").nth(place.line - 1).unwrap();
    let up_to_end = line.chars().take(place.end_column - 1);
    up_to_end.skip(place.column - 1).collect()
}

/// Puts a mistake after a good triangle. It must bring one problem, with the word at fault and a telling message.
#[track_caller]
fn assert_mistake(mistake: &str, problem: &str, word: &str, says: &str) {
    let script = format!("{TRIANGLE}; {mistake}");
    let model = model(&script);
    assert_eq!(placed(model.problems()), [problem]);
    let found = &model.problems().list()[0];
    assert_eq!(covered(&script, found.place.as_ref().unwrap()), word);
    assert!(found.message.contains(says), "{found}");
    assert_eq!(model.counts().triangles, 1);
}

/// A script of one line after the fix that its first problem offers.
fn with_fix(line: &str, certainty: Certainty) -> String {
    let model = model(&format!("{line}; Block 1 1 1"));
    let fix = model
        .problems()
        .list()
        .iter()
        .find_map(|one| one.fix.as_ref());
    let fix = fix.unwrap();
    assert_eq!(fix.certainty, certainty);
    let mut fixed = line.to_owned();
    for edit in fix.edits.iter().rev() {
        let columns = edit.place.column - 1..edit.place.end_column - 1;
        fixed.replace_range(columns, &edit.new_text);
    }
    fixed
}

fn count_of(model: &Model, code: Code) -> usize {
    let problems = model.problems().list().iter();
    problems.filter(|problem| problem.code == code).count()
}

#[test]
fn an_unknown_command_suggests_what_was_meant() {
    let problem = "5:1 unknown-command";
    assert_mistake("Colour 1 0 0", problem, "Colour", "did you mean `Color`");
    assert_mistake("// note", problem, "//", "comments start with `#`");
    assert_mistake("1 2 3", problem, "1", "on the line of their command");
}

#[test]
fn a_bad_number_names_its_cause() {
    for (word, cause) in [
        ("0,5", "decimal comma"),
        ("abc", "`abc` is not a number"),
        ("nan", "`nan` is not a number"),
        ("-1.#IND", "`-1.#IND` is not a number"),
        ("1e39", "too large"),
    ] {
        let line = format!("Translate {word} 0 0");
        assert_mistake(&line, "5:11 bad-number", word, cause);
    }
    assert_mistake("Triangle 1 2 2.5", "5:14 bad-number", "2.5", "whole");
    assert_mistake("Triangle 3 2 1.#INF", "5:14 bad-number", "1.#INF", "not a");
}

#[test]
fn wrong_arguments_show_the_usage() {
    assert_mistake("Scale 2 2", "5:1 missing-argument", "Scale", "x y z");
    assert_mistake("Opacity 1 2", "5:11 extra-argument", "2", "one number");
    assert_mistake("Identity now", "5:10 extra-argument", "now", "no arguments");
    assert_mistake(
        "Vertex 1 2 3 4 UV 0 0",
        "5:14 extra-argument",
        "4",
        "UV u v",
    );
    assert_mistake(
        "AddTextureMode",
        "5:1 missing-argument",
        "AddTextureMode",
        "any of Lit",
    );
    assert_mistake(
        "LightSampling Phong",
        "5:15 unknown-keyword",
        "Phong",
        "Facet or Vertex",
    );
}

#[test]
fn a_bad_face_or_primitive_is_left_out() {
    assert_mistake("Triangle 1 2 4", "5:14 undefined-vertex", "4", "3 vertices");
    assert_mistake("Polygon 3 0 1 2", "5:11 undefined-vertex", "0", "from 1");
    assert_mistake("Polygon 2 1 2", "5:9 bad-polygon", "2", "3 or more corners");
    assert_mistake("Polygon 4 1 2 3", "5:9 bad-polygon", "4", "left out");
    assert_mistake("Cone 1 1 2", "5:10 bad-primitive", "2", "3 or more sides");
    assert_mistake(
        "Torus 2 1 1 2",
        "5:11 bad-primitive",
        "1",
        "3 or more sides",
    );
    assert_mistake("Sphere 1 -1", "5:10 bad-primitive", "-1", "density");
}

#[test]
fn values_that_cannot_be_used_are_reported() {
    assert_mistake("Rotate 0 0 0 90", "5:1 zero-axis", "Rotate", "does nothing");
    assert_mistake("Color 0 255 0", "5:9 out-of-range", "255", "clamped");
    assert_mistake(
        "Scale 1e30 1 1 Scale 1e30 1 1",
        "5:16 overflow",
        "Scale",
        "smaller",
    );
}

#[test]
fn blocks_and_prototypes_must_match() {
    assert_mistake("ClumpEnd#x", "5:1 unmatched-end", "ClumpEnd", "ClumpBegin");
    assert_mistake(
        "MaterialBegin",
        "5:1 unclosed-block",
        "MaterialBegin",
        "MaterialEnd",
    );
    assert_mistake(
        "ProtoInstance \"grüner Geist\"",
        "5:16 undefined-prototype",
        "grüner Geist",
        "define it with ProtoBegin",
    );
    assert_mistake(
        "ProtoInstance pearch; ProtoBegin Perch; ProtoEnd",
        "5:15 undefined-prototype",
        "pearch",
        "did you mean `Perch`",
    );
}

#[test]
fn a_second_definition_points_back_at_the_first_which_is_used() {
    let script = "ProtoBegin Leg; Block 1 1 1; ProtoEnd; ProtoBegin LEG; Block 9 9 9; ProtoEnd; \
                  ProtoInstance leg";
    let model = model(script);
    assert_eq!(placed(model.problems()), ["4:12 duplicate-prototype"]);
    let first = &model.problems().list()[0].related[0].place;
    assert_eq!(first.line, 1);
    assert_eq!(covered(script, first), "Leg");
    assert_eq!(model.area(None), 6.0);
}

#[test]
fn a_guess_is_offered_as_a_fix() {
    assert_eq!(
        with_fix("  Colour 1 0 0", Certainty::Certain),
        "  Color 1 0 0"
    );
    assert_eq!(
        with_fix(
            "ProtoBegin Perch ProtoEnd ProtoInstance pearch",
            Certainty::Offered
        ),
        "ProtoBegin Perch ProtoEnd ProtoInstance Perch"
    );
    assert_eq!(
        with_fix("Texture wall#2#b Mask m", Certainty::Offered),
        "Texture \"wall#2#b\" Mask m"
    );
}

#[test]
fn a_hash_that_cuts_a_name_short_is_a_warning() {
    assert_mistake(
        "ProtoBegin leg#2; ProtoEnd",
        "5:12 name-cut-short",
        "leg#2",
        "double quotes, or a space",
    );
    for (line, warnings) in [
        ("Texture wall#2", 1),
        ("Texture wall Mask cut#2", 1),
        ("ProtoInstance leg#2", 1),
        ("Include leg#2", 1),
        ("Texture \"wall#2\"", 0),
        ("Texture \"wall\"#2", 0),
        ("Texture wall #2", 0),
        ("Texture NULL#none", 0),
        ("ClumpBegin arm#left", 0),
    ] {
        let found = count_of(&model(line), Code::NameCutShort);
        assert_eq!(found, warnings, "{line}");
    }
}

#[test]
fn names_that_cannot_be_decoded_match_nothing_until_the_encoding_is_given() {
    let script = b"ProtoBegin t\xfcr\nBlock 1 1 1\nProtoEnd\n\
                   ProtoBegin t\xf6r\nBlock 2 2 2\nProtoEnd\nProtoInstance T\xd6R\nBlock 1 1 0";
    let as_utf8 = read("a.rwx", script.to_vec());
    assert_eq!(
        placed(as_utf8.problems()),
        [
            "1:12 undecodable-name",
            "4:12 undecodable-name",
            "7:15 undecodable-name"
        ]
    );
    assert!(first_message(&as_utf8).contains("encoding"));
    assert_eq!(as_utf8.area(None), 2.0);

    let mut options = Options::default();
    options.encoding = Encoding::for_label("windows-1252").unwrap();
    let as_western = Loader::new(options)
        .load_bytes("a.rwx", script.to_vec())
        .unwrap();
    assert_clean(&as_western);
    assert_eq!(as_western.area(None), 26.0);
}

#[test]
fn a_file_name_that_cannot_be_decoded_is_one_error() {
    for command in ["Texture", "Texture NULL Mask", "Include"] {
        let script = [b"Block 1 1 1\n", command.as_bytes(), b" t\xfcr"].concat();
        let expected = format!("2:{} undecodable-name", command.len() + 2);
        assert_eq!(placed(read("a.rwx", script).problems()), [expected]);
    }
}

#[test]
fn bad_bytes_in_comments_and_labels_are_no_problem() {
    let script = b"# gr\xf6\xdfe\nClumpBegin t\xfcr\nBlock 1 1 1 # \xff\n#! \xe4\nClumpEnd";
    assert_clean(&read("a.rwx", script.to_vec()));
}

#[test]
fn names_match_in_any_case_and_normal_form_and_quotes_group_them() {
    for (defined, used) in [("CAFÉ", "cafe\u{301}"), ("\"a b\"", "\"A B\"")] {
        let script = format!("ProtoBegin {defined}; Block 1 1 1; ProtoEnd; ProtoInstance {used}");
        assert_eq!(model(&script).counts().triangles, 12, "{defined}");
    }
}

#[test]
fn every_valid_form_is_quiet() {
    let script = [
        "ModelBegin; ClumpBegin body; Tag 3; AxisAlignment ZOrientY",
        "JointTransformBegin; IdentityJoint; TranslateJoint 1 0 0; RotateJoint 0 1 0 5",
        "TransformJoint 1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1; JointTransformEnd",
        "Ambient .1; Diffuse .1 .2 .3; Specular 0; GeometrySampling Solid",
        "TextureExt NULL; TextureAddressMode Mirror; TextureModes; TextureMode Null",
        "TextureModes Lit Foreshorten Filter Trilinear; AddTextureMode Lit; RemoveTextureMode Filter",
        "MaterialModes Double Decal; RemoveMaterialMode Double; MaterialMode None",
        "Hints Container; AddHint HS; RemoveHint Editable; Collision off; Trace on",
        "TextureMipmapState on; RandomUVs on; Seamless on; OpacityFix on",
        "TextureDithering on; TextureGammaCorrection off; #! just a remark",
        TRIANGLE,
        "VertexExt +2 .5 1. Prelight 1 0 0 Normal 0 0 1 UV 1e3 1.5e-005; Vertex 1, 2, 3,#note",
        "TriangleExt 1.0 2 3 UV 0 0 Tag 100; QuadExt 1 2 3 4; PolygonExt 3 1 2 3 #! Tag 200",
        "ClumpEnd; ModelEnd",
    ];
    assert_clean(&model(&script.join("; ")));
}

#[test]
fn a_short_vertex_keeps_its_number() {
    let model = model("Vertex 0 0 0; Vertex 2; Vertex 0 1 0 UV 1; Triangle 1 2 3");
    assert_eq!(
        placed(model.problems()),
        ["2:1 missing-argument", "3:1 missing-argument"]
    );
    assert_eq!(model.area(None), 1.0);
}

#[test]
fn a_polygon_with_too_many_numbers_uses_the_first() {
    let model = model("Vertex 0 0 0; Vertex 1 0 0; Vertex 1 1 0; Vertex 0 1 0; Polygon 3 1 2 3 4");
    assert_eq!(placed(model.problems()), ["5:9 polygon-count"]);
    assert_eq!(model.area(None), 0.5);
}

#[test]
fn commands_share_lines_and_hide_behind_the_marker() {
    let model = model(
        "ProtoBegin Cone LightSampling Vertex Block 2 2 2 ProtoEnd; \
         #! Translate 5 0 0; ProtoInstance CONE",
    );
    assert_clean(&model);
    assert_bounds(&model, [4.0, -1.0, -1.0], [6.0, 1.0, 1.0]);
}

#[test]
fn what_follows_model_end_gets_one_warning_on_its_first_command() {
    let model = model("ModelBegin; Block 1 1 1; ModelEnd; # fine; Block 9 x 9; Nonsense");
    assert_eq!(placed(model.problems()), ["5:1 after-model-end"]);
    assert_eq!(model.area(None), 6.0);
}

#[test]
fn an_end_closes_what_was_left_open_inside_it() {
    let model = model("ClumpBegin; TransformBegin; Translate 9 0 0; ClumpEnd; Block 2 2 2");
    assert_eq!(placed(model.problems()), ["2:1 unclosed-block"]);
    assert_bounds(&model, [-1.0; 3], [1.0; 3]);
}

#[test]
fn columns_count_characters_and_lines_end_in_any_way() {
    let script = "\u{feff}Block 1 1 1\rClumpBegin größe Opacity x\r\n\u{a0}Bad\nClumpEnd\u{1a}";
    assert_eq!(
        placed(read("a.rwx", script).problems()),
        ["2:26 bad-number", "3:2 unknown-command"]
    );
}

#[test]
fn utf16_with_its_mark_reads_like_utf8() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let units = "\u{feff}Block 1 2 3\r\n".encode_utf16();
        let bytes: Vec<u8> = units.flat_map(to_bytes).collect();
        assert_eq!(read("a.rwx", bytes).area(None), 22.0);
    }
}

#[test]
fn a_model_that_draws_nothing_gets_a_note() {
    let model = model("ModelBegin; ModelEnd");
    assert_eq!(placed(model.problems()), ["nothing-drawn"]);
    assert_eq!(model.problems().count(Severity::Note), 1);
    assert_eq!(model.bounds(None), None);
}

#[test]
fn a_long_script_is_run_in_order_though_it_is_parsed_on_all_cores() {
    // Each triangle is drawn one step further on than the last, so its position shows when its line was run.
    // Its height says which line that was.
    const STEPS: usize = 30_000;
    let mut script = String::new();
    for step in 1..=STEPS {
        let first = 3 * step - 2;
        writeln!(script, "Translate 1 0 0").unwrap();
        writeln!(script, "Vertex 0 {step} 0\nVertex 1 0 0\nVertex 0 0 1").unwrap();
        writeln!(script, "Triangle {first} {} {}", first + 1, first + 2).unwrap();
    }
    script.push_str("Bad");

    let model = read("a.rwx", script);
    assert_eq!(placed(model.problems()), ["150001:1 unknown-command"]);
    let triangles = model.triangles(None);
    assert_eq!(triangles.len(), STEPS);
    for (index, [top, ..]) in triangles.into_iter().enumerate() {
        let step = (index + 1) as f64;
        assert_eq!(top, [step, step, 0.0]);
    }
}
