//! Merges a mesh's vertices as far as a script allows, and drops the normals that the script would work out itself.

use crate::import::description::{Material, MaterialIndex, Mesh, Vertex};
use crate::import::normals::{self, bits};
use crate::tree::GeometrySampling;
use foldhash::{HashMap, HashMapExt, HashSet};
use glam::Vec3;
use index_vec::IndexVec;
use std::borrow::Cow;

/// The cosine of 1°. A normal this near to its face's makes that face flat.
const FLAT_COSINE: f32 = 0.999_85;
/// The cosine of 4°. A normal this near to the one that the script works out is not written.
const IMPLIED_COSINE: f32 = 0.997_5;

pub struct WeldedMesh {
    /// A normal is zero unless it must be written.
    pub vertices: Vec<Vertex>,
    /// In the place of the mesh's own corners.
    pub corners: Vec<u32>,
    /// The materials that need vertex lighting in this mesh.
    pub smooth_materials: HashSet<MaterialIndex>,
}

pub fn weld(mesh: &Mesh, materials: &IndexVec<MaterialIndex, Material>) -> WeldedMesh {
    let mesh = with_normals(mesh, materials);
    let faces = mesh.faces.iter();
    let face_normals: Vec<_> = faces
        .map(|face| normals::face_normal(&mesh, face))
        .collect();
    let smooth_materials = smooth_materials(&mesh, materials, &face_normals);

    let mut vertices = Vec::new();
    let mut normal_sums = Vec::<Vec3>::new();
    let mut corners = vec![0; mesh.corners.len()];
    let mut number_by_value = HashMap::with_capacity(mesh.vertices.len());
    // What each vertex has become on flat faces and on smooth ones. It saves hashing at most corners.
    let mut known_numbers = vec![[None; 2]; mesh.vertices.len()];
    for (face, face_normal) in mesh.faces.iter().zip(face_normals) {
        let is_smooth = smooth_materials.contains(&face.material);
        for corner in face.corners.clone() {
            let source = mesh.corners[corner] as usize;
            let known = &mut known_numbers[source][usize::from(is_smooth)];
            let number = *known.get_or_insert_with(|| {
                let mut vertex = mesh.vertices[source];
                vertex.normal = if is_smooth { vertex.normal } else { Vec3::ZERO };
                *number_by_value.entry(key(&vertex)).or_insert_with(|| {
                    vertices.push(vertex);
                    normal_sums.push(Vec3::ZERO);
                    vertices.len() as u32 - 1
                })
            });
            corners[corner] = number;
            normal_sums[number as usize] += face_normal;
        }
    }

    for (vertex, sum) in vertices.iter_mut().zip(normal_sums) {
        vertex.normal = vertex.normal.normalize_or_zero();
        if vertex.normal.dot(sum.normalize_or_zero()) > IMPLIED_COSINE {
            vertex.normal = Vec3::ZERO;
        }
    }
    WeldedMesh {
        vertices,
        corners,
        smooth_materials,
    }
}

fn with_normals<'a>(
    mesh: &'a Mesh,
    materials: &IndexVec<MaterialIndex, Material>,
) -> Cow<'a, Mesh> {
    let has_all = mesh
        .vertices
        .iter()
        .all(|vertex| vertex.normal != Vec3::ZERO);
    let mut faces = mesh.faces.iter();
    if has_all || !faces.any(|face| materials[face.material].is_smooth) {
        return Cow::Borrowed(mesh);
    }
    let mut mesh = mesh.clone();
    normals::smooth(&mut mesh, |_, face| {
        materials[face.material].is_smooth.then_some(0)
    });
    Cow::Owned(mesh)
}

fn smooth_materials(
    mesh: &Mesh,
    materials: &IndexVec<MaterialIndex, Material>,
    face_normals: &[Vec3],
) -> HashSet<MaterialIndex> {
    let mut smooth = HashSet::default();
    for (face, &face_normal) in mesh.faces.iter().zip(face_normals) {
        let material = &materials[face.material];
        // A solid face without area does not show. A line has no area either, but is lit by its vertices' normals.
        let shows = face_normal != Vec3::ZERO || material.sampling != GeometrySampling::Solid;
        let may_count = material.is_smooth && shows;
        if !may_count || smooth.contains(&face.material) {
            continue;
        }
        let leans = |&corner: &u32| {
            let normal = mesh.vertices[corner as usize].normal.try_normalize();
            normal.is_some_and(|normal| normal.dot(face_normal) < FLAT_COSINE)
        };
        if mesh.corners_of(face).iter().any(leans) {
            smooth.insert(face.material);
        }
    }
    smooth
}

fn key(vertex: &Vertex) -> [[u32; 3]; 4] {
    let uv = vertex.uv.extend(0.0);
    [vertex.position, uv, vertex.normal, vertex.prelight].map(bits)
}
