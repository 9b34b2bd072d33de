//! The pictures of the site: a JPEG of each model, and a small PNG of each texture.

use super::{CatalogError, Request};
use crate::assets::Loader;
use crate::camera::SnapshotOptions;
use crate::collection::parallel::map_in_parallel;
use crate::collection::{TextureEntry, TextureUsage};
use crate::images::Image;
use crate::model::Model;
use crate::output::{self, Overwrite, PictureFormat};
use crate::render::OffscreenRenderer;
use foldhash::HashSet;
use image::RgbaImage;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// `site/cards.js` knows this name too.
const FOLDER: &str = "thumbnails";
/// About twice the size of a card, for screens with small pixels.
pub const MODEL_SIZE: [u32; 2] = [320, 320];
/// Enough to recognise a texture, and too little to stand in for it.
const TEXTURE_SIDE: u32 = 96;
/// Of a tall image, such as a film strip, only the top is shown: up to this many times its width.
const TALLEST_TEXTURE: u32 = 2;
const ID_DIGITS: usize = 16;

/// Names a model or a texture in links and in file names. Unlike its own name, this is safe in both, and it is no
/// name that a script would ask for.
#[derive(serde::Serialize)]
pub struct Id(String);

impl Id {
    pub fn of(key: impl Hash) -> Id {
        let mut hasher = DefaultHasher::new();
        key.hash(&mut hasher);
        Id(format!("{:0ID_DIGITS$x}", hasher.finish()))
    }

    fn is_valid(text: &str) -> bool {
        text.len() == ID_DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit())
    }
}

pub struct ThumbnailFiles<'a> {
    folder: PathBuf,
    overwrite: Overwrite,
    snapshot: SnapshotOptions<'a>,
    renderer: &'a OffscreenRenderer,
    /// The files of this run, from the moment that a thread starts on them.
    claimed: Mutex<HashSet<PathBuf>>,
}

impl<'a> ThumbnailFiles<'a> {
    pub fn new(request: &Request<'a>, renderer: &'a OffscreenRenderer) -> Self {
        ThumbnailFiles {
            folder: request.site.join(FOLDER),
            overwrite: request.overwrite,
            snapshot: SnapshotOptions {
                size: MODEL_SIZE,
                ..request.snapshot
            },
            renderer,
            claimed: Mutex::default(),
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Writes the picture of a model, and those of its textures that no other model has brought.
    pub fn write(&self, model: &Model, id: &Id) -> Result<(), CatalogError> {
        if let Some(path) = self.claim(id, PictureFormat::Jpeg) {
            let picture = self.renderer.take(self.snapshot.prepare(model))?;
            self.save(&path, &picture, PictureFormat::Jpeg)?;
        }
        for lookup in model.textures.iter() {
            if let Some(file) = lookup.file()
                && let Some(image) = lookup.image()
            {
                self.write_texture(file, image)?;
            }
        }
        Ok(())
    }

    /// Writes the pictures of the images that no model has loaded.
    pub fn write_spare_textures(
        &self,
        textures: &[TextureEntry],
        loader: &Loader,
    ) -> Result<(), CatalogError> {
        let write_if_spare = |texture: &TextureEntry| {
            if matches!(texture.usage, TextureUsage::Unused | TextureUsage::Shadowed)
                && let Some(file) = &texture.file
                && let Ok(Some(image)) = crate::panics::catch(|| loader.read_image(Path::new(file)))
            {
                return self.write_texture(file, &image);
            }
            Ok(())
        };
        map_in_parallel(textures, write_if_spare)
            .into_iter()
            .collect()
    }

    /// Removes the thumbnails of models that have gone, so that they are not published. Other files stay.
    pub fn remove_stale(&self) {
        let Ok(entries) = self.folder.read_dir() else {
            return;
        };
        let claimed = self.lock_claimed();
        for entry in entries.flatten() {
            let path = entry.path();
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            if Id::is_valid(&stem) && !claimed.contains(&path) {
                output::remove_own_output(&path);
            }
        }
    }

    fn write_texture(&self, file: &str, image: &Image) -> Result<(), CatalogError> {
        match self.claim(&Id::of(file), PictureFormat::Png) {
            Some(path) => self.save(&path, &shrink(image), PictureFormat::Png),
            None => Ok(()),
        }
    }

    /// The path of a thumbnail, unless it has been claimed before.
    fn claim(&self, Id(id): &Id, format: PictureFormat) -> Option<PathBuf> {
        let path = self.folder.join(id).with_extension(format.extension());
        self.lock_claimed().insert(path.clone()).then_some(path)
    }

    fn lock_claimed(&self) -> MutexGuard<'_, HashSet<PathBuf>> {
        self.claimed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn save(
        &self,
        path: &Path,
        picture: &RgbaImage,
        format: PictureFormat,
    ) -> Result<(), CatalogError> {
        output::encode_picture(picture, format)
            .and_then(|bytes| output::write(path, &bytes, self.overwrite))
            .map_err(|error| CatalogError::not_written(path, error))
    }
}

fn shrink(image: &Image) -> RgbaImage {
    let width = image.pixels.width();
    let tallest = width.saturating_mul(TALLEST_TEXTURE);
    let top;
    let mut shown = &image.pixels;
    if shown.height() > tallest {
        top = shown.crop_imm(0, 0, width, tallest);
        shown = &top;
    }
    if width.max(shown.height()) <= TEXTURE_SIDE {
        return shown.to_rgba8();
    }
    shown.thumbnail(TEXTURE_SIDE, TEXTURE_SIDE).into_rgba8()
}
