//! Loading, advice and export, through the documented library.

use crate::load_workload;
use crate::workloads::Workload;
use divan::Bencher;
use rwxview::ExportOptions;

#[divan::bench(args = Workload::LARGE)]
fn load(bencher: Bencher, workload: Workload) {
    let folder = tempfile::tempdir().unwrap();
    let path = workload.write(folder.path()).unwrap();
    bencher.bench(|| rwxview::load(&path).unwrap().counts());
}

#[divan::bench(args = Workload::LARGE)]
fn advise(bencher: Bencher, workload: Workload) {
    let model = load_workload(workload);
    bencher.bench(|| model.advice());
}

#[divan::bench(args = Workload::LARGE)]
fn export(bencher: Bencher, workload: Workload) {
    let model = load_workload(workload);
    bencher.bench(|| model.to_glb(&ExportOptions::default()).unwrap().len());
}
