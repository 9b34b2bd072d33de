//! What the alpha of an image, or the brightness of a mask, does to a surface.

use image::{Pixel, Rgba};

/// Alpha this close to 0 or 255 counts as such, since a two-level mask may be a JPEG or have an impure palette.
const TOLERANCE: u8 = 7;

/// What alpha does to a surface. Each variant asks more of a renderer than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AlphaMode {
    /// Nothing shows through.
    Opaque,
    /// Every texel is either opaque or clear, so an alpha test is enough.
    Cutout,
    /// It must be blended, from back to front.
    Blended,
}

impl AlphaMode {
    /// The mode that serves all of some alpha values.
    pub(super) fn of_values(alphas: impl Iterator<Item = u8>) -> AlphaMode {
        let mut mode = AlphaMode::Opaque;
        for alpha in alphas {
            if is_clear(alpha) {
                mode = AlphaMode::Cutout;
            } else if alpha < u8::MAX - TOLERANCE {
                return AlphaMode::Blended;
            }
        }
        mode
    }
}

pub fn is_clear(alpha: u8) -> bool {
    alpha <= TOLERANCE
}

/// The alpha that a texel of a mask stands for. White is opaque.
pub fn mask_alpha(texel: Rgba<u8>) -> u8 {
    multiply(texel.to_luma()[0], texel.alpha())
}

/// Multiplies two fractions of 255.
pub fn multiply(a: u8, b: u8) -> u8 {
    (u16::from(a) * u16::from(b) / u16::from(u8::MAX)) as u8
}
