//! A loaded model.

use super::skin::{Films, Skin};
use super::textures::Lookup;
use crate::math::Bounds;
use crate::problem::{Code, Problems};
use crate::scene::{Moment, Scene, advice};
use crate::source::Sources;
use crate::tree::{Counts, List, TextureId, TexturePair};
use crate::xpgl::Header;
use std::path::PathBuf;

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
    pub(crate) textures: List<TextureId, Lookup>,
    pub(crate) problems: Problems,
    #[cfg_attr(not(feature = "viewer"), expect(dead_code, reason = "only the window watches files"))]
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
        self.scene.solid_triangles(&self.scene.pose(moment)).map(|corners| corners.map(Into::into)).collect()
    }

    /// The names of the textures and masks that were not found.
    pub fn missing_textures(&self) -> impl Iterator<Item = &str> {
        let missing = self.textures.entries().filter(|(_, lookup)| lookup.code() == Some(Code::MissingTexture));
        missing.map(|(id, _)| self.scene.tree.textures[id].name.as_str())
    }

    /// The images of a material, if either was found.
    pub(crate) fn skin(&self, textures: TexturePair, films: Films) -> Option<Skin<'_>> {
        let [image, mask] = [textures.image, textures.mask].map(|id| self.textures[id?].picture());
        let films = if self.format == Format::Rwx { films } else { Films::Off };
        (image.is_some() || mask.is_some()).then_some(Skin { image, mask, films })
    }
}
