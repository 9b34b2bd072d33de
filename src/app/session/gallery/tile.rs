//! One file in the gallery, and what is known of it.

use crate::assets::ZipContents;
use crate::collection::ModelRecord;
use crate::problem::Severity;
use crate::text::{fold_name, printable};
use smallvec::SmallVec;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

/// Positions among a file's records.
pub(super) type Matches = SmallVec<[usize; 1]>;

pub struct Tile {
    pub path: PathBuf,
    /// Its path within the folder that was opened.
    pub name: String,
    pub(super) folded_name: String,
    pub modified: Option<SystemTime>,
    pub contents: TileContents,
    /// Whether the file has to be read, for the first time or again. Until then it shows what was last known.
    pub(super) is_stale: bool,
    /// Its models that pass the filter.
    pub(super) matches: Matches,
}

#[derive(Default)]
pub enum TileContents {
    #[default]
    Unknown,
    /// A zip of other things, which is not listed.
    PassedOver(ZipContents),
    Models(Arc<FileModels>),
}

/// The records of the models in one file.
pub struct FileModels {
    /// The only model, or the totals of a zip of several.
    summary: ModelRecord,
    /// Empty unless there are several.
    several: Vec<ModelRecord>,
}

impl FileModels {
    /// `None` if there are no records.
    pub fn new(mut records: Vec<ModelRecord>) -> Option<FileModels> {
        let summary = match records.len() {
            0 | 1 => records.pop()?,
            _ => ModelRecord::total(&records)?,
        };
        Some(FileModels {
            summary,
            several: records,
        })
    }

    pub fn records(&self) -> &[ModelRecord] {
        if self.several.is_empty() {
            std::slice::from_ref(&self.summary)
        } else {
            &self.several
        }
    }
}

impl Tile {
    pub fn new(path: PathBuf, folder: &Path, modified: Option<SystemTime>) -> Tile {
        let relative = path.strip_prefix(folder).unwrap_or(&path);
        let name = printable(&relative.to_string_lossy());
        Tile {
            folded_name: fold_name(&name),
            name,
            path,
            modified,
            contents: TileContents::Unknown,
            is_stale: true,
            matches: Matches::new(),
        }
    }

    pub fn models(&self) -> Option<&Arc<FileModels>> {
        match &self.contents {
            TileContents::Models(models) => Some(models),
            TileContents::Unknown | TileContents::PassedOver(_) => None,
        }
    }

    /// Its model's record or, for a zip of several, their totals.
    pub fn summary(&self) -> Option<&ModelRecord> {
        Some(&self.models()?.summary)
    }

    /// A file that has not been read yet counts as one model.
    pub fn model_count(&self) -> usize {
        self.models().map_or(1, |models| models.records().len())
    }

    /// Its models that pass the filter, once it has been read.
    pub fn listed_records(&self) -> impl Iterator<Item = &ModelRecord> {
        let records = self.models().map_or(&[][..], |models| models.records());
        self.matches
            .iter()
            .filter_map(|&position| records.get(position))
    }

    /// Of a zip of several models, the first that passes the filter, unless they all do.
    pub fn singled_out_entry(&self) -> Option<&str> {
        if self.matches.len() == self.model_count() {
            return None;
        }
        self.listed_records().next()?.entry.as_deref()
    }

    /// The worst severity that it has, with the number of such problems.
    pub fn badge(&self) -> Option<(Severity, usize)> {
        let summary = self.summary()?;
        if summary.errors > 0 {
            Some((Severity::Error, summary.errors))
        } else if summary.warnings > 0 {
            Some((Severity::Warning, summary.warnings))
        } else {
            None
        }
    }
}
