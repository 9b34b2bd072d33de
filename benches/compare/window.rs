//! Times the real window, whose log tells when it has shown a frame.

use crate::measure::{PROGRAM, fastest};
use anyhow::{Context, Result, bail};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

const MODEL_UPLOADED: &str = "model uploaded";
const FRAME_SHOWN: &str = "frame shown";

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
    let window = Window::open(Some(model))?;
    fastest(|| {
        std::thread::sleep(pause);
        window.discard_log();
        std::fs::write(model, &text)?;
        let start = Instant::now();
        window.wait_for(MODEL_UPLOADED)?;
        window.wait_for(FRAME_SHOWN)?;
        Ok(start.elapsed())
    })
}

/// The running program. Dropping it ends the process.
struct Window {
    process: Child,
    log: Receiver<String>,
}

impl Window {
    /// Returns once the first frame is shown.
    fn open(model: Option<&Path>) -> Result<Window> {
        let mut process = Command::new(PROGRAM)
            .args(model)
            .env("RWXVIEW_LOG", "rwxview=debug")
            .env("XDG_CONFIG_HOME", env!("CARGO_TARGET_TMPDIR"))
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
        let window = Window { process, log };
        if model.is_some() {
            window.wait_for(MODEL_UPLOADED)?;
        }
        window.wait_for(FRAME_SHOWN)?;
        Ok(window)
    }

    fn discard_log(&self) {
        while self.log.try_recv().is_ok() {}
    }

    fn wait_for(&self, message: &str) -> Result<()> {
        for line in &self.log {
            if line.contains(message) {
                return Ok(());
            }
        }
        bail!("the window closed before it logged `{message}`")
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        // These fail only if the process has ended already.
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
