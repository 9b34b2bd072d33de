//! The sidebar's tab with the model's images, and the folders that the user has added for them.

use crate::app::command::{Command, GalleryCommand, UiCommand};
use crate::app::session::{Choice, Document, PathPurpose, Settings};
use crate::app::ui::theme::{self, Palette};
use crate::app::ui::widgets::rows::{self, Rows};
use crate::app::ui::widgets::{
    self, Icon, ImageCache, WHOLE_TEXTURE, on_click, paint_line, path_tail, weak,
};
use crate::images::{FilmFrame, FilmStrips, Image, MaskedTexture};
use crate::model::TextureLookup;
use crate::problem::Severity;
use crate::text::printable;
use crate::tree::TextureId;
use egui::{
    Align2, Color32, Frame, Label, Panel, Rect, RichText, ScrollArea, Sense, Ui, Vec2, vec2,
};

const ROW_HEIGHT: f32 = 60.0;
const PREVIEW_SIDE: f32 = 48.0;
const PREVIEW_PIXELS: u32 = 96;
const MOST_FOLDERS_HEIGHT: f32 = 110.0;

#[derive(Default)]
pub struct TexturesState {
    /// By the serial numbers of their images.
    previews: ImageCache<u64>,
    list: Rows,
}

pub fn show(
    state: &mut TexturesState,
    settings: &Settings,
    document: &Document,
    commands: &mut Vec<Command>,
    ui: &mut Ui,
) {
    let frame = Frame::new().inner_margin(8);
    Panel::bottom("texture folders")
        .frame(frame)
        .show(ui, |ui| folders(settings, commands, ui));

    let count = document.model.textures.len();
    if count == 0 {
        widgets::paint_empty(ui, "This model has no textures.");
    }
    state.previews.begin_frame();
    state.list.show(ui, ROW_HEIGHT, count, |ui, index, rect| {
        show_row(
            &mut state.previews,
            TextureId::new(index),
            document,
            rect,
            commands,
            ui,
        );
    });
}

fn show_row(
    previews: &mut ImageCache<u64>,
    texture: TextureId,
    document: &Document,
    rect: Rect,
    commands: &mut Vec<Command>,
    ui: &Ui,
) {
    let palette = Palette::of(ui);
    let model = &document.model;
    let name = model.texture_name(texture);
    let shown_name = printable(&name);
    let line = model
        .sources
        .line_of(model.scene.tree.textures[texture].source_offset);
    let response = rows::clickable(
        ui,
        texture.index(),
        rect,
        document.selected_line() == Some(line),
        &shown_name,
    );
    if response.clicked() {
        commands.push(Command::choose(Choice::Line(line)));
    }

    if document.request.origin.path().is_some() {
        response.context_menu(|ui| {
            let find_users = Command::Gallery(GalleryCommand::FindUsers(name.clone()));
            on_click(ui.button("Models that use this"), find_users, commands);
        });
    }

    let square = Rect::from_min_size(rect.min + vec2(8.0, 6.0), Vec2::splat(PREVIEW_SIDE));
    ui.painter().rect_filled(square, 3, palette.raised);
    let lookup = &model.textures[texture];
    let (about, place) = match lookup {
        TextureLookup::Found { picture, file } => {
            (widgets::describe_image(picture), printable(file))
        }
        TextureLookup::Missing => (
            "Not found".to_owned(),
            "Click the mark to choose one".to_owned(),
        ),
        TextureLookup::Failed { file, .. } => ("Cannot be read".to_owned(), printable(file)),
    };
    let (verb, command) = match lookup.image() {
        Some(image) => {
            paint_preview(previews, image, square, ui);
            ("Enlarge", Command::Ui(UiCommand::ShowTexture(texture)))
        }
        None => {
            widgets::paint_severity(ui, square.center(), Severity::Warning);
            (
                "Choose an image for",
                Command::AskForPath(PathPurpose::Texture(name)),
            )
        }
    };
    let label = format!("{verb} {shown_name}");
    let button = widgets::named(
        ui.interact(square, response.id.with("preview"), Sense::CLICK),
        &label,
    );
    let button = button
        .on_hover_text(label)
        .on_hover_cursor(egui::CursorIcon::PointingHand);
    if button.clicked() || response.double_clicked() {
        commands.push(command);
    }

    let text = Rect::from_x_y_ranges(square.right() + 8.0..=rect.right() - 4.0, square.y_range());
    paint_line(
        ui,
        text,
        Align2::LEFT_TOP,
        &shown_name,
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
        &path_tail(ui, &place, text.width()),
        theme::small(),
        palette.weak,
    );
    response.on_hover_text(place);
}

/// Paints an image, or a film strip's first frame, in its own proportions.
fn paint_preview(previews: &mut ImageCache<u64>, image: &Image, square: Rect, ui: &Ui) {
    let texture = MaskedTexture {
        image: Some(image),
        mask: None,
        films: FilmStrips::Play,
    };
    let (width, height) = texture.size();
    let size = vec2(width as f32, height as f32);
    let rect = Rect::from_center_size(square.center(), size * (square.width() / size.max_elem()));
    let make = || widgets::color_image(&texture.merge(FilmFrame::default(), PREVIEW_PIXELS));
    ui.painter().image(
        previews.get(ui, image.serial, make),
        rect,
        WHOLE_TEXTURE,
        Color32::WHITE,
    );
}

fn folders(settings: &Settings, commands: &mut Vec<Command>, ui: &mut Ui) {
    if !settings.texture_folders.is_empty() {
        ui.label(weak("Also looked for in"));
    }
    let area = ScrollArea::vertical()
        .max_height(MOST_FOLDERS_HEIGHT)
        .min_scrolled_height(MOST_FOLDERS_HEIGHT);
    area.show(ui, |ui| {
        for folder in &settings.texture_folders {
            let name = printable(&folder.to_string_lossy());
            ui.horizontal(|ui| {
                let remove = Icon::Close.button(ui, &format!("Remove {name}"));
                on_click(
                    remove,
                    Command::ForgetTextureFolder(folder.clone()),
                    commands,
                );
                let text = RichText::new(path_tail(ui, &name, ui.available_width())).small();
                ui.add(Label::new(text).truncate()).on_hover_text(&name);
            });
        }
    });
    on_click(
        ui.button("Add texture folder…"),
        Command::AskForPath(PathPurpose::TextureFolder),
        commands,
    );
}
