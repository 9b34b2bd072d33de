//! Times rwxview beside three-rwx-loader, F3D and assimp, and prints tables in Markdown. `scripts/compare` runs it.
//!
//! The arguments name the sections to run. With none, all sections run.

mod growth;
mod markdown;
mod measure;
mod peers;
mod sections;
mod server;
mod setup;
mod window;
#[path = "../workloads/mod.rs"]
mod workloads;

use anyhow::{Context, Result, bail};
use peers::Peers;
use setup::Setup;
use std::env;
use std::path::Path;

type Section = fn(&Setup) -> Result<()>;

const SECTIONS: [(&str, Section); 11] = [
    ("check", sections::check),
    ("ordinary", sections::ordinary),
    ("folder", sections::folder),
    ("render", sections::render),
    ("window", sections::window),
    ("commands", sections::commands),
    ("import", sections::import),
    ("growth", growth::models),
    ("reports", growth::folders),
    ("scripts", growth::scripts),
    ("server", growth::server),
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
