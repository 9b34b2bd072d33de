//! The facts about what is selected, each linked to the line that made it so.

use super::widgets::{self, Icon, weak};
use crate::app::actions::Action;
use crate::app::facts::{self, Fact};
use crate::app::selection::Choice;
use crate::app::settings::Switch;
use crate::app::state::App;
use crate::app::theme::{self, Palette};
use egui::{
    Align, Align2, Area, Frame, Id, Layout, Panel, Rect, RichText, ScrollArea, Ui, UiBuilder, vec2,
};

const ROW: f32 = 18.0;
const HEADER: f32 = 32.0;

/// Puts it under the source. Its height never depends on the selection, or lines would move under the pointer.
pub fn dock(app: &mut App, ui: &mut Ui) {
    if app
        .viewed()
        .is_some_and(|document| document.selection.is_some())
    {
        let room = ui.available_height();
        let panel = Panel::bottom("inspector")
            .resizable(true)
            .frame(Frame::new().fill(Palette::of(ui).panel));
        let panel = panel
            .default_size((room * 0.45).min(HEADER + 14.5 * ROW))
            .size_range(HEADER..=(room * 0.6).max(HEADER));
        panel.show(ui, |ui| show(app, ui));
    }
}

/// Puts it over a corner of the view.
pub fn float(app: &mut App, ui: &Ui, view: Rect) {
    let Some(document) = app.viewed() else { return };
    let Some(selection) = &document.selection else {
        return;
    };
    let height = HEADER + 10.0 + ROW * (facts::about(document, selection).1.len() + 1) as f32;
    let place = Area::new(Id::unique("inspector"))
        .fixed_pos(view.left_top() + vec2(10.0, 10.0))
        .fade_in(false);
    place.show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).inner_margin(0).show(ui, |ui| {
            ui.set_width(290.0);
            ui.set_height(height.min(view.height() - 24.0));
            show(app, ui);
        });
    });
}

fn show(app: &mut App, ui: &mut Ui) {
    let is_source_shown = app.settings.is_on(Switch::Source);
    let Some(document) = &mut app.document else {
        return;
    };
    let Some(selection) = &document.selection else {
        return;
    };
    let ((title, facts), own, mut followed) =
        (facts::about(document, selection), selection.line, None);
    widgets::header(ui, |ui| {
        app.asked.extend(
            Icon::Close
                .button(ui, Action::Deselect.label())
                .clicked()
                .then_some(Action::Deselect),
        );
        for (action, label) in [
            (Action::Solo, "Solo"),
            (Action::Hide, "Hide"),
            (Action::FitSelection, "Fit"),
        ] {
            if selection.node().is_some()
                && widgets::with_keys(widgets::flat_button(ui, weak(label)), action).clicked()
            {
                app.asked.push(action);
            }
        }
        widgets::from_left(ui, |ui| {
            ui.add_space(4.0);
            ui.add(egui::Label::new(title).truncate());
        });
    });
    ScrollArea::vertical()
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add_space(3.0);
            if !is_source_shown {
                let text = document
                    .model
                    .sources
                    .excerpt(document.model.sources.range_of_line(own).start)
                    .text;
                let fact = Fact {
                    name: "Source",
                    value: text.trim().to_owned(),
                    swatch: None,
                    line: Some(own),
                };
                followed = row(ui, &fact).then_some(own);
            }
            for fact in &facts {
                followed = if row(ui, fact) { fact.line } else { followed };
            }
        });
    if let Some(line) = followed {
        app.settings.set(Switch::Source, true);
        if line != own {
            document.select(Some(Choice::Line(line)));
        }
    }
}

/// Tells whether its link was followed.
fn row(ui: &mut Ui, fact: &Fact) -> bool {
    let (palette, (_, rect)) = (
        Palette::of(ui),
        ui.allocate_space(vec2(ui.available_width(), ROW)),
    );
    let (name, mut value) = rect
        .shrink2(vec2(10.0, 0.0))
        .split_left_right_at_x(rect.left() + 92.0);
    widgets::paint_line(
        ui,
        name,
        Align2::LEFT_CENTER,
        fact.name,
        theme::small(),
        palette.weak,
    );
    let link = fact.line.map(|line| {
        let mut ui = ui.new_child(
            UiBuilder::new()
                .id_salt(fact.name)
                .max_rect(value)
                .layout(Layout::right_to_left(Align::Center)),
        );
        let text = format!("line {}", line.number());
        ui.link(RichText::new(&text).small())
            .accessible_name(format!("{} {text}", fact.name))
    });
    value.max.x = link
        .as_ref()
        .map_or(value.right(), |link| link.rect.left() - 6.0);
    if let Some(color) = fact.swatch {
        let swatch = Rect::from_center_size(value.left_center() + vec2(6.0, 0.0), vec2(12.0, 12.0));
        ui.painter().rect(
            swatch,
            2,
            color,
            (1.0, palette.line),
            egui::StrokeKind::Outside,
        );
        value.min.x += 18.0;
    }
    let (_, is_cut) = widgets::paint_line(
        ui,
        value,
        Align2::LEFT_CENTER,
        &fact.value,
        theme::small(),
        palette.text,
    );
    let response = ui.interact(value, ui.scope_id().with(fact.name), egui::Sense::hover());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(
            egui::Role::Label,
            true,
            format!("{}: {}", fact.name, fact.value),
        )
    });
    if is_cut {
        response.on_hover_text(&fact.value);
    }
    link.is_some_and(|link| link.clicked())
}
