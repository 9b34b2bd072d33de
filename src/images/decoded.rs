//! A decoded image.

use super::alpha::{AlphaMode, mask_alpha};
use super::decode::{self, Failure};
use super::mark;
use image::{DynamicImage, GenericImageView, GrayImage, Luma, Pixel, Rgba};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

/// The side of one square of the checkerboard, which has two each way.
const CHECKER_SIDE: u32 = 32;
const CHECKER_SHADES: [u8; 2] = [225, 120];

#[derive(Debug)]
pub struct Image {
    pub pixels: DynamicImage,
    /// No other image in this process has the same, so that what is made from one can be cached.
    pub serial: u64,
    /// Whether its file has the mark of a picture that this program wrote.
    pub is_own_picture: bool,
    /// Its file, if that lay inside a model and so cannot be read again by itself.
    pub embedded_file: Option<Arc<[u8]>>,
    alpha_mode: OnceLock<AlphaMode>,
    alpha_mode_as_mask: OnceLock<AlphaMode>,
}

impl Image {
    /// How many pixels the image in a file has, from its header alone.
    pub fn measure(bytes: &[u8]) -> Result<u64, Failure> {
        decode::measure(bytes)
    }

    pub fn decode(bytes: &[u8]) -> Result<Image, Failure> {
        let mut image = Image::new(decode::decode(bytes)?);
        image.is_own_picture = mark::is_own_picture(bytes);
        Ok(image)
    }

    /// The stand-in for an XPGL file's texture.
    pub fn checkerboard() -> Image {
        let side = 2 * CHECKER_SIDE;
        let pixels = GrayImage::from_fn(side, side, |x, y| {
            let square = x / CHECKER_SIDE + y / CHECKER_SIDE;
            Luma([CHECKER_SHADES[square as usize % 2]])
        });
        Image::new(pixels.into())
    }

    pub fn new(pixels: DynamicImage) -> Image {
        static NEXT_SERIAL: AtomicU64 = AtomicU64::new(0);
        Image {
            pixels,
            serial: NEXT_SERIAL.fetch_add(1, Ordering::Relaxed),
            is_own_picture: false,
            embedded_file: None,
            alpha_mode: OnceLock::new(),
            alpha_mode_as_mask: OnceLock::new(),
        }
    }

    pub fn pixel_count(&self) -> u64 {
        u64::from(self.pixels.width()) * u64::from(self.pixels.height())
    }

    /// How many square frames it holds if it is taken as a film strip.
    pub fn frames(&self) -> u32 {
        let (width, height) = self.pixels.dimensions();
        if height.is_multiple_of(width) {
            height / width
        } else {
            1
        }
    }

    /// What its own alpha does when it is a texture.
    pub fn alpha_coverage(&self) -> AlphaMode {
        if !self.pixels.has_alpha() {
            return AlphaMode::Opaque;
        }
        let alphas = || self.texels().map(|texel| texel.alpha());
        *self
            .alpha_mode
            .get_or_init(|| AlphaMode::of_values(alphas()))
    }

    /// What it does when it is a mask.
    pub fn mask_coverage(&self) -> AlphaMode {
        let alphas = || self.texels().map(mask_alpha);
        *self
            .alpha_mode_as_mask
            .get_or_init(|| AlphaMode::of_values(alphas()))
    }

    /// The alpha that it gives as a mask.
    pub fn as_mask(&self) -> GrayImage {
        let (width, height) = self.pixels.dimensions();
        GrayImage::from_fn(width, height, |x, y| {
            Luma([mask_alpha(self.pixels.get_pixel(x, y))])
        })
    }

    fn texels(&self) -> impl Iterator<Item = Rgba<u8>> {
        self.pixels.pixels().map(|(_, _, texel)| texel)
    }
}
