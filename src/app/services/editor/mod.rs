//! Starts the user's text editor at a line of a file.
//!
//! [`command`] works out what to run, from the tables in [`known`] and from what a [`Host`](host::Host) says is
//! installed. Only this file starts a process.

mod command;
mod host;
mod known;
#[cfg(test)]
mod tests;
mod words;

use super::tasks::EventSender;
use crate::app::event::Event;
use command::{Console, EditorCommand};
use host::ThisComputer;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

/// An editor that fails within this time has failed to start. A later failure is not about the file that it was given.
const STARTUP_TIME: Duration = Duration::from_secs(10);

#[derive(Debug, thiserror::Error)]
pub enum EditorError {
    #[error("No text editor was found.")]
    NoneFound,
    #[error("The editor's command has a quote that is never closed.")]
    UnclosedQuote,
    #[error("The editor {0} was not found.")]
    NotInstalled(String),
    #[error("{0} runs in a terminal, and no terminal program was found.")]
    NoTerminal(String),
    #[error("The file's name has a control character, so it cannot be passed to a terminal.")]
    ControlCharacter,
    #[error("{0} cannot be started: {1}.")]
    NotStarted(String, std::io::Error),
    #[error("{0} failed as soon as it was started ({1}).")]
    FailedAtOnce(String, ExitStatus),
}

/// Starts the editor whose command is `chosen`, or the best one installed if that is empty. Only a failure is reported.
pub fn start(events: EventSender, chosen: String, file: PathBuf, line: usize) {
    // This waits for as long as the editor runs, which may be hours, so it takes no worker from the pool.
    std::thread::spawn(move || {
        if let Err(error) = run(&chosen, &file, line) {
            events.send(Event::EditorFailed(error.to_string()));
        }
    });
}

fn run(chosen: &str, file: &Path, line: usize) -> Result<(), EditorError> {
    // An editor would take a relative name such as `-x.rwx` for an option.
    let file = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
    let editor = EditorCommand::new(&ThisComputer, chosen, &file, line)?;

    let mut process = Command::new(&editor.program);
    process.args(&editor.arguments);
    if editor.console != Console::Visible {
        process.stdin(Stdio::null());
        process.stdout(Stdio::null());
        process.stderr(Stdio::null());
    }
    detach(&mut process, editor.console);

    let started = Instant::now();
    let status = match process.status() {
        Ok(status) => status,
        Err(error) => return Err(EditorError::NotStarted(editor.program, error)),
    };
    if !status.success() && started.elapsed() < STARTUP_TIME {
        return Err(EditorError::FailedAtOnce(editor.program, status));
    }
    Ok(())
}

/// Keeps Ctrl-C in the viewer's terminal from ending the editor too, and its unsaved work with it.
#[cfg(unix)]
fn detach(process: &mut Command, _: Console) {
    use std::os::unix::process::CommandExt;
    process.process_group(0);
}

/// Keeps a console program out of the viewer's own console, if there is one.
#[cfg(windows)]
fn detach(process: &mut Command, console: Console) {
    use std::os::windows::process::CommandExt;
    const CREATE_NEW_CONSOLE: u32 = 0x0000_0010;
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    process.creation_flags(match console {
        Console::Hidden => CREATE_NO_WINDOW,
        Console::Visible => CREATE_NEW_CONSOLE,
    });
}
