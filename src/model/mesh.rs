//! A node's geometry as indexed meshes, as the library shows it.

use super::Model;
use crate::scene::{Scene, VertexNormals};
use crate::tree::{FaceId, GeometrySampling, GroupId, Material, MaterialId, NodeId, VertexId};
use foldhash::HashMap;
use glam::Vec3;

/// What a node's meshes are made from. See [`ModelNode::mesh_id`](crate::ModelNode::mesh_id).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MeshId {
    pub(super) group: GroupId,
    pub(super) forced_material: Option<MaterialId>,
}

/// What a mesh's indices stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topology {
    /// Each three are a triangle, counter-clockwise from the front.
    Triangles,
    /// Each two are a line.
    Lines,
    /// Each is a point.
    Points,
}

/// Faces of one node that have the same material.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// The position of its material among [`Model::materials`].
    pub material: usize,
    /// The `Tag` of its faces. Active Worlds marks a sign with 100 and a picture with 200.
    pub face_tag: Option<i32>,
    /// What its indices stand for.
    pub topology: Topology,
    /// The vertices that it uses.
    pub vertices: Vec<MeshVertex>,
    /// Positions in `vertices`.
    pub indices: Vec<u32>,
}

/// A vertex of a [`Mesh`], in the space of its node.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshVertex {
    /// In the file's units, with +Y up.
    pub position: [f32; 3],
    /// Of unit length, or zero where there is none, as on a face without area.
    pub normal: [f32; 3],
    /// With 0 0 at the texture's top left.
    pub uv: [f32; 2],
    /// Red, green, blue and alpha, which multiply the material's. Only XPGL has other colours than white.
    pub color: [f32; 4],
    /// Light that is added to what falls on it.
    pub prelight: [f32; 3],
}

pub(super) fn build_meshes(model: &Model, node: NodeId) -> Vec<Mesh> {
    let scene = &model.scene;
    let normals = scene.vertex_normals();
    // The list keeps the meshes in the script's order, and the map finds them.
    let mut builders = Vec::new();
    let mut builder_by_key = HashMap::default();
    for face in scene.group(node).faces.iter() {
        let material = scene.material_of(node, face);
        let face_tag = scene.geometry().face_tag(face);
        let index = *builder_by_key
            .entry((material, face_tag))
            .or_insert(builders.len());
        if index == builders.len() {
            builders.push(MeshBuilder::new(scene, normals, material, face_tag));
        }
        builders[index].add_face(face);
    }
    let meshes = builders.into_iter().map(|builder| builder.mesh);
    meshes.filter(|mesh| !mesh.indices.is_empty()).collect()
}

struct MeshBuilder<'a> {
    scene: &'a Scene,
    normals: VertexNormals<'a>,
    material: &'a Material,
    mesh: Mesh,
    /// A vertex is repeated for each normal that it has. The normals are kept as their bits.
    index_by_vertex: HashMap<(VertexId, [u32; 3]), u32>,
}

impl<'a> MeshBuilder<'a> {
    fn new(
        scene: &'a Scene,
        normals: VertexNormals<'a>,
        material_id: MaterialId,
        face_tag: Option<i32>,
    ) -> Self {
        let material = &scene.tree.materials[material_id];
        let topology = match material.sampling {
            GeometrySampling::Solid => Topology::Triangles,
            GeometrySampling::Wireframe => Topology::Lines,
            GeometrySampling::Pointcloud => Topology::Points,
        };
        let mesh = Mesh {
            material: material_id.index(),
            face_tag,
            topology,
            vertices: Vec::new(),
            indices: Vec::new(),
        };
        MeshBuilder {
            scene,
            normals,
            material,
            mesh,
            index_by_vertex: HashMap::default(),
        }
    }

    fn add_face(&mut self, face: FaceId) {
        let geometry = self.scene.geometry();
        let corners: Vec<VertexId> = match self.mesh.topology {
            Topology::Triangles => self.scene.triangles(face).flatten().collect(),
            Topology::Lines => geometry.edges(face).flatten().collect(),
            Topology::Points => geometry.corners(face).to_vec(),
        };
        let face_normal = geometry.face_normal(face);
        for corner in corners {
            let normal = match self.normals.get(corner) {
                Some(normal) if self.material.is_smooth() => normal,
                _ => face_normal,
            };
            self.add_corner(corner, normal);
        }
    }

    fn add_corner(&mut self, vertex: VertexId, normal: Vec3) {
        let key = (vertex, normal.to_array().map(f32::to_bits));
        let next_index = self.mesh.vertices.len() as u32;
        let index = *self.index_by_vertex.entry(key).or_insert(next_index);
        self.mesh.indices.push(index);
        if index == next_index {
            let geometry = self.scene.geometry();
            self.mesh.vertices.push(MeshVertex {
                position: geometry.position(vertex).into(),
                normal: normal.into(),
                uv: geometry.vertices[vertex].uv.into(),
                color: geometry.color(vertex).into(),
                prelight: geometry.prelight(vertex).into(),
            });
        }
    }
}
