//! The work behind the 3D view: packing, picking, posing and drawing.

use crate::load_workload;
use crate::workloads::Workload::{self, Clumps, Colours, Instances, Mesh};
use divan::Bencher;
use rwxview::{Loader, Moment, benchmarks};

#[divan::bench(args = Workload::LARGE)]
fn pack_for_gpu(bencher: Bencher, workload: Workload) {
    let model = load_workload(workload);
    bencher.bench(|| benchmarks::pack(&model));
}

/// Both workloads have a million triangles.
#[divan::bench(args = [Mesh(1_000_000), Instances(83_000)])]
fn pick(bencher: Bencher, workload: Workload) {
    let model = load_workload(workload);
    let pick_at = benchmarks::picking(&model);
    let mut random = fastrand::Rng::with_seed(1);
    bencher.bench_local(|| pick_at([random.f64() - 0.5, random.f64() - 0.5]));
}

#[divan::bench]
fn pose(bencher: Bencher) {
    let loader = Loader::default();
    let model = loader.load("samples/figure.rwx").unwrap();
    let sequence = loader.load_sequence("samples/seqs/walk.seq").unwrap();
    let moment = Moment {
        sequence: &sequence,
        time: 0.37,
    };
    bencher.bench(|| benchmarks::pose(&model, moment));
}

/// Each mesh has as many triangles as the workloads that follow it, for comparison.
#[divan::bench(args = [
    Mesh(50_000), Colours(50_000),
    Mesh(240_000), Clumps(20_000), Instances(20_000),
    Mesh(1_000_000),
])]
fn frame(bencher: Bencher, workload: Workload) {
    let model = load_workload(workload);
    let mut draw_frame = benchmarks::drawing(&model).unwrap();
    // The first frame compiles the pipelines.
    draw_frame().unwrap();
    bencher.bench_local(|| draw_frame().unwrap());
}
