//! Turns faces into vertices and indices, in chunks that any adapter takes.

use super::vertex::{Instance, PackedMaterial, Role, Vertex, direction, halves};
use crate::images::AlphaMode;
use crate::scene::Scene;
use crate::tree::{AddressMode, FaceId, GeometrySampling, Sides, TexturePair, VertexId};
use foldhash::HashMap;
use glam::Vec3;
use std::ops::Range;

/// With these, no buffer is larger than half of the 256 MiB that every adapter allows.
const CHUNK_VERTICES: usize = 2 << 20;
const CHUNK_INDICES: usize = 24 << 20;
/// A polygon whose triangles all lie within about a degree of its normal can be lit triangle by triangle.
const FLAT: f64 = 0.9998;

/// All that needs a draw call of its own. The order is the order of drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Batch {
    pub coverage: AlphaMode,
    pub sampling: GeometrySampling,
    pub sides: Sides,
    /// Only images that were found.
    pub textures: TexturePair,
    pub address: AddressMode,
}

impl Batch {
    /// For what is laid over the model.
    pub fn plain(sampling: GeometrySampling) -> Batch {
        let (textures, address) = (TexturePair::default(), AddressMode::Wrap);
        Batch {
            coverage: AlphaMode::Blended,
            sampling,
            sides: Sides::Both,
            textures,
            address,
        }
    }

    pub fn needs_sorting(&self) -> bool {
        self.coverage == AlphaMode::Blended && self.sampling == GeometrySampling::Solid
    }
}

/// What a face's vertices get for normals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Normals {
    None,
    Facet,
    Smooth,
}

/// How one face is drawn.
#[derive(Clone, Copy, Debug)]
pub struct FaceStyle {
    pub batch: Batch,
    pub paint: PackedMaterial,
    pub normals: Normals,
}

#[derive(Clone, Debug)]
pub struct Draw {
    pub batch: Batch,
    pub chunk: usize,
    pub indices: Range<u32>,
    pub instances: Range<u32>,
}

#[derive(Debug, Default)]
pub struct Chunk {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

#[derive(Debug, Default)]
pub struct Mesh {
    pub chunks: Vec<Chunk>,
    pub instances: Vec<Instance>,
    pub draws: Vec<Draw>,
}

pub struct Packer<'a> {
    scene: &'a Scene,
    chunks: Vec<Chunk>,
    chunk: Chunk,
    /// Indices that are not in the chunk yet: those of the latest batch, and of the others.
    latest: (Batch, Vec<u32>),
    others: HashMap<Batch, Vec<u32>>,
    index_count: usize,
    sealed: Vec<Draw>,
    /// Where each of the scene's vertices was last put. Places before `floor` are not to be shared.
    placed: Vec<u32>,
    floor: u32,
    slot: u32,
}

impl<'a> Packer<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Packer {
            scene,
            chunks: Vec::new(),
            chunk: Chunk::default(),
            latest: (Batch::plain(GeometrySampling::Solid), Vec::new()),
            others: HashMap::default(),
            index_count: 0,
            sealed: Vec::new(),
            placed: Vec::new(),
            floor: 0,
            slot: 0,
        }
    }

    /// The faces from here on belong to the node with this index, plus that of the instance that draws them.
    pub fn begin(&mut self, slot: u32) {
        (self.slot, self.floor) = (slot, self.chunk.vertices.len() as u32);
    }

    #[inline]
    pub fn face(&mut self, face: FaceId, finish: &FaceStyle) {
        let (scene, geometry) = (self.scene, self.scene.geometry());
        self.select(finish.batch);
        let own_normal = match finish.normals {
            Normals::None => false,
            Normals::Smooth => geometry
                .corners(face)
                .iter()
                .any(|&corner| geometry.normal(corner).is_none()),
            Normals::Facet => {
                finish.batch.sampling != GeometrySampling::Solid || self.is_bent(face)
            }
        };
        let own_normal = own_normal.then(|| direction(geometry.face_normal(face)));
        match finish.batch.sampling {
            GeometrySampling::Solid => scene
                .triangles(face)
                .for_each(|corners| self.element(corners, finish, own_normal)),
            GeometrySampling::Wireframe => geometry
                .edges(face)
                .for_each(|ends| self.element(ends, finish, own_normal)),
            GeometrySampling::Pointcloud => {
                for &corner in geometry.corners(face) {
                    let vertex = self.vertex(corner, finish, own_normal);
                    self.add(
                        [0, 1, 2, 3].map(|corner| vertex.playing(Role::Corner(corner))),
                        &[0, 1, 2, 0, 2, 3],
                    );
                }
            }
        }
    }

    /// A line that stands on the middle of a face.
    pub fn normal_of(&mut self, face: FaceId, paint: PackedMaterial) {
        let geometry = self.scene.geometry();
        let corners = geometry.corners(face);
        let position = corners
            .iter()
            .map(|&corner| geometry.position(corner) / corners.len() as f32)
            .sum();
        let normal = direction(geometry.face_normal(face));
        let foot = Vertex {
            position,
            normal,
            slot: self.slot,
            paint,
            ..Vertex::default()
        };
        self.select(Batch::plain(GeometrySampling::Wireframe));
        self.add([foot, foot.playing(Role::NormalTip)], &[0, 1]);
    }

    /// The draws of all faces since the last call, each with no instances yet.
    pub fn take_draws(&mut self) -> Vec<Draw> {
        self.seal();
        std::mem::take(&mut self.sealed)
    }

    pub fn into_chunks(mut self) -> Vec<Chunk> {
        self.chunks.push(self.chunk);
        self.chunks
    }

    #[inline]
    fn is_bent(&self, face: FaceId) -> bool {
        let geometry = self.scene.geometry();
        geometry.corners(face).len() > 3 && {
            let normal = geometry.face_normal(face).as_dvec3();
            let mut parts = self
                .scene
                .triangles(face)
                .map(|corners| geometry.area_normal(corners));
            parts.any(|part| part.dot(normal) < FLAT * part.length())
        }
    }

    #[inline]
    fn select(&mut self, batch: Batch) {
        if self.latest.0 != batch {
            let next = (batch, self.others.remove(&batch).unwrap_or_default());
            self.others
                .extend([std::mem::replace(&mut self.latest, next)]);
        }
    }

    #[inline]
    fn vertex(&self, id: VertexId, finish: &FaceStyle, own_normal: Option<[i16; 4]>) -> Vertex {
        let geometry = self.scene.geometry();
        let smooth = geometry
            .normal(id)
            .filter(|_| finish.normals == Normals::Smooth);
        let prelight = geometry.prelight(id);
        Vertex {
            position: geometry.position(id),
            uv: geometry.vertices[id].uv,
            normal: smooth.map(direction).or(own_normal).unwrap_or_default(),
            prelight: if prelight == Vec3::ZERO {
                [0; 4]
            } else {
                halves(prelight.extend(0.0))
            },
            slot: self.slot,
            paint: self.paint_at(id, finish),
        }
    }

    #[inline]
    fn paint_at(&self, id: VertexId, finish: &FaceStyle) -> PackedMaterial {
        self.scene
            .geometry()
            .colors
            .get(id.index())
            .filter(|_| finish.normals != Normals::None)
            .map_or(finish.paint, |&tint| finish.paint.tinted(tint))
    }

    /// Adds a line or a triangle, which shares its vertices with its neighbours unless it has a normal of its own.
    #[inline]
    fn element<const N: usize>(
        &mut self,
        corners: [VertexId; N],
        finish: &FaceStyle,
        own_normal: Option<[i16; 4]>,
    ) {
        self.make_room(N);
        if self.placed.is_empty() {
            self.placed = vec![0; self.scene.geometry().vertices.len()];
        }
        for corner in corners {
            // Places count from 1 here, so that memory that is never touched means "nowhere".
            let place = self.placed[corner.index()];
            let is_shared = own_normal.is_none()
                && place > self.floor
                && self.chunk.vertices[place as usize - 1].paint == self.paint_at(corner, finish);
            if !is_shared {
                let vertex = self.vertex(corner, finish, own_normal);
                self.chunk.vertices.push(vertex);
                if own_normal.is_none() {
                    self.placed[corner.index()] = self.chunk.vertices.len() as u32;
                }
            }
            self.latest.1.push(
                if is_shared {
                    place
                } else {
                    self.chunk.vertices.len() as u32
                } - 1,
            );
        }
    }

    fn add<const N: usize>(&mut self, vertices: [Vertex; N], indices: &[u32]) {
        self.make_room(indices.len());
        let first = self.chunk.vertices.len() as u32;
        self.chunk.vertices.extend(vertices);
        self.latest
            .1
            .extend(indices.iter().map(|index| first + index));
    }

    #[inline]
    fn make_room(&mut self, indices: usize) {
        if self.chunk.vertices.len() >= CHUNK_VERTICES || self.index_count >= CHUNK_INDICES {
            self.seal();
            self.chunks.push(std::mem::take(&mut self.chunk));
            (self.placed, self.floor, self.index_count) = (Vec::new(), 0, 0);
        }
        self.index_count += indices;
    }

    fn seal(&mut self) {
        let latest = (self.latest.0, std::mem::take(&mut self.latest.1));
        let mut lists: Vec<_> = self
            .others
            .drain()
            .chain([latest])
            .filter(|(_, list)| !list.is_empty())
            .collect();
        lists.sort_by_key(|&(batch, _)| batch);
        for (batch, list) in lists {
            let start = self.chunk.indices.len() as u32;
            match start {
                0 => self.chunk.indices = list,
                _ => self.chunk.indices.extend(list),
            }
            let indices = start..self.chunk.indices.len() as u32;
            self.sealed.push(Draw {
                batch,
                chunk: self.chunks.len(),
                indices,
                instances: 0..0,
            });
        }
    }
}
