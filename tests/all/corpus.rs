//! Real models, which are not part of the project. `RWXVIEW_CORPUS` names their folder.

use crate::export::{assert_reads_back, assert_valid};
use crate::import::assert_survives_gltf;
use crate::support::*;
use std::path::Path;

/// More notes than this on a real model would be noise.
const MOST_NOTES: usize = 4;
/// A picture of 128 × 128 pixels that covers fewer is as good as blank.
const FEWEST_COVERED_PIXELS: usize = 100;

#[test]
#[ignore = "needs RWXVIEW_CORPUS, a graphics adapter, node and gltf-validator"]
fn real_models_load_draw_and_export() {
    let root = std::env::var_os("RWXVIEW_CORPUS").expect("RWXVIEW_CORPUS is not set");
    let root = Path::new(&root).canonicalize().unwrap();
    let paths = scripts_below(&root);
    assert!(!paths.is_empty());

    let mut exports = Vec::new();
    for path in &paths {
        let model = rwxview::load(path).unwrap();
        assert_reads_back(&model, None);
        // XPGL has no surfaces to keep.
        if path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("rwx"))
        {
            assert_survives_gltf(&model);
        }
        let notes = model.advice().list().len();
        assert!(notes <= MOST_NOTES, "{path:?} gets {notes} notes");
        exports.push(model.to_glb(&Default::default()).unwrap());
    }
    assert_valid(exports);

    let folder = Folder::new();
    let options = "-o out --size 128x128 --background transparent".split(' ');
    let rendered = run(folder.command().arg("render").arg(root).args(options));
    assert_eq!(rendered.status, 0, "{}", rendered.err);
    let pictures = folder.list("out");
    assert!(pictures.len() >= paths.len());
    for name in pictures {
        let picture = image::open(folder.path("out").join(&name))
            .unwrap()
            .into_rgba8();
        let covered = picture.pixels().filter(|pixel| pixel[3] > 0).count();
        assert!(covered > FEWEST_COVERED_PIXELS, "{name} is blank");
    }
}
