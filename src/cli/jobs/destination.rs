//! What `-o` names: a file, a folder, a device or standard output.

use crate::cli::WrongUsage;
use crate::output::Overwrite;
use crate::text::listed;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct OutputArgs {
    /// The file to write, the folder in which to mirror a folder of models, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Also replace files that rwxview did not write
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy)]
pub enum Destination<'a> {
    /// One file, whose extension chooses the format.
    File(&'a Path),
    /// A folder, in which each model gets a file that is named after it.
    Folder(&'a Path),
    /// A device or a named pipe, such as `/dev/null`, whose name has no extension.
    Device(&'a Path),
    Stdout,
}

impl OutputArgs {
    pub fn overwrite(&self) -> Overwrite {
        if self.force {
            Overwrite::Always
        } else {
            Overwrite::OwnOutput
        }
    }

    /// Where the output for `input`, a model or a folder of models, is to go.
    pub fn destination(&self, input: &Path) -> Result<Destination<'_>, WrongUsage> {
        let path = self.output.as_path();
        if path.as_os_str() == "-" {
            return stdout_destination(input);
        }
        let ends_in_slash = path.to_string_lossy().ends_with(std::path::is_separator);
        if input.is_dir() || path.is_dir() || ends_in_slash {
            if path.exists() && !path.is_dir() {
                return Err(WrongUsage(format!(
                    "{} is a file; for a folder of models, -o names a folder",
                    path.display()
                )));
            }
            return Ok(Destination::Folder(path));
        }
        if path.extension().is_none() && path.exists() && !path.is_file() {
            return Ok(Destination::Device(path));
        }
        Ok(Destination::File(path))
    }
}

fn stdout_destination(input: &Path) -> Result<Destination<'static>, WrongUsage> {
    if input.is_dir() {
        return Err(WrongUsage(
            "standard output takes one model; for a folder of models, -o names a folder".to_owned(),
        ));
    }
    if io::stdout().is_terminal() {
        return Err(WrongUsage(
            "binary data would garble the terminal; pipe standard output to a program, or name a file".to_owned(),
        ));
    }
    Ok(Destination::Stdout)
}

/// The refusal of a file whose extension is none of those that are written.
pub fn unknown_extension(path: &Path, extensions: &[&str]) -> WrongUsage {
    let endings: Vec<_> = extensions
        .iter()
        .map(|extension| format!(".{extension}"))
        .collect();
    let mut message = format!(
        "{} names no format that is written; choose another name that ends in {}",
        path.display(),
        listed(&endings, "or")
    );
    if path.extension().is_none() {
        message += ", or end it with a slash to name a folder";
    }
    WrongUsage(message)
}
