//! The typed indices of the tree's flat arrays.

use index_vec::Idx;
use smallvec::SmallVec;
use std::marker::PhantomData;
use std::ops::Range;

macro_rules! define_ids {
    ($($name:ident),*) => {$(
        index_vec::define_index_type! {
            pub struct $name = u32;
            // The limits keep every array far below 2³² entries.
            DISABLE_MAX_INDEX_CHECK = true;
        }
    )*};
}

define_ids!(
    VertexId,
    FaceId,
    GroupId,
    PlacementId,
    MaterialId,
    EditId,
    TextureId,
    NodeId
);

/// A rising list of ids, kept as ranges. A clump's own vertices and faces are contiguous, except where a clump inside
/// it interrupts them.
#[derive(Clone, Debug)]
pub struct Runs<I> {
    ranges: SmallVec<[Range<u32>; 1]>,
    id_type: PhantomData<I>,
}

impl<I: Idx> Runs<I> {
    #[inline]
    pub fn push(&mut self, id: I) {
        let index = id.index() as u32;
        match self.ranges.last_mut() {
            Some(run) if run.end == index => run.end += 1,
            _ => self.ranges.push(index..index + 1),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = I> + Clone {
        self.ranges
            .iter()
            .flat_map(Range::clone)
            .map(|index| I::from_usize(index as usize))
    }

    pub fn len(&self) -> usize {
        self.ranges.iter().map(Range::len).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.ranges.is_empty()
    }

    /// How many ids come before this one, if it is among them.
    pub fn position(&self, id: I) -> Option<usize> {
        let index = id.index() as u32;
        let run = self.ranges.iter().position(|run| run.contains(&index))?;
        let in_earlier_runs: usize = self.ranges[..run].iter().map(Range::len).sum();
        let in_own_run = (index - self.ranges[run].start) as usize;
        Some(in_earlier_runs + in_own_run)
    }
}

impl<I: Idx> FromIterator<I> for Runs<I> {
    fn from_iter<Ids: IntoIterator<Item = I>>(ids: Ids) -> Self {
        let mut runs = Runs::default();
        for id in ids {
            runs.push(id);
        }
        runs
    }
}

impl<I> Default for Runs<I> {
    fn default() -> Self {
        Runs {
            ranges: SmallVec::new(),
            id_type: PhantomData,
        }
    }
}
