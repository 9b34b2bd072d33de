//! Counts what a tree would expand to, before any of it is expanded.

use crate::limits;
use crate::problem::{Code, Problem, Reporter};
use crate::tree::{GeometrySampling, GroupId, PlacementId, Placing, Tree};
use foldhash::HashMap;
use std::collections::BTreeSet;

/// Refuses a tree that would expand past the limits, and reports the instances that lie too deep.
///
/// It walks one level of instancing at a time, and visits each prototype once a level however often it is placed.
pub fn check(tree: &Tree, problems: &mut Reporter) -> Result<(), Problem> {
    let root = Body {
        group: Tree::ROOT,
        forced: None,
    };
    let mut census = Census::default();
    census.next_level.insert(root, 1);

    for depth in 0..=limits::NESTED_INSTANCES {
        for (body, copies) in std::mem::take(&mut census.next_level) {
            census.count(tree, body, copies, depth);
        }
        Tree::check_nodes(census.nodes)?;
        if census.elements > limits::DRAWN_ELEMENTS {
            let what = "drawn triangles, lines and points";
            return Err(Problem::past_limit(limits::DRAWN_ELEMENTS, what));
        }
    }

    for placement in census.too_deep {
        let source_offset = tree.placements[placement].source_offset;
        problems.report(Code::NestedTooDeep, source_offset, || {
            format!(
                "this is past the limit of {} nested prototypes or includes and is left out; does it place itself?",
                limits::NESTED_INSTANCES
            )
        });
    }
    Ok(())
}

/// A model or a prototype with its nested clumps, and the sampling that ProtoInstanceGeometry forces on it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Body {
    group: GroupId,
    forced: Option<GeometrySampling>,
}

#[derive(Default)]
struct Census {
    nodes: u64,
    elements: u64,
    /// How many copies of each body the next level of instancing has.
    next_level: HashMap<Body, u64>,
    too_deep: BTreeSet<PlacementId>,
}

impl Census {
    fn count(&mut self, tree: &Tree, body: Body, copies: u64, depth: usize) {
        let mut pending = vec![body.group];
        while let Some(group) = pending.pop() {
            let group = &tree.groups[group];
            let elements = group.tally.counts(body.forced).total();
            self.nodes = self.nodes.saturating_add(copies);
            self.elements = self
                .elements
                .saturating_add(elements.saturating_mul(copies));

            for &child in &group.children {
                let placement = &tree.placements[child];
                let Some(target) = placement.target else {
                    continue;
                };
                match placement.placing {
                    Placing::Nested => pending.push(target),
                    _ if depth == limits::NESTED_INSTANCES => {
                        self.too_deep.insert(child);
                    }
                    Placing::Instance => self.place(target, body.forced, copies),
                    Placing::Geometry(material) => {
                        let sampling = body.forced.unwrap_or(tree.materials[material].sampling);
                        self.place(target, Some(sampling), copies);
                    }
                }
            }
        }
    }

    fn place(&mut self, group: GroupId, forced: Option<GeometrySampling>, copies: u64) {
        let total = self.next_level.entry(Body { group, forced }).or_default();
        *total = total.saturating_add(copies);
    }
}
