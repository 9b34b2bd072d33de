//! Finds the models in a folder.

use super::{bytes, names};
use crate::problem::Problem;
use foldhash::HashSet;
use std::cmp::Ordering;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// How far into a folder to look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Top,
    All,
}

/// The files in a folder that may be models, in a stable order, with the places that could not be listed.
///
/// Links are followed, but no folder is entered twice. Zips are not opened here, so some may hold no model.
pub fn model_files(folder: &Path, depth: Depth) -> (Vec<PathBuf>, Vec<(PathBuf, Problem)>) {
    find_files(folder, depth, may_be_model)
}

/// Like [`model_files`], for any kind of file that is known by its path.
pub fn find_files(
    folder: &Path,
    depth: Depth,
    is_wanted_file: impl Fn(&Path) -> bool,
) -> (Vec<PathBuf>, Vec<(PathBuf, Problem)>) {
    let max_depth = match depth {
        Depth::Top => 1,
        Depth::All => usize::MAX,
    };
    let walk = WalkDir::new(folder)
        .follow_links(true)
        .max_depth(max_depth)
        .sort_by(walking_order);

    let mut entered_folders = HashSet::default();
    let is_wanted = |entry: &DirEntry| {
        if entry.file_type().is_dir() {
            let real_path = entry.path().canonicalize();
            return real_path.is_ok_and(|path| entered_folders.insert(path));
        }
        entry.file_type().is_file() && is_wanted_file(entry.path())
    };

    let mut files = Vec::new();
    let mut failures = Vec::new();
    for found in walk.into_iter().filter_entry(is_wanted) {
        match found {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Ok(_) => {}
            Err(error) => failures.extend(failure_worth_telling(&error, &is_wanted_file)),
        }
    }
    files.sort_by_cached_key(|path| (path.to_string_lossy().to_lowercase(), path.clone()));
    (files, failures)
}

pub fn may_be_model(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let has_model_name = names::is_model(&name) || names::is_zip(&name);
    has_model_name && !names::is_macos_metadata(&path.to_string_lossy())
}

/// Real folders come before links to folders, so that a folder is known by its own name. Files are sorted later.
fn walking_order(a: &DirEntry, b: &DirEntry) -> Ordering {
    // While entries are sorted, links have not been followed yet.
    fn key(entry: &DirEntry) -> (bool, Option<&OsStr>) {
        let kind = entry.file_type();
        let may_be_folder = kind.is_dir() || kind.is_symlink();
        (kind.is_symlink(), may_be_folder.then(|| entry.file_name()))
    }
    key(a).cmp(&key(b))
}

/// A loop of links, or a broken link to a file that is not wanted, loses nothing.
fn failure_worth_telling(
    error: &walkdir::Error,
    is_wanted_file: impl Fn(&Path) -> bool,
) -> Option<(PathBuf, Problem)> {
    let path = error.path()?;
    let cause = error.io_error()?;
    if !path.is_dir() && !is_wanted_file(path) {
        return None;
    }
    let problem = bytes::unreadable(&format!("it cannot be read: {cause}"));
    Some((path.to_owned(), problem))
}
