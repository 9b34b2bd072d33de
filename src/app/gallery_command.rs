//! What can be asked of the gallery.

use crate::app::session::{GalleryFilter, GalleryPage, Selecting, SortOrder, TextureFilter};
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq)]
pub enum GalleryCommand {
    ShowPage(GalleryPage),
    Filter(GalleryFilter),
    FilterTextures(TextureFilter),
    Sort(SortOrder),
    /// Moves the cursor to the tile of this file.
    Select(PathBuf, Selecting),
    SelectAll,
    SelectNone,
    /// Lists the models that use the texture with this name. From a lone model, it opens that model's folder.
    FindUsers(String),
    CancelSaving,
}
