//! Timing whole processes.

use anyhow::{Context, Result, ensure};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_rwxview");

/// The fastest of as many runs as fit into `budget` seconds, and at least four. Other work on a machine only adds time.
pub fn fastest(budget: f64, mut run: impl FnMut() -> Result<f64>) -> Result<f64> {
    let (mut best, mut runs, start) = (f64::INFINITY, 0, Instant::now());
    while runs < 4 || start.elapsed().as_secs_f64() < budget {
        (best, runs) = (best.min(run()?), runs + 1);
    }
    Ok(best)
}

pub fn seconds<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64())
}

/// Seconds from a command's start to its end. Status 1 is allowed only to `check`, for a model with errors.
pub fn process(command: &mut Command) -> Result<f64> {
    let may_fail = command.get_args().any(|argument| argument == "check");
    fastest(2.0, || {
        seconds(|| {
            let status = command
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .status()?;
            ensure!(
                status.success() || (may_fail && status.code() == Some(1)),
                "{command:?} failed"
            );
            Ok(())
        })
    })
}

pub fn rwxview(subcommand: &str, input: &Path) -> Command {
    let mut command = Command::new(PROGRAM);
    command.arg(subcommand).arg(input);
    command
}

/// The peak resident size of `rwxview check`, in megabytes.
pub fn peak_memory(model: &Path) -> Result<f64> {
    let output = Command::new("time")
        .args(["-f", "%M", PROGRAM, "check"])
        .arg(model)
        .output()?;
    let report = String::from_utf8(output.stderr)?;
    Ok(report
        .lines()
        .last()
        .context("GNU time said nothing")?
        .parse::<f64>()?
        * 1024.0
        / 1e6)
}

/// The real window, whose log tells when it has shown a frame.
pub struct Window {
    child: Child,
    log: Receiver<String>,
}

impl Window {
    /// Returns once the first frame is shown, with the model in it if there is one.
    pub fn open(model: Option<&Path>) -> Result<Window> {
        let mut command = Command::new(PROGRAM);
        command
            .args(model)
            .env("RWXVIEW_LOG", "rwxview=debug")
            .env("XDG_CONFIG_HOME", env!("CARGO_TARGET_TMPDIR"));
        let mut child = command.stderr(Stdio::piped()).spawn()?;
        let (lines, (sender, log)) = (
            BufReader::new(child.stderr.take().context("no log")?).lines(),
            mpsc::channel(),
        );
        std::thread::spawn(move || {
            lines
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        let mut window = Window { child, log };
        model.map_or(Ok(()), |_| window.wait_for("model uploaded"))?;
        window.wait_for("frame shown")?;
        Ok(window)
    }

    pub fn skip_log(&self) {
        self.log.try_iter().for_each(drop);
    }

    pub fn wait_for(&mut self, words: &str) -> Result<()> {
        self.log
            .iter()
            .find(|line| line.contains(words))
            .map(drop)
            .context("the window closed")
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
