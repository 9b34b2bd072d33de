//! Menus, and the panels at every size of window.

use super::user::User;
use super::{ON_WING, PAIR};
use crate::app::actions::Action;
use crate::app::command::{Command, SettingCommand, UiCommand};
use crate::app::samples::SAMPLES;
use egui::Key;

#[test]
fn a_click_on_the_next_menu_opens_it_and_escape_only_closes_it() {
    let mut user = User::with(PAIR);
    user.click_on(ON_WING, 1);
    user.click("File");
    assert!(user.sees("Type a path"));
    user.click("Camera");
    assert!(user.sees("From a corner"));
    assert!(!user.sees("Type a path"));
    user.key(Key::Escape);
    assert!(!user.sees("From a corner"));
    assert_eq!(user.selected_line(), Some(14));
}

#[test]
fn the_view_keeps_its_room_in_the_least_window_and_the_panels_spring_back() {
    let mut user = User::with(&format!("{PAIR}Oops\nOpacity 2\nBlock 1\n"));
    user.wait_until(|user| user.document().picker.get().is_some());
    user.key(Key::O);
    user.wait_to_see("1 note");
    let before = user.view_rect();
    user.resize(480.0, 360.0);
    let least = user.view_rect().size();
    assert!(least.x >= 250.0 && least.y >= 180.0, "{least:?}");
    user.resize(1280.0, 900.0);
    assert_eq!(user.view_rect(), before);
}

#[test]
fn an_empty_problems_panel_takes_little_room() {
    let mut user = User::with("Color 1 1 1\nSurface .4 .6 0\nBlock 1 1 1");
    let before = user.view_rect().height();
    user.key(Key::P);
    assert!(user.sees("0 errors"));
    assert!(before - user.view_rect().height() < 80.0);
}

/// The harness fails on a character that the fonts lack, and on a control without a name.
#[test]
fn every_sample_shows_with_every_switch_turned_at_a_small_size() {
    for sample in SAMPLES {
        let mut user = User::new();
        user.click(sample.title);
        user.wait_for_title(sample.file);
        user.resize(800.0, 600.0);
        user.key(Key::F8);
        for action in Action::all() {
            if matches!(action.command, Command::Setting(SettingCommand::Toggle(_))) {
                user.app().apply(action.command.clone());
                user.harness.run_steps(2);
            }
        }
        user.app().apply(Command::Ui(UiCommand::ShowLightTab));
        user.click("View");
        user.key(Key::Escape);
        user.key(Key::Questionmark);
        assert!(user.sees("Right, middle or Shift drag"));
        user.key(Key::Escape);
        user.key(Key::F1);
        assert!(user.sees("One unit is ten metres"));
        user.click("About");
        assert!(user.sees(env!("CARGO_PKG_VERSION")));

        let mut missing = user.document().model.missing_textures();
        assert!(
            missing.all(|name| name == "shingle"),
            "a texture is not built in"
        );
    }
}
