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

/// Makes the file from the pieces of its JSON and from its buffer, whose length is aligned already.
pub fn assemble(json: &[&[u8]], buffer: Vec<u8>) -> Result<Vec<u8>, ExportError> {
    let text_length: usize = json.iter().map(|piece| piece.len()).sum();
    let json_length = text_length.next_multiple_of(ALIGNMENT);
    let buffer_length = buffer.len();
    let mut length = HEADER_BYTES + CHUNK_HEADER_BYTES + json_length;
    let mut buffer_header = Vec::new();
    if buffer_length > 0 {
        length += CHUNK_HEADER_BYTES + buffer_length;
        buffer_header.extend((buffer_length as u32).to_le_bytes());
        buffer_header.extend(b"BIN\0");
    }
    check_size(length as u64)?;

    let mut header = MAGIC.to_vec();
    header.extend(VERSION.to_le_bytes());
    header.extend((length as u32).to_le_bytes());
    header.extend((json_length as u32).to_le_bytes());
    header.extend(b"JSON");
    let padding = vec![b' '; json_length - text_length];
    let pieces = [&[header.as_slice()], json, &[&padding, &buffer_header]].concat();

    // The buffer becomes the file, so that a large one is never in memory twice.
    let mut file = buffer;
    let buffer_start = length - buffer_length;
    file.try_reserve_exact(buffer_start)?;
    file.resize(length, 0);
    file.copy_within(..buffer_length, buffer_start);
    let mut start = 0;
    for piece in pieces {
        file[start..][..piece.len()].copy_from_slice(piece);
        start += piece.len();
    }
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

        let with_json = |json: &str| is_own_glb(&assemble(&[json.as_bytes()], Vec::new()).unwrap());
        assert!(with_json(
            r#"{"asset":{"version":"2.0","generator":"rwxview 0.1.0"}}"#
        ));
        assert!(!with_json(
            r#"{"asset":{"generator":"Blender"},"extras":{"generator":"rwxview 0.1.0"}}"#
        ));
    }
}
