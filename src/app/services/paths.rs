//! Finds out what paths hold and which models lie in a folder. It runs on a worker.

use crate::app::event::SortedPaths;
use crate::assets::walk::{self, Depth};
use crate::assets::{Loader, PathKind, names};
use crate::collection::natural_order;
use crate::text::fold_name;
use foldhash::HashSet;
use std::path::{Path, PathBuf};

/// Among more paths than this, zips are taken for models without being opened.
const MOST_ZIPS_OPENED: usize = 32;

/// A lone folder is a texture folder if it has an image for one of `missing_textures`.
pub fn sort_paths(
    loader: &Loader,
    paths: Vec<PathBuf>,
    missing_textures: &[String],
) -> SortedPaths {
    let opens_zips = paths.len() <= MOST_ZIPS_OPENED;
    let mut sorted = SortedPaths::default();
    for path in paths {
        // An editor could take a relative path for an option, and the list of recent files outlives
        // the working folder.
        let path = std::path::absolute(&path).unwrap_or(path);
        let is_zip = names::has_extension(&path.to_string_lossy(), &["zip"]);
        let kind = if is_zip && !opens_zips {
            PathKind::Model
        } else {
            loader.classify(&path)
        };
        match kind {
            PathKind::Folder => sorted.folders.push(path),
            PathKind::Model => sorted.models.push(path),
            PathKind::Sequence => sorted.sequences.push(path),
            PathKind::Image => sorted.images.push(path),
        }
    }
    if let [folder] = sorted.folders.as_slice()
        && sorted.models.is_empty()
        && has_image_for(loader, folder, missing_textures)
    {
        sorted.texture_folder = sorted.folders.pop();
    }
    sorted
}

fn has_image_for(loader: &Loader, folder: &Path, textures: &[String]) -> bool {
    if textures.is_empty() {
        return false;
    }
    let Ok(entries) = folder.read_dir() else {
        return false;
    };
    let stems: HashSet<String> = textures
        .iter()
        .map(|name| fold_name(names::stem(name)))
        .collect();
    entries.flatten().any(|entry| {
        let stem = fold_name(names::stem(&entry.file_name().to_string_lossy()));
        stems.contains(&stem) && loader.classify(&entry.path()) == PathKind::Image
    })
}

/// The files that may hold models, in the order in which the gallery would list them.
pub fn model_paths(folder: &Path, depth: Depth) -> Vec<PathBuf> {
    let (mut paths, _) = walk::model_files(folder, depth);
    paths.sort_by(|a, b| natural_order(&a.to_string_lossy(), &b.to_string_lossy()));
    paths
}
