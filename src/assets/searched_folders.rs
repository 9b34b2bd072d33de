//! Tells whether a file written into a folder could become some model's texture.

use super::folders::{TEXTURE_FOLDER, companion_parents, folder_of, resolved};
use super::loader::Loader;
use foldhash::HashSet;
use std::path::{Path, PathBuf};

/// The folders in which some models look for textures, or would once the folders exist. All paths are resolved.
pub struct SearchedFolders {
    existing: HashSet<PathBuf>,
    /// A `textures` folder in one of these would be searched.
    companion_parents: HashSet<PathBuf>,
}

impl SearchedFolders {
    pub fn new<'a>(loader: &Loader, models: impl IntoIterator<Item = &'a Path>) -> Self {
        let model_folders: HashSet<&Path> = models.into_iter().map(folder_of).collect();
        let named = loader.options.texture_folders.iter();
        let mut existing: HashSet<_> = named.map(|folder| resolved(folder)).collect();
        let mut parents = HashSet::default();
        for folder in model_folders {
            existing.extend(loader.usual_places(folder).folders().map(resolved));
            parents.extend(companion_parents(folder).map(|parent| resolved(&parent)));
        }
        SearchedFolders {
            existing,
            companion_parents: parents,
        }
    }

    pub fn contains(&self, folder: &Path) -> bool {
        let folder = resolved(folder);
        let name = folder.file_name().unwrap_or_default();
        let is_companion = name.eq_ignore_ascii_case(TEXTURE_FOLDER)
            && self.companion_parents.contains(folder_of(&folder));
        is_companion || self.existing.contains(&folder)
    }
}
