//! The one plain description of a model, which every importer fills and the script writer reads.
//!
//! Space is that of a script: right-handed, +Y up, in units of ten metres. An importer checks every index that it
//! takes from a file, so all ids in a description are valid.

use crate::problem::{Code, Problem};
use crate::tree::{AddressMode, GeometrySampling, Sides, Surface};
use foldhash::HashMap;
use glam::{DAffine3, DMat3, Vec2, Vec3};
use index_vec::IndexVec;
use std::ops::Range;
use std::sync::Arc;

index_vec::define_index_type! { pub struct NodeIndex = u32; }
index_vec::define_index_type! { pub struct MeshIndex = u32; }
index_vec::define_index_type! { pub struct MaterialIndex = u32; }
index_vec::define_index_type! { pub struct ImageIndex = u32; }

pub const UNITS_PER_METRE: f64 = 0.1;

#[derive(Debug, Default)]
pub struct Description {
    /// Each node comes after its parent.
    pub nodes: IndexVec<NodeIndex, Node>,
    pub meshes: IndexVec<MeshIndex, Mesh>,
    pub materials: IndexVec<MaterialIndex, Material>,
    pub images: IndexVec<ImageIndex, ImageSource>,
    /// What the file holds and the script will not.
    pub problems: Vec<Problem>,
    image_files: HashMap<String, ImageIndex>,
}

impl Description {
    /// The image that a path or name stands for. It is added when it is first asked for.
    pub fn image_file(&mut self, path: &str) -> ImageIndex {
        let known = self.image_files.entry(path.to_owned());
        *known.or_insert_with(|| self.images.push(ImageSource::File(path.to_owned())))
    }

    /// A script has no way to write a position that is infinite or not a number.
    pub fn drop_infinite_faces(&mut self) {
        let mut dropped = 0;
        for mesh in &mut self.meshes {
            let is_finite = |&corner: &u32| mesh.vertices[corner as usize].position.is_finite();
            let count = mesh.faces.len();
            mesh.faces
                .retain(|face| mesh.corners[face.corners.clone()].iter().all(is_finite));
            dropped += count - mesh.faces.len();
        }
        if dropped > 0 {
            self.warn("faces with a position that is infinite or not a number are left out");
        }
    }

    /// Warns of something that is left out or changed. The same message is kept only once.
    pub fn warn(&mut self, message: impl Into<String>) {
        self.report(Problem::whole_file(Code::NotImported, message));
    }

    pub fn report(&mut self, problem: Problem) {
        /// More than these would hide the problems of the script itself.
        const MOST_PROBLEMS: usize = 100;

        if self.problems.len() < MOST_PROBLEMS && !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }
}

/// It becomes a clump, which lies at its parent × `matrix` × `joint`.
#[derive(Clone, Debug, Default)]
pub struct Node {
    pub parent: Option<NodeIndex>,
    /// Any text, or none. The writer makes it safe.
    pub name: String,
    /// Where it mirrors, fronts still face outward as in glTF: the writer reverses the corners.
    pub matrix: DAffine3,
    /// The part that a sequence replaces.
    pub joint: DAffine3,
    /// The axes in the model's space about which a sequence is to turn it, if its own would be the wrong ones.
    pub axes: Option<DMat3>,
    pub tag: Option<i32>,
    pub alignment: Option<Alignment>,
    /// A mesh that several nodes use becomes a prototype.
    pub mesh: Option<MeshIndex>,
}

/// How a billboard turns to the camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alignment {
    ZOrientX,
    ZOrientY,
    Xyz,
}

/// Polygons. The writer merges vertices that are alike and drops unused ones, so each corner may have its own.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub name: String,
    pub vertices: Vec<Vertex>,
    pub faces: Vec<Face>,
    /// The indices into `vertices` of all faces.
    pub corners: Vec<u32>,
}

impl Mesh {
    /// Adds a polygon of three or more corners, counter-clockwise from the front. It may be concave.
    pub fn add_face(
        &mut self,
        material: MaterialIndex,
        tag: Option<i32>,
        corners: impl IntoIterator<Item = u32>,
    ) {
        let start = self.corners.len();
        self.corners.extend(corners);
        self.faces.push(Face {
            material,
            tag,
            corners: start..self.corners.len(),
        });
    }

    /// Adds another mesh's vertices and faces.
    pub fn append(&mut self, other: Mesh) {
        if self.vertices.is_empty() && self.faces.is_empty() {
            let name = std::mem::take(&mut self.name);
            *self = Mesh { name, ..other };
            return;
        }
        let first = self.vertices.len() as u32;
        self.vertices.extend_from_slice(&other.vertices);
        for face in &other.faces {
            let corners = other.corners_of(face).iter().map(|corner| first + corner);
            self.add_face(face.material, face.tag, corners);
        }
    }

    pub fn corners_of(&self, face: &Face) -> &[u32] {
        &self.corners[face.corners.clone()]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vertex {
    pub position: Vec3,
    /// (0, 0) is the top left of the image.
    pub uv: Vec2,
    /// Zero if the file gives none. Smooth faces then blend with all that share the position.
    pub normal: Vec3,
    pub prelight: Vec3,
}

#[derive(Clone, Debug)]
pub struct Face {
    pub material: MaterialIndex,
    pub tag: Option<i32>,
    pub corners: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// Display-encoded. It shows only where there is no texture.
    pub color: Vec3,
    pub opacity: f32,
    pub surface: Surface,
    pub texture: Option<Texture>,
    /// Whether light follows the vertices' normals. Faces whose normals are all their own are written as flat anyway.
    pub is_smooth: bool,
    pub sampling: GeometrySampling,
    pub sides: Sides,
}

impl Default for Material {
    /// A flat, matt grey, with the surface that Active Worlds recommends.
    fn default() -> Self {
        Material {
            color: Vec3::splat(0.8),
            opacity: 1.0,
            surface: Surface {
                ambient: 1.0,
                diffuse: 1.0,
                specular: 0.0,
            },
            texture: None,
            is_smooth: false,
            sampling: GeometrySampling::Solid,
            sides: Sides::Front,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    pub image: ImageIndex,
    /// A second image, in which white is opaque.
    pub mask: Option<ImageIndex>,
    pub alpha: AlphaUse,
    /// A display-encoded colour that multiplies the image. A script cannot tint, so it goes into the pixels.
    pub tint: Vec3,
    pub address: AddressMode,
    pub is_lit: bool,
}

impl Texture {
    /// The image as it is: lit, repeating, and with its own alpha.
    pub fn new(image: ImageIndex) -> Self {
        Texture {
            image,
            mask: None,
            alpha: AlphaUse::Blended,
            tint: Vec3::ONE,
            address: AddressMode::Wrap,
            is_lit: true,
        }
    }
}

/// What becomes of an image's own alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AlphaUse {
    Ignored,
    /// Alpha below this is clear, and all other is opaque.
    Cutout(u8),
    Blended,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ImageSource {
    /// A path or name as the model writes it. It is tried within the model's folder, and then as a script's would be.
    File(String),
    /// An image file that lies inside the model.
    Embedded { name: String, bytes: Arc<[u8]> },
}
