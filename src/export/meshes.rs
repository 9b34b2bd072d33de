//! A group's faces as a glTF mesh.

use super::container::{Container, ExportError, Target};
use super::materials::{MaterialKey, Materials, linear};
use crate::scene::Scene;
use crate::tree::{FaceId, Geometry, GeometrySampling, Material, NodeId, VertexId};
use foldhash::HashMap;
use glam::{Vec3, Vec4, Vec4Swizzles};
use index_vec::IndexVec;
use serde_json::{Value, json};

/// Whether the mesh hangs below an odd number of mirrors. glTF then turns its faces around, which RWX does not, so
/// they are written the other way round to begin with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Handedness {
    Right,
    Left,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PartKey {
    look: MaterialKey,
    sampling: GeometrySampling,
    tag: Option<i32>,
}

/// One glTF primitive.
struct Part {
    key: PartKey,
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    /// Only as long as it needs to be: the rest are white.
    colors: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

/// The last copy that was made of a vertex.
#[derive(Clone, Copy, Default)]
struct Emitted {
    /// Counts up whenever earlier copies stop being of use.
    round: u64,
    index: u32,
    normal: Vec3,
}

pub struct Meshes<'a> {
    scene: &'a Scene,
    scale: f32,
    pub materials: Materials<'a>,
    copies: IndexVec<VertexId, Emitted>,
    round: u64,
}

impl<'a> Meshes<'a> {
    pub fn new(scene: &'a Scene, scale: f32, materials: Materials<'a>) -> Self {
        Meshes {
            scene,
            scale,
            materials,
            copies: index_vec::index_vec![Emitted::default(); scene.geometry().vertices.len()],
            round: 0,
        }
    }

    /// Writes the mesh of a node that has faces.
    pub fn write(
        &mut self,
        node: NodeId,
        name: &str,
        handedness: Handedness,
        container: &mut Container,
    ) -> Result<usize, ExportError> {
        let scene = self.scene;
        let (mut parts, mut by_key, mut current) = (Vec::new(), HashMap::default(), None);
        for face in scene.group(node).faces.iter() {
            let wanted = (
                scene.material_of(node, face),
                scene.geometry().face_tag(face),
            );
            let material = &scene.tree.materials[wanted.0];
            let (part, tint) = match current {
                Some((same, part, tint)) if same == wanted => (part, tint),
                _ => {
                    let (look, tint) = self.materials.look(material);
                    let key = PartKey {
                        look,
                        sampling: material.sampling,
                        tag: wanted.1,
                    };
                    self.round += 1;
                    let part = *by_key.entry(key).or_insert_with(|| {
                        parts.push(Part {
                            key,
                            positions: vec![],
                            normals: vec![],
                            uvs: vec![],
                            colors: vec![],
                            indices: vec![],
                        });
                        parts.len() - 1
                    });
                    (part, tint)
                }
            };
            current = Some((wanted, part, tint));
            self.add_face(&mut parts[part], face, material, tint, handedness);
        }
        let primitives = parts
            .into_iter()
            .map(|part| self.primitive(part, container))
            .collect::<Result<Vec<_>, _>>()?;
        Ok(container.add("meshes", json!({ "name": name, "primitives": primitives })))
    }

    fn add_face(
        &mut self,
        part: &mut Part,
        face: FaceId,
        material: &Material,
        tint: Vec3,
        handedness: Handedness,
    ) {
        let (scene, geometry) = (self.scene, self.scene.geometry());
        let face_normal = Some(geometry.face_normal(face))
            .filter(|&normal| normal != Vec3::ZERO)
            .unwrap_or(Vec3::Y);
        let mut add = |vertex: VertexId| {
            let normal = geometry
                .normal(vertex)
                .filter(|_| material.is_smooth())
                .unwrap_or(face_normal);
            let normal = if handedness == Handedness::Left {
                -normal
            } else {
                normal
            };
            let copy = &mut self.copies[vertex];
            if (copy.round, copy.normal) != (self.round, normal) {
                *copy = Emitted {
                    round: self.round,
                    index: part.positions.len() as u32,
                    normal,
                };
                let color = vertex_color(geometry, vertex, material, tint, part.key.look);
                if color != Vec4::ONE {
                    part.colors.resize(part.positions.len(), [1.0; 4]);
                    part.colors.push(linear(color.xyz()).extend(color.w).into());
                }
                part.positions
                    .push((geometry.position(vertex) * self.scale).into());
                part.normals.push(normal.into());
                part.uvs.extend(
                    part.key
                        .look
                        .textures
                        .map(|_| geometry.vertices[vertex].uv.to_array()),
                );
            }
            part.indices.push(copy.index);
        };
        match (material.sampling, handedness) {
            (GeometrySampling::Solid, Handedness::Right) => {
                scene.triangles(face).flatten().for_each(&mut add)
            }
            (GeometrySampling::Solid, Handedness::Left) => scene
                .triangles(face)
                .flat_map(|[a, b, c]| [a, c, b])
                .for_each(&mut add),
            (GeometrySampling::Wireframe, _) => geometry.edges(face).flatten().for_each(&mut add),
            (GeometrySampling::Pointcloud, _) => {
                geometry.corners(face).iter().copied().for_each(&mut add)
            }
        }
    }

    fn primitive(
        &mut self,
        mut part: Part,
        container: &mut Container,
    ) -> Result<Value, ExportError> {
        let target = Some(Target::Vertices);
        let mut attributes = json!({
            "POSITION": container.floats(&part.positions, target)?,
            "NORMAL": container.floats(&part.normals, target)?,
        });
        if !part.uvs.is_empty() {
            attributes["TEXCOORD_0"] = container.floats(&part.uvs, target)?.into();
        }
        if !part.colors.is_empty() {
            part.colors.resize(part.positions.len(), [1.0; 4]);
            attributes["COLOR_0"] = container.floats(&part.colors, target)?.into();
        }
        Ok(json!({
            "attributes": attributes,
            "indices": container.indices(&part.indices),
            "material": self.materials.index(part.key.look, container)?,
            "mode": match part.key.sampling {
                GeometrySampling::Pointcloud => 0,
                GeometrySampling::Wireframe => 1,
                GeometrySampling::Solid => 4,
            },
            "extras": part.key.tag.map(|tag| json!({ "tag": tag })),
        }))
    }
}

/// glTF has no added light, so prelight becomes the tint that it gives a half-lit surface.
fn vertex_color(
    geometry: &Geometry,
    vertex: VertexId,
    material: &Material,
    tint: Vec3,
    look: MaterialKey,
) -> Vec4 {
    let light = match geometry.prelight(vertex) {
        prelight if look.is_unlit || prelight == Vec3::ZERO => Vec3::ONE,
        prelight => (prelight + material.surface.ambient + material.surface.diffuse / 2.0)
            .clamp(Vec3::ZERO, Vec3::ONE),
    };
    geometry.color(vertex) * (tint * light).extend(1.0)
}
