//! Turns other model formats into a script and its images.
//!
//! Each importer is a `read(&Input) -> Result<Description, Problem>`. One writer turns the [`Description`] into RWX
//! text, which then takes the path of any other script. Nothing here opens a file.

mod bytes;
pub mod cob;
mod colors;
pub mod description;
mod frames;
mod gltf;
mod joints;
mod normals;
mod obj;
pub mod rwg;
mod script;
mod tally;
mod textures;

pub use script::{Decimals, ScriptText, write as write_script};
pub use textures::{ScriptImages, is_file_name, prepare as prepare_images, safe_name};

use crate::model::ImportedFormat;
use crate::problem::{Code, Problem};
use crate::progress::Progress;
use crate::text::Encoding;
use description::Description;

/// What an importer reads.
pub struct Input<'a> {
    pub bytes: &'a [u8],
    /// For the text and the names in the file.
    pub encoding: Encoding,
    /// Reads a file that the model names, such as its materials. The error says why not, and is safe to print.
    pub read_file: &'a dyn Fn(&str) -> Result<Vec<u8>, String>,
    pub progress: &'a Progress,
}

pub fn format_by_signature(bytes: &[u8]) -> Option<ImportedFormat> {
    if gltf::has_signature(bytes) {
        Some(ImportedFormat::Gltf)
    } else if cob::has_signature(bytes) {
        Some(ImportedFormat::Cob)
    } else if rwg::has_signature(bytes) {
        Some(ImportedFormat::Rwg)
    } else {
        None
    }
}

/// Reads a model, and makes its description ready for the writer.
pub fn read(format: ImportedFormat, input: &Input<'_>) -> Result<Description, Problem> {
    let mut description = match format {
        ImportedFormat::Gltf => gltf::read(input)?,
        ImportedFormat::Obj => obj::read(input)?,
        ImportedFormat::Cob => cob::read(input)?,
        ImportedFormat::Rwg => rwg::read(input)?,
    };
    frames::settle(&mut description)?;
    description.drop_infinite_faces();
    Ok(description)
}

/// The refusal of a file that is of the format, but cannot be read as such.
pub fn unreadable_model(message: impl Into<String>) -> Problem {
    Problem::whole_file(Code::UnreadableFile, message)
}
