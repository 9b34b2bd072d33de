//! The second format.

use crate::support::*;
use rwxview::{Counts, Model};

fn xpgl(text: &str) -> Model {
    read("a.xpgl", text)
}

#[test]
fn all_ten_types_draw_what_opengl_would() {
    let around = "0,0,0\n1,0,0\n1,1,0\n0,1,0";
    let zigzag = "0,0,0\n1,0,0\n0,1,0\n1,1,0";
    for (header, data, [triangles, lines, points], area) in [
        ("P;V;4", around, [0, 0, 4], 0.0),
        ("L;V;2", around, [0, 2, 0], 0.0),
        ("LS;V;4", around, [0, 3, 0], 0.0),
        ("LL;V;4", around, [0, 4, 0], 0.0),
        ("T;V;1", "0,0,0\n1,0,0\n1,1,0", [1, 0, 0], 0.5),
        ("Q;V;1", around, [2, 0, 0], 1.0),
        (" tf ; v ; 4 ", around, [2, 0, 0], 1.0),
        ("PY;V;4", around, [2, 0, 0], 1.0),
        ("TS;V;4", zigzag, [2, 0, 0], 1.0),
        ("QS;V;4", zigzag, [2, 0, 0], 1.0),
    ] {
        let model = xpgl(&format!("{header}\n{data}"));
        assert_clean(&model);
        let expected = Counts {
            triangles,
            lines,
            points,
        };
        assert_eq!(model.counts(), expected, "{header}");
        assert_near(facing(&model.triangles(None)), [0.0, 0.0, area]);
    }
}

#[test]
fn a_bad_header_is_placed_on_its_field_and_nothing_is_drawn() {
    for (text, problem) in [
        ("// a\nT,V,1\n0,0,0", "2:1 bad-header"),
        ("X;V;1", "1:1 bad-header"),
        ("T; CT;1", "1:4 bad-header"),
        ("T;V;1.5", "1:5 bad-header"),
        ("T;V;1;0,0,0,1,2", "1:7 bad-header"),
        ("T;V;1;;more", "1:8 bad-header"),
    ] {
        let problems = placed(xpgl(text).problems());
        assert_eq!(problems, ["nothing-drawn", problem], "{text}");
    }
}

#[test]
fn bad_values_read_as_zero_and_every_whole_shape_is_drawn() {
    let model = xpgl("T;V;2\n0,0,0\n1,x,0\n0,1\n5,5,5");
    assert_eq!(
        placed(model.problems()),
        [
            "1:5 count-mismatch",
            "3:3 bad-number",
            "4:1 missing-argument"
        ]
    );
    assert_eq!(model.area(None), 0.5);

    let bad_number = model.problems().list()[1].place.as_ref().unwrap();
    assert_eq!(bad_number.end_column, 4);
}

#[test]
fn a_header_marks_the_format_and_the_texture_is_given_or_found_or_made() {
    let folder = Folder::new();
    folder.write("world.txt", "/ hello\nP;VT;1\n0,0,0;0,0");
    let info = |options: &str| {
        let run = folder.run(&format!("info --json world.txt {options}"));
        run.json()
    };
    assert_eq!(
        info("")["xpgl"],
        serde_json::json!({ "type": "P", "name": "points", "kinds": "VT", "points": 1 })
    );
    assert_eq!(info("")["textures"][0]["file"], "built-in checkerboard");

    for name in ["World.BMP", "mud.bmp"] {
        folder.write(name, image("bmp", &[&[RED]]));
    }
    assert_eq!(info("")["textures"][0]["file"], "World.BMP");
    assert_eq!(info("--texture mud.bmp")["textures"][0]["file"], "mud.bmp");
}
