//! Finds the image for each name in a Texture command, and reports those that have none.
//!
//! The reader gives each name one id. But one name may stand for several images: a mask prefers other files than a
//! texture does, and each included script looks in its own places first. Such a name gets an id for each image.

use super::assemble::Assembly;
use super::fetch::{self, ImageSearch};
use super::file_ref::FileRef;
use super::names::{self, WORLDS_IMAGE_EXTENSIONS};
use super::query::{FileQuery, ImageRole};
use crate::images::{Failure, Image};
use crate::limits;
use crate::model::TextureLookup;
use crate::problem::{Cause, Finding, Problem};
use crate::source::Span;
use crate::text::{Quoted, fold_name, grouped, is_undecodable, printable};
use crate::tree::{MaterialField, MaterialId, TextureId};
use foldhash::{HashMap, HashSet};
use index_vec::{IndexVec, index_vec};
use std::collections::hash_map::Entry;
use std::sync::Arc;

const WORLDS_NOTE: &str = "Worlds.com's .cmp and .mov images are not read, so save a copy as .png";

type Lookups = IndexVec<TextureId, TextureLookup>;

/// One way in which a name is used.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TextureUse {
    texture: TextureId,
    role: ImageRole,
    /// The index of the script that uses it.
    source: usize,
}

pub fn find_for_script(assembly: &mut Assembly<'_>) -> Result<Lookups, Problem> {
    if assembly.tree.textures.is_empty() {
        return Ok(Lookups::new());
    }
    let uses = distinct_uses(assembly);

    // Uses with the same candidates share a search, so that their image is decoded and counted once.
    let mut searches = Vec::new();
    let mut search_by_key = HashMap::default();
    let mut search_of_use = Vec::new();
    for (texture_use, _) in &uses {
        let search = search_for(assembly, texture_use);
        let key = (texture_use.texture, search.identity());
        let index = *search_by_key.entry(key).or_insert(searches.len());
        if index == searches.len() {
            searches.push(search);
        }
        search_of_use.push(index);
    }
    let outcomes = fetch::fetch_all(&searches, assembly.loader, assembly.progress)?;

    let own_images = std::mem::take(&mut assembly.own_images);
    let mut lookups = index_vec![TextureLookup::Missing; assembly.tree.textures.len()];
    let mut taken_ids = HashSet::default();
    let mut id_by_outcome = HashMap::default();
    let mut new_ids = HashMap::default();
    for ((texture_use, span), search) in uses.into_iter().zip(search_of_use) {
        let mut lookup = &outcomes[search];
        if matches!(lookup, TextureLookup::Missing) {
            let name = &assembly.tree.textures[texture_use.texture].name;
            lookup = own_images.get(name).unwrap_or(lookup);
        }
        let mut id = texture_use.texture;
        match id_by_outcome.entry((id, lookup.tried_file())) {
            Entry::Occupied(known) => id = *known.get(),
            Entry::Vacant(unknown) => {
                if taken_ids.insert(id) {
                    lookups[id] = lookup.clone();
                } else {
                    let reference = assembly.tree.textures[id].clone();
                    assembly.tree.textures.push(reference);
                    id = lookups.push(lookup.clone());
                }
                unknown.insert(id);
                report(assembly, &texture_use, span, lookup);
            }
        }
        if id != texture_use.texture {
            new_ids.insert(texture_use, id);
        }
    }
    renumber_materials(assembly, &new_ids);
    Ok(lookups)
}

/// XPGL names no image. It takes the user's, else one with its own stem, else a checkerboard.
pub fn find_for_xpgl(assembly: &mut Assembly<'_>) -> Result<Lookups, Problem> {
    let Some(texture) = assembly.tree.textures.indices().next() else {
        return Ok(Lookups::new());
    };
    let name = format!("{}.png", names::stem(&assembly.sources.main().name));
    let header = assembly.tree.textures[texture].span();
    let mut search = ImageSearch {
        chosen: assembly.loader.options.texture.clone().map(FileRef::File),
        candidates: Vec::new(),
        role: ImageRole::Texture,
    };
    let is_chosen = search.chosen.is_some();
    if !is_chosen {
        let search_path = &assembly.scopes[0].search_path;
        search.candidates = search_path.find(&FileQuery::texture(&name));
    }
    assembly.tree.textures[texture].name = name;

    let mut outcomes = fetch::fetch_all(&[search], assembly.loader, assembly.progress)?;
    let lookup = outcomes.pop().unwrap_or(TextureLookup::Missing);
    match &lookup {
        // A marked picture with the model's own name is a picture of the model.
        TextureLookup::Found { picture, .. } if is_chosen || !picture.is_own_picture => {
            return Ok(index_vec![lookup]);
        }
        TextureLookup::Failed { .. } => {
            let texture_use = TextureUse {
                texture,
                role: ImageRole::Texture,
                source: 0,
            };
            report(assembly, &texture_use, header, &lookup);
        }
        TextureLookup::Found { .. } | TextureLookup::Missing => {}
    }
    Ok(index_vec![TextureLookup::Found {
        picture: Arc::new(Image::checkerboard()),
        file: TextureLookup::CHECKERBOARD.to_owned(),
    }])
}

/// Every use of a name, in the order of the text, with the place at which to report it.
fn distinct_uses(assembly: &Assembly<'_>) -> Vec<(TextureUse, Span)> {
    let tree = &assembly.tree;
    let mut uses = Vec::new();
    let mut seen = HashSet::default();
    let mut is_used = index_vec![false; tree.textures.len()];
    for (id, material) in tree.materials.iter_enumerated() {
        let slots = [
            (material.textures.image, ImageRole::Texture),
            (material.textures.mask, ImageRole::Mask),
        ];
        for (slot, role) in slots {
            let Some(texture) = slot else { continue };
            let source = source_of_material(assembly, id);
            let texture_use = TextureUse {
                texture,
                role,
                source,
            };
            if !seen.insert(texture_use) {
                continue;
            }
            // The tree knows where a name first stands. For a later use it knows only the command.
            let mut span = tree.textures[texture].span();
            if is_used[texture]
                && let Some(command) = tree.origin(id, MaterialField::Texture)
            {
                span = Span::new(command, "Texture".len());
            }
            uses.push((texture_use, span));
            is_used[texture] = true;
        }
    }

    // A name that no face uses is looked for all the same, since a client would fetch it.
    let sources = assembly.sources.files();
    for (texture, reference) in tree.textures.iter_enumerated() {
        if !is_used[texture] {
            let start = reference.span().start;
            let source = sources.partition_point(|source| source.start <= start) - 1;
            let role = ImageRole::Texture;
            uses.push((
                TextureUse {
                    texture,
                    role,
                    source,
                },
                reference.span(),
            ));
        }
    }
    uses
}

fn source_of_material(assembly: &Assembly<'_>, material: MaterialId) -> usize {
    let scopes = &assembly.scopes;
    scopes.partition_point(|scope| scope.first_material <= material) - 1
}

fn search_for(assembly: &Assembly<'_>, texture_use: &TextureUse) -> ImageSearch {
    let name = &assembly.tree.textures[texture_use.texture].name;
    let mut search = ImageSearch {
        chosen: None,
        candidates: Vec::new(),
        role: texture_use.role,
    };
    if is_undecodable(name) {
        return search;
    }
    let mut substitutes = assembly.loader.options.substitutes.iter();
    if let Some((_, path)) = substitutes.rfind(|(other, _)| fold_name(other) == fold_name(name)) {
        search.chosen = Some(FileRef::File(path.clone()));
    }
    if assembly.own_images.contains_key(name) {
        return search;
    }
    let search_path = &assembly.scopes[texture_use.source].search_path;
    search.candidates = search_path.find(&FileQuery::image(name, texture_use.role));
    search
}

/// Points the materials at the ids that were split off.
fn renumber_materials(assembly: &mut Assembly<'_>, new_ids: &HashMap<TextureUse, TextureId>) {
    if new_ids.is_empty() {
        return;
    }
    for id in assembly.tree.materials.indices() {
        let source = source_of_material(assembly, id);
        let renumber = |texture, role| {
            let texture_use = TextureUse {
                texture,
                role,
                source,
            };
            new_ids.get(&texture_use).copied().unwrap_or(texture)
        };
        let pair = &mut assembly.tree.materials[id].textures;
        pair.image = pair.image.map(|image| renumber(image, ImageRole::Texture));
        pair.mask = pair.mask.map(|mask| renumber(mask, ImageRole::Mask));
    }
}

/// Reports a texture that has no image. The reader has reported the names that cannot be decoded.
fn report(
    assembly: &mut Assembly<'_>,
    texture_use: &TextureUse,
    span: Span,
    lookup: &TextureLookup,
) {
    let name = &assembly.tree.textures[texture_use.texture].name;
    let Some(code) = lookup.code() else {
        return;
    };
    if matches!(lookup, TextureLookup::Missing) && is_undecodable(name) {
        return;
    }
    let search_path = &assembly.scopes[texture_use.source].search_path;
    let encoding = assembly.loader.options.encoding;
    assembly.problems.report(code, span, || {
        if let TextureLookup::Failed { file, failure } = lookup {
            let cause = describe_failure(failure, file);
            let file = printable(file);
            let message = format!(
                "texture {} cannot be read from {file}: {cause}",
                Quoted(name)
            );
            let is_locked = matches!(failure, Failure::Locked);
            return Finding::new(message).with_cause(is_locked.then_some(Cause::LockedArchive));
        }
        let search = search_path.describe_search(name, encoding);
        let mut message = format!("texture {} is not found", Quoted(name));
        let mut fix = None;
        if let Some(guess) = search_path.nearest_image(name) {
            message += &format!(" (did you mean {}?)", Quoted(&guess));
            fix = assembly.image_mentions.rename(
                &assembly.tree,
                &assembly.sources,
                texture_use.source,
                name,
                &guess,
            );
        }
        message += &format!("; {search}");
        if names::has_extension(name, WORLDS_IMAGE_EXTENSIONS) {
            message += &format!("; {WORLDS_NOTE}");
        }
        Finding::new(message).with_fix(fix)
    });
}

fn describe_failure(failure: &Failure, file: &str) -> String {
    match failure {
        Failure::TooLarge { width, height } => format!(
            "at {width} × {height} it is past the limit of {} pixels in one image; scale it down",
            grouped(limits::IMAGE_PIXELS)
        ),
        Failure::NotAnImage if names::has_extension(file, WORLDS_IMAGE_EXTENSIONS) => {
            WORLDS_NOTE.to_owned()
        }
        Failure::NotAnImage => {
            "it is no JPEG, PNG, BMP, GIF, DDS, TIFF or Sun raster; save it as one".to_owned()
        }
        Failure::Locked => "its zip archive is locked; give the right password".to_owned(),
        Failure::Damaged(cause) => printable(cause.trim()),
    }
}
