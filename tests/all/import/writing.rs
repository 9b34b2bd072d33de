use super::SQUARE_OBJ;
use crate::support::*;
use std::io::Read;

/// Writes `NAME/a.obj`, whose texture is the file `image_name`.
fn square_with(folder: &Folder, name: &str, image_name: &str, image: &[u8]) {
    folder.script(&format!("{name}/a.obj"), SQUARE_OBJ);
    folder.script(
        &format!("{name}/a.mtl"),
        &format!("newmtl paint; map_Kd {image_name}"),
    );
    folder.write(&format!("{name}/{image_name}"), image);
}

fn convert(folder: &Folder, arguments: &str) {
    let run = folder.run(&format!("convert {arguments}"));
    assert_eq!(run.status, 0, "{}", run.err);
}

fn contents(folder: &Folder, name: &str) -> Vec<u8> {
    std::fs::read(folder.path(name)).unwrap()
}

#[test]
fn models_share_an_image_and_replace_none() {
    let folder = Folder::new();
    square_with(&folder, "red", "wood.png", &png(RED));
    square_with(&folder, "black", "wood.png", &png(BLACK));
    square_with(&folder, "twin", "oak.png", &png(RED));
    folder.write("path/Textures/other.txt", "");
    for name in ["red", "black", "twin", "black"] {
        convert(
            &folder,
            &format!("{name}/a.obj -o path/Models/{name}.zip --force"),
        );
    }
    assert_eq!(
        folder.list("path/Textures"),
        ["other.txt", "wood.jpg", "wood_2.jpg"]
    );
    for (name, is_red) in [("red", true), ("black", false), ("twin", true)] {
        let model = rwxview::load(folder.path(&format!("path/Models/{name}.zip"))).unwrap();
        assert_eq!(drawn_texels(&model)[0][0][0] > 200, is_red, "{name}");
    }
}

#[test]
fn an_image_that_other_models_use_is_not_hidden_behind_a_copy() {
    let folder = Folder::new();
    square_with(&folder, "red", "wood.png", &png(RED));
    folder.write("path/textures/wood.png", png(RED));
    convert(&folder, "red/a.obj -o path/models/red.zip");
    assert_eq!(folder.list("path/textures"), ["wood.png"]);
    let model = rwxview::load(folder.path("path/models/red.zip")).unwrap();
    assert_eq!(drawn_texels(&model)[0][0], RED);
}

#[test]
fn an_image_beside_a_script_is_laid_out_for_upload_in_the_same_folder() {
    let folder = Folder::new();
    folder.write("work/a.rwx", "Texture wood\nBlock 1 1 1");
    folder.write("work/wood.png", png(RED));
    convert(&folder, "work/a.rwx -o work/a.zip");
    assert_eq!(folder.list("work/textures"), ["wood.jpg"]);

    // Neither another image nor the same one is hidden behind the copy.
    for (path, color) in [("other", BLACK), ("same", RED)] {
        folder.write(&format!("{path}/models/a.rwx"), "Texture wood\nBlock 1 1 1");
        folder.write(&format!("{path}/models/wood.png"), png(RED));
        folder.write(&format!("{path}/textures/wood.png"), png(color));
        convert(
            &folder,
            &format!("{path}/models/a.rwx -o {path}/models/a.zip"),
        );
        assert_eq!(folder.list(&format!("{path}/textures")), ["wood.png"]);
    }
}

#[test]
fn alpha_becomes_a_zipped_mask_and_a_tall_image_no_film() {
    let folder = Folder::new();
    square_with(
        &folder,
        "in",
        "Léaf.png",
        &image("png", &[&[RED], &[[255, 0, 0, 0]]]),
    );
    convert(&folder, "in/a.obj -o out/a.rwx");
    assert_eq!(
        folder.list("out"),
        ["a.rwx", "textures/leaf.jpg", "textures/leafm.zip"]
    );
    let model = rwxview::load(folder.path("out/a.rwx")).unwrap();
    assert_clean(&model);
    assert_eq!(drawn_materials(&model)[0].texture.unwrap().frame_count(), 1);
    let alphas: Vec<_> = drawn_texels(&model)[0]
        .iter()
        .map(|texel| texel[3])
        .collect();
    assert_eq!(alphas, [255, 255, 0, 0]);
}

#[test]
fn a_jpeg_is_not_encoded_again() {
    let folder = Folder::new();
    let jpeg = image("jpg", &[&[RED, BLACK]]);
    square_with(&folder, "in", "wood.jpeg", &jpeg);
    convert(&folder, "in/a.obj -o out/a.rwx");
    assert_eq!(contents(&folder, "out/textures/wood.jpg"), jpeg);
}

#[test]
fn a_script_is_replaced_only_by_force_and_its_source_never() {
    let folder = Folder::new();
    square_with(&folder, "in", "wood.png", &png(RED));
    folder.script("out/a.rwx", "Block 1 1 1");
    let refused = folder.run("convert in/a.obj -o out/a.rwx");
    assert!(
        refused.status == 1 && refused.err.contains("--force"),
        "{}",
        refused.err
    );
    assert_eq!(folder.list("out"), ["a.rwx"]);
    assert_eq!(
        folder.run("convert out/a.rwx -o out/a.rwx --force").status,
        2
    );
    assert_eq!(contents(&folder, "out/a.rwx"), b"Block 1 1 1\n");
    convert(&folder, "in/a.obj -o out/a.rwx --force");
    assert!(contents(&folder, "out/a.rwx").starts_with(b"ModelBegin"));
}

#[test]
fn an_edited_copy_goes_back_into_its_zip() {
    let folder = Folder::new();
    let edited = b"# caf\xe9\r\nTexture wood\r\nBlock 2 2 2";
    folder.write("copy.rwx", edited);
    folder.write(
        "tree.zip",
        zip(
            &[("TREE1.RWX", b"Block 1 1 1"), ("wood.png", &png(RED))],
            Some("key"),
        ),
    );
    assert_eq!(folder.run("convert copy.rwx -o tree.zip --force").status, 1);
    convert(&folder, "copy.rwx -o tree.zip --force --password key");

    let mut archive =
        zip::ZipArchive::new(std::fs::File::open(folder.path("tree.zip")).unwrap()).unwrap();
    assert_eq!(archive.len(), 2);
    for (name, expected) in [("TREE1.RWX", edited.to_vec()), ("wood.png", png(RED))] {
        assert!(archive.by_name(name).is_err(), "{name} is no longer locked");
        let mut bytes = Vec::new();
        archive
            .by_name_decrypt(name, b"key")
            .unwrap()
            .read_to_end(&mut bytes)
            .unwrap();
        assert_eq!(bytes, expected);
    }
}

#[test]
fn a_damaged_zip_is_left_alone() {
    let folder = Folder::new();
    folder.script("a.rwx", "Block 1 1 1");
    let whole = zip(&[("a.rwx", b"Block 2 2 2"), ("wood.png", &png(RED))], None);
    let cut = &whole[..whole.len() - 10];
    folder.write("a.zip", cut);
    let refused = folder.run("convert a.rwx -o a.zip --force");
    assert!(
        refused.status == 1 && refused.err.contains("damaged"),
        "{}",
        refused.err
    );
    assert_eq!(contents(&folder, "a.zip"), cut);
}

#[test]
fn a_script_takes_its_textures_along() {
    let folder = Folder::new();
    folder.script("in/a.rwx", "Texture Wood.png Mask hole; Block 1 1 1");
    folder.write("in/wood.png", png(RED));
    folder.write("in/hole.png", png(BLACK));
    convert(&folder, "in/a.rwx -o out/a.zip");
    assert_eq!(folder.list("out/textures"), ["Wood.jpg", "hole.zip"]);
    assert_clean(&rwxview::load(folder.path("out/a.zip")).unwrap());
}

#[test]
fn height_and_ground_fit_any_model() {
    let folder = Folder::new();
    folder.script("a.obj", "v 5 5 5; v 7 5 5; v 7 7 7; f 1 2 3");
    folder.write("a.rwx", "\u{feff}ProtoBegin p\r\nBlock 3 3 3\r\nProtoEnd\r\nIdentity\r\nTranslate 9 9 9\r\nProtoInstance p");
    folder.script(
        "b.rwx",
        "ModelBegin; ClumpBegin; Block 1 1 1; ClumpEnd; ModelEnd",
    );
    for input in ["a.obj", "a.rwx", "b.rwx"] {
        convert(
            &folder,
            &format!("{input} -o out.rwx --height 4 --ground --force"),
        );
        let model = rwxview::load(folder.path("out.rwx")).unwrap();
        assert_clean(&model);
        assert_bounds(&model, [-0.2, 0.0, -0.2], [0.2, 0.4, 0.2]);
    }
    folder.script("flat.obj", "v 0 0 0; v 1 0 0; v 0 0 1; f 1 2 3");
    assert!(
        folder
            .run("convert flat.obj -o flat.rwx --height 1")
            .err
            .contains("is flat")
    );
}

#[test]
fn an_option_of_the_other_format_is_wrong_usage() {
    let folder = Folder::new();
    folder.script("a.rwx", "Block 1 1 1");
    assert_eq!(folder.run("convert a.rwx -o a.glb --ground").status, 2);
    assert_eq!(folder.run("convert a.rwx -o a.zip --scale 2").status, 2);
}
