//! The files that the window writes.

use super::PAIR;
use super::user::User;
#[cfg(unix)]
use super::{PNG, zip};
use crate::app::command::Command;
#[cfg(unix)]
use crate::app::command::SelectCommand;
use crate::app::event::Event;
use crate::app::session::PathPurpose;
use crate::app::{App, Launch};
use std::fs;

#[test]
fn an_export_replaces_only_its_own_files_without_asking() {
    let mut user = User::with(PAIR);
    let path = user.write("mine.glb", "my work");
    user.choose_path(PathPurpose::Export, &user.path("mine"));
    user.wait_to_see("rwxview did not write it");
    user.click("Cancel");
    assert_eq!(fs::read(&path).unwrap(), b"my work");

    user.choose_path(PathPurpose::Export, &path);
    user.wait_to_see("rwxview did not write it");
    user.click("Replace");
    user.wait_to_see("Saved");
    assert_eq!(gltf::Gltf::open(&path).unwrap().meshes().len(), 2);

    user.app().apply(Command::DismissNotice);
    user.pause();
    user.choose_path(PathPurpose::Export, &path);
    user.wait_to_see("Saved");
}

#[test]
fn a_name_with_another_ending_is_refused() {
    let mut user = User::with(PAIR);
    let notes = user.write("notes.txt", "mine");
    user.choose_path(PathPurpose::Screenshot, &notes);
    user.wait_to_see("notes.txt is not written: the name must end in .png");
    assert!(!user.sees("`"), "a notice shows no backticks");
    user.choose_path(PathPurpose::Export, &user.path("model.rwx"));
    user.wait_to_see("must end in .glb");
    assert_eq!(fs::read(notes).unwrap(), b"mine");
    assert_eq!(fs::read_to_string(user.path("model.rwx")).unwrap(), PAIR);
}

#[test]
fn a_screenshot_has_the_format_of_its_ending() {
    let mut user = User::with(PAIR);
    let path = user.path("shot.JPG");
    user.choose_path(PathPurpose::Screenshot, &path);
    let events = user.app().services.tasks.event_sender();
    events.send(Event::Screenshot(image::RgbaImage::new(8, 8)));
    user.wait_to_see("Saved");
    let format = image::guess_format(&fs::read(path).unwrap());
    assert_eq!(format.unwrap(), image::ImageFormat::Jpeg);
}

#[cfg(unix)]
#[test]
fn a_zipped_model_is_edited_as_a_copy_with_its_own_bytes_and_textures() {
    const SCRIPT: &[u8] = b"Texture a Mask b\r\nBlock 1 1 1 # f\xfcr alle\r\n";
    let mut user = User::new();
    user.allow_missing_glyphs();
    user.write("path/textures/b.png", PNG);
    let original = user.write(
        "path/models/m.zip",
        zip(&[("m.rwx", SCRIPT), ("a.png", PNG)], None),
    );
    user.drop(&[&original]);
    user.wait_for_title("m.zip");
    user.key(egui::Key::ArrowDown);
    user.key(egui::Key::ArrowDown);
    user.app().session.settings.editor = "touch {file}.{line}".to_owned();

    let taken = user.write("edits/mine.rwx", "Sphere 1 1");
    user.choose_path(PathPurpose::EditableCopy, &taken);
    user.wait_to_see("is not written");
    assert_eq!(fs::read(&taken).unwrap(), b"Sphere 1 1");

    let copy = user.path("edits/a $(copy).rwx");
    user.choose_path(PathPurpose::EditableCopy, &copy);
    user.wait_for_title("a $(copy).rwx");
    user.wait_until(|_| copy.with_added_extension("2").exists());
    assert_eq!(fs::read(&copy).unwrap(), SCRIPT);
    assert_eq!(user.selected_line(), Some(2));
    fs::write(copy, "Texture a Mask b\nCone 1 1 3\n").unwrap();
    user.wait_for_triangles(3);
    assert_eq!(user.document().model.missing_textures().count(), 0);
}

#[cfg(unix)]
#[test]
fn a_copy_of_a_zipped_include_stays_a_part_of_its_model() {
    let mut user = User::new();
    user.write("part.zip", zip(&[("part.rwx", b"Cone 1 1 3")], None));
    user.open(&user.write("whole.rwx", "Block 1 1 1\nInclude part"));
    user.wait_for_triangles(15);
    user.app().session.settings.editor = "true".to_owned();
    user.app()
        .apply(Command::Select(SelectCommand::ShowFile(1)));

    let copy = user.path("edits/wheel.rwx");
    user.choose_path(PathPurpose::EditableCopy, &copy);
    user.wait_to_see("Saved");
    assert_eq!(fs::read(&copy).unwrap(), b"Cone 1 1 3");
    fs::write(copy, "Cone 1 1 8").unwrap();
    user.wait_for_triangles(20);
    assert_eq!(user.session().title(), "whole.rwx - rwxview");
}

#[test]
fn unreadable_settings_are_reported_even_though_a_model_opens() {
    let mut user = User::new();
    let settings = user.write("settings.json", "{\"theme\": \"dark\",}");
    let launch = Launch {
        paths: vec![user.write("model.rwx", PAIR)],
        ..Launch::default()
    };
    let ctx = user.harness.ctx.clone();
    *user.app() = App::new(&ctx, launch, Some(settings));
    user.wait_for_title("model.rwx");
    user.assert_sees(&["settings cannot be read", "settings.unreadable.json"]);
}

#[test]
fn an_editor_that_cannot_start_is_reported() {
    let mut user = User::new();
    user.open(&user.write("model.rwx", PAIR));
    user.wait_for_title("model.rwx");
    user.app().session.settings.editor = "no-such-editor".to_owned();
    user.app().apply(Command::Edit);
    user.wait_to_see("The editor no-such-editor was not found.");
}
