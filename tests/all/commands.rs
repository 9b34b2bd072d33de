//! The command line, as scripts depend on it.

use crate::support::*;
use serde_json::json;
use std::process::Stdio;

fn collection() -> Folder {
    let folder = Folder::new();
    folder.script("path/models/a.rwx", "Texture bark; Block 1 1 1");
    folder.write(
        "path/models/a.zip",
        zip(&[("a.rwx", b"Texture BARK\nBlock 1 1 1")], None),
    );
    folder.write("path/models/damaged.zip", b"PK\x03\x04 and no more");
    folder.script("path/models/deep/B.RWX", "Block 1 1 1; Bad");
    folder.write(
        "path/textures/mask.zip",
        zip(&[("mask.bmp", &image("bmp", &[&[WHITE]]))], None),
    );
    folder
}

#[test]
fn check_shows_the_line_as_a_compiler_would() {
    let folder = Folder::new();
    folder.script("a.rwx", "Block 1 1 1;   Colour 1 0 0");
    let expected = "error[unknown-command]: `Colour` is not a command; did you mean `Color`?\n --> a.rwx:2:3\n  |\n\
                    2 |   Colour 1 0 0\n  |   ^^^^^^\n\nChecked 1 file: 1 error.\n";
    assert_eq!(folder.run("check a.rwx").out, expected);
}

#[test]
fn exit_statuses_tell_errors_from_wrong_usage() {
    let folder = collection();
    for (arguments, status) in [
        ("check path/models/a.rwx", 0),
        ("check --deny-warnings path/models/a.rwx", 1),
        ("check path/models/deep/B.RWX", 1),
        ("check nowhere.rwx", 1),
        ("info path/models/deep/B.RWX", 0),
        ("info nowhere.rwx", 1),
        ("check", 2),
        ("render path/models/a.rwx -o a.png --size 0x9", 2),
        ("convert path/models/a.rwx -o a.glb --scale 0", 2),
    ] {
        assert_eq!(folder.run(arguments).status, status, "{arguments}");
    }
}

#[test]
fn json_has_the_promised_fields() {
    let folder = Folder::new();
    folder.script("a.rwx", "Opacity 2; Block .2 2 2");
    let message = "`2` is clamped; Opacity takes values from 0 to 1";
    let problem = json!({ "code": "out-of-range", "severity": "warning", "file": "a.rwx", "line": 1, "column": 9, "message": message });
    assert_eq!(
        folder.run("check --json a.rwx").json(),
        json!({ "file": "a.rwx", "problems": [problem], "omitted": 0 })
    );
    assert_eq!(
        folder.run("check --json --advice a.rwx").json()["problems"][1]["severity"],
        "note"
    );
    assert!(folder.run("check --json none.rwx").json()["problems"][0]["line"].is_null());
    let info = folder.run("info --json a.rwx").json();
    assert_eq!(
        json!([
            info["triangles"],
            info["lines"],
            info["points"],
            info["area"]
        ]),
        json!([12, 0, 0, 9.6])
    );
    assert_eq!(
        info["bounds"],
        json!({ "min": [-0.1, -1.0, -1.0], "max": [0.1, 1.0, 1.0] })
    );
}

#[test]
fn a_folder_is_checked_in_order_and_summed_up() {
    let checked = collection().run("check --json path");
    let file = |line| {
        serde_json::from_str::<serde_json::Value>(line).unwrap()["file"]
            .as_str()
            .unwrap()
            .replace('\\', "/")
    };
    let expected =
        ["a.rwx", "a.zip", "damaged.zip", "deep/B.RWX"].map(|name| format!("path/models/{name}"));
    assert_eq!(checked.out.lines().map(file).collect::<Vec<_>>(), expected);
    for line in [
        "Checked 4 files: 2 errors, 2 warnings",
        "2  warning  missing-texture",
        "2  bark",
    ] {
        assert!(checked.err.contains(line), "{}", checked.err);
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::new();
    (0..50).for_each(|index| {
        _ = folder.write(&format!("{index}.rwx"), "ModelBegin\nBad\n".repeat(100))
    });
    let mut child = folder
        .command()
        .args(["check", "."])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(unix)]
#[test]
fn control_characters_never_reach_the_terminal() {
    let folder = Folder::new();
    folder.script(
        "in/a\u{1b}[2J.rwx",
        "Block 1 1 1; Texture \u{1b}]0;x\u{7}; \u{9b}31m\u{202e} # and enough plain text for a script",
    );
    for arguments in [
        "check in",
        "check --json in",
        "convert in -o out",
        "info in/a\u{1b}[2J.rwx",
        "info --json in/a\u{1b}[2J.rwx",
    ] {
        let Run { out, err, .. } = folder.run(arguments);
        let all = out + &err;
        assert!(
            all.contains("[2J") && !all.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']),
            "{all:?}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_folder_that_links_to_itself_is_walked_once() {
    let folder = collection();
    std::os::unix::fs::symlink("..", folder.path("path/models/loop")).unwrap();
    assert!(folder.run("check path").out.contains("Checked 4 files"));
}

#[test]
fn a_folder_is_mirrored_and_one_bad_file_stops_nothing() {
    let folder = collection();
    let converted = folder.run("convert path -o out");
    assert!(
        converted.status == 1 && converted.err.contains("Wrote 3 files; 1 model failed"),
        "{}",
        converted.err
    );
    assert_eq!(
        folder.list("out"),
        ["models/a.rwx.glb", "models/a.zip.glb", "models/deep/B.glb"]
    );
}

#[test]
fn no_output_replaces_an_input_or_becomes_a_texture() {
    let folder = collection();
    let before = folder.list("");
    for arguments in [
        "render path/models -o path/textures",
        "render path/models -o path/models/textures",
        "render path/models -o path/models",
        "render path/models -o thumbs --textures thumbs",
        "convert path/models/a.rwx -o path/models/a.rwx",
        "convert path/models/a.rwx -o path/models/a.zip",
        "render path/models/a.rwx -o path/textures/bark.png",
    ] {
        let refused = folder.run(arguments);
        assert!(
            refused.status != 0 && refused.err.contains("choose another"),
            "{arguments}: {}",
            refused.err
        );
    }
    assert_eq!(folder.list(""), before);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let failed = collection().run("convert path/models/a.rwx -o /dev/full");
    assert!(
        failed.status == 1 && failed.err.contains("cannot be written: No space left"),
        "{}",
        failed.err
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_lack_of_display_or_adapter_is_one_sentence() {
    let folder = collection();
    let no_display = run(folder
        .command()
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY"));
    let no_adapter = run(folder
        .command()
        .args(["render", "path/models/a.rwx", "-o", "a.png"])
        .env("WGPU_BACKEND", "metal"));
    for (failed, says) in [
        (no_display, "no display"),
        (no_adapter, "no graphics adapter"),
    ] {
        assert!(
            failed.status == 1 && failed.err.contains(says) && failed.err.lines().count() == 1,
            "{}",
            failed.err
        );
    }
}
