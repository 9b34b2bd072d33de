//! Small pictures of models, for the gallery and the welcome.

use super::revision::Revision;
use crate::app::samples::stored_path;
use crate::assets::Origin;
use crate::limits;
use foldhash::HashMap;
use image::RgbaImage;
use std::path::PathBuf;

pub struct Thumbnail {
    pub revision: Revision,
    /// The picture, or why there is none.
    pub picture: Result<RgbaImage, String>,
    /// The number of the last request that named it.
    last_wanted: u64,
}

#[derive(Default)]
pub struct Thumbnails {
    by_model: HashMap<PathBuf, Thumbnail>,
    /// The models in sight or nearly so, the most urgent first.
    pub wanted: Vec<Origin>,
    /// The side of a new picture.
    pub pixels: u32,
    requests: u64,
}

impl Thumbnails {
    pub fn get(&self, model: &Origin) -> Option<&Thumbnail> {
        self.by_model.get(&stored_path(model))
    }

    pub fn insert(&mut self, model: &Origin, picture: Result<RgbaImage, String>) {
        let thumbnail = Thumbnail {
            revision: Revision::next(),
            picture,
            last_wanted: self.requests,
        };
        self.by_model.insert(stored_path(model), thumbnail);
    }

    /// Has a model drawn again when it is next in sight.
    pub fn forget(&mut self, model: &Origin) {
        self.by_model.remove(&stored_path(model));
        self.wanted.clear();
    }

    pub fn clear(&mut self) {
        *self = Thumbnails::default();
    }

    /// Notes which models are in sight, and forgets the pictures that have longest been out of it.
    pub fn want(&mut self, models: Vec<Origin>, pixels: u32) {
        if pixels > self.pixels {
            self.by_model.clear();
        }
        self.requests += 1;
        for model in &models {
            if let Some(thumbnail) = self.by_model.get_mut(&stored_path(model)) {
                thumbnail.last_wanted = self.requests;
            }
        }
        let room = models.len() + limits::SPARE_THUMBNAILS;
        if self.by_model.len() > room {
            let mut ages: Vec<u64> = self
                .by_model
                .values()
                .map(|kept| kept.last_wanted)
                .collect();
            ages.sort_unstable();
            let oldest_kept = ages[ages.len() - room];
            self.by_model
                .retain(|_, kept| kept.last_wanted >= oldest_kept);
        }
        self.wanted = models;
        self.pixels = self.pixels.max(pixels);
    }

    /// The wanted models that have no picture yet.
    pub fn missing(&self) -> impl Iterator<Item = &Origin> {
        self.wanted.iter().filter(|model| self.get(model).is_none())
    }
}
