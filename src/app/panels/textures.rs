//! The model's images, and the folders that the user has added for finding them.

use super::rows::{self, Rows};
use super::widgets::{self, Icon, WHOLE_TEXTURE, paint_line, weak};
use crate::app::actions::Action;
use crate::app::dialogs::Purpose;
use crate::app::selection::Choice;
use crate::app::state::App;
use crate::app::theme::{self, Palette};
use crate::images::{FilmFrame, FilmStrips, Image, MaskedTexture};
use crate::model::TextureLookup;
use crate::problem::Severity;
use crate::text::printable;
use crate::tree::TextureId;
use egui::{Align2, Color32, ColorImage, Panel, Rect, TextureHandle, Ui, vec2};
use foldhash::HashMap;

const ROW: f32 = 60.0;
const PREVIEW_PIXELS: u32 = 96;

#[derive(Default)]
pub struct TexturesView {
    /// Of the pictures in sight, by their serial numbers.
    previews: HashMap<u64, TextureHandle>,
    list: Rows,
}

pub fn show(app: &mut App, ui: &mut Ui) {
    let frame = egui::Frame::new().inner_margin(8);
    Panel::bottom("texture folders")
        .frame(frame)
        .show(ui, |ui| folders(app, ui));
    let (Some(document), view) = (&mut app.document, &mut app.panels.textures) else {
        return;
    };
    let (model, palette) = (document.model.clone(), Palette::of(ui));
    if model.textures.is_empty() {
        widgets::paint_empty(
            ui,
            ui.available_rect_before_wrap(),
            "This model has no textures.",
        );
    }
    let (mut earlier, mut replaced) = (std::mem::take(&mut view.previews), None);
    view.list
        .show(ui, ROW, model.textures.len(), |ui, index, rect| {
            let id = TextureId::new(index);
            let (lookup, name) = (&model.textures[id], model.texture_name(id));
            let line = model
                .sources
                .line_of(model.scene.tree.textures[id].source_offset);
            let is_selected = document.selected_line() == Some(line);
            let response = rows::clickable(ui, index, rect, is_selected, &printable(&name));
            if response.clicked() {
                document.select(Some(Choice::Line(line)));
            }
            let square = Rect::from_min_size(rect.min + vec2(8.0, 6.0), vec2(48.0, 48.0));
            ui.painter().rect_filled(square, 3, palette.raised);
            let (about, place) = match lookup {
                TextureLookup::Found { picture, file } => {
                    let preview = earlier
                        .remove(&picture.serial)
                        .unwrap_or_else(|| preview(ui, picture));
                    ui.painter()
                        .image(preview.id(), square, WHOLE_TEXTURE, Color32::WHITE);
                    view.previews.insert(picture.serial, preview);
                    let frames = Some(picture.frames()).filter(|&frames| frames > 1);
                    let frames =
                        frames.map_or(String::new(), |frames| format!(", {frames} frames"));
                    (
                        format!(
                            "{} × {}{frames}",
                            picture.pixels.width(),
                            picture.pixels.height()
                        ),
                        printable(file),
                    )
                }
                TextureLookup::Missing => (
                    "Not found".to_owned(),
                    "Double-click to choose one".to_owned(),
                ),
                TextureLookup::Failed { file, .. } => {
                    ("Cannot be read".to_owned(), printable(file))
                }
            };
            if lookup.image().is_none() {
                widgets::paint_severity(ui, square.center(), Severity::Warning);
            }
            let text =
                Rect::from_x_y_ranges(square.right() + 8.0..=rect.right() - 4.0, square.y_range());
            paint_line(
                ui,
                text,
                Align2::LEFT_TOP,
                &printable(&name),
                theme::body(),
                palette.text,
            );
            paint_line(
                ui,
                text,
                Align2::LEFT_CENTER,
                &about,
                theme::small(),
                palette.weak,
            );
            paint_line(
                ui,
                text,
                Align2::LEFT_BOTTOM,
                &tail(&place, text.width()),
                theme::small(),
                palette.weak,
            );
            if response.on_hover_text(place).double_clicked() {
                replaced = Some(name);
            }
        });
    replaced
        .into_iter()
        .for_each(|name| app.ask(Purpose::Texture(name)));
}

/// As many of a path's last parts as are likely to fit.
fn tail(path: &str, width: f32) -> String {
    let fits = |rest: &&str| rest.chars().count() as f32 * 6.2 < width;
    let mut tails = path.match_indices(['/', '\\']).map(|(at, _)| &path[at..]);
    match fits(&path) {
        true => path.to_owned(),
        false => tails
            .clone()
            .find(fits)
            .or(tails.next_back())
            .map_or(path.to_owned(), |rest| format!("…{rest}")),
    }
}

fn preview(ui: &Ui, picture: &Image) -> TextureHandle {
    let small = MaskedTexture {
        image: Some(picture),
        mask: None,
        films: FilmStrips::Play,
    }
    .merge(FilmFrame::default(), PREVIEW_PIXELS);
    let pixels = ColorImage::from_rgba_unmultiplied(
        [small.width() as usize, small.height() as usize],
        &small,
    );
    ui.ctx().load_texture("preview", pixels, Default::default())
}

fn folders(app: &mut App, ui: &mut Ui) {
    let before = app.settings.texture_folders.len();
    if before > 0 {
        ui.label(weak("Also looked for in"));
    }
    egui::ScrollArea::vertical()
        .max_height(110.0)
        .min_scrolled_height(110.0)
        .show(ui, |ui| {
            app.settings.texture_folders.retain(|folder| {
                let name = printable(&folder.to_string_lossy());
                let row = ui.horizontal(|ui| {
                    let is_removed = Icon::Close.button(ui, &format!("Forget {name}")).clicked();
                    let label = egui::RichText::new(tail(&name, ui.available_width())).small();
                    ui.add(egui::Label::new(label).truncate())
                        .on_hover_text(&name);
                    !is_removed
                });
                row.inner
            });
        });
    if app.settings.texture_folders.len() != before {
        app.check_gallery();
        app.reload(&[]);
    }
    app.asked.extend(
        ui.button(Action::AddTextureFolder.label())
            .clicked()
            .then_some(Action::AddTextureFolder),
    );
}
