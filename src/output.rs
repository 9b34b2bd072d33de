//! Writing files so that none is ever left half done.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use std::io::{self, Write};
use std::path::Path;

/// Puts the whole file in place, or leaves what was there.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A device or a pipe must not be replaced by a file.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return std::fs::OpenOptions::new()
            .write(true)
            .open(path)?
            .write_all(bytes);
    }
    draft(path, bytes)?
        .persist(path)
        .map(drop)
        .map_err(|error| error.error)
}

/// The same, but never in the place of another file.
pub fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    draft(path, bytes)?
        .persist_noclobber(path)
        .map(drop)
        .map_err(|error| match error.error.kind() {
            io::ErrorKind::AlreadyExists => {
                io::Error::other("there is a file of that name already; choose another")
            }
            _ => error.error,
        })
}

/// A hidden file beside `path`, which is removed unless it is moved into place.
fn draft(path: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let create = |name: &Path| std::fs::File::create_new(name);
    let mut draft = tempfile::Builder::new()
        .prefix(".rwxview-")
        .make_in(folder, create)?;
    draft.as_file_mut().write_all(bytes)?;
    Ok(draft)
}

pub fn write_png(path: &Path, picture: &image::RgbaImage) -> io::Result<()> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, FilterType::Up);
    picture
        .write_with_encoder(encoder)
        .map_err(io::Error::other)?;
    write(path, &bytes)
}
