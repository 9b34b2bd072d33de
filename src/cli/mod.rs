//! The command line.

mod batch;
mod check;
mod convert;
mod info;
mod loading;
mod outputs;
mod render;
mod report;
mod summary;

use crate::text::printable;
use clap::{Parser, Subcommand};
use loading::Loading;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  rwxview                                   Open the window, with the samples on offer
  rwxview tree.zip                          View a model, and redraw whenever it is saved
  rwxview models/                           Browse a folder as a gallery
  rwxview avatar.rwx --seq walk.seq         Play an animation
  rwxview check models/                     List every problem in a collection
  rwxview info --json tree.rwx              Print counts and bounds for a script
  rwxview render tree.rwx -o shots/t.png    Draw a PNG with no window
  rwxview convert models/ -o glb/           Export a collection for Blender";

/// View, check and convert RenderWare script (.rwx) and XPGL models.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, max_term_width = 110)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// A model to open in the window; a folder or several models open as a gallery
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    loading: Loading,
}

#[derive(Subcommand)]
enum Command {
    /// Print the problems of models or of whole folders
    Check(check::Check),
    /// Print figures about a model
    Info(info::Info),
    /// Draw a model, or each model in a folder, as a PNG
    Render(render::Render),
    /// Export a model, or each model in a folder, as binary glTF
    Convert(convert::Convert),
}

/// How a command ended, when it ran to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Passed,
    Failed,
}

/// The command line asks for something that is refused before any work is done.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct WrongUsage(String);

pub fn main() -> ExitCode {
    let mut logger =
        env_logger::Builder::from_env(env_logger::Env::new().filter_or("RWXVIEW_LOG", "off"));
    // It would log every key that is pressed, and so a typed password.
    logger
        .filter_module("egui_winit", log::LevelFilter::Off)
        .init();
    let Arguments {
        command,
        paths,
        loading,
    } = Arguments::parse();
    _ = crate::output::interrupt::install_handlers();
    let outcome = match command {
        None => crate::app::run(loading.launch(paths)).map(|()| Verdict::Passed),
        Some(Command::Check(check)) => check.run(&loading),
        Some(Command::Info(info)) => info.run(&loading),
        Some(Command::Render(render)) => render.run(&loading),
        Some(Command::Convert(convert)) => convert.run(&loading),
    };
    let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match outcome {
        Ok(Verdict::Passed) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::FAILURE,
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            tell(&format!("error: {error:#}"));
            ExitCode::from(if error.is::<WrongUsage>() { 2 } else { 1 })
        }
    }
}

/// Prints a line on standard error. There is nowhere to report that this fails.
fn tell(line: &str) {
    _ = writeln!(io::stderr(), "{}", printable(line));
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|time| (0.0..1e9).contains(time))
        .ok_or("give a number of seconds, 0 or more")
}
