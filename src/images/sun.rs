//! Sun raster, RenderWare's own image format.

use image::{Rgb, RgbImage};
use std::borrow::Cow;

pub const MAGIC: [u8; 4] = [0x59, 0xa6, 0x6a, 0x95];
const HEADER_BYTES: usize = 32;
/// The only kind of colour map that has a defined meaning.
const RGB_MAP: u32 = 1;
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
    /// Bits in a pixel.
    depth: usize,
    coding: Coding,
    /// All reds, then all greens, then all blues.
    color_map: &'a [u8],
    data: &'a [u8],
}

impl<'a> Raster<'a> {
    /// Reads the header only.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, String> {
        let (header, rest) = bytes.split_first_chunk::<HEADER_BYTES>().ok_or(CUT_OFF)?;
        let (words, _) = header.as_chunks::<4>();
        let [
            _magic,
            width,
            height,
            depth,
            _length,
            coding,
            map_kind,
            map_length,
        ] = std::array::from_fn(|position| u32::from_be_bytes(words[position]));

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
            color_map: if map_kind == RGB_MAP { map } else { &[] },
            data,
        })
    }

    /// The caller has checked the size against the limits.
    pub fn decode(&self) -> Result<RgbImage, String> {
        let used_row_bytes = (self.width as usize * self.depth).div_ceil(8);
        let row_bytes = used_row_bytes.next_multiple_of(2);
        let length = row_bytes.saturating_mul(self.height as usize);
        let data = match self.coding {
            Coding::RunLength => Cow::Owned(expand_runs(self.data, length)),
            Coding::Bgr | Coding::Rgb => Cow::Borrowed(self.data),
        };
        // Some writers leave the last row's padding out.
        let padding = row_bytes - used_row_bytes;
        if data.len() + padding < length {
            return Err(CUT_OFF.to_owned());
        }
        Ok(RgbImage::from_fn(self.width, self.height, |x, y| {
            let row = &data[y as usize * row_bytes..];
            Rgb(self.pixel(row, x as usize))
        }))
    }

    fn pixel(&self, row: &[u8], x: usize) -> [u8; 3] {
        match self.depth {
            1 => {
                let bit = (row[x / 8] >> (7 - x % 8)) & 1;
                let black_or_white = if bit == 1 { 0 } else { u8::MAX };
                self.mapped_color(bit).unwrap_or([black_or_white; 3])
            }
            8 => self.mapped_color(row[x]).unwrap_or([row[x]; 3]),
            _ => {
                // A 32-bit pixel starts with a byte of padding.
                let end = (x + 1) * (self.depth / 8);
                let mut color = [row[end - 3], row[end - 2], row[end - 1]];
                if self.coding != Coding::Rgb {
                    color.reverse();
                }
                color
            }
        }
    }

    /// `None` if there is no colour map. An index past its end is black.
    fn mapped_color(&self, index: u8) -> Option<[u8; 3]> {
        let index = usize::from(index);
        let entries = self.color_map.len() / 3;
        if entries == 0 {
            return None;
        }
        if index >= entries {
            return Some([0; 3]);
        }
        Some([0, 1, 2].map(|channel| self.color_map[channel * entries + index]))
    }
}

/// Undoes run-length coding, up to about `length` bytes.
fn expand_runs(mut data: &[u8], length: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while bytes.len() < length {
        data = match data {
            [RUN_MARK, 0, rest @ ..] => {
                bytes.push(RUN_MARK);
                rest
            }
            [RUN_MARK, repeats, value, rest @ ..] => {
                bytes.extend(std::iter::repeat_n(*value, usize::from(*repeats) + 1));
                rest
            }
            [] | [RUN_MARK, ..] => break,
            [value, rest @ ..] => {
                bytes.push(*value);
                rest
            }
        };
    }
    bytes
}
