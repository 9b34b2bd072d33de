//! An avatar as one mesh, and the armature that moves it.

use super::ExportError;
use super::armature::{Armature, Bone, BoneId};
use super::array::ArrayUse;
use super::container::Container;
use super::extras::ExtraFields;
use super::meshes::MeshWriter;
use super::rig::{Rig, RigJoint};
use crate::scene::Scene;
use glam::{Affine3, Mat3, Mat4};
use gltf_json::{Index, Node, Skin};
use index_vec::IndexVec;

/// Axes that are this near the model's own are not written.
const AXES_TOLERANCE: f32 = 1e-6;

/// Writes the armature, the skin and the mesh, and puts them in the file's scene.
pub fn write(
    scene: &Scene,
    armature: &Armature,
    scale: f32,
    meshes: &mut MeshWriter<'_>,
    container: &mut Container,
) -> Result<Rig, ExportError> {
    let name = scene.group(Scene::ROOT).name.as_deref().unwrap_or("Avatar");
    let mesh = meshes.write_skinned(armature, name, container)?;
    let bone_nodes = write_bones(armature, scale, container)?;
    let root = bone_nodes[Armature::ROOT];

    // Blender makes the node above the bones its armature object.
    let armature_node = container.add(Node {
        name: Some("Armature".to_owned()),
        children: Some(vec![root]),
        ..Node::default()
    })?;
    container.add_to_scene(armature_node);

    if mesh.is_some() {
        let skin = write_skin(armature, &bone_nodes, scale, container)?;
        let mesh_node = container.add(Node {
            name: Some(name.to_owned()),
            mesh,
            skin: Some(skin),
            ..Node::default()
        })?;
        container.add_to_scene(mesh_node);
    }

    let mut joints = Vec::new();
    for (bone, &node) in armature.bones.iter().zip(&bone_nodes) {
        if let Some(joint) = &bone.joint {
            joints.push(RigJoint {
                node,
                frame: joint.frame,
            });
        }
    }
    Ok(Rig {
        root,
        joints,
        scale,
    })
}

fn write_bones(
    armature: &Armature,
    scale: f32,
    container: &mut Container,
) -> Result<IndexVec<BoneId, Index<Node>>, ExportError> {
    let count = armature.bones.len();
    let mut nodes = index_vec::index_vec![Index::new(0); count];
    let mut children: IndexVec<BoneId, Vec<Index<Node>>> = index_vec::index_vec![Vec::new(); count];
    // Children are written before their parents, which need their indices.
    for (id, bone) in armature.bones.iter_enumerated().rev() {
        let mut own_children = std::mem::take(&mut children[id]);
        own_children.reverse();
        nodes[id] = container.add(Node {
            name: Some(bone.name.clone()),
            children: (!own_children.is_empty()).then_some(own_children),
            extras: bone_extras(bone).to_extras(),
            ..bone.transform.to_node(scale)?
        })?;
        if let Some(parent) = bone.parent {
            children[parent].push(nodes[id]);
        }
    }
    Ok(nodes)
}

fn bone_extras(bone: &Bone) -> ExtraFields<'static> {
    let mut fields = ExtraFields {
        tag: bone.tag,
        ..ExtraFields::default()
    };
    let Some(joint) = &bone.joint else {
        return fields;
    };
    if joint.joint_matrix != Affine3::IDENTITY {
        fields.joint = Some(joint.joint_matrix);
    }
    if fields.joint.is_some() || !joint.model_axes.abs_diff_eq(Mat3::IDENTITY, AXES_TOLERANCE) {
        fields.axes = Some(joint.model_axes);
    }
    fields
}

fn write_skin(
    armature: &Armature,
    bone_nodes: &IndexVec<BoneId, Index<Node>>,
    scale: f32,
    container: &mut Container,
) -> Result<Index<Skin>, ExportError> {
    let mut inverse_bind_matrices = Vec::new();
    for bone in &armature.bones {
        let mut bone_from_model = bone.model_from_bone.inverse().as_affine3();
        bone_from_model.translation *= scale;
        inverse_bind_matrices.push(Mat4::from(bone_from_model).to_cols_array());
    }
    let accessor = container.add_floats(&inverse_bind_matrices, ArrayUse::Data)?;
    container.add(Skin {
        name: Some("Armature".to_owned()),
        joints: bone_nodes.raw.clone(),
        skeleton: Some(bone_nodes[Armature::ROOT]),
        inverse_bind_matrices: Some(accessor),
        extensions: None,
        extras: None,
    })
}
