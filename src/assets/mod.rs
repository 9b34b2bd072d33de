//! Everything that reads files: archives, the search path, caches, and the [`Loader`] that ties them together.

mod archive;
mod archive_index;
mod assemble;
mod bytes;
mod cache;
mod classify;
pub mod companions;
mod fetch;
mod file_ref;
mod folders;
mod image_header;
mod imported;
mod includes;
mod listing;
mod loader;
mod misspelt;
mod model_list;
pub mod names;
mod options;
mod query;
mod script;
mod search_path;
mod searched_folders;
mod sequences;
mod sniff;
#[cfg(test)]
mod tests;
mod texture_site;
mod textures;
mod unsaved;
pub mod walk;
mod zipping;

pub use bytes::read_plain_file;
pub use classify::{PathKind, ZipContents};
pub use file_ref::{Bundle, FileRef, Origin};
pub use folders::{TEXTURE_FOLDER, folder_of, resolved};
pub use loader::{LoadFailure, Loader, load};
pub use model_list::{ModelList, ZippedModels};
pub use options::{Options, Password};
pub use query::{FileQuery, ImageRole};
pub use searched_folders::SearchedFolders;
pub use sequences::SequenceChoice;
pub use texture_site::TextureSite;
pub use zipping::zip_of;
