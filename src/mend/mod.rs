//! Makes fixes in the bytes of a script's file. It reads files, and leaves writing them to its callers.

mod certain;
mod preview;
#[cfg(test)]
mod tests;

pub use certain::mend_certain;
pub use preview::{LineChange, preview};

use crate::assets;
use crate::model::{Format, Model};
use crate::problem::{Certainty, Fix, Problem, SpanEdit};
use crate::source::Source;
use crate::text::{Encoding, Replacement};
use std::path::{Path, PathBuf};

/// Why a script cannot be mended. The messages are worded to follow "FILE is not changed: ".
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum MendError {
    #[error("it lies in an archive, and archives are never edited; mend an unpacked copy")]
    NotPlainFile,
    #[error("only RWX scripts are edited")]
    NotRwx,
    #[error("only files whose names end in .rwx are mended; rename it if it is a script")]
    NotNamedRwx,
    #[error("it has been saved again since it was read; try again")]
    Changed,
    #[error("its encoding cannot hold the new text; save it as UTF-8")]
    Unencodable,
    #[error(transparent)]
    Unreadable(Problem),
}

/// A file's bytes before and after a change.
#[derive(Clone, Debug, PartialEq)]
pub struct Rewrite {
    pub path: PathBuf,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
}

impl Rewrite {
    /// The change that takes this one back.
    pub fn reversed(self) -> Rewrite {
        Rewrite {
            path: self.path,
            before: self.after,
            after: self.before,
        }
    }
}

/// A script's file, with the bytes that a model was loaded from.
pub struct ScriptFile<'a> {
    path: &'a Path,
    source: &'a Source,
    bytes: Vec<u8>,
    encoding: Encoding,
}

impl<'a> ScriptFile<'a> {
    /// Reads the file of a source, or a copy of it, and makes sure that it still holds the same text.
    pub fn read(path: &'a Path, source: &'a Source, encoding: Encoding) -> Result<Self, MendError> {
        let bytes = assets::read_plain_file(path).map_err(MendError::Unreadable)?;
        let bytes = bytes.ok_or(MendError::NotPlainFile)?;
        if encoding.decode(bytes.clone()) != source.text {
            return Err(MendError::Changed);
        }
        Ok(ScriptFile {
            path,
            source,
            bytes,
            encoding,
        })
    }

    /// The file with some edits made, which must all lie in it.
    pub fn with_edits(self, edits: &[SpanEdit]) -> Result<Rewrite, MendError> {
        let replacements = replacements(self.source, edits);
        let after = self.encoding.splice(&self.bytes, &replacements);
        Ok(self.rewritten(after.ok_or(MendError::Unencodable)?))
    }

    /// The file with every certain fix made, and how many those are.
    pub fn with_certain_fixes(self) -> Result<(Rewrite, usize), MendError> {
        let mended = mend_certain(&self.bytes, self.encoding)?;
        Ok((self.rewritten(mended.bytes), mended.fixes))
    }

    fn rewritten(self, after: Vec<u8>) -> Rewrite {
        Rewrite {
            path: self.path.to_owned(),
            before: self.bytes,
            after,
        }
    }
}

/// Whether a model's text is its author's own script, in a file or in an archive.
pub fn is_mendable(model: &Model) -> bool {
    match model.format {
        Format::Rwx => model.provenance.imported_from.is_none(),
        Format::Xpgl(_) => false,
    }
}

/// The file of one of a model's sources, if fixes may be made in it.
pub fn editable_path(model: &Model, file: usize) -> Result<&Path, MendError> {
    if !is_mendable(model) {
        return Err(MendError::NotRwx);
    }
    match model.provenance.editable.get(file) {
        Some(Some(path)) => Ok(path),
        _ => Err(MendError::NotPlainFile),
    }
}

/// The certain fixes of the problems in a model's own script, without those in its includes.
pub fn certain_fixes(model: &Model) -> impl Iterator<Item = &Fix> {
    let script_end = model.sources.main().end();
    let fixes = model.problems.list().iter();
    fixes
        .filter_map(|problem| problem.fix.as_deref())
        .filter(|fix| fix.certainty == Certainty::Certain)
        .filter(move |fix| {
            fix.edits
                .iter()
                .all(|edit| edit.place.span.end <= script_end)
        })
}

/// Edits as ranges of their file's text, in order.
fn replacements(source: &Source, edits: &[SpanEdit]) -> Vec<Replacement> {
    let mut replacements = Vec::with_capacity(edits.len());
    for (span, new_text) in edits {
        replacements.push(Replacement {
            range: source.offset_of(span.start)..source.offset_of(span.end),
            new_text: new_text.clone(),
        });
    }
    replacements.sort_by_key(|replacement| replacement.range.start);
    replacements
}
