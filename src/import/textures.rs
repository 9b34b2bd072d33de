//! Turns a model's images into those that its script names: opaque textures and grey masks, under safe names.

use super::description::{AlphaUse, Description, ImageIndex, ImageSource, MaterialIndex, Texture};
use super::normals::bits;
use crate::images::{AlphaMode, Image};
use crate::limits;
use crate::model::TextureLookup;
use crate::problem::Problem;
use crate::text::fold_name;
use foldhash::{HashMap, HashSet};
use glam::Vec3;
use image::imageops::FilterType;
use image::{DynamicImage, GrayImage, Luma, RgbImage};
use index_vec::IndexVec;
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

const LONGEST_NAME: usize = 32;
/// A taller image that looks like a film strip is widened only a little, and not to a square.
const LARGEST_SQUARE: u32 = 2048;
/// `null` is no texture to a script, and Windows takes the others for devices.
const RESERVED_NAMES: &[&str] = &["null", "nul", "con", "prn", "aux"];
/// With a digit after them, these are devices too.
const PORT_NAMES: &[&str] = &["com", "lpt"];

/// The names in a Texture command.
#[derive(Clone, Debug, PartialEq)]
pub struct TextureNames {
    pub image: String,
    pub mask: Option<String>,
}

#[derive(Default)]
pub struct ScriptImages {
    pub names: IndexVec<MaterialIndex, Option<TextureNames>>,
    /// What each name stands for. A name whose file was not found is not among them.
    pub lookups: HashMap<String, TextureLookup>,
}

/// `found` has what became of each of the description's images. One without a name is called `fallback_name`.
pub fn prepare(
    description: &Description,
    found: &IndexVec<ImageIndex, TextureLookup>,
    fallback_name: &str,
) -> Result<ScriptImages, Problem> {
    let mut preparer = Preparer {
        sources: &description.images,
        found,
        fallback_name: safe_name(fallback_name).unwrap_or_else(|| "texture".to_owned()),
        images: ScriptImages::default(),
        taken_names: HashSet::default(),
        next_numbers: HashMap::default(),
        image_names: HashMap::default(),
        mask_names: HashMap::default(),
        pixels: 0,
    };
    for (source, lookup) in description.images.iter().zip(found) {
        if matches!(lookup, TextureLookup::Missing) {
            preparer.taken_names.insert(fold_name(source.stem()));
        }
    }
    for material in &description.materials {
        let names = material.texture.as_ref();
        let names = names.map(|texture| preparer.names(texture));
        preparer.images.names.push(names);
        if preparer.pixels > limits::MODEL_PIXELS {
            return Err(Problem::past_limit(
                limits::MODEL_PIXELS,
                "pixels in its images, once they are tinted and masked",
            ));
        }
    }
    Ok(preparer.images)
}

struct Preparer<'a> {
    sources: &'a IndexVec<ImageIndex, ImageSource>,
    found: &'a IndexVec<ImageIndex, TextureLookup>,
    fallback_name: String,
    images: ScriptImages,
    taken_names: HashSet<String>,
    /// For each name that was wanted, the number to try after it next.
    next_numbers: HashMap<String, usize>,
    /// By image and tint.
    image_names: HashMap<(ImageIndex, [u32; 3]), String>,
    /// By image, the use of its alpha, and mask.
    mask_names: HashMap<(ImageIndex, AlphaUse, Option<ImageIndex>), Option<String>>,
    pixels: u64,
}

impl Preparer<'_> {
    fn names(&mut self, texture: &Texture) -> TextureNames {
        let image_key = (texture.image, bits(texture.tint));
        if !self.image_names.contains_key(&image_key) {
            let name = self.add_image(texture);
            self.image_names.insert(image_key, name);
        }
        let image = self.image_names[&image_key].clone();

        let mask_key = (texture.image, texture.alpha, texture.mask);
        if !self.mask_names.contains_key(&mask_key) {
            let name = self.add_mask(texture, &image);
            self.mask_names.insert(mask_key, name);
        }
        let mask = self.mask_names[&mask_key].clone();
        TextureNames { image, mask }
    }

    fn add_image(&mut self, texture: &Texture) -> String {
        let TextureLookup::Found { picture, file } = &self.found[texture.image] else {
            return self.add_absent(texture.image);
        };
        let is_ready =
            texture.tint == Vec3::ONE && !picture.pixels.has_alpha() && picture.frames() == 1;
        let picture = if is_ready {
            picture.clone()
        } else {
            self.finish(tinted(picture.pixels.to_rgb8(), texture.tint).into())
        };
        let name = self.safe_name_of(texture.image);
        let file = file.clone();
        self.add(name, TextureLookup::Found { picture, file })
    }

    fn add_mask(&mut self, texture: &Texture, image_name: &str) -> Option<String> {
        // A mask of its own takes the place of the image's alpha.
        let source = texture.mask.unwrap_or(texture.image);
        let TextureLookup::Found { picture, file } = &self.found[source] else {
            return texture.mask.map(|mask| self.add_absent(mask));
        };
        let has_alpha = picture.alpha_coverage() != AlphaMode::Opaque;
        let mask = match texture.alpha {
            _ if texture.mask.is_some() && !has_alpha => picture.pixels.to_luma8(),
            _ if texture.mask.is_some() => alpha_of(picture, None),
            AlphaUse::Cutout(cutoff) if has_alpha => alpha_of(picture, Some(cutoff)),
            AlphaUse::Blended if has_alpha => alpha_of(picture, None),
            AlphaUse::Ignored | AlphaUse::Cutout(_) | AlphaUse::Blended => return None,
        };
        // By custom a mask has its texture's name with an m after it.
        let name = safe_name(image_name).unwrap_or_default() + "m";
        let picture = self.finish(mask.into());
        let file = file.clone();
        Some(self.add(name, TextureLookup::Found { picture, file }))
    }

    /// A missing image keeps its name, so that it shows once its file is put in place.
    fn add_absent(&mut self, image: ImageIndex) -> String {
        let lookup = &self.found[image];
        if matches!(lookup, TextureLookup::Missing) {
            return self.sources[image].file_name().to_owned();
        }
        self.add(self.safe_name_of(image), lookup.clone())
    }

    fn safe_name_of(&self, image: ImageIndex) -> String {
        safe_name(self.sources[image].stem()).unwrap_or_else(|| self.fallback_name.clone())
    }

    fn finish(&mut self, pixels: DynamicImage) -> Arc<Image> {
        let mut image = Image::new(pixels);
        if image.frames() > 1 {
            image = Image::new(widened(&image.pixels));
        }
        self.pixels += image.pixel_count();
        Arc::new(image)
    }

    fn add(&mut self, wanted: String, lookup: TextureLookup) -> String {
        let mut name = wanted.clone();
        let number = self.next_numbers.entry(wanted.clone()).or_insert(1);
        while !self.taken_names.insert(name.clone()) {
            *number += 1;
            name = format!("{wanted}_{number}");
        }
        self.images.lookups.insert(name.clone(), lookup);
        name
    }
}

impl ImageSource {
    fn file_name(&self) -> &str {
        let (ImageSource::File(name) | ImageSource::Embedded { name, .. }) = self;
        name.rsplit(['/', '\\']).next().unwrap_or(name)
    }

    fn stem(&self) -> &str {
        let name = self.file_name();
        let is_extension =
            |ending: &str| ending.starts_with(char::is_alphabetic) && ending.len() <= 4;
        match name.rsplit_once('.') {
            Some((stem, ending)) if is_extension(ending) => stem,
            _ => name,
        }
    }
}

/// A name that means the same to a script, a URL and every file system, unless nothing is left of it.
pub fn safe_name(name: &str) -> Option<String> {
    let mut safe = String::new();
    // Decomposing a letter parts it from its accent.
    for character in name.nfkd().take(4 * LONGEST_NAME) {
        if character.is_ascii_alphanumeric() || character == '-' {
            safe.push(character.to_ascii_lowercase());
        } else if character.is_ascii() && !safe.ends_with('_') {
            safe.push('_');
        }
    }
    safe.truncate(LONGEST_NAME);
    let mut safe = safe.trim_matches(['_', '-']).to_owned();
    if is_reserved_name(&safe) {
        safe += "_image";
    }
    (!safe.is_empty()).then_some(safe)
}

/// Whether a name from a script or a zip can be that of a file, on Windows too.
pub fn is_file_name(stem: &str) -> bool {
    let is_forbidden = |letter: char| letter.is_control() || r#"<>:"|?*"#.contains(letter);
    let first_part = stem.split('.').next().unwrap_or_default();
    !first_part.is_empty() && !stem.contains(is_forbidden) && !is_reserved_name(first_part)
}

fn is_reserved_name(name: &str) -> bool {
    let name = name.trim_end().to_ascii_lowercase();
    let without_digit = name.strip_suffix(|last: char| last.is_ascii_digit());
    RESERVED_NAMES.contains(&name.as_str())
        || without_digit.is_some_and(|stem| PORT_NAMES.contains(&stem))
}

fn tinted(mut pixels: RgbImage, tint: Vec3) -> RgbImage {
    if tint != Vec3::ONE {
        for pixel in pixels.pixels_mut() {
            let color = Vec3::from(pixel.0.map(f32::from)) * tint;
            pixel.0 = color.round().as_u8vec3().to_array();
        }
    }
    pixels
}

fn alpha_of(image: &Image, cutoff: Option<u8>) -> GrayImage {
    let pixels = image.pixels.to_luma_alpha8();
    GrayImage::from_fn(pixels.width(), pixels.height(), |x, y| {
        let [_, alpha] = pixels.get_pixel(x, y).0;
        match cutoff {
            Some(cutoff) if alpha < cutoff => Luma([0]),
            Some(_) => Luma([u8::MAX]),
            None => Luma([alpha]),
        }
    })
}

/// A script plays an image that is a whole number of squares high as a film strip. UVs do not mind another width.
fn widened(pixels: &DynamicImage) -> DynamicImage {
    let height = pixels.height();
    let mut width = height;
    if height > LARGEST_SQUARE {
        let mut wider = pixels.width()..height;
        width = wider
            .find(|&width| !height.is_multiple_of(width))
            .unwrap_or(height);
    }
    pixels.resize_exact(width, height, FilterType::Triangle)
}

#[cfg(test)]
mod tests {
    use super::safe_name;

    #[test]
    fn names_are_safe_everywhere() {
        assert_eq!(safe_name("Tür #2 (alt)").as_deref(), Some("tur_2_alt"));
        assert_eq!(safe_name("COM1").as_deref(), Some("com1_image"));
        assert_eq!(safe_name("NULL").as_deref(), Some("null_image"));
        assert_eq!(safe_name("木目"), None);
    }
}
