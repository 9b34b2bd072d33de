//! Tells an image's format by its content, and decodes it.

use super::{dds, jpeg, sun};
use crate::limits;
use image::{DynamicImage, ImageError, ImageFormat, ImageReader, Limits};
use std::io::{Cursor, ErrorKind};

/// A 16-bit RGBA pixel, the largest that is common.
const MOST_BYTES_A_PIXEL: u64 = 8;

/// Offsets into the headers of PNG and BMP.
const PNG_FIRST_CHUNK_TYPE: usize = 12;
const PNG_WIDTH: usize = 16;
const PNG_HEIGHT: usize = 20;
const BMP_HEADER_SIZE: usize = 14;
const BMP_WIDTH: usize = 18;
const BMP_HEIGHT: usize = 22;
/// BMP headers of this size and more hold their sizes in 32 bits.
const BMP_WINDOWS_HEADER_SIZE: u32 = 40;

/// Why a file gives no image.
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

#[derive(Clone, Copy)]
enum FileFormat {
    SunRaster,
    Dds,
    /// One that the `image` crate knows.
    Common(ImageFormat),
}

impl FileFormat {
    fn of(bytes: &[u8]) -> Option<FileFormat> {
        if bytes.starts_with(&sun::MAGIC) {
            return Some(FileFormat::SunRaster);
        }
        if bytes.starts_with(&dds::MAGIC) {
            return Some(FileFormat::Dds);
        }
        let format = image::guess_format(bytes).ok()?;
        // A loose signature, such as BMP's two letters, could just as well start a script.
        let is_certain = match format {
            ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Gif => true,
            ImageFormat::Tiff | ImageFormat::WebP => true,
            ImageFormat::Bmp => bmp_header_size(bytes) <= u8::MAX.into(),
            _ => false,
        };
        is_certain.then_some(FileFormat::Common(format))
    }
}

pub fn is_image(bytes: &[u8]) -> bool {
    FileFormat::of(bytes).is_some()
}

/// How many pixels an image has, from its header alone.
pub fn measure(bytes: &[u8]) -> Result<u64, Failure> {
    let (width, height) = claimed_size(bytes)?;
    let pixels = u64::from(width) * u64::from(height);
    if pixels == 0 {
        return Err(damaged("it has no pixels"));
    }
    if pixels > limits::IMAGE_PIXELS {
        return Err(Failure::TooLarge { width, height });
    }
    Ok(pixels)
}

pub fn decode(bytes: &[u8]) -> Result<DynamicImage, Failure> {
    measure(bytes)?;
    match FileFormat::of(bytes).ok_or(Failure::NotAnImage)? {
        FileFormat::SunRaster => {
            let raster = sun::Raster::parse(bytes).map_err(damaged)?;
            Ok(raster.decode().map_err(damaged)?.into())
        }
        FileFormat::Dds => {
            let surface = dds::DdsSurface::parse(bytes).map_err(damaged)?;
            Ok(surface.decode().map_err(damaged)?.into())
        }
        FileFormat::Common(ImageFormat::Jpeg) if jpeg::lacks_end(bytes) => {
            decode_unended_jpeg(bytes).ok_or_else(|| damaged("the JPEG is cut off; fetch it again"))
        }
        FileFormat::Common(format) => reader(bytes, format).decode().map_err(decoding_failure),
    }
}

/// Some old tools leave out a JPEG's end marker. Its pixels are all there if it makes no difference what follows them.
fn decode_unended_jpeg(bytes: &[u8]) -> Option<DynamicImage> {
    if !jpeg::is_one_run(bytes) {
        return None;
    }
    let decode_with = |filler| {
        let completed = jpeg::completed(bytes, filler);
        reader(&completed, ImageFormat::Jpeg).decode().ok()
    };
    let image = decode_with(0x00)?;
    (decode_with(0xa5)? == image).then_some(image)
}

/// The size that a header claims. The decoders of PNG and BMP refuse a huge image without telling its size.
pub fn claimed_size(bytes: &[u8]) -> Result<(u32, u32), Failure> {
    match FileFormat::of(bytes).ok_or(Failure::NotAnImage)? {
        FileFormat::SunRaster => {
            let raster = sun::Raster::parse(bytes).map_err(damaged)?;
            Ok((raster.width, raster.height))
        }
        FileFormat::Dds => {
            let surface = dds::DdsSurface::parse(bytes).map_err(damaged)?;
            Ok((surface.width, surface.height))
        }
        FileFormat::Common(ImageFormat::Png)
            if word_at(bytes, PNG_FIRST_CHUNK_TYPE) == *b"IHDR" =>
        {
            let side = |offset| u32::from_be_bytes(word_at(bytes, offset));
            Ok((side(PNG_WIDTH), side(PNG_HEIGHT)))
        }
        FileFormat::Common(ImageFormat::Bmp)
            if bmp_header_size(bytes) >= BMP_WINDOWS_HEADER_SIZE =>
        {
            // The height is negative if the top row comes first.
            let side = |offset| i32::from_le_bytes(word_at(bytes, offset)).unsigned_abs();
            Ok((side(BMP_WIDTH), side(BMP_HEIGHT)))
        }
        FileFormat::Common(format) => reader(bytes, format)
            .into_dimensions()
            .map_err(decoding_failure),
    }
}

fn bmp_header_size(bytes: &[u8]) -> u32 {
    u32::from_le_bytes(word_at(bytes, BMP_HEADER_SIZE))
}

/// Four bytes of a header, or zeros if the file is too short.
fn word_at(bytes: &[u8], offset: usize) -> [u8; 4] {
    let rest = bytes.get(offset..).unwrap_or_default();
    rest.first_chunk().copied().unwrap_or_default()
}

fn reader(bytes: &[u8], format: ImageFormat) -> ImageReader<Cursor<&[u8]>> {
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(limits::IMAGE_PIXELS * MOST_BYTES_A_PIXEL);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    reader
}

fn decoding_failure(error: ImageError) -> Failure {
    match error {
        ImageError::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => {
            damaged("the image is cut off; fetch it again")
        }
        other => damaged(other),
    }
}

fn damaged(cause: impl ToString) -> Failure {
    Failure::Damaged(cause.to_string())
}
