//! Prepares an image for filtering: premultiplied alpha, mipmaps, and alpha-coverage mipmaps for cut-outs.

use crate::images::AlphaMode;
use image::RgbaImage;

/// The shader discards a cut-out's texels whose alpha is below this.
const ALPHA_CUTOFF: u8 = 128;
/// What the faintest texel that must stay solid is raised to. The margin allows for blending between levels.
const RAISED_ALPHA: f32 = 140.0;

/// Calls `use_level` with the number and the texels of each level, from the image itself down to a single texel.
pub fn for_each_level(
    mut image: RgbaImage,
    alpha_mode: AlphaMode,
    mut use_level: impl FnMut(u32, &RgbaImage),
) {
    if alpha_mode != AlphaMode::Opaque {
        premultiply(&mut image);
    }
    let coverage = (alpha_mode == AlphaMode::Cutout).then(|| alpha_coverage(&image));
    use_level(0, &image);

    let mut level = 0;
    while image.dimensions() != (1, 1) {
        level += 1;
        image = halve(&image);
        match coverage {
            Some(coverage) => use_level(level, &with_coverage(&image, coverage)),
            None => use_level(level, &image),
        }
    }
}

/// This keeps the colour of clear texels from bleeding into their neighbours as a halo.
fn premultiply(image: &mut RgbaImage) {
    for texel in image.pixels_mut() {
        let alpha = u16::from(texel[3]);
        for channel in &mut texel.0[..3] {
            *channel = ((u16::from(*channel) * alpha + 127) / 255) as u8;
        }
    }
}

/// A box filter, which is several times quicker than the image crate's general one.
fn halve(image: &RgbaImage) -> RgbaImage {
    let width = image.width() as usize;
    let last_row = image.height() as usize - 1;
    let texels: &[[u8; 4]] = image.as_chunks().0;
    let row = |y: usize| &texels[y.min(last_row) * width..][..width];

    let mut half = RgbaImage::new((image.width() / 2).max(1), (image.height() / 2).max(1));
    let half_width = half.width() as usize;
    let half_rows = half.as_chunks_mut::<4>().0.chunks_mut(half_width);
    for (y, half_row) in half_rows.enumerate() {
        // In an image that is one texel wide, each pair is that one texel.
        let pairs = row(2 * y).chunks(2).zip(row(2 * y + 1).chunks(2));
        for (texel, (upper, lower)) in half_row.iter_mut().zip(pairs) {
            *texel = average([
                upper[0],
                upper[upper.len() - 1],
                lower[0],
                lower[lower.len() - 1],
            ]);
        }
    }
    half
}

#[inline]
fn average(texels: [[u8; 4]; 4]) -> [u8; 4] {
    std::array::from_fn(|channel| {
        let sum: u16 = texels.iter().map(|texel| u16::from(texel[channel])).sum();
        ((sum + 2) / 4) as u8
    })
}

/// The fraction of a cut-out that is solid.
fn alpha_coverage(image: &RgbaImage) -> f64 {
    let solid = image
        .pixels()
        .filter(|texel| texel[3] >= ALPHA_CUTOFF)
        .count();
    solid as f64 / image.pixels().len() as f64
}

/// Raises a mipmap's alpha until it has the coverage of the full image. Otherwise thin leaves vanish with distance.
fn with_coverage(level: &RgbaImage, coverage: f64) -> RgbaImage {
    let gain = (RAISED_ALPHA / f32::from(faintest_solid_alpha(level, coverage))).max(1.0);
    let mut raised = level.clone();
    for texel in raised.pixels_mut() {
        // The colour is premultiplied, so it is raised by just as much as the alpha can be.
        let gain = gain.min(255.0 / f32::from(texel[3].max(1)));
        texel.0 = texel
            .0
            .map(|channel| (f32::from(channel) * gain + 0.5) as u8);
    }
    raised
}

/// The cutoff at which `coverage` of a level would be solid, once it is filtered.
fn faintest_solid_alpha(level: &RgbaImage, coverage: f64) -> u8 {
    let mut histogram = [0u32; 256];
    let alpha_at = |x: u32, y: u32| {
        usize::from(level[(x.min(level.width() - 1), y.min(level.height() - 1))][3])
    };
    for y in 0..level.height() {
        for x in 0..level.width() {
            // Few samples hit the centre of a texel, so a thin line is fainter than its texels are.
            let filtered = (2 * alpha_at(x, y) + alpha_at(x + 1, y) + alpha_at(x, y + 1)) / 4;
            histogram[filtered] += 1;
        }
    }
    let mut texels_missing = coverage * level.pixels().len() as f64;
    for alpha in (1..=u8::MAX).rev() {
        texels_missing -= f64::from(histogram[usize::from(alpha)]);
        if texels_missing <= 0.0 {
            return alpha;
        }
    }
    u8::MAX
}
