//! Decoded images, masks and film strips. Nothing here knows about files.

mod decode;
mod masked;
pub mod sun;

pub use decode::{AlphaMode, Failure, Image, is_image};
pub use masked::{FRAME_SECONDS, FilmFrame, FilmStrips, MaskedTexture};
