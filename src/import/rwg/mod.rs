//! RenderWare 2 binary models (`.rwg`), as Worlds.com uses them.
//!
//! The file holds what a script does: a list of textures, a list of materials, and a tree of clumps.

mod chunks;
mod clumps;
mod materials;

use super::description::Description;
use super::{Input, unreadable_model};
use crate::problem::Problem;
use chunks::{Chunks, List};

/// Whether bytes start as an RWG file does.
pub fn has_signature(bytes: &[u8]) -> bool {
    // A script may start with `CLUM` too, so the first chunk inside decides.
    let first_inner_tag = bytes.get(8..12);
    bytes.starts_with(b"ZZZ[")
        || (bytes.starts_with(b"CLUM")
            && matches!(first_inner_tag, Some(b"RALT" | b"TELT" | b"MALT" | b"ATOM")))
}

pub fn read(input: &Input<'_>) -> Result<Description, Problem> {
    if !has_signature(input.bytes) {
        return Err(unreadable_model(
            "this is not a RenderWare binary model, which starts with `ZZZ[` or `CLUM`",
        ));
    }
    let model = Chunks::of_file(input.bytes).require(b"CLUM")?;
    let parts = Chunks::within(model);

    let mut description = Description::default();
    if let Some(rasters) = parts.clone().find(b"RALT")?
        && List::open(rasters)?.count > 0
    {
        description.warn(materials::EMBEDDED_IMAGES);
    }
    let materials = materials::read(&parts, input.encoding, &mut description)?;
    let root = parts.clone().require(b"ATOM")?;
    clumps::read(root, &materials, input.progress, &mut description)?;
    Ok(description)
}
