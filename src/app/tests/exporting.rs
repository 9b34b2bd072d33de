//! File > Export.

use super::PAIR;
use super::user::User;
use crate::app::command::{Command, SelectCommand, UiCommand};
use crate::app::session::{ExportChoices, ExportFormat, PathPurpose};
use crate::output::Fit;
use crate::tree::NodeId;
use std::fs;

const ARM: &str = "ClumpBegin\nTag 1\nClumpBegin\nTag 6\nBlock 1 1 1\nClumpEnd\nClumpBegin\nTag 11\nClumpEnd\nClumpEnd";
const LIFT: &str =
    "AWSQ Limbs=1 Duration=1000\nrtshoulder frames=2\n0 1 0 0 0 0 0 0\n1000 1 0 0 90 0 0 0";

#[test]
fn an_export_has_the_playing_sequence_and_the_chosen_ones() {
    let mut user = User::new();
    let lift = user.write("seqs/lift.seq", LIFT);
    user.write("seqs/point.seq", LIFT);
    user.open(&user.write("avatars/arm.rwx", ARM));
    user.wait_until(|user| {
        user.session()
            .document
            .as_ref()
            .is_some_and(|open| open.sequences.len() == 2)
    });
    user.open(&lift);
    user.wait_until(|user| user.document().playback.is_some());

    user.app().apply(Command::Ui(UiCommand::ShowExport));
    user.wait_to_see("lift (playing)");
    user.click("Cancel");

    let mut choices = ExportChoices::as_shown(user.session());
    choices.gltf.other_sequences = vec![1];
    let path = user.path("arm.glb");
    user.choose_path(PathPurpose::ExportWith(choices), &path);
    user.wait_to_see("Saved");
    let gltf = gltf::Gltf::open(path).unwrap();
    let names: Vec<_> = gltf.animations().filter_map(|one| one.name()).collect();
    assert_eq!(names, ["lift", "point"]);
}

#[test]
fn hidden_parts_are_left_out() {
    let mut user = User::with(PAIR);
    let last = NodeId::new(user.document().hidden.len() - 1);
    user.app()
        .apply(Command::Select(SelectCommand::ToggleHidden(last)));
    let path = user.path("half.glb");
    user.choose_path(PathPurpose::Export, &path);
    user.wait_to_see("the hidden parts are left out");
    assert_eq!(gltf::Gltf::open(path).unwrap().meshes().len(), 1);
}

#[test]
fn a_script_is_replaced_only_after_asking() {
    let mut user = User::with(PAIR);
    let purpose = PathPurpose::ExportWith(ExportChoices {
        format: ExportFormat::Script,
        fit: Fit {
            height: Some(30.0),
            ground: true,
        },
        ..ExportChoices::default()
    });
    let path = user.write("out/mine.rwx", "# my work");
    user.choose_path(purpose.clone(), &path);
    user.wait_to_see("Replace this file?");
    user.click("Cancel");
    assert_eq!(fs::read(&path).unwrap(), b"# my work");

    user.choose_path(purpose, &path);
    user.wait_to_see("Replace this file?");
    user.click("Replace");
    user.wait_to_see("Saved");
    let bounds = crate::load(&path).unwrap().bounds(None).unwrap();
    assert!(
        bounds.min.y.abs() < 1e-4 && (bounds.max.y - 3.0).abs() < 1e-4,
        "{bounds:?}"
    );
}
