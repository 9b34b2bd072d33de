//! Turns keys and dropped files into commands.

use crate::app::actions::Action;
use crate::app::command::{CameraCommand, Command, PlaybackCommand, UiCommand};
use crate::app::session::{MendCommand, Session};
use crate::camera::WalkInput;
use egui::{Context, Event, Id, InputState, Key, Modifiers, Popup};

/// While the user walks, these keys do nothing else.
const WALKING_KEYS: [Key; 10] = [
    Key::W,
    Key::A,
    Key::S,
    Key::D,
    Key::Q,
    Key::E,
    Key::ArrowUp,
    Key::ArrowDown,
    Key::ArrowLeft,
    Key::ArrowRight,
];

/// Who had the keyboard at the end of the last frame. By the start of the next, egui has already
/// taken the focus away for an Escape, which would then count twice.
#[derive(Default)]
pub struct Keyboard {
    focused: Option<Id>,
    has_popup: bool,
}

impl Keyboard {
    pub fn note_focus(&mut self, ctx: &Context) {
        self.focused = ctx.memory(|memory| memory.focused());
        self.has_popup = Popup::is_any_open(ctx);
    }

    /// Takes the keys that are commands out of the input, and leaves the rest to the panels.
    pub fn read(
        &self,
        session: &Session,
        has_dialog: bool,
        timeline: Option<Id>,
        commands: &mut Vec<Command>,
        ctx: &Context,
    ) {
        let timeline_has_focus = self.focused.is_some() && self.focused == timeline;
        let is_typing = self.has_popup || (self.focused.is_some() && !timeline_has_focus);
        let is_walking = session.viewed().is_some() && session.navigator.walker.is_some();

        ctx.input_mut(|input| {
            let dropped = std::mem::take(&mut input.raw.dropped_files);
            if !dropped.is_empty() {
                let paths = dropped.iter().map(|file| file.path().to_owned());
                commands.push(Command::Drop(paths.collect()));
            }

            if is_walking {
                let is_free = !has_dialog && !is_typing && !input.modifiers.command;
                let held = if is_free {
                    walk_input(input)
                } else {
                    WalkInput::default()
                };
                if held != session.navigator.walk_input {
                    commands.push(Command::Camera(CameraCommand::Steer(held)));
                }
            }

            input.events.retain(|event| {
                let &Event::Key {
                    key,
                    pressed: true,
                    modifiers,
                    ..
                } = event
                else {
                    return true;
                };
                let is_taken = is_typing || (is_walking && WALKING_KEYS.contains(&key));
                let is_function_key = matches!(key, Key::F1 | Key::F2);
                if is_taken && !modifiers.command && !is_function_key {
                    return true;
                }
                let command = match command_for(key, modifiers) {
                    Some(Command::Browse(step)) if timeline_has_focus => {
                        Command::Playback(PlaybackCommand::StepFrame(step))
                    }
                    // A text field has an Undo of its own.
                    Some(Command::Mend(MendCommand::Undo | MendCommand::Redo)) if is_typing => {
                        return true;
                    }
                    Some(command) => command,
                    None => return true,
                };
                // Behind a dialog, the only keys that work are those that turn the pages of the help.
                let is_help = matches!(command, Command::Ui(UiCommand::ShowHelp(_)))
                    && session.question.is_none();
                if (has_dialog && !is_help) || !command.is_available(session) {
                    return true;
                }
                commands.push(command);
                false
            });
        });
    }
}

fn command_for(key: Key, modifiers: Modifiers) -> Option<Command> {
    let matching = Action::all().filter(|action| {
        action.keys.is_some_and(|keys| {
            keys.logical_key == key && modifiers.matches_logically(keys.modifiers)
        })
    });
    // Elsewhere Ctrl+Shift+Z is Redo, so it must not pass for Undo.
    if key == Key::Z && modifiers.command && modifiers.shift {
        return command_for(Key::Y, Modifiers::COMMAND);
    }
    // Shift may be part of typing the key, so it only decides between two actions that differ by it.
    let best =
        matching.max_by_key(|action| action.keys.is_some_and(|keys| keys.modifiers.shift))?;
    Some(best.command.clone())
}

fn walk_input(input: &InputState) -> WalkInput {
    let held = |keys: &[Key]| f64::from(keys.iter().any(|&key| input.key_down(key)));
    WalkInput {
        forward: held(&[Key::W, Key::ArrowUp]) - held(&[Key::S, Key::ArrowDown]),
        right: held(&[Key::D]) - held(&[Key::A]),
        up: held(&[Key::E]) - held(&[Key::Q]),
        turn_right: held(&[Key::ArrowRight]) - held(&[Key::ArrowLeft]),
        runs: input.modifiers.shift,
    }
}
