//! Faces as the vertex and index arrays of a glTF primitive.

use super::ExportError;
use super::armature::BoneId;
use super::array::ArrayUse;
use super::container::Container;
use crate::scene::{Scene, VertexNormals};
use crate::tree::{FaceId, GeometrySampling, VertexId};
use glam::{Affine3, DMat3, Vec2, Vec3, Vec4, Vec4Swizzles};
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked::Valid;
use index_vec::IndexVec;
use std::collections::BTreeMap;

const WHITE: [f32; 4] = [1.0; 4];
/// A vertex of an avatar follows one bone alone.
const RIGID_WEIGHTS: [f32; 4] = [1.0, 0.0, 0.0, 0.0];

/// A mesh is left-handed if it hangs below an odd number of mirrors. glTF then turns its faces around, which RWX does
/// not, so they are written the other way round to begin with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Handedness {
    Right,
    Left,
}

impl Handedness {
    pub fn opposite(self) -> Handedness {
        match self {
            Handedness::Right => Handedness::Left,
            Handedness::Left => Handedness::Right,
        }
    }
}

/// The part of a material that shapes vertices. Materials with the same style can share them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VertexStyle {
    pub sampling: GeometrySampling,
    pub is_smooth: bool,
    pub has_uvs: bool,
    /// The bits of the light that a prelight is added to, or `None` if no prelight shows.
    pub light_under_prelight: Option<u32>,
}

impl VertexStyle {
    /// Positions and normals, which every vertex has.
    pub const BASE_BYTES: usize = 2 * size_of::<[f32; 3]>();

    pub fn vertex_bytes(self) -> usize {
        let mut bytes = Self::BASE_BYTES;
        if self.has_uvs {
            bytes += size_of::<[f32; 2]>();
        }
        if self.light_under_prelight.is_some() {
            bytes += size_of_val(&WHITE);
        }
        bytes
    }
}

/// The arrays of one glTF primitive.
#[derive(Default)]
pub struct VertexArrays {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    /// Only as long as it needs to be: the rest are zero.
    uvs: Vec<[f32; 2]>,
    /// Only as long as it needs to be: the rest are white.
    colors: Vec<[f32; 4]>,
    /// Only a skin has these.
    joints: Vec<[u16; 4]>,
    indices: Vec<u32>,
}

impl VertexArrays {
    /// Puts the arrays into the file, and gives a primitive that draws them, as yet without a material.
    pub fn write(
        mut self,
        sampling: GeometrySampling,
        container: &mut Container,
    ) -> Result<Primitive, ExportError> {
        let usage = ArrayUse::Attribute;
        let mut attributes = BTreeMap::new();
        let positions = container.add_bounded_floats(&self.positions, usage)?;
        attributes.insert(Valid(Semantic::Positions), positions);
        let normals = container.add_floats(&self.normals, usage)?;
        attributes.insert(Valid(Semantic::Normals), normals);
        if !self.uvs.is_empty() {
            self.uvs.resize(self.positions.len(), [0.0; 2]);
            let uvs = container.add_floats(&self.uvs, usage)?;
            attributes.insert(Valid(Semantic::TexCoords(0)), uvs);
        }
        if !self.colors.is_empty() {
            self.colors.resize(self.positions.len(), WHITE);
            let colors = container.add_floats(&self.colors, usage)?;
            attributes.insert(Valid(Semantic::Colors(0)), colors);
        }
        if !self.joints.is_empty() {
            let joints = container.add_joints(&self.joints)?;
            attributes.insert(Valid(Semantic::Joints(0)), joints);
            let weights = container.add_floats(&vec![RIGID_WEIGHTS; self.joints.len()], usage)?;
            attributes.insert(Valid(Semantic::Weights(0)), weights);
        }
        let mode = match sampling {
            GeometrySampling::Solid => Mode::Triangles,
            GeometrySampling::Wireframe => Mode::Lines,
            GeometrySampling::Pointcloud => Mode::Points,
        };
        Ok(Primitive {
            attributes,
            indices: Some(container.add_indices(&self.indices)?),
            mode: Valid(mode),
            material: None,
            targets: None,
            extensions: None,
            extras: None,
        })
    }
}

/// How the vertices of one node become part of a skin.
#[derive(Clone, Copy)]
pub struct Binding {
    bone: BoneId,
    model_from_node: Affine3,
    /// The cofactors of the node's matrix. They keep a normal on the front of its face, under a mirror too.
    normal_matrix: DMat3,
}

impl Binding {
    /// What joints and weights add to a vertex.
    pub const VERTEX_BYTES: usize = size_of::<[u16; 4]>() + size_of_val(&RIGID_WEIGHTS);

    pub fn new(bone: BoneId, model_from_node: Affine3) -> Binding {
        let linear = model_from_node.matrix3.as_dmat3();
        Binding {
            bone,
            model_from_node,
            normal_matrix: DMat3::from_cols(
                linear.y_axis.cross(linear.z_axis),
                linear.z_axis.cross(linear.x_axis),
                linear.x_axis.cross(linear.y_axis),
            ),
        }
    }

    fn model_normal(&self, normal: Vec3) -> Vec3 {
        let turned = (self.normal_matrix * normal.as_dvec3()).try_normalize();
        turned.map_or(Vec3::Y, |normal| normal.as_vec3())
    }
}

/// Faces that follow one another in a group and are written alike.
pub struct FaceRun<'a> {
    pub faces: &'a [FaceId],
    pub style: VertexStyle,
    pub tint: Vec3,
    pub handedness: Handedness,
    pub binding: Option<&'a Binding>,
}

/// The latest copy of a vertex. The next face uses it again if it is of the same run and has the same normal.
#[derive(Clone, Copy, Default)]
struct VertexCopy {
    run: u64,
    normal: Vec3,
    index: u32,
}

/// Copies the scene's vertices into arrays.
pub struct VertexPacker<'a> {
    scene: &'a Scene,
    normals: VertexNormals<'a>,
    scale: f32,
    copies: IndexVec<VertexId, VertexCopy>,
    /// The number of the current run, from 1.
    run: u64,
}

impl<'a> VertexPacker<'a> {
    pub fn new(scene: &'a Scene, scale: f32) -> Self {
        VertexPacker {
            scene,
            normals: scene.vertex_normals(),
            scale,
            copies: index_vec::index_vec![VertexCopy::default(); scene.geometry().vertices.len()],
            run: 0,
        }
    }

    pub fn pack(&mut self, run: &FaceRun<'_>, arrays: &mut VertexArrays) {
        self.run += 1;
        let geometry = self.scene.geometry();
        self.reserve_for(run, arrays);
        let mut corners = Vec::new();
        for &face in run.faces {
            let mut face_normal = geometry.face_normal(face);
            if face_normal == Vec3::ZERO {
                // glTF wants a unit normal even on a face with no area.
                face_normal = Vec3::Y;
            }
            self.list_corners(face, run, &mut corners);
            for &vertex in &corners {
                let normal = match self.normals.get(vertex) {
                    Some(smooth) if run.style.is_smooth => smooth,
                    _ => face_normal,
                };
                let index = self.copy_vertex(vertex, normal, run, arrays);
                arrays.indices.push(index);
            }
        }
    }

    /// Makes room for what a run is likely to add, so that the arrays need not be copied as they grow.
    fn reserve_for(&self, run: &FaceRun<'_>, arrays: &mut VertexArrays) {
        let geometry = self.scene.geometry();
        let corner_counts = run.faces.iter().map(|&face| geometry.corners(face).len());
        let corner_count: usize = corner_counts.sum();
        let mut vertex_count = corner_count;
        if run.style.is_smooth {
            vertex_count = vertex_count.min(geometry.vertices.len());
        }
        arrays.positions.reserve(vertex_count);
        arrays.normals.reserve(vertex_count);
        // A quad has six indices for its four corners.
        arrays.indices.reserve(corner_count * 3 / 2);
    }

    /// Replaces `corners` with those of the face's triangles, lines or points.
    fn list_corners(&self, face: FaceId, run: &FaceRun<'_>, corners: &mut Vec<VertexId>) {
        let geometry = self.scene.geometry();
        corners.clear();
        match run.style.sampling {
            GeometrySampling::Solid => {
                for [a, b, c] in self.scene.triangles(face) {
                    corners.extend(match run.handedness {
                        Handedness::Right => [a, b, c],
                        Handedness::Left => [a, c, b],
                    });
                }
            }
            GeometrySampling::Wireframe => corners.extend(geometry.edges(face).flatten()),
            GeometrySampling::Pointcloud => corners.extend(geometry.corners(face)),
        }
    }

    /// The vertex's index in the arrays, to which it is added unless its latest copy will do.
    fn copy_vertex(
        &mut self,
        vertex: VertexId,
        normal: Vec3,
        run: &FaceRun<'_>,
        arrays: &mut VertexArrays,
    ) -> u32 {
        let latest = self.copies[vertex];
        if latest.run == self.run && latest.normal == normal {
            return latest.index;
        }
        let index = arrays.positions.len();
        self.copies[vertex] = VertexCopy {
            run: self.run,
            normal,
            index: index as u32,
        };

        let source = &self.scene.geometry().vertices[vertex];
        let mut position = source.position;
        let mut normal = match run.handedness {
            Handedness::Right => normal,
            Handedness::Left => -normal,
        };
        if let Some(binding) = run.binding {
            position = binding.model_from_node.transform_point3(position);
            normal = binding.model_normal(normal);
            arrays.joints.push([binding.bone.raw(), 0, 0, 0]);
        }
        arrays.positions.push((position * self.scale).into());
        arrays.normals.push(normal.into());
        // A sign or a picture has UVs but no texture until it stands in a world.
        if run.style.has_uvs || source.uv != Vec2::ZERO {
            arrays.uvs.resize(index, [0.0; 2]);
            arrays.uvs.push(source.uv.into());
        }
        let color = self.color(vertex, run);
        if color != Vec4::ONE {
            let linear = srgb_to_linear(color.xyz()).extend(color.w);
            arrays.colors.resize(index, WHITE);
            arrays.colors.push(linear.into());
        }
        index as u32
    }

    fn color(&self, vertex: VertexId, run: &FaceRun<'_>) -> Vec4 {
        let geometry = self.scene.geometry();
        let prelight = geometry.prelight(vertex);
        let mut tint = run.tint;
        // glTF has no added light, so a prelight becomes the tint that it gives a half-lit surface.
        if let Some(light) = run.style.light_under_prelight
            && prelight != Vec3::ZERO
        {
            tint *= (prelight + f32::from_bits(light)).clamp(Vec3::ZERO, Vec3::ONE);
        }
        geometry.color(vertex) * tint.extend(1.0)
    }
}

/// Scripts give colours as a display shows them, and glTF wants them linear. This is the sRGB transfer function.
pub fn srgb_to_linear(color: Vec3) -> Vec3 {
    let linear = color.map(|channel| {
        if channel <= 0.04045 {
            channel / 12.92
        } else {
            ((channel + 0.055) / 1.055).powf(2.4)
        }
    });
    linear.min(Vec3::ONE)
}
