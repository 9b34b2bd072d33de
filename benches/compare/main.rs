//! Times rwxview beside three-rwx-loader and F3D, and prints tables in Markdown. `scripts/compare` runs it.
//!
//! Arguments name the sections to run; with none, all run.

mod measure;
#[path = "../workloads.rs"]
mod workloads;

use anyhow::{Context, Result};
use measure::{Window, fastest, peak_memory, process, rwxview, seconds};
use rwxview::assets::collection::{Depth, model_files};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use workloads::Workload;

struct Bench {
    /// Where the two peers are installed.
    peers: PathBuf,
    work: PathBuf,
    /// The folder of real models, or else the samples.
    ordinary: PathBuf,
}

type Section = fn(&Bench) -> Result<()>;

fn main() -> Result<()> {
    let peers = std::env::var_os("RWXVIEW_PEERS")
        .context("run scripts/compare, which installs the peers")?
        .into();
    let work = Path::new(env!("CARGO_TARGET_TMPDIR")).join("compare");
    std::fs::create_dir_all(&work)?;
    let bench = Bench {
        peers,
        work,
        ordinary: std::env::var_os("RWXVIEW_CORPUS")
            .unwrap_or("samples".into())
            .into(),
    };
    let wanted: Vec<_> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    let sections: [(&str, Section); 7] = [
        ("check", Bench::check),
        ("ordinary", Bench::ordinary),
        ("folder", Bench::folder),
        ("render", Bench::render),
        ("window", Bench::window),
        ("commands", Bench::commands),
        ("growth", Bench::growth),
    ];
    let mut chosen = sections
        .into_iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|own| own == name));
    chosen.try_for_each(|(_, section)| section(&bench))
}

fn table(columns: &[&str]) {
    println!(
        "\n| {} |\n|{}",
        columns.join(" | "),
        "---|".repeat(columns.len())
    );
}

fn time(seconds: f64) -> String {
    match seconds {
        1.0.. => format!("{seconds:.2} s"),
        0.01.. => format!("{:.0} ms", seconds * 1e3),
        0.001.. => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{:.0} µs", seconds * 1e6),
    }
}

fn versus(ours: f64, theirs: Option<f64>) -> String {
    let theirs = theirs.map_or("not read whole | ".to_owned(), |theirs| {
        format!("{} | {:.1}×", time(theirs), theirs / ours)
    });
    format!("{} | {theirs}", time(ours))
}

impl Bench {
    /// three-rwx-loader's seconds and triangles.
    fn loader(&self, path: &Path) -> Result<(f64, u64)> {
        let mut node = Command::new("node");
        let output = node
            .arg("--max-old-space-size=8192")
            .arg(self.peers.join("loader.mjs"))
            .arg(path)
            .output()?;
        let text = String::from_utf8(output.stdout)?;
        let (seconds, triangles) = text
            .trim()
            .split_once(' ')
            .context("the loader printed no time")?;
        Ok((seconds.parse()?, triangles.parse()?))
    }

    /// Its time, if it finds the triangles that are there.
    fn loader_if_whole(&self, path: &Path) -> Result<Option<f64>> {
        let ((seconds, found), expected) =
            (self.loader(path)?, rwxview::load(path)?.counts().triangles);
        Ok((found.abs_diff(expected) * 100 <= expected).then_some(seconds))
    }

    fn check(&self) -> Result<()> {
        table(&[
            "Workload",
            "Script",
            "`check`",
            "three-rwx-loader",
            "Ratio",
            "Peak memory",
            "Allowed",
        ]);
        for workload in Workload::large() {
            let path = workload.write(&self.work)?;
            // Outside a browser the loader decodes no images.
            let theirs = if matches!(workload, Workload::Textures(_)) {
                None
            } else {
                self.loader_if_whole(&path)?
            };
            let times = versus(process(&mut rwxview("check", &path))?, theirs);
            let images = if let Workload::Textures(count) = workload {
                count as f64 * 256.0 * 256.0 * 3.0 / 1e6
            } else {
                0.0
            };
            let (size, peak) = (path.metadata()?.len() as f64 / 1e6, peak_memory(&path)?);
            println!(
                "| {workload:?} | {size:.1} MB | {times} | {peak:.0} MB | {:.0} MB |",
                3.0 * size + images + 20.0
            );
        }
        Ok(())
    }

    fn ordinary(&self) -> Result<()> {
        table(&["Model", "Script", "Load", "three-rwx-loader", "Ratio"]);
        let (loader, mut total) = (rwxview::Loader::default(), (0.0, 0.0));
        for path in model_files(&self.ordinary, Depth::All)
            .0
            .iter()
            .filter(|path| rwxview::load(path).is_ok())
        {
            let (bytes, name) = (
                std::fs::read(path)?,
                path.file_name().unwrap_or_default().to_string_lossy(),
            );
            let ours = fastest(1.0, || {
                seconds(|| Ok(loader.load_bytes(&name, bytes.clone())?))
            })?;
            let theirs = self.loader_if_whole(path)?;
            total = theirs.map_or(total, |theirs| (total.0 + ours, total.1 + theirs));
            println!(
                "| {name} | {:.1} kB | {} |",
                bytes.len() as f64 / 1e3,
                versus(ours, theirs)
            );
        }
        println!(
            "| All that both read whole | | {} |",
            versus(total.0, Some(total.1))
        );
        Ok(())
    }

    fn collection(&self, count: usize) -> Result<PathBuf> {
        let folder = self.work.join(format!("collection{count}"));
        workloads::write_collection(&folder, count)?;
        Ok(folder)
    }

    fn folder(&self) -> Result<()> {
        table(&[
            "Folder of zipped models",
            "rwxview",
            "three-rwx-loader",
            "Ratio",
        ]);
        let folder = self.collection(5_000)?;
        let ours = process(&mut rwxview("check", &folder.join("models")))?;
        println!(
            "| `check`, 5,000 | {} |",
            versus(ours, Some(self.loader(&folder.join("plain"))?.0))
        );
        let models = self.collection(500)?.join("models");
        for (subcommand, options) in [("render", &["--size", "256x256"][..]), ("convert", &[])] {
            let ours = process(
                rwxview(subcommand, &models)
                    .args(options)
                    .arg("-o")
                    .arg(self.work.join(subcommand)),
            )?;
            println!(
                "| `{subcommand}`, 500 | {} ({:.0} a second) | | |",
                time(ours),
                500.0 / ours
            );
        }
        Ok(())
    }

    fn render(&self) -> Result<()> {
        table(&["Start to PNG", "`render`", "F3D", "Ratio"]);
        for workload in [Workload::Mesh(1_000), Workload::Mesh(1_000_000)] {
            let (path, png) = (workload.write(&self.work)?, self.work.join("picture.png"));
            let obj = path.with_extension("obj");
            std::fs::write(&obj, as_obj(&std::fs::read_to_string(&path)?))?;
            let ours = process(rwxview("render", &path).arg("-o").arg(&png))?;
            let mut f3d = Command::new(self.peers.join("venv/bin/python"));
            let theirs = process(f3d.arg("benches/compare/picture.py").arg(obj).arg(&png))?;
            println!("| {workload:?} | {} |", versus(ours, Some(theirs)));
        }
        Ok(())
    }

    fn window(&self) -> Result<()> {
        table(&[
            "Window",
            "Start to first frame",
            "Against empty",
            "Save to new frame",
        ]);
        let first_frame = |model: Option<&Path>| {
            fastest(3.0, || {
                let mut window = None;
                seconds(|| Window::open(model).map(|open| window = Some(open)))
            })
        };
        let empty = first_frame(None)?;
        println!("| Empty | {} | | |", time(empty));
        let textured = self.collection(3)?.join("plain/model00002.rwx");
        let large = Workload::Mesh(1_000_000).write(&self.work)?;
        for (name, path) in [
            ("An ordinary textured model", &textured),
            ("A million triangles", &large),
        ] {
            let first = first_frame(Some(path))?;
            let (mut window, text) = (Window::open(Some(path))?, std::fs::read(path)?);
            let reload = fastest(3.0, || {
                std::thread::sleep(Duration::from_secs_f64(first * 2.0));
                window.skip_log();
                std::fs::write(path, &text)?;
                seconds(|| {
                    window
                        .wait_for("model uploaded")
                        .and_then(|()| window.wait_for("frame shown"))
                })
            })?;
            println!(
                "| {name} | {} | {:.2}× | {} |",
                time(first),
                first / empty,
                time(reload)
            );
        }
        Ok(())
    }

    fn commands(&self) -> Result<()> {
        table(&[
            "Workload",
            "`check --advice`",
            "`info`",
            "`render`",
            "`convert`",
        ]);
        for workload in Workload::large() {
            let (path, out) = (workload.write(&self.work)?, self.work.join("out"));
            let times = [
                process(rwxview("check", &path).arg("--advice"))?,
                process(&mut rwxview("info", &path))?,
                process(
                    rwxview("render", &path)
                        .arg("-o")
                        .arg(out.with_extension("png")),
                )?,
                process(
                    rwxview("convert", &path)
                        .arg("-o")
                        .arg(out.with_extension("glb")),
                )?,
            ];
            println!("| {workload:?} | {} |", times.map(time).join(" | "));
        }
        Ok(())
    }

    fn growth(&self) -> Result<()> {
        use Workload::*;
        table(&["Ten times", "Time", "Memory"]);
        let kinds: [(fn(usize) -> Workload, usize); 10] = [
            (Mesh, 100_000),
            (Polygons, 200_000),
            (Colours, 50_000),
            (Clumps, 20_000),
            (Instances, 20_000),
            (Prototypes, 5_000),
            (Outline, 10_000),
            (Problems, 100_000),
            (Textures, 50),
            (Xpgl, 100_000),
        ];
        for (kind, size) in kinds {
            let measure = |size| -> Result<_> {
                let path = kind(size).write(&self.work)?;
                Ok((process(&mut rwxview("check", &path))?, peak_memory(&path)?))
            };
            let (small, large) = (measure(size)?, measure(10 * size)?);
            println!(
                "| {:?} | {:.1}× | {:.1}× |",
                kind(size),
                large.0 / small.0,
                large.1 / small.1
            );
        }
        Ok(())
    }
}

/// The positions and triangles of a `Mesh` workload. Leaving out its UVs only favours F3D.
fn as_obj(script: &str) -> String {
    script.lines().fold(String::new(), |mut obj, line| {
        match line.split_whitespace().collect::<Vec<_>>().as_slice() {
            ["Vertex", x, y, z, ..] => _ = writeln!(obj, "v {x} {y} {z}"),
            ["Triangle", a, b, c] => _ = writeln!(obj, "f {a} {b} {c}"),
            _ => {}
        }
        obj
    })
}
