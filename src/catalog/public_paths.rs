//! Keeps the folders of this computer, and so the user's name, out of a site that is to be published.
//!
//! All paths are made absolute before anything is loaded. Their private part is then the same wherever a path
//! appears, and cannot be mistaken for an ordinary word in a message.

use crate::assets::{Options, folder_of, resolved};
use crate::text::printable;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// What stands before a path in a message.
const PATH_OPENERS: [char; 2] = [' ', '`'];

pub fn absolute(path: &Path) -> PathBuf {
    // Only an empty path fails, and loading that gives a better message.
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

pub fn with_absolute_paths(options: &Options) -> Options {
    let mut options = options.clone();
    for path in options
        .texture_folders
        .iter_mut()
        .chain(&mut options.texture)
    {
        *path = absolute(path);
    }
    for (_, path) in &mut options.substitutes {
        *path = absolute(path);
    }
    options
}

pub struct PublicPaths {
    /// The innermost folder that holds all the models.
    model_folder: PathBuf,
    /// Each ends in a separator. The first that fits is taken off a path.
    private_prefixes: Vec<String>,
}

impl PublicPaths {
    /// Paths are shown from the folder above the models' own, since a `textures` folder may lie there.
    pub fn new(roots: &[PathBuf], options: &Options) -> Self {
        let model_folder = common_folder(roots);
        let mut private_folders = vec![folder_of(model_folder)];
        private_folders.extend(roots.iter().map(|root| folder_of(own_folder(root))));
        for path in options.texture_folders.iter().chain(&options.texture) {
            private_folders.push(folder_of(path));
        }
        for (_, path) in &options.substitutes {
            private_folders.push(folder_of(path));
        }

        let mut private_prefixes = Vec::new();
        for folder in private_folders {
            // The top of a drive gives nothing away, and would be the prefix of every other private folder.
            if folder.parent().is_some() {
                let folder = printable(&folder.to_string_lossy());
                private_prefixes.push(format!("{folder}{MAIN_SEPARATOR}"));
            }
        }
        PublicPaths {
            model_folder: model_folder.to_owned(),
            private_prefixes,
        }
    }

    /// The name of the folder that holds all the models.
    pub fn title(&self) -> String {
        match resolved(&self.model_folder).file_name() {
            Some(name) => printable(&name.to_string_lossy()),
            None => "Models".to_owned(),
        }
    }

    /// A model's path within that folder.
    pub fn relative<'a>(&self, model: &'a Path) -> &'a Path {
        model.strip_prefix(&self.model_folder).unwrap_or(model)
    }

    /// A path or a message, printable and without the private part of any path.
    pub fn show(&self, text: &str) -> String {
        let text = printable(text);
        let mut shown = String::with_capacity(text.len());
        let mut rest = text.as_str();
        while !rest.is_empty() {
            let mut prefixes = self.private_prefixes.iter();
            rest = prefixes
                .find_map(|prefix| rest.strip_prefix(prefix))
                .unwrap_or(rest);
            let word_end = rest
                .find(PATH_OPENERS)
                .map_or(rest.len(), |opener| opener + 1);
            shown += &rest[..word_end];
            rest = &rest[word_end..];
        }
        shown
    }
}

/// A folder itself, or the folder of a file.
fn own_folder(root: &Path) -> &Path {
    if root.is_dir() { root } else { folder_of(root) }
}

/// This is empty if the roots lie on different drives.
fn common_folder(roots: &[PathBuf]) -> &Path {
    let first = roots.first().map_or(Path::new(""), |root| own_folder(root));
    let holds_all = |folder: &&Path| roots.iter().all(|root| root.starts_with(folder));
    first.ancestors().find(holds_all).unwrap_or(Path::new(""))
}
