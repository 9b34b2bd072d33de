//! Times rwxview beside three-rwx-loader and F3D, and prints tables in Markdown. `scripts/compare` runs it.
//!
//! The arguments name the sections to run. With none, all sections run.

mod markdown;
mod measure;
mod peers;
mod sections;
mod window;
#[path = "../workloads/mod.rs"]
mod workloads;

use anyhow::{Context, Result, bail};
use peers::Peers;
use std::env;
use std::path::{Path, PathBuf};

/// What every section needs.
struct Setup {
    peers: Peers,
    /// Where workloads and outputs are written.
    work_folder: PathBuf,
    /// The folder of real models, or else the samples.
    corpus: PathBuf,
}

type Section = fn(&Setup) -> Result<()>;

const SECTIONS: [(&str, Section); 7] = [
    ("check", sections::check),
    ("ordinary", sections::ordinary),
    ("folder", sections::folder),
    ("render", sections::render),
    ("window", sections::window),
    ("commands", sections::commands),
    ("growth", sections::growth),
];

fn main() -> Result<()> {
    // Cargo adds `--bench` to the arguments.
    let mut chosen: Vec<String> = env::args().skip(1).collect();
    chosen.retain(|argument| !argument.starts_with('-'));
    for argument in &chosen {
        if !SECTIONS.iter().any(|(name, _)| name == argument) {
            bail!("there is no section `{argument}`");
        }
    }

    let peers_folder =
        env::var_os("RWXVIEW_PEERS").context("run scripts/compare, which installs the peers")?;
    let corpus = env::var_os("RWXVIEW_CORPUS").unwrap_or("samples".into());
    let setup = Setup {
        peers: Peers::new(peers_folder.into()),
        work_folder: Path::new(env!("CARGO_TARGET_TMPDIR")).join("compare"),
        corpus: corpus.into(),
    };
    std::fs::create_dir_all(&setup.work_folder)?;

    for (name, section) in SECTIONS {
        if chosen.is_empty() || chosen.iter().any(|argument| argument == name) {
            section(&setup)?;
        }
    }
    Ok(())
}
