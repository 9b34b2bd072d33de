//! The dialog that chooses the format and the options of an export. The file is chosen after it.

use super::frame::{self, DialogOutcome, Pressed};
use crate::app::command::Command;
use crate::app::session::{
    Document, ExportChoices, ExportFormat, GltfChoices, PathPurpose, Session,
};
use crate::app::ui::widgets::weak;
use crate::output::Fit;
use crate::text::{counted, printable};
use egui::{DragValue, ScrollArea, Ui};
use std::ops::RangeInclusive;

const WIDTH: f32 = 460.0;
const FORMAT_GAP: f32 = 20.0;
const LIST_HEIGHT: f32 = 150.0;
/// The height of the title and the buttons, which stay in sight in a small window.
const FIXED_HEIGHT: f32 = 50.0;
const LENGTHS: RangeInclusive<f32> = 0.001..=100_000.0;
/// How much a length changes for each point that it is dragged.
const DRAG_SPEED: f32 = 0.01;

const FORMATS: [(ExportFormat, &str, &str); 3] = [
    (
        ExportFormat::Gltf,
        "glTF",
        "One .glb file with its textures, for Blender or a game engine.",
    ),
    (
        ExportFormat::Script,
        "Script",
        "An .rwx file that you can edit, with its images in a textures folder.",
    ),
    (
        ExportFormat::Zip,
        "Zip",
        "The script in a .zip for upload, with its images in a textures folder.",
    ),
];

pub fn show(
    choices: &mut ExportChoices,
    session: &Session,
    commands: &mut Vec<Command>,
    ui: &Ui,
) -> DialogOutcome {
    let Some(document) = session.viewed() else {
        return DialogOutcome::Closed;
    };
    let mut pressed = None;
    let outcome = frame::show_from_top("Export", WIDTH, ui, |ui| {
        let is_entered = frame::is_enter_pressed(ui);
        let options = ScrollArea::vertical().max_height(frame::room(ui).y - FIXED_HEIGHT);
        options.show(ui, |ui| {
            choose_format(&mut choices.format, ui);
            ui.separator();
            match choices.format {
                ExportFormat::Gltf => gltf_options(&mut choices.gltf, document, ui),
                ExportFormat::Script | ExportFormat::Zip => {
                    script_options(&mut choices.fit, document, ui);
                }
            }
        });
        pressed = frame::buttons("Save as…", ui);
        if is_entered {
            pressed = Some(Pressed::Confirm);
        }
    });
    if pressed == Some(Pressed::Confirm) {
        commands.push(Command::AskForPath(PathPurpose::ExportWith(
            choices.clone(),
        )));
    }
    match pressed {
        Some(_) => DialogOutcome::Closed,
        None => outcome,
    }
}

fn choose_format(chosen: &mut ExportFormat, ui: &mut Ui) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = FORMAT_GAP;
        for (format, name, _) in FORMATS {
            ui.radio_value(chosen, format, name);
        }
    });
    for (format, _, purpose) in FORMATS {
        if format == *chosen {
            ui.label(weak(purpose));
        }
    }
}

fn gltf_options(choices: &mut GltfChoices, document: &Document, ui: &mut Ui) {
    let usual_scale = document.model.format.metres_per_unit().unwrap_or(1.0) as f32;
    optional_length(&mut choices.scale, "Scale a unit to", usual_scale, ui);
    if document.has_film_strips {
        ui.checkbox(&mut choices.whole_film_strips, "Keep film strips whole")
            .on_hover_text("Otherwise only the first frame is written");
    }
    if document.hidden_count > 0 {
        let label = format!(
            "Leave out {}",
            counted(document.hidden_count, "hidden part")
        );
        ui.checkbox(&mut choices.without_hidden_parts, label);
    }
    choose_sequences(choices, document, ui);
}

fn choose_sequences(choices: &mut GltfChoices, document: &Document, ui: &mut Ui) {
    let playing = document.playback.as_ref().map(|playback| &playback.request);
    let mut others = Vec::new();
    for (index, choice) in document.sequences.iter().enumerate() {
        let is_playing = playing.is_some_and(|request| request.label == choice.label);
        if choice.item.is_some() && !is_playing {
            others.push(index);
        }
    }
    if playing.is_none() && others.is_empty() {
        return;
    }

    ui.separator();
    ui.horizontal(|ui| {
        ui.strong("Animations");
        if ui.small_button("All").clicked() {
            choices.with_playing_sequence = true;
            choices.other_sequences = others.clone();
        }
        if ui.small_button("None").clicked() {
            choices.with_playing_sequence = false;
            choices.other_sequences.clear();
        }
    });
    if let Some(request) = playing {
        let label = format!("{} (playing)", printable(&request.label));
        ui.checkbox(&mut choices.with_playing_sequence, label);
    }
    let row_height = ui.spacing().interact_size.y;
    let list = ScrollArea::vertical()
        .max_height(LIST_HEIGHT)
        .auto_shrink([false, true]);
    list.show_rows(ui, row_height, others.len(), |ui, rows| {
        for &index in &others[rows] {
            let label = printable(&document.sequences[index].label);
            tick_sequence(&mut choices.other_sequences, index, label, ui);
        }
    });
    ui.separator();
    ui.checkbox(&mut choices.in_place, "Walk in place")
        .on_hover_text("Leaves out travel along the ground");
}

/// `ticked` is kept in order.
fn tick_sequence(ticked: &mut Vec<usize>, index: usize, label: String, ui: &mut Ui) {
    let position = ticked.binary_search(&index);
    if ui.checkbox(&mut position.is_ok(), label).changed() {
        match position {
            Ok(position) => _ = ticked.remove(position),
            Err(position) => ticked.insert(position, index),
        }
    }
}

fn script_options(fit: &mut Fit, document: &Document, ui: &mut Ui) {
    let metres_per_unit = document.model.format.metres_per_unit().unwrap_or(1.0);
    let height = document
        .bounds
        .map_or(1.0, |bounds| bounds.size().y * metres_per_unit);
    optional_length(&mut fit.height, "Scale to a height of", height as f32, ui);
    ui.checkbox(&mut fit.ground, "Centre it and stand it on the ground");
}

/// A tick that allows a length in metres to be changed. Without the tick, the field shows the `usual` one.
fn optional_length(length: &mut Option<f32>, label: &str, usual: f32, ui: &mut Ui) {
    let mut is_chosen = length.is_some();
    let mut metres = length.unwrap_or(usual);
    ui.horizontal(|ui| {
        let tick = ui.checkbox(&mut is_chosen, label);
        let field = DragValue::new(&mut metres)
            .range(LENGTHS)
            .speed(DRAG_SPEED)
            .max_decimals(3)
            .suffix(" m");
        ui.add_enabled(is_chosen, field).labelled_by(tick.id);
    });
    *length = is_chosen.then_some(metres);
}
