//! From the model to its source and back.

use super::user::User;
use super::{ON_FIN, ON_WING, PAIR, PNG};
use crate::app::command::Command;
use crate::app::session::Switch;
use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

/// The indices of the faces that light up.
fn highlighted(user: &User) -> Vec<usize> {
    let sets = user
        .document()
        .selection
        .iter()
        .flat_map(|selection| &selection.highlighted);
    sets.flat_map(|set| set.faces.iter())
        .map(|face| face.index())
        .collect()
}

#[test]
fn a_face_leads_to_its_line_and_to_the_lines_of_its_material() {
    let mut user = User::with(PAIR);
    user.click_on(ON_FIN, 1);
    assert_eq!(user.selected_line(), Some(5));
    user.assert_sees(&["Instance of: fin", "Instance of line 16"]);

    user.click_on(ON_WING, 1);
    assert_eq!(user.selected_line(), Some(14));
    assert_eq!(highlighted(&user), [1]);
    user.assert_sees(&[
        "Vertices: 1  2  3",
        "Tag: 100 (a sign)",
        "Clump: wing, tag 177",
        "Color: 1  0  0",
        "Diffuse line 10",
    ]);

    user.click("Color line 9");
    assert_eq!(user.selected_line(), Some(9));
    assert_eq!(highlighted(&user), [1]);
    user.click_on([0.0, 1.0, 0.0], 1);
    assert_eq!(user.selected_line(), None);
}

#[test]
fn the_source_scrolls_to_a_face_that_is_far_down() {
    let mut user = User::with(&("\n".repeat(5_000) + PAIR));
    assert!(!user.sees("5014 Triangle"));
    user.click_on(ON_WING, 1);
    assert!(user.sees("5014 Triangle"));
}

#[test]
fn a_line_lights_up_its_face_or_clump() {
    let mut user = User::with(PAIR);
    user.click("5 Triangle 1 2 3");
    assert_eq!(highlighted(&user), [0]);
    user.key(Key::ArrowDown);
    user.key(Key::ArrowDown);
    assert_eq!(highlighted(&user), [1]);
}

#[test]
fn the_inspector_gives_sizes_and_places_in_the_model() {
    let script = "Translate 1 0 0\nRotate 0 1 0 90\nClumpBegin post\nScale 2 2 2\nVertex .5 0 0\nBlock .1 .2 .3\nClumpEnd";
    let mut user = User::with(script);
    user.click("5 Vertex .5 0 0");
    user.assert_sees(&[
        "Vertex 1",
        "As typed: .5  0  0",
        "In the model: 1  0  -1",
        "in metres: 10  0  -10",
    ]);
    user.click("3 ClumpBegin post");
    user.assert_sees(&[
        "Size: 0.6 × 0.4 × 0.2",
        "in metres: 6 × 4 × 2",
        "Origin: 1  0  0",
        "Rotation: 90° about 0  1  0",
    ]);
}

#[test]
fn problems_open_by_themselves_fold_filter_and_lead_to_their_lines() {
    let gap = "\n".repeat(500);
    let mut user = User::with(&format!(
        "{PAIR}{gap}Opacity 2\nTriangle 8 8 8\nTriangle 9 9 9\n"
    ));
    user.assert_sees(&["2 errors", "1 warning"]);
    assert!(!user.sees("no vertex `9`"));
    user.click("1 more like it");
    assert!(user.sees("no vertex `9`"));
    user.click("Fold");

    let mut problems = user.document().problems.list().iter();
    let clamped = problems
        .find(|problem| problem.code == crate::Code::OutOfRange)
        .unwrap()
        .message
        .clone();
    user.click(&clamped);
    assert_eq!(user.selected_line(), Some(517));
    assert!(user.sees("517 Opacity 2"));
    user.key(Key::F8);
    assert_eq!(user.selected_line(), Some(518));

    user.click("Filter");
    user.type_text("9 9");
    let app = user.app();
    let copy = app
        .ui
        .apply(crate::app::command::UiCommand::CopyProblems, &app.session);
    let Some(Command::CopyText { text, what }) = copy else {
        panic!("nothing is copied")
    };
    assert_eq!(what, "1 problem");
    assert!(
        text.contains("model.rwx:519:10: error[undefined-vertex]"),
        "{text}"
    );
}

#[test]
fn notes_alone_do_not_open_the_problems() {
    let mut user = User::with("Block 1 1 1");
    user.wait_until(|user| !user.document().problems.list().is_empty());
    assert!(!user.session().settings.is_on(Switch::Problems));
}

#[test]
fn find_steps_through_matches_and_goes_to_a_line() {
    let mut user = User::with(PAIR);
    user.press(Modifiers::COMMAND, Key::F);
    user.type_text("TRIANGLE");
    for line in [5, 14, 5] {
        assert_eq!(user.selected_line(), Some(line));
        user.key(Key::Enter);
    }
    user.press(Modifiers::COMMAND, Key::A);
    user.type_text(":9");
    assert_eq!(user.selected_line(), Some(9));
}

#[test]
fn what_is_hidden_cannot_be_picked_until_it_is_shown() {
    let mut user = User::with(PAIR);
    user.key(Key::O);
    user.click("Hide wing");
    user.click_on(ON_WING, 1);
    assert_eq!(user.selected_line(), None);
    assert!(user.sees("1 part hidden"));
    user.key(Key::U);
    user.click_on(ON_WING, 1);
    user.click("Solo");
    assert_eq!(user.document().hidden.raw, [true, false, true]);
}

#[test]
fn the_outline_skips_mere_wrappers_and_finds_names_and_tags() {
    let mut user = User::with(&format!(
        "ClumpBegin\nClumpBegin door\nBlock 1 1 1\nClumpEnd\nClumpEnd\n{PAIR}"
    ));
    user.key(Key::O);
    user.assert_sees(&["Hide door", "Hide wing", "Hide fin"]);
    assert!(!user.sees("Hide Clump"));
    user.click("Find a part or a tag");
    for (query, found) in [("DOO", "door"), ("#177", "wing")] {
        user.press(Modifiers::COMMAND, Key::A);
        user.type_text(query);
        assert!(user.sees(&format!("Hide {found}")));
        assert!(!user.sees("Hide fin"));
    }
}

#[test]
fn a_texture_opens_large_with_its_mask_and_the_selections_uvs() {
    let mut user = User::new();
    user.write("wall.png", PNG);
    user.write("holes.png", PNG);
    user.open(&user.write("a.rwx", "Texture wall Mask holes\nBlock 1 1 1"));
    user.wait_for_title("a.rwx");
    user.click("2 Block 1 1 1");
    user.key(Key::O);
    user.harness
        .get_all_by_label_contains("Textures")
        .next()
        .unwrap()
        .click();
    user.pause();
    user.click("Enlarge wall");
    user.assert_sees(&["With its mask", "the UVs of 6 selected faces"]);
    user.key(Key::Escape);
    assert!(!user.sees("With its mask"));
    assert_eq!(user.selected_line(), Some(2));
}
