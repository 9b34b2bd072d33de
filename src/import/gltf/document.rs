//! A glTF file's JSON and buffers. Every index and range in it is checked when it is used.

use crate::import::{Input, unreadable_model};
use crate::limits;
use crate::problem::Problem;
use crate::text::printable;
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use gltf_json::root::Get;
use gltf_json::{Index, Root, buffer};
use std::borrow::Cow;

pub const GLB_MAGIC: &[u8] = b"glTF";
const GLB_HEADER_BYTES: usize = 12;
const GLB_VERSION_OFFSET: usize = 4;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const OLD_VERSION: &str = "the file is glTF 1, which is not read; export it as glTF 2";

pub struct GltfFile<'a> {
    pub root: Root,
    /// Each buffer, or why it cannot be had. That matters only if it is used.
    buffers: Vec<Result<Cow<'a, [u8]>, String>>,
}

/// What a URI stands for.
pub enum Resource {
    Data(Vec<u8>),
    Path(String),
}

pub fn damaged(cause: &str) -> Problem {
    unreadable_model(format!(
        "the glTF file is damaged: {cause}; export it again"
    ))
}

impl<'a> GltfFile<'a> {
    pub fn read(input: &Input<'a>) -> Result<Self, Problem> {
        let (json, binary) = split(input.bytes)?;
        let root = parse(json)?;

        let mut buffers = Vec::new();
        let mut total_bytes = 0;
        for buffer in &root.buffers {
            let bytes = match buffer.uri.as_deref().map(resource).transpose()? {
                None => Ok(Cow::Borrowed(binary)),
                Some(Resource::Data(bytes)) => Ok(Cow::Owned(bytes)),
                Some(Resource::Path(path)) => (input.read_file)(&path).map(Cow::Owned),
            };
            if let Ok(Cow::Owned(bytes)) = &bytes {
                total_bytes += bytes.len() as u64;
            }
            if total_bytes > limits::FILE_BYTES {
                return Err(Problem::past_limit(
                    limits::FILE_BYTES,
                    "bytes in its buffers",
                ));
            }
            buffers.push(bytes);
        }
        Ok(GltfFile { root, buffers })
    }

    pub fn get<T>(&self, index: Index<T>) -> Result<&T, Problem>
    where
        Root: Get<T>,
    {
        let item = self.root.get(index);
        item.ok_or_else(|| damaged("it refers to a part that it does not hold"))
    }

    pub fn view_bytes(&self, view: &buffer::View) -> Result<&[u8], Problem> {
        let buffer = match self.buffers.get(view.buffer.value()) {
            Some(Ok(buffer)) => buffer,
            Some(Err(cause)) => {
                return Err(unreadable_model(format!(
                    "the model's data is missing, since {cause}"
                )));
            }
            None => return Err(damaged("it refers to a buffer that it does not hold")),
        };
        let start = view.byte_offset.map_or(0, |offset| offset.0);
        let bytes = skip(buffer, start).get(..to_usize(view.byte_length.0));
        bytes.ok_or_else(|| damaged("a buffer is shorter than it says"))
    }
}

/// What follows the first `count` bytes, which may be nothing.
pub fn skip(bytes: &[u8], count: u64) -> &[u8] {
    bytes.get(to_usize(count)..).unwrap_or_default()
}

pub fn to_usize(number: u64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}

pub fn resource(uri: &str) -> Result<Resource, Problem> {
    let Some(data) = uri.strip_prefix("data:") else {
        let path = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
        return Ok(Resource::Path(path.into_owned()));
    };
    let bytes = data
        .split_once(";base64,")
        .and_then(|(_, digits)| STANDARD_NO_PAD.decode(digits.trim_end_matches('=')).ok());
    bytes
        .map(Resource::Data)
        .ok_or_else(|| damaged("its embedded data is not Base64"))
}

/// The JSON and the binary chunk. A `.gltf` file is all JSON.
fn split(bytes: &[u8]) -> Result<(&[u8], &[u8]), Problem> {
    if !bytes.starts_with(GLB_MAGIC) {
        return Ok((bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes), &[]));
    }
    if bytes.get(GLB_VERSION_OFFSET) == Some(&1) {
        return Err(unreadable_model(OLD_VERSION));
    }
    let cut_off = || damaged("it is cut off");
    let chunks = bytes.get(GLB_HEADER_BYTES..).ok_or_else(cut_off)?;
    let (json, rest) = chunk(chunks).ok_or_else(cut_off)?;
    let (binary, _) = chunk(rest).unwrap_or_default();
    Ok((json, binary))
}

/// A chunk's contents, and what follows it.
fn chunk(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (_kind, rest) = rest.split_first_chunk::<4>()?;
    rest.split_at_checked(u32::from_le_bytes(*length) as usize)
}

fn parse(json: &[u8]) -> Result<Root, Problem> {
    let error = match serde_json::from_slice(json) {
        Ok(root) => return Ok(root),
        Err(error) => error,
    };
    // Version 1 keeps its meshes in an object, where version 2 has an array.
    let value = serde_json::from_slice::<serde_json::Value>(json).unwrap_or_default();
    if value["meshes"].is_object() {
        return Err(unreadable_model(OLD_VERSION));
    }
    let cause = error.to_string();
    let cause = crate::text::first_chars(&cause, limits::EXCERPT_CHARS);
    Err(damaged(&printable(cause)))
}
