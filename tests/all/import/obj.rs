use super::{SQUARE_OBJ, commands, converted};
use crate::support::*;
use rwxview::{AlphaMode, Code, Loader};

/// Two faces that meet at a right angle.
const ROOF: &str = "v 0 0 0; v 1 0 0; v 0 1 0; v 0 0 1";

#[test]
fn a_script_is_indented_and_keeps_quads_and_names() {
    let folder = Folder::new();
    folder.script("a.obj", &format!("o Cone; {SQUARE_OBJ}"));
    folder.script("a.mtl", "newmtl paint; Kd 1 .5 0; d 0.25");
    converted(&folder, "a.obj");
    let expected = "\
ModelBegin
  ClumpBegin Cone_
    Vertex 0 0 0 UV 0 1
    Vertex 0.1 0 0 UV 1 1
    Vertex 0.1 0.1 0 UV 1 0
    Vertex 0 0.1 0 UV 0 0
    Color 1 0.5 0
    Surface 1 1 0
    Opacity 0.25
    Quad 1 2 3 4
  ClumpEnd
ModelEnd
";
    let script = std::fs::read_to_string(folder.path("out/converted.rwx")).unwrap();
    assert_eq!(script, expected);
}

#[test]
fn it_reads_the_same_however_it_is_saved() {
    for text in [
        "v 0 0 0\rv 10 0 0\rv 0 10 0\rf 1 2 3",
        "\u{feff}V\t0 0 0 # a corner\r\n  v 10 0 0\r\nv 0 \\\r\n10 0\r\nf -3 -2 -1# a face\r\n",
        "v 0 0 0 1 1 1 1\nv 10 0 0 1 1 1 1\nv 0 10 0 1 1 1 1\nvt .5\nf 1/1 2/1 3/1\n",
    ] {
        let model = read("A.OBJ", text);
        assert_clean(&model);
        assert_bounds(&model, [0.0; 3], [1.0, 1.0, 0.0]);
    }
}

#[test]
fn any_name_stays_one_name() {
    for name in [
        "two words",
        "Material #25",
        "say \"hi\"",
        "ClumpEnd",
        "\u{1b}[2J",
        "木",
    ] {
        let model = read("a.obj", lines(&format!("o {name}; {ROOF}; f 1 2 3")));
        assert_clean(&model);
        assert_eq!(model.counts().triangles, 1, "{name}");
    }
    let model = read("a.obj", lines(&format!("o Box #2; {ROOF}; f 1 2 3")));
    assert!(model.nodes().any(|node| node.name() == Some("Box #2")));
}

#[test]
fn smoothing_groups_decide_the_shading() {
    let folder = Folder::new();
    for (faces, vertices, is_smooth) in [
        ("f 1 2 3; f 2 1 4", 4, false),
        ("s 1; f 1 2 3; f 2 1 4", 4, true),
        ("s 1; f 1 2 3; s 2; f 2 1 4", 4, false),
        (
            "vn 0 0 1; vn 0 1 0; f 1//1 2//1 3//1; f 2//2 1//2 4//2",
            4,
            false,
        ),
        (
            "vn 0 1 1; vn 0 1 0; f 1//1 2//1 3//1; f 2//2 1//2 4//2",
            6,
            true,
        ),
    ] {
        folder.script("a.obj", &format!("{ROOF}; {faces}"));
        let script = converted(&folder, "a.obj");
        assert_eq!(commands(&script, "Vertex").len(), vertices, "{faces}");
        assert_eq!(
            commands(&script, "LightSampling").len(),
            usize::from(is_smooth),
            "{faces}"
        );
    }
}

#[test]
fn a_map_has_options_folders_and_a_mask() {
    let folder = Folder::new();
    folder.script("a.obj", SQUARE_OBJ);
    folder.script(
        "a.mtl",
        r"newmtl paint; map_Kd -s 2 3 1 -o .5 0 -clamp on .\Maps\Red Brick.PNG; map_d hole.png",
    );
    folder.write("maps/red brick.png", png(RED));
    folder.write("textures/hole.png", png(BLACK));
    let model = rwxview::load(folder.path("a.obj")).unwrap();
    assert_clean(&model);
    assert_eq!(drawn_texels(&model), [[[255, 0, 0, 0]]]);
    assert_eq!(drawn_materials(&model)[0].alpha_mode, AlphaMode::Cutout);

    let script = converted(&folder, "a.obj");
    assert_eq!(
        commands(&script, "Texture"),
        ["Texture red_brick Mask red_brickm"]
    );
    assert_eq!(commands(&script, "Vertex")[2], "Vertex 0.1 0.1 0 UV 2.5 -2");
    assert_eq!(commands(&script, "#!"), ["#! TextureAddressMode Clamp"]);
}

#[test]
fn blender_writes_linear_colours() {
    let folder = Folder::new();
    folder.script("a.obj", SQUARE_OBJ);
    folder.script(
        "a.mtl",
        "# Blender 3.4.1 MTL File: 'None'; newmtl paint; Kd 0.214 0 1",
    );
    assert_eq!(
        commands(&converted(&folder, "a.obj"), "Color"),
        ["Color 0.5 0 1"]
    );
}

#[test]
fn nothing_outside_the_models_folders_is_read() {
    let folder = Folder::new();
    let secret = folder.write("private/secret.png", png(RED));
    folder.script("private/b.mtl", "newmtl paint; Kd 1 0 0");
    let mut paths = vec![
        "../../private/secret.png".to_owned(),
        secret.display().to_string(),
    ];
    let path = folder.script("in/deep/a.obj", SQUARE_OBJ);
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.path("private"), folder.path("in/deep/link")).unwrap();
    paths.push("link/secret.png".to_owned());
    for texture in paths {
        folder.script("in/deep/a.mtl", &format!("newmtl paint; map_Kd {texture}"));
        let model = rwxview::load(&path).unwrap();
        assert_eq!(
            model.missing_textures().collect::<Vec<_>>(),
            ["secret.png"],
            "{texture}"
        );
    }
    folder.script(
        "in/deep/a.obj",
        &SQUARE_OBJ.replace("a.mtl", "../../private/b.mtl"),
    );
    assert!(first_message(&rwxview::load(&path).unwrap()).contains("is not found"));
}

#[test]
fn what_is_left_out_is_named() {
    let folder = Folder::new();
    let path = folder.script("a.obj", &format!("{SQUARE_OBJ}; l 1 2 3"));
    folder.script("a.mtl", "newmtl paint; map_Bump -bm 2 bumps.png");
    let model = rwxview::load(path).unwrap();
    assert_eq!(placed(model.problems()), ["not-imported", "not-imported"]);
    assert_eq!(model.counts().triangles, 2);
    let said = folder.run("convert a.obj -o a.rwx").err;
    assert!(
        said.contains("lines") && said.contains("map_bump"),
        "{said}"
    );
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    for (text, code, cause) in [
        ("v 0,5 0 0", Code::UnreadableFile, "`v 0,5 0 0`"),
        ("v 0 0 0\nf 1 2 3", Code::UnreadableFile, "not defined"),
        ("Dear reader", Code::NotAModel, "OBJ"),
        ("<html><body>404", Code::NotAModel, "web page"),
    ] {
        let problem = Loader::default()
            .load_bytes("a.obj", text.into())
            .unwrap_err();
        assert_eq!(problem.code, code);
        assert!(problem.message.contains(cause), "{problem}");
    }
}

#[test]
fn it_counts_as_a_model_only_when_it_is_named() {
    let folder = Folder::new();
    folder.script("models/a.rwx", "Block 1 1 1");
    folder.script("models/bad.obj", "v x");
    folder.write("models/bad.glb", "glTF");
    folder.write("models/bad.zip", zip(&[("bad.obj", b"v x")], None));
    assert_eq!(folder.run("check models").status, 0);
    assert_eq!(folder.run("check models/bad.obj").status, 1);
    let named = folder.run("check models/bad.zip --entry bad.obj");
    assert!(named.out.contains("`v x`"), "{}", named.out);
}
