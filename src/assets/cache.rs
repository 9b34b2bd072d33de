//! What a loader remembers between models: folder listings and decoded images, both bounded.

use super::listing::Listing;
use super::query::ImageRole;
use crate::images::Image;
use crate::limits;
use crate::text::Encoding;
use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{DefaultHashBuilder, OptionsBuilder, Weighter};
use std::convert::Infallible;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::SystemTime;

/// What an entry weighs besides its names or its bytes, so that empty ones cannot pile up.
const LISTING_OVERHEAD_NAMES: u64 = 16;
const IMAGE_OVERHEAD_BYTES: u64 = 1024;
const EXPECTED_ENTRIES: usize = 256;

/// When a folder that has been listed is listed again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Relisting {
    #[default]
    WhenChanged,
    Never,
}

/// A file in the state that it had when it was read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FileVersion {
    OnDisk {
        path: PathBuf,
        length: u64,
        modified: Option<SystemTime>,
    },
    /// An open archive is in memory, and never changes.
    InArchive { serial: u64, entry: usize },
}

/// The role is part of the key because one zip may hold both a texture and its mask.
pub type ImageKey = (FileVersion, ImageRole);
type ListingKey = (PathBuf, Encoding);

#[derive(Clone)]
pub struct CachedImage {
    pub image: Arc<Image>,
    /// The full name of the file that held it, which may lie inside the file of the key.
    pub file: String,
}

#[derive(Clone)]
struct SizeWeighter;

impl Weighter<ListingKey, Arc<Listing>> for SizeWeighter {
    fn weight(&self, _: &ListingKey, listing: &Arc<Listing>) -> u64 {
        listing.size() as u64 + LISTING_OVERHEAD_NAMES
    }
}

impl Weighter<ImageKey, CachedImage> for SizeWeighter {
    fn weight(&self, _: &ImageKey, cached: &CachedImage) -> u64 {
        cached.image.pixels.as_bytes().len() as u64 + IMAGE_OVERHEAD_BYTES
    }
}

/// It is made on first use, since many loads need no cache. Without one, everything is simply read again.
type LazyCache<K, V> = LazyLock<Option<Cache<K, V, SizeWeighter>>>;

fn bounded_cache<K: Eq + Hash, V: Clone>(capacity: u64) -> Option<Cache<K, V, SizeWeighter>>
where
    SizeWeighter: Weighter<K, V>,
{
    // An entry must fit into a shard, and a single listing or image may be most of the cache.
    let options = OptionsBuilder::new()
        .shards(1)
        .estimated_items_capacity(EXPECTED_ENTRIES)
        .weight_capacity(capacity)
        .build()
        .ok()?;
    Some(Cache::with_options(
        options,
        SizeWeighter,
        DefaultHashBuilder::default(),
        DefaultLifecycle::default(),
    ))
}

pub struct Caches {
    listings: LazyCache<ListingKey, Arc<Listing>>,
    images: LazyCache<ImageKey, CachedImage>,
}

impl Default for Caches {
    fn default() -> Self {
        Caches {
            listings: LazyLock::new(|| bounded_cache(limits::LISTING_CACHE_NAMES)),
            images: LazyLock::new(|| bounded_cache(limits::IMAGE_CACHE_BYTES)),
        }
    }
}

impl Caches {
    pub(super) fn listing(
        &self,
        folder: &Path,
        encoding: Encoding,
        relisting: Relisting,
    ) -> Arc<Listing> {
        let read = || Arc::new(Listing::read(folder, encoding));
        let Some(listings) = &*self.listings else {
            return read();
        };
        let key = (folder.to_owned(), encoding);
        if let Some(listing) = listings.get(&key) {
            if relisting == Relisting::Never || listing.is_current() {
                return listing;
            }
            listings.remove(&key);
        }
        // Threads that want the same folder wait here while one of them lists it.
        let Ok(listing) = listings.get_or_insert_with(&key, || Ok::<_, Infallible>(read()));
        listing
    }

    pub(super) fn image(&self, key: &ImageKey) -> Option<CachedImage> {
        self.images.as_ref()?.get(key)
    }

    pub(super) fn keep_image(&self, key: ImageKey, image: CachedImage) {
        if let Some(images) = &*self.images {
            images.insert(key, image);
        }
    }

    /// Forgets all listings, and the images with the file names of `changed`.
    ///
    /// This is for changes that leave a file's length and time the same.
    pub fn refresh(&self, changed: &[PathBuf]) {
        if let Some(listings) = &*self.listings {
            listings.clear();
        }
        let has_changed = |version: &FileVersion| match version {
            FileVersion::OnDisk { path, .. } => changed
                .iter()
                .any(|other| other.file_name() == path.file_name()),
            FileVersion::InArchive { .. } => false,
        };
        if let Some(images) = &*self.images {
            images.retain(|(version, _), _| !has_changed(version));
        }
    }
}
