//! Files, wherever they lie: on disk, in an archive, or built into the program.

use super::archive::{self, Archive};
use super::cache::FileVersion;
use super::options::Options;
use super::{bytes, names};
use crate::model::SourceAddress;
use crate::problem::Problem;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Files that are built into a program, each with its name.
pub type Bundle = &'static [(&'static str, &'static [u8])];

/// Where a model comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    File(PathBuf),
    /// One file of a bundle, by name.
    Bundled(Bundle, &'static str),
}

impl Origin {
    pub fn item(&self) -> FileRef {
        match self {
            Origin::File(path) => FileRef::File(path.clone()),
            Origin::Bundled(bundle, name) => FileRef::Bundled(bundle, name),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Origin::File(path) => Some(path),
            Origin::Bundled(..) => None,
        }
    }

    pub fn file_name(&self) -> String {
        names::last_part(&self.item().name()).to_owned()
    }
}

/// A file that can be read.
#[derive(Clone)]
pub enum FileRef {
    File(PathBuf),
    /// With its position among the archive's entries.
    Entry(Arc<Archive>, usize),
    Bundled(Bundle, &'static str),
    /// An image inside an imported model, with its full name.
    Embedded(String, Arc<[u8]>),
}

/// What a file turned out to hold.
pub(super) enum Contents {
    Bytes(Vec<u8>),
    Archive(Arc<Archive>),
}

impl Contents {
    /// Opens the bytes as an archive if they are one.
    pub fn new(
        name: &str,
        file: Option<&FileRef>,
        bytes: Vec<u8>,
        options: &Options,
    ) -> Result<Contents, Problem> {
        if !archive::is_zip(name, &bytes) {
            return Ok(Contents::Bytes(bytes));
        }
        let archive = Archive::open(name.to_owned(), file.cloned(), bytes, options.encoding)?;
        Ok(Contents::Archive(archive))
    }
}

impl FileRef {
    /// Its full name, as in `models/tree.zip/tree.rwx`.
    pub fn name(&self) -> String {
        match self {
            FileRef::File(path) => path.to_string_lossy().into_owned(),
            FileRef::Entry(archive, entry) => {
                format!("{}/{}", archive.name, archive.entries[*entry].name)
            }
            FileRef::Bundled(_, name) => (*name).to_owned(),
            FileRef::Embedded(name, _) => name.clone(),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            FileRef::File(path) => Some(path),
            FileRef::Entry(..) | FileRef::Bundled(..) | FileRef::Embedded(..) => None,
        }
    }

    /// Its bytes, unpacked if they are gzipped.
    pub(super) fn read(&self, options: &Options, limit: u64) -> Result<Vec<u8>, Problem> {
        let packed = match self {
            FileRef::File(path) => bytes::read_file(path, limit)?,
            FileRef::Entry(archive, entry) => archive.read(*entry, options, limit)?,
            FileRef::Embedded(_, bytes) => bytes.to_vec(),
            FileRef::Bundled(bundle, name) => {
                let file = bundle.iter().find(|(own_name, _)| own_name == name);
                file.map(|(_, bytes)| bytes.to_vec()).unwrap_or_default()
            }
        };
        bytes::gunzip(packed, limit)
    }

    pub(super) fn open(&self, options: &Options, limit: u64) -> Result<Contents, Problem> {
        let bytes = self.read(options, limit)?;
        Contents::new(&self.name(), Some(self), bytes, options)
    }

    /// Its present state, if another model may want the same file.
    pub(super) fn version(&self) -> Option<FileVersion> {
        match self {
            FileRef::File(path) => {
                let metadata = path.metadata().ok()?;
                Some(FileVersion::OnDisk {
                    path: path.clone(),
                    length: metadata.len(),
                    modified: metadata.modified().ok(),
                })
            }
            FileRef::Entry(archive, entry) if archive.scripts.len() > 1 => {
                Some(FileVersion::InArchive {
                    serial: archive.serial,
                    entry: *entry,
                })
            }
            FileRef::Entry(..) | FileRef::Bundled(..) | FileRef::Embedded(..) => None,
        }
    }

    /// How to find it again, as data that keeps no archive in memory.
    pub(super) fn address(&self) -> Option<SourceAddress> {
        let path = match self {
            FileRef::File(path) => path.clone(),
            FileRef::Bundled(_, name) => PathBuf::from(name),
            FileRef::Embedded(..) => return None,
            FileRef::Entry(archive, entry) => {
                let mut address = archive.file.as_ref()?.address()?;
                address.entries.push(archive.entries[*entry].name.clone());
                return Some(address);
            }
        };
        let entries = Vec::new();
        Some(SourceAddress { path, entries })
    }
}
