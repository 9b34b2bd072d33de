//! Decides which image files a script needs at its new place, and under what names.
//!
//! No file is ever replaced. An image that is there already is shared, and another image of the same name makes an
//! imported model take a new name.

use super::ScriptError;
use crate::assets::{ImageRole, TextureSite, folder_of, names, resolved, zip_of};
use crate::images::{AlphaMode, Image};
use crate::import::{is_file_name, safe_name};
use crate::model::{Model, TextureLookup};
use crate::text::{Quoted, fold_name};
use foldhash::{HashMap, HashSet};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, GenericImageView, ImageFormat};
use std::io::Cursor;
use std::path::{Path, PathBuf};

const JPEG_QUALITY: u8 = 92;

#[derive(Default)]
pub struct TexturePlan {
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// The new name for each old one in a generated script.
    pub new_names: HashMap<String, String>,
    pub notes: Vec<String>,
}

/// An image of the model, in the format in which it is written.
struct Wanted<'a> {
    name: &'a str,
    role: ImageRole,
    picture: &'a Image,
    /// Where it was found.
    file: &'a Path,
    format: ImageFormat,
    bytes: Vec<u8>,
}

pub fn plan(model: &Model, site: &TextureSite) -> Result<TexturePlan, ScriptError> {
    let references = &model.scene.tree.textures;
    let mut planner = Planner {
        site,
        plan: TexturePlan::default(),
        taken_names: references
            .iter()
            .map(|texture| fold_name(&texture.name))
            .collect(),
    };
    // Textures come first, since masks are named after them.
    for role in [ImageRole::Texture, ImageRole::Mask] {
        let mut seen = HashSet::default();
        for material in &model.scene.tree.materials {
            let id = match role {
                ImageRole::Texture => material.textures.image,
                ImageRole::Mask => material.textures.mask,
            };
            let Some(id) = id.filter(|&id| seen.insert(id)) else {
                continue;
            };
            let TextureLookup::Found { picture, file } = &model.textures[id] else {
                continue;
            };
            let wanted = Wanted::new(&references[id].name, role, picture, Path::new(file))?;
            if model.provenance.imported_from.is_some() {
                planner.add_under_any_name(&wanted)?;
            } else {
                planner.add_under_own_name(&wanted)?;
            }
        }
    }
    if model.provenance.imported_from.is_none() && !model.scene.tree.undrawn_maps.is_empty() {
        let note =
            "its Bump, Normal and Specular images are not copied; put them with the textures";
        planner.plan.notes.push(note.to_owned());
    }
    Ok(planner.plan)
}

struct Planner<'a> {
    site: &'a TextureSite,
    plan: TexturePlan,
    /// The names that the script has or is getting, folded.
    taken_names: HashSet<String>,
}

impl Planner<'_> {
    fn add_under_any_name(&mut self, wanted: &Wanted<'_>) -> Result<(), ScriptError> {
        let first_choice = self.first_choice(wanted);
        let mut name = first_choice.clone();
        let mut number = 1;
        while !self.is_usable(&name, wanted)? {
            number += 1;
            name = format!("{first_choice}_{number}");
        }
        if !self.can_share(&name, wanted)? {
            self.add_file(&name, wanted)?;
        }
        self.taken_names.insert(name.clone());
        if name != wanted.name {
            self.plan.new_names.insert(wanted.name.to_owned(), name);
        }
        Ok(())
    }

    fn first_choice(&self, wanted: &Wanted<'_>) -> String {
        let choice = match wanted.role {
            ImageRole::Texture => self.site.twin_of(&wanted.bytes),
            ImageRole::Mask => {
                let texture = wanted.name.strip_suffix('m').unwrap_or_default();
                self.plan
                    .new_names
                    .get(texture)
                    .map(|name| format!("{name}m"))
            }
        };
        let is_safe = |name: &String| safe_name(name).as_ref() == Some(name);
        choice
            .filter(is_safe)
            .unwrap_or_else(|| wanted.name.to_owned())
    }

    /// Whether a name is free, or stands for this very image.
    fn is_usable(&self, name: &str, wanted: &Wanted<'_>) -> Result<bool, ScriptError> {
        if name != wanted.name && self.taken_names.contains(name) {
            return Ok(false);
        }
        let present = self.site.images_named(name, wanted.role)?;
        if present.is_empty() {
            return Ok(!self.site.has_file(&wanted.file_name(name)));
        }
        Ok(present.iter().all(|lookup| wanted.is_shown_by(lookup)))
    }

    /// Whether an image lies in the folder of textures, where a new file would hide it from the models that use it.
    fn is_at_site(&self, lookup: &TextureLookup) -> bool {
        lies_below(lookup, &resolved(&self.site.folder))
    }

    /// Whether an import can use a texture that is there. Its own file does not count, since that is being converted.
    fn can_share(&self, name: &str, wanted: &Wanted<'_>) -> Result<bool, ScriptError> {
        if wanted.role != ImageRole::Texture {
            return Ok(false);
        }
        let is_own = |lookup: &TextureLookup| {
            lookup
                .file()
                .is_some_and(|file| resolved(Path::new(file)) == resolved(wanted.file))
        };
        let present = self.site.images_named(name, wanted.role)?;
        Ok(present
            .iter()
            .any(|lookup| self.is_at_site(lookup) && !is_own(lookup)))
    }

    /// A script that is passed on keeps its text, so its images keep their names.
    fn add_under_own_name(&mut self, wanted: &Wanted<'_>) -> Result<(), ScriptError> {
        let name = Quoted(wanted.name);
        let written = names::last_part(wanted.name);
        let stem = names::strip_extension(written, names::IMAGE_EXTENSIONS)
            .or_else(|| names::strip_extension(written, &["zip", "cmp"]))
            .unwrap_or(written);
        let present = self.site.images_named(wanted.name, wanted.role)?;
        let at_site = present.iter().find(|lookup| self.is_at_site(lookup));
        // The script finds the first of all here. A world looks only in the folder of textures.
        let mut shown = present.first().into_iter().chain(at_site);
        if shown.any(|lookup| !wanted.is_shown_by(lookup)) {
            self.plan.notes.push(format!(
                "texture {name} is not copied, since another image of that name lies there, which the script will show"
            ));
            return Ok(());
        }
        let is_in_a_texture_folder = |lookup| !self.is_beside_script(lookup);
        if present.iter().any(is_in_a_texture_folder) {
            return Ok(());
        }
        if !is_file_name(stem) {
            self.plan.notes.push(format!(
                "texture {name} is not copied, since not every system allows that as a file's name"
            ));
            return Ok(());
        }
        self.add_file(stem, wanted)
    }

    fn is_beside_script(&self, lookup: &TextureLookup) -> bool {
        let folder = lookup
            .file()
            .map(|file| resolved(folder_of(Path::new(file))));
        folder.is_some_and(|folder| folder == self.site.script_folder)
    }

    fn add_file(&mut self, name: &str, wanted: &Wanted<'_>) -> Result<(), ScriptError> {
        let file_name = wanted.file_name(name);
        let path = self.site.folder.join(&file_name);
        if self.site.has_file(&file_name) || self.plan.files.iter().any(|(other, _)| *other == path)
        {
            return Ok(());
        }
        let bytes = match wanted.role {
            ImageRole::Texture => wanted.bytes.clone(),
            ImageRole::Mask => zip_of(&format!("{name}.bmp"), &wanted.bytes)?,
        };
        self.plan.files.push((path, bytes));
        Ok(())
    }
}

impl<'a> Wanted<'a> {
    fn new(
        name: &'a str,
        role: ImageRole,
        picture: &'a Image,
        file: &'a Path,
    ) -> Result<Self, ScriptError> {
        let format = match role {
            ImageRole::Mask => ImageFormat::Bmp,
            ImageRole::Texture if picture.alpha_coverage() == AlphaMode::Opaque => {
                ImageFormat::Jpeg
            }
            // Only a script that is passed on has such a texture, and its text names no mask.
            ImageRole::Texture => ImageFormat::Png,
        };
        let bytes = match original_file(picture, file, format) {
            Some(bytes) => bytes,
            None => encode(picture, format)?,
        };
        Ok(Wanted {
            name,
            role,
            picture,
            file,
            format,
            bytes,
        })
    }

    fn file_name(&self, stem: &str) -> String {
        match (self.role, self.format) {
            (ImageRole::Mask, _) => format!("{stem}.zip"),
            (ImageRole::Texture, ImageFormat::Jpeg) => format!("{stem}.jpg"),
            (ImageRole::Texture, _) => format!("{stem}.png"),
        }
    }

    /// Whether an image is this one, before or after it is written.
    fn is_shown_by(&self, lookup: &TextureLookup) -> bool {
        let Some(other) = lookup.image() else {
            return false;
        };
        are_alike(other, self.picture)
            || Image::decode(&self.bytes).is_ok_and(|written| are_alike(other, &written))
    }
}

/// The image's own file, if that is in the right format already. Encoding a JPEG a second time would blur it.
fn original_file(picture: &Image, file: &Path, format: ImageFormat) -> Option<Vec<u8>> {
    let bytes = match &picture.embedded_file {
        Some(bytes) => bytes.to_vec(),
        None if file.is_file() => std::fs::read(file).ok()?,
        None => return None,
    };
    let is_same = image::guess_format(&bytes).ok()? == format
        && are_alike(&Image::decode(&bytes).ok()?, picture);
    is_same.then_some(bytes)
}

fn encode(picture: &Image, format: ImageFormat) -> Result<Vec<u8>, ScriptError> {
    let mut bytes = Cursor::new(Vec::new());
    let outcome = match format {
        ImageFormat::Jpeg => {
            let mut encoder = JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY);
            encoder.encode_image(&picture.pixels.to_rgb8())
        }
        ImageFormat::Bmp => DynamicImage::from(picture.as_mask()).write_to(&mut bytes, format),
        _ => picture.pixels.to_rgba8().write_to(&mut bytes, format),
    };
    outcome.map_err(|error| ScriptError::Image(error.to_string()))?;
    Ok(bytes.into_inner())
}

/// Whether an image lies in a resolved folder, or in a zip there. A link counts where it lies, not where it leads.
fn lies_below(lookup: &TextureLookup, folder: &Path) -> bool {
    let file = Path::new(lookup.file().unwrap_or_default());
    let mut around = file.ancestors().skip(1);
    around
        .find(|path| path.is_dir())
        .is_some_and(|path| resolved(path) == folder)
}

fn are_alike(a: &Image, b: &Image) -> bool {
    a.pixels.dimensions() == b.pixels.dimensions() && a.pixels.to_rgba8() == b.pixels.to_rgba8()
}

/// Puts new names into the Texture commands of a generated script, in which each stands on a line of its own.
pub fn rename(script: &str, new_names: &HashMap<String, String>) -> String {
    let mut renamed = String::with_capacity(script.len());
    for line in script.split_inclusive('\n') {
        let Some(names) = line.trim().strip_prefix("Texture ") else {
            renamed.push_str(line);
            continue;
        };
        let new_name = |name| new_names.get(name).map_or(name, String::as_str);
        let new_text = match names.rsplit_once(" Mask ") {
            Some((image, mask)) => format!("{} Mask {}", new_name(image), new_name(mask)),
            None => new_name(names).to_owned(),
        };
        renamed.push_str(&line.replacen(
            &format!("Texture {names}"),
            &format!("Texture {new_text}"),
            1,
        ));
    }
    renamed
}
