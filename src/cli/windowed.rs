//! The entry point of `rwxview-window.exe`. It has no console, so what it has to say goes into a message box.

use super::{parse_arguments, run, start_logger};
use crate::text::printable;
use anyhow::bail;
use rfd::{MessageDialog, MessageLevel};
use std::process::ExitCode;

/// Opens the window with the arguments of the process.
pub fn main_without_console() -> ExitCode {
    start_logger();
    let message = match std::panic::catch_unwind(open_window) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => format!("{error:#}"),
        Err(_) => "rwxview has met a fault of its own, and has to close. \
            To see the details, start rwxview.exe from a console and do the same again."
            .to_owned(),
    };
    let lines: Vec<_> = message.lines().map(printable).collect();
    MessageDialog::new()
        .set_title("rwxview")
        .set_level(MessageLevel::Warning)
        .set_description(lines.join("\n"))
        .show();
    ExitCode::FAILURE
}

fn open_window() -> anyhow::Result<()> {
    let arguments = parse_arguments()?;
    if arguments.subcommand.is_some() || arguments.completions.is_some() {
        bail!("This program only opens the window. For commands, run rwxview.exe in a console.");
    }
    run(arguments)?;
    Ok(())
}
