//! An object's polygons as a mesh, with its materials.

use super::holes;
use super::records::{ChunkId, Corner, Faceting, Loop, LoopKind, MaterialRecord, Object, Polygons};
use crate::import::description::{
    Description, ImageIndex, ImageSource, Material, MaterialIndex, Mesh, MeshIndex, Texture, Vertex,
};
use crate::import::tally::BROKEN_FACES;
use crate::import::unreadable_model;
use crate::problem::Problem;
use crate::progress::Progress;
use foldhash::HashMap;
use glam::{DAffine3, DVec3, Vec2, Vec3};

/// Where more faces than this meet, each keeps its own normal, since comparing them all would take too long.
const MOST_BLENDED_FACES: usize = 256;

#[derive(Clone, Copy)]
pub struct MeshPlacement {
    pub node_from_object: DAffine3,
    pub face_tag: Option<i32>,
}

/// A mesh's id, and the number by which its faces name a material.
type MaterialKey = (ChunkId, u32);

pub struct MeshReader<'a> {
    records: HashMap<MaterialKey, &'a MaterialRecord>,
    materials: HashMap<MaterialKey, MaterialIndex>,
    images: HashMap<&'a str, ImageIndex>,
    progress: &'a Progress,
}

/// A face whose corners all exist.
struct CheckedFace<'a> {
    material: u32,
    /// The outline, and then the holes.
    loops: &'a [Loop],
    /// Of unit length or zero, and on the side from which the outline is counter-clockwise.
    normal: Vec3,
}

impl<'a> MeshReader<'a> {
    pub fn new(materials: &'a [MaterialRecord], progress: &'a Progress) -> Self {
        let keyed = materials
            .iter()
            .map(|record| ((record.header.parent, record.number), record));
        MeshReader {
            records: keyed.collect(),
            materials: HashMap::default(),
            images: HashMap::default(),
            progress,
        }
    }

    /// Adds an object's mesh to the description, if it has faces.
    pub fn add(
        &mut self,
        object: &Object,
        placement: MeshPlacement,
        description: &mut Description,
    ) -> Result<Option<MeshIndex>, Problem> {
        let polygons = &object.polygons;
        let positions = placed_positions(polygons, placement.node_from_object)?;
        let faces = checked_faces(polygons, &positions, description);
        if faces.is_empty() {
            return Ok(None);
        }
        let normals_at = normals_by_position(polygons, &faces);
        // Fronts are clockwise, unless a mirror has turned them.
        let is_clockwise = placement.node_from_object.matrix3.determinant() >= 0.0;

        let mut mesh = Mesh {
            name: object.name.clone(),
            ..Mesh::default()
        };
        for face in &faces {
            self.progress.check_cancelled()?;
            let key = (object.header.id, face.material);
            let record = self.records.get(&key).copied();
            let material = self.material(key, description);

            let first_vertex = mesh.vertices.len();
            for corner in face.loops.iter().flat_map(|one| polygons.corners_of(one)) {
                let neighbours = &normals_at[corner.position as usize];
                let normal = match record.map(|record| record.faceting) {
                    Some(Faceting::Below(degrees)) => blend(face.normal, neighbours, degrees),
                    _ => Vec3::ZERO,
                };
                mesh.vertices.push(Vertex {
                    position: positions[corner.position as usize],
                    uv: corner_uv(polygons, corner, record),
                    normal: if is_clockwise { -normal } else { normal },
                    ..Vertex::default()
                });
            }

            for mut piece in pieces(face, &mesh.vertices[first_vertex..])? {
                if is_clockwise {
                    piece[1..].reverse();
                }
                let corners = piece.iter().map(|corner| first_vertex as u32 + corner);
                mesh.add_face(material, placement.face_tag, corners);
            }
        }
        Ok(Some(description.meshes.push(mesh)))
    }

    fn material(&mut self, key: MaterialKey, description: &mut Description) -> MaterialIndex {
        if let Some(&index) = self.materials.get(&key) {
            return index;
        }
        let mut material = Material::default();
        if let Some(&record) = self.records.get(&key) {
            material.color = record.color.clamp(Vec3::ZERO, Vec3::ONE);
            material.opacity = record.opacity.clamp(0.0, 1.0);
            material.surface.specular = record.specular.clamp(0.0, 1.0);
            material.is_smooth = record.faceting != Faceting::Flat;
            material.texture = self.image(record, description).map(Texture::new);
            if record.has_other_maps {
                description.warn(
                    "bump, environment and transparency maps are left out, since a script has none",
                );
            }
        }
        let index = description.materials.push(material);
        self.materials.insert(key, index);
        index
    }

    fn image(
        &mut self,
        record: &'a MaterialRecord,
        description: &mut Description,
    ) -> Option<ImageIndex> {
        // The folders are those of the author's computer.
        let name = record
            .texture
            .as_ref()?
            .path
            .rsplit(['/', '\\', ':'])
            .next()?;
        if name.is_empty() {
            return None;
        }
        let add = || description.images.push(ImageSource::File(name.to_owned()));
        Some(*self.images.entry(name).or_insert_with(add))
    }
}

fn placed_positions(polygons: &Polygons, matrix: DAffine3) -> Result<Vec<Vec3>, Problem> {
    let place = |position: &Vec3| matrix.transform_point3(position.as_dvec3()).as_vec3();
    let positions: Vec<Vec3> = polygons.positions.iter().map(place).collect();
    if !positions.iter().all(|position| position.is_finite()) {
        return Err(unreadable_model(
            "the file is damaged: its positions overflow",
        ));
    }
    Ok(positions)
}

fn checked_faces<'a>(
    polygons: &'a Polygons,
    positions: &[Vec3],
    description: &mut Description,
) -> Vec<CheckedFace<'a>> {
    let is_whole = |outline: &Loop| {
        let corners = polygons.corners_of(outline);
        let exists = |corner: &Corner| (corner.position as usize) < positions.len();
        corners.len() >= 3 && corners.iter().all(exists)
    };
    let mut faces = Vec::new();
    let mut has_broken_faces = false;
    for loops in polygons
        .loops
        .chunk_by(|_, next| next.kind == LoopKind::Hole)
    {
        match loops[0].kind {
            LoopKind::Face { material } if loops.iter().all(is_whole) => faces.push(CheckedFace {
                material,
                loops,
                normal: outline_normal(polygons.corners_of(&loops[0]), positions),
            }),
            _ => has_broken_faces = true,
        }
    }
    if has_broken_faces {
        description.warn(BROKEN_FACES);
    }
    faces
}

fn outline_normal(corners: &[Corner], positions: &[Vec3]) -> Vec3 {
    let position = |corner: Corner| positions[corner.position as usize].as_dvec3();
    let first = position(corners[0]);
    let mut sum = DVec3::ZERO;
    for pair in corners[1..].windows(2) {
        sum += (position(pair[0]) - first).cross(position(pair[1]) - first);
    }
    sum.normalize_or_zero().as_vec3()
}

/// For each position, the normals of the faces that meet there.
fn normals_by_position(polygons: &Polygons, faces: &[CheckedFace<'_>]) -> Vec<Vec<Vec3>> {
    let mut normals = vec![Vec::new(); polygons.positions.len()];
    for face in faces {
        for corner in face.loops.iter().flat_map(|one| polygons.corners_of(one)) {
            normals[corner.position as usize].push(face.normal);
        }
    }
    normals
}

/// The mean of the normals that lie within an angle of a face's own.
fn blend(own: Vec3, neighbours: &[Vec3], degrees: f32) -> Vec3 {
    if neighbours.len() > MOST_BLENDED_FACES {
        return own;
    }
    let least_cosine = degrees.to_radians().cos();
    let near = neighbours
        .iter()
        .filter(|other| other.dot(own) >= least_cosine);
    near.sum::<Vec3>().normalize_or(own)
}

/// A face without a texture keeps its UVs too, since a sign or a picture gets its image in the world.
fn corner_uv(polygons: &Polygons, corner: &Corner, record: Option<&MaterialRecord>) -> Vec2 {
    let mut uv = polygons
        .uvs
        .get(corner.uv as usize)
        .copied()
        .unwrap_or_default();
    if let Some(map) = record.and_then(|record| record.texture.as_ref()) {
        uv = uv * map.repeat + map.offset;
    }
    if !uv.is_finite() {
        return Vec2::ZERO;
    }
    Vec2::new(uv.x, 1.0 - uv.y)
}

/// The polygons that a face is written as, each as indices into its vertices. Only a face with holes has several.
fn pieces(face: &CheckedFace<'_>, vertices: &[Vertex]) -> Result<Vec<Vec<u32>>, Problem> {
    if face.loops.len() == 1 {
        return Ok(vec![(0..vertices.len() as u32).collect()]);
    }
    holes::triangulate(vertices, face.loops, face.normal)
}
