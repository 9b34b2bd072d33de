//! Archives, includes, the look-up of textures, and files that are no models.

use crate::support::*;
use rwxview::{Code, Loader, Options};

const BLOCK: &[u8] = b"Block 1 1 1\n";

fn png() -> Vec<u8> {
    image("png", &[&[RED]])
}

#[test]
fn zipped_and_gzipped_models_open() {
    let folder = Folder::new();
    let entries: [(&str, &[u8]); 4] = [
        ("__MACOSX/._tree.rwx", b"junk"),
        ("a.rwx", b"Block 2 2 2"),
        ("read.txt", b"hi"),
        ("in/TREE.RWX", BLOCK),
    ];
    for (name, bytes) in [
        ("tree.zip", zip(&entries, None)),
        ("other.ZIP", zip(&entries[2..], None)),
        ("tree.rwx.gz", gzip(BLOCK)),
    ] {
        assert_eq!(
            rwxview::load(folder.write(name, bytes)).unwrap().area(None),
            6.0,
            "{name}"
        );
    }
    assert_eq!(folder.list("").len(), 3, "nothing is unpacked");
}

#[test]
fn a_zip_of_several_models_is_checked_whole_and_offers_its_choices() {
    let folder = Folder::new();
    folder.write(
        "set.zip",
        zip(&[("a.rwx", BLOCK), ("b.rwx", b"Block 2 2 2\nBad")], None),
    );
    assert_eq!(
        folder.run("check --json set.zip").json()["problems"][0]["file"],
        "set.zip/b.rwx"
    );
    let first = folder.run("info --json set.zip");
    assert!(
        first.err.contains("`a.rwx`, `b.rwx`") && first.json()["area"] == 6.0,
        "{}",
        first.err
    );
    assert_eq!(
        folder.run("info --json set.zip --entry b").json()["area"],
        24.0
    );
}

#[test]
fn a_locked_zip_opens_with_its_password_which_is_never_printed() {
    let folder = Folder::new();
    folder.write(
        "a.zip",
        zip(&[("a.rwx", b"Texture t\nBlock 1 1 1")], Some("sesame")),
    );
    folder.write("t.zip", zip(&[("t.png", &png())], Some("sesame")));
    for arguments in ["check a.zip", "check a.zip --password swordfish"] {
        let refused = run(folder
            .command()
            .args(arguments.split(' '))
            .env("RWXVIEW_LOG", "trace"));
        assert!(refused.status == 1 && refused.out.contains("password-needed"));
        assert!(!(refused.out + &refused.err).contains("swordfish"));
    }
    assert_eq!(
        folder
            .run("check --deny-warnings a.zip --password sesame")
            .status,
        0
    );
    let with_variable = |argument| {
        run(folder
            .command()
            .args(["check", argument])
            .env("RWXVIEW_PASSWORD", "sesame"))
    };
    assert_eq!(with_variable("a.zip").status, 0);
    assert!(!with_variable("--help").out.contains("sesame"));
}

#[test]
fn textures_are_looked_for_in_order_and_in_any_letter_case() {
    let folder = Folder::new();
    let script: (&str, &[u8]) = ("m.rwx", b"Texture C:\\art\\Wood.bmp\nBlock 1 1 1");
    let found = || {
        folder
            .run("info --json path/models/m.zip --textures more")
            .json()["textures"][0]["file"]
            .clone()
    };
    folder.write("path/models/m.zip", zip(&[script], None));
    assert!(found().is_null());
    for name in [
        "more/wood.png",
        "path/TEXTURES/WOOD.GIF",
        "path/models/Textures/wood.jpg",
        "path/models/wood.ras",
        "path/models/wood.jpg",
        "path/models/wood.BMP",
    ] {
        folder.write(name, png());
        assert_eq!(found().as_str().unwrap().replace('\\', "/"), name);
    }
    folder.write(
        "path/models/m.zip",
        zip(&[script, ("art/WOOD.png", &png())], None),
    );
    assert_eq!(found(), "path/models/m.zip/art/WOOD.png");
}

#[test]
fn a_candidate_with_no_image_is_passed_over() {
    let folder = Folder::new();
    let path = folder.write(
        "models/tree.zip",
        zip(
            &[("tree.rwx", b"Texture tree Mask treem\nBlock 1 1 1")],
            None,
        ),
    );
    folder.write("models/tree.jpg", "<html>Not found</html>");
    folder.write("textures/tree.png", png());
    folder.write(
        "textures/treem.zip",
        zip(&[("TREEM.BMP", &image("bmp", &[&[WHITE]]))], None),
    );
    assert_clean(&rwxview::load(path).unwrap());
}

#[test]
fn a_missing_texture_is_one_warning_that_says_where_it_was_sought() {
    let folder = Folder::new();
    folder.write("models/textures/other.png", png());
    folder.write("models/wall.cmp", "????");
    let model = rwxview::load(folder.script(
        "models/a.rwx",
        "Block 1 1 1; Texture bark; Texture BARK; Texture wall.cmp",
    ))
    .unwrap();
    assert_eq!(
        placed(model.problems()),
        ["2:9 missing-texture", "4:9 unreadable-texture"]
    );
    assert!(first_message(&model).contains("textures`"));
    assert!(model.problems().list()[1].message.contains("not read"));
    assert_eq!(model.missing_textures().collect::<Vec<_>>(), ["bark"]);
}

#[test]
fn no_name_in_a_script_leads_outside_the_searched_folders() {
    let folder = Folder::new();
    let (outside, _) = (
        folder.write("private/photo.png", png()),
        folder.write("private/part.rwx", BLOCK),
    );
    let script = format!(
        "Texture ../private/photo.png; Texture \"{}\"; Include ../private/part",
        outside.display()
    );
    let model = rwxview::load(folder.script("models/a.rwx", &script)).unwrap();
    assert_eq!(
        (model.missing_textures().count(), model.counts().triangles),
        (2, 0)
    );
}

#[test]
fn includes_are_placed_like_prototypes_and_report_their_own_lines() {
    let folder = Folder::new();
    folder.write(
        "more/Leg.zip",
        zip(
            &[("leg.rwx", b"ModelBegin\nBlock 2 2 2\nBad\nModelEnd")],
            None,
        ),
    );
    let script = "Translate 5 0 0; Include leg; GeometrySampling Wireframe; IncludeGeometry LEG.rwx; Include arm";
    let mut options = Options::default();
    options.texture_folders.push(folder.path("more"));
    let model = Loader::new(options)
        .load(folder.script("a.rwx", script))
        .unwrap();
    assert_eq!(
        placed(model.problems()),
        ["5:9 missing-include", "3:1 unknown-command"]
    );
    assert!(
        model.problems().list()[1]
            .place
            .as_ref()
            .unwrap()
            .file
            .ends_with("Leg.zip/leg.rwx")
    );
    assert_eq!((model.counts().triangles, model.counts().lines), (12, 24));
    assert_bounds(&model, [4.0, -1.0, -1.0], [6.0, 1.0, 1.0]);
}

#[test]
fn a_script_that_includes_itself_is_cut_off() {
    let folder = Folder::new();
    let model = rwxview::load(folder.script("a.rwx", &format!("Include a; {TRIANGLE}"))).unwrap();
    assert_eq!(
        (placed(model.problems()), model.counts().triangles),
        (vec!["1:1 nested-too-deep".to_owned()], 17)
    );
}

#[test]
fn a_wrong_file_is_one_error_that_says_what_it_is() {
    let folder = Folder::new();
    let whole = zip(&[("a.rwx", BLOCK)], None);
    for (bytes, code, says) in [
        (Vec::new(), Code::NotAModel, "empty"),
        (png(), Code::NotAModel, "an image"),
        (
            b"<!DOCTYPE html>\n<html><body>404</body></html>".to_vec(),
            Code::NotAModel,
            "web page",
        ),
        (
            b"\x10\0\0\0\x20\0\0\0\xff\xff\x03\x18".to_vec(),
            Code::NotAModel,
            ".dff",
        ),
        (b"ZZZ[\0\0\0\x08".to_vec(), Code::NotAModel, ".rwg"),
        (
            b"Dear reader,\nthis is a letter.".to_vec(),
            Code::NotAModel,
            "neither",
        ),
        (
            zip(&[("a.png", &png())], None),
            Code::NotAModel,
            "holds the image",
        ),
        (
            whole[..whole.len() / 2].to_vec(),
            Code::UnreadableFile,
            "damaged",
        ),
        (gzip(BLOCK)[..14].to_vec(), Code::UnreadableFile, "damaged"),
    ] {
        let problem = rwxview::load(folder.write("a.rwx", bytes)).unwrap_err();
        assert!(
            problem.code == code && problem.message.contains(says),
            "{says}: {problem:?}"
        );
    }
}
