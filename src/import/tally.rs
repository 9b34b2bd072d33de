//! Keeps an imported model within the limits while it is read.

use crate::limits;
use crate::problem::Problem;
use crate::tree::Tree;

pub const BROKEN_FACES: &str =
    "faces with fewer than three corners, or with a vertex that does not exist, are left out";

#[derive(Default)]
pub struct ImportTally {
    nodes: u64,
    triangles: u64,
}

impl ImportTally {
    pub fn add_node(&mut self) -> Result<(), Problem> {
        self.nodes += 1;
        Tree::check_nodes(self.nodes)
    }

    /// A face without enough corners counts as one triangle, since it takes memory too.
    pub fn add_face(&mut self, corners: usize) -> Result<(), Problem> {
        self.add_triangles(corners.saturating_sub(2).max(1))
    }

    pub fn add_triangles(&mut self, count: usize) -> Result<(), Problem> {
        self.triangles = self.triangles.saturating_add(count as u64);
        if self.triangles > limits::STORED_ELEMENTS {
            return Err(Problem::past_limit(limits::STORED_ELEMENTS, "triangles"));
        }
        Ok(())
    }
}

/// Refuses a node that lies inside too many others.
pub fn check_depth(depth: usize) -> Result<(), Problem> {
    if depth > limits::NESTED_BLOCKS {
        let limit = limits::NESTED_BLOCKS as u64;
        return Err(Problem::past_limit(limit, "clumps inside one another"));
    }
    Ok(())
}
