//! What a tile does, in the grid and in the list: its clicks, its tooltip and its menu.

use super::{TilePainter, push};
use crate::app::command::{Command, GalleryCommand};
use crate::app::session::{GalleryOutput, PathPurpose, Selecting, Tile};
use crate::app::ui::theme::Palette;
use crate::app::ui::widgets::{self, Icon, menu_item, named, weak};
use crate::assets::Origin;
use crate::collection::ModelRecord;
use crate::text::{counted, first_chars, printable};
use egui::{Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo};

const CHECKBOX_SIDE: f32 = 16.0;
/// A click this close to the checkbox still hits it, and does not open the model.
const CHECKBOX_REACH: f32 = 5.0;
const PROBLEMS_IN_A_TOOLTIP: usize = 3;
const TEXTURES_IN_A_MENU: usize = 16;
const MENU_ITEM_CHARS: usize = 40;

impl<'a> TilePainter<'a> {
    /// Makes an area stand for a tile.
    pub fn interact(&mut self, tile: &Tile, rect: Rect, ui: &Ui) -> Response {
        let is_selected = self.gallery.is_selected(tile);
        let response = ui.interact(rect, ui.scope_id().with(&tile.path), Sense::CLICK);
        response
            .widget_info(|| WidgetInfo::selected(Role::ListItem, true, is_selected, &tile.name));

        if response.clicked() {
            let modifiers = ui.input(|input| input.modifiers);
            if modifiers.shift {
                self.select(tile, Selecting::Extend);
            } else if modifiers.command {
                self.select(tile, Selecting::Toggle);
            } else {
                self.select(tile, Selecting::Keep);
                self.commands.push(Command::OpenModel(tile.path.clone()));
            }
        }
        if response.secondary_clicked() && !is_selected {
            self.select(tile, Selecting::Only);
        }
        response.context_menu(|ui| self.menu(tile, ui));
        response.on_hover_ui(|ui| tooltip(tile, ui))
    }

    fn select(&mut self, tile: &Tile, selecting: Selecting) {
        push(
            self.commands,
            GalleryCommand::Select(tile.path.clone(), selecting),
        );
    }

    pub fn has_cursor(&self, tile: &Tile) -> bool {
        self.gallery.selection.cursor.as_ref() == Some(&tile.path)
    }

    /// It shows on the tile under the pointer, and on those that are selected.
    pub fn checkbox(&mut self, tile: &Tile, owner: &Response, centre: Pos2, ui: &Ui) {
        let is_selected = self.gallery.is_selected(tile);
        if !is_selected && !owner.contains_pointer() {
            return;
        }
        let palette = Palette::of(ui);
        let rect = Rect::from_center_size(centre, Vec2::splat(CHECKBOX_SIDE));
        let response = ui.interact(
            rect.expand(CHECKBOX_REACH),
            owner.id.with("select"),
            Sense::CLICK,
        );
        if named(response, "Select or unselect").clicked() {
            self.select(tile, Selecting::Toggle);
        }
        if is_selected {
            ui.painter().rect_filled(rect, 3, palette.accent);
            Icon::Tick.paint(ui.painter(), centre, palette.page);
        } else {
            let edge = Stroke::new(1.0, palette.weak);
            ui.painter()
                .rect(rect, 3, palette.page, edge, StrokeKind::Inside);
        }
    }

    /// Paints its thumbnail, if that has been drawn. The error says why there will be none.
    pub fn paint_picture(&mut self, tile: &'a Tile, rect: Rect, ui: &Ui) -> Result<(), &'a str> {
        if let Some(model) = tile.summary().filter(|_| tile.model_count() == 1) {
            match (model.figures, model.problems.first()) {
                (None, Some(problem)) => return Err(&problem.message),
                (Some(figures), _) if figures.size.is_none() => {
                    return Err("it has nothing to draw");
                }
                _ => {}
            }
        }
        let Some(thumbnail) = self
            .session
            .thumbnails
            .get(&Origin::File(tile.path.clone()))
        else {
            return Ok(());
        };
        if let Err(reason) = &thumbnail.picture {
            return Err(reason);
        }
        widgets::paint_thumbnail(self.pictures, thumbnail, rect, ui);
        Ok(())
    }

    fn menu(&mut self, tile: &Tile, ui: &mut Ui) {
        let mut item = |label: &str, command, ui: &mut Ui| {
            menu_item(label, command, self.session, self.commands, ui);
        };
        item("Open", Command::OpenModel(tile.path.clone()), ui);
        let copy_path = Command::CopyText {
            text: tile.path.to_string_lossy().into_owned(),
            what: "the path".to_owned(),
        };
        item("Copy path", copy_path, ui);
        let textures = tile.summary().map_or(&[][..], |model| &model.textures);
        if !textures.is_empty() {
            ui.menu_button((widgets::tick_room(), "Models that use"), |ui| {
                for texture in textures.iter().take(TEXTURES_IN_A_MENU) {
                    let label = printable(first_chars(&texture.name, MENU_ITEM_CHARS));
                    item(
                        &label,
                        Command::Gallery(GalleryCommand::FindUsers(texture.name.clone())),
                        ui,
                    );
                }
            });
        }
        ui.separator();
        item(
            "Select all",
            Command::Gallery(GalleryCommand::SelectAll),
            ui,
        );
        let selected = counted(self.gallery.selection.paths.len(), "model");
        let export = Command::AskForPath(PathPurpose::Gallery(GalleryOutput::Models));
        item(&format!("Export {selected} as glTF…"), export, ui);
    }
}

fn tooltip(tile: &Tile, ui: &mut Ui) {
    ui.label(&tile.name);
    let Some(model) = tile.summary() else {
        return;
    };
    if let Some(figures) = describe_figures(model, tile.model_count()) {
        ui.label(weak(figures));
    }
    for problem in model.problems.iter().take(PROBLEMS_IN_A_TOOLTIP) {
        let text = match problem.line {
            Some(line) => format!("line {line}: {}", problem.message),
            None => problem.message.to_string(),
        };
        ui.label(widgets::sentence(ui, &text));
    }
    if model.errors + model.warnings > PROBLEMS_IN_A_TOOLTIP {
        ui.label(weak(format!("{} in all", model.describe_problems())));
    }
}

fn describe_figures(model: &ModelRecord, model_count: usize) -> Option<String> {
    let figures = model.figures.filter(|figures| figures.size.is_some())?;
    let triangles = counted(figures.counts.triangles, "triangle");
    if model_count > 1 {
        return Some(format!(
            "{} with {triangles}",
            counted(model_count, "model")
        ));
    }
    Some(format!("{triangles}, {}", figures.describe_size()))
}
