//! What the fuzz targets need beyond the library's interface. It is built only under `cargo fuzz`.

use crate::images::Image;
use crate::{Encoding, Model, rwx, seq, text};

/// Decodes an image of any format.
pub fn decode_image(bytes: &[u8]) {
    _ = Image::decode(bytes);
}

/// Reads an `avatars.dat`.
pub fn parse_avatar_list(bytes: &[u8]) {
    seq::avatars::parse(&Encoding::default().decode(bytes.to_vec()));
}

/// Highlights a line of a script.
pub fn highlight(line: &str) {
    rwx::highlight(line);
}

/// Whether a character separates the words of a script.
pub fn is_blank(character: char) -> bool {
    text::is_blank(character)
}

/// How many faces a model stores, drawn or not.
pub fn stored_faces(model: &Model) -> usize {
    model.scene.geometry().faces.len()
}
