//! What the fuzz targets require of whatever a reader accepts.

use rwxview::{ExportOptions, Loader, Model, Moment, Sequence};
use std::sync::LazyLock;

/// Larger models only make the search slow.
const MOST_ELEMENTS: usize = 10_000;

static FIGURE: LazyLock<Model> = LazyLock::new(|| {
    let script = "Scale 2 3 4\nClumpBegin\nTag 1\nCone 1 1 3\nClumpBegin\nTag 6\nCone 1 1 3\nClumpEnd\nClumpEnd";
    Loader::default().load_bytes("figure.rwx", script.into()).unwrap()
});

pub fn model(name: &str, bytes: &[u8]) {
    let Ok(model) = Loader::default().load_bytes(name, bytes.to_vec()) else { return };
    assert!(model.problems().list().iter().all(|problem| !problem.message.contains(char::is_control)));
    let scene = model.scene();
    if model.counts().total() as usize + scene.geometry().faces.len() + scene.nodes.len() < MOST_ELEMENTS {
        assert_eq!(model.triangles(None).len() as u64, model.counts().triangles);
        assert!(model.area(None).is_finite() && model.bounds(None).is_none_or(|bounds| bounds.radius().is_finite()));
        model.advice();
        _ = model.to_glb(&ExportOptions::default());
    }
}

pub fn sequence(bytes: Vec<u8>) {
    let Ok(sequence) = Sequence::parse(bytes) else { return };
    for time in [0.0, sequence.duration() / 3.0, sequence.duration()] {
        assert!(FIGURE.area(Some(Moment { sequence: &sequence, time })).is_finite());
    }
    let mut options = ExportOptions::default();
    options.sequence = Some(&sequence);
    FIGURE.to_glb(&options).unwrap();
}
