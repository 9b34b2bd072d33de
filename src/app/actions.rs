//! The one table of actions. It feeds the menus, the keys, the key sheet and `docs/keys.md`.

use super::command::{
    CameraCommand, Command, HelpPage, PlaybackCommand, SelectCommand, SettingCommand, Step,
    UiCommand,
};
use super::session::{MendCommand, PathPurpose, Switch};
use crate::camera::ViewPreset;
use egui::{Key, KeyboardShortcut, Modifiers};

/// A command with a name, and perhaps with keys.
pub struct Action {
    pub label: &'static str,
    pub keys: Option<KeyboardShortcut>,
    pub command: Command,
}

pub struct Menu {
    pub title: &'static str,
    /// A line is drawn between sections.
    pub sections: &'static [&'static [Action]],
}

const NO_KEYS: Option<KeyboardShortcut> = None;

const fn key(key: Key) -> Option<KeyboardShortcut> {
    Some(KeyboardShortcut::new(Modifiers::NONE, key))
}

const fn shift(key: Key) -> Option<KeyboardShortcut> {
    Some(KeyboardShortcut::new(Modifiers::SHIFT, key))
}

/// Cmd on macOS.
const fn ctrl(key: Key) -> Option<KeyboardShortcut> {
    Some(KeyboardShortcut::new(Modifiers::COMMAND, key))
}

const fn ctrl_shift(key: Key) -> Option<KeyboardShortcut> {
    Some(KeyboardShortcut::new(
        Modifiers::COMMAND.plus(Modifiers::SHIFT),
        key,
    ))
}

const fn action(label: &'static str, keys: Option<KeyboardShortcut>, command: Command) -> Action {
    Action {
        label,
        keys,
        command,
    }
}

const fn switch(label: &'static str, keys: Option<KeyboardShortcut>, switch: Switch) -> Action {
    action(label, keys, Command::toggle(switch))
}

const fn preset(label: &'static str, digit: Key, view: ViewPreset) -> Action {
    action(
        label,
        key(digit),
        Command::Camera(CameraCommand::Face(view)),
    )
}

pub static MENUS: [&Menu; 6] = [&FILE, &CAMERA, &VIEW, &SELECT, &ANIMATE, &HELP];

#[rustfmt::skip]
static FILE: Menu = Menu { title: "File", sections: &[
    &[
        action("New model…", ctrl(Key::N), Command::AskForPath(PathPurpose::NewModel)),
        action("Open…", ctrl(Key::O), Command::AskForPath(PathPurpose::Models)),
        action("Open folder…", ctrl_shift(Key::O), Command::AskForPath(PathPurpose::Folder)),
        action("Type a path…", ctrl(Key::L), Command::TypePath),
    ],
    &[
        action("Previous model", key(Key::ArrowLeft), Command::Browse(Step::Back)),
        action("Next model", key(Key::ArrowRight), Command::Browse(Step::Forward)),
        action("Gallery", ctrl(Key::G), Command::SwitchScreen),
    ],
    &[
        action("Undo", ctrl(Key::Z), Command::Mend(MendCommand::Undo)),
        action("Redo", ctrl(Key::Y), Command::Mend(MendCommand::Redo)),
        action("Open in editor", ctrl(Key::E), Command::Edit),
        action("Choose editor…", NO_KEYS, Command::ChooseEditor),
        action("Reload", ctrl(Key::R), Command::Reload),
        action("Text encoding…", NO_KEYS, Command::ChooseEncoding),
        action("Add texture folder…", NO_KEYS, Command::AskForPath(PathPurpose::TextureFolder)),
    ],
    &[
        action("Export…", NO_KEYS, Command::Ui(UiCommand::ShowExport)),
        action("Export as glTF…", ctrl_shift(Key::E), Command::AskForPath(PathPurpose::Export)),
        action("Save screenshot…", ctrl(Key::P), Command::AskForPath(PathPurpose::Screenshot)),
        action("Copy screenshot", ctrl_shift(Key::P), Command::CopyScreenshot),
    ],
    &[
        action("Close", ctrl(Key::W), Command::Close),
        action("Quit", ctrl(Key::Q), Command::Quit),
    ],
]};

#[rustfmt::skip]
static CAMERA: Menu = Menu { title: "Camera", sections: &[
    &[
        action("Fit", key(Key::F), Command::Camera(CameraCommand::Fit)),
        action("Fit selection", shift(Key::F), Command::Camera(CameraCommand::FitSelection)),
    ],
    &[
        preset("Front", Key::Num1, ViewPreset::Front),
        preset("Back", Key::Num2, ViewPreset::Back),
        preset("Right", Key::Num3, ViewPreset::Right),
        preset("Left", Key::Num4, ViewPreset::Left),
        preset("Top", Key::Num7, ViewPreset::Top),
        preset("Bottom", Key::Num8, ViewPreset::Bottom),
        preset("From a corner", Key::Num0, ViewPreset::Iso),
    ],
    &[
        action("Walk", key(Key::C), Command::Camera(CameraCommand::ToggleWalking)),
        switch("Orthographic", key(Key::Num5), Switch::Orthographic),
        switch("Turntable", key(Key::R), Switch::Turntable),
    ],
]};

#[rustfmt::skip]
static VIEW: Menu = Menu { title: "View", sections: &[
    &[
        switch("Sidebar", key(Key::O), Switch::Sidebar),
        switch("Source", key(Key::S), Switch::Source),
        switch("Problems", key(Key::P), Switch::Problems),
    ],
    &[
        switch("Person for scale", key(Key::Y), Switch::Figure),
        switch("Ground grid", key(Key::G), Switch::Grid),
        switch("Origin axes", key(Key::A), Switch::Axes),
        switch("Orientation gizmo", NO_KEYS, Switch::Gizmo),
        switch("Bounding box", key(Key::B), Switch::Bounds),
    ],
    &[
        switch("Edges", key(Key::E), Switch::Edges),
        switch("Normals", key(Key::N), Switch::Normals),
        switch("Back faces in pink", key(Key::K), Switch::Backs),
        switch("Vertex numbers", key(Key::V), Switch::VertexNumbers),
    ],
    &[
        switch("Textures", key(Key::T), Switch::Textures),
        switch("Film strips", NO_KEYS, Switch::FilmStrips),
        switch("Billboards", NO_KEYS, Switch::Billboards),
    ],
    &[
        action("Next lighting", shift(Key::L), Command::Setting(SettingCommand::NextLighting)),
        action("Light and background…", key(Key::L), Command::Ui(UiCommand::ShowLightTab)),
    ],
]};

#[rustfmt::skip]
static SELECT: Menu = Menu { title: "Select", sections: &[
    &[
        action("Find", ctrl(Key::F), Command::Ui(UiCommand::Find)),
        action("Next line", key(Key::ArrowDown), Command::Select(SelectCommand::StepLine(Step::Forward))),
        action("Previous line", key(Key::ArrowUp), Command::Select(SelectCommand::StepLine(Step::Back))),
        action("Next problem", key(Key::F8), Command::Select(SelectCommand::StepProblem(Step::Forward))),
        action("Previous problem", shift(Key::F8), Command::Select(SelectCommand::StepProblem(Step::Back))),
        action("Copy problems", ctrl_shift(Key::C), Command::Ui(UiCommand::CopyProblems)),
    ],
    &[
        action("Hide selection", key(Key::H), Command::Select(SelectCommand::Hide)),
        action("Hide all else", shift(Key::H), Command::Select(SelectCommand::Solo)),
        action("Show all", key(Key::U), Command::Select(SelectCommand::ShowAll)),
        action("Flip face", ctrl_shift(Key::F), Command::Mend(MendCommand::FlipFace)),
    ],
    &[
        action("Ruler", key(Key::M), Command::Select(SelectCommand::ToggleRuler)),
        action("Deselect or go back", key(Key::Escape), Command::Escape),
    ],
]};

#[rustfmt::skip]
static ANIMATE: Menu = Menu { title: "Animate", sections: &[
    &[
        action("Open sequence…", NO_KEYS, Command::AskForPath(PathPurpose::Sequence)),
        action("Play or pause", key(Key::Space), Command::Playback(PlaybackCommand::PlayOrPause)),
        action("Previous frame", key(Key::Comma), Command::Playback(PlaybackCommand::StepFrame(Step::Back))),
        action("Next frame", key(Key::Period), Command::Playback(PlaybackCommand::StepFrame(Step::Forward))),
        action("Rest pose", key(Key::Backspace), Command::Playback(PlaybackCommand::Rest)),
    ],
    &[
        switch("Loop", NO_KEYS, Switch::Loop),
        switch("Walk in place", key(Key::W), Switch::InPlace),
        switch("Skeleton", key(Key::J), Switch::Skeleton),
    ],
]};

#[rustfmt::skip]
static HELP: Menu = Menu { title: "Help", sections: &[
    &[
        action("Guide", key(Key::F1), Command::Ui(UiCommand::ShowHelp(HelpPage::Guide))),
        action("Script commands", key(Key::F2), Command::Ui(UiCommand::ShowHelp(HelpPage::Commands))),
        action("Keys and mouse", key(Key::Questionmark), Command::Ui(UiCommand::ShowHelp(HelpPage::Keys))),
    ],
    &[
        action("About rwxview", NO_KEYS, Command::Ui(UiCommand::ShowHelp(HelpPage::About))),
    ],
]};

/// What the pointer and the keys outside the menus do, by topic.
#[rustfmt::skip]
pub const GESTURES: &[(&str, &[(&str, &str)])] = &[
    ("Mouse", &[
        ("Orbit", "Drag"),
        ("Pan", "Right, middle or Shift drag"),
        ("Zoom", "Wheel or pinch"),
        ("Select a face", "Click"),
        ("Orbit around a point", "Double-click"),
        ("Scroll a list", "Wheel or Page keys"),
    ]),
    ("Walking", &[
        ("Move", "W, A, S, D"),
        ("Move and turn", "Arrows"),
        ("Look around", "Drag"),
        ("Fly up or down", "E, Q"),
        ("Run", "Hold Shift"),
        ("Field of view", "Wheel"),
        ("Go to a point", "Double-click"),
    ]),
];

impl Menu {
    pub fn actions(&self) -> impl Iterator<Item = &'static Action> + use<> {
        self.sections.iter().copied().flatten()
    }
}

impl Action {
    pub fn all() -> impl Iterator<Item = &'static Action> {
        MENUS.iter().flat_map(|menu| menu.actions())
    }

    pub fn for_command(command: &Command) -> Option<&'static Action> {
        Action::all().find(|action| action.command == *command)
    }

    /// Its label without the ellipsis that promises a dialog.
    pub fn name(&self) -> &'static str {
        self.label.trim_end_matches('…')
    }

    /// Its keys in words, or nothing.
    pub fn keys_in_words(&self, is_mac: bool) -> String {
        match self.keys {
            None => String::new(),
            Some(keys) if keys.logical_key == Key::Questionmark => "?".to_owned(),
            Some(keys) => keys.format(&egui::ModifierNames::NAMES, is_mac),
        }
    }
}

/// Each topic with what can be done in it and how, for the key sheet and the manual.
pub fn key_sheet(is_mac: bool) -> Vec<(&'static str, Vec<(&'static str, String)>)> {
    let mut topics = Vec::new();
    for &(topic, gestures) in GESTURES {
        let rows = gestures.iter().map(|&(what, how)| (what, how.to_owned()));
        topics.push((topic, rows.collect()));
    }
    for menu in MENUS {
        let keyed = menu.actions().filter(|action| action.keys.is_some());
        let rows = keyed.map(|action| (action.name(), action.keys_in_words(is_mac)));
        topics.push((menu.title, rows.collect()));
    }
    topics
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn no_keys_have_two_meanings() {
        let mut seen = HashSet::new();
        for keys in Action::all().filter_map(|action| action.keys) {
            assert!(seen.insert(keys), "{keys:?}");
        }
    }

    #[test]
    fn docs_list_every_key() {
        let mut page = "# Keys\n\nPress `?` in the window to see this list. On macOS, use Cmd in place of Ctrl.\n".to_owned();
        for (topic, rows) in key_sheet(false) {
            page += &format!("\n## {topic}\n\n| Action | Keys |\n|---|---|\n");
            for (what, how) in rows {
                page += &format!("| {what} | {how} |\n");
            }
        }
        if std::env::var_os("RWXVIEW_WRITE_DOCS").is_some() {
            std::fs::write("docs/keys.md", &page).unwrap();
        }
        let stored = std::fs::read_to_string("docs/keys.md")
            .unwrap()
            .replace('\r', "");
        assert_eq!(stored, page, "run `RWXVIEW_WRITE_DOCS=1 cargo test docs`");
    }
}
