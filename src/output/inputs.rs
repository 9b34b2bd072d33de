//! Keeps an output away from the files that its model is read from.

use super::OutputError;
use crate::assets::{FileQuery, folder_of, resolved, walk};
use crate::model::Model;
use std::path::Path;

/// Makes sure that a file written at `path` neither replaces one of the model's files nor becomes one of them.
pub fn check_not_input(model: &Model, path: &Path) -> Result<(), OutputError> {
    let target = resolved(path);
    if walk::may_be_model(path) || walk::may_be_model(&target) {
        return Err(OutputError::Model);
    }
    let mut scripts = model.provenance.editable.iter().flatten();
    if scripts.any(|script| resolved(script) == target) {
        return Err(OutputError::Model);
    }

    let folder = resolved(folder_of(path));
    let mut searched_folders = model.provenance.folders.iter();
    let is_searched = searched_folders.any(|searched| resolved(searched) == folder);
    for (id, lookup) in model.textures.iter_enumerated() {
        let texture = model.texture_name(id);
        let is_its_file = lookup
            .file()
            .is_some_and(|file| resolved(Path::new(file)) == target);
        if is_its_file || (is_searched && has_name_of_texture(path, &texture)) {
            return Err(OutputError::Texture(texture));
        }
    }
    Ok(())
}

/// Whether the search for `texture` would try the file's name.
fn has_name_of_texture(path: &Path, texture: &str) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    FileQuery::texture(texture).rank(&name).is_some()
}
