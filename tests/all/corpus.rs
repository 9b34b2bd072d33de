//! Real models, which are not part of the project. `RWXVIEW_CORPUS` names their folder.

use crate::export::{assert_reads_back, assert_valid};
use crate::support::*;
use rwxview::assets::collection::{Depth, model_files};
use std::path::PathBuf;

#[test]
#[ignore = "needs RWXVIEW_CORPUS, a graphics adapter, node and gltf-validator"]
fn real_models_load_draw_and_export() {
    let root =
        PathBuf::from(std::env::var_os("RWXVIEW_CORPUS").expect("RWXVIEW_CORPUS is not set"));
    let is_script = |path: &PathBuf| rwxview::assets::names::is_script(&path.to_string_lossy());
    let paths: Vec<_> = model_files(&root, Depth::All)
        .0
        .into_iter()
        .filter(is_script)
        .collect();
    assert!(!paths.is_empty());
    assert_valid(paths.iter().map(|path| {
        let model = rwxview::load(path).unwrap();
        assert_reads_back(&model, None);
        assert!(
            model.advice().list().len() <= 4,
            "{path:?} gets too many notes"
        );
        model.to_glb(&Default::default()).unwrap()
    }));

    let folder = Folder::new();
    let options = [
        "-o",
        "out",
        "--size",
        "128x128",
        "--background",
        "transparent",
    ];
    assert_eq!(
        run(folder
            .command()
            .arg("render")
            .arg(root.canonicalize().unwrap())
            .args(options))
        .status,
        0
    );
    assert!(folder.list("out").len() >= paths.len());
    for name in folder.list("out") {
        let picture = image::open(folder.path("out").join(&name))
            .unwrap()
            .into_rgba8();
        assert!(
            picture.pixels().filter(|pixel| pixel[3] > 0).count() > 100,
            "{name} is blank"
        );
    }
}
