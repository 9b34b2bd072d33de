//! What the fuzz targets require of whatever a reader accepts.

use rwxview::{ExportOptions, Loader, Model, Moment, Sequence};
use std::sync::LazyLock;

/// Larger models only make the search slow.
const MOST_ELEMENTS: usize = 10_000;

const FIGURE_SCRIPT: &str = "Scale 2 3 4
ClumpBegin
  Tag 1
  Cone 1 1 3
  ClumpBegin
    Tag 6
    Cone 1 1 3
  ClumpEnd
ClumpEnd";

static FIGURE: LazyLock<Model> = LazyLock::new(|| {
    let loader = Loader::default();
    loader
        .load_bytes("figure.rwx", FIGURE_SCRIPT.into())
        .unwrap()
});

pub fn check_model(name: &str, bytes: &[u8]) {
    let Ok(model) = Loader::default().load_bytes(name, bytes.to_vec()) else {
        return;
    };
    for problem in model.problems().list() {
        assert!(!problem.message.contains(char::is_control));
    }
    let drawn = model.counts().total() as usize;
    if drawn + rwxview::fuzzing::stored_faces(&model) + model.nodes().len() > MOST_ELEMENTS {
        return;
    }
    assert_eq!(model.triangles(None).len() as u64, model.counts().triangles);
    assert!(model.area(None).is_finite());
    if let Some(bounds) = model.bounds(None) {
        assert!(bounds.radius().is_finite());
    }
    for node in model.nodes() {
        node.meshes();
    }
    model.advice();
    _ = model.to_glb(&ExportOptions::default());
}

pub fn check_sequence(bytes: Vec<u8>) {
    let Ok(sequence) = &Sequence::parse(bytes) else {
        return;
    };
    for time in [0.0, sequence.duration() / 3.0, sequence.duration()] {
        assert!(FIGURE.area(Some(Moment { sequence, time })).is_finite());
    }
    let mut options = ExportOptions::default();
    options.sequence = Some(sequence);
    FIGURE.to_glb(&options).unwrap();
}
