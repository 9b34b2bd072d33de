//! Decides what is flattened into shared buffers, what is instanced and what is sorted. It needs no GPU, so it can run
//! while one starts.

use super::pack::{Batch, Draw, FaceStyle, Mesh, Normals, Packer};
use super::sorted::Pieces;
use super::vertex::{Instance, PackedMaterial};
use crate::images::{AlphaMode, FilmStrips};
use crate::math::Bounds;
use crate::model::{Format, Model};
use crate::scene::{FaceSet, Scene};
use crate::tree::{
    AddressMode, FaceId, Material, MaterialId, NodeId, Runs, TextureId, TexturePair,
};
use index_vec::IndexVec;
use std::ops::Range;

/// Translucent triangles up to this many are sorted one by one, and beyond it by instance.
const SORTED_TRIANGLES: usize = 200_000;
/// An instance costs about as much as this many faces, so smaller meshes are copied,
const SMALL_FACES: usize = 128;
/// until the copies have this many faces in all.
const COPIED_FACES: usize = 500_000;

/// A model's vertices and draw calls, ready to upload.
pub struct PackedModel {
    pub(super) opaque: Mesh,
    pub(super) translucent: Mesh,
    pub(super) pieces: Pieces,
    /// Of the rest pose.
    pub bounds: Option<Bounds>,
}

impl PackedModel {
    pub fn new(model: &Model) -> PackedModel {
        let scene = &model.scene;
        let finishes: IndexVec<MaterialId, _> = scene
            .tree
            .materials
            .iter()
            .map(|material| finish(model, material))
            .collect();
        let groups = scene.by_group(scene.nodes.indices());
        let pack = |sorts: bool, mut builder: Builder<'_>| {
            for FaceSet { nodes, faces } in &groups {
                builder.model_faces(nodes, faces, &finishes, sorts);
            }
            builder.finish()
        };
        let pack_opaque = || pack(false, Builder::new(scene, Sharing::WhereItPays));
        let (opaque, bounds) = scene.both(pack_opaque, || scene.bounds(&scene.pose(None)));

        let sorted_in = |node: NodeId| {
            let faces = scene.group(node).faces.iter();
            let sorted = faces.filter(|&face| {
                finishes[scene.material_of(node, face)]
                    .batch
                    .needs_sorting()
            });
            sorted
                .map(|face| scene.geometry().corners(face).len().saturating_sub(2))
                .sum::<usize>()
        };
        let mut total = 0;
        let (translucent, pieces) = if !finishes.iter().any(|finish| finish.batch.needs_sorting()) {
            Default::default()
        } else if scene.nodes.indices().all(|node| {
            total += sorted_in(node);
            total <= SORTED_TRIANGLES
        }) {
            let mesh = pack(true, Builder::new(scene, Sharing::Never));
            let pieces = Pieces::triangles(&mesh);
            (mesh, pieces)
        } else {
            let mesh = pack(true, Builder::new(scene, Sharing::Always));
            let pieces = Pieces::instances(&mesh);
            (mesh, pieces)
        };
        PackedModel {
            opaque,
            translucent,
            pieces,
            bounds,
        }
    }
}

fn finish(model: &Model, material: &Material) -> FaceStyle {
    let found = |texture: Option<TextureId>| {
        texture.filter(|&texture| model.textures[texture].image().is_some())
    };
    let textures = TexturePair {
        image: found(material.textures.image),
        mask: found(material.textures.mask),
    };
    let skin = model.masked_texture(textures, FilmStrips::Off);
    let batch = Batch {
        coverage: AlphaMode::of_material(material, skin),
        sampling: material.sampling,
        sides: material.shown_sides(),
        textures,
        address: if skin.is_some() {
            material.address
        } else {
            AddressMode::Wrap
        },
    };
    let normals = if material.is_smooth() {
        Normals::Smooth
    } else {
        Normals::Facet
    };
    FaceStyle {
        batch,
        paint: PackedMaterial::of(material, model.format != Format::Rwx),
        normals,
    }
}

/// When nodes with the same faces share one copy of them.
#[derive(Clone, Copy, PartialEq)]
pub enum Sharing {
    WhereItPays,
    Never,
    Always,
}

/// Gathers faces of many nodes into one mesh.
pub struct Builder<'a> {
    scene: &'a Scene,
    sharing: Sharing,
    flat: Packer<'a>,
    shared: Packer<'a>,
    copies_left: usize,
    mesh: Mesh,
}

impl<'a> Builder<'a> {
    pub fn new(scene: &'a Scene, sharing: Sharing) -> Self {
        let mesh = Mesh {
            instances: vec![Instance::default()],
            ..Mesh::default()
        };
        Builder {
            scene,
            sharing,
            flat: Packer::new(scene),
            shared: Packer::new(scene),
            copies_left: COPIED_FACES,
            mesh,
        }
    }

    fn copies(&mut self, nodes: usize, faces: &Runs<FaceId>) -> bool {
        if self.sharing != Sharing::WhereItPays || nodes == 1 {
            return self.sharing != Sharing::Always;
        }
        // One polygon can have any number of corners, so it counts as the faces that it is cut into.
        let size = |face| self.scene.geometry().corners(face).len().div_ceil(4);
        let faces: usize = faces.iter().take(SMALL_FACES + 1).map(size).sum();
        let left = self
            .copies_left
            .checked_sub(nodes.saturating_mul(faces))
            .filter(|_| faces <= SMALL_FACES);
        left.inspect(|&left| self.copies_left = left).is_some()
    }

    /// Adds the same faces in each of `nodes`, drawn as `add` draws them.
    pub fn alike(
        &mut self,
        nodes: &[NodeId],
        faces: &Runs<FaceId>,
        add: impl Fn(&mut Packer<'a>, FaceId),
    ) {
        if self.copies(nodes.len(), faces) {
            for node in nodes {
                self.flat.begin(node.raw());
                faces.iter().for_each(|face| add(&mut self.flat, face));
            }
        } else {
            let draws = self.shared_draws(faces, add);
            if !draws.is_empty() {
                let instances =
                    self.add_instances(nodes.iter().map(|&node| Instance::new(node, None)));
                self.mesh.draws.extend(draws.into_iter().map(|draw| Draw {
                    instances: instances.clone(),
                    ..draw
                }));
            }
        }
    }

    fn shared_draws(
        &mut self,
        faces: &Runs<FaceId>,
        add: impl Fn(&mut Packer<'a>, FaceId),
    ) -> Vec<Draw> {
        self.shared.begin(0);
        faces.iter().for_each(|face| add(&mut self.shared, face));
        self.shared.take_draws()
    }

    fn add_instances(&mut self, instances: impl Iterator<Item = Instance>) -> Range<u32> {
        let start = self.mesh.instances.len() as u32;
        self.mesh.instances.extend(instances);
        start..self.mesh.instances.len() as u32
    }

    /// Adds those of a group's faces that need sorting, or else all others.
    fn model_faces(
        &mut self,
        nodes: &[NodeId],
        faces: &Runs<FaceId>,
        finishes: &IndexVec<MaterialId, FaceStyle>,
        sorts: bool,
    ) {
        let scene = self.scene;
        let own: Vec<_> = nodes
            .iter()
            .copied()
            .filter(|&node| scene.nodes[node].forced.is_none())
            .collect();
        if !own.is_empty() {
            self.alike(&own, faces, |packer, face| {
                let finish = &finishes[scene.geometry().faces[face].material];
                if finish.batch.needs_sorting() == sorts {
                    packer.face(face, finish);
                }
            });
        }

        // A forced material changes the vertices only through its sampling and its normals.
        let forced = nodes
            .iter()
            .filter_map(|&node| Some((node, &finishes[scene.nodes[node].forced?])));
        let mut forced: Vec<_> = forced
            .filter(|(_, finish)| finish.batch.needs_sorting() == sorts)
            .collect();
        let form = |finish: &FaceStyle| (finish.batch.sampling, finish.normals);
        forced.sort_by_key(|(_, finish)| (form(finish), finish.batch));
        for same_form in forced.chunk_by(|a, b| form(a.1) == form(b.1)) {
            if self.copies(same_form.len(), faces) {
                for (node, finish) in same_form {
                    self.flat.begin(node.raw());
                    faces.iter().for_each(|face| self.flat.face(face, finish));
                }
                continue;
            }
            let draws = self.shared_draws(faces, |packer, face| packer.face(face, same_form[0].1));
            for same_batch in same_form.chunk_by(|a, b| a.1.batch == b.1.batch) {
                let batch = same_batch[0].1.batch;
                let instances = same_batch
                    .iter()
                    .map(|&(node, finish)| Instance::new(node, Some(finish.paint)));
                let instances = self.add_instances(instances);
                self.mesh.draws.extend(draws.iter().map(|draw| Draw {
                    batch,
                    instances: instances.clone(),
                    ..draw.clone()
                }));
            }
        }
    }

    pub fn finish(mut self) -> Mesh {
        self.mesh.chunks = self.shared.into_chunks();
        let first = self.mesh.chunks.len();
        let flat = self.flat.take_draws().into_iter();
        self.mesh.draws.extend(flat.map(|draw| Draw {
            chunk: first + draw.chunk,
            instances: 0..1,
            ..draw
        }));
        self.mesh.chunks.extend(self.flat.into_chunks());
        self.mesh.draws.sort_by_key(|draw| (draw.batch, draw.chunk));
        self.mesh
    }
}
