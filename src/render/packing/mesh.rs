//! Vertices, indices and draw calls, as they are uploaded.

use super::vertex::{GpuVertex, Instance};
use crate::images::AlphaMode;
use crate::tree::{AddressMode, GeometrySampling, Sides, TexturePair};
use std::ops::Range;

/// The state that needs a draw call of its own. Batches are drawn in the order in which they sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Batch {
    pub alpha_mode: AlphaMode,
    pub sampling: GeometrySampling,
    pub sides: Sides,
    /// Only the images that were found.
    pub textures: TexturePair,
    pub address: AddressMode,
}

impl Batch {
    /// Untextured and blended, for overlays and guides.
    pub fn plain(sampling: GeometrySampling) -> Batch {
        Batch {
            alpha_mode: AlphaMode::Blended,
            sampling,
            sides: Sides::Both,
            textures: TexturePair::default(),
            address: AddressMode::Wrap,
        }
    }

    pub fn needs_sorting(&self) -> bool {
        self.alpha_mode == AlphaMode::Blended && self.sampling == GeometrySampling::Solid
    }
}

#[derive(Clone, Debug)]
pub struct Draw {
    pub batch: Batch,
    pub chunk: usize,
    pub indices: Range<u32>,
    pub instances: Range<u32>,
}

/// A vertex buffer and an index buffer that are small enough for any adapter.
#[derive(Debug, Default)]
pub struct Chunk {
    pub vertices: Vec<GpuVertex>,
    pub indices: Vec<u32>,
}

impl Chunk {
    /// Takes out the vertices that no index names.
    pub fn drop_unused_vertices(&mut self) {
        const UNUSED: u32 = u32::MAX;
        let mut new_indices = vec![UNUSED; self.vertices.len()];
        for &index in &self.indices {
            new_indices[index as usize] = index;
        }
        let mut kept = 0;
        for (old_index, new_index) in new_indices.iter_mut().enumerate() {
            if *new_index != UNUSED {
                self.vertices[kept] = self.vertices[old_index];
                *new_index = kept as u32;
                kept += 1;
            }
        }
        self.vertices.truncate(kept);
        for index in &mut self.indices {
            *index = new_indices[*index as usize];
        }
    }

    pub fn indices_of(&self, draw: &Draw) -> &[u32] {
        &self.indices[draw.indices.start as usize..draw.indices.end as usize]
    }
}

#[derive(Debug, Default)]
pub struct Mesh {
    pub chunks: Vec<Chunk>,
    pub instances: Vec<Instance>,
    pub draws: Vec<Draw>,
}

impl Mesh {
    /// The range of the default instance, with which every mesh starts.
    pub const NOT_INSTANCED: Range<u32> = 0..1;

    pub fn new() -> Mesh {
        Mesh {
            instances: vec![Instance::default()],
            ..Mesh::default()
        }
    }

    /// Adds a chunk that is drawn whole, with one call.
    pub fn add_chunk(&mut self, batch: Batch, chunk: Chunk) {
        self.draws.push(Draw {
            batch,
            chunk: self.chunks.len(),
            indices: 0..chunk.indices.len() as u32,
            instances: Mesh::NOT_INSTANCED,
        });
        self.chunks.push(chunk);
    }

    pub fn indices_of(&self, draw: &Draw) -> &[u32] {
        self.chunks[draw.chunk].indices_of(draw)
    }

    pub fn instances_of(&self, draw: &Draw) -> &[Instance] {
        &self.instances[draw.instances.start as usize..draw.instances.end as usize]
    }
}
