//! Decoded images, masks and film strips. Nothing here knows about files.

mod decode;
mod jpeg;
mod mark;
mod masked;
pub mod sun;

pub use decode::{AlphaMode, Failure, Image, is_image};
pub use mark::is_own_picture;
#[cfg(feature = "viewer")]
pub use mark::{encode_marked_jpeg, encode_marked_png};
pub use masked::{FRAME_SECONDS, FilmFrame, FilmStrips, MaskedTexture};
