//! The two strips above the gallery: what it holds and what can be saved, then its filters and order.

use super::{GalleryState, Layout, push, textures};
use crate::app::command::{Command, GalleryCommand, SettingCommand};
use crate::app::session::{
    Column, Gallery, GalleryOutput, GalleryPage, GallerySaving, PathPurpose, Session, Settings,
    SortOrder, StatusFilter, Switch, TILE_SIDE_RANGE,
};
use crate::app::ui::widgets::{self, Icon, menu_item, on_click, weak};
use crate::collection::TextureUsage;
use crate::text::{counted, grouped};
use egui::{Button, ComboBox, Key, Label, ProgressBar, Slider, Ui};
use std::time::Duration;

const CHOOSER_WIDTH: f32 = 140.0;
const CHOOSER_HEIGHT: f32 = 380.0;
const SLIDER_WIDTH: f32 = 80.0;
const WIDEST_FIELD: f32 = 320.0;
const PROGRESS_WIDTH: f32 = 130.0;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);
/// The folder's name may take this share of the room that the buttons leave.
const TITLE_SHARE: f32 = 0.35;
const FILTER_HELP: &str = "\
Type part of a name, or a wildcard such as wall_*.
texture:brick lists the models that use a texture.
problem:missing lists those with such a problem.";

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Models(Layout),
    Textures,
}

pub fn show(
    state: &mut GalleryState,
    session: &Session,
    gallery: &Gallery,
    commands: &mut Vec<Command>,
    ui: &mut Ui,
) {
    widgets::header(ui, |ui| {
        match &gallery.saving {
            Some(saving) => saving_progress(saving, commands, ui),
            None => save_menu(session, gallery, commands, ui),
        }
        ui.separator();
        tabs(&session.settings, gallery, commands, ui);
        widgets::from_left(ui, |ui| counts(gallery, ui));
    });
    widgets::header(ui, |ui| match gallery.page {
        GalleryPage::Models => model_controls(state, &session.settings, gallery, commands, ui),
        GalleryPage::Textures => texture_controls(state, gallery, commands, ui),
    });
}

fn save_menu(session: &Session, gallery: &Gallery, commands: &mut Vec<Command>, ui: &mut Ui) {
    let export = match gallery.selected_model_count() {
        0 => "Selected models as glTF…".to_owned(),
        count => format!("{} as glTF…", counted(count, "selected model")),
    };
    let outputs = [
        (export.as_str(), GalleryOutput::Models),
        ("Listed models as CSV…", GalleryOutput::Csv),
        ("Catalogue of all models…", GalleryOutput::Catalog),
    ];
    ui.menu_button("Export", |ui| {
        for (label, output) in outputs {
            menu_item(
                label,
                Command::AskForPath(PathPurpose::Gallery(output)),
                session,
                commands,
                ui,
            );
        }
    });
}

fn saving_progress(saving: &GallerySaving, commands: &mut Vec<Command>, ui: &mut Ui) {
    let cancel = Icon::Close.button(ui, "Stop saving");
    on_click(
        cancel,
        Command::Gallery(GalleryCommand::CancelSaving),
        commands,
    );
    let title = match saving.save.output {
        GalleryOutput::Models => "Exporting",
        GalleryOutput::Catalog | GalleryOutput::Csv => "Saving",
    };
    let fraction = saving.progress.fraction();
    let text = format!("{title} {:.0}%", fraction * 100.0);
    ui.add(
        ProgressBar::new(fraction)
            .desired_width(PROGRESS_WIDTH)
            .text(text),
    );
    ui.ctx().request_repaint_after(PROGRESS_INTERVAL);
}

fn tabs(settings: &Settings, gallery: &Gallery, commands: &mut Vec<Command>, ui: &mut Ui) {
    let mut tab = match gallery.page {
        GalleryPage::Models => Tab::Models(Layout::of(settings)),
        GalleryPage::Textures => Tab::Textures,
    };
    // The strip is filled from the right.
    let tabs = [
        (Tab::Textures, "Textures"),
        (Tab::Models(Layout::List), "List"),
        (Tab::Models(Layout::Grid), "Grid"),
    ];
    if !ui.scope(|ui| widgets::tabs(ui, &mut tab, &tabs)).inner {
        return;
    }
    let page = match tab {
        Tab::Models(layout) => {
            if layout != Layout::of(settings) {
                commands.push(Command::toggle(Switch::GalleryList));
            }
            GalleryPage::Models
        }
        Tab::Textures => GalleryPage::Textures,
    };
    push(commands, GalleryCommand::ShowPage(page));
}

fn counts(gallery: &Gallery, ui: &mut Ui) {
    ui.add_space(2.0);
    ui.scope(|ui| {
        ui.set_max_width(ui.available_width() * TITLE_SHARE);
        ui.add(Label::new(&gallery.title).truncate());
    });
    if gallery.is_listing {
        ui.label(weak("Looking for models…"));
        return;
    }
    let totals = &gallery.totals;
    match (gallery.page, &gallery.textures.entries) {
        (GalleryPage::Textures, Some(entries)) => {
            ui.label(weak(part_of(
                gallery.textures.listed.len(),
                entries.len(),
                "texture",
            )));
        }
        _ => {
            ui.label(weak(part_of(totals.listed_models, totals.models, "model")));
        }
    }
    if !gallery.selection.paths.is_empty() && gallery.page == GalleryPage::Models {
        ui.label(weak("·"));
        ui.label(weak(format!(
            "{} selected",
            grouped(gallery.selected_model_count() as u64)
        )));
    }
    if !gallery.is_complete() {
        ui.label(weak("·"));
        ui.label(weak(format!(
            "{}% checked",
            totals.checked * 100 / gallery.tiles.len()
        )));
    } else if totals.passed_over.count() > 0 {
        ui.label(weak("·"));
        let files = counted(totals.passed_over.count(), "file");
        let label = Label::new(weak(format!("{files} passed over"))).truncate();
        ui.add(label.show_tooltip_when_elided(false))
            .on_hover_text(totals.passed_over.to_string().trim_end());
    }
}

/// As in "12 of 300 models".
fn part_of(listed: usize, total: usize, noun: &str) -> String {
    if listed == total {
        return counted(total, noun);
    }
    format!("{} of {}", grouped(listed as u64), counted(total, noun))
}

fn model_controls(
    state: &mut GalleryState,
    settings: &Settings,
    gallery: &Gallery,
    commands: &mut Vec<Command>,
    ui: &mut Ui,
) {
    if Layout::of(settings) == Layout::Grid {
        ui.spacing_mut().slider_width = SLIDER_WIDTH;
        let mut side = settings.tile_side();
        let slider = ui.add(Slider::new(&mut side, TILE_SIDE_RANGE).show_value(false));
        if slider
            .accessible_name("Tile size")
            .on_hover_text("Tile size")
            .changed()
        {
            commands.push(Command::Setting(SettingCommand::TileSide(side)));
        }
    }
    let order = order_chooser(gallery.order, ui);
    if order != gallery.order {
        push(commands, GalleryCommand::Sort(order));
    }

    let mut filter = gallery.filter.clone();
    widgets::from_left(ui, |ui| {
        let hint = "Filter by name or texture:NAME";
        filter_field(state, &mut filter.text, hint, ui).on_hover_text(FILTER_HELP);
        status_chooser(&mut filter.status, gallery, ui);
    });
    if filter != gallery.filter {
        push(commands, GalleryCommand::Filter(filter));
    }
}

/// It leaves room for a chooser on its right.
fn filter_field(
    state: &mut GalleryState,
    text: &mut String,
    hint: &str,
    ui: &mut Ui,
) -> egui::Response {
    let room = ui.available_width() - CHOOSER_WIDTH - 4.0 * ui.spacing().item_spacing.x;
    let field = widgets::field(ui, text, hint, room.min(WIDEST_FIELD));
    if std::mem::take(&mut state.wants_focus) {
        field.request_focus();
    } else if field.has_focus() && ui.input(|input| input.key_pressed(Key::ArrowDown)) {
        field.surrender_focus();
    }
    field
}

fn order_chooser(mut order: SortOrder, ui: &mut Ui) -> SortOrder {
    let title = |column: Column| format!("By {}", column.title().to_lowercase());
    let chooser = ComboBox::from_id_salt("order").selected_text(title(order.column));
    let list = chooser.show_ui(ui, |ui| {
        for column in Column::ALL {
            if ui
                .selectable_label(order.column == column, title(column))
                .clicked()
            {
                order = SortOrder {
                    column,
                    is_reversed: false,
                };
            }
        }
        ui.separator();
        if ui
            .add(Button::selectable(order.is_reversed, "Reversed"))
            .clicked()
        {
            order.is_reversed = !order.is_reversed;
        }
    });
    list.response.accessible_name("Order");
    order
}

fn chooser(id: &str, selected: String) -> ComboBox<'static> {
    ComboBox::from_id_salt(id)
        .selected_text(selected)
        .width(CHOOSER_WIDTH)
        .height(CHOOSER_HEIGHT)
        .truncate()
}

fn status_chooser(status: &mut StatusFilter, gallery: &Gallery, ui: &mut Ui) {
    let list = chooser("status", status.title()).show_ui(ui, |ui| {
        for general in [
            StatusFilter::All,
            StatusFilter::Problems,
            StatusFilter::Errors,
            StatusFilter::Clean,
        ] {
            ui.selectable_value(status, general, general.title());
        }
        if !gallery.totals.codes.is_empty() {
            ui.separator();
        }
        for (&code, &count) in &gallery.totals.codes {
            let choice = StatusFilter::Code(code);
            let label = format!("{} ({})", choice.title(), grouped(count as u64));
            let cause = widgets::sentence(ui, code.cause());
            ui.selectable_value(status, choice, label)
                .on_hover_text(cause);
        }
    });
    list.response.accessible_name("Filter by problem");
}

fn texture_controls(
    state: &mut GalleryState,
    gallery: &Gallery,
    commands: &mut Vec<Command>,
    ui: &mut Ui,
) {
    let entries = gallery.textures.entries.as_deref().unwrap_or_default();
    let title = |usage: Option<TextureUsage>| usage.map_or("All textures", textures::usage_title);
    let mut filter = gallery.textures.filter.clone();
    widgets::from_left(ui, |ui| {
        filter_field(state, &mut filter.text, "Filter by name", ui);
        let list = chooser("usage", title(filter.usage).to_owned()).show_ui(ui, |ui| {
            ui.selectable_value(&mut filter.usage, None, title(None));
            for usage in TextureUsage::ALL {
                let count = entries.iter().filter(|entry| entry.usage == usage).count();
                let label = format!("{} ({})", title(Some(usage)), grouped(count as u64));
                ui.selectable_value(&mut filter.usage, Some(usage), label);
            }
        });
        list.response.accessible_name("Filter by use");
    });
    if filter != gallery.textures.filter {
        state.texture_rows.top = 0.0;
        push(commands, GalleryCommand::FilterTextures(filter));
    }
}
