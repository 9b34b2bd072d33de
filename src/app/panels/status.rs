//! The status bar.

use super::widgets::{flat_button, from_left, severity_chip, weak, with_keys};
use crate::app::actions::Action;
use crate::app::panels::prompts::Prompt;
use crate::app::settings::Switch;
use crate::app::state::App;
use crate::problem::Severity;
use crate::text::{counted, grouped, printable};
use egui::{Align, Label, Layout, RichText, Ui};

pub fn show(app: &mut App, ui: &mut Ui) {
    let Some(document) = &app.document else {
        return;
    };
    let (model, problems) = (&document.model, &document.problems);
    ui.allocate_ui_with_layout(
        [ui.available_width(), 22.0].into(),
        Layout::right_to_left(Align::Center),
        |ui| {
            let toggle = Action::Toggle(Switch::Problems);
            let mut buttons = Vec::new();
            for severity in Severity::ALL
                .into_iter()
                .rev()
                .filter(|&severity| problems.count(severity) > 0)
            {
                buttons.push(severity_chip(
                    ui,
                    severity,
                    RichText::new(grouped(problems.count(severity) as u64)).small(),
                ));
            }
            if buttons.is_empty() {
                buttons.push(flat_button(ui, weak("No problems")));
            }
            app.asked.extend(
                buttons
                    .into_iter()
                    .any(|button| with_keys(button, toggle).clicked())
                    .then_some(toggle),
            );

            if document.hidden_count > 0 {
                let hidden =
                    RichText::new(format!("{} hidden", counted(document.hidden_count, "part")))
                        .small();
                app.asked.extend(
                    with_keys(ui.button(hidden), Action::ShowAll)
                        .clicked()
                        .then_some(Action::ShowAll),
                );
            }
            from_left(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 14.0;
                let name = RichText::new(printable(&document.request.origin.file_name())).small();
                ui.add(Label::new(name).truncate())
                    .on_hover_text(printable(&model.sources.main().name));
                if let (Some(entry), [_, _, ..]) =
                    (&model.provenance.entry, model.provenance.entries.as_slice())
                    && ui
                        .link(RichText::new(printable(entry)).small())
                        .on_hover_text("Pick another model")
                        .clicked()
                {
                    app.prompt = Some(Prompt::Entry(Default::default()));
                }
                let counts = model.counts();
                let kinds = [
                    (counts.triangles, "triangle"),
                    (counts.lines, "line"),
                    (counts.points, "point"),
                ];
                for (count, noun) in kinds
                    .into_iter()
                    .filter(|&(count, noun)| count > 0 || noun == "triangle")
                {
                    ui.label(weak(counted(count, noun)));
                }
                if let Some(bounds) = document.bounds {
                    ui.add(Label::new(weak(model.format.describe_size(bounds.size()))).truncate());
                }
            });
        },
    );
}
