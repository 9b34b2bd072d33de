//! Times each feature within one process.
//!
//! `cargo bench` times the library. `cargo bench --features benchmarks` also times the 3D view and the window.

// A benchmark that cannot set itself up has nothing better to do than to stop.
#![allow(clippy::unwrap_used)]

mod library;
#[cfg(feature = "benchmarks")]
mod view;
#[cfg(feature = "benchmarks")]
mod window;
// Only the window's benchmarks use the collections.
#[cfg_attr(not(feature = "benchmarks"), allow(dead_code))]
#[path = "../workloads/mod.rs"]
mod workloads;

use rwxview::Model;
use std::time::Duration;
use workloads::Workload;

fn main() {
    divan::Divan::from_args()
        .sample_count(15)
        .max_time(Duration::from_secs(2))
        .main();
}

fn load_workload(workload: Workload) -> Model {
    let folder = tempfile::tempdir().unwrap();
    let path = workload.write(folder.path()).unwrap();
    rwxview::load(path).unwrap()
}
