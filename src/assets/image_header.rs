//! Looks at image files by themselves, apart from any model.

use super::fetch;
use super::file_ref::{Contents, FileRef};
use super::folders::TEXTURE_FOLDER;
use super::loader::Loader;
use super::query::ImageRole;
use crate::{images, limits};
use std::path::{Path, PathBuf};

pub struct ImageHeader {
    /// Its width and height, unless it is damaged or locked.
    pub pixels: Option<[u32; 2]>,
    /// Whether it has the mark of a picture that this program wrote.
    pub is_own_picture: bool,
}

impl Loader {
    /// Looks at an image, plain or zipped. `None` is for a zip that holds a model, or no image.
    pub(crate) fn image_header(&self, path: &Path) -> Option<ImageHeader> {
        let bytes = self.image_bytes(path)?;
        Some(ImageHeader {
            pixels: images::claimed_size(&bytes).ok().map(Into::into),
            is_own_picture: images::is_own_picture(&bytes),
        })
    }

    /// Decodes an image that no model asks for, if it can be read.
    pub(crate) fn read_image(&self, path: &Path) -> Option<images::Image> {
        images::Image::decode(&self.image_bytes(path)?).ok()
    }

    /// A file that cannot be read has no bytes.
    fn image_bytes(&self, path: &Path) -> Option<Vec<u8>> {
        let file = FileRef::File(path.to_owned());
        let bytes = match file.open(&self.options, limits::FILE_BYTES) {
            Ok(Contents::Bytes(bytes)) => Ok(bytes),
            Ok(Contents::Archive(archive)) if archive.scripts.is_empty() => {
                let entries = fetch::image_entries(&archive, ImageRole::Texture);
                entries.first()?.read(&self.options, limits::FILE_BYTES)
            }
            Ok(Contents::Archive(_)) => return None,
            Err(problem) => Err(problem),
        };
        Some(bytes.unwrap_or_default())
    }

    /// Where the models of a folder look for images, besides that folder and their own zips.
    pub(crate) fn texture_folders_of(&self, model_folder: &Path) -> Vec<PathBuf> {
        let mut folders = self.companion_folders(model_folder, TEXTURE_FOLDER);
        folders.extend_from_slice(&self.options.texture_folders);
        folders
    }
}
