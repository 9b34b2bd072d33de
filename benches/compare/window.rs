//! Times the real window, whose log tells when it has shown a frame.

use crate::measure::{PROGRAM, Process, fastest};
use anyhow::{Context, Result, bail, ensure};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use tempfile::TempDir;

const MODEL_UPLOADED: &str = "model uploaded";
const FULL_PICTURE_DRAWN: &str = "picture drawn: Full";
const ANY_PICTURE_DRAWN: &str = "picture drawn";
const FRAME_SHOWN: &str = "frame shown";

/// The key that switches the grid, which needs a new picture but moves nothing.
const GRID_KEY: &str = "g";
/// How many frames of an orbit are timed, after the one that makes the draft.
const ORBIT_FRAMES: u32 = 20;
/// A drag of this many steps outlasts those frames.
const DRAG_STEPS: usize = 3_000;
/// A window that logs nothing for this long is taken to have missed its input.
const LONGEST_SILENCE: Duration = Duration::from_secs(60);

/// The time from the program's start to its first frame, with the model in it if there is one.
pub fn time_first_frame(model: Option<&Path>) -> Result<Duration> {
    fastest(|| {
        let start = Instant::now();
        let _window = Window::open(model)?;
        Ok(start.elapsed())
    })
}

/// The time from saving an open model to the frame that shows it. Each save comes after a `pause`.
pub fn time_reload(model: &Path, pause: Duration) -> Result<Duration> {
    let text = std::fs::read(model)?;
    let draft = model.with_file_name("draft");
    let window = Window::open(Some(model))?;
    fastest(|| {
        // A large file that is written in place would be read while it is still growing.
        std::fs::write(&draft, &text)?;
        std::thread::sleep(pause);
        window.discard_log();
        std::fs::rename(&draft, model)?;
        let start = Instant::now();
        window.wait_for(MODEL_UPLOADED)?;
        window.wait_for(FRAME_SHOWN)?;
        Ok(start.elapsed())
    })
}

/// The time from a key to the frame that it changes, in full quality. Each key comes after a `pause`.
pub fn time_key(model: &Path, pause: Duration) -> Result<Duration> {
    let window = Window::open(Some(model))?;
    window.focus()?;
    fastest(|| {
        std::thread::sleep(pause);
        window.discard_log();
        xdotool(&format!("key --delay 0 {GRID_KEY}"))?;
        let start = Instant::now();
        window.wait_for(FULL_PICTURE_DRAWN)?;
        window.wait_for(FRAME_SHOWN)?;
        Ok(start.elapsed())
    })
}

/// The mean time of a frame while the pointer orbits a model. It fails unless the view ends in full quality.
pub fn time_orbit(model: &Path, pause: Duration) -> Result<Duration> {
    let window = Window::open(Some(model))?;
    fastest(|| {
        std::thread::sleep(pause);
        window.discard_log();
        let drag = start_drag()?;
        let mut last_picture = window.wait_for_picture()?;
        let start = Instant::now();
        for _ in 0..ORBIT_FRAMES {
            last_picture = window.wait_for_picture()?;
        }
        let mean = start.elapsed() / ORBIT_FRAMES;
        drop(drag);
        xdotool("mouseup 1")?;
        if !last_picture.contains(FULL_PICTURE_DRAWN) {
            window.wait_for(FULL_PICTURE_DRAWN)?;
        }
        Ok(mean)
    })
}

/// Drags across the 3D view, again and again. With no window manager, the window is at the screen's top left.
fn start_drag() -> Result<Process> {
    let mut commands = "mousemove 300 400 sleep 0.1 mousedown 1".to_owned();
    for x in (300..600).cycle().take(DRAG_STEPS) {
        commands += &format!(" mousemove {x} 400 sleep 0.01");
    }
    let mut command = Command::new("xdotool");
    Ok(Process(command.args(commands.split(' ')).spawn()?))
}

fn xdotool(commands: &str) -> Result<()> {
    let mut command = Command::new("xdotool");
    let output = command.args(commands.split(' ')).output()?;
    ensure!(output.status.success(), "`xdotool {commands}` failed");
    Ok(())
}

/// The running program.
struct Window {
    _process: Process,
    log: Receiver<String>,
    /// Each window starts with the default settings.
    _settings_folder: TempDir,
}

impl Window {
    /// Returns once the first frame is shown.
    fn open(model: Option<&Path>) -> Result<Window> {
        let settings_folder = tempfile::tempdir()?;
        let mut process = Command::new(PROGRAM)
            .args(model)
            .env("RWXVIEW_LOG", "rwxview=debug")
            .env("XDG_CONFIG_HOME", settings_folder.path())
            .stderr(Stdio::piped())
            .spawn()?;
        let stderr = process.stderr.take().context("the window has no log")?;
        let (sender, log) = mpsc::channel();
        std::thread::spawn(move || {
            for line in BufReader::new(stderr).lines().map_while(Result::ok) {
                if sender.send(line).is_err() {
                    break;
                }
            }
        });
        let window = Window {
            _process: Process(process),
            log,
            _settings_folder: settings_folder,
        };
        if model.is_some() {
            window.wait_for(MODEL_UPLOADED)?;
        }
        window.wait_for(FRAME_SHOWN)?;
        Ok(window)
    }

    /// There is no window manager to give it the keyboard.
    fn focus(&self) -> Result<()> {
        xdotool("search --onlyvisible --name rwxview windowfocus --sync")
    }

    /// Waits until a new picture of the model is shown, and returns what the log said of it.
    fn wait_for_picture(&self) -> Result<String> {
        let picture = self.wait_for(ANY_PICTURE_DRAWN)?;
        self.wait_for(FRAME_SHOWN)?;
        Ok(picture)
    }

    fn discard_log(&self) {
        while self.log.try_recv().is_ok() {}
    }

    fn wait_for(&self, message: &str) -> Result<String> {
        while let Ok(line) = self.log.recv_timeout(LONGEST_SILENCE) {
            if line.contains(message) {
                return Ok(line);
            }
        }
        bail!("the window did not log `{message}`")
    }
}
