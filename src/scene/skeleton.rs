//! Which nodes are an avatar's joints.

use super::Scene;
use crate::seq::{self, Sequence};
use crate::tree::{GroupKind, NodeId};
use foldhash::HashSet;

/// A pelvis that holds either pair makes a model an avatar.
const LIMB_PAIRS: [[&str; 2]; 2] = [["rthip", "lfhip"], ["rtshoulder", "lfshoulder"]];

impl Scene {
    /// The tag of a node that a sequence can move.
    pub fn joint_tag(&self, node: NodeId) -> Option<i32> {
        let group = self.group(node);
        let tag = group.tag?;
        let is_joint = group.kind == GroupKind::Clump && seq::joint_name(tag).is_some();
        is_joint.then_some(tag)
    }

    /// Whether the tags form a skeleton. Tags alone do not tell, because some exporters just number their parts.
    pub fn is_avatar(&self) -> bool {
        let Some(pelvis) = self.find_joint(Scene::ROOT, "pelvis") else {
            return false;
        };
        let has_joint = |name: &&str| self.find_joint(pelvis, name).is_some();
        LIMB_PAIRS.iter().any(|pair| pair.iter().all(has_joint))
    }

    /// Whether a pelvis holds a hip or a shoulder, on either side.
    pub(super) fn has_limb(&self) -> bool {
        let Some(pelvis) = self.find_joint(Scene::ROOT, "pelvis") else {
            return false;
        };
        let mut names = LIMB_PAIRS.iter().flatten();
        names.any(|name| self.find_joint(pelvis, name).is_some())
    }

    fn find_joint(&self, within: NodeId, name: &str) -> Option<NodeId> {
        let tag = seq::joint_tag(name)?;
        self.subtree(within)
            .find(|&node| self.joint_tag(node) == Some(tag))
    }

    /// What to call a node: its own name, or else its joint's if the model is an avatar.
    pub fn label(&self, node: NodeId, is_avatar: bool) -> &str {
        if let Some(name) = &self.group(node).name {
            return name;
        }
        match self.joint_tag(node).and_then(seq::joint_name) {
            Some(joint) if is_avatar => joint,
            _ => "Clump",
        }
    }

    /// The names of a sequence's tracks that find no joint in this model.
    pub fn idle_tracks<'a>(&self, sequence: &'a Sequence) -> Vec<&'a str> {
        let nodes = self.nodes.indices();
        let tags: HashSet<i32> = nodes.filter_map(|node| self.joint_tag(node)).collect();
        sequence
            .tracks
            .iter()
            .filter(|track| track.tag.is_none_or(|tag| !tags.contains(&tag)))
            .map(|track| track.name.as_str())
            .collect()
    }

    /// Whether a sequence moves at least one joint of this model.
    pub fn is_moved_by(&self, sequence: &Sequence) -> bool {
        let mut tags = self.nodes.indices().filter_map(|node| self.joint_tag(node));
        tags.any(|tag| sequence.track(tag).is_some())
    }
}

#[cfg(test)]
mod tests {
    use crate::assets::{Loader, load};

    #[test]
    fn a_skeleton_makes_an_avatar_and_numbered_parts_do_not() {
        assert!(load("samples/figure.rwx").unwrap().scene.is_avatar());

        let mut script = String::new();
        for tag in 1..=20 {
            script += &format!("ClumpBegin\nTag {tag}\nBlock 1 1 1\nClumpEnd\n");
        }
        let parts = Loader::default().load_bytes("parts.rwx", script.into_bytes());
        assert!(!parts.unwrap().scene.is_avatar());
    }
}
