//! The sections that give each feature an input, and then one of ten times its size. Each prints one table.

use crate::markdown::{megabytes, print_header, print_row, ratio, time};
use crate::measure::{peak_memory, rwxview, time_process_after};
use crate::server::time_keystroke;
use crate::setup::Setup;
use crate::workloads::Workload;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

/// Makes the command that uses a feature on an input.
type Feature<'a> = &'a dyn Fn(&Path) -> Command;

struct Cost {
    time: Duration,
    peak_bytes: u64,
}

impl Cost {
    fn of(setup: &Setup, mut command: Command) -> Result<Cost> {
        // A texture that is there already would not be written again.
        let clear_uploads = || _ = std::fs::remove_dir_all(setup.work_folder.join("upload"));
        let time = time_process_after(clear_uploads, &mut command)?;
        clear_uploads();
        Ok(Cost {
            time,
            peak_bytes: peak_memory(&command)?,
        })
    }

    /// How many times the time and the memory of a smaller input this is.
    fn growth_from(&self, small: &Cost) -> String {
        let time_growth = self.time.div_duration_f64(small.time);
        let memory_growth = self.peak_bytes as f64 / small.peak_bytes as f64;
        format!("{}, {}", ratio(time_growth), ratio(memory_growth))
    }
}

/// How much more time and memory each subcommand takes for each workload.
pub fn models(setup: &Setup) -> Result<()> {
    use Workload::*;
    let pairs = [
        [Mesh(100_000), Mesh(1_000_000)],
        [Polygons(50_000), Polygons(500_000)],
        [Colours(50_000), Colours(500_000)],
        [Clumps(10_000), Clumps(100_000)],
        [Instances(10_000), Instances(100_000)],
        [Prototypes(5_000), Prototypes(50_000)],
        [Outline(10_000), Outline(100_000)],
        [Problems(100_000), Problems(1_000_000)],
        [Textures(50), Textures(500)],
        [Xpgl(100_000), Xpgl(1_000_000)],
    ];
    let features: [Feature; 5] = [
        &|path| rwxview("check", path),
        &|path| with_flag(rwxview("check", path), "--advice"),
        &|path| rwxview("info", path),
        &|path| setup.writing("render", path, "out.png"),
        &|path| setup.writing("convert", path, "out.glb"),
    ];
    print_header(&[
        "Time and memory for ten times",
        "`check`",
        "`check --advice`",
        "`info`",
        "`render`",
        "`convert`",
    ]);
    for [small, large] in pairs {
        let small_path = small.write(&setup.work_folder)?;
        let large_path = large.write(&setup.work_folder)?;
        let mut cells = Vec::new();
        for feature in features {
            let small_cost = Cost::of(setup, feature(&small_path))?;
            let large_cost = Cost::of(setup, feature(&large_path))?;
            cells.push(large_cost.growth_from(&small_cost));
        }
        print_row(&[&format!("{small:?}"), &cells.join(" | ")]);
    }
    Ok(())
}

/// Each subcommand on folders of zipped models.
pub fn folders(setup: &Setup) -> Result<()> {
    let inputs = [
        setup.collection(200)?.join("models"),
        setup.collection(2_000)?.join("models"),
    ];
    let features: [(&str, Feature); 6] = [
        ("`check`", &|path| rwxview("check", path)),
        ("`info --json`", &|path| {
            with_flag(rwxview("info", path), "--json")
        }),
        ("`textures`", &|path| rwxview("textures", path)),
        ("`render` at 256 × 256", &|path| {
            with_flag(setup.writing("render", path, "render"), "--size=256x256")
        }),
        ("`catalog`", &|path| {
            setup.writing("catalog", path, "catalog")
        }),
        ("`convert`", &|path| {
            setup.writing("convert", path, "convert")
        }),
    ];
    print_header(&[
        "Folder",
        "200 models",
        "2,000 models",
        "Peak memory",
        "Growth",
    ]);
    for (label, feature) in features {
        print_growth(setup, label, feature, &inputs)?;
    }
    Ok(())
}

/// The features that write scripts: import, laying out for upload, and mending.
pub fn scripts(setup: &Setup) -> Result<()> {
    let write = |workload: Workload| workload.write(&setup.work_folder);
    let meshes = [
        write(Workload::Mesh(100_000))?,
        write(Workload::Mesh(1_000_000))?,
    ];
    let textured = [
        write(Workload::Textures(50))?,
        write(Workload::Textures(500))?,
    ];
    let faulty = [
        write(Workload::Problems(100_000))?,
        write(Workload::Problems(1_000_000))?,
    ];
    let exports = meshes.each_ref().map(|path| path.with_extension("glb"));
    for (mesh, export) in meshes.iter().zip(&exports) {
        std::fs::write(export, rwxview::load(mesh)?.to_glb(&Default::default())?)?;
    }
    let to_script: Feature = &|path| setup.writing("convert", path, "upload/out.rwx");
    let to_zip: Feature = &|path| setup.writing("convert", path, "upload/out.zip");
    let to_diff: Feature = &|path| with_flag(rwxview("check", path), "--diff");

    print_header(&["Feature", "Small", "Ten times", "Peak memory", "Growth"]);
    print_growth(
        setup,
        "From glTF to a script, 100,000 triangles",
        to_script,
        &exports,
    )?;
    print_growth(
        setup,
        "From a script to a zip, 100,000 triangles",
        to_zip,
        &meshes,
    )?;
    print_growth(setup, "The same with 50 textures", to_zip, &textured)?;
    print_growth(setup, "`check --diff`, 100,000 problems", to_diff, &faulty)
}

/// The language server, from a keystroke to its problems.
pub fn server(setup: &Setup) -> Result<()> {
    print_header(&["Script", "Keystroke to problems"]);
    for workload in [2_000, 20_000, 200_000].map(Workload::Mesh) {
        let path = workload.write(&setup.work_folder)?;
        print_row(&[
            &megabytes(path.metadata()?.len()),
            &time(time_keystroke(&path)?),
        ]);
    }
    Ok(())
}

fn print_growth(
    setup: &Setup,
    label: &str,
    feature: Feature,
    [small, large]: &[PathBuf; 2],
) -> Result<()> {
    let small_cost = Cost::of(setup, feature(small))?;
    let large_cost = Cost::of(setup, feature(large))?;
    print_row(&[
        label,
        &time(small_cost.time),
        &time(large_cost.time),
        &megabytes(large_cost.peak_bytes),
        &large_cost.growth_from(&small_cost),
    ]);
    Ok(())
}

fn with_flag(mut command: Command, flag: &str) -> Command {
    command.arg(flag);
    command
}
