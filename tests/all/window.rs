//! The real window under X11, driven by a real pointer and keyboard.

use crate::desktop::{Desktop, Process, Viewer, Window, wait_for, wait_until};
use crate::drivers::lose_device_at;
use serde_json::json;

/// A triangle with a red front and a blue back, unlit so that the colours are exact.
pub const CARD: &str = "Surface 1 0 0; Vertex -1 0 0; Vertex 1 0 0; Vertex 0 2 0; \
    Color 1 0 0; Triangle 1 2 3; Color 0 0 1; Triangle 3 2 1";

/// The card covers more pixels than this, and nothing else in the window that has its colours does.
pub const CARD_PIXELS: usize = 10_000;

pub const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];

/// The theme's accent, which frames the window while a file is dragged over it.
const ACCENT: [u8; 3] = [0x7d, 0xb4, 0xff];
const DROP_FRAME_PIXELS: usize = 3_000;

const EMPTY_TITLE: &str = "^rwxview$";
const CARD_TITLE: &str = "^card.rwx.-.rwxview$";

fn green_card() -> String {
    CARD.replace("Color 1 0 0", "Color 0 1 0")
}

/// Starts the program with the card, and waits until its red front shows.
fn show_card<'a>(
    desktop: &'a Desktop,
    command: &mut std::process::Command,
) -> (Viewer, Window<'a>) {
    let card = desktop.folder.script("card.rwx", CARD);
    let viewer = Viewer::start(command.arg(card), &desktop.folder);
    let window = desktop.focus(CARD_TITLE);
    window.wait_for_color(RED, CARD_PIXELS);
    (viewer, window)
}

#[test]
#[ignore = "needs Xvfb and its tools"]
fn a_file_opens_by_the_dialog_and_turns_with_the_pointer() {
    let desktop = Desktop::start();
    let card = desktop.folder.script("CARD.RWX", CARD);
    let viewer = Viewer::start(&mut desktop.viewer_command(), &desktop.folder);
    let empty_window = desktop.focus(EMPTY_TITLE);
    viewer.wait_until_idle();

    desktop.press("ctrl+o");
    desktop.focus("^zenity$");
    // In zenity, Ctrl+L shows the field for a path. Keys that come too soon are lost.
    desktop.xdotool("sleep 1 key ctrl+l sleep 0.5");
    desktop.type_path(&card);
    desktop.xdotool("sleep 0.5 key Return");
    let window = desktop.focus("^CARD.RWX.-.rwxview$");
    assert_eq!(window.id, empty_window.id);
    window.wait_for_color(RED, CARD_PIXELS);

    window.move_pointer(400, 400);
    desktop.xdotool("mousedown 1 sleep 0.3");
    window.move_pointer(500, 400);
    window.move_pointer(800, 400);
    desktop.xdotool("mouseup 1");
    window.wait_for_color(BLUE, CARD_PIXELS);
}

#[test]
#[ignore = "needs Xvfb and its tools"]
fn a_dropped_file_opens_and_its_problems_can_be_copied() {
    let desktop = Desktop::start();
    let (_viewer, window) = show_card(&desktop, &mut desktop.viewer_command());

    let broken = std::fs::canonicalize("samples/broken.rwx").unwrap();
    // Debian's own Python is the one that has GTK.
    let mut python = desktop.command("/usr/bin/python3");
    let _drag_source = Process::start_quietly(python.arg("tests/drag.py").arg(broken));
    let source = desktop.focus("^drag-source$");
    desktop.xdotool(&format!("windowmove {} 0 0 sleep 0.5", source.id));
    source.move_pointer(30, 30);
    desktop.xdotool("mousedown 1");
    // GTK starts a drag only when the pointer moves in several steps.
    for step in 1..=6 {
        source.move_pointer(30 + step * 90, 30 + step * 70);
    }
    window.wait_for_color(ACCENT, DROP_FRAME_PIXELS);
    desktop.xdotool("mouseup 1");
    desktop.focus("^broken.rwx.-.rwxview$");

    let problems = wait_for("the problems", || {
        desktop.press("ctrl+shift+c");
        Some(desktop.clipboard()).filter(|text| text.contains("broken.rwx"))
    });
    let first_error = "broken.rwx:16:5: error[unknown-command]: `Colour`";
    assert!(problems.contains(first_error), "{problems}");
    assert_eq!(problems.matches(": error[").count(), 5);
}

#[test]
#[ignore = "needs Xvfb and its tools"]
fn where_there_is_no_dialog_a_path_is_typed() {
    let desktop = Desktop::start();
    let card = desktop.folder.script("card.rwx", CARD);
    // This hides zenity from the program.
    let viewer = Viewer::start(desktop.viewer_command().env("PATH", ""), &desktop.folder);
    let window = desktop.focus(EMPTY_TITLE);
    viewer.wait_until_idle();

    desktop.press("ctrl+o");
    viewer.wait_until_idle();
    desktop.type_path(&card);
    desktop.press("Return");
    window.wait_for_color(RED, CARD_PIXELS);
}

#[test]
#[ignore = "needs Xvfb and its tools"]
fn with_opengl_a_save_is_shown_and_the_settings_are_kept() {
    let desktop = Desktop::start();
    let mut command = desktop.viewer_command();
    let (mut viewer, window) = show_card(&desktop, command.env("WGPU_BACKEND", "gl"));

    desktop.xdotool(&format!("windowminimize --sync {}", window.id));
    let card = desktop.folder.script("card.rwx", &green_card());
    desktop.xdotool(&format!("windowactivate --sync {}", window.id));
    desktop.xdotool(&format!("windowsize {} 900 640", window.id));
    window.wait_for_color(GREEN, CARD_PIXELS);
    viewer.wait_until_idle();

    desktop.press("ctrl+q");
    assert!(viewer.wait_for_exit().success());
    let settings = std::fs::read(desktop.folder.path("config/rwxview/settings.json")).unwrap();
    let settings: serde_json::Value = serde_json::from_slice(&settings).unwrap();
    assert_eq!(settings["window_size"], json!([900, 640]));
    assert_eq!(settings["recent"][0], json!(card));
}

#[test]
#[ignore = "needs Xvfb and its tools"]
fn a_covered_window_draws_nothing_until_it_is_uncovered() {
    let desktop = Desktop::start();
    // The campfire's film strip plays for ever.
    let campfire = std::fs::canonicalize("samples/campfire.rwx").unwrap();
    let viewer = Viewer::start(desktop.viewer_command().arg(campfire), &desktop.folder);
    desktop.focus("^campfire.rwx");
    let wait_for_animation = || {
        let before = viewer.frames_shown();
        wait_until("the animation", || viewer.frames_shown() > before + 10);
    };
    wait_for_animation();

    let mut zenity = desktop.command("zenity");
    zenity.args([
        "--text-info",
        "--title=cover",
        "--width=1600",
        "--height=1000",
    ]);
    let cover = Process::start_quietly(&mut zenity);
    desktop.focus("^cover$");
    viewer.wait_until_idle();

    drop(cover);
    wait_for_animation();
}

/// Resets the driver at a kind of Vulkan call, and expects the window to go on with a new device.
fn survive_reset_at(call: &str) {
    let desktop = Desktop::start();
    let mut command = desktop.viewer_command();
    lose_device_at(call, &desktop.folder, &mut command);
    let (mut viewer, window) = show_card(&desktop, &mut command);
    viewer.wait_until_idle();

    desktop.folder.write("reset", "");
    // Configuring the surface for a new size waits for the device, and the frame after it makes the other calls.
    desktop.xdotool(&format!("windowsize {} 1100 700", window.id));
    wait_until("a new device", || {
        viewer.log().matches("drawing with").count() == 2
    });
    desktop.folder.script("card.rwx", &green_card());
    window.wait_for_color(GREEN, CARD_PIXELS);

    desktop.press("ctrl+q");
    assert!(viewer.wait_for_exit().success());
    assert!(!viewer.log().contains("panicked"));
}

#[test]
#[ignore = "needs Xvfb and its tools"]
fn the_window_survives_a_reset_at_submit() {
    survive_reset_at("submit");
}

#[test]
#[ignore = "needs Xvfb and its tools"]
fn the_window_survives_a_reset_at_acquire() {
    survive_reset_at("acquire");
}

#[test]
#[ignore = "needs Xvfb and its tools"]
fn the_window_survives_a_reset_at_present() {
    survive_reset_at("present");
}

#[test]
#[ignore = "needs Xvfb and its tools"]
fn the_window_survives_a_reset_at_wait() {
    survive_reset_at("wait");
}
