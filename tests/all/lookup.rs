//! Which image a name in a script stands for.

use crate::support::*;
use rwxview::{Encoding, Loader, Model, Options};

const CLEAR_RED: [u8; 4] = [255, 0, 0, 0];

fn square_with(command: &str) -> Vec<u8> {
    lines(&format!("{command}; {SQUARE}")).into()
}

fn load_square(folder: &Folder, command: &str) -> Model {
    rwxview::load(folder.write("a.rwx", square_with(command))).unwrap()
}

fn windows_1252_loader() -> Loader {
    let mut options = Options::default();
    options.encoding = Encoding::for_label("windows-1252").unwrap();
    Loader::new(options)
}

/// Gives a zip's entry a name that is not UTF-8, by replacing one of the same length.
fn rename_entry(zip: &mut [u8], old_name: &[u8], new_name: &[u8]) {
    while let Some(start) = memchr::memmem::find(zip, old_name) {
        zip[start..][..new_name.len()].copy_from_slice(new_name);
    }
}

#[test]
fn textures_are_looked_for_in_order_and_in_any_letter_case() {
    let folder = Folder::new();
    let script: (&str, &[u8]) = ("m.rwx", b"Texture C:\\art\\Wood.bmp\nBlock 1 1 1");
    let found = || {
        let info = folder.run("info --json path/models/m.zip --textures more");
        let info = info.json();
        let file = info["textures"][0]["file"].as_str()?;
        Some(file.replace('\\', "/"))
    };
    folder.write("more/other.png", png(RED));
    folder.write("path/models/m.zip", zip(&[script], None));
    assert_eq!(found(), None);

    // Each of these is preferred to all before it.
    for name in [
        "more/wood.png",
        "path/TEXTURES/WOOD.GIF",
        "path/models/Textures/wood.jpg",
        "path/models/wood.dds.gz",
        "path/models/wood.tif",
        "path/models/wood.ras",
        "path/models/wood.jpg",
        "path/models/wood.BMP",
    ] {
        folder.write(name, png(RED));
        assert_eq!(found().unwrap(), name);
    }
    let entries = [script, ("art/WOOD.png", &png(RED))];
    folder.write("path/models/m.zip", zip(&entries, None));
    assert_eq!(found().unwrap(), "path/models/m.zip/art/WOOD.png");
}

#[test]
fn a_candidate_with_no_image_is_passed_over() {
    let folder = Folder::new();
    let script = square_with("Texture tree Mask treem");
    let path = folder.write("models/tree.zip", zip(&[("tree.rwx", &script)], None));
    folder.write("models/tree.jpg", "<html>Not found</html>");
    folder.write("textures/tree.png", png(RED));
    folder.write(
        "textures/treem.zip",
        zip(&[("TREEM.BMP", &png(BLACK))], None),
    );
    let model = rwxview::load(path).unwrap();
    assert_clean(&model);
    assert_eq!(drawn_texels(&model), [[CLEAR_RED]]);
}

#[test]
fn a_missing_texture_is_one_warning_that_says_where_it_was_sought() {
    let folder = Folder::new();
    folder.write("textures/other.png", png(RED));
    folder.write("wall.cmp", "????");
    let commands =
        "Texture bark; Block 1 1 1; Texture BARK Mask bark; Block 1 1 1; Texture wall.cmp";
    let model = load_square(&folder, commands);
    let expected = ["1:9 missing-texture", "5:9 unreadable-texture"];
    assert_eq!(placed(model.problems()), expected);
    assert!(first_message(&model).contains("textures`"));
    assert!(model.problems().list()[1].message.contains("not read"));
    assert_eq!(model.missing_textures().collect::<Vec<_>>(), ["bark"]);
}

#[test]
fn no_name_in_a_script_leads_outside_the_searched_folders() {
    let folder = Folder::new();
    let outside = folder.write("private/photo.png", png(RED));
    folder.script("private/part.rwx", TRIANGLE);
    let script = format!(
        "Texture ../private/photo.png; Texture \"{}\"; Include ../private/part",
        outside.display()
    );
    let model = rwxview::load(folder.script("models/a.rwx", &script)).unwrap();
    assert_eq!(model.missing_textures().count(), 2);
    assert_eq!(model.counts().triangles, 0);
}

#[test]
fn a_mask_prefers_a_bitmap_to_the_texture_of_the_same_name() {
    let bitmap = image("bmp", &[&[BLACK]]);
    for (name, bytes) in [
        ("leaf.zip", zip(&[("leaf.bmp", &bitmap)], None)),
        ("leaf.bmp", bitmap.clone()),
        ("leaf.bmp.gz", gzip(&bitmap)),
    ] {
        let folder = Folder::new();
        folder.write("leaf.jpg", png(RED));
        folder.write(name, bytes);
        let model = load_square(&folder, "Texture leaf Mask leaf");
        assert_eq!(drawn_texels(&model), [[CLEAR_RED]], "{name}");
    }

    let folder = Folder::new();
    let both: [(&str, &[u8]); 2] = [("leaf.bmp", &bitmap), ("leaf.jpg", &png(RED))];
    folder.write("leaf.zip", zip(&both, None));
    let model = load_square(&folder, "Texture leaf Mask leaf");
    assert_eq!(drawn_texels(&model), [[CLEAR_RED]]);
}

#[test]
fn only_the_extension_of_an_image_is_taken_off_a_name() {
    let folder = Folder::new();
    folder.write("wood.png", png(RED));
    let model = load_square(&folder, "Texture wood.dark");
    assert_eq!(placed(model.problems()), ["1:9 missing-texture"]);

    folder.write("wood.dark.jpg", png(BLUE));
    for (name, color) in [("wood.dark", BLUE), ("wood.tga", RED), ("wood.cmp", RED)] {
        let model = load_square(&folder, &format!("Texture {name}"));
        assert_eq!(drawn_texels(&model), [[color]], "{name}");
    }
}

#[test]
fn folders_in_a_zip_are_searched_as_on_disk_and_then_the_nearest_first() {
    let script = square_with("Texture leaf");
    for place in ["models", "models/Textures", "textures", "art"] {
        let autumn_leaf = format!("autumn/{place}/leaf.jpg");
        let winter_leaf = format!("winter/{place}/leaf.png");
        let entries: [(&str, &[u8]); 4] = [
            ("autumn/models/autumn.rwx", &script),
            ("winter/models/winter.rwx", &script),
            (&autumn_leaf, &png(RED)),
            (&winter_leaf, &png(BLUE)),
        ];
        for (entry, color) in [("autumn", RED), ("winter", BLUE)] {
            let mut loader = Loader::default();
            loader.options.entry = Some(entry.to_owned());
            let model = loader.load_bytes("pack.zip", zip(&entries, None)).unwrap();
            assert_eq!(drawn_texels(&model), [[color]], "{entry} in {place}");
        }
    }
}

#[test]
fn the_folder_in_an_entry_name_chooses_among_namesakes() {
    let script = square_with("Texture leaf");
    let entries: [(&str, &[u8]); 4] = [
        ("set/Autumn/tree.rwx", &script),
        ("set/Autumn/leaf.png", &png(RED)),
        ("set/Winter/tree.rwx", &script),
        ("set/Winter/leaf.png", &png(BLUE)),
    ];
    let load = |entry: &str| {
        let mut loader = Loader::default();
        loader.options.entry = Some(entry.to_owned());
        loader.load_bytes("pack.zip", zip(&entries, None))
    };
    for entry in ["winter/tree", "set\\Winter\\tree.rwx", "./set/winter/tree"] {
        assert_eq!(drawn_texels(&load(entry).unwrap()), [[BLUE]], "{entry}");
    }
    assert!(load("spring/tree").is_err());
}

#[test]
fn an_include_looks_in_its_own_places_first() {
    let folder = Folder::new();
    let script = square_with("Texture skin");
    folder.write(
        "a.zip",
        zip(&[("a.rwx", &script), ("skin.png", &png(RED))], None),
    );
    folder.write(
        "b.zip",
        zip(&[("b.rwx", &script), ("skin.png", &png(BLUE))], None),
    );
    folder.write("c.rwx", &script);
    let top = folder.script("top.rwx", "Include a; Include b; Include c");

    let model = rwxview::load(&top).unwrap();
    assert_eq!(placed(model.problems()), ["1:1 missing-texture"]);
    let place = model.problems().list()[0].place.as_ref().unwrap();
    assert!(place.file.ends_with("c.rwx"));

    folder.write("skin.png", png(GREEN));
    let model = rwxview::load(&top).unwrap();
    assert_eq!(drawn_texels(&model), [[RED], [BLUE], [GREEN]]);
}

#[test]
fn a_marked_picture_is_a_texture_only_if_there_is_no_other() {
    let mut marked = image("jpg", &[&[WHITE]]);
    marked.splice(2..2, *b"\xff\xfe\x00\x09rwxview");
    let folder = Folder::new();
    folder.write("brick.jpg", marked);
    let loader = Loader::default();
    let path = folder.write("a.rwx", square_with("Texture brick"));
    assert_eq!(drawn_texels(&loader.load(&path).unwrap()), [[WHITE]]);

    folder.write(
        "textures/brick.zip",
        zip(&[("brick.png", &png(RED))], Some("sesame")),
    );
    let model = loader.load(&path).unwrap();
    assert_eq!(placed(model.problems()), ["1:9 unreadable-texture"]);

    folder.write("textures/brick.png", png(RED));
    assert_eq!(drawn_texels(&loader.load(&path).unwrap()), [[RED]]);
}

#[test]
fn a_loader_sees_a_texture_that_was_added_since_its_last_load() {
    let folder = Folder::new();
    let loader = Loader::default();
    let path = folder.write("models/a.rwx", square_with("Texture t"));
    assert_eq!(loader.load(&path).unwrap().missing_textures().count(), 1);
    for (name, color) in [("textures/t.png", RED), ("models/t.png", BLUE)] {
        folder.write(name, png(color));
        assert_eq!(drawn_texels(&loader.load(&path).unwrap()), [[color]]);
    }
}

#[test]
fn names_match_in_either_normal_form() {
    let composed = "caf\u{e9}";
    let decomposed = "CAFE\u{301}";
    for (written, stored) in [(composed, decomposed), (decomposed, composed)] {
        let command = format!("Texture {written}");
        let file_name = format!("{stored}.png");
        let folder = Folder::new();
        folder.write(&file_name, png(RED));
        assert_eq!(drawn_texels(&load_square(&folder, &command)), [[RED]]);

        let entries: [(&str, &[u8]); 2] =
            [("a.rwx", &square_with(&command)), (&file_name, &png(RED))];
        assert_eq!(drawn_texels(&read("a.zip", zip(&entries, None))), [[RED]]);
    }
}

#[test]
fn names_in_a_zip_that_cannot_be_decoded_match_only_in_the_right_encoding() {
    let script = [b"Texture t\xfcr\n", lines(SQUARE).as_bytes()].concat();
    let entries: [(&str, &[u8]); 3] = [
        ("a.rwx", &script),
        ("tOr.png", &png(RED)),
        ("tUr.png", &png(BLUE)),
    ];
    let mut bytes = zip(&entries, None);
    rename_entry(&mut bytes, b"tOr.png", b"t\xf6r.png");
    rename_entry(&mut bytes, b"tUr.png", b"t\xfcr.png");

    let model = read("a.zip", bytes.clone());
    assert_eq!(placed(model.problems()), ["1:9 undecodable-name"]);
    assert!(drawn_materials(&model)[0].texture.is_none());
    let model = windows_1252_loader().load_bytes("a.zip", bytes).unwrap();
    assert_eq!(drawn_texels(&model), [[BLUE]]);
}

#[test]
fn a_name_in_the_code_page_of_the_zip_standard_matches() {
    let entries: [(&str, &[u8]); 2] = [
        ("a.rwx", &square_with("Texture tür")),
        ("tUr.png", &png(BLUE)),
    ];
    let mut bytes = zip(&entries, None);
    rename_entry(&mut bytes, b"tUr.png", b"t\x81r.png");
    assert_eq!(drawn_texels(&read("a.zip", bytes)), [[BLUE]]);
}

// Other systems have no file names that are not Unicode.
#[cfg(target_os = "linux")]
#[test]
fn names_in_a_folder_that_cannot_be_decoded_match_only_in_the_right_encoding() {
    use std::os::unix::ffi::OsStrExt;
    let folder = Folder::new();
    for (name, color) in [(b"t\xf6r.png", RED), (b"t\xfcr.png", BLUE)] {
        let path = folder.path("").join(std::ffi::OsStr::from_bytes(name));
        std::fs::write(path, png(color)).unwrap();
    }
    let model = load_square(&folder, "Texture tür");
    assert_eq!(placed(model.problems()), ["1:9 missing-texture"]);
    assert!(first_message(&model).contains("2 file names there cannot be decoded"));

    let script = [b"Texture t\xfcr\n", lines(SQUARE).as_bytes()].concat();
    let path = folder.write("b.rwx", script);
    let model = windows_1252_loader().load(path).unwrap();
    assert_eq!(drawn_texels(&model), [[BLUE]]);
}
