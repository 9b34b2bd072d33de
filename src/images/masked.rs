//! A texture and its mask, taken together. Either may be a film strip.

use super::alpha::{self, AlphaMode, mask_alpha};
use super::decoded::Image;
use crate::tree::Material;
use glam::Vec2;
use image::imageops::{self, FilterType};
use image::{DynamicImage, GenericImageView, Pixel, Rgba, RgbaImage};

/// How long a film strip shows each frame.
pub const FRAME_SECONDS: f64 = 0.1;
/// This fraction of a frame puts a time such as 0.3, which has no exact float, into the frame that it starts.
const FRAME_TOLERANCE: f64 = 1e-4;
const WHITE: Rgba<u8> = Rgba([u8::MAX; 4]);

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
pub struct FilmFrame {
    image: u32,
    mask: u32,
}

impl AlphaMode {
    /// What alpha does to the faces of a material that has these images.
    pub(crate) fn of_material(
        material: &Material,
        texture: Option<MaskedTexture<'_>>,
    ) -> AlphaMode {
        if material.opacity < 1.0 || material.vertex_alpha {
            return AlphaMode::Blended;
        }
        texture.map_or(AlphaMode::Opaque, |texture| texture.coverage())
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
        let of_image = self.image.map_or(AlphaMode::Opaque, Image::alpha_coverage);
        let of_mask = self.mask.map_or(AlphaMode::Opaque, Image::mask_coverage);
        of_image.max(of_mask)
    }

    pub fn is_film(&self) -> bool {
        self.longest_film() > 1
    }

    /// The frames of whichever image has more.
    pub fn longest_film(&self) -> u32 {
        let counts = self.images().map(|image| self.frame_count(image));
        counts.max().unwrap_or(1)
    }

    pub fn frame_at(&self, seconds: f64) -> FilmFrame {
        let step = (seconds / FRAME_SECONDS + FRAME_TOLERANCE).floor();
        let frame_of = |image: &Image| step.rem_euclid(self.frame_count(image).into()) as u32;
        FilmFrame {
            image: self.image.map_or(0, frame_of),
            mask: self.mask.map_or(0, frame_of),
        }
    }

    /// The width and height of a merged frame, which keeps the detail of both images.
    pub fn size(&self) -> (u32, u32) {
        let mut width = 1;
        let mut height = 1;
        for image in self.images() {
            width = width.max(image.pixels.width());
            height = height.max(self.frame_height(image));
        }
        (width, height)
    }

    /// One frame with the mask in its alpha, white where there is no texture, and at most `longest_side` pixels a side.
    pub fn merge(&self, frame: FilmFrame, longest_side: u32) -> RgbaImage {
        let (full_width, full_height) = self.size();
        let width = full_width.min(longest_side);
        let height = full_height.min(longest_side);
        let mut merged = match self.image {
            Some(image) => self.scaled_frame(image, frame.image, width, height),
            None => RgbaImage::from_pixel(width, height, WHITE),
        };
        if let Some(mask) = self.mask {
            let mask = self.scaled_frame(mask, frame.mask, width, height);
            for (texel, mask_texel) in merged.pixels_mut().zip(mask.pixels()) {
                let Rgba([.., texel_alpha]) = texel;
                *texel_alpha = alpha::multiply(*texel_alpha, mask_alpha(*mask_texel));
            }
        }
        merged
    }

    /// The texture's own pixels, if [`MaskedTexture::merge`] would show just those.
    pub fn unchanged_image(&self, longest_side: u32) -> Option<&DynamicImage> {
        let (width, height) = self.size();
        if self.mask.is_some() || self.is_film() || width.max(height) > longest_side {
            return None;
        }
        Some(&self.image?.pixels)
    }

    /// Whether nothing shows at a UV within the unit square.
    pub fn is_clear_at(&self, uv: Vec2, frame: FilmFrame) -> bool {
        let image_alpha = self
            .image
            .map(|image| self.texel(image, frame.image, uv).alpha());
        let mask_alpha = self
            .mask
            .map(|mask| mask_alpha(self.texel(mask, frame.mask, uv)));
        image_alpha.is_some_and(alpha::is_clear) || mask_alpha.is_some_and(alpha::is_clear)
    }

    fn images(&self) -> impl Iterator<Item = &Image> {
        self.image.into_iter().chain(self.mask)
    }

    fn frame_count(&self, image: &Image) -> u32 {
        match self.films {
            FilmStrips::Play => image.frames(),
            FilmStrips::Off => 1,
        }
    }

    fn frame_height(&self, image: &Image) -> u32 {
        image.pixels.height() / self.frame_count(image)
    }

    fn texel(&self, image: &Image, frame: u32, uv: Vec2) -> Rgba<u8> {
        let nearest = |fraction: f32, size: u32| ((fraction * size as f32) as u32).min(size - 1);
        let height = self.frame_height(image);
        let x = nearest(uv.x, image.pixels.width());
        let y = frame * height + nearest(uv.y, height);
        image.pixels.get_pixel(x, y)
    }

    fn scaled_frame(&self, image: &Image, frame: u32, width: u32, height: u32) -> RgbaImage {
        if self.frame_count(image) == 1 {
            return scaled(&image.pixels, width, height);
        }
        let side = image.pixels.width();
        let square = image.pixels.crop_imm(0, frame * side, side, side);
        scaled(&square, width, height)
    }
}

fn scaled(image: &DynamicImage, width: u32, height: u32) -> RgbaImage {
    if image.dimensions() == (width, height) {
        image.to_rgba8()
    } else if image.width() >= width && image.height() >= height {
        image.thumbnail_exact(width, height).into_rgba8()
    } else {
        imageops::resize(&image.to_rgba8(), width, height, FilterType::Triangle)
    }
}
