//! Moving through the tiles, selecting them and opening one with the keyboard.

use super::{Cells, push};
use crate::app::command::{Command, GalleryCommand};
use crate::app::session::{Gallery, Selecting};
use egui::{Key, Modifiers, Popup, Ui};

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
    let take = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
    if take(Modifiers::COMMAND, Key::A) {
        push(commands, GalleryCommand::SelectAll);
    }
    if take(Modifiers::NONE, Key::Escape) {
        push(commands, GalleryCommand::SelectNone);
    }

    let cursor = gallery.cursor_position();
    if let Some(tile) = cursor.and_then(|position| gallery.listed_tile(position)) {
        if take(Modifiers::NONE, Key::Enter) {
            commands.push(Command::OpenModel(tile.path.clone()));
        }
        if take(Modifiers::COMMAND, Key::Space) || take(Modifiers::NONE, Key::Space) {
            push(
                commands,
                GalleryCommand::Select(tile.path.clone(), Selecting::Toggle),
            );
        }
    }

    let row = cells.columns as isize;
    let page = row * (cells.rows_in_sight as isize).max(1);
    let steps = [
        (Key::ArrowLeft, -1),
        (Key::ArrowRight, 1),
        (Key::ArrowUp, -row),
        (Key::ArrowDown, row),
        (Key::PageUp, -page),
        (Key::PageDown, page),
        (Key::Home, isize::MIN),
        (Key::End, isize::MAX),
    ];
    // A key with Shift also counts as the plain key, so it is taken first.
    let manners = [
        (Modifiers::SHIFT, Selecting::Extend),
        (Modifiers::COMMAND, Selecting::Keep),
        (Modifiers::NONE, Selecting::Only),
    ];
    let last = gallery.listed.len().saturating_sub(1);
    let mut position = cursor;
    for (key, step) in steps {
        for (modifiers, selecting) in manners {
            let presses = ui.input_mut(|input| input.count_and_consume_key(modifiers, key));
            for _ in 0..presses {
                let next = match (position, key) {
                    (Some(position), _) => position.saturating_add_signed(step).min(last),
                    (None, Key::Home) => 0,
                    (None, Key::End) => last,
                    (None, _) => first_in_sight.min(last),
                };
                position = Some(next);
                if let Some(tile) = gallery.listed_tile(next) {
                    push(
                        commands,
                        GalleryCommand::Select(tile.path.clone(), selecting),
                    );
                }
            }
        }
    }
}
