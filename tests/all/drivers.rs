//! Graphics drivers that are reset, or that fail.

#![cfg(target_os = "linux")]

use crate::support::*;
use std::process::Command;

/// Puts a stand-in for the Vulkan loader under a command. Once the folder holds a file named `reset`, the next call
/// of the kind `call` loses every device. The kinds are those of `tests/lose-device.c`.
pub fn lose_device_at(call: &str, folder: &Folder, command: &mut Command) {
    let library_folder = folder.path("driver");
    std::fs::create_dir_all(&library_folder).unwrap();
    let mut compiler = Command::new("cc");
    // It must stay loaded between instances, or the real loader would take its name.
    compiler.args([
        "-shared",
        "-fPIC",
        "-Wl,-z,nodelete",
        "tests/lose-device.c",
        "-o",
    ]);
    let compiled = run(compiler.arg(library_folder.join("libvulkan.so.1")));
    assert_eq!(compiled.status, 0, "{}", compiled.err);

    let real_loader = run(Command::new("cc").arg("-print-file-name=libvulkan.so.1")).out;
    command
        .env("LD_LIBRARY_PATH", library_folder)
        .env("REAL_VULKAN", real_loader.trim())
        .env("LOSE_AT", call)
        .env("LOSE_FILE", folder.path("reset"));
}

/// Draws a folder of red squares while the driver fails, checks every picture, and returns the log.
fn render_while_failing_at(call: &str) -> String {
    const MODELS: usize = 6;
    let folder = Folder::new();
    for index in 0..MODELS {
        folder.script(
            &format!("models/{index}.rwx"),
            &format!("Surface 1 0 0; Color 1 0 0; {SQUARE}"),
        );
    }
    folder.write("reset", "");
    let mut command = folder.command();
    lose_device_at(call, &folder, &mut command);
    command.env("RWXVIEW_LOG", "rwxview=info");
    let drawn = run(command.args(["render", "models", "--size", "32x32", "-o", "out"]));

    assert_eq!(drawn.status, 0, "{}", drawn.err);
    assert_eq!(folder.list("out").len(), MODELS);
    for name in folder.list("out") {
        let picture = image::open(folder.path("out").join(name)).unwrap();
        assert_eq!(picture.into_rgba8().get_pixel(16, 16).0, RED);
    }
    assert!(
        !drawn.err.contains("thread '"),
        "a panic is reported: {}",
        drawn.err
    );
    drawn.err
}

#[test]
#[ignore = "needs a Vulkan driver and a C compiler"]
fn render_goes_on_with_a_new_device_after_a_reset() {
    for call in ["submit", "wait"] {
        let log = render_while_failing_at(call);
        assert_eq!(log.matches("drawing with").count(), 2, "{log}");
    }
}

#[test]
#[ignore = "needs Vulkan and OpenGL drivers and a C compiler"]
fn an_adapter_that_opens_no_device_is_passed_over_for_the_next() {
    let log = render_while_failing_at("create");
    assert!(
        log.contains("passing over") && log.contains("backend: Gl"),
        "{log}"
    );
}

#[test]
#[ignore = "needs a Vulkan driver and a C compiler"]
fn with_no_adapter_that_works_render_fails_with_the_cause() {
    let folder = Folder::new();
    folder.script("a.rwx", SQUARE);
    folder.write("reset", "");
    let mut command = folder.command();
    lose_device_at("create", &folder, &mut command);
    command.env("WGPU_BACKEND", "vulkan");
    let drawn = run(command.args(["render", "a.rwx", "-o", "a.png"]));
    assert_eq!(drawn.status, 1);
    assert!(
        drawn.err.contains("the graphics driver failed"),
        "{}",
        drawn.err
    );
    assert!(!folder.path("a.png").exists());
}
