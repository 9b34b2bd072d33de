//! The real window under Wayland, in a compositor that has no screen.

use crate::desktop::{Process, Viewer, count_pixels, wait_until};
use crate::support::{Folder, run};
use crate::window::{CARD, CARD_PIXELS, RED};
use image::RgbImage;
use std::process::Command;

const SOCKET: &str = "wayland-test";

/// With a plain blue desktop, the title bar is the topmost thing that is grey.
const WESTON_INI: &str = "\
[shell]
background-color=0xff0000ff
panel-position=none
startup-animation=none
";

/// The title bar of a window that draws its own frame is a little higher than this, in pixels.
const TITLE_BAR_HEIGHT: u32 = 30;

struct Weston {
    _process: Process,
    folder: Folder,
}

impl Weston {
    fn start() -> Weston {
        let folder = Folder::new();
        let config = folder.write("weston.ini", WESTON_INI);
        let mut command = Command::new("weston");
        command
            .args(["--backend=headless-backend.so", "--use-pixman"])
            .args(["--width=1600", "--height=1000"])
            // Only in debug mode may any client take a screenshot.
            .arg("--debug")
            .arg(format!("--socket={SOCKET}"))
            .arg(format!("--config={}", config.display()))
            .env("XDG_RUNTIME_DIR", folder.path(""));
        let process = Process::start_quietly(&mut command);
        wait_until("weston", || folder.path(SOCKET).exists());
        Weston {
            _process: process,
            folder,
        }
    }

    fn connect(&self, mut command: Command) -> Command {
        command
            .env_remove("DISPLAY")
            .env("WAYLAND_DISPLAY", SOCKET)
            .env("XDG_RUNTIME_DIR", self.folder.path(""));
        command
    }

    fn screenshot(&self) -> RgbImage {
        // The tool picks the file's name itself, so it gets an empty folder.
        let output = Folder::new();
        let mut command = self.connect(Command::new("weston-screenshooter"));
        command.current_dir(output.path(""));
        let result = run(command.env("XDG_PICTURES_DIR", output.path("")));
        assert_eq!(result.status, 0, "{}", result.err);
        let name = &output.list("")[0];
        image::open(output.path(name)).unwrap().into_rgb8()
    }
}

/// The middle half of the title bar, which leaves out its buttons.
fn title_area(screenshot: &RgbImage) -> Option<RgbImage> {
    let is_grey = |[red, green, blue]: [u8; 3]| red == green && green == blue;
    for y in 0..screenshot.height() {
        let grey_columns: Vec<u32> = (0..screenshot.width())
            .filter(|&x| is_grey(screenshot.get_pixel(x, y).0))
            .collect();
        let width = grey_columns.len() as u32;
        if width > screenshot.width() / 2 {
            let left = grey_columns[0] + width / 4;
            // The first rows are the bar's border.
            let top = y + 2;
            let area =
                image::imageops::crop_imm(screenshot, left, top, width / 2, TITLE_BAR_HEIGHT);
            return Some(area.to_image());
        }
    }
    None
}

#[test]
#[ignore = "needs weston"]
fn the_model_is_drawn_and_the_title_bar_has_text() {
    let weston = Weston::start();
    let card = weston.folder.script("card.rwx", CARD);
    let mut command = weston.connect(weston.folder.command());
    // The program prints its Wayland requests, and so the title that it sets.
    command.env("WAYLAND_DEBUG", "client").arg(card);
    let viewer = Viewer::start(&mut command, &weston.folder);

    wait_until("the card", || {
        count_pixels(&weston.screenshot(), RED) > CARD_PIXELS
    });
    wait_until("the title", || {
        viewer.log().contains("set_title(\"card.rwx - rwxview\")")
    });

    // The title bar is drawn again a frame after its title has changed.
    wait_until("text in the title bar", || {
        let Some(title) = title_area(&weston.screenshot()) else {
            return false;
        };
        let background = title.get_pixel(0, 0).0;
        let text_pixels = title.pixels().len() - count_pixels(&title, background);
        (100..2000).contains(&text_pixels)
    });
}
