//! A loaded model.

use crate::assets::TextureLookup;
use crate::assets::{collection, names, search_path};
use crate::images::{FilmStrips, MaskedTexture};
use crate::math::Bounds;
use crate::problem::{Code, Problems};
use crate::scene::{Moment, Scene, advice};
use crate::source::Sources;
use crate::text::{Quoted, rounded};
use crate::tree::{Counts, Material, MaterialId, TextureId, TexturePair};
use crate::xpgl::Header;
use glam::DVec3;
use index_vec::IndexVec;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq)]
pub enum Format {
    Rwx,
    /// With its header, unless that is bad.
    Xpgl(Option<Header>),
}

impl Format {
    /// Active Worlds draws one unit as ten metres. XPGL has no scale.
    pub fn metres_per_unit(&self) -> Option<f64> {
        (*self == Format::Rwx).then_some(10.0)
    }

    /// A width, height and depth in units, and in metres where the format has them.
    pub fn describe_size(&self, size: DVec3) -> String {
        let sides = |scale: f64| (size * scale).to_array().map(rounded).join(" × ");
        match self.metres_per_unit() {
            Some(scale) => format!("{} units ({} m)", sides(1.0), sides(scale)),
            None => format!("{} units", sides(1.0)),
        }
    }
}

/// The files and folders that a load looked at.
#[derive(Clone, Debug, Default)]
pub struct Provenance {
    /// For each source, its file if a text editor can open that.
    pub editable: Vec<Option<PathBuf>>,
    /// The folders searched for textures and includes.
    pub folders: Vec<PathBuf>,
    /// The names of the scripts that were to be included.
    pub includes: Vec<String>,
    /// The model's entry in its zip, if it has one.
    pub entry: Option<String>,
    /// All models in that zip.
    pub entries: Vec<String>,
}

/// A model with its textures, and all that is wrong with it.
#[derive(Debug)]
pub struct Model {
    pub(crate) sources: Sources,
    pub(crate) scene: Scene,
    pub(crate) format: Format,
    pub(crate) textures: IndexVec<TextureId, TextureLookup>,
    pub(crate) problems: Problems,
    pub(crate) provenance: Provenance,
}

impl Model {
    /// What is wrong with it.
    pub fn problems(&self) -> &Problems {
        &self.problems
    }

    /// Notes on things that are valid but probably not meant. They take about as long to work out as the load took.
    pub fn advice(&self) -> Problems {
        match self.format {
            Format::Rwx => advice::advise(&self.scene, &self.sources),
            Format::Xpgl(_) => Problems::default(),
        }
    }

    /// How much it draws, with instances expanded.
    pub fn counts(&self) -> Counts {
        self.scene.counts
    }

    /// The exact box around all that it draws, at rest or at a moment of an animation, in the file's units.
    pub fn bounds(&self, moment: Option<Moment<'_>>) -> Option<Bounds> {
        self.scene.bounds(&self.scene.pose(moment))
    }

    /// The area of its solid triangles.
    pub fn area(&self, moment: Option<Moment<'_>>) -> f64 {
        self.scene.area(&self.scene.pose(moment))
    }

    /// The corners of its solid triangles, counter-clockwise from the front.
    pub fn triangles(&self, moment: Option<Moment<'_>>) -> Vec<[[f64; 3]; 3]> {
        self.scene
            .solid_triangles(&self.scene.pose(moment))
            .map(|corners| corners.map(Into::into))
            .collect()
    }

    /// The names of the textures and masks that were not found.
    pub fn missing_textures(&self) -> impl Iterator<Item = &str> {
        let missing = self
            .textures
            .iter_enumerated()
            .filter(|(_, lookup)| lookup.code() == Some(Code::MissingTexture));
        missing.map(|(id, _)| self.scene.tree.textures[id].name.as_str())
    }

    #[doc(hidden)]
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// A material as it is drawn and exported.
    ///
    /// An unlit texture hides the colour and the surface, so scripts leave them black. If that texture is missing,
    /// the defaults take their place.
    pub(crate) fn shown_material(&self, id: MaterialId) -> Material {
        let mut material = self.scene.tree.materials[id];
        let is_missing = |texture: TextureId| self.textures[texture].image().is_none();
        if !material.lit_texture && material.textures.image.is_some_and(is_missing) {
            let default = Material::default();
            material.color = default.color;
            material.surface = default.surface;
        }
        material
    }

    /// The images of a material, if either was found.
    pub(crate) fn masked_texture(
        &self,
        textures: TexturePair,
        films: FilmStrips,
    ) -> Option<MaskedTexture<'_>> {
        let [image, mask] = [textures.image, textures.mask].map(|id| self.textures[id?].image());
        let films = if self.format == Format::Rwx {
            films
        } else {
            FilmStrips::Off
        };
        (image.is_some() || mask.is_some()).then_some(MaskedTexture { image, mask, films })
    }
}

/// Why a file must not be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OutputConflict {
    #[error("it has the name of a model, and no model is ever written over; choose another name")]
    Model,
    #[error("the model would take it for its texture {}, or does already; choose another name or folder", Quoted(.0))]
    Texture(String),
}

impl Model {
    /// Makes sure that a file written at `path` neither replaces one of this model's files nor becomes one.
    #[doc(hidden)]
    pub fn check_output(&self, path: &Path) -> Result<(), OutputConflict> {
        let (output, output_folder) = (
            search_path::resolved(path),
            search_path::resolved(search_path::folder_of(path)),
        );
        let is_output = |file: &Path| search_path::resolved(file) == output;
        if collection::may_be_model(path)
            || self
                .provenance
                .editable
                .iter()
                .flatten()
                .any(|own| is_output(own))
        {
            return Err(OutputConflict::Model);
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_searched = self
            .provenance
            .folders
            .iter()
            .any(|folder| search_path::resolved(folder) == output_folder);
        for (id, lookup) in self.textures.iter_enumerated() {
            let wanted = self.texture_name(id);
            let is_its_file = lookup.file().is_some_and(|file| is_output(Path::new(file)));
            let spellings = names::spellings(&wanted, names::IMAGE_EXTENSIONS.iter().copied());
            if is_its_file
                || (is_searched
                    && spellings
                        .iter()
                        .any(|own| own.to_lowercase() == name.to_lowercase()))
            {
                return Err(OutputConflict::Texture(wanted));
            }
        }
        Ok(())
    }

    /// The name by which a texture is looked for. XPGL names none, and takes an image of its own stem.
    pub(crate) fn texture_name(&self, texture: TextureId) -> String {
        match self.format {
            Format::Rwx => self.scene.tree.textures[texture].name.clone(),
            Format::Xpgl(_) => format!("{}.png", names::stem(&self.sources.main().name)),
        }
    }
}
