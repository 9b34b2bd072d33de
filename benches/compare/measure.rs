//! Measures the time and memory of whole processes.

use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_rwxview");

const FEWEST_RUNS: usize = 4;
const TIME_BUDGET: Duration = Duration::from_secs(2);

/// The fastest of as many runs as fit into the budget. Other work on a machine can only add time.
pub fn fastest(mut run: impl FnMut() -> Result<Duration>) -> Result<Duration> {
    let start = Instant::now();
    let mut best = Duration::MAX;
    let mut runs = 0;
    while runs < FEWEST_RUNS || start.elapsed() < TIME_BUDGET {
        best = best.min(run()?);
        runs += 1;
    }
    Ok(best)
}

/// The command `rwxview SUBCOMMAND INPUT`.
pub fn rwxview(subcommand: &str, input: &Path) -> Command {
    let mut command = Command::new(PROGRAM);
    command.arg(subcommand).arg(input);
    command
}

/// The time from a command's start to its end. Only `check` may exit with 1, as it does for a model with errors.
pub fn time_process(command: &mut Command) -> Result<Duration> {
    time_process_after(|| (), command)
}

/// The same, with a step before each run that is not timed.
pub fn time_process_after(prepare: impl Fn(), command: &mut Command) -> Result<Duration> {
    let is_check = command.get_args().any(|argument| argument == "check");
    command.stdout(Stdio::null()).stderr(Stdio::null());
    fastest(|| {
        prepare();
        let start = Instant::now();
        let status = command.status()?;
        let elapsed = start.elapsed();
        let found_errors = is_check && status.code() == Some(1);
        ensure!(status.success() || found_errors, "{command:?} failed");
        Ok(elapsed)
    })
}

/// The peak resident size of a command, in bytes.
pub fn peak_memory(command: &Command) -> Result<u64> {
    let output = Command::new("time")
        .args(["-f", "%M"])
        .arg(command.get_program())
        .args(command.get_args())
        .output()?;
    let report = String::from_utf8(output.stderr)?;
    let last_line = report.lines().last().context("GNU time said nothing")?;
    let kibibytes: u64 = last_line.parse()?;
    Ok(kibibytes * 1024)
}

/// Dropping it ends the process.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        // These fail only if the process has ended already.
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
