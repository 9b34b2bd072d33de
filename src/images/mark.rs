//! The mark on the pictures that this program writes.
//!
//! A marked picture may be written over, and is a texture only if no other image is found.

use super::jpeg;

pub(super) const MARK: &[u8] = b"rwxview";

const PNG_MAGIC: &[u8] = b"\x89PNG\r\n\x1a\n";
const PNG_TEXT: &[u8; 4] = b"tEXt";
const PNG_PIXELS: &[u8; 4] = b"IDAT";
/// The standard keyword for the program that made an image, with the NUL that ends it.
const PNG_KEYWORD: &[u8] = b"Software\0";
const PNG_CHECKSUM_BYTES: usize = 4;

/// Only this version of GIF has comments.
const GIF_MAGIC: &[u8] = b"GIF89a";
const GIF_HAS_PALETTE: u8 = 0x80;
const GIF_PALETTE_SIZE: u8 = 0x07;
const GIF_EXTENSION: u8 = 0x21;
const GIF_COMMENT: u8 = 0xfe;

/// Whether this program wrote a picture. The first kilobyte of the file is enough to tell.
pub fn is_own_picture(bytes: &[u8]) -> bool {
    if let Some(chunks) = bytes.strip_prefix(PNG_MAGIC) {
        return png_software(chunks) == Some(MARK);
    }
    if let Some(blocks) = bytes.strip_prefix(GIF_MAGIC) {
        return gif_comment(blocks) == Some(MARK);
    }
    bytes.starts_with(&jpeg::MAGIC) && jpeg::comments(bytes).any(|comment| comment == MARK)
}

/// The program that a text chunk before the pixels names.
fn png_software(mut chunks: &[u8]) -> Option<&[u8]> {
    loop {
        let (length, rest) = chunks.split_first_chunk()?;
        let (kind, rest) = rest.split_first_chunk()?;
        if kind == PNG_PIXELS {
            return None;
        }
        let (data, rest) = rest.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        if kind == PNG_TEXT && data.starts_with(PNG_KEYWORD) {
            return data.strip_prefix(PNG_KEYWORD);
        }
        chunks = rest.get(PNG_CHECKSUM_BYTES..)?;
    }
}

/// The start of the first comment before the first frame.
fn gif_comment(bytes: &[u8]) -> Option<&[u8]> {
    // The flags follow the width and the height.
    let (&[_, _, _, _, flags, _, _], mut rest) = bytes.split_first_chunk()?;
    if flags & GIF_HAS_PALETTE != 0 {
        let colors = 2 << (flags & GIF_PALETTE_SIZE);
        rest = rest.get(colors * 3..)?;
    }
    while let [GIF_EXTENSION, label, blocks @ ..] = rest {
        rest = blocks;
        // An extension is a run of blocks, each after its length. An empty block ends it.
        loop {
            let (&length, after_length) = rest.split_first()?;
            let (block, after_block) = after_length.split_at_checked(length.into())?;
            rest = after_block;
            if *label == GIF_COMMENT {
                return Some(block);
            }
            if block.is_empty() {
                break;
            }
        }
    }
    None
}

#[cfg(feature = "viewer")]
pub use encode::{encode_marked_jpeg, encode_marked_png};

#[cfg(feature = "viewer")]
mod encode {
    use super::*;
    use image::codecs::jpeg::JpegEncoder;
    use image::codecs::png::PngEncoder;
    use image::{ImageResult, RgbaImage};

    /// The magic number and the header chunk, which must come first.
    const PNG_HEADER_BYTES: usize = 33;
    /// The magic number and the JFIF segment, which must come first.
    const JPEG_HEADER_BYTES: usize = 20;
    const JPEG_QUALITY: u8 = 92;

    /// A PNG file with the mark in a text chunk.
    pub fn encode_marked_png(picture: &RgbaImage) -> ImageResult<Vec<u8>> {
        let mut bytes = Vec::new();
        picture.write_with_encoder(PngEncoder::new(&mut bytes))?;

        let length = (PNG_KEYWORD.len() + MARK.len()) as u32;
        let body = [PNG_TEXT, PNG_KEYWORD, MARK].concat();
        let mut checksum = flate2::Crc::new();
        checksum.update(&body);
        let chunk = [
            &length.to_be_bytes(),
            &body[..],
            &checksum.sum().to_be_bytes(),
        ]
        .concat();
        bytes.splice(PNG_HEADER_BYTES..PNG_HEADER_BYTES, chunk);
        Ok(bytes)
    }

    /// A JPEG file with the mark in a comment. Alpha is dropped, so the picture should be opaque.
    pub fn encode_marked_jpeg(picture: &RgbaImage) -> ImageResult<Vec<u8>> {
        let mut bytes = Vec::new();
        JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).encode_image(picture)?;

        let length = (size_of::<u16>() + MARK.len()) as u16;
        let marker = [jpeg::MARKER_PREFIX, jpeg::COMMENT];
        let segment = [&marker, &length.to_be_bytes(), MARK].concat();
        bytes.splice(JPEG_HEADER_BYTES..JPEG_HEADER_BYTES, segment);
        Ok(bytes)
    }

    #[cfg(test)]
    mod tests {
        use super::*;
        use std::io::Cursor;

        #[test]
        fn only_marked_pictures_are_known_and_they_still_decode() {
            let picture = RgbaImage::from_pixel(8, 8, [255; 4].into());
            for encode in [encode_marked_png, encode_marked_jpeg] {
                let marked = encode(&picture).unwrap();
                assert!(is_own_picture(&marked));
                let decoded = image::load_from_memory(&marked).unwrap();
                assert_eq!(decoded.to_rgba8(), picture);

                let mut plain = Cursor::new(Vec::new());
                let format = image::guess_format(&marked).unwrap();
                decoded.write_to(&mut plain, format).unwrap();
                assert!(!is_own_picture(plain.get_ref()));
            }
        }
    }
}
