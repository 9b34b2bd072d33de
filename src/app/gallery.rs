//! Many models at once: which there are, what is wrong with each, and which pass the filters.

use super::document::Revision;
use super::mail::Post;
use super::thumbnails::{Finding, Job, Workshop};
use crate::assets::Loader;
use crate::assets::collection::{self, Depth};
use crate::problem::{Code, Severity};
use crate::text::{counted, printable};
use foldhash::HashMap;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Thumbnails that are kept besides those in sight.
const SPARE_THUMBNAILS: usize = 300;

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
        worst: String,
    },
}

pub struct Tile {
    pub path: PathBuf,
    /// Its path within the folder that was opened.
    pub name: String,
    lower_name: String,
    pub health: Health,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wanting {
    #[default]
    All,
    Problems,
    Errors,
    Clean,
    Code(Code),
}

impl Wanting {
    fn admits(self, health: &Health) -> bool {
        match (self, health) {
            (_, Health::NoModel) => false,
            (wanting, Health::Unknown) => wanting == Wanting::All,
            (
                wanting,
                Health::Checked {
                    errors,
                    warnings,
                    codes,
                    ..
                },
            ) => match wanting {
                Wanting::All => true,
                Wanting::Problems => errors + warnings > 0,
                Wanting::Errors => *errors > 0,
                Wanting::Clean => errors + warnings == 0,
                Wanting::Code(code) => codes.contains(&code),
            },
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    pub name: String,
    pub wanting: Wanting,
}

struct Thumbnail {
    /// `None` if the model cannot be drawn.
    texture: Option<egui::TextureHandle>,
    last_seen: u64,
}

pub struct Gallery {
    id: Revision,
    pub title: String,
    pub is_listing: bool,
    pub tiles: Vec<Tile>,
    pub filter: Filter,
    /// The tiles that pass the filter.
    pub listed: Vec<usize>,
    /// The filter that `listed` is for, unless it is out of date.
    listed_for: Option<Filter>,
    pub checked: usize,
    /// How many models have each kind of problem.
    pub codes: BTreeMap<Code, usize>,
    thumbnails: HashMap<usize, Thumbnail>,
    frames: u64,
    workshop: Option<Workshop>,
}

impl Gallery {
    /// Starts to list the models at `paths`.
    pub fn new(paths: Vec<PathBuf>, depth: Depth, post: &Post) -> Gallery {
        let title = match paths.as_slice() {
            [one] => printable(&one.file_name().unwrap_or(one.as_os_str()).to_string_lossy()),
            many => counted(many.len(), "item"),
        };
        let id = Revision::next();
        post.run(
            move || {
                paths
                    .iter()
                    .flat_map(|path| tiles_at(path, depth))
                    .collect::<Vec<_>>()
            },
            move |app, tiles| {
                let Some(gallery) = app.gallery.as_mut().filter(|gallery| gallery.id == id) else {
                    return;
                };
                (gallery.tiles, gallery.is_listing) = (tiles, false);
                app.check_gallery();
            },
        );
        Gallery {
            id,
            title,
            is_listing: true,
            tiles: Vec::new(),
            filter: Filter::default(),
            listed: Vec::new(),
            listed_for: None,
            checked: 0,
            codes: BTreeMap::new(),
            thumbnails: HashMap::default(),
            frames: 0,
            workshop: None,
        }
    }

    /// Checks all models from the start.
    pub fn check(&mut self, loader: Loader, post: Post) {
        (self.id, self.checked, self.listed_for) = (Revision::next(), 0, None);
        self.tiles
            .iter_mut()
            .for_each(|tile| tile.health = Health::Unknown);
        self.codes.clear();
        self.thumbnails.clear();
        let paths = self.tiles.iter().map(|tile| tile.path.clone()).collect();
        self.workshop = Some(Workshop::start(paths, loader, post, self.id));
    }

    /// Has a model drawn and checked again when it is next in sight.
    pub fn outdate(&mut self, path: &Path) {
        self.thumbnails
            .retain(|&index, _| self.tiles[index].path != path);
    }

    pub fn holds(&self, path: &Path) -> bool {
        self.tiles.iter().any(|tile| tile.path == path)
    }

    pub fn listed_paths(&self) -> impl Iterator<Item = &Path> {
        self.listed
            .iter()
            .map(|&index| self.tiles[index].path.as_path())
    }

    pub fn apply_filter(&mut self) {
        if self.listed_for.as_ref() != Some(&self.filter) {
            let name = self.filter.name.trim().to_lowercase();
            let passes = |tile: &Tile| {
                self.filter.wanting.admits(&tile.health) && tile.lower_name.contains(&name)
            };
            self.listed = (0..self.tiles.len())
                .filter(|&index| passes(&self.tiles[index]))
                .collect();
            self.listed_for = Some(self.filter.clone());
        }
    }

    pub fn forget_thumbnails(&mut self) {
        self.thumbnails.clear();
    }

    pub fn thumbnail(&self, index: usize) -> Option<&egui::TextureHandle> {
        self.thumbnails.get(&index)?.texture.as_ref()
    }

    /// Has these tiles drawn before all other work, in this order, and forgets pictures that are long out of sight.
    pub fn look_at(&mut self, tiles: &[usize], pixels: u32) {
        self.frames += 1;
        let mut jobs = Vec::new();
        for &index in tiles {
            match self.thumbnails.get_mut(&index) {
                Some(thumbnail) => thumbnail.last_seen = self.frames,
                None => jobs.push(Job {
                    index,
                    pixels: Some(pixels),
                }),
            }
        }
        self.workshop
            .iter()
            .for_each(|workshop| workshop.want(&jobs));
        if let Some(excess) = self
            .thumbnails
            .len()
            .checked_sub(tiles.len() + SPARE_THUMBNAILS)
        {
            let mut ages: Vec<_> = self
                .thumbnails
                .iter()
                .map(|(&index, kept)| (kept.last_seen, index))
                .collect();
            ages.sort_unstable();
            ages.iter()
                .take(excess)
                .for_each(|(_, index)| _ = self.thumbnails.remove(index));
        }
    }

    pub fn take(
        &mut self,
        from: Revision,
        Finding {
            job,
            health,
            picture,
        }: Finding,
        ctx: &egui::Context,
    ) {
        let Some(tile) = self.tiles.get_mut(job.index).filter(|_| from == self.id) else {
            return;
        };
        self.checked += usize::from(matches!(tile.health, Health::Unknown));
        tile.health
            .codes()
            .iter()
            .for_each(|&code| *self.codes.entry(code).or_default() -= 1);
        health
            .codes()
            .iter()
            .for_each(|&code| *self.codes.entry(code).or_default() += 1);
        self.codes.retain(|_, count| *count > 0);
        if self.filter.wanting.admits(&health) != self.filter.wanting.admits(&tile.health) {
            self.listed_for = None;
        }
        tile.health = health;
        if job.pixels.is_some() {
            let texture =
                picture.map(|picture| ctx.load_texture(&tile.name, picture, Default::default()));
            self.thumbnails.insert(
                job.index,
                Thumbnail {
                    texture,
                    last_seen: self.frames,
                },
            );
            self.workshop
                .iter()
                .for_each(|workshop| workshop.received(job.index));
        }
    }
}

impl Health {
    fn codes(&self) -> &[Code] {
        match self {
            Health::Checked { codes, .. } => codes,
            Health::Unknown | Health::NoModel => &[],
        }
    }

    pub fn badge(&self) -> Option<(Severity, usize)> {
        match *self {
            Health::Checked {
                errors: count @ 1..,
                ..
            } => Some((Severity::Error, count)),
            Health::Checked {
                warnings: count @ 1..,
                ..
            } => Some((Severity::Warning, count)),
            _ => None,
        }
    }
}

fn tiles_at(root: &Path, depth: Depth) -> Vec<Tile> {
    let (files, base) = match root.is_dir() {
        true => (collection::model_files(root, depth).0, root),
        false => (vec![root.to_owned()], crate::assets::folder_of(root)),
    };
    let tile = |path: PathBuf| {
        let name = printable(&path.strip_prefix(base).unwrap_or(&path).to_string_lossy());
        Tile {
            lower_name: name.to_lowercase(),
            name,
            path,
            health: Health::Unknown,
        }
    };
    files.into_iter().map(tile).collect()
}
