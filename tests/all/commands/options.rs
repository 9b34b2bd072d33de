//! What all subcommands share: exit statuses, the loading options, and the remedies that name them.

use super::{assert_ends, collection, one_model};
use crate::support::{Folder, WHITE, image, zip};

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
        ("check path --encoding klingon", 2),
        ("render path/models/a.rwx -o a.png --size 0x9", 2),
        ("render path/models/a.rwx -o a.png --background +12345", 2),
        ("convert path/models/a.rwx -o a.glb --scale 0", 2),
    ] {
        assert_eq!(folder.run(arguments).status, status, "{arguments}");
    }
}

#[test]
fn a_texture_folder_must_be_a_folder() {
    let folder = one_model();
    for call in ["", "check a.rwx", "info a.rwx", "convert a.rwx -o a.glb"] {
        let missing = folder.run(&format!("{call} --textures nowhere"));
        assert_ends(&missing, 2, "no such folder");
        let file = folder.run(&format!("{call} --textures a.rwx"));
        assert_ends(&file, 2, "this is a file");
    }
}

#[test]
fn a_name_in_an_old_code_page_is_read_with_the_encoding_option() {
    let folder = Folder::new();
    folder.write("a.rwx", b"Texture gr\xfcn\nBlock 1 1 1\n");
    folder.write("gr\u{fc}n.png", image("png", &[&[WHITE]]));
    assert_ends(&folder.run("check a.rwx"), 1, "--encoding");
    let decoded = folder.run("check a.rwx --encoding windows-1252");
    assert_ends(&decoded, 0, "no problems");
}

#[test]
fn remedies_name_their_flags_in_text_and_in_json() {
    let folder = Folder::new();
    folder.script("texture.rwx", "Texture bark; Block 1 1 1");
    folder.script("include.rwx", "Include part.rwx; Block 1 1 1");
    folder.script("mask.rwx", "Texture NULL Mask leaf; Block 1 1 1");
    let mask = image("bmp", &[&[WHITE]]);
    folder.write("leaf.zip", zip(&[("leaf.bmp", &mask)], Some("word")));
    folder.write(
        "locked.zip",
        zip(&[("a.rwx", b"Block 1 1 1")], Some("word")),
    );
    folder.write("walk.seq", std::fs::read("samples/seqs/walk.seq").unwrap());
    for (file, flag) in [
        ("texture.rwx", "--textures"),
        ("include.rwx", "--textures"),
        ("mask.rwx", "--password"),
        ("locked.zip", "--password"),
        ("walk.seq", "--seq"),
    ] {
        let text = folder.run(&format!("check {file}")).out;
        assert_eq!(text.matches(flag).count(), 1, "{text}");
        let json = folder.run(&format!("check --json {file}")).json();
        let message = json["problems"][0]["message"].as_str().unwrap();
        assert!(message.contains(flag), "{message}");
    }
    assert_ends(&folder.run("info locked.zip"), 1, "--password");
    assert_ends(&folder.run("convert locked.zip -o a.glb"), 1, "--password");
}

#[test]
fn an_option_with_no_effect_is_pointed_out() {
    let folder = one_model();
    folder.write("walk.seq", std::fs::read("samples/seqs/walk.seq").unwrap());
    for call in ["check a.rwx", "convert a.rwx -o a.glb"] {
        assert_eq!(folder.run(call).err, "");
        for (option, note) in [
            ("--entry b", "--entry has no effect"),
            ("--texture b.png", "--texture has no effect"),
            ("--seq walk.seq", "moves no joint"),
        ] {
            assert_ends(&folder.run(&format!("{call} {option}")), 0, note);
        }
    }
}

#[cfg(unix)]
#[test]
fn control_characters_never_reach_the_terminal() {
    const STEERING: [char; 4] = ['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}'];
    let folder = Folder::new();
    folder.script(
        "in/a\u{1b}[2J.rwx",
        "Block 1 1 1; Texture \u{1b}]0;x\u{7}; \u{9b}31m\u{202e} # and enough plain text for a script",
    );
    folder.write("in/b\u{1b}[2J.zip", zip(&[("a.txt", b"words")], None));
    for arguments in [
        "check in",
        "check --json in",
        "convert in -o out",
        "info in/a\u{1b}[2J.rwx",
        "info --json in/a\u{1b}[2J.rwx",
    ] {
        let run = folder.run(arguments);
        let printed = run.out + &run.err;
        assert!(printed.contains("[2J"), "{printed:?}");
        assert!(!printed.contains(STEERING), "{printed:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_lack_of_display_or_adapter_is_one_sentence() {
    use crate::support::run;
    let folder = one_model();

    let mut window = folder.command();
    window.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    let no_display = run(&mut window);
    assert_ends(&no_display, 1, "no display");
    assert_eq!(no_display.err.lines().count(), 1);

    let mut render = folder.command();
    render.args(["render", "a.rwx", "-o", "a.png"]);
    let no_adapter = run(render.env("WGPU_BACKEND", "metal"));
    assert_ends(&no_adapter, 1, "no graphics adapter");
    assert_eq!(no_adapter.err.lines().count(), 1);
}

#[test]
fn completions_and_man_pages_know_the_options_of_subcommands() {
    let folder = Folder::new();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let run = folder.run(&format!("--completions {shell}"));
        assert_ends(&run, 0, "deny-warnings");
    }
    assert_eq!(folder.run("--man-pages .").status, 0);
    let page = std::fs::read_to_string(folder.path("rwxview-check.1")).unwrap();
    assert!(page.contains(r"deny\-warnings"), "{page}");
}

#[cfg(windows)]
#[test]
fn wildcards_are_expanded() {
    let folder = super::collection();
    let run = folder.run(r"check path\models\*.rwx path\*\deep\?.rwx");
    assert_ends(&run, 1, "Checked 2 files");
    assert_ends(&folder.run("check *.xpgl"), 1, "no file matches `*.xpgl`");
}
