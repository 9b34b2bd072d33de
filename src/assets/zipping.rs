//! Makes zips: a new one around one file, or an old one with its script replaced.

use super::archive::Archive;
use super::file_ref::{Contents, FileRef};
use super::loader::Loader;
use super::options::Options;
use super::{bytes, names};
use crate::limits::FILE_BYTES;
use crate::problem::Problem;
use std::io::{Cursor, Write};
use std::path::Path;
use zip::result::{ZipError, ZipResult};
use zip::unstable::write::FileOptionsExt;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// A zip of one file. The same file always gives the same bytes.
pub fn zip_of(name: &str, contents: &[u8]) -> Result<Vec<u8>, Problem> {
    let pack = || {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        writer.start_file(name, deflated())?;
        writer.write_all(contents)?;
        Ok(writer.finish()?.into_inner())
    };
    pack().map_err(failure)
}

impl Loader {
    /// What the zip at `path` is to be once it holds a script, which was read from a file called `source_name`.
    ///
    /// A zip that is there already keeps its other files, and its password.
    pub(crate) fn zip_with_script(
        &self,
        path: &Path,
        source_name: &str,
        script: &[u8],
    ) -> Result<Vec<u8>, Problem> {
        let file = FileRef::File(path.to_owned());
        let new_name = format!("{}.rwx", names::stem(&file.name()));
        if !path.is_file() {
            return zip_of(&new_name, script);
        }
        // A damaged zip is refused, since the files in it may yet be saved.
        let Contents::Archive(archive) = file.open(&self.options, FILE_BYTES)? else {
            return zip_of(&new_name, script);
        };
        let replaced = entry_to_replace(&archive, source_name, &self.options)?;
        let name = replaced.map_or(&new_name, |entry| &archive.entries[entry].name);

        let password = password_of(&archive, replaced.unwrap_or(0), &self.options)?;
        let pack = || {
            let mut options = deflated();
            if let Some(password) = &password {
                options = options.with_deprecated_encryption(password)?;
            }
            let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
            writer.start_file(name, options)?;
            writer.write_all(script)?;
            copy_others(&archive, replaced, &mut writer)?;
            Ok(writer.finish()?.into_inner())
        };
        pack().map_err(failure)
    }
}

/// The zip's only script or, of several, the one with the source's name.
fn entry_to_replace(
    archive: &Archive,
    source_name: &str,
    options: &Options,
) -> Result<Option<usize>, Problem> {
    let name_of = |entry: usize| archive.entries[entry].name.as_str();
    let mut scripts = archive.scripts.clone();
    scripts.retain(|&entry| names::has_extension(name_of(entry), &["rwx"]));
    if scripts.len() < 2 {
        return Ok(scripts.pop());
    }
    let wanted = options.entry.as_deref().unwrap_or(source_name);
    scripts.retain(|&entry| names::same_stem(name_of(entry), wanted));
    if let [only] = scripts[..] {
        return Ok(Some(only));
    }
    Err(bytes::unreadable(
        "the zip archive holds several scripts, and the model's name picks none of them; \
         give the model the name of the one that it replaces",
    ))
}

/// The password of an entry that is locked, once it is known to be the right one.
fn password_of(
    archive: &Archive,
    entry: usize,
    options: &Options,
) -> Result<Option<Vec<u8>>, Problem> {
    let Some(index) = archive.entries.get(entry).map(|entry| entry.zip_index) else {
        return Ok(None);
    };
    let mut zip = archive.zip.clone();
    if !zip.by_index_raw(index).map_err(failure)?.encrypted() {
        return Ok(None);
    }
    if zip
        .get_aes_verification_key_and_salt(index)
        .map_err(failure)?
        .is_some()
    {
        return Err(bytes::unreadable(
            "the zip archive is locked with AES, which is not written; pack the script with a zip program",
        ));
    }
    archive.read(entry, options, FILE_BYTES)?;
    Ok(options.password_bytes().map(|password| password.to_vec()))
}

fn copy_others(
    archive: &Archive,
    replaced: Option<usize>,
    writer: &mut ZipWriter<Cursor<Vec<u8>>>,
) -> ZipResult<()> {
    let replaced = replaced.map(|entry| archive.entries[entry].zip_index);
    let mut zip = archive.zip.clone();
    for index in 0..zip.len() {
        if Some(index) != replaced {
            writer.raw_copy_file(zip.by_index_raw(index)?)?;
        }
    }
    writer.set_raw_comment(zip.comment().into())
}

fn deflated() -> SimpleFileOptions {
    SimpleFileOptions::default().compression_method(CompressionMethod::Deflated)
}

fn failure(error: ZipError) -> Problem {
    bytes::unreadable(&format!("the zip archive cannot be made: {error}"))
}
