//! Writes frames as a GIF that loops.
//!
//! All frames share one palette, and the dither pattern is fixed to the picture. So what does not move does not flicker.

use super::mark::MARK;
use color_quant::NeuQuant;
use foldhash::HashMap;
use gif::{DisposalMethod, EncodingError};
use glam::Vec3;
use image::{Rgba, RgbaImage};
use std::time::Duration;

/// The first two colours of the palette. The rest are learnt from the model.
const TRANSPARENT_INDEX: u8 = 0;
const BACKGROUND_INDEX: u8 = 1;
const LEARNT_COLORS: usize = 254;
/// The quantiser learns well from this many pixels. Fewer are repeated, and more are thinned out.
const TRAINING_PIXELS: usize = 100_000;
/// A GIF has no translucency, so a pixel that is fainter than this is left clear.
const ALPHA_CUTOFF: u8 = 128;
/// A GIF counts time in these.
const TICK: Duration = Duration::from_millis(10);
/// A Bayer matrix for ordered dithering.
const DITHER_THRESHOLDS: [[u8; 4]; 4] =
    [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
const DITHER_LEVELS: f32 = 16.0;
/// Two colours that are farther apart than this would show as speckles if they were mixed.
const MAX_MIXED_DISTANCE: f32 = 48.0;

/// How a colour is shown: mostly as its nearest in the palette, with a share of one on its other side.
#[derive(Clone, Copy)]
struct Mix {
    nearest: u8,
    other: u8,
    /// In sixteenths.
    other_share: u8,
}

struct Palette {
    colors: Vec<[u8; 3]>,
    mixes: HashMap<[u8; 3], Mix>,
}

impl Palette {
    fn learn(samples: &[RgbaImage], background: [u8; 4]) -> Palette {
        let [red, green, blue, _] = background;
        let mut colors = vec![[red, green, blue]; usize::from(BACKGROUND_INDEX) + 1];

        let is_model = |pixel: &&Rgba<u8>| pixel.0 != background && pixel[3] >= ALPHA_CUTOFF;
        let model_pixels: Vec<&Rgba<u8>> = samples
            .iter()
            .flat_map(RgbaImage::pixels)
            .filter(is_model)
            .collect();
        if !model_pixels.is_empty() {
            let mut training = Vec::new();
            for index in 0..TRAINING_PIXELS {
                let pixel = model_pixels[index * model_pixels.len() / TRAINING_PIXELS];
                training.extend([pixel[0], pixel[1], pixel[2], u8::MAX]);
            }
            let learnt = NeuQuant::new(1, LEARNT_COLORS, &training).color_map_rgb();
            colors.extend(learnt.as_chunks::<3>().0);
        }
        Palette {
            colors,
            mixes: HashMap::default(),
        }
    }

    fn index_of(&mut self, pixel: Rgba<u8>, x: u32, y: u32) -> u8 {
        let [red, green, blue, alpha] = pixel.0;
        let color = [red, green, blue];
        if alpha < ALPHA_CUTOFF {
            return TRANSPARENT_INDEX;
        }
        if color == self.colors[usize::from(BACKGROUND_INDEX)] {
            return BACKGROUND_INDEX;
        }
        let mix = self
            .mixes
            .entry(color)
            .or_insert_with(|| best_mix(&self.colors, color));
        let threshold = DITHER_THRESHOLDS[y as usize % 4][x as usize % 4];
        if threshold < mix.other_share {
            mix.other
        } else {
            mix.nearest
        }
    }
}

fn best_mix(palette: &[[u8; 3]], color: [u8; 3]) -> Mix {
    let color = to_vector(color);
    let (nearest, nearest_color) = nearest_to(palette, color);
    let error = color - nearest_color;
    // Looking well past the colour finds a neighbour that lies on its other side.
    let (other, other_color) = nearest_to(palette, color + error * 2.0);
    let step = other_color - nearest_color;
    let mut share = 0.0;
    if other != nearest && step.length() <= MAX_MIXED_DISTANCE {
        share = error.dot(step) / step.length_squared();
    }
    Mix {
        nearest,
        other,
        other_share: (share * DITHER_LEVELS).round() as u8,
    }
}

fn nearest_to(palette: &[[u8; 3]], color: Vec3) -> (u8, Vec3) {
    let mut nearest = (BACKGROUND_INDEX, Vec3::ZERO);
    let mut least_distance = f32::INFINITY;
    for (index, &candidate) in palette.iter().enumerate().skip(BACKGROUND_INDEX.into()) {
        let candidate = to_vector(candidate);
        let distance = candidate.distance_squared(color);
        if distance < least_distance {
            least_distance = distance;
            nearest = (index as u8, candidate);
        }
    }
    nearest
}

fn to_vector(color: [u8; 3]) -> Vec3 {
    Vec3::from(color.map(f32::from))
}

/// A GIF file with rwxview's mark in a comment.
pub struct GifWriter {
    encoder: gif::Encoder<Vec<u8>>,
    palette: Palette,
    has_clear_background: bool,
    frame_time: Duration,
}

impl GifWriter {
    /// The palette is learnt from `samples`, which may have any size. The background keeps its exact colour.
    pub fn new(
        size: [u32; 2],
        frame_time: Duration,
        samples: &[RgbaImage],
        background: [u8; 4],
    ) -> Result<GifWriter, EncodingError> {
        let palette = Palette::learn(samples, background);
        let [width, height] = size.map(|side| side as u16);
        let mut encoder =
            gif::Encoder::new(Vec::new(), width, height, palette.colors.as_flattened())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        encoder.write_raw_extension(gif::Extension::Comment.into(), &[MARK])?;
        Ok(GifWriter {
            encoder,
            palette,
            has_clear_background: background[3] < ALPHA_CUTOFF,
            frame_time,
        })
    }

    pub fn add_frame(&mut self, picture: &RgbaImage) -> Result<(), EncodingError> {
        let mut indices = Vec::with_capacity(picture.pixels().len());
        for (x, y, &pixel) in picture.enumerate_pixels() {
            indices.push(self.palette.index_of(pixel, x, y));
        }
        let mut frame = gif::Frame {
            width: picture.width() as u16,
            height: picture.height() as u16,
            delay: self.frame_time.div_duration_f64(TICK).round() as u16,
            buffer: indices.into(),
            ..gif::Frame::default()
        };
        if self.has_clear_background {
            frame.transparent = Some(TRANSPARENT_INDEX);
            // Otherwise the last frame would show through this one.
            frame.dispose = DisposalMethod::Background;
        }
        self.encoder.write_frame(&frame)
    }

    pub fn finish(self) -> Result<Vec<u8>, EncodingError> {
        self.encoder.into_inner()
    }
}

/// A GIF of one frame. Its top left pixel is taken for the background.
pub fn encode_marked_gif(picture: &RgbaImage) -> Result<Vec<u8>, EncodingError> {
    let background = picture.pixels().next().map_or([0; 4], |pixel| pixel.0);
    let samples = std::slice::from_ref(picture);
    let mut writer = GifWriter::new(
        picture.dimensions().into(),
        Duration::ZERO,
        samples,
        background,
    )?;
    writer.add_frame(picture)?;
    writer.finish()
}
