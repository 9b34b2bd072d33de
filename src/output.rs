//! Writing files so that none is ever left half done.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use std::io::{self, Write};
use std::path::Path;

/// Puts the whole file in place, or leaves what was there.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A device or a pipe must not be replaced by a file.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return std::fs::OpenOptions::new().write(true).open(path)?.write_all(bytes);
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let create = |name: &Path| std::fs::File::create_new(name);
    let mut draft = tempfile::Builder::new().prefix(".rwxview-").make_in(folder, create)?;
    draft.as_file_mut().write_all(bytes)?;
    draft.persist(path).map(drop).map_err(|error| error.error)
}

pub fn write_png(path: &Path, picture: &image::RgbaImage) -> io::Result<()> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, FilterType::Up);
    picture.write_with_encoder(encoder).map_err(io::Error::other)?;
    write(path, &bytes)
}
