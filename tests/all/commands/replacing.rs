//! No file of the user's is lost to an output.

use super::{assert_ends, collection, contents, one_model};
use crate::support::{BLUE, Folder, RED, image};
use std::fs;

#[test]
fn only_its_own_or_an_empty_file_is_replaced_without_force() {
    let folder = one_model();
    folder.write("out.glb", "");
    assert_eq!(folder.run("convert a.rwx -o out.glb").status, 0);
    let first = contents(&folder, "out.glb");
    assert_eq!(folder.run("convert a.rwx -o out.glb --scale 2").status, 0);
    assert_ne!(contents(&folder, "out.glb"), first);

    folder.write("out.glb", "a week of work");
    assert_ends(&folder.run("convert a.rwx -o out.glb"), 1, "--force");
    assert_eq!(contents(&folder, "out.glb"), b"a week of work");
    assert_eq!(folder.run("convert a.rwx -o out.glb --force").status, 0);
    assert_eq!(contents(&folder, "out.glb"), first);
    assert_eq!(folder.list(""), ["a.rwx", "out.glb"]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_picture_replaces_an_earlier_one_but_not_a_photograph() {
    for extension in ["png", "jpg"] {
        let folder = one_model();
        let name = format!("out.{extension}");
        let call = format!("render a.rwx --size 8x8 -o {name}");
        let photograph = image(extension, &[&[RED]]);
        folder.write(&name, &photograph);
        assert_ends(&folder.run(&call), 1, "--force");
        assert_eq!(contents(&folder, &name), photograph);
        assert_eq!(folder.run(&format!("{call} --force")).status, 0);
        assert_ne!(contents(&folder, &name), photograph);
        assert_eq!(folder.run(&call).status, 0);
    }
}

#[test]
fn a_folder_run_leaves_a_foreign_file_and_writes_the_rest() {
    let folder = Folder::new();
    folder.script("in/a.rwx", "Block 1 1 1");
    folder.script("in/b.rwx", "Block 1 1 1");
    folder.write("out/a.glb", "a week of work");
    let converted = folder.run("convert in -o out");
    assert_ends(&converted, 1, "Wrote 1 file; 1 model failed");
    assert_eq!(contents(&folder, "out/a.glb"), b"a week of work");
}

#[test]
fn no_output_replaces_an_input_or_fills_a_texture_folder_even_with_force() {
    let folder = collection();
    folder.script("script.glb", "Block 1 1 1");
    folder.write("thumbs/keep.txt", "");
    let before = folder.list("");
    for arguments in [
        "render path/models -o path/textures",
        "render path/models -o path/models/textures",
        "render path/models -o path/models",
        "render path/models -o thumbs --textures thumbs",
        "convert path/models/a.rwx -o path/models/a.rwx",
        "convert script.glb -o path/../script.glb",
    ] {
        let refused = folder.run(&format!("{arguments} --force"));
        assert_ends(&refused, 2, "choose another");
    }
    assert_eq!(folder.list(""), before);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn no_picture_replaces_or_becomes_a_texture_of_its_model() {
    let folder = Folder::new();
    folder.script(
        "a.rwx",
        "Texture bark; Block 1 1 1; Texture leaf; Block 2 2 2",
    );
    let bark = image("png", &[&[BLUE]]);
    folder.write("textures/bark.png", &bark);
    for output in ["textures/bark.png", "textures/LEAF.jpg"] {
        let refused = folder.run(&format!("render a.rwx --force -o {output}"));
        assert_ends(&refused, 1, "its texture");
    }
    assert_eq!(folder.list("textures"), ["bark.png"]);
    assert_eq!(contents(&folder, "textures/bark.png"), bark);
}

#[test]
fn a_read_only_file_is_refused_even_with_force() {
    let folder = one_model();
    let path = folder.write("out.glb", "keep");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let refused = folder.run("convert a.rwx -o out.glb --force");
    assert_ends(&refused, 1, "read-only");
    assert_eq!(contents(&folder, "out.glb"), b"keep");
}

#[cfg(windows)]
#[test]
fn a_file_that_another_program_holds_is_named_as_such() {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;

    let folder = one_model();
    let path = folder.write("out.glb", "");
    let mut options = fs::File::options();
    let _held = options
        .read(true)
        .share_mode(FILE_SHARE_READ)
        .open(path)
        .unwrap();
    assert_ends(
        &folder.run("convert a.rwx -o out.glb"),
        1,
        "another program",
    );
}

#[cfg(unix)]
mod unix {
    use super::*;
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};

    #[test]
    fn a_link_is_written_through_and_permissions_are_kept() {
        let folder = one_model();
        symlink("web/real.glb", folder.path("link.glb")).unwrap();
        assert_eq!(folder.run("convert a.rwx -o link.glb").status, 0);
        let export = contents(&folder, "web/real.glb");

        for old_contents in ["", "a week of work"] {
            let real = folder.write("web/real.glb", old_contents);
            fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
            assert_eq!(folder.run("convert a.rwx -o link.glb --force").status, 0);
            assert!(folder.path("link.glb").is_symlink());
            assert_eq!(contents(&folder, "web/real.glb"), export);
            assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
        }
    }

    #[test]
    fn a_link_to_a_model_or_to_itself_is_refused() {
        let folder = one_model();
        folder.write("other.rwx", "Block 2 2 2");
        symlink("other.rwx", folder.path("model.glb")).unwrap();
        let to_model = folder.run("convert a.rwx -o model.glb --force");
        assert_ends(&to_model, 1, "it is a model");
        assert_eq!(contents(&folder, "other.rwx"), b"Block 2 2 2");

        symlink("circle.glb", folder.path("circle.glb")).unwrap();
        let to_itself = folder.run("convert a.rwx -o circle.glb --force");
        assert_ends(&to_itself, 1, "cannot be written");
    }

    #[test]
    fn an_interrupted_run_leaves_only_whole_files() {
        const SIGTERM: i32 = 15;
        let folder = Folder::new();
        for index in 0..3000 {
            folder.script(&format!("in/{index}.rwx"), "Block 1 1 1");
        }

        // The signal comes at a different point of a write each time. It is handled as Ctrl-C is, but is never ignored
        // because the tests run in the background.
        for round in 0..10 {
            let out = format!("out{round}");
            let mut command = folder.command();
            command.args(["convert", "in", "-o", &out]);
            let mut child = command.stderr(Stdio::null()).spawn().unwrap();
            while !folder.path(&out).exists() {
                assert_eq!(child.try_wait().unwrap(), None);
                std::thread::yield_now();
            }
            let kill = format!("kill -TERM {}", child.id());
            Command::new("sh").args(["-c", &kill]).status().unwrap();
            assert_eq!(child.wait().unwrap().signal(), Some(SIGTERM));
            for name in folder.list(&out) {
                assert!(name.ends_with(".glb"), "{name} is left behind");
                let bytes = contents(&folder, &format!("{out}/{name}"));
                assert!(gltf::Glb::from_slice(&bytes).is_ok(), "{name} is cut off");
            }
        }
    }
}
