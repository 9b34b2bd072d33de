//! The big-endian form that Active Worlds ships.

use super::{FARTHEST, Keys, Sequence, Track};
use glam::{Quat, Vec4};

const FRAMES_PER_SECOND: f32 = 30.0;
const UNITS_PER_METRE: f32 = 0.1;

pub fn has_magic(bytes: &[u8]) -> bool {
    matches!(bytes, [0x7f, 0x7f, 0x7f, 0x7a | 0x79, ..])
}

pub fn parse(bytes: &[u8]) -> Result<Sequence, String> {
    if !has_magic(bytes) {
        return Err("it does not start as a sequence does".to_owned());
    }
    let mut reader = Reader(&bytes[4..]);
    let frames = u16::from_be_bytes(reader.array()?);
    let joints = reader.u32()?;
    let (_model, _root) = (reader.string()?, reader.string()?);

    // No count is trusted with an allocation: a false one runs into the end of the file.
    let mut tracks = Vec::new();
    for _ in 0..joints {
        let name = reader.string()?;
        let rotations = reader
            .track(&[16])?
            .into_iter()
            .map(|(time, [w, x, y, z])| {
                (
                    time,
                    Vec4::new(-x, -y, z, w)
                        .try_normalize()
                        .map_or(Quat::IDENTITY, Quat::from_vec4),
                )
            });
        tracks.push(Track::new(name, rotations.collect(), Vec::new()));
    }

    let mut travel: [Keys<f32>; 3] = Default::default();
    let extra_tracks = if reader.0.is_empty() {
        0
    } else {
        reader.u32()?
    };
    for axis in 0..extra_tracks as usize {
        let keys = reader.track(&[4, 12, 16])?;
        if let Some(slot) = travel.get_mut(axis) {
            let scale = if axis == 2 {
                -UNITS_PER_METRE
            } else {
                UNITS_PER_METRE
            };
            *slot = Keys::new(
                keys.into_iter()
                    .map(|(time, [metres, ..])| (time, metres * scale))
                    .collect(),
            );
        }
    }
    Ok(Sequence::new(tracks, travel, time_of(frames.into())))
}

fn time_of(frame: u32) -> f32 {
    frame.saturating_sub(1) as f32 / FRAMES_PER_SECOND
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8], String> {
        self.0
            .split_off(..length)
            .ok_or_else(|| "it is cut off, or claims more than it holds".to_owned())
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], String> {
        Ok(self.take(N)?.try_into().unwrap_or([0; N]))
    }

    fn u32(&mut self) -> Result<u32, String> {
        self.array().map(u32::from_be_bytes)
    }

    fn string(&mut self) -> Result<String, String> {
        let length = u16::from_be_bytes(self.array()?);
        Ok(String::from_utf8_lossy(self.take(length.into())?)
            .trim_end_matches('\0')
            .to_owned())
    }

    /// Reads a track whose values have one of `sizes`, padding each with zeros.
    fn track(&mut self, sizes: &[u32]) -> Result<Vec<(f32, [f32; 4])>, String> {
        let (size, count) = (self.u32()?, self.u32()?);
        if !sizes.contains(&size) {
            return Err(format!(
                "a track has values of {size} bytes, which no sequence has there"
            ));
        }
        let mut reader = Reader(self.take((count as usize).saturating_mul(4 + size as usize))?);
        let key = |_| {
            let (time, mut values) = (time_of(reader.u32()?), [0.0; 4]);
            for value in &mut values[..size as usize / 4] {
                *value = Some(f32::from_be_bytes(reader.array()?))
                    .filter(|value| value.abs() <= FARTHEST)
                    .ok_or("a key holds an absurd number")?;
            }
            Ok((time, values))
        };
        (0..count).map(key).collect()
    }
}
