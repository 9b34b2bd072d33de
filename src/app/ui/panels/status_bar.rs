//! The status bar: the model's name, figures and problems.

use crate::app::command::{Command, SelectCommand};
use crate::app::session::{Document, Session, Switch};
use crate::app::ui::widgets::{flat_button, from_left, on_click, severity_chip, weak};
use crate::problem::Severity;
use crate::text::{Encoding, counted, grouped, printable};
use egui::{Align, Label, Layout, RichText, Ui, vec2};

const HEIGHT: f32 = 22.0;

pub fn show(session: &Session, document: &Document, commands: &mut Vec<Command>, ui: &mut Ui) {
    let size = vec2(ui.available_width(), HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        problem_counts(document, commands, ui);
        if document.hidden_count > 0 {
            let text = RichText::new(format!("{} hidden", counted(document.hidden_count, "part")));
            on_click(
                ui.button(text.small()),
                Command::Select(SelectCommand::ShowAll),
                commands,
            );
        }
        if session.options.encoding != Encoding::default() {
            on_click(
                flat_button(ui, weak(session.options.encoding.name())),
                Command::ChooseEncoding,
                commands,
            );
        }
        from_left(ui, |ui| figures(document, commands, ui));
    });
}

fn problem_counts(document: &Document, commands: &mut Vec<Command>, ui: &mut Ui) {
    let toggle = Command::toggle(Switch::Problems);
    if document.problems.list().is_empty() {
        on_click(flat_button(ui, weak("No problems")), toggle, commands);
        return;
    }
    for severity in Severity::ALL.into_iter().rev() {
        let count = document.problems.count(severity);
        if count > 0 {
            let text = RichText::new(grouped(count as u64)).small();
            on_click(severity_chip(ui, severity, text), toggle.clone(), commands);
        }
    }
}

fn figures(document: &Document, commands: &mut Vec<Command>, ui: &mut Ui) {
    let model = &document.model;
    ui.spacing_mut().item_spacing.x = 14.0;
    let name = RichText::new(printable(&document.request.origin.file_name())).small();
    ui.add(Label::new(name).truncate())
        .on_hover_text(printable(&model.sources.main().name));
    if let Some(entry) = &model.provenance.entry
        && model.provenance.entries.len() > 1
    {
        let link = ui.link(RichText::new(printable(entry)).small());
        on_click(
            link.on_hover_text("Pick another model"),
            Command::ChooseEntry,
            commands,
        );
    }

    let counts = model.counts();
    ui.label(weak(counted(counts.triangles, "triangle")));
    for (count, noun) in [(counts.lines, "line"), (counts.points, "point")] {
        if count > 0 {
            ui.label(weak(counted(count, noun)));
        }
    }
    if let Some(bounds) = document.bounds {
        ui.add(Label::new(weak(model.format.describe_size(bounds.size()))).truncate());
    }
}
