//! Pictures in panels: uploading each once, and asking for thumbnails.

use crate::app::command::Command;
use crate::app::session::{Revision, Thumbnail, Thumbnails};
use crate::app::ui::theme::Palette;
use crate::assets::Origin;
use crate::images::Image;
use egui::{
    Color32, ColorImage, Pos2, Rect, TextureHandle, TextureId, TextureOptions, Ui, pos2, vec2,
};
use foldhash::HashMap;
use image::RgbaImage;
use std::hash::Hash;

pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

/// Thumbnails are drawn in steps of this many pixels, so that resizing a window rarely redraws them.
const THUMBNAIL_STEP: u32 = 64;
const CHECKER_SIDE: f32 = 12.0;

/// The textures that a panel has uploaded. One that goes unused for a frame is freed.
pub struct ImageCache<Key> {
    used: HashMap<Key, TextureHandle>,
    unused: HashMap<Key, TextureHandle>,
}

impl<Key> Default for ImageCache<Key> {
    fn default() -> Self {
        ImageCache {
            used: HashMap::default(),
            unused: HashMap::default(),
        }
    }
}

impl<Key: Eq + Hash> ImageCache<Key> {
    pub fn begin_frame(&mut self) {
        self.unused = std::mem::take(&mut self.used);
    }

    pub fn get(&mut self, ui: &Ui, key: Key, make: impl FnOnce() -> ColorImage) -> TextureId {
        if let Some(handle) = self.used.get(&key) {
            return handle.id();
        }
        let handle = match self.unused.remove(&key) {
            Some(handle) => handle,
            None => ui
                .ctx()
                .load_texture("picture", make(), TextureOptions::LINEAR),
        };
        self.used.entry(key).or_insert(handle).id()
    }
}

pub fn color_image(image: &RgbaImage) -> ColorImage {
    ColorImage::from_rgba_unmultiplied([image.width() as usize, image.height() as usize], image)
}

/// An image's size in pixels, and its frames if it is a film strip.
pub fn describe_image(image: &Image) -> String {
    let size = format!("{} × {}", image.pixels.width(), image.pixels.height());
    match image.frames() {
        1 => size,
        frames => format!("{size}, {frames} frames"),
    }
}

/// Paints a thumbnail, if it has a picture.
pub fn paint_thumbnail(
    cache: &mut ImageCache<Revision>,
    thumbnail: &Thumbnail,
    rect: Rect,
    ui: &Ui,
) {
    if let Ok(picture) = &thumbnail.picture {
        let texture = cache.get(ui, thumbnail.revision, || color_image(picture));
        ui.painter()
            .image(texture, rect, WHOLE_TEXTURE, Color32::WHITE);
    }
}

/// Asks for thumbnails that are `side` points wide, unless these are the ones already asked for.
pub fn want_thumbnails(
    thumbnails: &Thumbnails,
    models: Vec<Origin>,
    side: f32,
    commands: &mut Vec<Command>,
    ui: &Ui,
) {
    let pixels = ((side * ui.pixels_per_point().min(2.0)) as u32).next_multiple_of(THUMBNAIL_STEP);
    if thumbnails.wanted != models || thumbnails.pixels < pixels {
        commands.push(Command::WantThumbnails { models, pixels });
    }
}

/// The pattern that shows through where an image is clear.
pub fn paint_checkerboard(ui: &Ui, rect: Rect) {
    let palette = Palette::of(ui);
    let painter = ui.painter().with_clip_rect(rect);
    painter.rect_filled(rect, 0, palette.page);
    let count = (rect.size() / CHECKER_SIDE).ceil();
    for row in 0..count.y as u32 {
        for column in (row % 2..count.x as u32).step_by(2) {
            let corner = rect.min + vec2(column as f32, row as f32) * CHECKER_SIDE;
            painter.rect_filled(
                Rect::from_min_size(corner, vec2(CHECKER_SIDE, CHECKER_SIDE)),
                0,
                palette.raised,
            );
        }
    }
}
