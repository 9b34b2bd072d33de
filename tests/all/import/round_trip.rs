//! From a script to glTF and back.

use super::{commands, converted};
use crate::support::*;
use rwxview::{Code, Loader, Model, Moment};
use std::collections::BTreeSet;

/// Checks that a model's shape and materials are the same after an export and an import, at rest and while it walks.
pub fn assert_survives_gltf(model: &Model) {
    let back = read("back.glb", model.to_glb(&Default::default()).unwrap());
    assert_eq!(back.counts().triangles, model.counts().triangles);
    assert_eq!(looks(&back), looks(model));
    assert!(
        back.advice()
            .list()
            .iter()
            .all(|note| note.code != Code::NotPortable)
    );

    let walk = Loader::default()
        .load_sequence("samples/seqs/walk.seq")
        .unwrap();
    let step = Moment {
        sequence: &walk,
        time: 0.3,
    };
    for moment in [None, Some(step)] {
        let before = model.bounds(moment).unwrap();
        let after = back.bounds(moment).unwrap();
        let tolerance = 1e-4 * (before.max - before.min).length();
        assert!(
            after.min.distance(before.min) < tolerance,
            "{after:?} is not {before:?}"
        );
        assert!(
            after.max.distance(before.max) < tolerance,
            "{after:?} is not {before:?}"
        );
        assert!((back.area(moment) - model.area(moment)).abs() <= 1e-3 * model.area(moment));
    }
}

fn looks(model: &Model) -> BTreeSet<String> {
    let mut looks = BTreeSet::new();
    for material in drawn_materials(model) {
        let levels = [
            material.opacity,
            material.ambient,
            material.diffuse,
            material.specular,
        ];
        let numbers: Vec<_> = material
            .color
            .iter()
            .chain(&levels)
            .map(|number| format!("{number:.3}"))
            .collect();
        looks.insert(format!(
            "{numbers:?} {:?} {}",
            material.alpha_mode, material.is_double_sided
        ));
    }
    looks
}

#[test]
fn the_samples_survive() {
    let mut scripts = samples();
    scripts.retain(|path| path.extension().is_some_and(|extension| extension == "rwx"));
    assert!(!scripts.is_empty());
    for path in scripts {
        println!("{}", path.display());
        assert_survives_gltf(&rwxview::load(path).unwrap());
    }
}

#[test]
fn a_turned_or_mirrored_joint_still_bends_its_own_way() {
    let limb =
        |tag: i32| format!("ClumpBegin; Tag {tag}; Translate 0 -1 0; Block .1 1 .2; ClumpEnd");
    assert_survives_gltf(&model(&format!(
        "ClumpBegin; Tag 1; Rotate 0 1 0 40; RotateJoint 0 0 1 30; {}; IdentityJoint; Scale -2 2 2; {}; ClumpEnd",
        limb(15),
        limb(19)
    )));
}

#[test]
fn an_uneven_and_a_full_prelight_both_survive() {
    let folder = Folder::new();
    for prelights in [["1 1 1", "1 1 1", "1 1 1"], ["0.2 0 0", "0 0.3 0", "0 0 0"]] {
        let mut vertices = Vec::new();
        for (position, prelight) in ["0 0 0", "1 0 0", "0 1 0"].iter().zip(prelights) {
            vertices.push(format!("Vertex {position} #! Prelight {prelight}"));
        }
        let faces = "Texture sky; TextureAddressMode Clamp; Triangle 1 2 3";
        folder.script("a.rwx", &format!("{}; {faces}", vertices.join("; ")));
        assert_eq!(folder.run("convert a.rwx -o a.glb").status, 0);
        let script = converted(&folder, "a.glb");
        assert_eq!(commands(&script, "Vertex"), vertices);
        assert_eq!(commands(&script, "#!"), ["#! TextureAddressMode Clamp"]);
    }
}

#[test]
fn tags_prelights_and_missing_names_survive() {
    let folder = Folder::new();
    folder.script(
        "a.rwx",
        "ClumpBegin; Tag 7; Color 1 1 1; Surface .2 .4 0; Texture flame Mask flamem; Vertex 0 0 0 #! Prelight .5 0 0; \
         Vertex 1 0 0 UV 1 0; Vertex 0 1 0; Triangle 1 2 3 Tag 100; ClumpEnd",
    );
    assert_eq!(folder.run("convert a.rwx -o a.glb").status, 0);
    let script = converted(&folder, "a.glb");
    assert_eq!(commands(&script, "Tag"), ["Tag 7"]);
    assert_eq!(commands(&script, "Texture"), ["Texture flame Mask flamem"]);
    assert_eq!(commands(&script, "Triangle"), ["Triangle 1 2 3 Tag 100"]);
    assert_eq!(
        commands(&script, "Vertex")[1],
        "Vertex 1 0 0 UV 1 0 #! Prelight 0.5 0 0"
    );
}
