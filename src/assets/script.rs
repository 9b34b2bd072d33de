//! Gets a model's text out of its file: plain, gzipped or in a zip.

use super::archive::Archive;
use super::classify::{self, ZipContents};
use super::file_ref::{Contents, FileRef};
use super::folders::folder_of;
use super::loader::LoadFailure;
use super::options::Options;
use super::{bytes, names, sniff};
use crate::model::Provenance;
use crate::problem::{Code, Problem};
use crate::text::{Quoted, fold_name};
use std::path::PathBuf;
use std::sync::Arc;

const MODELS_IN_A_MESSAGE: usize = 20;

/// The text of a model or an include.
pub struct Script {
    /// The full name of the file that the text was read from.
    pub name: String,
    pub text: String,
    /// Where it lies, unless it was given as bytes. For a zipped script this is its entry.
    pub file: Option<FileRef>,
    /// The user's copy, if the text was read from that instead.
    copy: Option<FileRef>,
}

impl Script {
    /// Reads the script in a file. Of a zip, that is its first model.
    pub fn read(file: FileRef, options: &Options, limit: u64) -> Result<Script, Problem> {
        match file.open(options, limit)? {
            Contents::Bytes(bytes) => Script::new(file.name(), Some(file), bytes, options, limit),
            Contents::Archive(archive) => {
                let entry = choose_entry(&archive, None).map_err(LoadFailure::into_problem)?;
                Script::read_entry(&archive, entry, options, limit)
            }
        }
    }

    pub fn read_entry(
        archive: &Arc<Archive>,
        entry: usize,
        options: &Options,
        limit: u64,
    ) -> Result<Script, Problem> {
        let file = FileRef::Entry(archive.clone(), entry);
        let bytes = file.read(options, limit)?;
        Script::new(file.name(), Some(file), bytes, options, limit)
    }

    pub fn new(
        mut name: String,
        file: Option<FileRef>,
        mut bytes: Vec<u8>,
        options: &Options,
        limit: u64,
    ) -> Result<Script, Problem> {
        let mut copies = options.edited_copies.iter();
        let copy = copies.rfind(|(original, _)| *original == name);
        let copy = copy.map(|(_, path)| FileRef::File(path.clone()));
        if let Some(copy) = &copy {
            name = copy.name();
            bytes = copy.read(options, limit)?;
        }
        let text = sniff::model_text(bytes, options.encoding)?;
        if text.len() as u64 > limit {
            return Err(bytes::too_large(limit));
        }
        Ok(Script {
            name,
            text,
            file,
            copy,
        })
    }

    /// The script that a model in another format has become.
    pub fn generated(name: String, file: Option<FileRef>, text: String) -> Script {
        Script {
            name,
            text,
            file,
            copy: None,
        }
    }

    /// Notes where the text of a model's next source comes from.
    pub fn record(&self, provenance: &mut Provenance) {
        let text_file = self.copy.as_ref().or(self.file.as_ref());
        let is_gzipped = names::has_extension(&self.name, &["gz"]);
        let editable = text_file.and_then(FileRef::path).filter(|_| !is_gzipped);
        provenance.editable.push(editable.map(ToOwned::to_owned));
        provenance
            .addresses
            .push(text_file.and_then(FileRef::address));
    }
}

/// The position of the entry to load: the one named `wanted`, or else the archive's first model.
pub fn choose_entry(archive: &Archive, wanted: Option<&str>) -> Result<usize, LoadFailure> {
    if let Some(entry) = wanted.and_then(|wanted| find_entry(archive, wanted)) {
        return Ok(entry);
    }
    if let Some(&first) = archive.scripts.first() {
        return match wanted {
            Some(wanted) => Err(no_such_entry(archive, wanted).into()),
            None => Ok(first),
        };
    }
    // A lone file may be a script under another extension.
    if let [only] = archive.entries.as_slice()
        && classify::is_of_unknown_kind(&only.name)
    {
        return Ok(0);
    }
    let (holds, problem) = ZipContents::of(archive);
    Err(LoadFailure::NoModel { holds, problem })
}

/// Finds an entry by its exact name, then by its name in any letter case, and then a model by its stem and by as
/// many of its folders as `wanted` names.
fn find_entry(archive: &Archive, wanted: &str) -> Option<usize> {
    let folded = comparable_path(wanted);
    let wanted_folder = folder_of(&folded);
    let is_wanted_model = |name: &str| {
        names::is_model(name)
            && names::same_stem(name, wanted)
            && folder_of(&comparable_path(name)).ends_with(wanted_folder)
    };
    archive
        .position(|name| name == wanted)
        .or_else(|| archive.position(|name| comparable_path(name) == folded))
        .or_else(|| archive.position(is_wanted_model))
}

/// An entry's name in a form that ignores letter case and the kind of slash.
fn comparable_path(name: &str) -> PathBuf {
    let folded = fold_name(name).replace('\\', "/");
    PathBuf::from(folded.trim_start_matches("./"))
}

fn no_such_entry(archive: &Archive, wanted: &str) -> Problem {
    let shown = archive.script_names.iter().take(MODELS_IN_A_MESSAGE);
    let choices: Vec<_> = shown.map(|name| Quoted(name).to_string()).collect();
    let message = format!(
        "the zip archive has no model {}; it has {}",
        Quoted(wanted),
        choices.join(", ")
    );
    Problem::whole_file(Code::UnreadableFile, message)
}
