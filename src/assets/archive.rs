//! Zip archives, read in memory.

use super::archive_index::ArchiveIndex;
use super::bytes::{read_up_to, too_large, unreadable};
use super::file_ref::FileRef;
use super::names;
use super::options::Options;
use crate::images;
use crate::problem::{Code, Problem};
use crate::text::{Encoding, fold_name, is_undecodable};
use std::fmt;
use std::io::Cursor;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use zip::result::ZipError;
use zip::{ZipArchive, ZipReadOptions};

/// What a zip may start with: a file, the end record if it is empty, or the marks of a split archive.
const START_SIGNATURES: [&[u8]; 4] = [b"PK\x03\x04", END_SIGNATURE, b"PK\x07\x08", b"PK00"];
const END_SIGNATURE: &[u8] = b"PK\x05\x06";
/// How far from the end the end record is sought. A comment of up to 64 KiB may follow it, but searching that much
/// of every script would slow all loads.
const TAIL_BYTES_IF_NAMED_ZIP: usize = 66_000;
const TAIL_BYTES_OTHERWISE: usize = 256;

/// Lets each reader have its own cursor on the same bytes.
#[derive(Clone)]
pub(super) struct SharedBytes(Arc<Vec<u8>>);

impl AsRef<[u8]> for SharedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// A file in an archive.
#[derive(Clone, Debug)]
pub struct Entry {
    /// With its folders inside the archive.
    pub name: String,
    /// Its last part cannot be decoded, so it matches no name.
    pub is_undecodable: bool,
    /// A name that is not Unicode, read in code page 437. The zip standard prescribes that, and Windows follows it.
    pub standard_name: Option<String>,
    pub zip_index: usize,
}

impl Entry {
    fn new(zip_index: usize, stored_name: &[u8], encoding: Encoding) -> Entry {
        let decoded = names::decode(stored_name, encoding);
        let name = if is_undecodable(&decoded) {
            // Escapes keep two such names apart in messages and in the choice of a model.
            stored_name.escape_ascii().to_string().replace("\\x", "%")
        } else {
            decoded.to_string()
        };
        Entry {
            name,
            is_undecodable: is_undecodable(names::last_part(&decoded)),
            standard_name: None,
            zip_index,
        }
    }
}

pub struct Archive {
    /// The archive's own full name, for messages.
    pub name: String,
    /// Where it was read from, unless it was given as bytes.
    pub file: Option<FileRef>,
    /// Its files, those with the archive's own stem first.
    pub entries: Vec<Entry>,
    /// The positions in `entries` of its models.
    pub scripts: Vec<usize>,
    /// The names of those models, which all of them share.
    pub script_names: Arc<Vec<String>>,
    /// No other archive in this process has the same.
    pub serial: u64,
    pub(super) zip: ZipArchive<Cursor<SharedBytes>>,
    index: OnceLock<ArchiveIndex>,
}

/// Whether a file is a zip. Some web servers, and self-extracting programs, put other bytes in front of one.
pub fn is_zip(name: &str, bytes: &[u8]) -> bool {
    if START_SIGNATURES
        .iter()
        .any(|start| bytes.starts_with(start))
    {
        return true;
    }
    let tail_length = if names::is_zip(name) {
        TAIL_BYTES_IF_NAMED_ZIP
    } else {
        TAIL_BYTES_OTHERWISE
    };
    let tail = &bytes[bytes.len().saturating_sub(tail_length)..];
    memchr::memmem::rfind(tail, END_SIGNATURE).is_some() && !images::is_image(bytes)
}

impl Archive {
    pub fn open(
        name: String,
        file: Option<FileRef>,
        bytes: Vec<u8>,
        encoding: Encoding,
    ) -> Result<Arc<Archive>, Problem> {
        static NEXT_SERIAL: AtomicU64 = AtomicU64::new(0);

        let zip = ZipArchive::new(Cursor::new(SharedBytes(Arc::new(bytes)))).map_err(damaged)?;
        let mut entries = list_files(&zip, encoding);
        entries.sort_by_cached_key(|entry| {
            let is_namesake = names::same_stem(&entry.name, &name);
            let is_imported = names::has_extension(&entry.name, names::IMPORTED_EXTENSIONS);
            (!is_namesake, is_imported, fold_name(&entry.name))
        });

        let mut scripts = Vec::new();
        let mut script_names = Vec::new();
        for (position, entry) in entries.iter().enumerate() {
            if names::is_model(&entry.name) {
                scripts.push(position);
                script_names.push(entry.name.clone());
            }
        }
        Ok(Arc::new(Archive {
            name,
            file,
            entries,
            scripts,
            script_names: Arc::new(script_names),
            serial: NEXT_SERIAL.fetch_add(1, Ordering::Relaxed),
            zip,
            index: OnceLock::new(),
        }))
    }

    /// The index of its names. It is built on first use, since most models name no other file in their zip.
    pub fn index(&self) -> &ArchiveIndex {
        self.index.get_or_init(|| ArchiveIndex::new(&self.entries))
    }

    /// The position of the first entry whose name passes a test.
    pub fn position(&self, is_wanted: impl Fn(&str) -> bool) -> Option<usize> {
        self.entries.iter().position(|entry| is_wanted(&entry.name))
    }

    /// The bytes of the entry at a position in `entries`.
    pub fn read(&self, entry: usize, options: &Options, limit: u64) -> Result<Vec<u8>, Problem> {
        let password = options.password_bytes();
        let read_options = ZipReadOptions::new().password(password.as_deref());
        let mut zip = self.zip.clone();
        let file = zip
            .by_index_with_options(self.entries[entry].zip_index, read_options)
            .map_err(|error| explain(error, options))?;

        let size = file.size();
        let is_locked = file.encrypted();
        match read_up_to(file, size, limit) {
            Ok(Some(bytes)) => Ok(bytes),
            Ok(None) => Err(too_large(limit)),
            // One wrong password in 256 gets past ZipCrypto's own check, and only shows as damage.
            Err(_) if is_locked => Err(locked(options)),
            Err(error) => Err(damaged(error)),
        }
    }
}

fn list_files(zip: &ZipArchive<Cursor<SharedBytes>>, encoding: Encoding) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (zip_index, stored_name) in zip.file_names_raw().enumerate() {
        let mut entry = Entry::new(zip_index, stored_name, encoding);
        let is_folder = names::last_part(&entry.name).is_empty();
        if is_folder || names::is_macos_metadata(&entry.name) {
            continue;
        }
        if entry.name.as_bytes() != stored_name
            && let Some(Ok(standard_name)) = zip.name_for_index(zip_index)
        {
            entry.standard_name = Some(standard_name.into_owned());
        }
        entries.push(entry);
    }
    entries
}

fn explain(error: ZipError, options: &Options) -> Problem {
    match error {
        ZipError::InvalidPassword | ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            locked(options)
        }
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => unreadable(
            &format!("the zip archive cannot be read ({error}); pack it again with deflate"),
        ),
        ZipError::InvalidArchive(cause) if cause.contains("EOCD") => damaged("its end is missing"),
        _ => damaged(error),
    }
}

fn locked(options: &Options) -> Problem {
    let message = match options.password {
        Some(_) => "the password does not open this zip archive; check it",
        None => "the zip archive is locked, and needs its password",
    };
    Problem::whole_file(Code::PasswordNeeded, message)
}

fn damaged(error: impl fmt::Display) -> Problem {
    unreadable(&format!(
        "the zip archive is damaged ({error}); fetch it again"
    ))
}
