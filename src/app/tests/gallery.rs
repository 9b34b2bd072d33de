//! The gallery as a browser of an object path.

use super::user::User;
use super::{PNG, zip};
use crate::app::session::{Gallery, GalleryOutput, PathPurpose, Switch};
use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use std::time::SystemTime;

const FILTER: &str = "Filter by name or texture:NAME";

/// In `op/models`, with `op/textures` beside it.
fn in_gallery() -> User {
    let mut user = User::new();
    user.write(
        "op/models/wall_10.rwx",
        "Texture Brick.png\nBlock 1 1 1\nBlock 1 1 1",
    );
    user.write("op/models/Wall_2.rwx", "Texture brick\nBlock 9 1 1");
    user.write("op/models/wet [1].rwx", "Texture old moss\nBlock 2 1 1");
    user.write("op/models/zoo.zip", "no zip");
    user.write("op/models/sounds.zip", zip(&[("bell.wav", b"RIFF")], None));
    user.write("op/textures/brick.png", PNG);
    user.write("op/textures/spare.png", PNG);
    user.open(&user.path("op/models"));
    user.wait_to_see("1 file passed over");
    user
}

fn gallery(user: &User) -> &Gallery {
    user.session().gallery.as_ref().unwrap()
}

fn listed(user: &User) -> String {
    let names: Vec<&str> = gallery(user)
        .listed_tiles()
        .map(|tile| tile.name.as_str())
        .collect();
    names.join(", ")
}

fn selected(user: &User) -> String {
    let tiles = gallery(user)
        .listed_tiles()
        .filter(|tile| gallery(user).is_selected(tile));
    tiles
        .map(|tile| tile.name.as_str())
        .collect::<Vec<_>>()
        .join(", ")
}

fn filter_by(user: &mut User, text: &str) {
    user.click(FILTER);
    user.press(Modifiers::COMMAND, Key::A);
    user.enter(text);
}

fn wait_for_notice(user: &mut User, words: &str) {
    user.wait_until(|user| {
        user.session()
            .notice
            .as_ref()
            .is_some_and(|notice| notice.text.contains(words))
    });
}

#[test]
fn names_are_in_natural_order_and_the_headings_sort() {
    let mut user = in_gallery();
    assert_eq!(
        listed(&user),
        "Wall_2.rwx, wall_10.rwx, wet [1].rwx, zoo.zip"
    );
    user.click("List");
    assert!(
        user.session()
            .settings
            .to_remember()
            .is_on(Switch::GalleryList)
    );
    for (heading, expected) in [
        ("Triangles", "wall_10.rwx, Wall_2.rwx, wet [1].rwx, zoo.zip"),
        ("Size", "Wall_2.rwx, wet [1].rwx, wall_10.rwx, zoo.zip"),
        ("Size", "zoo.zip, wall_10.rwx, wet [1].rwx, Wall_2.rwx"),
        ("Problems", "zoo.zip, wet [1].rwx, Wall_2.rwx, wall_10.rwx"),
    ] {
        user.click(&format!("Sort by {heading}"));
        assert_eq!(listed(&user), expected, "{heading}");
    }

    user.click("Sort by Date");
    let file = std::fs::File::options()
        .write(true)
        .open(user.path("op/models/Wall_2.rwx"));
    file.unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    user.wait_until(|user| listed(user).ends_with("Wall_2.rwx"));
}

#[test]
fn the_filter_takes_wildcards_textures_and_problems() {
    let mut user = in_gallery();
    for (text, expected) in [
        ("ALL", "Wall_2.rwx, wall_10.rwx"),
        ("wall_?", "Wall_2.rwx"),
        ("**.zip", "zoo.zip"),
        ("w*[1]", "wet [1].rwx"),
        ("Texture:BRICK.jpg", "Wall_2.rwx, wall_10.rwx"),
        ("texture:bric", ""),
        ("10 texture:b*", "wall_10.rwx"),
        ("problem:missing texture", "wet [1].rwx"),
        ("problem:not a model", "zoo.zip"),
    ] {
        filter_by(&mut user, text);
        assert_eq!(listed(&user), expected, "{text}");
    }
    assert!(user.sees("1 of 4 models"));
    assert!(user.session().document.is_none());
}

#[test]
fn the_keyboard_selects_and_opens() {
    let mut user = in_gallery();
    user.key(Key::ArrowRight);
    user.key(Key::ArrowRight);
    assert_eq!(selected(&user), "wall_10.rwx");
    user.press(Modifiers::SHIFT, Key::ArrowRight);
    assert_eq!(selected(&user), "wall_10.rwx, wet [1].rwx");
    user.key(Key::Escape);
    assert_eq!(selected(&user), "");

    user.press(Modifiers::COMMAND, Key::A);
    assert!(user.sees("4 selected"));
    filter_by(&mut user, "wall");
    assert!(user.sees("2 selected"));
    user.key(Key::End);
    user.key(Key::Enter);
    user.wait_for_title("wall_10.rwx");
}

#[test]
fn keys_that_come_in_one_frame_keep_their_order() {
    let mut user = in_gallery();
    for modifiers in [Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT] {
        user.harness.input_mut().events.push(egui::Event::Key {
            key: Key::ArrowRight,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        });
    }
    user.pause();
    assert_eq!(selected(&user), "wall_10.rwx, wet [1].rwx");
}

#[test]
fn each_model_of_a_zip_is_filtered_opened_and_exported_by_itself() {
    let mut user = User::new();
    let entries: [(&str, &[u8]); 3] = [
        ("cone.rwx", b"Cone 1 1 3"),
        ("../Tree.rwx", b"Texture bark\nCone 1 1 5"),
        ("winter/tree.rwx", b"Texture snow\nCone 1 1 7"),
    ];
    user.write("op/set.zip", zip(&entries, None));
    user.open(&user.path("op"));
    user.wait_to_see("3 models");

    filter_by(&mut user, "tree");
    user.assert_sees(&["2 of 3 models"]);
    user.press(Modifiers::COMMAND, Key::A);
    user.assert_sees(&["2 selected"]);
    user.choose_path(
        PathPurpose::Gallery(GalleryOutput::Models),
        &user.path("out"),
    );
    wait_for_notice(&mut user, "Exported 2 models");
    for (name, triangles) in [("Tree.glb", 5), ("tree 2.glb", 7)] {
        let export = crate::load(user.path("out/set").join(name)).unwrap();
        assert_eq!(export.counts().triangles, triangles);
    }

    filter_by(&mut user, "texture:snow");
    user.assert_sees(&["1 of 3 models"]);
    user.click("set.zip");
    user.wait_for_triangles(7);
    assert!(user.session().question.is_none());
}

#[test]
fn the_selection_is_exported_and_no_file_of_the_users_is_lost() {
    let mut user = in_gallery();
    user.harness
        .get_by_label("wall_10.rwx")
        .click_modifiers(Modifiers::COMMAND);
    user.pause();
    user.harness
        .get_by_label("Wall_2.rwx")
        .click_modifiers(Modifiers::COMMAND);
    user.pause();
    let own_file = user.write("out/Wall_2.glb", "mine");
    user.choose_path(
        PathPurpose::Gallery(GalleryOutput::Models),
        &user.path("out"),
    );
    wait_for_notice(&mut user, "Exported 1 model");
    assert!(
        std::fs::read(user.path("out/wall_10.glb"))
            .unwrap()
            .starts_with(b"glTF")
    );
    assert_eq!(std::fs::read(own_file).unwrap(), b"mine");
    assert_eq!(user.path("out").read_dir().unwrap().count(), 2);
}

#[test]
fn the_listed_models_are_saved_as_csv_once_the_user_agrees_to_replace_a_file() {
    let mut user = in_gallery();
    filter_by(&mut user, "wall");
    let path = user.write("list.csv", "mine");
    user.choose_path(PathPurpose::Gallery(GalleryOutput::Csv), &path);
    user.wait_to_see("list.csv exists");
    assert_eq!(std::fs::read(&path).unwrap(), b"mine");
    user.click("Replace");
    wait_for_notice(&mut user, "Saved");
    let csv = std::fs::read_to_string(&path).unwrap();
    assert_eq!(csv.lines().count(), 3);
    assert!(csv.contains("wall_10.rwx,24,"), "{csv}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_catalogue_is_saved() {
    let mut user = in_gallery();
    user.choose_path(
        PathPurpose::Gallery(GalleryOutput::Catalog),
        &user.path("site"),
    );
    wait_for_notice(&mut user, "index.html");
    assert!(user.path("site/index.html").is_file());
}

#[test]
fn textures_are_listed_and_lead_to_their_models() {
    let mut user = in_gallery();
    user.click("Textures");
    user.wait_to_see("3 textures");
    user.click("Filter by use");
    user.click("No model names it (1)");
    user.assert_sees(&["spare", "A world's actions"]);
    assert!(!user.sees("brick"));

    user.click("Filter by use");
    user.click("All textures");
    user.click("brick");
    assert_eq!(listed(&user), "Wall_2.rwx, wall_10.rwx");
}

#[test]
fn the_menu_of_a_tile_finds_the_models_that_share_a_texture() {
    let mut user = in_gallery();
    user.harness.get_by_label("Wall_2.rwx").click_secondary();
    user.pause();
    assert!(user.sees("Export 1 model as glTF"));
    user.harness
        .get_by_label_contains("Models that use")
        .click();
    user.pause();
    user.click("brick");
    assert_eq!(listed(&user), "Wall_2.rwx, wall_10.rwx");
}

#[test]
fn a_texture_of_a_lone_model_leads_to_the_others_in_its_folder() {
    let mut user = User::with("Texture brick\nBlock 1 1 1");
    user.write("other.rwx", "Texture BRICK\nBlock 1 1 1");
    user.write("plain.rwx", "Block 1 1 1");
    user.key(Key::O);
    // The toolbar has a button of the same name, which comes later.
    user.harness
        .get_all_by_label("Textures")
        .next()
        .unwrap()
        .click();
    user.pause();
    user.harness.get_by_label("brick").click_secondary();
    user.pause();
    user.click("Models that use this");
    user.wait_to_see("2 of 3 models");
}

#[test]
fn it_follows_models_and_textures_as_they_come_change_and_go() {
    let mut user = in_gallery();
    filter_by(&mut user, "problem:missing");
    user.write("op/textures/old.png", PNG);
    user.wait_until(|user| listed(user).is_empty());
    std::fs::remove_file(user.path("op/textures/brick.png")).unwrap();
    user.wait_until(|user| listed(user) == "Wall_2.rwx, wall_10.rwx");

    user.write("op/models/Wall_2.rwx", "Block 1 1 1");
    user.write("op/models/new/arch.rwx", "Texture gone\nBlock 1 1 1");
    std::fs::remove_file(user.path("op/models/wall_10.rwx")).unwrap();
    user.wait_until(|user| listed(user).replace('\\', "/") == "new/arch.rwx");
}

#[test]
fn a_zip_of_several_models_has_their_totals() {
    let mut user = User::new();
    let entries: [(&str, &[u8]); 2] = [
        ("a.rwx", b"Block 1 1 1"),
        ("b.rwx", b"Texture gone\nBlock 1 1 1"),
    ];
    user.write("all/set.zip", zip(&entries, None));
    user.open(&user.path("all"));
    user.wait_to_see("2 models");
    filter_by(&mut user, "texture:gone");
    let tile = gallery(&user).listed_tile(0).unwrap();
    assert_eq!(tile.summary().unwrap().triangles(), Some(24));
}
