//! Finds files in an archive, whose folders are searched as they would be on disk.

use super::archive::Entry;
use super::folders::{TEXTURE_FOLDER, companion_parents, folder_of};
use super::query::{FileQuery, search_key};
use super::{misspelt, names};
use crate::text::{SpellingIndex, fold_name, is_undecodable};
use foldhash::HashMap;
use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// Of the namesakes in the rest of an archive, only this many on each side of the model's folder are tried.
/// Thousands of folders may each hold a `skin.png`.
const NEIGHBOURS: usize = 8;

struct IndexedName {
    /// Folded, so that it compares in any letter case.
    folder: PathBuf,
    file_name: String,
    entry: usize,
}

pub struct ArchiveIndex {
    /// Each list is sorted by folder.
    names_by_key: HashMap<String, Vec<IndexedName>>,
    image_spellings: OnceLock<SpellingIndex>,
    /// How many names cannot be decoded.
    pub undecodable_names: usize,
}

impl ArchiveIndex {
    pub fn new(entries: &[Entry]) -> ArchiveIndex {
        let mut index = ArchiveIndex {
            names_by_key: HashMap::default(),
            image_spellings: OnceLock::new(),
            undecodable_names: 0,
        };
        for (position, entry) in entries.iter().enumerate() {
            if entry.is_undecodable {
                index.undecodable_names += 1;
            } else {
                index.add(&entry.name, entry, position);
            }
            if let Some(name) = &entry.standard_name
                && !is_undecodable(name)
            {
                index.add(name, entry, position);
            }
        }
        for namesakes in index.names_by_key.values_mut() {
            namesakes.sort_by(|a, b| a.folder.cmp(&b.folder));
        }
        index
    }

    /// The names of its images. They are only indexed once a texture is missing.
    pub fn image_spellings(&self) -> &SpellingIndex {
        self.image_spellings.get_or_init(|| {
            let indexed = self.names_by_key.values().flatten();
            misspelt::index_images(indexed.map(|name| &name.file_name), false)
        })
    }

    fn add(&mut self, name: &str, entry: &Entry, position: usize) {
        let file_name = names::last_part(name);
        let key = search_key(&fold_name(file_name)).to_owned();
        self.names_by_key.entry(key).or_default().push(IndexedName {
            folder: folded_folder(entry),
            file_name: file_name.to_owned(),
            entry: position,
        });
    }

    /// The positions of the entries that answer a query of the script `near`, best first.
    pub fn find(&self, query: &FileQuery<'_>, near: &Entry) -> Vec<usize> {
        let Some(namesakes) = self.names_by_key.get(query.key()) else {
            return Vec::new();
        };
        let own_folder = folded_folder(near);
        let [inside, beside] =
            companion_parents(&own_folder).map(|parent| parent.join(TEXTURE_FOLDER));

        let mut found = Vec::new();
        for folder in [&own_folder, &inside, &beside] {
            let start = namesakes.partition_point(|name| name.folder < *folder);
            let end = namesakes.partition_point(|name| name.folder <= *folder);
            add_ranked(&mut found, &namesakes[start..end], query, &own_folder);
        }

        let middle = namesakes.partition_point(|name| name.folder < own_folder);
        let start = middle.saturating_sub(NEIGHBOURS);
        let end = namesakes.len().min(middle + NEIGHBOURS);
        add_ranked(&mut found, &namesakes[start..end], query, &own_folder);
        found
    }
}

/// Adds the names that answer the query, those nearest to the model's folder first.
fn add_ranked(
    found: &mut Vec<usize>,
    names: &[IndexedName],
    query: &FileQuery<'_>,
    own_folder: &Path,
) {
    let mut ranked = Vec::new();
    for name in names {
        if let Some(rank) = query.rank(&name.file_name) {
            let nearness = shared_depth(&name.folder, own_folder);
            ranked.push((Reverse(nearness), rank, name.entry));
        }
    }
    ranked.sort();
    for (_, _, entry) in ranked {
        if !found.contains(&entry) {
            found.push(entry);
        }
    }
}

fn shared_depth(a: &Path, b: &Path) -> usize {
    let pairs = a.components().zip(b.components());
    pairs.take_while(|(a, b)| a == b).count()
}

fn folded_folder(entry: &Entry) -> PathBuf {
    let name = fold_name(&entry.name).replace('\\', "/");
    folder_of(Path::new(&name)).to_owned()
}
