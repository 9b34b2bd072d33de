//! Tells what kind of thing a path is, and what a zip without a script holds.

use super::archive::Archive;
use super::file_ref::{Contents, FileRef};
use super::loader::Loader;
use super::{names, sniff};
use crate::limits;
use crate::problem::Problem;
use crate::text::Quoted;
use std::path::Path;

/// Model formats that are not read, or only when their file is named, by extension.
const OTHER_MODEL_FORMATS: &[(&[&str], &str)] = &[
    (&["x"], "DirectX model"),
    (&["dff", "rws"], "binary RenderWare model"),
    (&["gltf", "glb"], "glTF model"),
    (&["obj", "3ds", "dae", "fbx", "blend"], "model"),
];
/// What else lies zipped in an object path: avatar lists and sounds.
const OTHER_ASSET_EXTENSIONS: &[&str] = &["dat", "wav", "mid", "mp3"];

/// What to do with a path that the user names or drops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathKind {
    Folder,
    /// Also whatever is not known, since loading it says what it is.
    Model,
    Sequence,
    Image,
}

/// What a zip holds, if it holds no script. Of several kinds, the first in this order names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ZipContents {
    OtherModels,
    Sequences,
    Images,
    Archives,
    Other,
}

impl ZipContents {
    /// Completes "zips that hold …".
    pub fn description(self) -> &'static str {
        match self {
            ZipContents::OtherModels => "models in other formats",
            ZipContents::Sequences => "sequences",
            ZipContents::Images => "images",
            ZipContents::Archives => "other zips",
            ZipContents::Other => "other files",
        }
    }

    fn of_entry(name: &str) -> ZipContents {
        if other_model_format(name).is_some() {
            ZipContents::OtherModels
        } else if names::is_sequence(name) {
            ZipContents::Sequences
        } else if names::is_image(name) {
            ZipContents::Images
        } else if names::is_zip(name) {
            ZipContents::Archives
        } else {
            ZipContents::Other
        }
    }

    /// What an archive without a script holds, and the problem that says so.
    pub(super) fn of(archive: &Archive) -> (ZipContents, Problem) {
        let entry_names = archive.entries.iter().map(|entry| entry.name.as_str());
        let Some(name) = entry_names.min_by_key(|name| ZipContents::of_entry(name)) else {
            let problem = sniff::not_a_model("a zip archive that holds nothing");
            return (ZipContents::Other, problem);
        };
        let contents = ZipContents::of_entry(name);
        let noun = match contents {
            ZipContents::OtherModels => other_model_format(name).unwrap_or("model"),
            ZipContents::Sequences => "sequence",
            ZipContents::Images => "image",
            ZipContents::Archives => "archive",
            ZipContents::Other => "file",
        };
        let mut what = format!(
            "a zip archive that holds the {noun} {} but no .rwx or .xpgl file",
            Quoted(name)
        );
        if names::has_extension(
            name,
            &[names::GLTF_EXTENSIONS, names::OBJ_EXTENSIONS].concat(),
        ) {
            what += "; unpack it and open that model, or name that entry";
        }
        (contents, sniff::not_a_model(&what))
    }
}

fn other_model_format(name: &str) -> Option<&'static str> {
    let mut formats = OTHER_MODEL_FORMATS.iter();
    let (_, format) = formats.find(|(extensions, _)| names::has_extension(name, extensions))?;
    Some(format)
}

/// Whether a name says nothing of what the file is, so that it might be a script.
pub fn is_of_unknown_kind(name: &str) -> bool {
    ZipContents::of_entry(name) == ZipContents::Other
        && !names::has_extension(name, OTHER_ASSET_EXTENSIONS)
}

impl Loader {
    /// Tells what a path is by its name or, for a zip, by the names in it. That reads the whole zip.
    pub(crate) fn classify(&self, path: &Path) -> PathKind {
        let name = path.to_string_lossy();
        if path.is_dir() {
            PathKind::Folder
        } else if names::is_sequence(&name) {
            PathKind::Sequence
        } else if names::is_image(&name) {
            PathKind::Image
        } else if names::is_zip(&name) {
            self.classify_zip(path)
        } else {
            PathKind::Model
        }
    }

    fn classify_zip(&self, path: &Path) -> PathKind {
        let file = FileRef::File(path.to_owned());
        let Ok(Contents::Archive(archive)) = file.open(&self.options, limits::FILE_BYTES) else {
            return PathKind::Model;
        };
        if !archive.scripts.is_empty() {
            return PathKind::Model;
        }
        let (contents, _) = ZipContents::of(&archive);
        match contents {
            ZipContents::Sequences => PathKind::Sequence,
            ZipContents::Images => PathKind::Image,
            ZipContents::OtherModels | ZipContents::Archives | ZipContents::Other => {
                PathKind::Model
            }
        }
    }
}
