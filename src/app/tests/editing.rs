//! Live reload, and the files that the window writes.

use super::*;
use crate::app::dialogs::Purpose;
use crate::app::selection::Choice;

fn wait_for_triangles(user: &mut User, count: u64) {
    user.wait_until(|user| {
        user.document().model.counts().triangles == count && !user.app().is_busy()
    });
}

fn wait_for_missing(user: &mut User, count: usize) {
    user.wait_until(|user| {
        user.document().model.missing_textures().count() == count && !user.app().is_busy()
    });
}

#[test]
fn a_save_keeps_the_camera_the_selection_and_what_is_hidden() {
    let mut user = User::with(PAIR);
    user.click_on(ON_FIN, 1);
    user.key(Key::H);
    user.click_on(ON_WING, 1);
    let camera = user.app().navigator.camera();

    let edited = format!(
        "ClumpBegin\nBlock 9 9 9\nClumpEnd\n{}",
        PAIR.replace("Tag 100", "Tag 200")
    );
    user.write("model.rwx", edited.replace('\n', "\r\n"));
    wait_for_triangles(&mut user, 14);
    assert_eq!(
        (user.app().navigator.camera(), user.selected_line()),
        (camera, Some(17))
    );
    assert!(matches!(
        user.document().selection.as_ref().unwrap().choice,
        Choice::Face(..)
    ));
    assert_eq!(*user.document().hidden, [false, false, false, true]);
}

#[test]
fn a_save_by_rename_is_followed_each_time() {
    let mut user = User::with(PAIR);
    for (script, triangles) in [("Block 1 1 1", 12), ("Cone 1 1 5", 5)] {
        let (draft, path) = (
            user.write(".draft", script),
            user.folder.path().join("model.rwx"),
        );
        std::fs::rename(&path, path.with_extension("bak"))
            .and_then(|()| std::fs::rename(draft, path))
            .unwrap();
        wait_for_triangles(&mut user, triangles);
    }
}

#[test]
fn a_save_that_cannot_be_read_keeps_the_last_good_model() {
    let mut user = User::with(PAIR);
    user.write("model.rwx", "");
    user.wait_to_see("last good version of model.rwx: the file is empty");
    assert_eq!(user.document().model.counts().triangles, 2);
    user.write("model.rwx", "Block 1 1 1");
    wait_for_triangles(&mut user, 12);
    assert!(!user.sees("last good version"));
}

#[test]
fn includes_and_textures_are_followed_even_before_they_exist() {
    let mut user = User::with("Texture Wall\nCone 1 1 3\nInclude part");
    for (script, triangles) in [("Block 1 1 1", 15), ("Cone 1 1 4", 7)] {
        user.write("PART.RWX", script);
        wait_for_triangles(&mut user, triangles);
    }
    user.write("textures/wall.png", png());
    wait_for_missing(&mut user, 0);
    user.write(
        "textures/wall.png",
        include_bytes!("../../../samples/textures/flame.png"),
    );
    user.wait_until(|user| user.document().has_films);
}

#[test]
fn dropped_images_and_folders_supply_missing_textures() {
    let mut user = User::with("Texture a\nBlock 1 1 1\nTexture b\nTexture c\n");
    let [named, in_folder, other] =
        ["x/B.png", "y/c.png", "z/other.png"].map(|name| user.write(name, png()));
    for (dropped, missing) in [
        (named.as_path(), 2),
        (in_folder.parent().unwrap(), 1),
        (&other, 0),
    ] {
        user.drop(&[dropped]);
        wait_for_missing(&mut user, missing);
    }
    assert_eq!(
        user.app().settings.texture_folders,
        [in_folder.parent().unwrap()]
    );
}

#[cfg(unix)]
#[test]
fn a_zipped_model_is_edited_as_a_copy_that_keeps_its_textures() {
    let mut user = User::new();
    user.write("path/textures/b.png", png());
    let original = user.write(
        "path/models/m.zip",
        zip(
            &[
                ("m.rwx", b"Texture a Mask b\nBlock 1 1 1\n"),
                ("a.png", &png()),
            ],
            None,
        ),
    );
    user.drop(&[&original]);
    user.wait_for_title("m.zip");
    user.click("2 Block 1 1 1");
    user.app_mut().settings.editor = "touch {file}.{line}".to_owned();

    let taken = user.write("edits/mine.rwx", "Sphere 1 1");
    user.app_mut()
        .answer(Purpose::EditableCopy, vec![taken.clone()]);
    user.wait_to_see("there is a file of that name already");
    assert_eq!(std::fs::read(&taken).unwrap(), b"Sphere 1 1");

    let copy = taken.with_file_name("a $(copy).rwx");
    user.app_mut()
        .answer(Purpose::EditableCopy, vec![copy.clone()]);
    user.wait_for_title("a $(copy).rwx");
    user.wait_until(|_| copy.with_added_extension("2").exists());
    assert_eq!(user.selected_line(), Some(2));
    std::fs::write(copy, "Texture a Mask b\nCone 1 1 3\n").unwrap();
    wait_for_triangles(&mut user, 3);
    assert_eq!(user.document().model.missing_textures().count(), 0);
}

#[test]
fn export_writes_a_glb_but_never_over_the_model() {
    let mut user = User::with(PAIR);
    let path = user.folder.path().join("model.rwx");
    user.app_mut().answer(Purpose::Export, vec![path.clone()]);
    user.wait_to_see("no model is ever written over");
    user.app_mut()
        .answer(Purpose::Export, vec![path.with_extension("")]);
    user.wait_to_see("Saved");
    assert_eq!(
        gltf::Gltf::open(path.with_extension("glb"))
            .unwrap()
            .meshes()
            .len(),
        2
    );
    assert_eq!(std::fs::read_to_string(path).unwrap(), PAIR);
}
