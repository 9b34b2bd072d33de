//! Notes on an avatar's joints. These mistakes do not show until a sequence is played.

use super::Adviser;
use crate::problem::{Code, Finding};
use crate::scene::{Pose, Scene};
use crate::seq;
use crate::tree::NodeId;
use foldhash::{HashMap, HashSet};
use glam::DAffine3;

/// How far a limb may lie from its pivot, in lengths of the limb, where the joint has a pivot of its own.
const LARGEST_GAP: f64 = 1.0;
/// The same where the joint was left on the pivot of its parent, which is suspect in itself.
const LARGEST_GAP_FROM_SHARED_PIVOT: f64 = 0.05;
/// Pivots that are closer than this many units are the same.
const SAME_PIVOT: f32 = 1e-6;

impl Adviser<'_> {
    pub(super) fn joints(&mut self, pose: &Pose) {
        let scene = self.scene;
        // One limb is enough here, since the other side may be the very joint that has the wrong tag.
        if !scene.has_limb() {
            return;
        }
        let mut first_by_tag = HashMap::default();
        let mut repeated_tags = HashSet::default();
        let mut misplaced = Vec::new();
        for node in scene.nodes.indices() {
            let Some(tag) = scene.joint_tag(node) else {
                continue;
            };
            let first = *first_by_tag.entry(tag).or_insert(node);
            if first != node {
                if repeated_tags.insert(tag) {
                    self.repeated_joint(tag, first, node);
                }
            } else if let Some(translate) = scene.group(node).first_translate
                && swings_off(scene, pose, node)
            {
                misplaced.push(translate);
            }
        }
        let message = "this Translate lies inside its joint's clump, so the limb turns about a point away from it \
                       and swings off; move the Translate before the ClumpBegin";
        self.report_once(
            Code::MisplacedPivot,
            misplaced,
            |_| message.to_owned(),
            None,
        );
    }

    fn repeated_joint(&mut self, tag: i32, first: NodeId, second: NodeId) {
        let first = self.scene.group(first).tag_command;
        let second = self.scene.group(second).tag_command;
        self.notes.report(Code::RepeatedJoint, second, || {
            let joint = seq::joint_name(tag).unwrap_or_default();
            let finding = Finding::new(format!(
                "two clumps have Tag {tag}, so a sequence moves both as the joint `{joint}`; \
                 give one of them another tag"
            ));
            if first == second {
                // It is one prototype, placed twice.
                return finding;
            }
            finding.with_related(first, "this clump has the same tag")
        });
    }
}

/// Whether a joint's pivot lies away from what it turns. The first joint of a skeleton has nothing to come off.
fn swings_off(scene: &Scene, pose: &Pose, joint: NodeId) -> bool {
    let mut ancestors = scene.lineage(joint).skip(1);
    let Some(parent) = ancestors.find(|&node| scene.joint_tag(node).is_some()) else {
        return false;
    };
    let own_bounds = scene.bounds_of([joint].into_iter(), pose, DAffine3::IDENTITY);
    let all_bounds = || scene.bounds_of(scene.subtree(joint), pose, DAffine3::IDENTITY);
    let Some(limb) = own_bounds.or_else(all_bounds) else {
        return false;
    };

    let pivot = pose[joint].translation;
    let largest_gap = if pivot.distance(pose[parent].translation) < SAME_PIVOT {
        LARGEST_GAP_FROM_SHARED_PIVOT
    } else if own_bounds.is_some() {
        LARGEST_GAP
    } else {
        // The joint draws nothing itself, and its Translate only places the next one.
        return false;
    };
    let pivot = pivot.as_dvec3();
    let gap = pivot.distance(pivot.max(limb.min).min(limb.max));
    gap > largest_gap * (limb.max - limb.min).max_element()
}
