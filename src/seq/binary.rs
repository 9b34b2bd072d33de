//! The big-endian form that Active Worlds ships. `docs/avatars.md` gives its layout.

use super::{Keyframe, Keyframes, LARGEST_NUMBER, Sequence, Track};
use crate::cursor::{ByteOrder, Cursor, CutOff};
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

impl From<CutOff> for String {
    fn from(_: CutOff) -> String {
        "it is cut off, or claims more than it holds".to_owned()
    }
}

pub fn has_signature(bytes: &[u8]) -> bool {
    SIGNATURES
        .iter()
        .any(|signature| bytes.starts_with(signature))
}

pub fn parse(bytes: &[u8]) -> Result<Sequence, String> {
    if !has_signature(bytes) {
        return Err("it does not start as a sequence does".to_owned());
    }
    let mut cursor = Cursor::new(bytes, ByteOrder::BigEndian);
    let _signature = cursor.u32()?;
    let frame_count = cursor.u16()?;
    let joint_count = cursor.u32()?;
    let _model_name = read_string(&mut cursor)?;
    let _root_joint = read_string(&mut cursor)?;

    // No count is trusted with an allocation: a false one runs into the end of the file.
    let mut tracks = Vec::new();
    for _ in 0..joint_count {
        let name = read_string(&mut cursor)?;
        let stored = read_track(&mut cursor)?;
        // What a scalar or a vector would mean for a joint is not known.
        if stored.value_size == QUATERNION {
            tracks.push(Track::new(name, stored.map(rotation), Vec::new()));
        }
    }
    let travel = read_travel(&mut cursor)?;
    Ok(Sequence::new(tracks, travel, time_of(frame_count.into())))
}

/// Reads the tracks after the joints, if there are any. The first three are the avatar's travel.
fn read_travel(cursor: &mut Cursor<'_>) -> Result<[Keyframes<f32>; 3], String> {
    let mut travel: [Keyframes<f32>; 3] = Default::default();
    if cursor.rest().is_empty() {
        return Ok(travel);
    }
    let mut axes = travel.iter_mut().zip(TRAVEL_SCALES);
    for _ in 0..cursor.u32()? {
        let stored = read_track(cursor)?;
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

fn read_number(cursor: &mut Cursor<'_>) -> Result<f32, String> {
    let [number] = cursor.unchecked_floats()?;
    if number.is_nan() || number.abs() > LARGEST_NUMBER {
        return Err("a key holds an absurd number".to_owned());
    }
    Ok(number)
}

fn read_string(cursor: &mut Cursor<'_>) -> Result<String, String> {
    let length = cursor.u16()?;
    let text = String::from_utf8_lossy(cursor.take(length.into())?);
    Ok(text.trim_end_matches('\0').to_owned())
}

fn read_track(cursor: &mut Cursor<'_>) -> Result<StoredTrack, String> {
    let value_size = cursor.u32()?;
    let key_count = cursor.u32()? as usize;
    if ![SCALAR, VECTOR, QUATERNION].contains(&value_size) {
        return Err(format!(
            "a track has values of {value_size} bytes, which no sequence has"
        ));
    }
    let key_size = size_of::<u32>() + value_size as usize;
    let mut section = cursor.section(key_count.saturating_mul(key_size))?;

    let mut keys = Vec::with_capacity(key_count);
    for _ in 0..key_count {
        let time = time_of(section.u32()?);
        let mut value = [0.0; 4];
        for number in &mut value[..value_size as usize / size_of::<f32>()] {
            *number = read_number(&mut section)?;
        }
        keys.push(Keyframe { time, value });
    }
    Ok(StoredTrack { value_size, keys })
}
