//! Fixes, flipped faces and Undo.

use super::user::User;
use super::{FIGURE, ON_WING, PAIR, WALK, zip};
use crate::app::command::Command;
use crate::app::session::{MendCommand, PathPurpose};
use egui::{Key, Modifiers};
use std::fs;

/// It gets no notes, which would arrive later and move the buttons.
const BROKEN: &str = "Color 1 1 1\r\nSurface 1 0 0\r\nBlock 2 2 2\r\nBlok 1 1 1 # a box\r\n";

impl User {
    fn script(&self) -> String {
        fs::read_to_string(self.path("model.rwx")).unwrap()
    }

    #[track_caller]
    fn wait_for_text(&mut self, text: &str) {
        self.wait_for_model(|model| model.sources.main().text == text);
    }
}

#[test]
fn a_fix_is_shown_first_and_can_be_undone() {
    let mut user = User::with(BROKEN);
    user.click("Fix…");
    user.assert_sees(&["- Blok 1 1 1 # a box", "+ Block 1 1 1 # a box"]);
    user.click("Cancel");
    assert_eq!(user.script(), BROKEN);

    user.click("Fix…");
    user.click("Apply");
    user.wait_for_triangles(24);
    assert_eq!(user.script(), BROKEN.replace("Blok", "Block"));

    user.press(Modifiers::COMMAND, Key::Z);
    user.wait_for_triangles(12);
    assert_eq!(user.script(), BROKEN);
    assert!(!Command::Mend(MendCommand::Undo).is_available(user.session()));
}

#[test]
fn all_certain_fixes_are_made_at_once_and_a_guess_is_not() {
    let mut user =
        User::with("ClumpBegin\nColor 1 1 1\nSurface 1 0 0\nColour 1 0 0\nBlock 0,5 1,5 1\n");
    user.click("Fix 3 that are certain…");
    user.click("Apply");
    user.wait_for_text("ClumpBegin\nColor 1 1 1\nSurface 1 0 0\nColor 1 0 0\nBlock 0.5 1.5 1\n");
}

#[test]
fn a_selected_face_is_flipped_and_changes_are_undone_latest_first() {
    let mut user = User::with(PAIR);
    user.click_on(ON_WING, 1);
    user.click("Flip");
    let flipped = PAIR.replace("1 2 3 Tag", "1 3 2 Tag");
    user.wait_for_text(&flipped);
    user.app().apply(Command::Mend(MendCommand::FlipFace));
    user.wait_for_text(PAIR);

    user.press(Modifiers::COMMAND, Key::Z);
    user.wait_for_text(&flipped);
    user.press(Modifiers::COMMAND, Key::Z);
    user.wait_for_text(PAIR);
}

#[test]
fn an_undone_change_is_redone_until_another_is_made() {
    let mut user = User::with(BROKEN);
    let mended = BROKEN.replace("Blok", "Block");
    let redo = Command::Mend(MendCommand::Redo);
    user.click("Fix…");
    user.key(Key::Enter);
    user.wait_for_text(&mended);
    for (modifiers, key) in [
        (Modifiers::COMMAND | Modifiers::SHIFT, Key::Z),
        (Modifiers::COMMAND, Key::Y),
    ] {
        assert!(!redo.is_available(user.session()));
        user.press(Modifiers::COMMAND, Key::Z);
        user.wait_for_text(BROKEN);
        user.press(modifiers, key);
        user.wait_for_text(&mended);
    }

    user.press(Modifiers::COMMAND, Key::Z);
    user.wait_for_text(BROKEN);
    user.click("Fix…");
    user.click("Apply");
    user.wait_for_text(&mended);
    assert!(!redo.is_available(user.session()));
}

#[test]
fn work_that_was_saved_in_the_meantime_is_lost_neither_to_a_fix_nor_to_undo() {
    let edited = format!("{BROKEN}# more work\r\n");
    let mut user = User::with(BROKEN);
    user.click("Fix…");
    user.write("model.rwx", &edited);
    user.wait_for_text(&edited);
    user.click("Apply");
    user.wait_to_see("has been saved again since it was read");
    assert_eq!(user.script(), edited);

    user.click("Fix…");
    user.click("Apply");
    user.wait_for_text(&edited.replace("Blok", "Block"));
    user.write("model.rwx", PAIR);
    user.wait_for_text(PAIR);
    user.press(Modifiers::COMMAND, Key::Z);
    user.wait_to_see("that work would be lost");
    assert_eq!(user.script(), PAIR);
}

#[test]
fn undo_while_typing_belongs_to_the_text_field() {
    let mut user = User::with(PAIR);
    user.click_on(ON_WING, 1);
    user.click("Flip");
    user.wait_for_model(|model| model.sources.main().text != PAIR);
    user.press(Modifiers::COMMAND, Key::F);
    user.type_text("wing");
    user.press(Modifiers::COMMAND, Key::Z);
    assert!(Command::Mend(MendCommand::Undo).is_available(user.session()));
}

#[test]
fn a_zipped_script_is_mended_in_a_copy() {
    let script = format!("ClumpBegin\r\n{BROKEN}ClumpEnd");
    let archive = zip(&[("box.rwx", script.as_bytes())], None);
    let mut user = User::new();
    let path = user.write("box.zip", &archive);
    user.open(&path);
    user.wait_for_title("box.zip");
    user.click("Fix…");
    user.click("Save a copy…");
    user.choose_path(PathPurpose::EditableCopy, &user.path("model.rwx"));
    user.wait_for_triangles(24);
    assert_eq!(user.script(), script.replace("Blok", "Block"));
    assert_eq!(fs::read(path).unwrap(), archive);
}

#[test]
fn a_misspelt_track_is_a_note_while_its_sequence_plays() {
    let mut user = User::with(FIGURE);
    let path = user.write("slip.seq", WALK.replace("rtknee", "rtkne"));
    let has_note = |user: &User| {
        let mut problems = user.document().problems.list().iter();
        problems.any(|problem| problem.message.contains("did you mean `rtknee`?"))
    };
    user.choose_path(PathPurpose::Sequence, &path);
    user.wait_until(has_note);
    user.key(Key::Backspace);
    assert!(!has_note(&user));
}
