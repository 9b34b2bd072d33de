//! Flat arrays with typed indices.

use smallvec::SmallVec;
use std::marker::PhantomData;
use std::ops::{Deref, Index, IndexMut, Range};

/// A typed index. The limits keep every array below 2³² entries.
pub trait Id: Copy {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl Id for $name {
            #[inline]
            fn new(index: usize) -> Self {
                $name(index as u32)
            }

            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids!(VertexId, FaceId, GroupId, PlacementId, MaterialId, EditId, TextureId, NodeId);

/// A growing array that only its own kind of [`Id`] indexes.
#[derive(Clone, Debug, PartialEq)]
pub struct List<I, T>(Vec<T>, PhantomData<I>);

impl<I: Id, T> List<I, T> {
    #[inline]
    pub fn push(&mut self, item: T) -> I {
        let id = self.next_id();
        self.0.push(item);
        id
    }

    #[inline]
    pub fn next_id(&self) -> I {
        I::new(self.0.len())
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + use<I, T> {
        (0..self.0.len()).map(I::new)
    }

    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (I, &T)> {
        self.0.iter().enumerate().map(|(index, item)| (I::new(index), item))
    }

    /// A list with the same ids, and `value` for each.
    pub fn filled<U: Clone>(&self, value: U) -> List<I, U> {
        List(vec![value; self.0.len()], PhantomData)
    }

    /// Sets an entry of a list that is only as long as it needs to be.
    pub fn set(&mut self, id: I, item: T)
    where
        T: Default,
    {
        if self.0.len() <= id.index() {
            self.0.resize_with(id.index() + 1, T::default);
        }
        self[id] = item;
    }

    pub fn reserve(&mut self, more: usize) {
        self.0.reserve(more);
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut()
    }
}

impl<I, T> Default for List<I, T> {
    fn default() -> Self {
        List(Vec::new(), PhantomData)
    }
}

impl<I, T> FromIterator<T> for List<I, T> {
    fn from_iter<Items: IntoIterator<Item = T>>(items: Items) -> Self {
        List(items.into_iter().collect(), PhantomData)
    }
}

impl<I, T> Deref for List<I, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<I: Id, T> Index<I> for List<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.0[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for List<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.index()]
    }
}

/// Rising ids, kept as ranges: a clump's own vertices or faces, which its children may interrupt.
#[derive(Clone, Debug, Default)]
pub struct Runs<I>(SmallVec<[Range<u32>; 1]>, PhantomData<I>);

impl<I: Id> Runs<I> {
    #[inline]
    pub fn push(&mut self, id: I) {
        let index = id.index() as u32;
        match self.0.last_mut() {
            Some(run) if run.end == index => run.end += 1,
            _ => self.0.push(index..index + 1),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = I> + Clone {
        self.0.iter().flat_map(Range::clone).map(|index| I::new(index as usize))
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
        Some(self.0[..run].iter().map(Range::len).sum::<usize>() + (index - self.0[run].start) as usize)
    }
}

impl<I: Id> FromIterator<I> for Runs<I> {
    fn from_iter<Ids: IntoIterator<Item = I>>(ids: Ids) -> Self {
        let mut runs = Runs(SmallVec::new(), PhantomData);
        ids.into_iter().for_each(|id| runs.push(id));
        runs
    }
}
