//! Caligari trueSpace models (`.cob` and `.scn`), binary and text.
//!
//! [`binary`] and [`text`] read the two forms into the same [`records`]. [`nodes`] makes a description of those, and
//! asks [`meshes`] for the faces.

mod binary;
mod holes;
mod meshes;
mod nodes;
mod records;
mod text;

use super::description::Description;
use super::{Input, unreadable_model};
use crate::cursor::CutOff;
use crate::problem::Problem;

const SIGNATURE: &[u8] = b"Caligari V";
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// Where the header has `A` for text or `B` for binary, followed by the byte order.
const FORM_OFFSET: usize = 15;
const HEADER_BYTES: usize = 32;

/// Whether bytes start as a trueSpace file does.
pub fn has_signature(bytes: &[u8]) -> bool {
    without_mark(bytes).starts_with(SIGNATURE)
}

pub fn read(input: &Input<'_>) -> Result<Description, Problem> {
    if !has_signature(input.bytes) {
        return Err(unreadable_model(
            "this is not a trueSpace model, which starts with `Caligari`",
        ));
    }
    let bytes = without_mark(input.bytes);
    let records = match bytes.get(FORM_OFFSET..).unwrap_or_default() {
        [b'A', ..] => text::read(&input.encoding.decode(input.bytes.to_vec()), input.progress)?,
        [b'B', b'L', b'H', ..] => {
            let chunks = bytes.get(HEADER_BYTES..).ok_or(CutOff)?;
            binary::read(chunks, input)?
        }
        [b'B', b'H', b'L', ..] => {
            return Err(unreadable_model(
                "big-endian trueSpace files are not read; save the model as text",
            ));
        }
        _ => return Err(unreadable_model("the trueSpace header is damaged")),
    };
    nodes::describe(&records, input.progress)
}

/// A text editor may have put a byte-order mark before the header.
fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes)
}
