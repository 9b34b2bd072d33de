//! Runs the programs that rwxview is compared with.

use crate::measure::time_process;
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

pub struct Peers {
    /// Where `scripts/compare` has installed them.
    folder: PathBuf,
}

/// What three-rwx-loader made of a model or a folder.
pub struct LoaderRun {
    pub time: Duration,
    triangles: u64,
}

impl Peers {
    pub fn new(folder: PathBuf) -> Peers {
        Peers { folder }
    }

    pub fn run_loader(&self, path: &Path) -> Result<LoaderRun> {
        let output = Command::new("node")
            .arg("--max-old-space-size=8192")
            .arg(self.folder.join("loader.mjs"))
            .arg(path)
            .output()?;
        let text = String::from_utf8(output.stdout)?;
        let (seconds, triangles) = text
            .trim()
            .split_once(' ')
            .context("the loader printed no time")?;
        Ok(LoaderRun {
            time: Duration::from_secs_f64(seconds.parse()?),
            triangles: triangles.parse()?,
        })
    }

    /// The loader's time for a model, if it finds the model's triangles to within one in a hundred.
    pub fn time_loader_if_whole(&self, path: &Path) -> Result<Option<Duration>> {
        let run = self.run_loader(path)?;
        let expected = rwxview::load(path)?.counts().triangles;
        let is_whole = run.triangles.abs_diff(expected) * 100 <= expected;
        Ok(is_whole.then_some(run.time))
    }

    /// The time that F3D takes to draw a `Mesh` workload, which it is given as OBJ.
    pub fn time_f3d(&self, mesh: &Path) -> Result<Duration> {
        let obj = write_as_obj(mesh)?;
        let mut command = Command::new(self.folder.join("venv/bin/python"));
        command.arg("benches/compare/picture.py");
        command.arg(obj).arg(self.folder.join("f3d.png"));
        time_process(&mut command)
    }
}

/// The time that assimp takes to read a model and to write it again.
pub fn time_assimp(input: &Path, output: &Path) -> Result<Duration> {
    time_process(Command::new("assimp").arg("export").arg(input).arg(output))
}

/// Writes a `Mesh` workload as OBJ, beside its script.
pub fn write_as_obj(mesh: &Path) -> Result<PathBuf> {
    let obj = mesh.with_extension("obj");
    fs::write(&obj, mesh_to_obj(&fs::read_to_string(mesh)?))?;
    Ok(obj)
}

/// The positions and triangles of a `Mesh` workload. Leaving out its UVs only favours F3D.
fn mesh_to_obj(script: &str) -> String {
    let mut obj = String::new();
    for line in script.lines() {
        let words: Vec<&str> = line.split_whitespace().collect();
        match words.as_slice() {
            ["Vertex", x, y, z, ..] => obj += &format!("v {x} {y} {z}\n"),
            ["Triangle", a, b, c] => obj += &format!("f {a} {b} {c}\n"),
            _ => {}
        }
    }
    obj
}
