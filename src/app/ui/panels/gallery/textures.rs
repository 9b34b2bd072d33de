//! The folder's textures: how many models use each, which are missing, and which no model names.

use super::{push, table};
use crate::app::command::{Command, GalleryCommand};
use crate::app::session::Gallery;
use crate::app::ui::theme::{self, Palette};
use crate::app::ui::widgets::rows::{self, Rows};
use crate::app::ui::widgets::{self, paint_line, weak};
use crate::assets::folder_of;
use crate::collection::{TextureEntry, TextureUsage};
use crate::problem::Severity;
use crate::text::{grouped, printable};
use egui::{Align2, CursorIcon, Frame, Panel, Rect, Ui};
use std::path::Path;

const ROW_HEIGHT: f32 = 26.0;
const HEADINGS: [(&str, Align2); 5] = [
    ("Texture", Align2::LEFT_CENTER),
    ("Models", Align2::RIGHT_CENTER),
    ("State", Align2::LEFT_CENTER),
    ("Pixels", Align2::LEFT_CENTER),
    ("File", Align2::LEFT_CENTER),
];
const SHARES: [f32; 5] = [0.24, 0.1, 0.21, 0.14, 0.31];
const ACTIONS_NOTE: &str =
    "A world's actions, its sky or its terrain may use a texture that no model names.";

pub fn usage_title(usage: TextureUsage) -> &'static str {
    match usage {
        TextureUsage::Used => "In use",
        TextureUsage::Missing => "Missing",
        TextureUsage::Unreadable => "Cannot be read",
        TextureUsage::Shadowed => "Another is found first",
        TextureUsage::Unused => "No model names it",
    }
}

pub fn show(rows: &mut Rows, gallery: &Gallery, commands: &mut Vec<Command>, ui: &mut Ui) {
    if gallery.totals.models == 0 {
        widgets::paint_empty(
            ui,
            "There are no models here, so every image would look unused.",
        );
        return;
    }
    let list = &gallery.textures;
    let Some(entries) = &list.entries else {
        widgets::paint_empty(
            ui,
            "The textures are listed once all models have been read.",
        );
        return;
    };
    if list
        .listed
        .iter()
        .any(|&index| entries[index].usage == TextureUsage::Unused)
    {
        let frame = Frame::new().inner_margin(6).fill(Palette::of(ui).panel);
        Panel::bottom("unused textures")
            .frame(frame)
            .show(ui, |ui| ui.label(weak(ACTIONS_NOTE)));
    }

    let heading_row = table::heading_row(ui);
    for ((title, align), cell) in
        HEADINGS
            .into_iter()
            .zip(table::split_row(heading_row, SHARES, ui))
    {
        paint_line(ui, cell, align, title, theme::small(), Palette::of(ui).weak);
    }
    if entries.is_empty() {
        widgets::paint_empty(ui, "There are no textures here.");
    } else if list.listed.is_empty() {
        widgets::paint_empty(ui, "No texture passes the filter.");
    }
    let base = gallery
        .roots
        .first()
        .map_or(Path::new(""), |root| folder_of(root));
    rows.show(ui, ROW_HEIGHT, list.listed.len(), |ui, row, rect| {
        show_row(&entries[list.listed[row]], base, row, rect, commands, ui);
    });
}

/// Files are named from `base` on.
fn show_row(
    entry: &TextureEntry,
    base: &Path,
    row: usize,
    rect: Rect,
    commands: &mut Vec<Command>,
    ui: &Ui,
) {
    let palette = Palette::of(ui);
    let mut title = printable(&entry.name);
    if entry.is_mask {
        title += " (mask)";
    }
    let mut response = rows::clickable(ui, row, rect, false, &title);
    if !entry.models.is_empty() {
        response = response
            .on_hover_text("Show the models that use this")
            .on_hover_cursor(CursorIcon::PointingHand);
        if response.clicked() {
            push(commands, GalleryCommand::FindUsers(entry.name.clone()));
        }
    }

    let [name, models, mut state, pixels, file] = table::split_row(rect, SHARES, ui);
    table::paint_name(ui, name, &title, palette.text);
    table::paint_number(ui, models, &grouped(entry.models.len() as u64));
    if matches!(
        entry.usage,
        TextureUsage::Missing | TextureUsage::Unreadable
    ) {
        state = table::paint_mark(ui, state, Severity::Warning);
    }
    table::paint_detail(ui, state, usage_title(entry.usage));
    if let Some([width, height]) = entry.pixels {
        table::paint_detail(ui, pixels, &format!("{width} × {height}"));
    }
    let Some(path) = &entry.file else {
        return;
    };
    let relative = Path::new(path)
        .strip_prefix(base)
        .unwrap_or(Path::new(path));
    let shown = table::shortened(
        ui,
        &printable(&relative.to_string_lossy()),
        theme::small(),
        file.width(),
    );
    table::paint_detail(ui, file, &shown);
    response.context_menu(|ui| {
        if ui.button("Copy path").clicked() {
            let what = "the path".to_owned();
            commands.push(Command::CopyText {
                text: path.clone(),
                what,
            });
        }
    });
}
