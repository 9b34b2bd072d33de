//! The tiles that are selected, and the one that the keyboard is on.

use super::{Gallery, Tile};
use foldhash::HashSet;
use std::path::{Path, PathBuf};

/// What happens to the selection when the cursor goes to a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selecting {
    /// It stays as it is.
    Keep,
    Only,
    Toggle,
    /// It becomes all tiles from the anchor to this one.
    Extend,
}

/// Tiles are known by their paths here, since positions change as files come and go.
#[derive(Default)]
pub struct TileSelection {
    pub paths: HashSet<PathBuf>,
    pub cursor: Option<PathBuf>,
    anchor: Option<PathBuf>,
}

impl Gallery {
    pub fn select(&mut self, path: PathBuf, selecting: Selecting) {
        match selecting {
            Selecting::Keep => {}
            Selecting::Only => self.selection.paths = HashSet::from_iter([path.clone()]),
            Selecting::Toggle => {
                if !self.selection.paths.remove(&path) {
                    self.selection.paths.insert(path.clone());
                }
            }
            Selecting::Extend => self.extend_selection(&path),
        }
        if selecting != Selecting::Extend || self.selection.anchor.is_none() {
            self.selection.anchor = Some(path.clone());
        }
        self.selection.cursor = Some(path);
    }

    fn extend_selection(&mut self, path: &Path) {
        let Some(end) = self.position_of(path) else {
            return;
        };
        let anchor = self.selection.anchor.as_ref();
        let start = anchor
            .and_then(|anchor| self.position_of(anchor))
            .unwrap_or(end);
        let indices = &self.listed[start.min(end)..=start.max(end)];
        self.selection.paths = indices
            .iter()
            .map(|&index| self.tiles[index].path.clone())
            .collect();
    }

    pub fn select_all(&mut self) {
        self.selection.paths = self.listed_paths().map(Path::to_owned).collect();
    }

    /// How many models that pass the filter are in the selected tiles.
    pub fn selected_model_count(&self) -> usize {
        let tiles = self
            .selection
            .paths
            .iter()
            .filter_map(|path| self.tile(path));
        tiles.map(|tile| tile.matches.len()).sum()
    }

    pub fn is_selected(&self, tile: &Tile) -> bool {
        self.selection.paths.contains(&tile.path)
    }

    /// The position of the cursor among the listed tiles.
    pub fn cursor_position(&self) -> Option<usize> {
        self.position_of(self.selection.cursor.as_ref()?)
    }

    /// A tile that is gone or filtered out must not be exported unseen.
    pub(super) fn unselect_unlisted(&mut self) {
        if self.selection.paths.is_empty() {
            return;
        }
        let selected = self.listed_tiles().filter(|tile| self.is_selected(tile));
        self.selection.paths = selected.map(|tile| tile.path.clone()).collect();
    }
}
