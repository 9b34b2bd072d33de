//! Writes a model as one self-contained binary glTF file.
//!
//! [`nodes`] writes the hierarchy, asks [`meshes`] for each node's mesh, and gives back a rig: the nodes that can
//! move. [`animation`] writes a sequence for that rig. All of them add their objects and bytes to one [`Container`].

mod animation;
mod container;
mod decompose;
mod glb;
mod materials;
mod meshes;
mod nodes;
mod notes;
mod textures;
mod vertices;

#[cfg(feature = "viewer")]
pub use glb::is_own_glb;
pub use notes::ExportNote;

use crate::images::FilmStrips;
use crate::model::Model;
use crate::seq::Sequence;
use container::Container;
use materials::MaterialWriter;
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
        let materials = MaterialWriter::new(self, film_strips);
        let meshes = MeshWriter::new(&self.scene, scale, materials);
        let nodes = NodeWriter::new(&self.scene, scale, options.sequence, meshes);
        let rig = nodes.write(&mut container)?;
        if let Some(sequence) = options.sequence {
            animation::write(sequence, options.sequence_name, &rig, &mut container)?;
        }
        container.into_glb(rig.root)
    }
}
