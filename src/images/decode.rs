//! Decoded images.

use super::{jpeg, sun};
use crate::limits;
use image::{DynamicImage, GenericImageView, ImageFormat, ImageReader, Limits, Pixel, Rgba};
use std::io::Cursor;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

/// What alpha does to a surface. Later variants need more of the renderer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AlphaMode {
    Opaque,
    /// Every texel is either opaque or clear.
    Cutout,
    Blended,
}

impl AlphaMode {
    fn of(alphas: impl Iterator<Item = u8>) -> AlphaMode {
        // The margins let a two-level mask be saved as a good JPEG or with a slightly impure palette.
        let classify = |alpha| match alpha {
            248.. => AlphaMode::Opaque,
            ..8 => AlphaMode::Cutout,
            _ => AlphaMode::Blended,
        };
        alphas.map(classify).max().unwrap_or(AlphaMode::Opaque)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    NotAnImage,
    /// It is in a zip that the password, if there is one, does not open.
    Locked,
    TooLarge {
        width: u32,
        height: u32,
    },
    Damaged(String),
}

#[derive(Debug)]
pub struct Image {
    pub pixels: DynamicImage,
    /// No other picture in this process has the same, so that what is made from one can be cached.
    pub serial: u64,
    alpha: OnceLock<AlphaMode>,
    as_mask: OnceLock<AlphaMode>,
}

fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    // The loose signatures of formats that are not read could just as well start a script.
    let is_sure = |format: &_| {
        matches!(
            format,
            ImageFormat::Png
                | ImageFormat::Jpeg
                | ImageFormat::Gif
                | ImageFormat::Tiff
                | ImageFormat::WebP
        )
    };
    let is_bmp = bytes.starts_with(b"BM") && bytes.get(15..18) == Some(&[0; 3]);
    image::guess_format(bytes)
        .ok()
        .filter(|format| is_bmp || is_sure(format))
}

pub fn is_image(bytes: &[u8]) -> bool {
    bytes.starts_with(&sun::MAGIC) || format_of(bytes).is_some()
}

/// White is opaque in a mask.
pub fn mask_value(texel: Rgba<u8>) -> u8 {
    (u16::from(texel.to_luma()[0]) * u16::from(texel[3]) / 255) as u8
}

fn reader(bytes: &[u8]) -> Result<ImageReader<Cursor<&[u8]>>, Failure> {
    let mut reader = ImageReader::with_format(
        Cursor::new(bytes),
        format_of(bytes).ok_or(Failure::NotAnImage)?,
    );
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(limits::IMAGE_PIXELS * 8);
    reader.limits(limits);
    Ok(reader)
}

fn damaged(error: impl ToString) -> Failure {
    Failure::Damaged(error.to_string())
}

/// The size that a header claims, even where a decoder would refuse it before saying.
fn claimed_size(bytes: &[u8]) -> Result<(u32, u32), Failure> {
    let field = |at: usize| {
        bytes
            .get(at..)
            .and_then(<[u8]>::first_chunk::<4>)
            .copied()
            .unwrap_or_default()
    };
    match format_of(bytes) {
        None if bytes.starts_with(&sun::MAGIC) => sun::Raster::parse(bytes)
            .map(|raster| (raster.width, raster.height))
            .map_err(damaged),
        Some(ImageFormat::Png) if field(12) == *b"IHDR" => {
            Ok((u32::from_be_bytes(field(16)), u32::from_be_bytes(field(20))))
        }
        Some(ImageFormat::Bmp) if field(14)[0] >= 40 => Ok((
            i32::from_le_bytes(field(18)).unsigned_abs(),
            i32::from_le_bytes(field(22)).unsigned_abs(),
        )),
        _ => reader(bytes)?.into_dimensions().map_err(damaged),
    }
}

impl Image {
    /// How many pixels an image has, from its header alone.
    pub fn measure(bytes: &[u8]) -> Result<u64, Failure> {
        let (width, height) = claimed_size(bytes)?;
        match u64::from(width) * u64::from(height) {
            0 => Err(damaged("it has no pixels")),
            pixels if pixels > limits::IMAGE_PIXELS => Err(Failure::TooLarge { width, height }),
            pixels => Ok(pixels),
        }
    }

    pub fn decode(bytes: &[u8]) -> Result<Image, Failure> {
        Image::measure(bytes)?;
        if bytes.starts_with(&jpeg::MAGIC) && jpeg::is_cut_off(bytes) {
            return Err(damaged("the JPEG is cut off; fetch it again"));
        }
        let pixels = match bytes.starts_with(&sun::MAGIC) {
            true => sun::Raster::parse(bytes)
                .and_then(|raster| raster.decode())
                .map_err(damaged)?
                .into(),
            false => reader(bytes)?.decode().map_err(damaged)?,
        };
        Ok(Image::new(pixels))
    }

    fn new(pixels: DynamicImage) -> Image {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let serial = MADE.fetch_add(1, Ordering::Relaxed);
        Image {
            pixels,
            serial,
            alpha: OnceLock::new(),
            as_mask: OnceLock::new(),
        }
    }

    /// The stand-in for an XPGL file's texture.
    pub fn checkerboard() -> Image {
        let square = |x: u32, y: u32| {
            image::Luma([if (x / 32 + y / 32).is_multiple_of(2) {
                225
            } else {
                120
            }])
        };
        Image::new(image::GrayImage::from_fn(64, 64, square).into())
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

    pub fn alpha_coverage(&self) -> AlphaMode {
        *self.alpha.get_or_init(|| match self.pixels.has_alpha() {
            true => AlphaMode::of(self.pixels.pixels().map(|(.., texel)| texel[3])),
            false => AlphaMode::Opaque,
        })
    }

    pub fn mask_coverage(&self) -> AlphaMode {
        *self.as_mask.get_or_init(|| {
            AlphaMode::of(self.pixels.pixels().map(|(.., texel)| mask_value(texel)))
        })
    }
}
