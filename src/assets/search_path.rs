//! The places in which a model's other files are looked for.

use super::archive::{Archive, Entry, Password};
use super::cache::{Caches, Listing};
use super::{bytes, names};
use crate::problem::Problem;
use foldhash::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

/// Files that are built into a program, each with its name.
pub type Bundle = &'static [(&'static str, &'static [u8])];

/// A file, wherever it lies.
#[derive(Clone)]
pub enum FileRef {
    File(PathBuf),
    Entry(Arc<Archive>, Entry),
    Bundled(&'static str, &'static [u8]),
}

impl FileRef {
    pub fn name(&self) -> String {
        match self {
            FileRef::File(path) => path.to_string_lossy().into_owned(),
            FileRef::Entry(archive, entry) => archive.path_of(entry),
            FileRef::Bundled(name, _) => (*name).to_owned(),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            FileRef::File(path) => Some(path),
            _ => None,
        }
    }

    /// Its bytes, unpacked if they are gzipped.
    pub fn read(&self, password: Option<&Password>, limit: u64) -> Result<Vec<u8>, Problem> {
        let packed = match self {
            FileRef::File(path) => bytes::read_file(path, limit)?,
            FileRef::Entry(archive, entry) => archive.read(entry, password, limit)?,
            FileRef::Bundled(_, bytes) => bytes.to_vec(),
        };
        bytes::gunzip(packed, limit)
    }
}

#[derive(Clone)]
pub enum SearchLocation {
    /// With the indices of its entries by their last parts, in lower case.
    Archive(Arc<Archive>, Arc<HashMap<String, Vec<usize>>>),
    Folder(Arc<Listing>),
    Bundle(Bundle),
}

impl SearchLocation {
    /// An archive, in which the files beside the entry `near` come first.
    pub fn archive(archive: Arc<Archive>, near: &Entry) -> SearchLocation {
        let folder = |entry: &Entry| {
            entry.name[..entry.name.len() - names::last_part(&entry.name).len()].to_lowercase()
        };
        let mut order: Vec<usize> = (0..archive.entries.len()).collect();
        order.sort_by_cached_key(|&index| folder(&archive.entries[index]) != folder(near));
        let mut by_name = HashMap::<_, Vec<_>>::default();
        for index in order {
            by_name
                .entry(names::last_part(&archive.entries[index].name).to_lowercase())
                .or_default()
                .push(index);
        }
        SearchLocation::Archive(archive, Arc::new(by_name))
    }

    pub fn name(&self) -> String {
        match self {
            SearchLocation::Archive(archive, _) => archive.name.clone(),
            SearchLocation::Folder(listing) if listing.folder.as_os_str().is_empty() => {
                ".".to_owned()
            }
            SearchLocation::Folder(listing) => listing.folder.to_string_lossy().into_owned(),
            SearchLocation::Bundle(_) => "the built-in samples".to_owned(),
        }
    }

    pub fn folder(&self) -> Option<&Path> {
        match self {
            SearchLocation::Folder(listing) => Some(&listing.folder),
            _ => None,
        }
    }

    fn find(&self, name: &str) -> Vec<FileRef> {
        match self {
            SearchLocation::Archive(archive, by_name) => {
                let indices = by_name.get(&name.to_lowercase()).into_iter().flatten();
                indices
                    .map(|&index| FileRef::Entry(archive.clone(), archive.entries[index].clone()))
                    .collect()
            }
            // Only plain files: reading a pipe or a device might never end.
            SearchLocation::Folder(listing) => listing
                .find(name)
                .into_iter()
                .filter(|path| path.is_file())
                .map(FileRef::File)
                .collect(),
            SearchLocation::Bundle(files) => {
                let named = files
                    .iter()
                    .filter(|(own, _)| names::last_part(own).eq_ignore_ascii_case(name));
                named
                    .map(|&(name, bytes)| FileRef::Bundled(name, bytes))
                    .collect()
            }
        }
    }
}

/// Every file that has one of the spellings, in the order in which they are tried.
pub fn search(locations: &[SearchLocation], spellings: &[String]) -> Vec<FileRef> {
    locations
        .iter()
        .flat_map(|location| spellings.iter().flat_map(|name| location.find(name)))
        .collect()
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// The folder above, spelt as briefly as it can be.
pub fn folder_above(folder: &Path) -> PathBuf {
    match folder.components().next_back() {
        Some(Component::Normal(_)) => folder_of(folder).to_owned(),
        _ => folder.join(".."),
    }
}

/// The folders called `name`, in any letter case, inside `folder` and beside it.
pub fn companion_folders(caches: &Caches, folder: &Path, name: &str) -> Vec<PathBuf> {
    let found = [folder.to_owned(), folder_above(folder)]
        .into_iter()
        .flat_map(|parent| caches.listing(&parent).find(name));
    found
        .filter(|found| found != folder && found.is_dir())
        .collect()
}

/// A path with its links and dots resolved, as far as it exists.
pub fn resolved(path: &Path) -> PathBuf {
    let mut resolved = if path.is_relative() {
        Path::new(".").canonicalize().unwrap_or_default()
    } else {
        PathBuf::new()
    };
    for part in path.components() {
        match part {
            Component::ParentDir => _ = resolved.pop(),
            _ => resolved.push(part),
        }
        resolved = resolved.canonicalize().unwrap_or(resolved);
    }
    resolved
}
