//! What every section needs.

use crate::measure::rwxview;
use crate::peers::Peers;
use crate::workloads::write_collection;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Setup {
    pub peers: Peers,
    /// Where workloads and outputs are written.
    pub work_folder: PathBuf,
    /// The folder of real models, or else the samples.
    pub corpus: PathBuf,
}

impl Setup {
    /// Writes a collection of `count` models, and returns its folder.
    pub fn collection(&self, count: usize) -> Result<PathBuf> {
        let folder = self.work_folder.join(format!("collection{count}"));
        write_collection(&folder, count)?;
        Ok(folder)
    }

    /// A subcommand that writes one file or folder into the work folder.
    pub fn writing(&self, subcommand: &str, input: &Path, name: &str) -> Command {
        let mut command = rwxview(subcommand, input);
        command
            .args(["--force", "-o"])
            .arg(self.work_folder.join(name));
        command
    }
}
