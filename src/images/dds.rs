//! DirectDraw Surface, which later Active Worlds clients use. Only the largest mipmap of the first surface is read.

use image::RgbaImage;

pub const MAGIC: [u8; 4] = *b"DDS ";
const CUT_OFF: &str = "the DDS image is cut off";

/// The header, with the magic number, is this many little-endian words. These are the positions of those that matter.
const HEADER_WORDS: usize = 32;
const HEIGHT: usize = 3;
const WIDTH: usize = 4;
const FORMAT_FLAGS: usize = 20;
const FOUR_CC: usize = 21;
const BITS_PER_PIXEL: usize = 22;
const CHANNEL_MASKS: usize = 23;
/// The further header of Direct3D 10, which starts with a format number.
const DX10_HEADER_BYTES: usize = 20;

const HAS_ALPHA: u32 = 0x1 | 0x2;
const HAS_FOUR_CC: u32 = 0x4;
const IS_LUMINANCE: u32 = 0x2_0000;

const BLOCK_SIDE: usize = 4;
const RGBA_BYTES: usize = 4;

#[derive(Clone, Copy)]
enum PixelFormat {
    /// Blocks of 4 × 4 pixels.
    Compressed {
        block_bytes: usize,
        decode_block: fn(&[u8], &mut [u8], usize),
    },
    /// One number a pixel, with a bit mask each for red, green, blue and alpha.
    Packed { pixel_bytes: usize, masks: [u32; 4] },
}

const BC1: PixelFormat = PixelFormat::Compressed {
    block_bytes: 8,
    decode_block: bcdec_rs::bc1,
};
const BC2: PixelFormat = PixelFormat::Compressed {
    block_bytes: 16,
    decode_block: bcdec_rs::bc2,
};
const BC3: PixelFormat = PixelFormat::Compressed {
    block_bytes: 16,
    decode_block: bcdec_rs::bc3,
};
const BC7: PixelFormat = PixelFormat::Compressed {
    block_bytes: 16,
    decode_block: bcdec_rs::bc7,
};
const RGBA8: PixelFormat = PixelFormat::Packed {
    pixel_bytes: 4,
    masks: [0xff, 0xff00, 0xff_0000, 0xff00_0000],
};
const BGRA8: PixelFormat = PixelFormat::Packed {
    pixel_bytes: 4,
    masks: [0xff_0000, 0xff00, 0xff, 0xff00_0000],
};

pub struct DdsSurface<'a> {
    pub width: u32,
    pub height: u32,
    format: PixelFormat,
    data: &'a [u8],
}

impl<'a> DdsSurface<'a> {
    /// Reads the header only.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, String> {
        let (header, mut data) = bytes
            .split_first_chunk::<{ HEADER_WORDS * 4 }>()
            .ok_or(CUT_OFF)?;
        let (words, _) = header.as_chunks::<4>();
        let word = |position: usize| u32::from_le_bytes(words[position]);

        let format = if word(FORMAT_FLAGS) & HAS_FOUR_CC == 0 {
            let masks = std::array::from_fn(|channel| word(CHANNEL_MASKS + channel));
            packed_format(word(FORMAT_FLAGS), word(BITS_PER_PIXEL), masks)?
        } else if words[FOUR_CC] == *b"DX10" {
            let number = u32::from_le_bytes(*data.first_chunk().ok_or(CUT_OFF)?);
            data = data.get(DX10_HEADER_BYTES..).ok_or(CUT_OFF)?;
            dxgi_format(number)?
        } else {
            four_cc_format(words[FOUR_CC])?
        };
        Ok(DdsSurface {
            width: word(WIDTH),
            height: word(HEIGHT),
            format,
            data,
        })
    }

    /// The caller has checked the size against the limits.
    pub fn decode(&self) -> Result<RgbaImage, String> {
        match self.format {
            PixelFormat::Compressed {
                block_bytes,
                decode_block,
            } => self.decode_blocks(block_bytes, decode_block),
            PixelFormat::Packed { pixel_bytes, masks } => self.unpack(pixel_bytes, masks),
        }
    }

    fn decode_blocks(
        &self,
        block_bytes: usize,
        decode_block: fn(&[u8], &mut [u8], usize),
    ) -> Result<RgbaImage, String> {
        let columns = (self.width as usize).div_ceil(BLOCK_SIDE);
        let rows = (self.height as usize).div_ceil(BLOCK_SIDE);
        let data = self
            .data
            .get(..columns * rows * block_bytes)
            .ok_or(CUT_OFF)?;

        let mut image = RgbaImage::new(self.width, self.height);
        let mut texels = [[0; RGBA_BYTES]; BLOCK_SIDE * BLOCK_SIDE];
        for (index, block) in data.chunks_exact(block_bytes).enumerate() {
            decode_block(block, texels.as_flattened_mut(), BLOCK_SIDE * RGBA_BYTES);
            let left = index % columns * BLOCK_SIDE;
            let top = index / columns * BLOCK_SIDE;
            for (position, texel) in texels.into_iter().enumerate() {
                let x = (left + position % BLOCK_SIDE) as u32;
                let y = (top + position / BLOCK_SIDE) as u32;
                // The last blocks may reach past the image's edge.
                if let Some(pixel) = image.get_pixel_mut_checked(x, y) {
                    pixel.0 = texel;
                }
            }
        }
        Ok(image)
    }

    fn unpack(&self, pixel_bytes: usize, masks: [u32; 4]) -> Result<RgbaImage, String> {
        let length = self.width as usize * self.height as usize * pixel_bytes;
        let data = self.data.get(..length).ok_or(CUT_OFF)?;

        let [red, green, blue, alpha] = masks;
        let mut image = RgbaImage::new(self.width, self.height);
        for (pixel, stored) in image.pixels_mut().zip(data.chunks_exact(pixel_bytes)) {
            let mut word = [0; 4];
            word[..pixel_bytes].copy_from_slice(stored);
            let bits = u32::from_le_bytes(word);
            pixel.0 = [
                channel(bits, red).unwrap_or(0),
                channel(bits, green).unwrap_or(0),
                channel(bits, blue).unwrap_or(0),
                channel(bits, alpha).unwrap_or(u8::MAX),
            ];
        }
        Ok(image)
    }
}

/// The bits under a mask, scaled to a byte. An empty mask means that there is no such channel.
fn channel(bits: u32, mask: u32) -> Option<u8> {
    let scaled = u64::from(bits & mask) * u64::from(u8::MAX);
    Some(scaled.checked_div(mask.into())? as u8)
}

fn packed_format(flags: u32, bits_per_pixel: u32, masks: [u32; 4]) -> Result<PixelFormat, String> {
    if ![8, 16, 24, 32].contains(&bits_per_pixel) {
        return Err(unsupported(&format!("{bits_per_pixel} bits a pixel")));
    }
    let [red, mut green, mut blue, mut alpha] = masks;
    if flags & IS_LUMINANCE != 0 {
        green = red;
        blue = red;
    }
    if flags & HAS_ALPHA == 0 {
        alpha = 0;
    }
    if red | green | blue == 0 {
        return Err(unsupported("a palette or no colour"));
    }
    Ok(PixelFormat::Packed {
        pixel_bytes: bits_per_pixel as usize / 8,
        masks: [red, green, blue, alpha],
    })
}

fn four_cc_format(code: [u8; 4]) -> Result<PixelFormat, String> {
    match &code {
        b"DXT1" => Ok(BC1),
        b"DXT3" => Ok(BC2),
        b"DXT5" => Ok(BC3),
        _ => Err(unsupported(&format!("the format {}", code.escape_ascii()))),
    }
}

/// Each format has three numbers or so, which differ only in the colour space that they claim.
fn dxgi_format(number: u32) -> Result<PixelFormat, String> {
    match number {
        27..=29 => Ok(RGBA8),
        70..=72 => Ok(BC1),
        73..=75 => Ok(BC2),
        76..=78 => Ok(BC3),
        87 | 90 | 91 => Ok(BGRA8),
        97..=99 => Ok(BC7),
        _ => Err(unsupported(&format!("DXGI format {number}"))),
    }
}

fn unsupported(what: &str) -> String {
    format!("a DDS image with {what} is not read; save it as DXT1, DXT3 or DXT5")
}
