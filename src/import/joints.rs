//! Makes joints of the nodes that are named as such.

use super::description::Description;
use crate::seq;
use glam::DMat3;
use index_vec::IndexVec;
use smallvec::SmallVec;

/// Tags each node that has a joint's name. Sequences turn joints about the model's axes, so it gets those too.
pub fn tag_by_name(description: &mut Description) {
    let mut joints_above = IndexVec::<_, SmallVec<[i32; 8]>>::new();
    for node in &mut description.nodes {
        let parents_joints = node.parent.map(|parent| joints_above[parent].clone());
        let mut joints = parents_joints.unwrap_or_default();
        // A mesh often has the name of the bone that holds it, and must not be turned a second time.
        if node.tag.is_none()
            && let Some(tag) = seq::joint_tag(without_copy_number(&node.name))
            && !joints.contains(&tag)
        {
            node.tag = Some(tag);
            node.axes.get_or_insert(DMat3::IDENTITY);
        }
        if let Some(tag) = node.tag
            && seq::joint_name(tag).is_some()
            && !joints.contains(&tag)
        {
            joints.push(tag);
        }
        joints_above.push(joints);
    }
}

/// Blender makes a name unique with an ending such as `.001`.
pub fn without_copy_number(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, number)) if number.bytes().all(|byte| byte.is_ascii_digit()) => stem,
        _ => name,
    }
}
