//! Moving through the tiles, selecting them and opening one with the keyboard.

use super::{Cells, push};
use crate::app::command::{Command, GalleryCommand};
use crate::app::session::{Gallery, Selecting};
use egui::{Event, Key, Modifiers, Popup, Ui};

/// Whether no field, button, menu or dialog is taking keys.
pub fn is_keyboard_free(ui: &Ui) -> bool {
    let is_taken =
        ui.memory(|memory| memory.focused().is_some() || memory.top_modal_layer().is_some());
    !is_taken && !Popup::is_any_open(ui.ctx())
}

pub fn read(
    gallery: &Gallery,
    cells: Cells,
    first_in_sight: usize,
    commands: &mut Vec<Command>,
    ui: &Ui,
) {
    let mut cursor = gallery.cursor_position();
    // Several keys may come in one frame, and each starts from where the one before left the cursor.
    let mut take_key = |key: Key, modifiers: Modifiers| {
        let tile = cursor.and_then(|position| gallery.listed_tile(position));
        match (key, tile) {
            (Key::A, _) if modifiers.command => push(commands, GalleryCommand::SelectAll),
            (Key::Escape, _) => push(commands, GalleryCommand::SelectNone),
            (Key::Enter, Some(tile)) => commands.push(Command::OpenModel(tile.path.clone())),
            (Key::Space, Some(tile)) => push(
                commands,
                GalleryCommand::Select(tile.path.clone(), Selecting::Toggle),
            ),
            _ => {
                let Some(step) = step_of(key, cells) else {
                    return false;
                };
                let next = match (cursor, key) {
                    (Some(position), _) => position.saturating_add_signed(step),
                    (None, Key::Home | Key::End) => 0_usize.saturating_add_signed(step),
                    (None, _) => first_in_sight,
                };
                let next = next.min(gallery.listed.len().saturating_sub(1));
                if let Some(tile) = gallery.listed_tile(next) {
                    cursor = Some(next);
                    push(
                        commands,
                        GalleryCommand::Select(tile.path.clone(), selecting_with(modifiers)),
                    );
                }
            }
        }
        true
    };
    ui.input_mut(|input| {
        input.events.retain(|event| match *event {
            Event::Key {
                key,
                pressed: true,
                modifiers,
                ..
            } => !take_key(key, modifiers),
            _ => true,
        });
    });
}

/// How many tiles a key moves the cursor on.
fn step_of(key: Key, cells: Cells) -> Option<isize> {
    let row = cells.columns as isize;
    let page = row * (cells.rows_in_sight as isize).max(1);
    match key {
        Key::ArrowLeft => Some(-1),
        Key::ArrowRight => Some(1),
        Key::ArrowUp => Some(-row),
        Key::ArrowDown => Some(row),
        Key::PageUp => Some(-page),
        Key::PageDown => Some(page),
        Key::Home => Some(isize::MIN),
        Key::End => Some(isize::MAX),
        _ => None,
    }
}

fn selecting_with(modifiers: Modifiers) -> Selecting {
    if modifiers.shift {
        Selecting::Extend
    } else if modifiers.command {
        Selecting::Keep
    } else {
        Selecting::Only
    }
}
