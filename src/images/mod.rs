//! Decoded images, masks and film strips. Nothing here knows about files.

mod alpha;
#[cfg(feature = "viewer")]
mod animated_gif;
mod dds;
mod decode;
mod decoded;
mod jpeg;
mod mark;
mod masked;
mod sun;

pub use alpha::AlphaMode;
#[cfg(feature = "viewer")]
pub use animated_gif::{GifWriter, encode_marked_gif};
pub use decode::{Failure, claimed_size, is_image};
pub use decoded::Image;
pub use mark::is_own_picture;
#[cfg(feature = "viewer")]
pub use mark::{encode_marked_jpeg, encode_marked_png};
pub use masked::{FRAME_SECONDS, FilmFrame, FilmStrips, MaskedTexture};
