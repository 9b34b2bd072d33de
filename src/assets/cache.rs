//! What one run remembers between models: folder listings and decoded images, both bounded.

use crate::images::Image;
use crate::limits;
use foldhash::HashMap;
use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{DefaultHashBuilder, OptionsBuilder, Weighter};
use smallvec::SmallVec;
use std::convert::Infallible;
use std::ffi::OsString;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::SystemTime;

/// The names in a folder, to be found in any letter case.
#[derive(Debug)]
pub struct Listing {
    pub folder: PathBuf,
    names: HashMap<String, SmallVec<[OsString; 1]>>,
}

impl Listing {
    fn read(folder: &Path) -> Listing {
        let mut names = HashMap::<_, SmallVec<_>>::default();
        let readable = if folder.as_os_str().is_empty() {
            Path::new(".")
        } else {
            folder
        };
        for name in std::fs::read_dir(readable)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.file_name())
        {
            names
                .entry(name.to_string_lossy().to_lowercase())
                .or_default()
                .push(name);
        }
        Listing {
            folder: folder.to_owned(),
            names,
        }
    }

    /// The paths with a name, the one in its exact letter case first.
    pub fn find(&self, name: &str) -> Vec<PathBuf> {
        let Some(found) = self.names.get(&name.to_lowercase()) else {
            return Vec::new();
        };
        let mut found: Vec<_> = found.iter().collect();
        found.sort_by_key(|own| (*own != name, *own));
        found.into_iter().map(|own| self.folder.join(own)).collect()
    }

    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.names
            .values()
            .flatten()
            .map(|name| self.folder.join(name))
    }
}

/// A file in the state that it had when it was read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FileVersion {
    path: PathBuf,
    length: u64,
    modified: Option<SystemTime>,
}

impl FileVersion {
    pub fn of(path: &Path) -> Option<FileVersion> {
        let metadata = path.metadata().ok()?;
        Some(FileVersion {
            path: path.to_owned(),
            length: metadata.len(),
            modified: metadata.modified().ok(),
        })
    }
}

#[derive(Clone)]
struct Scales;

impl Weighter<PathBuf, Arc<Listing>> for Scales {
    fn weight(&self, _: &PathBuf, listing: &Arc<Listing>) -> u64 {
        listing.names.len() as u64 + 16
    }
}

impl Weighter<FileVersion, Arc<Image>> for Scales {
    fn weight(&self, _: &FileVersion, picture: &Arc<Image>) -> u64 {
        picture.pixels.as_bytes().len() as u64 + 1024
    }
}

/// One shard, since an entry must fit into a shard, and a single listing or image may be most of the cache.
fn bounded<K: Eq + Hash, V: Clone>(capacity: u64) -> Option<Cache<K, V, Scales>>
where
    Scales: Weighter<K, V>,
{
    let options = OptionsBuilder::new()
        .shards(1)
        .estimated_items_capacity(256)
        .weight_capacity(capacity)
        .build()
        .ok()?;
    Some(Cache::with_options(
        options,
        Scales,
        DefaultHashBuilder::default(),
        DefaultLifecycle::default(),
    ))
}

type Lazy<K, V> = LazyLock<Option<Cache<K, Arc<V>, Scales>>>;

pub struct Caches {
    listings: Lazy<PathBuf, Listing>,
    pictures: Lazy<FileVersion, Image>,
}

impl Default for Caches {
    fn default() -> Self {
        Caches {
            listings: LazyLock::new(|| bounded(limits::LISTING_CACHE_NAMES)),
            pictures: LazyLock::new(|| bounded(limits::IMAGE_CACHE_BYTES)),
        }
    }
}

impl Caches {
    pub fn listing(&self, folder: &Path) -> Arc<Listing> {
        let read = || Arc::new(Listing::read(folder));
        let Some(listings) = &*self.listings else {
            return read();
        };
        let Ok(listing) = listings.get_or_insert_with(folder, || Ok::<_, Infallible>(read()));
        listing
    }

    pub fn picture(&self, version: &FileVersion) -> Option<Arc<Image>> {
        self.pictures.as_ref()?.get(version)
    }

    pub fn keep_picture(&self, version: FileVersion, picture: Arc<Image>) {
        self.pictures
            .iter()
            .for_each(|pictures| pictures.insert(version.clone(), picture.clone()));
    }

    /// Forgets all listings, and the images with the file names of `changed`.
    #[cfg(feature = "viewer")]
    pub fn refresh(&self, changed: &[PathBuf]) {
        self.listings.iter().for_each(Cache::clear);
        let is_current = |version: &FileVersion| {
            changed
                .iter()
                .all(|path| path.file_name() != version.path.file_name())
        };
        self.pictures
            .iter()
            .for_each(|pictures| pictures.retain(|version, _| is_current(version)));
    }
}
