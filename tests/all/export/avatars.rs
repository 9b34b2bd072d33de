//! Avatars as skins.

use super::reader::Export;
use super::{assert_reads_back, export, with_sequence};
use crate::support::*;
use gltf::mesh::Mode;
use rwxview::{ExportNote, Loader, Model, Moment, Sequence};

/// Turns and shifts the right shoulder, and turns the elbow below it.
const REACH: &str = "AWSQ Limbs=2 Duration=1000\n\
    rtshoulder frames=2\n0 1 0 0 0 0 0 0\n1000 1 0 0 80 .1 .2 0\n\
    rtelbow frames=2\n0 0 1 0 10 0 0 0\n1000 0 1 0 70 0 0 0";

/// A pelvis with two shoulders. `outer` comes before it, and `arm` stands before and `joint` inside the right arm.
fn avatar(outer: &str, arm: &str, joint: &str) -> Model {
    model(&format!(
        "{outer}; ClumpBegin; Tag 1; Block 1 1 1; \
         ClumpBegin; Tag 11; Cone 1 1 4; ClumpEnd; \
         Translate 2 0 0; {arm}; ClumpBegin; Tag 6; {joint}; Block 1 2 1; \
         Translate 0 -2 1; ClumpBegin; Tag 7; Cone 2 1 5; \
         Scale 1 -2 1; ClumpBegin ring; Tag 300; Block 1 1 2; ClumpEnd; \
         ClumpEnd; ClumpEnd; ClumpEnd"
    ))
}

/// Avatars whose joints have frames that a bone cannot simply take over.
pub fn awkward_avatars() -> Vec<Model> {
    let turned_joint = "TransformJoint 0 1 0 0 -1 0 0 0 0 0 1 0 1 2 3 1";
    vec![
        avatar("Scale .1 .1 .1", "Rotate 0 1 1 40", "Color 1 0 0"),
        avatar("Scale -2 2 2", "Scale 1 -1 1", "Color 1 0 0"),
        avatar("Scale 1 3 2", "Rotate 0 0 1 30", "Color 1 0 0"),
        avatar("Rotate 1 0 0 90", "Scale 2 2 2", turned_joint),
    ]
}

#[test]
fn a_skin_moves_as_the_avatar_does_under_any_transforms() {
    let reach = Sequence::parse(REACH.into()).unwrap();
    for model in awkward_avatars() {
        assert_eq!(export(&model).gltf.skins().len(), 1);
        assert_reads_back(&model, None);
        for time in [0.0, 0.4, 1.0] {
            let sequence = &reach;
            assert_reads_back(&model, Some(Moment { sequence, time }));
        }
    }
}

#[test]
fn an_avatar_is_one_mesh_with_a_bone_for_each_tag() {
    let gltf = export(&awkward_avatars()[0]).gltf;
    assert_eq!(gltf.meshes().len(), 1);
    let skin = gltf.skins().next().unwrap();
    let names: Vec<_> = skin.joints().filter_map(|bone| bone.name()).collect();
    let expected = [
        "root",
        "pelvis",
        "lfshoulder",
        "rtshoulder",
        "rtelbow",
        "ring",
    ];
    assert_eq!(names, expected);
    assert!(
        skin.joints()
            .all(|bone| bone.transform().decomposed().2 == [1.0; 3])
    );

    let pelvis = skin.joints().nth(1).unwrap();
    let extras = r#"{"tag":1,"axes":[0.1,0.0,0.0,0.0,0.1,0.0,0.0,0.0,0.1]}"#;
    assert_eq!(pelvis.extras().as_ref().unwrap().get(), extras);
}

#[test]
fn an_avatar_with_a_flattened_joint_stays_in_parts() {
    let flat = avatar("Scale 1 1 0", "Color 1 0 0", "Color 1 0 0");
    assert_eq!(export(&flat).gltf.skins().len(), 0);
    let notes = flat.export_notes(&with_sequence(None));
    assert_eq!(notes, [ExportNote::NoArmature]);
    assert_reads_back(&flat, None);
}

#[test]
fn every_sequence_is_a_named_animation_of_the_same_bones() {
    let figure = rwxview::load("samples/figure.rwx").unwrap();
    let loader = Loader::default();
    let walk = loader.load_sequence("samples/seqs/walk.seq").unwrap();
    let reach = Sequence::parse(REACH.into()).unwrap();
    let named = [("reach", &reach), ("walk", &walk), ("walk", &walk)];
    let mut options = with_sequence(None);
    options.named_sequences = &named;
    let export = Export::read(&figure.to_glb(&options).unwrap());

    let animations: Vec<_> = export.gltf.animations().collect();
    let names: Vec<_> = animations.iter().filter_map(|one| one.name()).collect();
    assert_eq!(names, ["reach", "walk", "walk 2"]);
    assert_eq!(
        animations[0].channels().count(),
        animations[1].channels().count()
    );

    // The legs, which only the walk moves, are at rest in the first animation.
    let alone = Export::read(&figure.to_glb(&with_sequence(Some(&reach))).unwrap());
    assert_eq!(
        export.corners(Mode::Triangles, 0.5),
        alone.corners(Mode::Triangles, 0.5)
    );
}

#[test]
fn in_place_keeps_the_height_of_the_travel_and_nothing_else() {
    let folder = Folder::new();
    folder.script("a.rwx", TRIANGLE);
    folder.write("go.seq", crate::avatars::binary());
    let first_corner = |arguments: &str| {
        let run = folder.run(&format!("convert a.rwx --seq go.seq -o a.glb{arguments}"));
        assert_eq!(run.status, 0, "{}", run.err);
        let export = Export::read(&std::fs::read(folder.path("a.glb")).unwrap());
        export.corners(Mode::Triangles, 9.0)[0]
    };
    let [x, y, z] = first_corner("");
    assert!(x != 0.0 || z != 0.0, "the sequence travels");
    assert_eq!(first_corner(" --in-place"), [0.0, y, 0.0]);
}

#[test]
fn only_convert_takes_several_sequences() {
    let folder = Folder::new();
    folder.script("a.rwx", "ClumpBegin; Tag 6; Block 1 1 1; ClumpEnd");
    folder.write("one.seq", REACH);
    folder.write("two.seq", REACH);
    let run = folder.run("convert a.rwx --seq one.seq --seq two.seq -o a.glb");
    assert_eq!(run.status, 0, "{}", run.err);
    let export = Export::read(&std::fs::read(folder.path("a.glb")).unwrap());
    let names: Vec<_> = export
        .gltf
        .animations()
        .filter_map(|one| one.name())
        .collect();
    assert_eq!(names, ["one", "two"]);
    assert_eq!(
        folder.run("info a.rwx --seq one.seq --seq two.seq").status,
        2
    );
}
