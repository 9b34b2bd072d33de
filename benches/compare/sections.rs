//! The sections that compare rwxview with a peer, or with itself. Each prints one table.

use crate::markdown::{comparison, megabytes, print_header, print_row, ratio, time};
use crate::measure::{fastest, peak_memory, rwxview, time_process};
use crate::peers::{time_assimp, write_as_obj};
use crate::setup::Setup;
use crate::window::{time_first_frame, time_key, time_orbit, time_reload};
use crate::workloads::Workload;
use anyhow::Result;
use std::time::{Duration, Instant};
use walkdir::WalkDir;

const LOADER: &str = "three-rwx-loader";

/// `check` on each large workload, beside the loader.
pub fn check(setup: &Setup) -> Result<()> {
    print_header(&[
        "Workload",
        "Script",
        "`check`",
        LOADER,
        "Ratio",
        "Peak memory",
    ]);
    for workload in Workload::LARGE {
        let path = workload.write(&setup.work_folder)?;
        let ours = time_process(&mut rwxview("check", &path))?;
        let theirs = match workload {
            // Outside a browser the loader decodes no images.
            Workload::Textures(_) => None,
            _ => setup.peers.time_loader_if_whole(&path)?,
        };
        print_row(&[
            &format!("{workload:?}"),
            &megabytes(path.metadata()?.len()),
            &comparison(ours, theirs),
            &megabytes(peak_memory(&rwxview("check", &path))?),
        ]);
    }
    Ok(())
}

/// Loading each real model from memory, beside the loader.
pub fn ordinary(setup: &Setup) -> Result<()> {
    print_header(&["Model", "Script", "Load", LOADER, "Ratio"]);
    let loader = rwxview::Loader::default();
    let mut our_total = Duration::ZERO;
    let mut their_total = Duration::ZERO;
    for entry in WalkDir::new(&setup.corpus).sort_by_file_name() {
        let path = entry?.into_path();
        let extension = path.extension().unwrap_or_default();
        if !extension.eq_ignore_ascii_case("rwx") || rwxview::load(&path).is_err() {
            continue;
        }
        let bytes = std::fs::read(&path)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let ours = fastest(|| {
            let start = Instant::now();
            loader.load_bytes(&name, bytes.clone())?;
            Ok(start.elapsed())
        })?;
        let theirs = setup.peers.time_loader_if_whole(&path)?;
        if let Some(theirs) = theirs {
            our_total += ours;
            their_total += theirs;
        }
        let size = format!("{:.1} kB", bytes.len() as f64 / 1e3);
        print_row(&[&name, &size, &comparison(ours, theirs)]);
    }
    let totals = comparison(our_total, Some(their_total));
    print_row(&["All that both read whole", "", &totals]);
    Ok(())
}

/// `check` on a folder of zipped models, beside the loader.
pub fn folder(setup: &Setup) -> Result<()> {
    const CHECKED_MODELS: usize = 5_000;

    print_header(&["Folder of zipped models", "rwxview", LOADER, "Ratio"]);
    let large = setup.collection(CHECKED_MODELS)?;
    let ours = time_process(&mut rwxview("check", &large.join("models")))?;
    let theirs = setup.peers.run_loader(&large.join("plain"))?.time;
    let label = format!("`check`, {CHECKED_MODELS}");
    print_row(&[&label, &comparison(ours, Some(theirs))]);
    Ok(())
}

/// The time from the start of the process to a PNG, beside F3D.
pub fn render(setup: &Setup) -> Result<()> {
    print_header(&["Start to PNG", "`render`", "F3D", "Ratio", "Peak memory"]);
    for workload in [1_000, 100_000, 1_000_000].map(Workload::Mesh) {
        let path = workload.write(&setup.work_folder)?;
        let mut command = setup.writing("render", &path, "out.png");
        let ours = time_process(&mut command)?;
        let theirs = setup.peers.time_f3d(&path)?;
        print_row(&[
            &format!("{workload:?}"),
            &comparison(ours, Some(theirs)),
            &megabytes(peak_memory(&command)?),
        ]);
    }
    Ok(())
}

/// The real window: its first frame, its frames after a key and after a save, and those of an orbit.
pub fn window(setup: &Setup) -> Result<()> {
    print_header(&[
        "Window",
        "Start to first frame",
        "Key to frame",
        "Save to frame",
        "Save against key",
        "Frame of an orbit",
        "Key against orbit",
    ]);
    print_row(&["Empty", &time(time_first_frame(None)?), "", "", "", "", ""]);
    let textured = setup.collection(3)?.join("plain/model00002.rwx");
    let large = Workload::Mesh(1_000_000).write(&setup.work_folder)?;
    for (label, path) in [
        ("An ordinary textured model", textured),
        ("A million triangles", large),
    ] {
        let first_frame = time_first_frame(Some(&path))?;
        // The pause lets the work that follows a load come to its end.
        let pause = 2 * first_frame;
        let key = time_key(&path, pause)?;
        let reload = time_reload(&path, pause)?;
        let orbit = time_orbit(&path, pause)?;
        print_row(&[
            label,
            &time(first_frame),
            &time(key),
            &time(reload),
            &ratio(reload.div_duration_f64(key)),
            &time(orbit),
            &ratio(key.div_duration_f64(orbit)),
        ]);
    }
    Ok(())
}

/// The other subcommands on each large workload.
pub fn commands(setup: &Setup) -> Result<()> {
    print_header(&[
        "Workload",
        "`check --advice`",
        "`info`",
        "`render`",
        "`convert`",
        "`convert` against `check`",
    ]);
    for workload in Workload::LARGE {
        let path = workload.write(&setup.work_folder)?;
        let check = time_process(&mut rwxview("check", &path))?;
        let convert = time_process(&mut setup.writing("convert", &path, "out.glb"))?;
        print_row(&[
            &format!("{workload:?}"),
            &time(time_process(rwxview("check", &path).arg("--advice"))?),
            &time(time_process(&mut rwxview("info", &path))?),
            &time(time_process(
                &mut setup.writing("render", &path, "out.png"),
            )?),
            &time(convert),
            &ratio(convert.div_duration_f64(check)),
        ]);
    }
    Ok(())
}

/// From OBJ to a script, beside assimp's way from OBJ to OBJ.
pub fn import(setup: &Setup) -> Result<()> {
    print_header(&["From OBJ", "`convert`", "assimp", "Ratio"]);
    for workload in [100_000, 1_000_000].map(Workload::Mesh) {
        let obj = write_as_obj(&workload.write(&setup.work_folder)?)?;
        let ours = time_process(&mut setup.writing("convert", &obj, "out.rwx"))?;
        let theirs = time_assimp(&obj, &setup.work_folder.join("out.obj"))?;
        print_row(&[&format!("{workload:?}"), &comparison(ours, Some(theirs))]);
    }
    Ok(())
}
