//! The work behind the 3D view: packing, picking, posing and drawing.

use crate::load_workload;
use crate::workloads::Workload::{self, Clumps, Colours, Instances, Mesh};
use divan::Bencher;
use rwxview::{Loader, Model, Moment, benchmarks};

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
    time_frames(bencher, &load_workload(workload), false);
}

/// The model is small, so that the backdrop's share of the frame is large.
#[divan::bench(args = [false, true])]
fn frame_with_shadow_and_gradient(bencher: Bencher, is_on: bool) {
    let model = rwxview::load("samples/figure.rwx").unwrap();
    time_frames(bencher, &model, is_on);
}

fn time_frames(bencher: Bencher, model: &Model, has_shadow_and_gradient: bool) {
    let mut draw_frame = benchmarks::drawing(model, has_shadow_and_gradient).unwrap();
    // The first frame compiles the pipelines.
    draw_frame().unwrap();
    bencher.bench_local(|| draw_frame().unwrap());
}
