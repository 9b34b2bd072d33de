//! Sun raster, RenderWare's own image format.

use image::RgbImage;
use std::borrow::Cow;

pub const MAGIC: [u8; 4] = [0x59, 0xa6, 0x6a, 0x95];
const RUN_MARK: u8 = 0x80;
const CUT_OFF: &str = "the Sun raster is cut off";

#[derive(Clone, Copy, PartialEq)]
enum Coding {
    Bgr,
    RunLength,
    Rgb,
}

pub struct Raster<'a> {
    pub width: u32,
    pub height: u32,
    depth: usize,
    coding: Coding,
    /// All reds, then all greens, then all blues.
    map: &'a [u8],
    data: &'a [u8],
}

impl<'a> Raster<'a> {
    /// Reads the header only.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, String> {
        let (header, rest) = bytes.split_first_chunk::<32>().ok_or(CUT_OFF)?;
        let [_, width, height, depth, _, coding, map_kind, map_length] =
            std::array::from_fn(|field| u32::from_be_bytes(header.as_chunks().0[field]));
        if ![1, 8, 24, 32].contains(&depth) {
            return Err(format!("a Sun raster cannot have {depth} bits a pixel"));
        }
        let coding = match coding {
            0 | 1 => Coding::Bgr,
            2 => Coding::RunLength,
            3 => Coding::Rgb,
            other => return Err(format!("Sun raster type {other} is not known")),
        };
        let (map, data) = rest.split_at_checked(map_length as usize).ok_or(CUT_OFF)?;
        Ok(Raster {
            width,
            height,
            depth: depth as usize,
            coding,
            map: if map_kind == 1 { map } else { &[] },
            data,
        })
    }

    /// The caller has checked the size against the limits.
    pub fn decode(&self) -> Result<RgbImage, String> {
        let row_bytes = (self.width as usize * self.depth).div_ceil(16) * 2;
        let length = row_bytes.saturating_mul(self.height as usize);
        let data = if self.coding == Coding::RunLength {
            Cow::Owned(expand(self.data, length))
        } else {
            Cow::Borrowed(self.data)
        };
        // Some writers leave the last row's padding out.
        if data.len() + row_bytes - (self.width as usize * self.depth).div_ceil(8) < length {
            return Err(CUT_OFF.to_owned());
        }
        Ok(RgbImage::from_fn(self.width, self.height, |x, y| {
            self.pixel(&data[y as usize * row_bytes..], x as usize)
                .into()
        }))
    }

    fn pixel(&self, row: &[u8], x: usize) -> [u8; 3] {
        let entries = self.map.len() / 3;
        let index = match self.depth {
            1 => row[x / 8] >> (7 - x % 8) & 1,
            8 => row[x],
            _ => {
                let end = (x + 1) * (self.depth / 8);
                let [first, green, last] = [row[end - 3], row[end - 2], row[end - 1]];
                return if self.coding == Coding::Rgb {
                    [first, green, last]
                } else {
                    [last, green, first]
                };
            }
        };
        match (entries, self.depth) {
            (0, 1) => [255 * (1 - index); 3],
            (0, _) => [index; 3],
            _ if usize::from(index) >= entries => [0; 3],
            _ => [0, 1, 2].map(|channel| self.map[channel * entries + usize::from(index)]),
        }
    }
}

/// Undoes run-length coding, up to about `length` bytes.
fn expand(mut data: &[u8], length: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while bytes.len() < length {
        let (count, value, rest) = match data {
            [RUN_MARK, 0, rest @ ..] => (1, RUN_MARK, rest),
            [RUN_MARK, count, value, rest @ ..] => (usize::from(*count) + 1, *value, rest),
            [] | [RUN_MARK, ..] => break,
            [value, rest @ ..] => (1, *value, rest),
        };
        bytes.resize(bytes.len() + count, value);
        data = rest;
    }
    bytes
}
