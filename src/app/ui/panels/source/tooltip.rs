//! The tooltip of a source line: its problems, and what its commands take and mean.

use super::line::SourceLine;
use crate::app::ui::widgets::{sentence, weak};
use crate::model::Format;
use crate::rwx::{self, CommandKind};
use egui::{Response, Ui};

const MOST_PROBLEMS: usize = 5;
const MOST_COMMANDS: usize = 3;

pub fn show(response: Response, line: &SourceLine<'_>) {
    if !response.hovered() {
        return;
    }
    let commands = commands_on(line);
    if line.problems.is_empty() && commands.is_empty() {
        return;
    }
    response.on_hover_ui_at_pointer(|ui| {
        ui.set_max_width(ui.spacing().tooltip_width);
        for problem in line.problems.iter().take(MOST_PROBLEMS) {
            ui.label(sentence(ui, &problem.message));
        }
        for (index, &command) in commands.iter().enumerate() {
            if index > 0 || !line.problems.is_empty() {
                ui.separator();
            }
            explain(command, ui);
        }
    });
}

fn commands_on(line: &SourceLine<'_>) -> Vec<CommandKind> {
    let written = match line.format {
        Format::Rwx => rwx::commands_on(line.text),
        Format::Xpgl(_) => Vec::new(),
    };
    let mut kinds: Vec<_> = written.iter().map(|command| command.kind).collect();
    kinds.dedup();
    kinds.truncate(MOST_COMMANDS);
    kinds
}

fn explain(command: CommandKind, ui: &mut Ui) {
    let spec = command.spec();
    let usage = format!("`{}` takes {}.", spec.name(), spec.syntax.usage());
    ui.label(sentence(ui, &usage));
    ui.label(weak(spec.meaning));
}
