//! Reading files and streams, never past a limit.

use crate::problem::{Code, Problem};
use crate::text::printable;
use flate2::bufread::GzDecoder;
use rayon::prelude::*;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

/// A large file is read in chunks of this size, side by side.
const CHUNK_BYTES: u64 = 1 << 19;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
const MEBIBYTE: u64 = 1 << 20;

pub fn too_large(limit: u64) -> Problem {
    let message = format!(
        "the file is past the limit of {} MiB, unzipped and with its includes",
        limit / MEBIBYTE
    );
    Problem::whole_file(Code::TooLarge, message)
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

pub fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>, Problem> {
    match try_read_file(path, limit) {
        Ok(Some(bytes)) => Ok(bytes),
        Ok(None) => Err(too_large(limit)),
        Err(error) => Err(explain(&error, path)),
    }
}

/// The bytes of a script's file, or `None` if it is an archive, whatever its name says.
pub fn read_plain_file(path: &Path) -> Result<Option<Vec<u8>>, Problem> {
    let bytes = read_file(path, crate::limits::FILE_BYTES)?;
    Ok((!bytes.starts_with(&GZIP_MAGIC)).then_some(bytes))
}

fn try_read_file(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if (2 * CHUNK_BYTES..=limit).contains(&length) {
        return read_in_parallel(path, length).map(Some);
    }
    read_up_to(&file, length, limit)
}

/// Reads on all cores, since most of the time goes to page faults in the fresh buffer.
fn read_in_parallel(path: &Path, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length as usize];
    let chunks = bytes.par_chunks_mut(CHUNK_BYTES as usize).enumerate();
    chunks.try_for_each(|(index, chunk)| {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(index as u64 * CHUNK_BYTES))?;
        file.read_exact(chunk)
    })?;
    Ok(bytes)
}

fn explain(error: &io::Error, path: &Path) -> Problem {
    if path.is_dir() {
        return unreadable("this is a folder; name a file in it");
    }
    match error.kind() {
        io::ErrorKind::NotFound => unreadable("there is no such file; check the path"),
        io::ErrorKind::PermissionDenied => {
            unreadable("you may not read the file; check its permissions")
        }
        _ => unreadable(&format!("the file cannot be read: {error}")),
    }
}

/// Unpacks gzip, and leaves other bytes as they are.
pub fn gunzip(bytes: Vec<u8>, limit: u64) -> Result<Vec<u8>, Problem> {
    if !bytes.starts_with(&GZIP_MAGIC) {
        return Ok(bytes);
    }
    let mut unpacked = Vec::new();
    let mut rest = bytes.as_slice();
    // Joined gzip files are one file. Anything else after a member is padding, which gzip itself ignores too.
    while rest.starts_with(&GZIP_MAGIC) {
        let room = limit - unpacked.len() as u64;
        let mut member = GzDecoder::new(&mut rest).take(room + 1);
        if let Err(error) = member.read_to_end(&mut unpacked) {
            let message = format!("the gzip archive is damaged ({error}); fetch it again");
            return Err(unreadable(&message));
        }
        if unpacked.len() as u64 > limit {
            return Err(too_large(limit));
        }
    }
    Ok(unpacked)
}
