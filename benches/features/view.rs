//! The work behind the 3D view: packing, picking, posing and drawing.

use crate::load_workload;
use crate::workloads::Workload::{self, Clumps, Colours, Instances, Mesh};
use divan::Bencher;
use rwxview::benchmarks::{self, FrameOptions};
use rwxview::{Loader, Model, Moment, Sequence};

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
    Mesh(1_000_000), Instances(83_000),
])]
fn frame(bencher: Bencher, workload: Workload) {
    time_frames(bencher, &load_workload(workload), FrameOptions::default());
}

/// What is drawn while a large model is orbited with no graphics card. All have a million triangles.
#[divan::bench(args = [Mesh(1_000_000), Instances(83_000)])]
fn frame_of_draft(bencher: Bencher, workload: Workload) {
    let options = FrameOptions {
        is_draft: true,
        ..FrameOptions::default()
    };
    time_frames(bencher, &load_workload(workload), options);
}

/// The model is small, so that the backdrop's share of the frame is large.
#[divan::bench(args = [false, true])]
fn frame_with_shadow_and_gradient(bencher: Bencher, is_on: bool) {
    time_frames_of_figure(bencher, is_on, None);
}

/// The same while the figure walks, so that each frame needs a new shadow.
#[divan::bench(args = [false, true])]
fn frame_with_moving_shadow(bencher: Bencher, is_on: bool) {
    let walk = Loader::default().load_sequence("samples/seqs/walk.seq");
    time_frames_of_figure(bencher, is_on, Some(&walk.unwrap()));
}

fn time_frames_of_figure(
    bencher: Bencher,
    has_shadow_and_gradient: bool,
    sequence: Option<&Sequence>,
) {
    let options = FrameOptions {
        has_shadow_and_gradient,
        sequence,
        is_draft: false,
    };
    time_frames(
        bencher,
        &rwxview::load("samples/figure.rwx").unwrap(),
        options,
    );
}

fn time_frames(bencher: Bencher, model: &Model, options: FrameOptions<'_>) {
    let mut draw_frame = benchmarks::drawing(model, options).unwrap();
    // The first frame compiles the pipelines, and makes the draft.
    draw_frame().unwrap();
    bencher.bench_local(|| draw_frame().unwrap());
}
