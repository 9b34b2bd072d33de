//! Expands instances: every clump gets a node for each time that it is drawn.

use crate::problem::{Code, Reporter};
use crate::tree::{GroupId, MaterialId, NodeId, PlacementId, Placing, Tree};
use crate::{limits, math};
use foldhash::HashSet;
use glam::Affine3;
use index_vec::IndexVec;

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
    pub fn modelling(&self, tree: &Tree) -> Affine3 {
        self.placement.map_or(Affine3::IDENTITY, |placement| {
            tree.placements[placement].matrix
        })
    }

    /// Its matrix within its parent, at rest.
    pub fn local(&self, tree: &Tree) -> Affine3 {
        let modelling = self.modelling(tree);
        tree.groups[self.group]
            .joint
            .as_ref()
            .map_or(modelling, |joint| modelling * **joint)
    }
}

struct Visit {
    node: NodeId,
    world: Affine3,
    instance_depth: usize,
    next_child: usize,
}

pub fn expand(
    tree: &Tree,
    reaches: &IndexVec<GroupId, f32>,
    problems: &mut Reporter,
) -> IndexVec<NodeId, Node> {
    let mut nodes = IndexVec::<NodeId, Node>::default();
    let root = nodes.push(Node {
        parent: None,
        end: NodeId::from_raw_unchecked(1),
        group: Tree::ROOT,
        placement: None,
        forced: None,
    });
    let mut stack = vec![Visit {
        node: root,
        world: Affine3::IDENTITY,
        instance_depth: 0,
        next_child: 0,
    }];
    let mut overflowed = HashSet::default();

    while let Some(visit) = stack.last_mut() {
        let parent = nodes[visit.node];
        let Some(&child) = tree.groups[parent.group].children.get(visit.next_child) else {
            nodes[visit.node].end = nodes.next_idx();
            stack.pop();
            continue;
        };
        visit.next_child += 1;
        let placement = &tree.placements[child];
        let instance_depth =
            visit.instance_depth + usize::from(placement.placing != Placing::Nested);
        let Some(group) = placement
            .target
            .filter(|_| instance_depth <= limits::NESTED_INSTANCES)
        else {
            continue;
        };
        let forced = match placement.placing {
            Placing::Geometry(material) => parent.forced.or(Some(material)),
            Placing::Nested | Placing::Instance => parent.forced,
        };
        let node = Node {
            parent: Some(visit.node),
            end: nodes.next_idx(),
            group,
            placement: Some(child),
            forced,
        };
        let world = visit.world * node.local(tree);
        if math::stays_finite(&world, reaches[group]) {
            stack.push(Visit {
                node: nodes.push(node),
                world,
                instance_depth,
                next_child: 0,
            });
        } else if overflowed.insert(child) {
            let message = "what is placed here overflows under the transforms around it, and is left out; use smaller values";
            problems.report(Code::Overflow, placement.source_offset, || {
                message.to_owned()
            });
        }
    }
    nodes
}
