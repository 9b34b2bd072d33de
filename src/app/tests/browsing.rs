//! Opening files, archives and folders.

use super::*;

#[test]
fn a_file_that_cannot_be_opened_leaves_the_model_in_place() {
    let mut user = User::with(PAIR);
    let page = user.write("page.rwx", "<html>Not found</html>");
    user.press(Modifiers::COMMAND, Key::L);
    user.type_text(&format!("\"{}\"", page.display()));
    user.key(Key::Enter);
    user.wait_to_see("page.rwx cannot be opened: the file is a saved web page");
    assert_eq!(user.app().title(), "model.rwx - rwxview");
}

#[test]
fn a_password_is_asked_for_once_and_a_zips_model_is_picked() {
    let mut user = User::new();
    let set = user.write(
        "a.zip",
        zip(
            &[("one.rwx", b"Block 1 1 1"), ("two.rwx", b"Cone 1 1 3")],
            Some("sesame"),
        ),
    );
    user.write("b.zip", zip(&[("b.rwx", b"Cone 1 1 4")], Some("sesame")));
    user.drop(&[&set]);
    for (prompt, typed) in [
        ("Type the password of a.zip", "wrong"),
        ("does not open it", "sesame"),
    ] {
        user.wait_to_see(prompt);
        user.type_text(typed);
        user.key(Key::Enter);
    }
    user.wait_to_see("a.zip holds 2 models");
    user.click("two.rwx");
    user.wait_to_see("3 triangles");
    user.key(Key::ArrowRight);
    user.wait_for_title("b.zip");
    assert!(
        !serde_json::to_string(&user.app().settings)
            .unwrap()
            .contains("sesame")
    );
}

#[test]
fn arrows_step_over_what_is_no_model_and_past_what_is_broken() {
    let mut user = User::with(PAIR);
    user.write("n.zip", zip(&[("mask.png", &png())], None));
    user.write("O.RWX", "");
    user.write("p.rwx", "Block 1 1 1");
    user.key(Key::ArrowRight);
    user.wait_to_see("O.RWX cannot be opened");
    user.key(Key::ArrowRight);
    user.wait_for_title("p.rwx");
    user.key(Key::ArrowRight);
    assert!(user.sees("This is the last model"));
}

fn in_gallery(models: usize) -> User {
    let mut user = User::new();
    (0..models)
        .for_each(|index| _ = user.write(&format!("all/deep/fine{index:03}.rwx"), "Block 1 1 1"));
    user.write("all/textures/mask.zip", zip(&[("mask.png", &png())], None));
    let folder = user
        .write("all/bad.rwx", "Block 1 1 1\nBad")
        .with_file_name("");
    user.drop(&[&folder]);
    user.wait_for_title("all");
    user.wait_until(|user| user.app().gallery.as_ref().unwrap().checked == models + 2);
    user
}

#[test]
fn a_folder_is_a_gallery_with_filters() {
    let mut user = in_gallery(2);
    assert!(user.sees("3 models") && !user.sees("mask.zip"));
    user.click("Filter by problem");
    user.click("unknown-command (1)");
    assert!(user.sees("bad.rwx") && !user.sees("fine000"));
    user.click("bad.rwx");
    user.wait_for_title("bad.rwx");
    user.key(Key::Escape);
    user.click("Filter by problem");
    user.click("All models");
    user.click("Filter by name");
    user.type_text("FINE001");
    assert!(user.sees("1 model") && user.sees("fine001.rwx"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn only_thumbnails_near_the_view_are_drawn() {
    let mut user = in_gallery(200);
    user.wait_until(|user| {
        (0..28).all(|index| {
            user.app()
                .gallery
                .as_ref()
                .unwrap()
                .thumbnail(index)
                .is_some()
        })
    });
    assert!(
        user.app()
            .gallery
            .as_ref()
            .unwrap()
            .thumbnail(150)
            .is_none()
    );
}

#[test]
fn a_gallery_is_checked_again_once_its_password_is_known() {
    let mut user = User::new();
    let zips = ["a.zip", "b.zip"]
        .map(|name| user.write(name, zip(&[("m.rwx", b"Block 1 1 1")], Some("sesame"))));
    let locked = |user: &User| {
        let checked = user
            .app()
            .gallery
            .as_ref()
            .filter(|gallery| gallery.checked == 2)?;
        Some(checked.codes.values().sum::<usize>())
    };
    user.drop(&[&zips[0], &zips[1]]);
    user.wait_until(|user| locked(user) == Some(2));
    user.click("a.zip");
    user.wait_to_see("Type the password");
    user.type_text("sesame");
    user.key(Key::Enter);
    user.wait_until(|user| locked(user) == Some(0));
}

#[test]
fn a_locked_mask_asks_for_the_password_too() {
    let mut user = User::new();
    user.write("m.zip", zip(&[("m.png", &png())], Some("sesame")));
    user.drop(&[&user.write("a.rwx", "Texture NULL Mask m\nBlock 1 1 1")]);
    user.wait_to_see("password of the zipped images of a.rwx");
    user.type_text("sesame");
    user.key(Key::Enter);
    user.wait_until(|user| user.document().model.problems().list().is_empty());
}
