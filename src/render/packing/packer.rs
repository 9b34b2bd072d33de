//! Turns faces into vertices and indices.

use super::mesh::{Batch, Chunk, Draw};
use super::vertex::{GpuVertex, PackedMaterial, Role, pack_light, pack_normal};
use crate::scene::{Scene, VertexNormals};
use crate::tree::{FaceId, GeometrySampling, VertexId};
use foldhash::HashMap;
use glam::Vec3;
use std::mem;

/// With these, no buffer is larger than half of the 256 MiB that every adapter allows.
const MAX_CHUNK_VERTICES: usize = 2 << 20;
const MAX_CHUNK_INDICES: usize = 24 << 20;
/// A vertex inside a mesh is a corner of six triangles, on average.
const INDICES_PER_VERTEX: usize = 6;
/// The cosine of about a degree. A polygon whose triangles all face within that of its normal counts as flat.
const FLAT_COSINE: f64 = 0.9998;
/// The two triangles of a point's square, which share the diagonal from corner 1 to corner 2.
const POINT_INDICES: [u32; 6] = [0, 1, 2, 2, 1, 3];

/// Which normals a face is lit by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Normals {
    /// It is an overlay, which has neither light nor vertex colours.
    None,
    Facet,
    Smooth,
}

/// How one face is drawn.
#[derive(Clone, Copy, Debug)]
pub struct FaceStyle {
    pub batch: Batch,
    pub material: PackedMaterial,
    pub normals: Normals,
}

pub struct Packer<'a> {
    scene: &'a Scene,
    normals: VertexNormals<'a>,
    full_chunks: Vec<Chunk>,
    chunk: Chunk,
    /// The batch of the last face. Its indices are kept out of the map, since the next face is likely to share it.
    batch: Batch,
    batch_indices: Vec<u32>,
    other_indices: HashMap<Batch, Vec<u32>>,
    /// The indices of this chunk, including those that are still listed by batch.
    index_count: usize,
    draws: Vec<Draw>,
    /// For each of the scene's vertices, its latest index in this chunk plus one. Zero means that it has none, so
    /// the parts of this table that are never used take no memory.
    packed_indices: Vec<u32>,
    /// Vertices before this one belong to another node, and cannot be shared.
    first_vertex_of_node: u32,
    slot: u32,
}

impl<'a> Packer<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Packer {
            scene,
            normals: scene.vertex_normals(),
            full_chunks: Vec::new(),
            chunk: Chunk::default(),
            batch: Batch::plain(GeometrySampling::Solid),
            batch_indices: Vec::new(),
            other_indices: HashMap::default(),
            index_count: 0,
            draws: Vec::new(),
            packed_indices: Vec::new(),
            first_vertex_of_node: 0,
            slot: 0,
        }
    }

    /// The vertices from here on have this slot.
    pub fn begin_node(&mut self, slot: u32) {
        self.slot = slot;
        self.first_vertex_of_node = self.next_index();
    }

    #[inline]
    pub fn add_face(&mut self, face: FaceId, style: &FaceStyle) {
        let scene = self.scene;
        let geometry = scene.geometry();
        self.select_batch(style.batch);
        let face_normal = self
            .needs_face_normal(face, style)
            .then(|| pack_normal(geometry.face_normal(face)));
        match style.batch.sampling {
            GeometrySampling::Solid => {
                for corners in scene.triangles(face) {
                    self.add_primitive(corners, style, face_normal);
                }
            }
            GeometrySampling::Wireframe => {
                for ends in geometry.edges(face) {
                    self.add_primitive(ends, style, face_normal);
                }
            }
            GeometrySampling::Pointcloud => {
                for &corner in geometry.corners(face) {
                    let centre = self.vertex(corner, style, face_normal);
                    let square =
                        [0, 1, 2, 3].map(|index| centre.with_role(Role::PointCorner(index)));
                    self.add_unshared(&square, &POINT_INDICES);
                }
            }
        }
    }

    /// Adds a triangle whose corners are put in other positions than their own.
    pub fn add_moved_triangle(&mut self, corners: [(VertexId, Vec3); 3], style: &FaceStyle) {
        self.select_batch(style.batch);
        let vertices = corners.map(|(id, position)| GpuVertex {
            position,
            ..self.vertex(id, style, None)
        });
        self.add_unshared(&vertices, &[0, 1, 2]);
    }

    /// Adds a line that stands on the middle of a face.
    pub fn add_normal_line(&mut self, face: FaceId, material: PackedMaterial) {
        let geometry = self.scene.geometry();
        let corners = geometry.corners(face);
        let mut centre = Vec3::ZERO;
        for &corner in corners {
            centre += geometry.position(corner) / corners.len() as f32;
        }
        let foot = GpuVertex {
            position: centre,
            normal: pack_normal(geometry.face_normal(face)),
            slot: self.slot,
            material,
            ..GpuVertex::default()
        };
        self.select_batch(Batch::plain(GeometrySampling::Wireframe));
        self.add_unshared(&[foot, foot.with_role(Role::NormalTip)], &[0, 1]);
    }

    /// The draws of all faces since the last call. They have no instances yet.
    pub fn take_draws(&mut self) -> Vec<Draw> {
        self.flush_indices();
        mem::take(&mut self.draws)
    }

    pub fn into_chunks(mut self) -> Vec<Chunk> {
        self.full_chunks.push(self.chunk);
        self.full_chunks
    }

    /// The shader works out a flat face's normal by itself, which lets neighbouring faces share their vertices.
    #[inline]
    fn needs_face_normal(&self, face: FaceId, style: &FaceStyle) -> bool {
        let geometry = self.scene.geometry();
        match style.normals {
            Normals::None => false,
            Normals::Smooth => {
                let mut corners = geometry.corners(face).iter();
                corners.any(|&corner| self.normals.get(corner).is_none())
            }
            Normals::Facet => style.batch.sampling != GeometrySampling::Solid || self.is_bent(face),
        }
    }

    #[inline]
    fn is_bent(&self, face: FaceId) -> bool {
        let geometry = self.scene.geometry();
        if geometry.corners(face).len() <= 3 {
            return false;
        }
        let face_normal = geometry.face_normal(face).as_dvec3();
        self.scene.triangles(face).any(|corners| {
            let area_normal = geometry.area_normal(corners);
            area_normal.dot(face_normal) < FLAT_COSINE * area_normal.length()
        })
    }

    #[inline]
    fn select_batch(&mut self, batch: Batch) {
        if self.batch == batch {
            return;
        }
        let indices = self.other_indices.remove(&batch).unwrap_or_default();
        let previous_indices = mem::replace(&mut self.batch_indices, indices);
        self.other_indices.insert(self.batch, previous_indices);
        self.batch = batch;
    }

    #[inline]
    fn next_index(&self) -> u32 {
        self.chunk.vertices.len() as u32
    }

    #[inline]
    fn vertex(&self, id: VertexId, style: &FaceStyle, face_normal: Option<[i16; 4]>) -> GpuVertex {
        let geometry = self.scene.geometry();
        let mut vertex = GpuVertex {
            position: geometry.position(id),
            uv: geometry.vertices[id].uv,
            normal: face_normal.unwrap_or_default(),
            prelight: [0; 4],
            slot: self.slot,
            material: self.material_at(id, style),
        };
        if style.normals == Normals::Smooth
            && let Some(normal) = self.normals.get(id)
        {
            vertex.normal = pack_normal(normal);
        }
        // Few vertices have prelight, and converting to half floats is slow.
        let prelight = geometry.prelight(id);
        if prelight != Vec3::ZERO {
            vertex.prelight = pack_light(prelight.extend(0.0));
        }
        vertex
    }

    #[inline]
    fn material_at(&self, id: VertexId, style: &FaceStyle) -> PackedMaterial {
        match self.scene.geometry().colors.get(id.index()) {
            Some(&color) if style.normals != Normals::None => style.material.tinted(color),
            _ => style.material,
        }
    }

    /// Adds a line or a triangle. It shares vertices with its neighbours, unless they must carry its face's normal.
    #[inline]
    fn add_primitive<const N: usize>(
        &mut self,
        corners: [VertexId; N],
        style: &FaceStyle,
        face_normal: Option<[i16; 4]>,
    ) {
        self.reserve_indices(N);
        for corner in corners {
            let index = if face_normal.is_some() {
                self.push_vertex(self.vertex(corner, style, face_normal))
            } else {
                self.shared_index(corner, style)
            };
            self.batch_indices.push(index);
        }
    }

    #[inline]
    fn shared_index(&mut self, id: VertexId, style: &FaceStyle) -> u32 {
        if self.packed_indices.is_empty() {
            self.start_sharing();
        }
        if let Some(index) = self.packed_indices[id.index()].checked_sub(1)
            && index >= self.first_vertex_of_node
            && self.chunk.vertices[index as usize].material == self.material_at(id, style)
        {
            return index;
        }
        let index = self.push_vertex(self.vertex(id, style, None));
        self.packed_indices[id.index()] = index + 1;
        index
    }

    /// Makes room for one copy of each vertex, and for its indices. A system that refuses may still have enough.
    #[cold]
    fn start_sharing(&mut self) {
        let count = self.scene.geometry().vertices.len();
        self.packed_indices = vec![0; count];
        _ = self
            .chunk
            .vertices
            .try_reserve(count.min(MAX_CHUNK_VERTICES));
        let index_count = count * INDICES_PER_VERTEX;
        _ = self
            .batch_indices
            .try_reserve(index_count.min(MAX_CHUNK_INDICES));
    }

    #[inline]
    fn push_vertex(&mut self, vertex: GpuVertex) -> u32 {
        let index = self.next_index();
        self.chunk.vertices.push(vertex);
        index
    }

    fn add_unshared(&mut self, vertices: &[GpuVertex], indices: &[u32]) {
        self.reserve_indices(indices.len());
        let first = self.next_index();
        self.chunk.vertices.extend_from_slice(vertices);
        self.batch_indices
            .extend(indices.iter().map(|index| first + index));
    }

    /// Starts a new chunk if this one is full.
    #[inline]
    fn reserve_indices(&mut self, count: usize) {
        if self.chunk.vertices.len() >= MAX_CHUNK_VERTICES || self.index_count >= MAX_CHUNK_INDICES
        {
            self.flush_indices();
            self.full_chunks.push(mem::take(&mut self.chunk));
            self.packed_indices = Vec::new();
            self.first_vertex_of_node = 0;
            self.index_count = 0;
        }
        self.index_count += count;
    }

    /// Moves each batch's indices into the chunk, and makes a draw of them.
    fn flush_indices(&mut self) {
        let mut batches: Vec<(Batch, Vec<u32>)> = self.other_indices.drain().collect();
        batches.push((self.batch, mem::take(&mut self.batch_indices)));
        batches.retain(|(_, indices)| !indices.is_empty());
        batches.sort_by_key(|&(batch, _)| batch);
        for (batch, indices) in batches {
            let start = self.chunk.indices.len() as u32;
            if start == 0 {
                // Most large models have one batch, whose indices thus need no copy.
                self.chunk.indices = indices;
            } else {
                self.chunk.indices.extend(indices);
            }
            self.draws.push(Draw {
                batch,
                chunk: self.full_chunks.len(),
                indices: start..self.chunk.indices.len() as u32,
                instances: 0..0,
            });
        }
    }
}
