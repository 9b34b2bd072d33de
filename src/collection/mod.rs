//! One index of a folder: its models, their figures and problems, and which of them uses which texture.
//!
//! The reports, the catalogue and the gallery all read it. It keeps a small record of each model, never the model.

pub mod csv;
pub mod inputs;
mod order;
pub mod parallel;
mod record;
mod scan;
mod textures;

pub use order::{SortKey, natural_order};
pub use record::{ModelRecord, TextureRecord, TextureStatus};
pub use scan::read_file;
pub use textures::{TextureEntry, TextureUsage, is_image_file, texture_key};

use crate::assets::ZipContents;
use foldhash::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Default)]
pub struct Collection {
    /// The files and folders that it was built from.
    pub roots: Vec<PathBuf>,
    /// In the order of the roots, and in natural order within each.
    pub models: Vec<ModelRecord>,
    /// The zips in which there is no model.
    pub other_zips: Vec<(PathBuf, ZipContents)>,
}

impl Collection {
    pub fn passed_over(&self) -> inputs::PassedOver {
        let mut passed_over = inputs::PassedOver::default();
        for (path, contents) in &self.other_zips {
            passed_over.add(path, *contents);
        }
        passed_over
    }

    /// The models that could not be read at all.
    pub fn unreadable(&self) -> impl Iterator<Item = &ModelRecord> {
        self.models.iter().filter(|model| model.figures.is_none())
    }
}

/// Lets all models that use a texture share one record of it.
#[derive(Default)]
pub struct TextureInterner(HashSet<Arc<TextureRecord>>);

impl TextureInterner {
    pub fn intern(&mut self, model: &mut ModelRecord) {
        for texture in &mut model.textures {
            if let Some(known) = self.0.get(texture) {
                *texture = known.clone();
            } else {
                self.0.insert(texture.clone());
            }
        }
    }
}
