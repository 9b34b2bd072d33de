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

/// Rising ids, kept as ranges: a clump's own vertices or faces, which its children may interrupt.
#[derive(Clone, Debug)]
pub struct Runs<I>(SmallVec<[Range<u32>; 1]>, PhantomData<I>);

impl<I: Idx> Runs<I> {
    #[inline]
    pub fn push(&mut self, id: I) {
        let index = id.index() as u32;
        match self.0.last_mut() {
            Some(run) if run.end == index => run.end += 1,
            _ => self.0.push(index..index + 1),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = I> + Clone {
        self.0
            .iter()
            .flat_map(Range::clone)
            .map(|index| I::from_usize(index as usize))
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(Range::len).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How many ids come before this one, if it is among them.
    pub fn position(&self, id: I) -> Option<usize> {
        let index = id.index() as u32;
        let run = self.0.iter().position(|run| run.contains(&index))?;
        Some(
            self.0[..run].iter().map(Range::len).sum::<usize>()
                + (index - self.0[run].start) as usize,
        )
    }
}

impl<I: Idx> FromIterator<I> for Runs<I> {
    fn from_iter<Ids: IntoIterator<Item = I>>(ids: Ids) -> Self {
        let mut runs = Runs(SmallVec::new(), PhantomData);
        ids.into_iter().for_each(|id| runs.push(id));
        runs
    }
}

impl<I> Default for Runs<I> {
    fn default() -> Self {
        Runs(SmallVec::new(), PhantomData)
    }
}
