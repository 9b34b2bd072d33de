//! The second format.

use crate::support::*;
use rwxview::Model;
use rwxview::tree::VertexId;

fn xpgl(text: &str) -> Model {
    read("a.xpgl", text)
}

#[test]
fn all_ten_types_draw_what_opengl_would() {
    let (round, zigzag) = ("0,0,0\n1,0,0\n1,1,0\n0,1,0", "0,0,0\n1,0,0\n0,1,0\n1,1,0");
    for (header, points, expected, area) in [
        ("P;V;4", round, [0, 0, 4], 0.0),
        ("L;V;2", round, [0, 2, 0], 0.0),
        ("LS;V;4", round, [0, 3, 0], 0.0),
        ("LL;V;4", round, [0, 4, 0], 0.0),
        ("T;V;1", "0,0,0\n1,0,0\n1,1,0", [1, 0, 0], 0.5),
        ("Q;V;1", round, [2, 0, 0], 1.0),
        (" tf ; v ; 4 ", round, [2, 0, 0], 1.0),
        ("PY;V;4", round, [2, 0, 0], 1.0),
        ("TS;V;4", zigzag, [2, 0, 0], 1.0),
        ("QS;V;4", zigzag, [2, 0, 0], 1.0),
    ] {
        let model = xpgl(&format!("{header}\n{points}"));
        assert_clean(&model);
        assert_eq!(
            [
                model.counts().triangles,
                model.counts().lines,
                model.counts().points
            ],
            expected,
            "{header}"
        );
        assert_near(facing(&model.triangles(None)), [0.0, 0.0, area]);
    }
}

#[test]
fn kinds_come_in_any_order_and_v_runs_up() {
    let model = xpgl("P;TCNV;1\n.25,0; 1,0,0,.5; 0,2,0; 7,8,9");
    let (geometry, vertex) = (model.scene().geometry(), VertexId::from_raw_unchecked(0));
    assert_eq!(
        (
            geometry.position(vertex).to_array(),
            geometry.vertices[vertex].uv.to_array()
        ),
        ([7.0, 8.0, 9.0], [0.25, 1.0])
    );
    assert_eq!(
        (geometry.color(vertex).to_array(), geometry.normal(vertex)),
        ([1.0, 0.0, 0.0, 0.5], Some(glam::Vec3::Y))
    );
}

#[test]
fn automatic_normals_point_from_the_centre_or_to_it() {
    for (header, x) in [
        ("P;VN;1", 1.0),
        ("P;VN;1;5,0,0,0.5", -1.0),
        ("P;VN;1;5,0,0,-0.5", 1.0),
    ] {
        assert_eq!(
            xpgl(&format!("{header}\n2,0,0"))
                .scene()
                .geometry()
                .normal(VertexId::from_raw_unchecked(0)),
            Some(glam::Vec3::X * x)
        );
    }
}

#[test]
fn problems_have_their_lines() {
    assert_eq!(
        placed(xpgl("// a\nT,V,1\n0,0,0").problems()),
        ["nothing-drawn", "2:1 bad-header"]
    );
    assert_eq!(
        placed(xpgl("T;CT;1").problems()),
        ["nothing-drawn", "1:1 bad-header"]
    );
    let model = xpgl("T;V;2\n0,0,0\n1,x,0\n0,1\n5,5,5");
    assert_eq!(
        placed(model.problems()),
        [
            "1:1 count-mismatch",
            "3:3 bad-number",
            "4:1 missing-argument"
        ]
    );
    assert_eq!(model.area(None), 0.5);
}

#[test]
fn comments_name_parts() {
    let model = xpgl("P;V;2\n// about the file\n// Floor 1\n0,0,0\n//------\n// Wall\n1,1,1");
    let scene = model.scene();
    assert_eq!(
        scene
            .nodes
            .indices()
            .map(|node| scene.label(node, false))
            .collect::<Vec<_>>(),
        ["a.xpgl", "Floor 1", "Wall"]
    );
}

#[test]
fn a_header_marks_the_format_and_the_texture_is_given_or_found_or_made() {
    let folder = Folder::new();
    folder.write("world.txt", "/ hello\nP;VT;1\n0,0,0;0,0");
    let info = |options: &str| {
        folder
            .run(&format!("info --json world.txt {options}"))
            .json()
    };
    assert_eq!(
        info("")["xpgl"],
        serde_json::json!({ "type": "P", "name": "points", "kinds": "VT", "points": 1 })
    );
    assert_eq!(info("")["textures"][0]["file"], "built-in checkerboard");
    ["World.BMP", "mud.bmp"]
        .into_iter()
        .for_each(|name| _ = folder.write(name, image("bmp", &[&[RED]])));
    assert_eq!(info("")["textures"][0]["file"], "World.BMP");
    assert_eq!(info("--texture mud.bmp")["textures"][0]["file"], "mud.bmp");
}
