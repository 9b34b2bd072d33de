//! The framing of a `.glb` file, and the mark by which rwxview knows its own.

use super::ExportError;
use crate::limits;

pub const GENERATOR: &str = concat!("rwxview ", env!("CARGO_PKG_VERSION"));
/// Chunks and buffer views start at multiples of this.
pub const ALIGNMENT: usize = 4;

const MAGIC: &[u8; 4] = b"glTF";
const VERSION: u32 = 2;
const HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;

pub fn check_size(bytes: u64) -> Result<(), ExportError> {
    if bytes >= limits::EXPORT_BYTES {
        return Err(ExportError::TooLarge);
    }
    Ok(())
}

/// Makes the file from its JSON and its buffer, whose length is aligned already.
pub fn assemble(mut json: Vec<u8>, buffer: Vec<u8>) -> Result<Vec<u8>, ExportError> {
    json.resize(json.len().next_multiple_of(ALIGNMENT), b' ');
    let mut length = HEADER_BYTES + CHUNK_HEADER_BYTES + json.len();
    if !buffer.is_empty() {
        length += CHUNK_HEADER_BYTES + buffer.len();
    }
    check_size(length as u64)?;

    let mut header = MAGIC.to_vec();
    header.extend(VERSION.to_le_bytes());
    header.extend((length as u32).to_le_bytes());
    header.extend((json.len() as u32).to_le_bytes());
    header.extend(b"JSON");
    if !buffer.is_empty() {
        json.extend((buffer.len() as u32).to_le_bytes());
        json.extend(b"BIN\0");
    }

    // The buffer becomes the file, so that a large one is never in memory twice.
    let mut file = buffer;
    let buffer_length = file.len();
    let buffer_start = length - buffer_length;
    file.try_reserve_exact(buffer_start)?;
    file.resize(length, 0);
    file.copy_within(..buffer_length, buffer_start);
    file[..header.len()].copy_from_slice(&header);
    file[header.len()..buffer_start].copy_from_slice(&json);
    Ok(file)
}

/// Whether a file that starts with these bytes is a `.glb` that rwxview wrote. The first 256 bytes are enough.
#[cfg(feature = "viewer")]
pub fn is_own_glb(start: &[u8]) -> bool {
    let Some(json) = start.get(HEADER_BYTES + CHUNK_HEADER_BYTES..) else {
        return false;
    };
    if !start.starts_with(MAGIC) || !json.starts_with(br#"{"asset":{"#) {
        return false;
    }
    let asset_end = memchr::memchr(b'}', json).unwrap_or(json.len());
    memchr::memmem::find(&json[..asset_end], br#""generator":"rwxview "#).is_some()
}

#[cfg(all(test, feature = "viewer"))]
mod tests {
    use super::*;

    #[test]
    fn only_our_generator_marks_a_file_as_our_own() {
        let table = crate::load("samples/table.rwx").unwrap();
        let own = table.to_glb(&Default::default()).unwrap();
        assert!(is_own_glb(&own[..256]));
        assert!(!is_own_glb(&own[..10]));

        let with_json = |json: &str| is_own_glb(&assemble(json.into(), Vec::new()).unwrap());
        assert!(with_json(
            r#"{"asset":{"version":"2.0","generator":"rwxview 0.1.0"}}"#
        ));
        assert!(!with_json(
            r#"{"asset":{"generator":"Blender"},"extras":{"generator":"rwxview 0.1.0"}}"#
        ));
    }
}
