//! Writes a model as one self-contained binary glTF file.
//!
//! [`nodes`] writes the hierarchy and asks [`meshes`] for each node's mesh. For an avatar, [`skin`] takes its place, with
//! the bones that [`armature`] works out. Either gives back a [`rig`], the nodes that can move, for which [`animation`]
//! writes the sequences. All of them add their objects and bytes to one [`Container`].

mod animation;
mod armature;
mod array;
mod buffer;
mod container;
mod decompose;
mod extras;
mod glb;
mod labels;
mod materials;
mod meshes;
mod nodes;
mod notes;
mod primitives;
mod rig;
mod skin;
mod split;
mod textures;
mod vertices;

#[cfg(feature = "viewer")]
pub use glb::is_own_glb;
#[cfg(feature = "viewer")]
pub use labels::DistinctNames;
pub use notes::ExportNote;

use crate::images::FilmStrips;
use crate::model::Model;
use crate::seq::Sequence;
use animation::MovingParts;
use armature::Armature;
use container::Container;
use meshes::MeshWriter;
use nodes::NodeWriter;

/// How a model is exported.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ExportOptions<'a> {
    /// Metres to a unit, above 0. The default is 10 for RWX and 1 for XPGL.
    pub scale: Option<f32>,
    /// An animation to write with the model.
    pub sequence: Option<&'a Sequence>,
    /// What to call that animation.
    pub sequence_name: Option<&'a str>,
    /// Writes a film strip as one tall image, in place of its first frame.
    pub whole_film_strips: bool,
    /// More animations, each with its name. They are written after [`ExportOptions::sequence`].
    pub named_sequences: &'a [(&'a str, &'a Sequence)],
    /// Leaves out the animations' travel along the ground, as a game engine wants that moves the avatar itself.
    pub in_place: bool,
    /// The positions among [`Model::nodes`] of the nodes whose own faces are left out.
    pub hidden_nodes: &'a [usize],
}

impl<'a> ExportOptions<'a> {
    fn all_sequences(&self) -> impl Iterator<Item = (Option<&'a str>, &'a Sequence)> {
        let first = self.sequence.map(|sequence| (self.sequence_name, sequence));
        let others = self.named_sequences.iter();
        let others = others.map(|&(name, sequence)| (Some(name), sequence));
        first.into_iter().chain(others)
    }
}

/// Why a model cannot be written as glTF.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The scale carries a position beyond the range of numbers.
    #[error("the model's positions overflow at this scale; use a smaller one")]
    Overflow,
    /// The file would be past the format's own limit.
    #[error("the model needs more than the 4 GiB that a .glb file can hold; split it")]
    TooLarge,
    /// The system has no memory for the file.
    #[error("there is not enough memory for the export; split the model")]
    OutOfMemory,
    /// A texture cannot be encoded.
    #[error("a texture cannot be encoded: {0}")]
    Image(String),
}

impl From<std::collections::TryReserveError> for ExportError {
    fn from(_: std::collections::TryReserveError) -> Self {
        ExportError::OutOfMemory
    }
}

impl Model {
    /// The bytes of a `.glb` file with the model's hierarchy, meshes, materials and textures.
    ///
    /// [`Model::export_notes`] tells what the file lacks.
    pub fn to_glb(&self, options: &ExportOptions<'_>) -> Result<Vec<u8>, ExportError> {
        let default_scale = self.format.metres_per_unit().unwrap_or(1.0) as f32;
        let scale = options.scale.unwrap_or(default_scale);
        let film_strips = if options.whole_film_strips {
            FilmStrips::Off
        } else {
            FilmStrips::Play
        };

        let mut container = Container::default();
        let mut meshes = MeshWriter::new(self, scale, film_strips, options.hidden_nodes);
        let armature = if self.scene.is_avatar() {
            Armature::build(&self.scene)
        } else {
            None
        };
        let rig = match armature {
            Some(armature) => {
                skin::write(&self.scene, &armature, scale, &mut meshes, &mut container)?
            }
            None => {
                let moving_tags = MovingParts::of(options).rotated_tags;
                NodeWriter::new(&self.scene, scale, moving_tags)
                    .write(&mut meshes, &mut container)?
            }
        };
        meshes.write_images(&mut container)?;
        animation::write_all(options, &rig, &mut container)?;
        container.into_glb()
    }
}
