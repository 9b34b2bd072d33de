//! Many models at once: which there are, what is wrong with each, and which pass the filter.

use crate::problem::{Code, Problem, Problems, Severity};
use foldhash::HashMap;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// What is known of a file.
#[derive(Clone, Debug, Default)]
pub enum Health {
    #[default]
    Unknown,
    /// A zip of other things, which is not listed.
    NoModel,
    Checked {
        errors: usize,
        warnings: usize,
        codes: Vec<Code>,
        /// The message of its worst problem.
        worst: Option<String>,
    },
}

impl Health {
    pub fn of(problems: &Problems) -> Health {
        let mut codes: Vec<Code> = problems.list().iter().map(|problem| problem.code).collect();
        codes.sort_unstable();
        codes.dedup();
        let worst = problems
            .list()
            .iter()
            .min_by_key(|problem| problem.severity());
        Health::Checked {
            errors: problems.count(Severity::Error),
            warnings: problems.count(Severity::Warning),
            codes,
            worst: worst.map(Problem::to_string),
        }
    }

    fn codes(&self) -> &[Code] {
        match self {
            Health::Checked { codes, .. } => codes,
            Health::Unknown | Health::NoModel => &[],
        }
    }

    /// The worst severity that it has, with the number of such problems.
    pub fn badge(&self) -> Option<(Severity, usize)> {
        match *self {
            Health::Checked { errors, .. } if errors > 0 => Some((Severity::Error, errors)),
            Health::Checked { warnings, .. } if warnings > 0 => Some((Severity::Warning, warnings)),
            _ => None,
        }
    }
}

pub struct Tile {
    pub path: PathBuf,
    /// Its path within the folder that was opened.
    pub name: String,
    pub health: Health,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StatusFilter {
    #[default]
    All,
    Problems,
    Errors,
    Clean,
    Code(Code),
}

impl StatusFilter {
    fn admits(self, health: &Health) -> bool {
        match health {
            Health::NoModel => false,
            Health::Unknown => self == StatusFilter::All,
            Health::Checked {
                errors,
                warnings,
                codes,
                ..
            } => match self {
                StatusFilter::All => true,
                StatusFilter::Problems => errors + warnings > 0,
                StatusFilter::Errors => *errors > 0,
                StatusFilter::Clean => errors + warnings == 0,
                StatusFilter::Code(code) => codes.contains(&code),
            },
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GalleryFilter {
    pub name: String,
    pub status: StatusFilter,
}

#[derive(Default)]
pub struct Gallery {
    pub title: String,
    pub is_listing: bool,
    pub tiles: Vec<Tile>,
    index_by_path: HashMap<PathBuf, usize>,
    pub filter: GalleryFilter,
    /// The indices of the tiles that pass the filter.
    pub listed: Vec<usize>,
    is_listed_stale: bool,
    /// How many tiles have a known health.
    pub checked: usize,
    /// How many models have each kind of problem.
    pub codes: BTreeMap<Code, usize>,
}

impl Gallery {
    /// An empty gallery that waits for its tiles.
    pub fn new(title: String) -> Gallery {
        Gallery {
            title,
            is_listing: true,
            ..Gallery::default()
        }
    }

    pub fn set_tiles(&mut self, tiles: Vec<Tile>) {
        let paths = tiles.iter().map(|tile| tile.path.clone());
        self.index_by_path = paths.zip(0..).collect();
        self.tiles = tiles;
        self.is_listing = false;
        self.is_listed_stale = true;
    }

    pub fn set_filter(&mut self, filter: GalleryFilter) {
        self.filter = filter;
        self.is_listed_stale = true;
    }

    pub fn forget_health(&mut self) {
        for tile in &mut self.tiles {
            tile.health = Health::Unknown;
        }
        self.checked = 0;
        self.codes.clear();
        self.is_listed_stale = true;
    }

    pub fn set_health(&mut self, path: &Path, health: Health) {
        let Some(&index) = self.index_by_path.get(path) else {
            return;
        };
        let tile = &mut self.tiles[index];
        if matches!(tile.health, Health::Unknown) {
            self.checked += 1;
        }
        for &code in tile.health.codes() {
            *self.codes.entry(code).or_default() -= 1;
        }
        for &code in health.codes() {
            *self.codes.entry(code).or_default() += 1;
        }
        self.codes.retain(|_, count| *count > 0);
        if self.filter.status.admits(&health) != self.filter.status.admits(&tile.health) {
            self.is_listed_stale = true;
        }
        tile.health = health;
    }

    pub fn holds(&self, path: &Path) -> bool {
        self.index_by_path.contains_key(path)
    }

    pub fn listed_paths(&self) -> impl Iterator<Item = &Path> {
        self.listed
            .iter()
            .map(|&index| self.tiles[index].path.as_path())
    }

    /// Applies the filter again, if it or the tiles have changed.
    pub fn update_listed(&mut self) {
        if !std::mem::take(&mut self.is_listed_stale) {
            return;
        }
        let wanted_name = self.filter.name.trim().to_lowercase();
        self.listed.clear();
        for (index, tile) in self.tiles.iter().enumerate() {
            if self.filter.status.admits(&tile.health)
                && tile.name.to_lowercase().contains(&wanted_name)
            {
                self.listed.push(index);
            }
        }
    }
}
