//! Counts what a tree would expand to, before any of it is expanded.

use crate::limits;
use crate::problem::{Code, Problem, Reporter};
use crate::tree::{GeometrySampling, GroupId, PlacementId, Placing, Tree};
use foldhash::{HashMap, HashSet};

/// Walks one level of instancing at a time, visiting each prototype once a level however often it is placed.
pub fn check(tree: &Tree, problems: &mut Reporter) -> Result<(), Problem> {
    let (mut nodes, mut elements) = (0u64, 0u64);
    let mut too_deep = HashSet::<PlacementId>::default();
    let mut level =
        HashMap::<(GroupId, Option<GeometrySampling>), u64>::from_iter([((Tree::ROOT, None), 1)]);

    for depth in 0..=limits::NESTED_INSTANCES {
        for ((body, forced), copies) in std::mem::take(&mut level) {
            let mut pending = vec![body];
            while let Some(group) = pending.pop() {
                let group = &tree.groups[group];
                nodes = nodes.saturating_add(copies);
                elements = elements
                    .saturating_add(copies.saturating_mul(group.tally.counts(forced).total()));
                for &child in &group.children {
                    let placement = &tree.placements[child];
                    let Some(target) = placement.target else {
                        continue;
                    };
                    let forced = match placement.placing {
                        Placing::Nested => {
                            pending.push(target);
                            continue;
                        }
                        _ if depth == limits::NESTED_INSTANCES => {
                            too_deep.insert(child);
                            continue;
                        }
                        Placing::Instance => forced,
                        Placing::Geometry(material) => {
                            forced.or(Some(tree.materials[material].sampling))
                        }
                    };
                    let count = level.entry((target, forced)).or_default();
                    *count = count.saturating_add(copies);
                }
            }
        }
        Tree::check_nodes(nodes)?;
        if elements > limits::DRAWN_ELEMENTS {
            return Err(Problem::past_limit(
                limits::DRAWN_ELEMENTS,
                "drawn triangles, lines and points",
            ));
        }
    }

    let mut too_deep = Vec::from_iter(too_deep);
    too_deep.sort_unstable();
    for placement in too_deep {
        problems.report(Code::NestedTooDeep, tree.placements[placement].source_offset, || {
            let limit = limits::NESTED_INSTANCES;
            format!(
                "this is past the limit of {limit} nested prototypes or includes and is left out; does it place itself?"
            )
        });
    }
    Ok(())
}
