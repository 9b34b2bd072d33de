//! glTF meshes and their primitives.

use super::Reader;
use super::accessors::Elements;
use super::extras::Extras;
use super::materials::UsedMaterial;
use super::skins::Influences;
use crate::import::colors::linear_to_srgb;
use crate::import::description::{Mesh, UNITS_PER_METRE, Vertex};
use crate::problem::Problem;
use crate::tree::GeometrySampling;
use foldhash::HashMap;
use glam::{DVec2, DVec3, DVec4, Vec3};
use gltf_json::Index;
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked::Valid;

/// Eight bits of colour cannot tell a smaller difference.
const COLOR_STEP: f32 = 0.01;

/// A mesh, with the joints that move each of its vertices.
#[derive(Default)]
pub struct ReadMesh {
    pub mesh: Mesh,
    pub influences: Vec<Influences>,
}

impl<'a> Reader<'a> {
    pub(super) fn read_mesh(&mut self, index: Index<gltf_json::Mesh>) -> Result<ReadMesh, Problem> {
        let source = self.document.get(index)?;
        let mut whole = ReadMesh::default();
        whole.mesh.name = source.name.clone().unwrap_or_default();
        for primitive in &source.primitives {
            self.progress.check_cancelled()?;
            if primitive
                .targets
                .as_ref()
                .is_some_and(|targets| !targets.is_empty())
            {
                self.description
                    .warn("morphs (shape keys) are left out, and each mesh has its base shape");
            }
            let part = self.read_primitive(primitive)?;
            whole.mesh.append(part.mesh);
            whole.influences.extend(part.influences);
        }
        Ok(whole)
    }

    fn attribute(
        &self,
        primitive: &Primitive,
        semantic: Semantic,
    ) -> Result<Option<Elements<'a>>, Problem> {
        let accessor = primitive.attributes.get(&Valid(semantic));
        accessor
            .map(|&accessor| self.document.elements(accessor))
            .transpose()
    }

    fn read_primitive(&mut self, primitive: &Primitive) -> Result<ReadMesh, Problem> {
        let mut part = ReadMesh::default();
        let (Some(positions), Valid(mode)) = (
            self.attribute(primitive, Semantic::Positions)?,
            primitive.mode,
        ) else {
            self.description
                .warn("a primitive without positions, or of an unknown kind, is left out");
            return Ok(part);
        };
        let normals = self.attribute(primitive, Semantic::Normals)?;
        let material = self.material(primitive.material, sampling(mode), normals.is_some())?;
        let uvs = self.attribute(primitive, Semantic::TexCoords(material.uv_set))?;
        let sources =
            self.read_faces(primitive, mode, positions.count, material, &mut part.mesh)?;

        for &source in &sources {
            let mut vertex = Vertex {
                position: (DVec3::from(positions.get(source)?) * UNITS_PER_METRE).as_vec3(),
                prelight: material.prelight.unwrap_or_default(),
                ..Vertex::default()
            };
            if let Some(normals) = &normals {
                vertex.normal = DVec3::from(normals.get(source)?)
                    .normalize_or_zero()
                    .as_vec3();
            }
            if let Some(uvs) = &uvs {
                let uv = DVec2::from(uvs.get(source)?).as_vec2();
                vertex.uv = material.uv_transform.transform_point2(uv);
            }
            part.mesh.vertices.push(vertex);
        }
        if material.prelight.is_none()
            && let Some(colors) = self.attribute(primitive, Semantic::Colors(0))?
        {
            let colors = self.read_colors(&colors, &sources)?;
            self.apply_colors(&colors, material, &mut part.mesh);
        }

        part.influences.resize(sources.len(), Influences::default());
        if let Some(joints) = self.attribute(primitive, Semantic::Joints(0))?
            && let Some(weights) = self.attribute(primitive, Semantic::Weights(0))?
        {
            for (influences, &source) in part.influences.iter_mut().zip(&sources) {
                influences.joints = joints.get(source)?.map(|joint| joint as u16);
                influences.weights = weights.get(source)?.map(|weight| weight as f32);
            }
        }
        Ok(part)
    }

    /// Adds the faces, and numbers their vertices from 0. It gives each one's index in the file.
    fn read_faces(
        &mut self,
        primitive: &Primitive,
        mode: Mode,
        vertex_count: usize,
        material: UsedMaterial,
        mesh: &mut Mesh,
    ) -> Result<Vec<usize>, Problem> {
        let indices = primitive
            .indices
            .map(|indices| self.document.elements(indices))
            .transpose()?;
        let count = indices
            .as_ref()
            .map_or(vertex_count, |indices| indices.count);
        let face_count = face_count(mode, count);
        self.tally.add_triangles(face_count)?;

        let tag = material.tag.or(Extras::new(&primitive.extras).tag());
        let mut sources = Vec::new();
        let mut numbers = HashMap::default();
        for face in 0..face_count {
            let mut corners = [0; 3];
            for (corner, at) in corners.iter_mut().zip(face_positions(mode, face, count)) {
                let source = match &indices {
                    Some(indices) => indices.get::<1>(at)?[0] as usize,
                    None => at,
                };
                *corner = *numbers.entry(source).or_insert_with(|| {
                    sources.push(source);
                    sources.len() as u32 - 1
                });
            }
            mesh.add_face(material.index, tag, corners);
        }
        Ok(sources)
    }

    fn read_colors(
        &mut self,
        elements: &Elements<'_>,
        sources: &[usize],
    ) -> Result<Vec<Vec3>, Problem> {
        let mut colors = Vec::new();
        let mut has_alpha = false;
        for &source in sources {
            let color = DVec4::from(elements.get(source)?).as_vec4();
            has_alpha |= color.w < 1.0 - COLOR_STEP;
            colors.push(linear_to_srgb(color.truncate()));
        }
        if has_alpha {
            self.description
                .warn("the alpha of vertex colours is left out");
        }
        Ok(colors)
    }

    fn apply_colors(&mut self, colors: &[Vec3], material: UsedMaterial, mesh: &mut Mesh) {
        // An export turns a prelight into the colour that it gives a half-lit surface, and no prelight into white.
        let surface = self.description.materials[material.index].surface;
        let half_light = surface.ambient + surface.diffuse / 2.0;
        let may_be_prelight = |color: &Vec3| color.min_element() > half_light - COLOR_STEP;
        if !material.is_from_script || !colors.iter().all(may_be_prelight) {
            return self
                .vertex_colors
                .apply(&mut self.description, mesh, colors);
        }
        for (vertex, &color) in mesh.vertices.iter_mut().zip(colors) {
            if color != Vec3::ONE || surface.diffuse == 0.0 {
                vertex.prelight = (color - half_light).saturate();
            }
        }
    }
}

/// A script has no lines or points, but it can show a face as its outline or its corners.
fn sampling(mode: Mode) -> GeometrySampling {
    match mode {
        Mode::Points => GeometrySampling::Pointcloud,
        Mode::Lines | Mode::LineLoop | Mode::LineStrip => GeometrySampling::Wireframe,
        Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan => GeometrySampling::Solid,
    }
}

fn face_count(mode: Mode, index_count: usize) -> usize {
    match mode {
        Mode::Points => index_count.div_ceil(3),
        Mode::Lines => index_count / 2,
        Mode::LineLoop => index_count,
        Mode::LineStrip => index_count.saturating_sub(1),
        Mode::Triangles => index_count / 3,
        Mode::TriangleStrip | Mode::TriangleFan => index_count.saturating_sub(2),
    }
}

/// Where a triangle's corners stand among the indices. A line is a triangle with one corner twice.
fn face_positions(mode: Mode, face: usize, index_count: usize) -> [usize; 3] {
    let line = |start: usize, end: usize| [start, end, end];
    match mode {
        Mode::Points => [0, 1, 2].map(|corner| (3 * face + corner).min(index_count - 1)),
        Mode::Lines => line(2 * face, 2 * face + 1),
        Mode::LineLoop | Mode::LineStrip => line(face, (face + 1) % index_count),
        Mode::Triangles => [3 * face, 3 * face + 1, 3 * face + 2],
        Mode::TriangleStrip if face.is_multiple_of(2) => [face, face + 1, face + 2],
        Mode::TriangleStrip => [face + 1, face, face + 2],
        Mode::TriangleFan => [0, face + 1, face + 2],
    }
}
