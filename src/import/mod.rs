//! Turns other model formats into a script and its images.
//!
//! Each importer is a `read(&Input) -> Result<Description, Problem>`. One writer turns the [`Description`] into RWX
//! text, which then takes the path of any other script. Nothing here opens a file.

#![allow(dead_code)]

mod bytes;
pub mod cob;
pub mod description;
pub mod rwg;
mod tally;

use crate::problem::{Code, Problem};
use crate::progress::Progress;
use crate::text::Encoding;

/// What an importer reads.
pub struct Input<'a> {
    pub bytes: &'a [u8],
    /// For the text and the names in the file.
    pub encoding: Encoding,
    /// Reads a file that the model names, such as its materials. The error says why not, and is safe to print.
    pub read_file: &'a dyn Fn(&str) -> Result<Vec<u8>, String>,
    pub progress: &'a Progress,
}

/// The refusal of a file that is of the format, but cannot be read as such.
pub fn unreadable_model(message: impl Into<String>) -> Problem {
    Problem::whole_file(Code::UnreadableFile, message)
}
