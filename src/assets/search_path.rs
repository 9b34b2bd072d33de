//! The places in which a script's textures and includes are looked for.

use super::archive::Archive;
use super::file_ref::{Bundle, FileRef};
use super::folders::{TEXTURE_FOLDER, companion_parents, folder_of, or_current};
use super::listing::Listing;
use super::loader::Loader;
use super::query::FileQuery;
use super::{misspelt, names};
use crate::text::{self, Encoding, counted, printable};
use foldhash::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const LOCATIONS_IN_A_MESSAGE: usize = 12;

#[derive(Clone)]
pub enum SearchLocation {
    /// An archive, searched outward from the entry at a position.
    Archive(Arc<Archive>, usize),
    Folder(Arc<Listing>),
    Bundle(Bundle),
}

impl SearchLocation {
    fn name(&self) -> String {
        match self {
            SearchLocation::Archive(archive, _) => archive.name.clone(),
            SearchLocation::Folder(listing) => or_current(&listing.folder).display().to_string(),
            SearchLocation::Bundle(_) => "the built-in samples".to_owned(),
        }
    }

    fn is_same_place(&self, other: &SearchLocation) -> bool {
        use SearchLocation::{Archive, Bundle, Folder};
        match (self, other) {
            (Archive(a, near_a), Archive(b, near_b)) => Arc::ptr_eq(a, b) && near_a == near_b,
            (Folder(a), Folder(b)) => a.folder == b.folder,
            (Bundle(a), Bundle(b)) => std::ptr::eq(*a, *b),
            _ => false,
        }
    }

    fn undecodable_names(&self) -> usize {
        match self {
            SearchLocation::Archive(archive, _) => archive.index().undecodable_names,
            SearchLocation::Folder(listing) => listing.undecodable_names,
            SearchLocation::Bundle(_) => 0,
        }
    }

    fn nearest_image(&self, stem: &str) -> Option<String> {
        let bundled;
        let spellings = match self {
            SearchLocation::Archive(archive, _) => archive.index().image_spellings(),
            SearchLocation::Folder(listing) => listing.image_spellings(),
            SearchLocation::Bundle(bundle) => {
                bundled = misspelt::index_images(bundle.iter().map(|(name, _)| name), false);
                &bundled
            }
        };
        spellings.nearest(stem).map(ToOwned::to_owned)
    }

    fn find(&self, query: &FileQuery<'_>, found: &mut Vec<FileRef>) {
        match self {
            SearchLocation::Archive(archive, near) => {
                for entry in archive.index().find(query, &archive.entries[*near]) {
                    found.push(FileRef::Entry(archive.clone(), entry));
                }
            }
            SearchLocation::Folder(listing) => {
                found.extend(listing.find_files(query).into_iter().map(FileRef::File));
            }
            SearchLocation::Bundle(bundle) => {
                for (name, _) in *bundle {
                    if query.rank(names::last_part(name)).is_some() {
                        found.push(FileRef::Bundled(bundle, name));
                    }
                }
            }
        }
    }
}

/// Places in the order in which they are searched.
#[derive(Clone, Default)]
pub struct SearchPath(Vec<SearchLocation>);

impl SearchPath {
    /// Adds a place at the end, unless it is there already.
    pub fn push(&mut self, location: SearchLocation) {
        if !self.0.iter().any(|known| known.is_same_place(&location)) {
            self.0.push(location);
        }
    }

    pub fn append(&mut self, other: &SearchPath) {
        for location in &other.0 {
            self.push(location.clone());
        }
    }

    /// Every file that answers a query, in the order in which they are tried.
    pub fn find(&self, query: &FileQuery<'_>) -> Vec<FileRef> {
        let mut found = Vec::new();
        for location in &self.0 {
            location.find(query, &mut found);
        }
        found
    }

    /// The image, named without its extension, that a texture which is not found most likely means.
    pub fn nearest_image(&self, name: &str) -> Option<String> {
        let stem = FileQuery::texture(name).stem();
        let locations = self.0.iter();
        let nearest_of_each: Vec<String> = locations
            .filter_map(|location| location.nearest_image(stem))
            .collect();
        text::nearest(stem, nearest_of_each.iter().map(String::as_str)).map(ToOwned::to_owned)
    }

    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().filter_map(|location| match location {
            SearchLocation::Folder(listing) => Some(listing.folder.as_path()),
            SearchLocation::Archive(..) | SearchLocation::Bundle(_) => None,
        })
    }

    /// The end of a message about a file that is not found: where it was sought, and what to do.
    pub fn describe_search(&self, name: &str, encoding: Encoding) -> String {
        if self.0.is_empty() {
            return "the model lies in no folder, and no texture folder is given".to_owned();
        }
        let mut places = Vec::new();
        for location in self.0.iter().take(LOCATIONS_IN_A_MESSAGE) {
            places.push(format!("`{}`", printable(&location.name())));
        }
        places.dedup();
        let mut message = format!(
            "looked in {}; put it there or in a `{TEXTURE_FOLDER}` folder",
            places.join(", ")
        );

        let undecodable: usize = self.0.iter().map(SearchLocation::undecodable_names).sum();
        if undecodable > 0 && !name.is_ascii() {
            message += &format!(
                "; {} there cannot be decoded as {}, so the encoding may be wrong",
                counted(undecodable, "file name"),
                encoding.name()
            );
        }
        message
    }
}

/// Works out the search paths of one load. It looks at each folder once, however many includes lie in it.
pub struct SearchPathBuilder<'a> {
    loader: &'a Loader,
    by_folder: HashMap<PathBuf, SearchPath>,
}

impl<'a> SearchPathBuilder<'a> {
    pub fn new(loader: &'a Loader) -> Self {
        SearchPathBuilder {
            loader,
            by_folder: HashMap::default(),
        }
    }

    /// For the model itself: its own places, those of what it is a copy of, and the folders that the user named.
    pub fn for_model(&mut self, file: Option<&FileRef>) -> SearchPath {
        let mut path = SearchPath::default();
        if let Some(file) = file {
            self.add_own_places(file, &mut path);
        }
        if let Some(original) = self.loader.original_file() {
            self.add_own_places(&original, &mut path);
        }
        for folder in &self.loader.options.texture_folders {
            path.push(SearchLocation::Folder(self.loader.listing(folder)));
        }
        path
    }

    /// For an included script: its own places, and then the model's.
    pub fn for_include(&mut self, file: Option<&FileRef>, model_path: &SearchPath) -> SearchPath {
        let mut path = SearchPath::default();
        if let Some(file) = file {
            self.add_own_places(file, &mut path);
        }
        path.append(model_path);
        path
    }

    fn add_own_places(&mut self, file: &FileRef, path: &mut SearchPath) {
        match file {
            FileRef::Entry(archive, entry) => {
                path.push(SearchLocation::Archive(archive.clone(), *entry));
                if let Some(archive_file) = &archive.file {
                    self.add_own_places(archive_file, path);
                }
            }
            FileRef::File(file) => {
                let folder = folder_of(file);
                let known = self.by_folder.entry(folder.to_owned());
                path.append(known.or_insert_with(|| self.loader.usual_places(folder)));
            }
            FileRef::Bundled(bundle, _) => path.push(SearchLocation::Bundle(bundle)),
            FileRef::Embedded(..) => {}
        }
    }
}

impl Loader {
    /// A model's folder, then the `textures` folders inside it and beside it.
    pub(super) fn usual_places(&self, model_folder: &Path) -> SearchPath {
        let mut path = SearchPath::default();
        path.push(SearchLocation::Folder(self.listing(model_folder)));
        for folder in self.companion_folders(model_folder, TEXTURE_FOLDER) {
            path.push(SearchLocation::Folder(self.listing(&folder)));
        }
        path
    }

    /// The folders called `name`, in any letter case, inside a model's folder and beside it.
    pub(super) fn companion_folders(&self, model_folder: &Path, name: &str) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        for parent in companion_parents(model_folder) {
            folders.extend(self.listing(&parent).find_folders(name));
        }
        folders.retain(|folder| folder != model_folder);
        folders
    }
}
