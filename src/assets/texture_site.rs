//! Where the textures of a script that is about to be written belong, and what lies there already.

use super::fetch::{self, ImageSearch};
use super::file_ref::{FileRef, Origin};
use super::folders::{TEXTURE_FOLDER, companion_parents, folder_of, resolved};
use super::listing::Listing;
use super::loader::Loader;
use super::names;
use super::options::Options;
use super::query::{FileQuery, ImageRole};
use super::search_path::{SearchPath, SearchPathBuilder};
use crate::limits::FILE_BYTES;
use crate::model::TextureLookup;
use crate::problem::Problem;
use crate::progress::Progress;
use foldhash::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The folders of an object path that have `textures` beside them.
const MODEL_FOLDERS: [&str; 3] = ["models", "avatars", "rwx"];

pub struct TextureSite {
    /// It need not exist yet.
    pub folder: PathBuf,
    /// Where the script itself goes.
    pub script_folder: PathBuf,
    listing: Arc<Listing>,
    files_by_length: HashMap<u64, Vec<PathBuf>>,
    search_path: SearchPath,
    loader: Loader,
}

impl TextureSite {
    /// The site for a script or a zip at `path`.
    pub fn new(path: &Path, options: &Options) -> TextureSite {
        // The folders that the user named are left out, since whoever gets the script will not have them.
        let mut loader = Loader::new(Options {
            password: options.password.clone(),
            encoding: options.encoding,
            ..Options::default()
        });
        loader.original = Some(Origin::File(path.to_owned()));

        let [inside, beside] = companion_parents(folder_of(path));
        let real_folder = resolved(&inside);
        let folder_name = real_folder.file_name().unwrap_or_default();
        let is_model_folder = MODEL_FOLDERS
            .iter()
            .any(|name| folder_name.eq_ignore_ascii_case(name));
        let parent = if is_model_folder { beside } else { inside };
        let existing = loader
            .listing(&parent)
            .find_folders(TEXTURE_FOLDER)
            .into_iter()
            .next();
        let folder = existing.unwrap_or_else(|| parent.join(TEXTURE_FOLDER));

        let listing = loader.listing(&folder);
        let mut files_by_length = HashMap::<_, Vec<_>>::default();
        for file in listing.paths() {
            if let Ok(metadata) = file.metadata() {
                files_by_length
                    .entry(metadata.len())
                    .or_default()
                    .push(file);
            }
        }
        TextureSite {
            folder,
            script_folder: real_folder,
            listing,
            files_by_length,
            search_path: SearchPathBuilder::new(&loader).for_model(None),
            loader,
        }
    }

    /// What the script would find under a name, in the order of its search.
    pub fn images_named(&self, name: &str, role: ImageRole) -> Result<Vec<TextureLookup>, Problem> {
        let mut searches = Vec::new();
        for file in self.search_path.find(&FileQuery::image(name, role)) {
            searches.push(ImageSearch {
                chosen: None,
                candidates: vec![file],
                role,
            });
        }
        let mut lookups = fetch::fetch_all(&searches, &self.loader, &Progress::default())?;
        lookups.retain(|lookup| !matches!(lookup, TextureLookup::Missing));
        Ok(lookups)
    }

    /// Whether the folder has something of this name, in any letter case.
    pub fn has_file(&self, file_name: &str) -> bool {
        self.listing.find_exactly(file_name).is_some()
    }

    /// The stem of a JPEG file in the folder that holds exactly these bytes.
    pub fn twin_of(&self, bytes: &[u8]) -> Option<String> {
        let is_twin = |path: &&PathBuf| {
            let file = FileRef::File(path.to_path_buf());
            names::has_extension(&file.name(), &["jpg"])
                && file
                    .read(&self.loader.options, FILE_BYTES)
                    .is_ok_and(|other| other == bytes)
        };
        let alike = self.files_by_length.get(&(bytes.len() as u64))?;
        let twin = alike.iter().filter(is_twin).min()?;
        Some(names::stem(&twin.to_string_lossy()).to_owned())
    }
}
