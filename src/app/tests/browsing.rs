//! Opening files, archives and folders.

use super::user::{FILE_AGE, User};
use super::{FIGURE, PAIR, PNG, WALK, zip};
use crate::app::command::{Command, Step};
use crate::app::event::{Event, TaskKind};
use crate::app::session::{LoadReason, PathPurpose, PendingLoad, SequenceRequest};
use crate::assets::{FileRef, Origin};
use crate::seq::Sequence;
use egui::{Key, Modifiers};

#[test]
fn a_file_that_cannot_be_opened_leaves_the_model_in_place() {
    let mut user = User::with(PAIR);
    let page = user.write("page.rwx", "<html>Not found</html>");
    user.press(Modifiers::COMMAND, Key::L);
    user.enter(&format!("\"{}\"", page.display()));
    user.wait_to_see("page.rwx cannot be opened: the file is a saved web page");
    assert_eq!(user.session().title(), "model.rwx - rwxview");
}

#[test]
fn a_panic_in_a_load_becomes_that_models_error() {
    let mut user = User::with(PAIR);
    let origin = Origin::File(user.path("cursed.rwx"));
    let app = user.app();
    app.session.load = Some(PendingLoad::new(origin, LoadReason::Opened));
    app.services
        .tasks
        .start(TaskKind::Load, |_| panic!("a bug"));
    user.wait_to_see("cursed.rwx cannot be opened");
    assert!(user.sees("a bug"));
    assert!(!user.session().is_busy());
}

#[test]
fn a_password_is_asked_for_once_and_a_zips_model_is_picked() {
    let mut user = User::new();
    let models: [(&str, &[u8]); 2] = [("one.rwx", b"Block 1 1 1"), ("two.rwx", b"Cone 1 1 3")];
    let set = user.write("a.zip", zip(&models, Some("sesame")));
    user.write("b.zip", zip(&[("b.rwx", b"Cone 1 1 4")], Some("sesame")));
    user.drop(&[&set]);
    user.wait_to_see("Type the password of a.zip");
    user.enter("wrong");
    user.wait_to_see("does not open it");
    user.enter("sesame");
    user.wait_to_see("a.zip holds 2 models");
    user.click("two.rwx");
    user.wait_for_triangles(3);
    user.key(Key::ArrowRight);
    user.wait_for_title("b.zip");
    let settings = serde_json::to_string(&user.session().settings).unwrap();
    assert!(!settings.contains("sesame"));
}

#[test]
fn a_mistyped_password_for_masks_is_asked_for_again() {
    let mut user = User::new();
    user.write("m.zip", zip(&[("m.png", PNG)], Some("sesame")));
    let model = user.write("a.rwx", "Texture NULL Mask m\nBlock 1 1 1");
    user.drop(&[&model]);
    user.wait_to_see("password of the zipped images of a.rwx");
    user.enter("wrong");
    user.wait_to_see("does not open it");
    user.key(Key::Escape);
    user.click("Type the password…");
    user.wait_to_see("does not open it");
    user.enter("sesame");
    user.wait_for_model(|model| model.problems().list().is_empty());
}

#[test]
fn an_encoding_is_chosen_from_the_problem_that_needs_it() {
    let mut user = User::new();
    user.allow_missing_glyphs();
    user.write("grün.png", PNG);
    let model = user.write("a.rwx", b"Texture gr\xfcn\nBlock 1 1 1\n");
    user.open(&model);
    user.wait_to_see("Choose encoding");
    user.wait_for_details();
    user.click("Choose encoding…");
    user.click("Western European (windows-1252)");
    user.wait_for_model(|model| model.problems().list().is_empty());
    user.assert_sees(&["1 Texture grün", "windows-1252"]);
}

#[test]
fn arrows_step_over_what_is_no_model_and_past_what_is_broken() {
    let mut user = User::with(PAIR);
    user.write("n.zip", zip(&[("mask.png", PNG)], None));
    user.write("O.RWX", "");
    user.write("p.rwx", "Block 1 1 1");
    std::thread::sleep(FILE_AGE);
    user.key(Key::ArrowRight);
    user.wait_to_see("O.RWX cannot be opened");
    user.key(Key::ArrowRight);
    user.wait_for_title("p.rwx");
    user.key(Key::ArrowRight);
    user.wait_to_see("This is the last model");
}

#[test]
fn a_held_arrow_key_ends_on_the_model_that_it_counted_to() {
    let mut user = User::with(PAIR);
    for number in 1..=80 {
        user.write(&format!("n{number:02}.rwx"), "Sphere 1 20");
    }
    for _ in 0..70 {
        user.app().apply(Command::Browse(Step::Forward));
        user.harness.step();
    }
    user.wait_for_title("n70.rwx");
}

#[test]
fn a_sequence_never_lands_on_the_next_model() {
    let mut user = User::with(FIGURE);
    let request = SequenceRequest::from(FileRef::File(user.write("walk.seq", WALK)));
    let (release, slow_disk) = std::sync::mpsc::channel();
    let (finished, has_finished) = std::sync::mpsc::channel::<()>();
    user.app()
        .services
        .tasks
        .start(TaskKind::Sequence, move |_| {
            let _dropped_at_the_end = finished;
            slow_disk.recv().unwrap();
            Event::SequenceRead(request, Sequence::parse(WALK.into()))
        });
    user.open(&user.write("other.rwx", FIGURE));
    user.wait_for_title("other.rwx");
    assert!(!user.app().services.tasks.is_running(TaskKind::Sequence));
    release.send(()).unwrap();
    has_finished.recv().unwrap_err();
    user.pause();
    assert!(user.document().playback.is_none());
}

#[test]
fn a_sequence_chosen_while_a_model_loads_is_for_that_model() {
    let mut user = User::with(PAIR);
    let figure = user.write("figure.rwx", FIGURE);
    let walk = user.write("walk.seq", WALK);
    let events = user.app().services.tasks.event_sender();
    events.send(Event::DialogClosed(PathPurpose::Sequence, vec![walk]));
    user.app().apply(Command::OpenModel(figure));
    user.wait_until(|user| user.document().playback.is_some());
    assert_eq!(user.session().title(), "figure.rwx - rwxview");
}

#[test]
fn a_zipped_directx_model_is_refused_and_not_taken_for_a_missing_texture() {
    let mut user = User::with("Texture gone\nBlock 1 1 1");
    let car = user.write("car.zip", zip(&[("car.x", b"xof 0303txt 0032\n")], None));
    user.drop(&[&car]);
    user.wait_to_see("DirectX");
    assert!(user.document().request.options.substitutes.is_empty());
}

#[test]
fn an_opened_folder_is_a_gallery_even_if_it_has_a_missing_texture() {
    let mut user = User::with("Texture tree\nBlock 1 1 1");
    user.write("woods/tree.png", PNG);
    user.open(&user.path("woods"));
    user.wait_for_title("woods");

    user.press(Modifiers::COMMAND, Key::W);
    user.write("models/tree.zip", zip(&[("tree.rwx", b"Cone 1 1 3")], None));
    user.drop(&[&user.path("models")]);
    user.wait_for_title("models");
    assert!(user.session().settings.texture_folders.is_empty());
}

fn in_gallery(fine_models: usize) -> User {
    let mut user = User::new();
    for index in 0..fine_models {
        user.write(&format!("all/deep/fine{index:03}.rwx"), "Block 1 1 1");
    }
    user.write("all/textures/mask.zip", zip(&[("mask.png", PNG)], None));
    user.write("all/bad.rwx", "Block 1 1 1\nBad");
    user.drop(&[&user.path("all")]);
    user.wait_for_title("all");
    user.wait_until(|user| {
        user.session().gallery.as_ref().unwrap().totals.checked == fine_models + 2
    });
    user
}

#[test]
fn a_folder_is_a_gallery_with_filters() {
    let mut user = in_gallery(2);
    assert!(user.sees("3 models"));
    assert!(!user.sees("mask.zip"));
    user.click("Filter by problem");
    user.click("Unknown command (1)");
    assert!(!user.sees("fine000"));
    user.click("bad.rwx");
    user.wait_for_title("bad.rwx");
    user.key(Key::Escape);
    user.click("Filter by problem");
    user.click("All models");
    user.click("Filter by name or texture:NAME");
    user.type_text("FINE001");
    user.assert_sees(&["1 of 3 models", "fine001.rwx"]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn only_thumbnails_near_the_view_are_drawn() {
    let mut user = in_gallery(200);
    user.app().ui.set_view_texture(egui::TextureId::User(0));
    user.pause();
    user.wait_until(|user| user.session().thumbnails.missing().next().is_none());
    let thumbnail = |name: &str| {
        user.session()
            .thumbnails
            .get(&Origin::File(user.path(name)))
    };
    assert!(thumbnail("all/deep/fine020.rwx").unwrap().picture.is_ok());
    assert!(thumbnail("all/deep/fine150.rwx").is_none());
}

#[test]
fn a_gallery_is_checked_again_once_its_password_is_known() {
    let mut user = User::new();
    let locked_zip = zip(&[("m.rwx", b"Block 1 1 1")], Some("sesame"));
    let [first, second] = ["a.zip", "b.zip"].map(|name| user.write(name, &locked_zip));
    let problems = |user: &User| {
        let gallery = user.session().gallery.as_ref()?;
        (gallery.totals.checked == 2).then(|| gallery.totals.codes.values().sum::<usize>())
    };
    user.drop(&[&first, &second]);
    user.wait_until(|user| problems(user) == Some(2));
    user.click("a.zip");
    user.wait_to_see("Type the password");
    user.enter("sesame");
    user.wait_until(|user| problems(user) == Some(0));
}
