//! Which file names a name in a script may stand for, and in what order they are tried.

use super::names::{self, IMAGE_EXTENSIONS, WORLDS_IMAGE_EXTENSIONS};
use crate::text::fold_name;
use std::sync::LazyLock;

/// The images of old object paths. Zips are tried after these, and newer formats last.
const CLASSIC_IMAGE_EXTENSIONS: &[&str] = &[
    "jpg", "jpeg", "png", "bmp", "gif", "ras", "tex", "env", "rle",
];
/// Images that are not read, but that a script may name while a converted copy lies beside it.
const UNREAD_IMAGE_EXTENSIONS: &[&str] = &["tga", "pcx", "psd", "webp"];

/// What is taken off the name of an image before other endings are tried.
const IMAGE_NAME_EXTENSIONS: &[&[&str]] = &[
    IMAGE_EXTENSIONS,
    WORLDS_IMAGE_EXTENSIONS,
    UNREAD_IMAGE_EXTENSIONS,
    &["zip"],
];
const OTHER_NAME_EXTENSIONS: &[&str] = &["rwx", "dat", "zip", "gz"];

static TEXTURE_ENDINGS: LazyLock<Vec<String>> = LazyLock::new(|| image_endings(&[]));
/// A mask is a zipped bitmap by custom, and often has the same name as its JPEG texture.
static MASK_ENDINGS: LazyLock<Vec<String>> =
    LazyLock::new(|| image_endings(&["zip", "bmp", "bmp.gz"]));
static INCLUDE_ENDINGS: LazyLock<Vec<String>> =
    LazyLock::new(|| ["rwx", "zip", "rwx.gz"].map(String::from).into());
static AVATAR_LIST_ENDINGS: LazyLock<Vec<String>> =
    LazyLock::new(|| ["dat", "zip"].map(String::from).into());

/// An ending may stand twice. Its first place counts.
fn image_endings(preferred: &[&str]) -> Vec<String> {
    let plain = [
        preferred,
        CLASSIC_IMAGE_EXTENSIONS,
        &["zip"],
        IMAGE_EXTENSIONS,
    ]
    .concat();
    let mut endings: Vec<String> = plain.iter().map(ToString::to_string).collect();
    endings.extend(plain.iter().map(|ending| format!("{ending}.gz")));
    // These are only looked for in order to say why they do not show.
    endings.extend(WORLDS_IMAGE_EXTENSIONS.iter().map(ToString::to_string));
    endings
}

/// What a Texture command uses an image for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ImageRole {
    Texture,
    Mask,
}

/// How well a file's name answers a query. The least is tried first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Ending {
    AsWritten,
    AsWrittenButGzipped,
    Listed(usize),
}

/// The order of the files that answer one query in one folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    ending: Ending,
    /// Where `Wood.png` and `wood.png` both exist, the script's own letter case decides.
    differs_in_case: bool,
}

/// A name that is looked for.
pub struct FileQuery<'a> {
    written: &'a str,
    written_stem: &'a str,
    folded: String,
    folded_stem: String,
    endings: &'static [String],
}

impl<'a> FileQuery<'a> {
    pub fn texture(name: &'a str) -> Self {
        FileQuery::image(name, ImageRole::Texture)
    }

    pub(super) fn image(name: &'a str, role: ImageRole) -> Self {
        let endings = match role {
            ImageRole::Texture => &TEXTURE_ENDINGS,
            ImageRole::Mask => &MASK_ENDINGS,
        };
        FileQuery::new(name, IMAGE_NAME_EXTENSIONS, endings)
    }

    pub(super) fn include(name: &'a str) -> Self {
        FileQuery::new(name, &[&["rwx", "zip"]], &INCLUDE_ENDINGS)
    }

    pub(super) fn avatar_list() -> Self {
        FileQuery::new("avatars.dat", &[&["dat"]], &AVATAR_LIST_ENDINGS)
    }

    fn new(name: &'a str, removable: &[&[&str]], endings: &'static [String]) -> Self {
        // Windows ignores dots at the end of a file name.
        let written = names::last_part(name).trim_end_matches('.');
        let unzipped = names::without_gz(written);
        let written_stem = strip_any(unzipped, removable).unwrap_or(unzipped);
        FileQuery {
            written,
            written_stem,
            folded: fold_name(written),
            folded_stem: fold_name(written_stem),
            endings,
        }
    }

    /// The name as it is written, without its folders and its extension.
    pub(super) fn stem(&self) -> &'a str {
        self.written_stem
    }

    /// The [`search_key`] of every file that answers this query.
    pub fn key(&self) -> &str {
        search_key(&self.folded)
    }

    /// `None` if a file of this name does not answer the query.
    pub fn rank(&self, file_name: &str) -> Option<Rank> {
        let folded = fold_name(file_name);
        if folded == self.folded {
            return Some(Rank {
                ending: Ending::AsWritten,
                differs_in_case: file_name != self.written,
            });
        }
        let ending = if names::without_gz(&folded) == self.folded {
            Ending::AsWrittenButGzipped
        } else {
            let ending = folded.strip_prefix(&self.folded_stem)?.strip_prefix('.')?;
            Ending::Listed(self.endings.iter().position(|listed| listed == ending)?)
        };
        Some(Rank {
            ending,
            differs_in_case: !file_name.starts_with(self.written_stem),
        })
    }
}

fn strip_any<'a>(name: &'a str, extension_lists: &[&[&str]]) -> Option<&'a str> {
    extension_lists
        .iter()
        .find_map(|extensions| names::strip_extension(name, extensions))
}

/// A folded name without any ending that a query may add or take off.
///
/// Folders and archives are indexed by this, so that one look-up finds all candidates.
pub fn search_key(folded_name: &str) -> &str {
    let mut key = folded_name;
    while let Some(shorter) = names::strip_extension(key, OTHER_NAME_EXTENSIONS)
        .or_else(|| strip_any(key, IMAGE_NAME_EXTENSIONS))
    {
        key = shorter;
    }
    key
}
