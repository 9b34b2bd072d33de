//! Paths of folders, and the rule for which of them hold a model's textures.

use std::path::{Component, Path, PathBuf};

/// The folder of images in an object path, in any letter case.
pub const TEXTURE_FOLDER: &str = "textures";

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// The folder of a bare file name is the empty path, which the system knows only as `.`.
pub fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() {
        Path::new(".")
    } else {
        folder
    }
}

/// Where the companions of a model's folder, such as `textures` and `seqs`, may lie: inside it, then beside it.
pub fn companion_parents(model_folder: &Path) -> [PathBuf; 2] {
    let above = match model_folder.components().next_back() {
        Some(Component::Normal(_)) => folder_of(model_folder).to_owned(),
        _ => model_folder.join(".."),
    };
    [model_folder.to_owned(), above]
}

/// A path with its links and dots resolved, as far as it exists.
pub fn resolved(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    if path.is_relative() {
        resolved = Path::new(".").canonicalize().unwrap_or_default();
    }
    for part in path.components() {
        if part == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
        }
        if let Ok(canonical) = resolved.canonicalize() {
            resolved = canonical;
        }
    }
    resolved
}
