//! Many models at once: which there are, what is known of each, and which are listed and selected.

mod filter;
mod output;
mod selection;
mod tile;

pub use filter::{Column, GalleryFilter, SortOrder, StatusFilter, TextureFilter};
pub use output::{GalleryOutput, GallerySave, GallerySaving};
pub use selection::{Selecting, TileSelection};
pub use tile::{Tile, TileContents};

use super::revision::Revision;
use crate::assets::ZipContents;
use crate::collection::inputs::PassedOver;
use crate::collection::{ModelRecord, TextureEntry, TextureInterner, texture_key};
use crate::problem::Code;
use filter::Query;
use foldhash::{HashMap, HashSet};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tile::FileModels;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GalleryPage {
    #[default]
    Models,
    Textures,
}

/// What is worked out from the tiles whenever they, the filter or the order change.
#[derive(Default)]
pub struct GalleryTotals {
    /// How many tiles have been read and are up to date.
    pub checked: usize,
    /// How many models have each kind of problem.
    pub codes: BTreeMap<Code, usize>,
    pub passed_over: PassedOver,
    pub models: usize,
    pub listed_models: usize,
}

#[derive(Default)]
pub struct TextureList {
    /// `None` until they have first been listed.
    pub entries: Option<Vec<TextureEntry>>,
    /// Whether a listing has been started since the models last changed.
    pub is_current: bool,
    pub filter: TextureFilter,
    /// The positions of the entries that pass the filter.
    pub listed: Vec<usize>,
}

impl TextureList {
    pub fn update_listed(&mut self) {
        self.listed = self
            .filter
            .apply(self.entries.as_deref().unwrap_or_default());
    }
}

pub struct Gallery {
    /// Tells this gallery's events from those of an earlier one.
    pub id: Revision,
    pub title: String,
    /// The files and folders that were opened.
    pub roots: Vec<PathBuf>,
    pub page: GalleryPage,
    pub is_listing: bool,
    /// In natural order.
    pub tiles: Vec<Tile>,
    index_by_path: HashMap<PathBuf, usize>,
    interner: TextureInterner,
    pub filter: GalleryFilter,
    pub order: SortOrder,
    /// The indices of the tiles that pass the filter, in the order in which they are shown.
    pub listed: Vec<usize>,
    is_listed_stale: bool,
    pub totals: GalleryTotals,
    pub selection: TileSelection,
    pub textures: TextureList,
    pub saving: Option<GallerySaving>,
}

impl Gallery {
    /// An empty gallery that waits for its tiles.
    pub fn new(title: String, roots: Vec<PathBuf>) -> Gallery {
        Gallery {
            id: Revision::next(),
            title,
            roots,
            page: GalleryPage::default(),
            is_listing: true,
            tiles: Vec::new(),
            index_by_path: HashMap::default(),
            interner: TextureInterner::default(),
            filter: GalleryFilter::default(),
            order: SortOrder::default(),
            listed: Vec::new(),
            is_listed_stale: false,
            totals: GalleryTotals::default(),
            selection: TileSelection::default(),
            textures: TextureList::default(),
            saving: None,
        }
    }

    /// Takes a new listing. What is known of a file stays current, unless `changed` has the file or a texture of it.
    pub fn set_tiles(&mut self, mut tiles: Vec<Tile>, changed: &[PathBuf]) {
        let changed_files: HashSet<&PathBuf> = changed.iter().collect();
        let changed_keys: HashSet<String> = changed
            .iter()
            .map(|path| texture_key(&path.to_string_lossy()))
            .collect();
        let is_affected = |model: &ModelRecord| {
            if changed.is_empty() {
                return false;
            }
            let mut keys = model
                .textures
                .iter()
                .map(|texture| texture_key(&texture.name));
            model.codes.contains(&Code::MissingInclude)
                || keys.any(|key| changed_keys.contains(&key))
        };
        for tile in &mut tiles {
            let Some(&index) = self.index_by_path.get(&tile.path) else {
                continue;
            };
            let old = &mut self.tiles[index];
            tile.is_stale = old.is_stale
                || changed_files.contains(&old.path)
                || old.summary().is_some_and(is_affected);
            tile.contents = std::mem::take(&mut old.contents);
        }

        let paths = tiles.iter().map(|tile| tile.path.clone());
        self.index_by_path = paths.zip(0..).collect();
        self.tiles = tiles;
        self.is_listing = false;
        self.note_change();
        // The old indices mean nothing now.
        self.update_listed();
    }

    pub fn set_filter(&mut self, filter: GalleryFilter) {
        self.filter = filter;
        self.is_listed_stale = true;
    }

    pub fn set_order(&mut self, order: SortOrder) {
        self.order = order;
        self.is_listed_stale = true;
    }

    pub fn mark_all_stale(&mut self) {
        for tile in &mut self.tiles {
            tile.is_stale = true;
        }
        self.note_change();
    }

    pub fn stale_paths(&self) -> impl Iterator<Item = &PathBuf> {
        let stale = self.tiles.iter().filter(|tile| tile.is_stale);
        stale.map(|tile| &tile.path)
    }

    pub fn set_contents(&mut self, path: &Path, read: Result<Vec<ModelRecord>, ZipContents>) {
        let index = self.index_by_path.get(path);
        let Some(tile) = index
            .map(|&index| &mut self.tiles[index])
            .filter(|tile| tile.is_stale)
        else {
            return;
        };
        match read {
            Ok(mut records) => {
                for record in &mut records {
                    self.interner.intern(record);
                }
                if let Some(models) = FileModels::new(records) {
                    tile.contents = TileContents::Models(Arc::new(models));
                }
            }
            Err(contents) => tile.contents = TileContents::PassedOver(contents),
        }
        tile.is_stale = false;
        self.note_change();
    }

    fn note_change(&mut self) {
        self.is_listed_stale = true;
        self.textures.is_current = false;
    }

    pub fn tile(&self, path: &Path) -> Option<&Tile> {
        Some(&self.tiles[*self.index_by_path.get(path)?])
    }

    pub fn holds(&self, path: &Path) -> bool {
        self.index_by_path.contains_key(path)
    }

    /// Whether every file has been found and read.
    pub fn is_complete(&self) -> bool {
        !self.is_listing && self.totals.checked == self.tiles.len()
    }

    pub fn listed_tile(&self, position: usize) -> Option<&Tile> {
        Some(&self.tiles[*self.listed.get(position)?])
    }

    pub fn listed_tiles(&self) -> impl Iterator<Item = &Tile> {
        self.listed.iter().map(|&index| &self.tiles[index])
    }

    pub fn listed_paths(&self) -> impl Iterator<Item = &Path> {
        self.listed_tiles().map(|tile| tile.path.as_path())
    }

    /// Where a file is among the listed ones.
    pub fn position_of(&self, path: &Path) -> Option<usize> {
        let wanted = self.index_by_path.get(path)?;
        self.listed.iter().position(|index| index == wanted)
    }

    /// Filters, sorts and counts again, if anything has changed.
    pub fn update_listed(&mut self) {
        if !std::mem::take(&mut self.is_listed_stale) {
            return;
        }
        let mut query = Query::new(&self.filter);
        let all_matches: Vec<_> = self.tiles.iter().map(|tile| query.matches(tile)).collect();
        self.listed.clear();
        self.totals = GalleryTotals::default();
        for (index, (tile, matches)) in self.tiles.iter_mut().zip(all_matches).enumerate() {
            self.totals.add(tile);
            self.totals.listed_models += matches.len();
            if !matches.is_empty() {
                self.listed.push(index);
            }
            tile.matches = matches;
        }
        self.order.sort(&mut self.listed, &self.tiles);
        self.unselect_unlisted();
    }
}

impl GalleryTotals {
    fn add(&mut self, tile: &Tile) {
        if !tile.is_stale {
            self.checked += 1;
        }
        if let TileContents::PassedOver(contents) = tile.contents {
            self.passed_over.add(Path::new(&tile.name), contents);
            return;
        }
        self.models += tile.model_count();
        let records = tile
            .models()
            .into_iter()
            .flat_map(|models| models.records());
        for &code in records.flat_map(|model| &model.codes) {
            *self.codes.entry(code).or_default() += 1;
        }
    }
}
