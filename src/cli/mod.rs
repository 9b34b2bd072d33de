//! The command line: it parses the arguments, runs one subcommand or the window, and chooses the exit status.
//!
//! Each subcommand is a module with a clap `Args` struct that has a `run` method. To add one, add a variant to
//! [`Subcommand`]. The other modules hold what the subcommands share.

mod animation;
mod batch;
mod catalog;
mod check;
mod columns;
mod console;
mod convert;
mod diagnostic;
mod generate;
mod info;
mod jobs;
mod json;
mod loading;
mod lsp;
mod notes;
mod remedy;
mod render;
mod textures;
mod values;
mod wildcards;
mod windowed;

pub use windowed::main_without_console;

use crate::output::interrupt;
use anyhow::Context;
use clap::{CommandFactory, Parser};
use loading::LoadingArgs;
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
  rwxview textures --missing path/          Find the textures that a collection lacks
  rwxview render tree.rwx -o shots/t.png    Draw a picture with no window
  rwxview catalog models/ -o site/          Write a web site that shows a collection
  rwxview convert models/ -o glb/           Export a collection for Blender";

/// The exit status that clap also uses for arguments that it refuses.
const WRONG_USAGE_STATUS: u8 = 2;

/// View, check and convert RenderWare script (.rwx) and XPGL models.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, max_term_width = 110)]
struct Arguments {
    #[command(subcommand)]
    subcommand: Option<Subcommand>,
    /// A model to open in the window; a folder or several models open as a gallery
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print a script that completes commands and options in this shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    completions: Option<clap_complete::Shell>,
    /// Write the man pages into this folder, for a package
    #[arg(long, value_name = "DIR", exclusive = true, hide = true)]
    man_pages: Option<PathBuf>,
    #[command(flatten)]
    loading: LoadingArgs,
}

#[derive(clap::Subcommand)]
enum Subcommand {
    /// Print the problems of models or of whole folders
    Check(check::CheckArgs),
    /// Print figures about a model, or a table of the models in a folder
    Info(info::InfoArgs),
    /// List each texture with the models that use it, and find the missing and the unused
    Textures(textures::TexturesArgs),
    /// Draw a model, or each model in a folder, as a PNG or JPEG picture or as a turning GIF
    Render(render::RenderArgs),
    /// Write a model as a script with its textures, or models as binary glTF
    Convert(convert::ConvertArgs),
    /// Write a web site that shows the models and textures of a folder
    Catalog(catalog::CatalogArgs),
    /// Be the language server of a text editor, which starts this itself
    Lsp(lsp::LspArgs),
}

/// How a subcommand ended, when it ran to its end. It has printed the reasons for a failure itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Success,
    Failure,
}

/// The arguments ask for something that is refused before any work is done.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct WrongUsage(String);

/// Runs the program with the arguments of the process.
pub fn main() -> ExitCode {
    start_logger();
    match parse_arguments().and_then(run) {
        Ok(Outcome::Success) => ExitCode::SUCCESS,
        Ok(Outcome::Failure) => ExitCode::FAILURE,
        Err(error) => {
            if let Some(usage) = error.downcast_ref::<clap::Error>() {
                // This is also how clap answers `--help` and `--version`.
                usage.exit();
            }
            console::print_error(&error);
            if error.is::<WrongUsage>() {
                ExitCode::from(WRONG_USAGE_STATUS)
            } else {
                ExitCode::FAILURE
            }
        }
    }
}

fn parse_arguments() -> anyhow::Result<Arguments> {
    let mut words = std::env::args_os().collect();
    if cfg!(windows) {
        words = wildcards::expand(words, &Arguments::command())?;
    }
    Ok(Arguments::try_parse_from(words)?)
}

fn run(arguments: Arguments) -> anyhow::Result<Outcome> {
    if let Some(shell) = arguments.completions {
        return generate::print_completions(shell);
    }
    if let Some(folder) = &arguments.man_pages {
        return generate::write_man_pages(folder);
    }
    interrupt::install_handlers().context("Ctrl-C cannot be handled")?;
    let loading = &arguments.loading;
    match arguments.subcommand {
        Some(Subcommand::Check(check)) => check.run(loading),
        Some(Subcommand::Info(info)) => info.run(loading),
        Some(Subcommand::Textures(textures)) => textures.run(loading),
        Some(Subcommand::Render(render)) => render.run(loading),
        Some(Subcommand::Convert(convert)) => convert.run(loading),
        Some(Subcommand::Catalog(catalog)) => catalog.run(loading),
        Some(Subcommand::Lsp(lsp)) => lsp.run(loading),
        None => {
            crate::app::run(loading.launch(arguments.paths))?;
            Ok(Outcome::Success)
        }
    }
}

fn start_logger() {
    let environment = env_logger::Env::new().filter_or("RWXVIEW_LOG", "off");
    env_logger::Builder::from_env(environment)
        // This crate would log every key that is pressed, and so a typed password.
        .filter_module("egui_winit", log::LevelFilter::Off)
        .init();
}
