//! Words, lines and blocks, and what is said about bad ones.

use crate::support::*;
use rwxview::Severity;

#[test]
fn each_mistake_is_placed_and_the_rest_is_drawn() {
    for (line, problem, says) in [
        (
            "Colour 1 0 0",
            "5:1 unknown-command",
            "did you mean `Color`",
        ),
        ("// note", "5:1 unknown-command", "comments start with `#`"),
        ("Translate 0,5 0 0", "5:11 bad-number", "decimal comma"),
        (
            "Translate abc 0 0",
            "5:11 bad-number",
            "`abc` is not a number",
        ),
        (
            "Translate nan 0 0",
            "5:11 bad-number",
            "`nan` is not a number",
        ),
        ("Translate 0 -1.#IND 0", "5:13 bad-number", "`-1.#IND`"),
        ("Translate 1e39 0 0", "5:11 bad-number", "too large"),
        ("Triangle 1 2 2.5", "5:14 bad-number", "whole number"),
        ("Scale 2 2", "5:1 missing-argument", "x y z"),
        ("Opacity 1 2", "5:11 extra-argument", "`2`"),
        ("ModelBegin; ModelEnd now", "6:10 extra-argument", "`now`"),
        ("Vertex 1 2 3 4 UV 0 0", "5:14 extra-argument", "`4`"),
        (
            "Triangle 1 2 4",
            "5:14 undefined-vertex",
            "3 vertices so far",
        ),
        ("Triangle 0 1 2", "5:10 undefined-vertex", "numbered from 1"),
        ("Polygon 2 1 2", "5:9 bad-polygon", "3 or more corners"),
        ("Polygon 4 1 2 3", "5:9 bad-polygon", "left out"),
        ("Cone 1 1 2", "5:10 bad-primitive", "3 or more sides"),
        ("Sphere 1 -1", "5:10 bad-primitive", "density"),
        ("Rotate 0 0 0 90", "5:1 zero-axis", "does nothing"),
        ("ClumpEnd", "5:1 unmatched-end", "ClumpBegin"),
        ("MaterialBegin", "5:1 unclosed-block", "MaterialEnd"),
        ("ProtoInstance ghost", "5:1 undefined-prototype", "`ghost`"),
        (
            "ProtoInstance pearch; ProtoBegin Perch; ProtoEnd",
            "5:1 undefined-prototype",
            "did you mean `Perch`",
        ),
        ("Color 0 255 0", "5:9 out-of-range", "clamped"),
        (
            "LightSampling Phong",
            "5:15 unknown-keyword",
            "Facet or Vertex",
        ),
        ("Scale 1e30 1 1 Scale 1e30 1 1", "5:16 overflow", "smaller"),
    ] {
        let model = model(&format!("{TRIANGLE}; {line}"));
        assert_eq!(placed(model.problems()), [problem], "{line}");
        assert!(
            first_message(&model).contains(says),
            "{line}: {}",
            first_message(&model)
        );
        assert_eq!(model.counts().triangles, 1, "{line}");
    }
}

#[test]
fn every_valid_form_is_quiet() {
    assert_clean(&model(&format!(
        "ModelBegin; ClumpBegin body; JointTransformBegin; IdentityJoint; TranslateJoint 1 0 0; RotateJoint 0 1 0 5; \
         TransformJoint 1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1; JointTransformEnd; Ambient .1; Diffuse .1 .2 .3; Specular 0; \
         TextureModes Lit Foreshorten Filter Trilinear; AddTextureMode Lit; RemoveTextureMode Filter; TextureMode Null; \
         MaterialModes Double Decal; RemoveMaterialMode Double; MaterialMode None; TextureAddressMode Mirror; \
         AxisAlignment ZOrientY; Tag 3; Hints Container; AddHint HS; RemoveHint Editable; Collision off; \
         TextureMipmapState on; RandomUVs on; Seamless on; OpacityFix on; Trace on; TextureDithering on; \
         TextureGammaCorrection off; TextureExt NULL; GeometrySampling Solid; #! just a remark; {TRIANGLE}; \
         VertexExt +2 .5 1. Prelight 1 0 0 Normal 0 0 1 UV 1e3 1.5e-005; Vertex 1, 2, 3,#note; \
         TriangleExt 1.0 2 3 UV 0 0 Tag 100; QuadExt 1 2 3 4; PolygonExt 3 1 2 3 #! Tag 200; ClumpEnd; ModelEnd"
    )));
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
    assert_eq!(
        (placed(model.problems()), model.area(None)),
        (vec!["5:9 polygon-count".to_owned()], 0.5)
    );
}

#[test]
fn commands_share_lines_and_hide_behind_the_marker() {
    let model = model(
        "ProtoBegin Cone LightSampling Vertex Block 2 2 2 ProtoEnd; #! Translate 5 0 0; ProtoInstance CONE",
    );
    assert_clean(&model);
    assert_bounds(&model, [4.0, -1.0, -1.0], [6.0, 1.0, 1.0]);
}

#[test]
fn quotes_group_a_name() {
    assert_eq!(
        model("ProtoBegin \"a b\"; Block 1 1 1; ProtoEnd; ProtoInstance \"A B\"")
            .counts()
            .triangles,
        12
    );
}

#[test]
fn what_follows_model_end_gets_one_warning() {
    let model = model("ModelBegin; Block 1 1 1; ModelEnd; # fine; Block 9 9 9; Nonsense");
    assert_eq!(
        (placed(model.problems()), model.area(None)),
        (vec!["5:1 after-model-end".to_owned()], 6.0)
    );
}

#[test]
fn an_end_closes_what_was_left_open_inside_it() {
    let model = model("ClumpBegin; TransformBegin; Translate 9 0 0; ClumpEnd; Block 2 2 2");
    assert_eq!(placed(model.problems()), ["2:1 unclosed-block"]);
    assert_bounds(&model, [-1.0; 3], [1.0; 3]);
}

#[test]
fn columns_count_characters_and_lines_end_in_any_way() {
    let model = read(
        "a.rwx",
        "\u{feff}Block 1 1 1\rClumpBegin größe Opacity x\r\n\u{a0}Bad\nClumpEnd\u{1a}",
    );
    assert_eq!(
        placed(model.problems()),
        ["2:26 bad-number", "3:2 unknown-command"]
    );
}

#[test]
fn utf16_with_its_mark_reads_like_utf8() {
    let units = || "\u{feff}Block 1 2 3\r\n".encode_utf16();
    for bytes in [
        units().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
        units().flat_map(u16::to_be_bytes).collect(),
    ] {
        assert_eq!(read("a.rwx", bytes).area(None), 22.0);
    }
}

#[test]
fn a_model_that_draws_nothing_gets_a_note() {
    let model = model("ModelBegin; ModelEnd");
    assert_eq!(
        (
            placed(model.problems()),
            model.problems().count(Severity::Note)
        ),
        (vec!["nothing-drawn".to_owned()], 1)
    );
    assert_eq!(model.bounds(None), None);
}

#[test]
fn a_long_script_is_read_in_order_on_all_cores() {
    let model = model(&format!(
        "{}Bad; Block 2 2 2",
        "Translate 1 0 0 # and some padding; ".repeat(60_000)
    ));
    assert_eq!(placed(model.problems()), ["60001:1 unknown-command"]);
    assert_bounds(&model, [59_999.0, -1.0, -1.0], [60_001.0, 1.0, 1.0]);
}
