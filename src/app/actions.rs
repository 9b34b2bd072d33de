//! The one table of actions. It feeds the menus, the keys and the key sheet.

use super::settings::Switch;
use crate::camera::ViewPreset;
use egui::{Key, KeyboardShortcut, Modifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Back,
    Forward,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Open,
    OpenFolder,
    TypePath,
    Reload,
    Browse(Step),
    Gallery,
    Edit,
    ChooseEditor,
    AddTextureFolder,
    Export,
    SaveScreenshot,
    CopyScreenshot,
    Close,
    Quit,
    Fit,
    FitSelection,
    Look(ViewPreset),
    Toggle(Switch),
    LightAndBackground,
    Find,
    GoToLine(Step),
    GoToProblem(Step),
    CopyProblems,
    Hide,
    Solo,
    ShowAll,
    Deselect,
    OpenSequence,
    Play,
    Rest,
    Keys,
}

pub struct Entry {
    pub action: Action,
    pub label: &'static str,
    pub keys: Option<KeyboardShortcut>,
}

pub struct Menu {
    pub title: &'static str,
    /// A line is drawn between sections.
    pub sections: &'static [&'static [Entry]],
}

const fn plain(action: Action, label: &'static str) -> Entry {
    Entry {
        action,
        label,
        keys: None,
    }
}

const fn keyed(action: Action, label: &'static str, modifiers: Modifiers, key: Key) -> Entry {
    Entry {
        action,
        label,
        keys: Some(KeyboardShortcut::new(modifiers, key)),
    }
}

const BARE: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const COMMAND: Modifiers = Modifiers::COMMAND;
const COMMAND_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

use Action::*;

pub const MENUS: &[Menu] = &[
    Menu {
        title: "File",
        sections: &[
            &[
                keyed(Open, "Open…", COMMAND, Key::O),
                keyed(OpenFolder, "Open folder…", COMMAND_SHIFT, Key::O),
                keyed(TypePath, "Type a path…", COMMAND, Key::L),
            ],
            &[
                keyed(Browse(Step::Back), "Previous model", BARE, Key::ArrowLeft),
                keyed(Browse(Step::Forward), "Next model", BARE, Key::ArrowRight),
                keyed(Gallery, "Gallery", COMMAND, Key::G),
            ],
            &[
                keyed(Edit, "Open in editor", COMMAND, Key::E),
                plain(ChooseEditor, "Choose editor…"),
                keyed(Reload, "Reload", COMMAND, Key::R),
                plain(AddTextureFolder, "Add texture folder…"),
            ],
            &[
                keyed(Export, "Export as glTF…", COMMAND_SHIFT, Key::E),
                keyed(SaveScreenshot, "Save screenshot…", COMMAND, Key::P),
                keyed(CopyScreenshot, "Copy screenshot", COMMAND_SHIFT, Key::P),
            ],
            &[
                keyed(Close, "Close", COMMAND, Key::W),
                keyed(Quit, "Quit", COMMAND, Key::Q),
            ],
        ],
    },
    Menu {
        title: "Camera",
        sections: &[
            &[
                keyed(Fit, "Fit", BARE, Key::F),
                keyed(FitSelection, "Fit selection", SHIFT, Key::F),
            ],
            &[
                keyed(Look(ViewPreset::Front), "Front", BARE, Key::Num1),
                keyed(Look(ViewPreset::Back), "Back", BARE, Key::Num2),
                keyed(Look(ViewPreset::Right), "Right", BARE, Key::Num3),
                keyed(Look(ViewPreset::Left), "Left", BARE, Key::Num4),
                keyed(Look(ViewPreset::Top), "Top", BARE, Key::Num7),
                keyed(Look(ViewPreset::Bottom), "Bottom", BARE, Key::Num8),
                keyed(Look(ViewPreset::Iso), "From a corner", BARE, Key::Num0),
            ],
            &[
                keyed(
                    Toggle(Switch::Orthographic),
                    "Orthographic",
                    BARE,
                    Key::Num5,
                ),
                keyed(Toggle(Switch::Turntable), "Turntable", BARE, Key::R),
            ],
        ],
    },
    Menu {
        title: "View",
        sections: &[
            &[
                keyed(Toggle(Switch::Sidebar), "Outline", BARE, Key::O),
                keyed(Toggle(Switch::Source), "Source", BARE, Key::S),
                keyed(Toggle(Switch::Problems), "Problems", BARE, Key::P),
            ],
            &[
                keyed(Toggle(Switch::Grid), "Ground grid", BARE, Key::G),
                keyed(Toggle(Switch::Axes), "Origin axes", BARE, Key::A),
                plain(Toggle(Switch::Gizmo), "Orientation gizmo"),
                keyed(Toggle(Switch::Bounds), "Bounding box", BARE, Key::B),
            ],
            &[
                keyed(Toggle(Switch::Edges), "Edges", BARE, Key::E),
                keyed(Toggle(Switch::Normals), "Normals", BARE, Key::N),
                keyed(Toggle(Switch::Backs), "Back faces in pink", BARE, Key::K),
                keyed(
                    Toggle(Switch::VertexNumbers),
                    "Vertex numbers",
                    BARE,
                    Key::V,
                ),
            ],
            &[
                keyed(Toggle(Switch::Textures), "Textures", BARE, Key::T),
                plain(Toggle(Switch::FilmStrips), "Film strips"),
                plain(Toggle(Switch::Billboards), "Billboards"),
            ],
            &[keyed(
                LightAndBackground,
                "Light, background and theme…",
                BARE,
                Key::L,
            )],
        ],
    },
    Menu {
        title: "Select",
        sections: &[
            &[
                keyed(Find, "Find in source", COMMAND, Key::F),
                keyed(GoToLine(Step::Forward), "Next line", BARE, Key::ArrowDown),
                keyed(GoToLine(Step::Back), "Previous line", BARE, Key::ArrowUp),
                keyed(GoToProblem(Step::Forward), "Next problem", BARE, Key::F8),
                keyed(GoToProblem(Step::Back), "Previous problem", SHIFT, Key::F8),
                keyed(CopyProblems, "Copy problems", COMMAND_SHIFT, Key::C),
            ],
            &[
                keyed(Hide, "Hide selection", BARE, Key::H),
                keyed(Solo, "Hide all else", SHIFT, Key::H),
                keyed(ShowAll, "Show all", BARE, Key::U),
            ],
            &[keyed(Deselect, "Select nothing", BARE, Key::Escape)],
        ],
    },
    Menu {
        title: "Animate",
        sections: &[
            &[
                plain(OpenSequence, "Open sequence…"),
                keyed(Play, "Play or pause", BARE, Key::Space),
                keyed(Rest, "Rest pose", BARE, Key::Backspace),
            ],
            &[
                plain(Toggle(Switch::Loop), "Loop"),
                keyed(Toggle(Switch::InPlace), "Walk in place", BARE, Key::W),
                keyed(Toggle(Switch::Skeleton), "Skeleton", BARE, Key::J),
            ],
        ],
    },
    Menu {
        title: "Help",
        sections: &[&[keyed(Keys, "Keys and mouse", BARE, Key::Questionmark)]],
    },
];

impl Menu {
    pub fn entries(&self) -> impl Iterator<Item = &'static Entry> + use<> {
        self.sections.iter().copied().flatten()
    }
}

impl Action {
    fn entry(self) -> Option<&'static Entry> {
        MENUS
            .iter()
            .flat_map(Menu::entries)
            .find(|entry| entry.action == self)
    }

    pub fn label(self) -> &'static str {
        self.entry().map_or("", |entry| entry.label)
    }

    /// Its keys in words, or nothing.
    pub fn keys(self, ctx: &egui::Context) -> String {
        match self.entry().and_then(|entry| entry.keys) {
            None => String::new(),
            Some(keys) if keys.logical_key == Key::Questionmark => "?".to_owned(),
            Some(keys) => keys.format(&egui::ModifierNames::NAMES, ctx.os().is_mac()),
        }
    }

    /// Takes the actions whose keys were pressed out of the input. While the user types, bare keys are left to that.
    pub fn take_pressed(ctx: &egui::Context) -> Vec<Action> {
        let is_typing = ctx.egui_wants_keyboard_input() || ctx.any_popup_open();
        let mut pressed = Vec::new();
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                let &egui::Event::Key {
                    key,
                    pressed: true,
                    modifiers,
                    ..
                } = event
                else {
                    return true;
                };
                let keyed = MENUS
                    .iter()
                    .flat_map(Menu::entries)
                    .filter_map(|entry| Some((entry.action, entry.keys?)));
                let matching = keyed.filter(|(_, keys)| {
                    keys.logical_key == key
                        && modifiers.matches_logically(keys.modifiers)
                        && (keys.modifiers.command || !is_typing)
                });
                // Shift may be part of typing the key, so it only decides where two entries differ by it.
                let best = matching.max_by_key(|(_, keys)| keys.modifiers.shift);
                pressed.extend(best.map(|(action, _)| action));
                best.is_none()
            });
        });
        pressed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_keys_have_two_meanings() {
        let keys: Vec<_> = MENUS
            .iter()
            .flat_map(Menu::entries)
            .filter_map(|entry| entry.keys)
            .collect();
        assert_eq!(
            keys.iter().collect::<std::collections::HashSet<_>>().len(),
            keys.len()
        );
    }
}
