//! Sorts a node's faces into glTF primitives, one for each material.

use super::ExportError;
use super::container::Container;
use super::extras::tag_extras;
use super::materials::MaterialWriter;
use super::split::{MaterialKey, MaterialSplitter};
use super::vertices::{Binding, FaceRun, Handedness, VertexArrays, VertexPacker};
use crate::images::FilmStrips;
use crate::model::Model;
use crate::scene::Scene;
use crate::tree::{FaceId, GeometrySampling, NodeId};
use foldhash::HashMap;
use gltf_json::mesh::Primitive;

/// Faces of one mesh that have the same key go into one primitive.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PrimitiveKey {
    material: MaterialKey,
    sampling: GeometrySampling,
}

/// The primitives of a mesh in the making. The list keeps them in the script's order, and the map finds them.
#[derive(Default)]
pub struct PendingPrimitives {
    list: Vec<(PrimitiveKey, VertexArrays)>,
    indices: HashMap<PrimitiveKey, usize>,
}

impl PendingPrimitives {
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn write(
        self,
        materials: &mut MaterialWriter<'_>,
        container: &mut Container,
    ) -> Result<Vec<Primitive>, ExportError> {
        let mut primitives = Vec::new();
        for (key, arrays) in self.list {
            let mut primitive = arrays.write(key.sampling, container)?;
            primitive.material = Some(materials.write(key.material, container)?);
            primitive.extras = tag_extras(key.material.tag);
            primitives.push(primitive);
        }
        Ok(primitives)
    }

    fn arrays_for(&mut self, key: PrimitiveKey) -> &mut VertexArrays {
        let index = *self.indices.entry(key).or_insert(self.list.len());
        if index == self.list.len() {
            self.list.push((key, VertexArrays::default()));
        }
        &mut self.list[index].1
    }
}

pub struct PrimitivePacker<'a> {
    scene: &'a Scene,
    pub splitter: MaterialSplitter<'a>,
    pub vertices: VertexPacker<'a>,
}

impl<'a> PrimitivePacker<'a> {
    pub fn new(model: &'a Model, scale: f32, film_strips: FilmStrips) -> Self {
        PrimitivePacker {
            scene: &model.scene,
            splitter: MaterialSplitter::new(model, film_strips),
            vertices: VertexPacker::new(&model.scene, scale),
        }
    }

    pub fn pack_faces(
        &mut self,
        node: NodeId,
        handedness: Handedness,
        binding: Option<&Binding>,
        pending: &mut PendingPrimitives,
    ) {
        let scene = self.scene;
        let material_and_tag = |face: FaceId| {
            (
                scene.material_of(node, face),
                scene.geometry().face_tag(face),
            )
        };
        let faces: Vec<FaceId> = scene.group(node).faces.iter().collect();
        for faces in faces.chunk_by(|&a, &b| material_and_tag(a) == material_and_tag(b)) {
            let (material, tag) = material_and_tag(faces[0]);
            let split = match scene.nodes[node].forced {
                Some(_) => self.splitter.split_forced(material),
                None => self.splitter.split_own(material),
            };
            let key = PrimitiveKey {
                material: split.key.with_tag(tag),
                sampling: split.style.sampling,
            };
            let run = FaceRun {
                faces,
                style: split.style,
                tint: split.tint,
                handedness,
                binding,
            };
            self.vertices.pack(&run, pending.arrays_for(key));
        }
    }
}
