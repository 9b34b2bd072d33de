//! The help's reference of script commands, which is the table of commands with a search field.

use crate::app::ui::theme::{self, Palette};
use crate::app::ui::widgets::{self, weak};
use crate::rwx::{CommandKind, CommandSpec};
use egui::{Align, Layout, RichText, Ui, vec2};

const NAME_WIDTH: f32 = 190.0;
const ROW_GAP: f32 = 6.0;

#[derive(Default)]
pub struct ReferenceState {
    query: String,
}

pub fn search_field(state: &mut ReferenceState, ui: &mut Ui) {
    let width = ui.available_width();
    let field = widgets::field(ui, &mut state.query, "Search the commands", width);
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
}

pub fn show(state: &ReferenceState, ui: &mut Ui) {
    let query = state.query.to_lowercase();
    let mut family = None;
    for command in CommandKind::ALL {
        let spec = command.spec();
        if !matches(spec, &query) {
            continue;
        }
        if family != Some(spec.family) {
            family = Some(spec.family);
            ui.add_space(ROW_GAP);
            ui.label(RichText::new(spec.family).color(Palette::of(ui).accent));
        }
        row(spec, ui);
        ui.add_space(ROW_GAP);
    }
    if family.is_none() {
        ui.label(weak("No command matches."));
    }
}

/// Whether each word of a query in lower case stands somewhere in a command's row.
fn matches(spec: &CommandSpec, query: &str) -> bool {
    let spellings = spec.spellings.join(" ");
    let usage = spec.syntax.usage();
    let row = format!("{spellings} {usage} {} {}", spec.meaning, spec.family).to_lowercase();
    query.split_whitespace().all(|word| row.contains(word))
}

fn row(spec: &CommandSpec, ui: &mut Ui) {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.allocate_ui_with_layout(vec2(NAME_WIDTH, 0.0), Layout::top_down(Align::Min), |ui| {
            ui.set_width(NAME_WIDTH);
            ui.label(RichText::new(spec.name()).font(theme::code()).strong());
            for other in &spec.spellings[1..] {
                ui.label(weak(format!("or {other}")));
            }
        });
        ui.vertical(|ui| {
            ui.label(spec.meaning);
            ui.label(weak(format!("Takes {}.", spec.syntax.usage())));
        });
    });
}
