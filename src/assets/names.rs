//! File names, as scripts, folders and archives write them.

use crate::text::{Encoding, fold_name};
use std::borrow::Cow;
use std::ffi::OsStr;

/// The extensions of the images that are read.
pub const IMAGE_EXTENSIONS: &[&str] = &[
    "jpg", "jpeg", "png", "bmp", "gif", "ras", "tex", "env", "rle", "dds", "tif", "tiff",
];
/// Worlds.com's own image formats, which are not read.
pub const WORLDS_IMAGE_EXTENSIONS: &[&str] = &["cmp", "mov"];
/// The other models that lie in object paths. glTF and OBJ are not among them, since such files are mostly exports.
pub const IMPORTED_EXTENSIONS: &[&str] = &["cob", "scn", "rwg"];
pub const GLTF_EXTENSIONS: &[&str] = &["gltf", "glb"];
pub const OBJ_EXTENSIONS: &[&str] = &["obj"];
pub const SCRIPT_EXTENSIONS: &[&str] = &["rwx", "xpgl"];

const SEPARATORS: [char; 2] = ['/', '\\'];

/// A script names a file and never a place, so only this part of a name counts.
pub fn last_part(name: &str) -> &str {
    name.rsplit(SEPARATORS).next().unwrap_or(name)
}

/// The last part without its extension, and without a `.gz` after that.
pub fn stem(name: &str) -> &str {
    let name = without_gz(last_part(name));
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub fn same_stem(a: &str, b: &str) -> bool {
    fold_name(stem(a)) == fold_name(stem(b))
}

pub fn without_gz(name: &str) -> &str {
    strip_extension(name, &["gz"]).unwrap_or(name)
}

/// The name without its extension, if that is one of `extensions` in any letter case.
pub fn strip_extension<'a>(name: &'a str, extensions: &[&str]) -> Option<&'a str> {
    let (stem, extension) = name.rsplit_once('.')?;
    let is_listed = extensions
        .iter()
        .any(|listed| extension.eq_ignore_ascii_case(listed));
    is_listed.then_some(stem)
}

pub fn has_extension(name: &str, extensions: &[&str]) -> bool {
    strip_extension(name, extensions).is_some()
}

pub fn is_script(name: &str) -> bool {
    has_extension(without_gz(name), SCRIPT_EXTENSIONS)
}

/// Whether a file of this name counts as a model in a folder or a zip.
pub fn is_model(name: &str) -> bool {
    is_script(name) || has_extension(without_gz(name), IMPORTED_EXTENSIONS)
}

pub fn is_image(name: &str) -> bool {
    has_extension(without_gz(name), IMAGE_EXTENSIONS)
}

pub fn is_sequence(name: &str) -> bool {
    has_extension(without_gz(name), &["seq"])
}

pub fn is_zip(name: &str) -> bool {
    has_extension(name, &["zip"])
}

/// Whether a name is one of those that macOS scatters over archives and foreign disks.
pub fn is_macos_metadata(name: &str) -> bool {
    let mut parts = name.split(SEPARATORS);
    last_part(name).starts_with("._") || parts.any(|part| part.eq_ignore_ascii_case("__MACOSX"))
}

/// A stored file name as text. The user's encoding is for the names that are not Unicode.
pub fn decode(stored: &[u8], encoding: Encoding) -> Cow<'_, str> {
    match str::from_utf8(stored) {
        Ok(unicode) => Cow::Borrowed(unicode),
        Err(_) => Cow::Owned(encoding.decode(stored.to_vec())),
    }
}

/// The name of a file on disk as text.
pub fn decode_os(name: &OsStr, encoding: Encoding) -> Cow<'_, str> {
    decode(name.as_encoded_bytes(), encoding)
}
