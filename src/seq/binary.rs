//! The big-endian form that Active Worlds ships. `docs/avatars.md` gives its layout.

use super::{Keyframe, Keyframes, LARGEST_NUMBER, Sequence, Track};
use glam::{Quat, Vec4};

pub const FIRST_BYTE: u8 = 0x7f;
const SIGNATURES: [[u8; 4]; 2] = [[0x7f, 0x7f, 0x7f, 0x7a], [0x7f, 0x7f, 0x7f, 0x79]];
const FRAMES_PER_SECOND: f32 = 30.0;
/// Units for each stored metre of travel along X, Y and Z. The file's Z points the other way.
const TRAVEL_SCALES: [f32; 3] = [0.1, 0.1, -0.1];

/// The sizes in bytes that a track's values can have.
const SCALAR: u32 = 4;
const VECTOR: u32 = 12;
const QUATERNION: u32 = 16;

const CUT_OFF: &str = "it is cut off, or claims more than it holds";

pub fn has_signature(bytes: &[u8]) -> bool {
    SIGNATURES
        .iter()
        .any(|signature| bytes.starts_with(signature))
}

pub fn parse(bytes: &[u8]) -> Result<Sequence, String> {
    if !has_signature(bytes) {
        return Err("it does not start as a sequence does".to_owned());
    }
    let mut reader = ByteReader(bytes);
    let _signature = reader.u32()?;
    let frame_count = reader.u16()?;
    let joint_count = reader.u32()?;
    let _model_name = reader.string()?;
    let _root_joint = reader.string()?;

    // No count is trusted with an allocation: a false one runs into the end of the file.
    let mut tracks = Vec::new();
    for _ in 0..joint_count {
        let name = reader.string()?;
        let stored = reader.track()?;
        // What a scalar or a vector would mean for a joint is not known.
        if stored.value_size == QUATERNION {
            tracks.push(Track::new(name, stored.map(rotation), Vec::new()));
        }
    }
    let travel = read_travel(&mut reader)?;
    Ok(Sequence::new(tracks, travel, time_of(frame_count.into())))
}

/// Reads the tracks after the joints, if there are any. The first three are the avatar's travel.
fn read_travel(reader: &mut ByteReader<'_>) -> Result<[Keyframes<f32>; 3], String> {
    let mut travel: [Keyframes<f32>; 3] = Default::default();
    if reader.0.is_empty() {
        return Ok(travel);
    }
    let mut axes = travel.iter_mut().zip(TRAVEL_SCALES);
    for _ in 0..reader.u32()? {
        let stored = reader.track()?;
        if let Some((axis, scale)) = axes.next() {
            *axis = Keyframes::new(stored.map(|[metres, ..]| metres * scale));
        }
    }
    Ok(travel)
}

fn rotation([w, x, y, z]: [f32; 4]) -> Quat {
    let unit = Vec4::new(-x, -y, z, w).try_normalize();
    unit.map_or(Quat::IDENTITY, Quat::from_vec4)
}

/// Frames count from 1.
fn time_of(frame: u32) -> f32 {
    frame.saturating_sub(1) as f32 / FRAMES_PER_SECOND
}

/// A track as the file has it, with each value padded with zeros.
struct StoredTrack {
    value_size: u32,
    keys: Vec<Keyframe<[f32; 4]>>,
}

impl StoredTrack {
    fn map<T>(self, convert: impl Fn([f32; 4]) -> T) -> Vec<Keyframe<T>> {
        let converted = self.keys.into_iter().map(|key| Keyframe {
            time: key.time,
            value: convert(key.value),
        });
        converted.collect()
    }
}

/// The bytes that have not been read yet.
struct ByteReader<'a>(&'a [u8]);

impl<'a> ByteReader<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8], String> {
        Ok(self.0.split_off(..length).ok_or(CUT_OFF)?)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], String> {
        let (&array, rest) = self.0.split_first_chunk().ok_or(CUT_OFF)?;
        self.0 = rest;
        Ok(array)
    }

    fn u16(&mut self) -> Result<u16, String> {
        self.array().map(u16::from_be_bytes)
    }

    fn u32(&mut self) -> Result<u32, String> {
        self.array().map(u32::from_be_bytes)
    }

    fn number(&mut self) -> Result<f32, String> {
        let number = f32::from_be_bytes(self.array()?);
        if number.is_nan() || number.abs() > LARGEST_NUMBER {
            return Err("a key holds an absurd number".to_owned());
        }
        Ok(number)
    }

    fn string(&mut self) -> Result<String, String> {
        let length = self.u16()?;
        let text = String::from_utf8_lossy(self.take(length.into())?);
        Ok(text.trim_end_matches('\0').to_owned())
    }

    fn track(&mut self) -> Result<StoredTrack, String> {
        let value_size = self.u32()?;
        let key_count = self.u32()? as usize;
        if ![SCALAR, VECTOR, QUATERNION].contains(&value_size) {
            return Err(format!(
                "a track has values of {value_size} bytes, which no sequence has"
            ));
        }
        let key_size = size_of::<u32>() + value_size as usize;
        let mut reader = ByteReader(self.take(key_count.saturating_mul(key_size))?);

        let mut keys = Vec::with_capacity(key_count);
        for _ in 0..key_count {
            let time = time_of(reader.u32()?);
            let mut value = [0.0; 4];
            for number in &mut value[..value_size as usize / size_of::<f32>()] {
                *number = reader.number()?;
            }
            keys.push(Keyframe { time, value });
        }
        Ok(StoredTrack { value_size, keys })
    }
}
