//! A loaded model. Nothing here opens a file.

mod format;
mod imported_format;
mod material;
mod mesh;
mod node;
mod provenance;
mod texture_lookup;

pub use format::{Format, RWX_METRES_PER_UNIT};
pub use imported_format::ImportedFormat;
pub use material::{ImageId, MeshMaterial, MeshTexture, Wrap};
pub use mesh::{Mesh, MeshId, MeshVertex, Topology};
pub use node::ModelNode;
pub use provenance::{Provenance, SourceAddress};
pub use texture_lookup::TextureLookup;

use crate::images::{FilmStrips, MaskedTexture};
use crate::math::Bounds;
use crate::problem::{Code, Problems};
use crate::scene::{Moment, Scene, advice};
use crate::source::Sources;
use crate::tree::{Counts, Material, MaterialId, TextureId, TexturePair};
use index_vec::IndexVec;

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
            Format::Rwx => {
                let images = self.textures.iter().map(TextureLookup::image).collect();
                advice::advise(&self.scene, &self.sources, &images)
            }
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
        let image = textures.image.and_then(|id| self.textures[id].image());
        let mask = textures.mask.and_then(|id| self.textures[id].image());
        if image.is_none() && mask.is_none() {
            return None;
        }
        let films = match self.format {
            Format::Rwx => films,
            Format::Xpgl(_) => FilmStrips::Off,
        };
        Some(MaskedTexture { image, mask, films })
    }

    /// The name by which a texture was looked for.
    pub(crate) fn texture_name(&self, texture: TextureId) -> String {
        self.scene.tree.textures[texture].name.clone()
    }

    /// Whether an image lies in a zip that the password, if one was given, does not open.
    pub(crate) fn has_locked_textures(&self) -> bool {
        self.textures.iter().any(TextureLookup::is_locked)
    }
}
