//! Opens a model's text: plain, gzipped or in a zip.

use super::archive::{self, Archive, Password};
use super::search_path::FileRef;
use super::{names, sniff};
use crate::limits;
use crate::problem::{Code, Problem};
use crate::text::Quoted;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Script {
    /// Where the text itself lies: for a zipped model, its entry.
    pub item: FileRef,
    pub text: String,
}

impl Script {
    /// Its file, if that is one that a text editor can open.
    pub fn editable_path(&self) -> Option<PathBuf> {
        self.item
            .path()
            .filter(|_| !names::has_extension(&self.item.name(), &["gz"]))
            .map(Path::to_owned)
    }
}

/// A file that has been read, but whose models have not been.
pub enum ModelFile {
    Script(Script),
    Archive(Arc<Archive>),
}

impl ModelFile {
    pub fn new(item: FileRef, password: Option<&Password>) -> Result<ModelFile, Problem> {
        let bytes = item.read(password, limits::FILE_BYTES)?;
        match archive::is_zip(&bytes) {
            true => Ok(ModelFile::Archive(Arc::new(Archive::open(
                &item.name(),
                bytes,
            )?))),
            false => Ok(ModelFile::Script(Script {
                text: sniff::model_text(bytes)?,
                item,
            })),
        }
    }

    /// Whether it is a zip of other things, such as textures.
    pub fn holds_no_model(&self) -> bool {
        matches!(self, ModelFile::Archive(archive) if archive.scripts().next().is_none())
    }

    /// Its script. Of a zip, that is the entry named `wanted`, or else its first model.
    pub fn script(
        self,
        wanted: Option<&str>,
        password: Option<&Password>,
    ) -> Result<Script, Problem> {
        let archive = match self {
            ModelFile::Script(script) => return Ok(script),
            ModelFile::Archive(archive) => archive,
        };
        let entry = match (wanted, archive.scripts().next(), archive.entries.as_slice()) {
            (Some(wanted), ..) => {
                let exact = archive.entries.iter().find(|entry| entry.name == wanted);
                let found = exact.or_else(|| {
                    archive
                        .scripts()
                        .find(|entry| names::same_stem(&entry.name, wanted))
                });
                found.ok_or_else(|| no_such_entry(&archive, wanted))?
            }
            (None, Some(first), _) => first,
            (None, None, [only]) if !names::has_extension(&only.name, names::IMAGE_EXTENSIONS) => {
                only
            }
            (None, None, entries) => {
                let holds = entries.first().map_or("nothing".to_owned(), |first| {
                    format!("{} but no .rwx or .xpgl file", describe(&first.name))
                });
                return Err(sniff::not_a_model(&format!(
                    "a zip archive that holds {holds}"
                )));
            }
        };
        let item = FileRef::Entry(archive.clone(), entry.clone());
        Ok(Script {
            text: sniff::model_text(item.read(password, limits::FILE_BYTES)?)?,
            item,
        })
    }
}

fn describe(name: &str) -> String {
    let kind = if names::has_extension(name, names::IMAGE_EXTENSIONS) {
        "the image "
    } else {
        ""
    };
    format!("{kind}{}", Quoted(name))
}

fn no_such_entry(archive: &Archive, wanted: &str) -> Problem {
    let choices: Vec<_> = archive
        .scripts()
        .take(20)
        .map(|entry| Quoted(&entry.name).to_string())
        .collect();
    Problem::whole_file(
        Code::UnreadableFile,
        format!(
            "the zip archive has no model {}; it has {}",
            Quoted(wanted),
            choices.join(", ")
        ),
    )
}
