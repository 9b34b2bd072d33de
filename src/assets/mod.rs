//! Everything that touches files: archives, folder look-up, images and masks.

mod archive;
mod bytes;
mod cache;
pub mod collection;
mod includes;
mod loader;
mod model;
pub mod names;
mod picture;
mod script;
mod sequences;
mod shelf;
mod skin;
mod sniff;
pub mod sun;
mod textures;

pub use archive::Password;
pub use loader::{Loader, Options, Origin, load};
pub use model::{Clash, Format, Model};
pub use picture::{Coverage, Picture};
pub use script::Opened;
pub use sequences::Offer;
pub use shelf::{Bundle, Item, folder_above, folder_of, resolved};
pub use skin::{FRAME_SECONDS, Films, Frame, Skin};
pub use textures::Lookup;
