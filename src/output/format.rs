//! The formats that are written, and the mark by which rwxview knows its own files.

use super::OutputError;
use crate::export::is_own_glb;
use crate::images::{encode_marked_gif, encode_marked_jpeg, encode_marked_png, is_own_picture};
use image::RgbaImage;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Every mark lies within this many bytes of the start of its file.
const MARK_BYTES: u64 = 4096;
/// The mark in the head of a web page.
const PAGE_MARK: &[u8] = br#"<meta name="generator" content="rwxview">"#;

/// A format in which a picture can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    Png,
    Jpeg,
    Gif,
}

impl PictureFormat {
    /// The extensions that [`PictureFormat::from_path`] knows.
    pub const EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "gif"];

    /// The usual extension, without its dot.
    pub fn extension(self) -> &'static str {
        match self {
            PictureFormat::Png => "png",
            PictureFormat::Jpeg => "jpg",
            PictureFormat::Gif => "gif",
        }
    }

    /// The format that a file's extension names, in any letter case.
    pub fn from_path(path: &Path) -> Option<PictureFormat> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        match extension.as_str() {
            "png" => Some(PictureFormat::Png),
            "jpg" | "jpeg" => Some(PictureFormat::Jpeg),
            "gif" => Some(PictureFormat::Gif),
            _ => None,
        }
    }
}

/// Encodes a picture with rwxview's mark. JPEG has no alpha channel, so it drops that.
pub fn encode_picture(picture: &RgbaImage, format: PictureFormat) -> Result<Vec<u8>, OutputError> {
    let encoded = match format {
        PictureFormat::Png => encode_marked_png(picture).map_err(io::Error::other),
        PictureFormat::Jpeg => encode_marked_jpeg(picture).map_err(io::Error::other),
        PictureFormat::Gif => encode_marked_gif(picture).map_err(io::Error::other),
    };
    encoded.map_err(OutputError::Io)
}

/// Whether rwxview wrote a file. One that cannot be read counts as somebody else's.
pub(super) fn is_own_output(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MARK_BYTES).read_to_end(&mut start));
    read.is_ok() && (is_own_picture(&start) || is_own_glb(&start) || is_own_page(&start))
}

fn is_own_page(start: &[u8]) -> bool {
    start.starts_with(b"<!doctype html>") && memchr::memmem::find(start, PAGE_MARK).is_some()
}
