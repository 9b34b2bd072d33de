//! Folders of models.

use super::names;
use crate::problem::Problem;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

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
    let (mut files, mut failures) = (Vec::new(), Vec::new());
    let mut entered = foldhash::HashSet::default();
    let walk = WalkDir::new(folder)
        .follow_links(true)
        .max_depth(if depth == Depth::Top { 1 } else { usize::MAX });
    // Real folders come before links, so that a folder is known by its own name.
    let order =
        |entry: &walkdir::DirEntry| (entry.path_is_symlink(), entry.path().as_os_str().to_owned());
    let walk = walk.sort_by(
        move |a, b| match (a.file_type().is_dir(), b.file_type().is_dir()) {
            (true, true) => order(a).cmp(&order(b)),
            (a, b) => a.cmp(&b),
        },
    );
    let is_wanted = |entry: &walkdir::DirEntry| match entry.file_type().is_dir() {
        true => entry
            .path()
            .canonicalize()
            .is_ok_and(|real| entered.insert(real)),
        false => entry.file_type().is_file() && may_be_model(entry.path()),
    };
    for found in walk.into_iter().filter_entry(is_wanted) {
        match found {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Ok(_) => {}
            Err(error) => {
                let matters = |path: &&Path| {
                    error.loop_ancestor().is_none() && (path.is_dir() || may_be_model(path))
                };
                let problem = || {
                    super::bytes::unreadable(&format!(
                        "it cannot be read: {}",
                        error.io_error().map_or(String::new(), ToString::to_string)
                    ))
                };
                failures.extend(
                    error
                        .path()
                        .filter(matters)
                        .map(|path| (path.to_owned(), problem())),
                );
            }
        }
    }
    files.sort_by_cached_key(|path| (path.to_string_lossy().to_lowercase(), path.clone()));
    (files, failures)
}

pub fn may_be_model(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    (names::is_script(&name) || names::has_extension(&name, &["zip"]))
        && !names::is_litter(&path.to_string_lossy())
}
