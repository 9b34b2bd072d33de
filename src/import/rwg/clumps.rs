//! The tree of clumps, with their vertices and faces.

use super::chunks::{Chunks, List, WORD_BYTES};
use crate::cursor::{Cursor, CutOff};
use crate::import::description::{
    Alignment, Description, MaterialIndex, Mesh, Node, NodeIndex, Vertex,
};
use crate::import::tally::{BROKEN_FACES, ImportTally, check_depth};
use crate::import::unreadable_model;
use crate::problem::Problem;
use crate::progress::Progress;
use glam::{Affine3, DAffine3, Mat4, Vec2, Vec3};

// The words of a clump's header. The others may hold junk.
const TAG_WORD: usize = 2;
const ALIGNMENT_WORD: usize = 9;
const STATE_WORD: usize = 10;

const HIDDEN_STATE: u32 = 1;
/// WorldsPlayer hides a clump with this tag or a higher one.
const FIRST_HIDDEN_TAG: i32 = 0x400_0000;

// The optional fields of vertices and faces, in the order in which they are stored.
const HAS_NORMAL: u32 = 0x01;
const HAS_UV: u32 = 0x02;
const HAS_UNUSED_VECTOR: u32 = 0x04;
const HAS_TAG: u32 = 0x10;

/// A list of vertices starts with the corners of its bounding box.
const BOX_CORNERS: u32 = 8;
/// A face's material and its number of corners.
const FACE_HEAD_BYTES: usize = 2 * WORD_BYTES;

/// A clump whose children are being read.
struct OpenClump<'a> {
    node: NodeIndex,
    is_mirrored: bool,
    children: Chunks<'a>,
}

struct ClumpReader<'a> {
    materials: &'a [MaterialIndex],
    description: &'a mut Description,
    tally: ImportTally,
}

pub fn read(
    root: Cursor<'_>,
    materials: &[MaterialIndex],
    progress: &Progress,
    description: &mut Description,
) -> Result<(), Problem> {
    let mut reader = ClumpReader {
        materials,
        description,
        tally: ImportTally::default(),
    };
    let mut stack = vec![reader.read_clump(root, None)?];
    while let Some(parent) = stack.last_mut() {
        progress.check_cancelled()?;
        let Some(body) = parent.children.find(b"ATOM")? else {
            stack.pop();
            continue;
        };
        let child = reader.read_clump(body, Some(parent))?;
        stack.push(child);
        check_depth(stack.len())?;
    }
    Ok(())
}

impl ClumpReader<'_> {
    fn read_clump<'a>(
        &mut self,
        body: Cursor<'a>,
        parent: Option<&OpenClump<'_>>,
    ) -> Result<OpenClump<'a>, Problem> {
        self.tally.add_node()?;
        let mut chunks = Chunks::within(body);
        let mut header = chunks.require(b"STRT")?;
        let mut words = [0; STATE_WORD + 1];
        for word in &mut words {
            *word = header.u32()?;
        }
        let tag = words[TAG_WORD].cast_signed();
        let mut node = Node {
            parent: parent.map(|parent| parent.node),
            matrix: read_matrix(chunks.require(b"MATX")?)?,
            joint: read_matrix(chunks.require(b"MATX")?)?,
            tag: (tag != 0).then_some(tag),
            alignment: match words[ALIGNMENT_WORD] {
                2 => Some(Alignment::ZOrientX),
                3 => Some(Alignment::ZOrientY),
                4 => Some(Alignment::Xyz),
                _ => None,
            },
            ..Node::default()
        };
        let mirrors = (node.matrix * node.joint).matrix3.determinant() < 0.0;
        let is_mirrored = mirrors != parent.is_some_and(|parent| parent.is_mirrored);

        let mut mesh = Mesh {
            vertices: read_vertices(List::open(chunks.require(b"VLST")?)?)?,
            ..Mesh::default()
        };
        let faces = List::open(chunks.require(b"PLST")?)?;
        self.read_faces(faces, is_mirrored, &mut mesh)?;
        if !mesh.faces.is_empty() {
            if words[STATE_WORD] == HIDDEN_STATE || tag >= FIRST_HIDDEN_TAG {
                self.description
                    .warn("the faces of hidden clumps are left out");
            } else {
                node.mesh = Some(self.description.meshes.push(mesh));
            }
        }
        Ok(OpenClump {
            node: self.description.nodes.push(node),
            is_mirrored,
            children: chunks,
        })
    }

    fn read_faces(
        &mut self,
        mut list: List<'_>,
        is_mirrored: bool,
        mesh: &mut Mesh,
    ) -> Result<(), Problem> {
        let mut corners = Vec::new();
        let mut has_broken_faces = false;
        for _ in 0..list.count {
            let material_number = list.records.u32()? as usize;
            let corner_count = list.records.u32()?;
            self.tally.add_face(corner_count as usize)?;
            corners.clear();
            for _ in 0..corner_count {
                // Vertices count from 1, so a 0 wraps to one that does not exist.
                corners.push(list.records.u32()?.wrapping_sub(1));
            }
            let tag = read_face_tag(&mut list)?;

            corners.dedup();
            if corners.first() == corners.last() {
                corners.pop();
            }
            let exists = |&corner: &u32| (corner as usize) < mesh.vertices.len();
            if corners.len() < 3 || !corners.iter().all(exists) {
                has_broken_faces = true;
                continue;
            }
            // The writer reverses corners under a mirror. RenderWare does not, so this undoes that.
            if is_mirrored {
                corners.reverse();
            }
            let material = self
                .materials
                .get(material_number)
                .unwrap_or(&self.materials[0]);
            mesh.add_face(*material, tag, corners.iter().copied());
        }
        if has_broken_faces {
            self.description.warn(BROKEN_FACES);
        }
        Ok(())
    }
}

/// Reads what follows a face's corners.
fn read_face_tag(list: &mut List<'_>) -> Result<Option<i32>, Problem> {
    let length = list.record_bytes.checked_sub(FACE_HEAD_BYTES);
    let mut fields = list.records.section(length.ok_or(CutOff)?)?;
    if !list.has(HAS_TAG) {
        return Ok(None);
    }
    for flag in [HAS_NORMAL, HAS_UNUSED_VECTOR] {
        if list.has(flag) {
            fields.unchecked_floats::<3>()?;
        }
    }
    let _unused_half = fields.u16()?;
    let tag = fields.u16()?;
    Ok((tag != 0).then_some(tag.into()))
}

fn read_vertices(mut list: List<'_>) -> Result<Vec<Vertex>, Problem> {
    let mut vertices = Vec::new();
    for index in 0..list.count {
        let mut record = list.next_record()?;
        if index < BOX_CORNERS {
            continue;
        }
        let mut vertex = Vertex {
            position: Vec3::from(record.floats()?),
            ..Vertex::default()
        };
        if list.has(HAS_NORMAL) {
            vertex.normal = Vec3::from(record.unchecked_floats()?).normalize_or_zero();
        }
        if list.has(HAS_UV) {
            let uv = Vec2::from(record.unchecked_floats()?);
            vertex.uv = if uv.is_finite() { uv } else { Vec2::ZERO };
        }
        vertices.push(vertex);
    }
    Ok(vertices)
}

fn read_matrix(body: Cursor<'_>) -> Result<DAffine3, Problem> {
    let numbers = Chunks::within(body).require(b"STRT")?.unchecked_floats()?;
    // This drops every fourth number, which may be junk.
    let matrix = Affine3::from_mat4(Mat4::from_cols_array(&numbers));
    if !matrix.is_finite() {
        return Err(unreadable_model(
            "the file is damaged: a matrix holds a number that is not finite",
        ));
    }
    Ok(matrix.as_daffine3())
}
