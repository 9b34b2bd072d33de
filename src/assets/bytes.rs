//! Reading files and streams, never past a limit.

use crate::problem::{Code, Problem};
use crate::text::printable;
use rayon::prelude::*;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

const PIECE_BYTES: u64 = 1 << 19;

pub fn too_large(limit: u64) -> Problem {
    Problem::whole_file(
        Code::TooLarge,
        format!(
            "the file is past the limit of {} MiB, unzipped and with its includes",
            limit >> 20
        ),
    )
}

pub fn unreadable(message: &str) -> Problem {
    Problem::whole_file(Code::UnreadableFile, printable(message))
}

/// Reads all of a stream that claims to hold `expected` bytes. `None` means that it is past the limit.
pub fn read_up_to(reader: impl Read, expected: u64, limit: u64) -> io::Result<Option<Vec<u8>>> {
    if expected > limit {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(expected as usize)?;
    reader.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

/// Reads on all cores, since most of the time goes to the system's handing out of fresh memory.
fn read_in_pieces(path: &Path, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length as usize];
    bytes
        .par_chunks_mut(PIECE_BYTES as usize)
        .enumerate()
        .try_for_each(|(index, piece)| {
            let mut file = File::open(path)?;
            file.seek(SeekFrom::Start(index as u64 * PIECE_BYTES))?;
            file.read_exact(piece)
        })?;
    Ok(bytes)
}

pub fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>, Problem> {
    let read = File::open(path).and_then(|file| match file.metadata()?.len() {
        length if (2 * PIECE_BYTES..=limit).contains(&length) => {
            read_in_pieces(path, length).map(Some)
        }
        length => read_up_to(&file, length, limit),
    });
    let explain = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => unreadable("there is no such file; check the path"),
        _ if path.is_dir() => unreadable("this is a folder; name a file in it"),
        io::ErrorKind::PermissionDenied => {
            unreadable("you may not read the file; check its permissions")
        }
        _ => unreadable(&format!("the file cannot be read: {error}")),
    };
    read.map_err(explain)?.ok_or_else(|| too_large(limit))
}

/// Unpacks gzip, and leaves other bytes as they are.
pub fn gunzip(bytes: Vec<u8>, limit: u64) -> Result<Vec<u8>, Problem> {
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(bytes);
    }
    let unpacked = read_up_to(flate2::bufread::MultiGzDecoder::new(&bytes[..]), 0, limit);
    unpacked
        .map_err(|error| {
            unreadable(&format!(
                "the gzip archive is damaged ({error}); fetch it again"
            ))
        })?
        .ok_or_else(|| too_large(limit))
}
