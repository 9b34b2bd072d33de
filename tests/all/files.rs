//! Archives, includes, and files that are no models.

use crate::support::*;
use rwxview::{Code, Encoding, Loader, Options};
use zip::write::SimpleFileOptions;
use zip::{AesMode, CompressionMethod};

const BLOCK: &[u8] = b"Block 1 1 1\n";
const BLOCK_AREA: f64 = 6.0;

fn loader_with_password(password: &str) -> Loader {
    let mut options = Options::default();
    options.password = Some(password.to_owned().into());
    Loader::new(options)
}

#[test]
fn zipped_and_gzipped_models_open_from_files_and_from_bytes() {
    let entries: [(&str, &[u8]); 5] = [
        ("__MACOSX/._tree.rwx", b"junk"),
        ("a.rwx", b"Block 2 2 2"),
        ("read.txt", b"hi"),
        ("sway.seq", b"AWSQ"),
        ("in/TREE.RWX", BLOCK),
    ];
    let plain = zip(&[("a.rwx", BLOCK)], None);
    let bzip2 = SimpleFileOptions::default().compression_method(CompressionMethod::Bzip2);
    let files = [
        ("tree.zip", zip(&entries, None)),
        ("other.ZIP", zip(&entries[2..], None)),
        ("lone.zip", zip(&[("a.txt", BLOCK)], None)),
        ("bzip2.zip", zip_with(&[("a.rwx", BLOCK)], bzip2)),
        ("served.zip", [b"\r\n", &plain[..]].concat()),
        ("served.rwx", [b"\r\n", &plain[..]].concat()),
        ("tree.rwx.gz", gzip(BLOCK)),
        ("padded.rwx.gz", [gzip(BLOCK), vec![0; 100]].concat()),
        ("joined.rwx.gz", [gzip(b"Block 1"), gzip(b" 1 1")].concat()),
    ];
    let folder = Folder::new();
    for (name, bytes) in &files {
        let from_file = rwxview::load(folder.write(name, bytes)).unwrap();
        assert_eq!(from_file.area(None), BLOCK_AREA, "{name}");
        assert_eq!(read(name, bytes.clone()).area(None), BLOCK_AREA, "{name}");
    }
    assert_eq!(folder.list("").len(), files.len(), "nothing is unpacked");
}

#[test]
fn a_zip_in_lzma_opens() {
    let model = rwxview::load("tests/data/lzma.zip").unwrap();
    assert_eq!(model.area(None), BLOCK_AREA);
}

#[test]
fn a_zip_of_several_models_is_checked_whole_and_offers_its_choices() {
    let folder = Folder::new();
    let entries: [(&str, &[u8]); 2] = [("a.rwx", BLOCK), ("b.rwx", b"Block 2 2 2\nBad")];
    folder.write("set.zip", zip(&entries, None));

    let report = folder.run("check --json set.zip").json();
    assert_eq!(report["problems"][0]["file"], "set.zip/b.rwx");
    let first = folder.run("info --json set.zip");
    assert!(first.err.contains("`a.rwx`, `b.rwx`"), "{}", first.err);
    assert_eq!(first.json()["area"], BLOCK_AREA);
    let second = folder.run("info --json set.zip --entry b");
    assert_eq!(second.json()["area"], 24.0);
}

#[test]
fn a_locked_zip_opens_with_its_password_which_is_never_printed() {
    let folder = Folder::new();
    let script = b"Texture t\nBlock 1 1 1";
    folder.write("a.zip", zip(&[("a.rwx", script)], Some("sesame")));
    folder.write("t.zip", zip(&[("t.png", &png(RED))], Some("sesame")));
    let run_with = |variable: &str, value: &str, arguments: &str| {
        let mut command = folder.command();
        run(command.args(arguments.split(' ')).env(variable, value))
    };

    for arguments in ["check a.zip", "check a.zip --password swordfish"] {
        let refused = run_with("RWXVIEW_LOG", "trace", arguments);
        assert_eq!(refused.status, 1);
        assert!(refused.out.contains("password-needed"));
        assert!(!(refused.out + &refused.err).contains("swordfish"));
    }
    let opened = folder.run("check --deny-warnings a.zip --password sesame");
    assert_eq!(opened.status, 0);
    let with_variable = |arguments| run_with("RWXVIEW_PASSWORD", "sesame", arguments);
    assert_eq!(with_variable("check a.zip").status, 0);
    assert!(!with_variable("check --help").out.contains("sesame"));
}

#[test]
fn a_zip_in_aes_opens_only_with_its_password() {
    let aes = SimpleFileOptions::default().with_aes_encryption(AesMode::Aes256, "sesame");
    let bytes = zip_with(&[("a.rwx", BLOCK)], aes);
    let load = |password| loader_with_password(password).load_bytes("a.zip", bytes.clone());
    assert_eq!(load("sesame").unwrap().area(None), BLOCK_AREA);
    assert_eq!(load("swordfish").unwrap_err().code, Code::PasswordNeeded);
}

#[test]
fn the_password_is_in_the_encoding_of_the_scripts() {
    let bytes = zip_with(&[("a.rwx", BLOCK)], zip_crypto(b"t\xfcr"));
    let mut loader = loader_with_password("tür");
    let problem = loader.load_bytes("a.zip", bytes.clone()).unwrap_err();
    assert_eq!(problem.code, Code::PasswordNeeded);

    loader.options.encoding = Encoding::for_label("windows-1252").unwrap();
    assert_clean(&loader.load_bytes("a.zip", bytes).unwrap());
}

#[test]
fn includes_are_placed_like_prototypes_and_report_their_own_lines() {
    let folder = Folder::new();
    let leg = b"ModelBegin\nBlock 2 2 2\nBad\nModelEnd";
    folder.write("more/Leg.zip", zip(&[("leg.rwx", leg)], None));
    let script = "Translate 5 0 0; Include leg; GeometrySampling Wireframe; IncludeGeometry LEG.rwx; Include arm";
    let mut options = Options::default();
    options.texture_folders.push(folder.path("more"));
    let loader = Loader::new(options);
    let model = loader.load(folder.script("a.rwx", script)).unwrap();

    let expected = ["5:9 missing-include", "3:1 unknown-command"];
    assert_eq!(placed(model.problems()), expected);
    let place = model.problems().list()[1].place.as_ref().unwrap();
    assert!(place.file.ends_with("Leg.zip/leg.rwx"));
    assert_eq!(model.counts().triangles, 12);
    assert_eq!(model.counts().lines, 24);
    assert_bounds(&model, [4.0, -1.0, -1.0], [6.0, 1.0, 1.0]);
}

#[test]
fn each_included_zip_includes_its_own_part() {
    let folder = Folder::new();
    for (name, part) in [("a", BLOCK), ("b", b"Block 2 2 2\n")] {
        let script = format!("{name}.rwx");
        let entries: [(&str, &[u8]); 2] = [(&script, b"Include part"), ("part.rwx", part)];
        folder.write(&format!("{name}.zip"), zip(&entries, None));
    }
    let model = rwxview::load(folder.script("top.rwx", "Include a; Include b")).unwrap();
    assert_eq!(model.area(None), BLOCK_AREA + 24.0);
}

#[test]
fn a_script_that_includes_itself_is_cut_off() {
    let folder = Folder::new();
    let model = rwxview::load(folder.script("a.rwx", &format!("Include a; {TRIANGLE}"))).unwrap();
    assert_eq!(placed(model.problems()), ["1:1 nested-too-deep"]);
    assert_eq!(model.counts().triangles, 17);
}

#[test]
fn a_wrong_file_is_one_error_that_says_what_it_is() {
    const DIRECTX: &[u8] = b"xof 0303txt 0032\nMesh {}";
    let folder = Folder::new();
    let assert_refused = |bytes: &[u8], code: Code, cause: &str| {
        let problem = rwxview::load(folder.write("a.rwx", bytes)).unwrap_err();
        assert_eq!(problem.code, code, "{cause}");
        assert!(problem.message.contains(cause), "{cause}: {problem}");
    };
    let not_models: [(&[u8], &str); 8] = [
        (b"", "empty"),
        (&png(RED), "an image"),
        (
            b"<!DOCTYPE html>\n<html><body>404</body></html>",
            "web page",
        ),
        (b"\x10\0\0\0\x20\0\0\0\xff\xff\x03\x18", ".dff"),
        (b"Dear reader,\nthis is a letter.", "neither"),
        (DIRECTX, "DirectX"),
        (&zip(&[("a.png", &png(RED))], None), "holds the image"),
        (
            &zip(&[("a.png", &png(RED)), ("car.x", DIRECTX)], None),
            "DirectX",
        ),
    ];
    for (bytes, cause) in not_models {
        assert_refused(bytes, Code::NotAModel, cause);
    }
    let whole = zip(&[("a.rwx", BLOCK)], None);
    assert_refused(&whole[..whole.len() / 2], Code::UnreadableFile, "damaged");
    assert_refused(&gzip(BLOCK)[..14], Code::UnreadableFile, "damaged");
}
