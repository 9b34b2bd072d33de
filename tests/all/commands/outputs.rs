//! Where `render` and `convert` write, and in which format.

use super::{assert_ends, collection, contents, one_model};
use crate::support::{Folder, RED, image};
use image::ImageFormat;

#[test]
fn a_folder_is_mirrored_and_one_bad_file_stops_nothing() {
    let folder = collection();
    let converted = folder.run("convert path -o out");
    assert_ends(&converted, 1, "Wrote 3 files; 1 model failed");
    let expected = ["models/a.rwx.glb", "models/a.zip.glb", "models/deep/B.glb"];
    assert_eq!(folder.list("out"), expected);
}

#[test]
fn a_format_that_cannot_be_written_is_wrong_usage() {
    let folder = one_model();
    for (arguments, words) in [
        ("render a.rwx -o notes.txt", ".png, .jpg, .jpeg or .gif"),
        ("render a.rwx -o thumbs", "a slash"),
        ("render a.rwx -o a.png --format jpeg", "does not agree"),
        ("render a.rwx -o a.jpg --background transparent", "a JPEG"),
        ("convert a.rwx -o a.blend", ".glb"),
        ("convert a.rwx -o a.blend --force", ".glb"),
        ("convert . -o -", "takes one model"),
    ] {
        assert_ends(&folder.run(arguments), 2, words);
    }
    assert_eq!(folder.list(""), ["a.rwx"]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_extension_or_the_option_chooses_the_format() {
    let folder = one_model();
    for (options, file, format) in [
        ("-o out/b.PNG", "out/b.PNG", ImageFormat::Png),
        ("-o out/b.JPG", "out/b.JPG", ImageFormat::Jpeg),
        ("-o out/b.jpeg", "out/b.jpeg", ImageFormat::Jpeg),
        ("-o new/", "new/a.png", ImageFormat::Png),
        ("-o new --format jpg", "new/a.jpg", ImageFormat::Jpeg),
    ] {
        let rendered = folder.run(&format!("render a.rwx --size 24x16 {options}"));
        assert_eq!(rendered.status, 0, "{}", rendered.err);
        let picture = image::load_from_memory_with_format(&contents(&folder, file), format);
        assert_eq!(picture.unwrap().into_rgb8().dimensions(), (24, 16));
    }
}

#[test]
fn a_dash_is_standard_output() {
    let folder = one_model();
    let mut command = folder.command();
    let piped = command
        .args(["convert", "a.rwx", "-o", "-"])
        .output()
        .unwrap();
    assert!(piped.status.success());
    assert_eq!(folder.list(""), ["a.rwx"]);

    folder.run("convert a.rwx -o a.glb");
    assert_eq!(piped.stdout, contents(&folder, "a.glb"));
}

#[test]
fn what_an_export_leaves_out_is_said() {
    let folder = Folder::new();
    folder.write("flame.png", image("png", &[&[RED], &[RED], &[RED]]));
    folder.script("film.rwx", "Texture flame; Block 1 1 1");
    let film = folder.run("convert film.rwx -o a.glb");
    assert_ends(&film, 0, "only the first frame of `flame`");
    let whole = folder.run("convert film.rwx -o a.glb --no-film-strips");
    assert_eq!(whole.err, "");

    folder.script("empty.rwx", "ModelBegin; ModelEnd");
    assert_ends(
        &folder.run("convert empty.rwx -o a.glb"),
        0,
        "draws nothing",
    );
}

#[test]
fn a_path_of_over_260_characters_is_written() {
    let folder = one_model();
    let path = format!("{}a.glb", "a-folder-with-a-long-name/".repeat(12));
    for _ in 0..2 {
        let converted = folder.run(&format!("convert a.rwx -o {path}"));
        assert_eq!(converted.status, 0, "{}", converted.err);
    }
    assert!(contents(&folder, &path).starts_with(b"glTF"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let failed = one_model().run("convert a.rwx -o /dev/full");
    assert_ends(&failed, 1, "cannot be written: No space left");
}
