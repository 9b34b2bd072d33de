//! Following a model's files as they are saved.

use super::user::User;
use super::{ON_FIN, ON_WING, PAIR, PNG};
use crate::app::command::Command;
use crate::app::event::{Event, SortedPaths};
use crate::app::session::Choice;
use egui::Key;
use std::fs;

#[test]
fn a_save_keeps_the_camera_the_selection_and_what_is_hidden() {
    let mut user = User::with(PAIR);
    user.click_on(ON_FIN, 1);
    user.key(Key::H);
    user.click_on(ON_WING, 1);
    let viewpoint = user.viewpoint();
    let edited = format!(
        "ClumpBegin\nBlock 9 9 9\nClumpEnd\n{}",
        PAIR.replace("Tag 100", "Tag 200")
    );
    user.write("model.rwx", edited.replace('\n', "\r\n"));
    user.wait_for_triangles(14);

    assert_eq!(user.viewpoint(), viewpoint);
    assert_eq!(user.selected_line(), Some(17));
    assert!(matches!(
        user.document().selection.as_ref().unwrap().choice,
        Choice::Face(..)
    ));
    assert_eq!(user.document().hidden.raw, [false, false, false, true]);
}

#[test]
fn the_material_file_of_an_import_is_followed_from_before_it_is_there() {
    let mut user = User::new();
    let obj = "mtllib paints.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3";
    user.open(&user.write("flag.obj", obj));
    user.wait_for_triangles(1);
    for color in ["1 0 0", "0 0 1"] {
        user.write("paints.mtl", format!("newmtl a\nKd {color}"));
        let command = format!("Color {color}");
        user.wait_for_model(|model| model.sources.main().text.contains(&command));
    }
}

#[test]
fn a_save_by_rename_is_followed_each_time() {
    let mut user = User::with(PAIR);
    for (script, triangles) in [("Block 1 1 1", 12), ("Cone 1 1 5", 5)] {
        let draft = user.write(".draft", script);
        fs::rename(user.path("model.rwx"), user.path("model.bak")).unwrap();
        fs::rename(draft, user.path("model.rwx")).unwrap();
        user.wait_for_triangles(triangles);
    }
}

#[test]
fn a_save_that_cannot_be_read_keeps_the_last_good_model() {
    let mut user = User::with(PAIR);
    user.write("model.rwx", "");
    user.wait_to_see("last good version of model.rwx: the file is empty");
    assert_eq!(user.document().model.counts().triangles, 2);
    user.write("model.rwx", "Block 1 1 1");
    user.wait_for_triangles(12);
    assert!(!user.sees("last good version"));
}

#[test]
fn a_folder_that_is_deleted_or_replaced_is_followed_on() {
    let mut user = User::new();
    user.open(&user.write("work/a.rwx", "Cone 1 1 3"));
    user.wait_for_triangles(3);
    user.write("work/a.rwx", "Cone 1 1 5");
    user.wait_for_triangles(5);

    fs::remove_dir_all(user.path("work")).unwrap();
    user.wait_to_see("last good version");
    user.write("work/a.rwx", "Cone 1 1 4");
    user.wait_for_triangles(4);

    user.write("next/a.rwx", "Cone 1 1 50");
    fs::rename(user.path("work"), user.path("old")).unwrap();
    fs::rename(user.path("next"), user.path("work")).unwrap();
    user.wait_for_triangles(50);
    user.write("work/a.rwx", "Cone 1 1 6");
    user.wait_for_triangles(6);
}

#[test]
fn an_empty_or_missing_script_opens_once_it_is_written() {
    for exists in [true, false] {
        let mut user = User::new();
        if exists {
            user.write("new.rwx", "\r\n");
        }
        user.open(&user.path("new.rwx"));
        user.wait_to_see("Waiting for new.rwx");
        user.write("new.rwx", "Block 1 1 1");
        user.wait_for_triangles(12);
    }
}

#[test]
fn includes_and_textures_are_followed_even_before_they_exist() {
    let mut user = User::with("Texture Wall\nCone 1 1 3\nInclude part");
    for (script, triangles) in [("Block 1 1 1", 15), ("Cone 1 1 4", 7)] {
        user.write("PART.RWX", script);
        user.wait_for_triangles(triangles);
    }
    user.write("textures/wall.png", PNG);
    user.wait_for_missing_textures(0);
    user.write(
        "textures/wall.png",
        include_bytes!("../../../samples/textures/flame.png"),
    );
    user.wait_until(|user| user.document().has_film_strips);
}

#[test]
fn dropped_images_and_folders_supply_missing_textures() {
    let mut user = User::with("Texture a\nBlock 1 1 1\nTexture b\nTexture c\n");
    for name in ["x/B.png", "y/c.png", "z/other.png"] {
        user.write(name, PNG);
    }
    for (dropped, still_missing) in [("x/B.png", 2), ("y", 1), ("z/other.png", 0)] {
        user.drop(&[&user.path(dropped)]);
        user.wait_for_missing_textures(still_missing);
    }
    assert_eq!(user.session().settings.texture_folders, [user.path("y")]);
}

#[test]
fn an_image_dropped_during_a_reload_is_kept() {
    let mut user = User::with("Texture a\nBlock 1 1 1");
    let images = vec![user.write("elsewhere/other.png", PNG)];
    // The drop is taken in the next frame, before the reload's result can be.
    let events = user.app().services.tasks.event_sender();
    events.send(Event::PathsSorted(SortedPaths {
        images,
        ..SortedPaths::default()
    }));
    user.app().apply(Command::Reload);
    user.wait_for_missing_textures(0);
}
