//! Expands instances: every clump gets a node for each time that it is drawn.

use crate::problem::{Code, Reporter};
use crate::tree::{GroupId, MaterialId, NodeId, PlacementId, Placing, Tree};
use crate::{limits, math};
use foldhash::HashSet;
use glam::Affine3;
use index_vec::IndexVec;

const OVERFLOW_MESSAGE: &str = "what is placed here overflows under the transforms around it, and is left out; use smaller values";

/// A clump or a prototype, in one of the places where it is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub parent: Option<NodeId>,
    /// The node after its last descendant.
    pub end: NodeId,
    pub group: GroupId,
    /// What put it here. The root has none.
    pub placement: Option<PlacementId>,
    /// The material that ProtoInstanceGeometry gives all its faces.
    pub forced: Option<MaterialId>,
}

impl Node {
    /// The matrix that was current where it was placed.
    pub fn modelling(&self, tree: &Tree) -> Affine3 {
        match self.placement {
            Some(placement) => tree.placements[placement].matrix,
            None => Affine3::IDENTITY,
        }
    }

    /// Its matrix within its parent, at rest: the modelling matrix times the joint matrix.
    pub fn local(&self, tree: &Tree) -> Affine3 {
        match tree.groups[self.group].joint.as_deref() {
            Some(&joint) => self.modelling(tree) * joint,
            None => self.modelling(tree),
        }
    }
}

/// A node whose children are being expanded.
struct OpenNode {
    id: NodeId,
    model_from_node: Affine3,
    instance_depth: usize,
    next_child: usize,
}

/// All nodes, in depth-first order. What lies too deep or overflows is left out.
pub fn expand(
    tree: &Tree,
    reaches: &IndexVec<GroupId, f32>,
    problems: &mut Reporter,
) -> IndexVec<NodeId, Node> {
    let mut nodes = IndexVec::<NodeId, Node>::default();
    let root = nodes.push(Node {
        parent: None,
        end: NodeId::new(1),
        group: Tree::ROOT,
        placement: None,
        forced: None,
    });
    let mut stack = vec![OpenNode {
        id: root,
        model_from_node: Affine3::IDENTITY,
        instance_depth: 0,
        next_child: 0,
    }];
    let mut overflowed = HashSet::default();

    while let Some(open) = stack.last_mut() {
        let parent = nodes[open.id];
        let Some(&child) = tree.groups[parent.group].children.get(open.next_child) else {
            nodes[open.id].end = nodes.next_idx();
            stack.pop();
            continue;
        };
        open.next_child += 1;

        let placement = &tree.placements[child];
        let Some(group) = placement.target else {
            continue;
        };
        let is_instance = placement.placing != Placing::Nested;
        let instance_depth = open.instance_depth + usize::from(is_instance);
        if instance_depth > limits::NESTED_INSTANCES {
            // The budget has reported this already.
            continue;
        }
        let forced = match placement.placing {
            Placing::Geometry(material) => parent.forced.or(Some(material)),
            Placing::Nested | Placing::Instance => parent.forced,
        };
        let node = Node {
            parent: Some(open.id),
            end: nodes.next_idx(),
            group,
            placement: Some(child),
            forced,
        };

        let model_from_node = open.model_from_node * node.local(tree);
        if math::stays_finite(&model_from_node, reaches[group]) {
            stack.push(OpenNode {
                id: nodes.push(node),
                model_from_node,
                instance_depth,
                next_child: 0,
            });
        } else if overflowed.insert(child) {
            problems.report(Code::Overflow, placement.source_offset, || {
                OVERFLOW_MESSAGE.to_owned()
            });
        }
    }
    nodes
}
