//! Help with writing a script: a new model, the reference and the tooltips.

use super::user::User;
use crate::app::command::Command;
use crate::app::samples::TEMPLATE;
use crate::app::session::Switch;
use egui::Key;
use egui_kittest::kittest::Queryable;

#[test]
fn the_template_is_a_cube_of_one_metre_on_the_ground_with_nothing_to_remark() {
    let loader = crate::Loader::default();
    let model = loader.load_bytes("new.rwx", TEMPLATE.into()).unwrap();
    assert_eq!(model.problems().list(), []);
    assert_eq!(model.advice().list(), []);
    let bounds = model.bounds(None).unwrap();
    assert!(bounds.min[1].abs() < 1e-6 && (bounds.max[1] - 0.1).abs() < 1e-6);
}

#[cfg(unix)]
#[test]
fn a_new_model_is_shown_and_edited_and_replaces_no_file() {
    use crate::app::session::PathPurpose;
    use std::fs;

    let mut user = User::new();
    user.assert_sees(&["New model…"]);
    user.app().session.settings.editor = "touch {file}.edited".to_owned();
    let taken = user.write("mine.rwx", "Sphere 1 1");
    user.choose_path(PathPurpose::NewModel, &taken);
    user.wait_to_see("is not written");
    assert_eq!(fs::read(&taken).unwrap(), b"Sphere 1 1");

    user.choose_path(PathPurpose::NewModel, &user.path("chair"));
    user.wait_for_title("chair.rwx");
    user.wait_until(|user| user.path("chair.rwx.edited").exists());
    let written = fs::read_to_string(user.path("chair.rwx")).unwrap();
    assert_eq!(written, TEMPLATE);
}

#[test]
fn the_reference_finds_commands_by_their_meaning() {
    let mut user = User::new();
    user.key(Key::F2);
    user.assert_sees(&["Vertices and faces", "or QuadExt"]);
    user.type_text("BOTH sides");
    user.assert_sees(&["MaterialModes", "Takes any of Double"]);
    assert!(!user.sees("QuadExt"));
    user.type_text(" zzz");
    user.assert_sees(&["No command matches."]);
}

#[test]
fn a_source_line_explains_its_commands() {
    let mut user = User::with("Identity cone 1 1 3");
    if !user.sees("1 Identity") {
        user.app().apply(Command::toggle(Switch::Source));
        user.pause();
    }
    user.harness.get_by_label("1 Identity cone 1 1 3").hover();
    user.wait_to_see("Cone takes height, radius and sides.");
    user.assert_sees(&["Resets the current transform"]);
}
