//! Zip archives, read in memory.

use super::bytes::{read_up_to, too_large, unreadable};
use super::names;
use crate::problem::{Code, Problem};
use std::fmt;
use std::io::Cursor;
use std::sync::Arc;
use zip::result::ZipError;
use zip::{ZipArchive, ZipReadOptions};

/// The password of locked archives. It does not show in debug output.
#[derive(Clone, PartialEq, Eq)]
pub struct Password(String);

impl From<String> for Password {
    fn from(word: String) -> Self {
        Password(word)
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Password(…)")
    }
}

/// Lets each reader have its own cursor on the same bytes.
#[derive(Clone)]
struct Shared(Arc<Vec<u8>>);

impl AsRef<[u8]> for Shared {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// With its folders inside the archive.
    pub name: String,
    index: usize,
}

pub struct Archive {
    /// The archive's own path, for messages.
    pub name: String,
    /// Its files, those with the archive's own stem first.
    pub entries: Vec<Entry>,
    zip: ZipArchive<Cursor<Shared>>,
}

pub fn is_zip(bytes: &[u8]) -> bool {
    matches!(
        bytes,
        [b'P', b'K', 3, 4, ..]
            | [b'P', b'K', 5, 6, ..]
            | [b'P', b'K', 7, 8, ..]
            | [b'P', b'K', b'0', b'0', ..]
    )
}

fn damaged(error: impl fmt::Display) -> Problem {
    unreadable(&format!(
        "the zip archive is damaged ({error}); fetch it again"
    ))
}

impl Archive {
    pub fn open(name: &str, bytes: Vec<u8>) -> Result<Archive, Problem> {
        let zip = ZipArchive::new(Cursor::new(Shared(Arc::new(bytes)))).map_err(damaged)?;
        let all = zip.file_names().enumerate().filter_map(|(index, name)| {
            Some(Entry {
                name: name.ok()?.into_owned(),
                index,
            })
        });
        let mut entries: Vec<_> = all
            .filter(|entry| {
                !names::last_part(&entry.name).is_empty() && !names::is_litter(&entry.name)
            })
            .collect();
        entries.sort_by_cached_key(|entry| {
            (
                !names::same_stem(&entry.name, name),
                entry.name.to_lowercase(),
            )
        });
        Ok(Archive {
            name: name.to_owned(),
            entries,
            zip,
        })
    }

    pub fn scripts(&self) -> impl Iterator<Item = &Entry> {
        self.entries
            .iter()
            .filter(|entry| names::is_script(&entry.name))
    }

    pub fn path_of(&self, entry: &Entry) -> String {
        format!("{}/{}", self.name, entry.name)
    }

    pub fn read(
        &self,
        entry: &Entry,
        password: Option<&Password>,
        limit: u64,
    ) -> Result<Vec<u8>, Problem> {
        let locked = |message| Problem::whole_file(Code::PasswordNeeded, message);
        let wrong_password = || locked("the password does not open this zip archive; check it");
        let mut zip = self.zip.clone();
        let options =
            ZipReadOptions::new().password(password.map(|password| password.0.as_bytes()));
        let file = zip.by_index_with_options(entry.index, options).map_err(|error| match error {
            ZipError::InvalidPassword if password.is_some() => wrong_password(),
            ZipError::InvalidPassword | ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
                locked("the zip archive is locked; give its password with --password or RWXVIEW_PASSWORD")
            }
            ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => unreadable(&format!(
                "the zip archive cannot be read ({error}); pack it again with deflate and ZipCrypto at most"
            )),
            _ => damaged(error),
        })?;
        // One wrong password in 256 gets past ZipCrypto's own check, and only shows as damage.
        let (size, is_locked) = (file.size(), file.encrypted());
        let read = read_up_to(file, size, limit).map_err(|error| {
            if is_locked {
                wrong_password()
            } else {
                damaged(error)
            }
        });
        read?.ok_or_else(|| too_large(limit))
    }
}
