//! glTF 2, as `.gltf` or `.glb`.

mod accessors;
mod document;
mod extras;
mod materials;
mod meshes;
mod skins;

use super::colors::VertexColors;
use super::description::{Description, ImageIndex, MeshIndex, Node, NodeIndex, UNITS_PER_METRE};
use super::tally::{ImportTally, check_depth};
use super::{Input, joints, unreadable_model};
use crate::problem::Problem;
use crate::progress::Progress;
use crate::text::{Quoted, counted};
use crate::tree::GeometrySampling;
use document::{GLB_MAGIC, GltfFile, damaged};
use extras::Extras;
use foldhash::{HashMap, HashSet};
use glam::{DAffine3, DMat3, DMat4, DQuat, Mat4, Quat, Vec3};
use gltf_json::Index;
use materials::UsedMaterial;
use skins::SkinnedMesh;

const READ_EXTENSIONS: &[&str] = &[
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    materials::SPECULAR_GLOSSINESS,
];
/// An extension with one of these in its name does not change shapes, so the model is of use without it.
const LOOKS: &[&str] = &[
    "_materials_",
    "_texture_",
    "_lights_",
    "_techniques_",
    "_technique_",
];

struct Reader<'a> {
    document: &'a GltfFile<'a>,
    progress: &'a Progress,
    description: Description,
    tally: ImportTally,
    vertex_colors: VertexColors,
    image_bytes: u64,
    // What has been read, by its index in the file.
    nodes: HashMap<usize, NodeIndex>,
    meshes: HashMap<usize, MeshIndex>,
    images: HashMap<usize, ImageIndex>,
    /// Also by how the faces are drawn, and by whether they have normals.
    materials: HashMap<(Option<usize>, GeometrySampling, bool), UsedMaterial>,
}

/// A node that is still to be read.
struct Pending {
    source: Index<gltf_json::Node>,
    parent: Option<NodeIndex>,
    depth: usize,
}

pub fn has_signature(bytes: &[u8]) -> bool {
    bytes.starts_with(GLB_MAGIC)
}

pub fn read(input: &Input<'_>) -> Result<Description, Problem> {
    let document = GltfFile::read(input)?;
    let mut reader = Reader {
        document: &document,
        progress: input.progress,
        description: Description::default(),
        tally: ImportTally::default(),
        vertex_colors: VertexColors::default(),
        image_bytes: 0,
        nodes: HashMap::default(),
        meshes: HashMap::default(),
        images: HashMap::default(),
        materials: HashMap::default(),
    };
    reader.check_extensions()?;
    reader.warn_of_what_is_no_model();
    let skinned = reader.read_nodes()?;
    reader.cut_skins(&skinned)?;
    joints::tag_by_name(&mut reader.description);
    Ok(reader.description)
}

impl Reader<'_> {
    fn check_extensions(&mut self) -> Result<(), Problem> {
        let root = &self.document.root;
        let is_unread = |name: &&String| !READ_EXTENSIONS.contains(&name.as_str());
        for name in root.extensions_required.iter().filter(is_unread) {
            if name.contains("compression") {
                return Err(unreadable_model(format!(
                    "the glTF file is compressed with {}, which is not read; export it without compression",
                    Quoted(name)
                )));
            }
            if !LOOKS.iter().any(|part| name.contains(part)) {
                return Err(unreadable_model(format!(
                    "the glTF file needs the extension {}, which is not read; export it without that",
                    Quoted(name)
                )));
            }
        }
        for name in root.extensions_used.iter().filter(is_unread) {
            let message = format!("what the extension {} adds is left out", Quoted(name));
            self.description.warn(message);
        }
        Ok(())
    }

    fn warn_of_what_is_no_model(&mut self) {
        let root = &self.document.root;
        let left_out = [
            (root.animations.len(), "animation"),
            (root.cameras.len(), "camera"),
            (root.scenes.len().saturating_sub(1), "other scene"),
        ];
        for (count, noun) in left_out {
            if count > 0 {
                let what = counted(count, noun);
                self.description.warn(format!(
                    "a script holds one model alone, which leaves out {what}"
                ));
            }
        }
    }

    /// The top nodes of the file's scene or, if it has none, all nodes without a parent.
    fn roots(&self) -> Result<Vec<Index<gltf_json::Node>>, Problem> {
        let root = &self.document.root;
        if !root.scenes.is_empty() {
            let scene = root.scene.unwrap_or(Index::new(0));
            return Ok(self.document.get(scene)?.nodes.clone());
        }
        let lists = root.nodes.iter().filter_map(|node| node.children.as_ref());
        let children: HashSet<usize> = lists.flatten().map(Index::value).collect();
        let roots = (0..root.nodes.len()).filter(|node| !children.contains(node));
        Ok(roots.map(|node| Index::new(node as u32)).collect())
    }

    /// Reads the hierarchy with its rigid meshes, and gives the skinned ones.
    fn read_nodes(&mut self) -> Result<Vec<SkinnedMesh>, Problem> {
        let mut skinned = Vec::new();
        let mut seen = HashSet::default();
        let mut stack = Vec::new();
        for source in self.roots()?.into_iter().rev() {
            stack.push(Pending {
                source,
                parent: None,
                depth: 0,
            });
        }
        while let Some(Pending {
            source: index,
            parent,
            depth,
        }) = stack.pop()
        {
            if !seen.insert(index.value()) {
                return Err(damaged("a node lies inside itself, or has two parents"));
            }
            self.tally.add_node()?;
            check_depth(depth)?;
            let source = self.document.get(index)?;
            let mut node = describe_node(source, parent);
            match (source.mesh, source.skin) {
                (Some(mesh), Some(skin)) => skinned.push(SkinnedMesh { mesh, skin }),
                (Some(mesh), None) => node.mesh = Some(self.shared_mesh(mesh)?),
                (None, _) => {}
            }

            let children = source.children.as_deref().unwrap_or_default();
            let has_other_job = source.camera.is_some() || source.skin.is_some();
            if has_other_job && node.mesh.is_none() && children.is_empty() {
                continue;
            }
            let parent = self.description.nodes.push(node);
            self.nodes.insert(index.value(), parent);
            for &source in children.iter().rev() {
                stack.push(Pending {
                    source,
                    parent: Some(parent),
                    depth: depth + 1,
                });
            }
        }
        Ok(skinned)
    }

    fn shared_mesh(&mut self, source: Index<gltf_json::Mesh>) -> Result<MeshIndex, Problem> {
        if let Some(&known) = self.meshes.get(&source.value()) {
            return Ok(known);
        }
        let mesh = self.read_mesh(source)?.mesh;
        let index = self.description.meshes.push(mesh);
        self.meshes.insert(source.value(), index);
        Ok(index)
    }
}

fn describe_node(source: &gltf_json::Node, parent: Option<NodeIndex>) -> Node {
    let extras = Extras::new(&source.extras);
    let joint = extras
        .numbers("joint")
        .map(|numbers| DAffine3::from_mat4(DMat4::from_cols_array(&numbers)));
    let joint = joint
        .filter(|joint| joint.inverse().is_finite())
        .unwrap_or_default();
    Node {
        parent,
        name: source.name.clone().unwrap_or_default(),
        matrix: local_matrix(source) * joint.inverse(),
        joint,
        axes: extras
            .numbers("axes")
            .map(|numbers| DMat3::from_cols_array(&numbers)),
        tag: extras.tag(),
        ..Node::default()
    }
}

fn local_matrix(source: &gltf_json::Node) -> DAffine3 {
    let mut matrix = if let Some(numbers) = &source.matrix {
        DAffine3::from_mat4(Mat4::from_cols_array(numbers).as_dmat4())
    } else {
        let rotation = source
            .rotation
            .map(|rotation| Quat::from_array(rotation.0).as_dquat());
        let rotation = rotation.filter(|rotation| rotation.length() > 0.0);
        DAffine3::from_scale_rotation_translation(
            source.scale.map_or(Vec3::ONE, Vec3::from).as_dvec3(),
            rotation.map_or(DQuat::IDENTITY, DQuat::normalize),
            source.translation.map_or(Vec3::ZERO, Vec3::from).as_dvec3(),
        )
    };
    matrix.translation *= UNITS_PER_METRE;
    matrix
}
