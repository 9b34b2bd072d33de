//! Serves a script that is open in an editor: its text is not on disk, but the files around it are.

use super::file_ref::{Contents, FileRef};
use super::folders::folder_of;
use super::loader::{LoadFailure, Loader};
use super::query::FileQuery;
use super::search_path::{SearchPath, SearchPathBuilder};
use super::{bytes, names};
use crate::limits::FILE_BYTES;
use crate::model::Model;
use crate::problem::Problem;
use crate::progress::Progress;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// In each of these, `path` is where the script lies. A script that was never saved has none.
impl Loader {
    /// Loads text as if the file at `path` held it. The model's main source is exactly this text.
    pub(crate) fn load_unsaved(
        &self,
        path: Option<&Path>,
        text: &str,
        progress: &Progress,
    ) -> Result<Model, Problem> {
        if text.len() as u64 > FILE_BYTES {
            return Err(bytes::too_large(FILE_BYTES));
        }
        // The byte-order mark overrules the user's encoding, and is dropped again.
        let contents = Contents::Bytes(format!("\u{feff}{text}").into_bytes());
        let file = file_at(path);
        let name = file.as_ref().map(FileRef::name).unwrap_or_default();
        self.load_contents(name, file, contents, progress)
            .map_err(LoadFailure::into_problem)
    }

    /// The file that an Include command names, if a text editor can open it.
    pub(crate) fn find_include(&self, path: Option<&Path>, name: &str) -> Option<PathBuf> {
        let candidates = self.search_path_at(path).find(&FileQuery::include(name));
        let file = candidates.first()?.path()?;
        let is_packed = names::has_extension(&file.to_string_lossy(), &["zip", "gz"]);
        (!is_packed).then(|| file.to_owned())
    }

    /// The names that a Texture command would find, without their extensions.
    pub(crate) fn image_names(&self, path: Option<&Path>) -> BTreeSet<String> {
        let mut found = BTreeSet::new();
        for (file, name) in self.files_in_reach(path) {
            // A zip beside a model is another model. One in a texture folder is a mask.
            let is_beside_model = Some(folder_of(&file)) == path.map(folder_of);
            if names::is_image(&name) || (names::is_zip(&name) && !is_beside_model) {
                found.insert(names::stem(&name).to_owned());
            }
        }
        found
    }

    /// The names of the other scripts that an Include command would find.
    pub(crate) fn script_names(&self, path: Option<&Path>) -> BTreeSet<String> {
        let mut found = BTreeSet::new();
        for (file, name) in self.files_in_reach(path) {
            let name = names::without_gz(&name);
            if names::has_extension(name, &["rwx"]) && Some(file.as_path()) != path {
                found.insert(name.to_owned());
            }
        }
        found
    }

    /// Each file in the folders that are searched, with its name as text.
    fn files_in_reach(&self, path: Option<&Path>) -> Vec<(PathBuf, String)> {
        let mut files = Vec::new();
        for folder in self.search_path_at(path).folders() {
            for file in self.listing(folder).paths() {
                let name = file.file_name().unwrap_or_default();
                let name = names::decode_os(name, self.options.encoding).into_owned();
                if !names::is_macos_metadata(&name) {
                    files.push((file, name));
                }
            }
        }
        files
    }

    fn search_path_at(&self, path: Option<&Path>) -> SearchPath {
        SearchPathBuilder::new(self).for_model(file_at(path).as_ref())
    }
}

fn file_at(path: Option<&Path>) -> Option<FileRef> {
    path.map(|path| FileRef::File(path.to_owned()))
}
