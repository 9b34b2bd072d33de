//! The real window, driven by a real pointer and keyboard.

use crate::desktop::{Desktop, eventually};
use std::process::Command;
use std::time::Duration;

/// A red front and a blue back.
const CARD: &str = "Surface 1 0 0; Color 1 0 0; Vertex -1 0 0; Vertex 1 0 0; Vertex 0 2 0; Triangle 1 2 3; Color 0 0 1; Triangle 3 2 1";

#[track_caller]
fn wait_for_color(desktop: &Desktop, window: &str, color: [u8; 3], least: usize) {
    let count = || {
        desktop
            .screenshot(window)
            .pixels()
            .filter(|pixel| pixel.0 == color)
            .count()
    };
    eventually(&format!("the colour {color:?}"), || {
        (count() > least).then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb and its tools"]
fn a_file_opens_by_dialog_orbits_and_another_opens_by_drop() {
    let desktop = Desktop::start();
    let card = desktop.folder.script("CARD.RWX", CARD);
    let _viewer = desktop.spawn(&mut desktop.folder.command());
    let window = desktop.window("^rwxview$");
    let ink = |desktop: &Desktop| {
        desktop
            .screenshot(&window)
            .pixels()
            .any(|pixel| pixel.0 == [0xff, 0xb0, 0x3c])
    };
    eventually("the welcome", || ink(&desktop).then_some(()));

    desktop.xdo("key ctrl+o");
    desktop.window("^zenity$");
    desktop.xdo("sleep 1 key ctrl+l sleep 0.5");
    desktop.xdo(&format!("type {}", card.display()));
    desktop.xdo("sleep 0.5 key Return");
    assert_eq!(desktop.window("^CARD.RWX.-.rwxview$"), window);
    wait_for_color(&desktop, &window, [255, 0, 0], 20_000);

    let to = |x: u32| format!("mousemove --window {window} {x} 400 sleep 0.3");
    desktop.xdo(&format!(
        "{} mousedown 1 sleep 0.3 {} {} mouseup 1",
        to(200),
        to(300),
        to(600)
    ));
    wait_for_color(&desktop, &window, [0, 0, 255], 20_000);

    let broken = std::fs::canonicalize("samples/broken.rwx").unwrap();
    let _source = desktop.spawn(
        Command::new("/usr/bin/python3")
            .arg("tests/drag.py")
            .arg(broken),
    );
    let source = desktop.window("^drag-source$");
    desktop.xdo(&format!(
        "windowmove {source} 0 0 sleep 0.5 mousemove --window {source} 30 30 sleep 0.3 mousedown 1"
    ));
    (1..=6).for_each(|step| {
        _ = desktop.xdo(&format!(
            "sleep 0.15 mousemove {} {}",
            30 + step * 90,
            30 + step * 70
        ))
    });
    // The cue's frame is in the accent colour.
    wait_for_color(&desktop, &window, [0x7d, 0xb4, 0xff], 3_000);
    desktop.xdo("mouseup 1");
    desktop.window("^broken.rwx.-.rwxview$");

    let is_mark = |&(x, y, pixel): &(u32, u32, &image::Rgb<u8>)| {
        x < 30 && y > 590 && pixel.0 == [0xff, 0x7a, 0x78]
    };
    eventually("the errors' marks", || {
        (desktop
            .screenshot(&window)
            .enumerate_pixels()
            .filter(is_mark)
            .count()
            > 150)
            .then_some(())
    });
    desktop.xdo("key ctrl+shift+c");
    let copied = eventually("the problems", || {
        Some(desktop.clipboard()).filter(|text| !text.is_empty())
    });
    assert!(
        copied.contains("broken.rwx:16:5: error[unknown-command]: `Colour`"),
        "{copied}"
    );
    assert_eq!(copied.matches(": error[").count(), 5);
}

#[test]
#[ignore = "needs Xvfb and its tools"]
fn with_opengl_and_no_dialog_a_typed_path_opens_reloads_and_rests() {
    let desktop = Desktop::start();
    let card = desktop.folder.script("card.rwx", CARD);
    let log = std::fs::File::create(desktop.folder.path("log")).unwrap();
    let mut command = desktop.folder.command();
    command
        .env("PATH", "")
        .env("WGPU_BACKEND", "gl")
        .env("RWXVIEW_LOG", "rwxview=debug")
        .stderr(log);
    let mut viewer = crate::desktop::Process(desktop.on(&mut command).spawn().unwrap());
    let frames = || {
        std::fs::read_to_string(desktop.folder.path("log"))
            .unwrap()
            .matches("frame shown")
            .count()
    };
    let rest = || {
        eventually("the window to rest", || {
            let before = frames();
            std::thread::sleep(Duration::from_millis(1500));
            (before > 0 && frames() == before).then_some(())
        });
    };
    let window = desktop.window("^rwxview$");
    rest();
    desktop.xdo("key ctrl+o");
    rest();
    desktop.xdo(&format!("type {}", card.display()));
    desktop.xdo("key Return");
    wait_for_color(&desktop, &window, [255, 0, 0], 20_000);

    desktop.xdo(&format!("windowminimize --sync {window}"));
    desktop
        .folder
        .script("card.rwx", &CARD.replace("Color 1 0 0", "Color 0 1 0"));
    desktop.xdo(&format!("windowactivate --sync {window}"));
    desktop.xdo(&format!("windowsize {window} 900 640"));
    wait_for_color(&desktop, &window, [0, 255, 0], 10_000);
    rest();

    desktop.xdo("key ctrl+q");
    assert!(eventually("the end", || viewer.0.try_wait().unwrap()).success());
    let settings = std::fs::read(desktop.folder.path("config/rwxview/settings.json")).unwrap();
    let settings: serde_json::Value = serde_json::from_slice(&settings).unwrap();
    assert_eq!(
        (&settings["window_size"], &settings["recent"][0]),
        (&serde_json::json!([900, 640]), &serde_json::json!(card))
    );
}
