//! Writes shell completions and man pages, from the same definitions as `--help`.

use super::console::Stdout;
use super::{Arguments, EXAMPLES, Outcome};
use anyhow::Context;
use clap::CommandFactory;
use clap_complete::Shell;
use std::path::Path;

pub fn print_completions(shell: Shell) -> anyhow::Result<Outcome> {
    // The generator panics if it cannot write, as to a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "rwxview", &mut script);
    Stdout::plain().write(&script)?;
    Ok(Outcome::Success)
}

/// Writes `rwxview.1`, and a page such as `rwxview-check.1` for each subcommand.
pub fn write_man_pages(folder: &Path) -> anyhow::Result<Outcome> {
    let command = Arguments::command().after_long_help(examples_as_paragraphs());
    clap_mangen::generate_to(command, folder)
        .with_context(|| format!("no man page can be written in {}", folder.display()))?;
    Ok(Outcome::Success)
}

/// A man page fills its lines, which would break up the two columns that `--help` has.
fn examples_as_paragraphs() -> String {
    let mut text = String::new();
    for line in EXAMPLES.lines().map(str::trim) {
        match line.split_once("  ") {
            Some((call, meaning)) => text += &format!("\n{call}\n    {}\n", meaning.trim()),
            None => text += &format!("{line}\n"),
        }
    }
    text
}
