//! A texture and its mask, taken together.

use super::decode::{AlphaMode, Image, mask_value};
use crate::tree::Material;
use glam::Vec2;
use image::imageops::{self, FilterType};
use image::{DynamicImage, GenericImageView, RgbaImage};

/// How long a film strip shows each frame.
pub const FRAME_SECONDS: f64 = 0.1;

/// Whether an image that is a whole number of squares high is a film strip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum FilmStrips {
    #[default]
    Play,
    /// It is one tall image.
    Off,
}

/// Which frame of the texture and which of the mask are showing. They loop separately.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FilmFrame([u32; 2]);

impl AlphaMode {
    /// What alpha does to the faces of a material that has these images.
    pub fn of_material(material: &Material, skin: Option<MaskedTexture<'_>>) -> AlphaMode {
        match material.opacity < 1.0 || material.vertex_alpha {
            true => AlphaMode::Blended,
            false => skin.map_or(AlphaMode::Opaque, |skin| skin.coverage()),
        }
    }
}

/// At least one of the two images is there.
#[derive(Clone, Copy, Debug)]
pub struct MaskedTexture<'a> {
    pub image: Option<&'a Image>,
    pub mask: Option<&'a Image>,
    pub films: FilmStrips,
}

impl MaskedTexture<'_> {
    pub fn coverage(&self) -> AlphaMode {
        self.image
            .map(Image::alpha_coverage)
            .max(self.mask.map(Image::mask_coverage))
            .unwrap_or(AlphaMode::Opaque)
    }

    fn frames(&self, picture: Option<&Image>) -> u32 {
        picture
            .filter(|_| self.films == FilmStrips::Play)
            .map_or(1, Image::frames)
    }

    pub fn is_film(&self) -> bool {
        self.frames(self.image).max(self.frames(self.mask)) > 1
    }

    pub fn frame_at(&self, seconds: f64) -> FilmFrame {
        // The nudge puts a time such as 0.3, which has no exact float, into the frame that it starts.
        let step = (seconds / FRAME_SECONDS + 1e-4).floor();
        FilmFrame(
            [self.image, self.mask]
                .map(|picture| step.rem_euclid(self.frames(picture).into()) as u32),
        )
    }

    /// The size of a merged frame, which keeps the detail of both.
    pub fn size(&self) -> (u32, u32) {
        let size = |picture: &Image| {
            (
                picture.pixels.width(),
                picture.pixels.height() / self.frames(Some(picture)),
            )
        };
        self.image
            .into_iter()
            .chain(self.mask)
            .map(size)
            .fold((1, 1), |a, b| (a.0.max(b.0), a.1.max(b.1)))
    }

    /// One frame with the mask in its alpha, white where there is no texture, and at most `longest` pixels a side.
    pub fn merge(
        &self,
        FilmFrame([image_frame, mask_frame]): FilmFrame,
        longest: u32,
    ) -> RgbaImage {
        let (width, height) = (self.size().0.min(longest), self.size().1.min(longest));
        let cut = |picture: &Image, frame: u32| {
            let (whole, frames) = (&picture.pixels, self.frames(Some(picture)));
            let part = (frames > 1)
                .then(|| whole.crop_imm(0, frame * whole.width(), whole.width(), whole.width()));
            fit(part.as_ref().unwrap_or(whole), width, height)
        };
        let mut merged = self.image.map_or_else(
            || RgbaImage::from_pixel(width, height, [255; 4].into()),
            |image| cut(image, image_frame),
        );
        if let Some(mask) = self.mask {
            for (texel, mask) in merged.pixels_mut().zip(cut(mask, mask_frame).pixels()) {
                texel[3] = (u16::from(texel[3]) * u16::from(mask_value(*mask)) / 255) as u8;
            }
        }
        merged
    }

    /// Whether nothing shows at a UV within the unit square.
    pub fn is_clear_at(&self, uv: Vec2, FilmFrame([image_frame, mask_frame]): FilmFrame) -> bool {
        let texel = |picture: &Image, frame: u32| {
            let (width, height) = (
                picture.pixels.width(),
                picture.pixels.height() / self.frames(Some(picture)),
            );
            let at = |part: f32, size: u32| ((part * size as f32) as u32).min(size - 1);
            picture
                .pixels
                .get_pixel(at(uv.x, width), frame * height + at(uv.y, height))
        };
        self.image
            .is_some_and(|image| texel(image, image_frame)[3] < 8)
            || self
                .mask
                .is_some_and(|mask| mask_value(texel(mask, mask_frame)) < 8)
    }
}

fn fit(image: &DynamicImage, width: u32, height: u32) -> RgbaImage {
    match image.dimensions() {
        size if size == (width, height) => image.to_rgba8(),
        (own_width, own_height) if own_width >= width && own_height >= height => {
            image.thumbnail_exact(width, height).into_rgba8()
        }
        _ => imageops::resize(&image.to_rgba8(), width, height, FilterType::Triangle),
    }
}
