//! Everything that touches files: archives, folder look-up, images and masks.

mod archive;
mod bytes;
mod cache;
pub mod collection;
mod includes;
mod loader;
pub mod names;
mod script;
pub mod search_path;
mod sequences;
mod sniff;
mod textures;

pub use archive::Password;
pub use loader::{Loader, Options, Origin, load};
pub use script::ModelFile;
pub use search_path::{Bundle, FileRef, folder_above, folder_of, resolved};
pub use sequences::SequenceChoice;
pub use textures::TextureLookup;
