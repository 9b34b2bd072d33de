//! Reads the numbers of an accessor, in any of their types, sparse or not.
//!
//! Elements are read one at a time, since many primitives may each use a little of one large accessor.

use super::document::{GltfFile, damaged, skip, to_usize};
use crate::problem::Problem;
use gltf_json::accessor::{ComponentType, sparse};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Index, buffer};

pub struct Elements<'a> {
    /// Without them, all elements are zero.
    dense: Option<StoredArray<'a>>,
    sparse: Option<Sparse<'a>>,
    pub count: usize,
}

/// The elements that differ from the dense ones, by rising index.
struct Sparse<'a> {
    indices: Vec<usize>,
    values: StoredArray<'a>,
}

#[derive(Clone, Copy)]
struct ElementLayout {
    component: ComponentType,
    width: usize,
    is_normalized: bool,
}

/// Bytes that are known to hold all of their elements.
struct StoredArray<'a> {
    bytes: &'a [u8],
    stride: usize,
    layout: ElementLayout,
}

impl GltfFile<'_> {
    pub fn elements(&self, index: Index<Accessor>) -> Result<Elements<'_>, Problem> {
        let accessor = self.get(index)?;
        let (Valid(component), Valid(kind)) = (accessor.component_type, accessor.type_) else {
            return Err(unknown_type());
        };
        let layout = ElementLayout {
            component: component.0,
            width: kind.multiplicity(),
            is_normalized: accessor.normalized,
        };
        let count = to_usize(accessor.count.0);
        let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
        let dense = accessor
            .buffer_view
            .map(|view| self.array(view, offset, count, layout));
        let sparse = accessor
            .sparse
            .as_ref()
            .map(|sparse| self.sparse(sparse, layout));
        Ok(Elements {
            dense: dense.transpose()?,
            sparse: sparse.transpose()?,
            count,
        })
    }

    fn sparse(
        &self,
        sparse: &sparse::Sparse,
        layout: ElementLayout,
    ) -> Result<Sparse<'_>, Problem> {
        let Valid(component) = sparse.indices.component_type else {
            return Err(unknown_type());
        };
        let index_layout = ElementLayout {
            component: component.0,
            width: 1,
            is_normalized: false,
        };
        let count = to_usize(sparse.count.0);
        let indices = &sparse.indices;
        let indices = self.array(
            indices.buffer_view,
            indices.byte_offset.0,
            count,
            index_layout,
        )?;
        let values = &sparse.values;
        Ok(Sparse {
            indices: (0..count)
                .map(|at| indices.get::<1>(at)[0] as usize)
                .collect(),
            values: self.array(values.buffer_view, values.byte_offset.0, count, layout)?,
        })
    }

    fn array(
        &self,
        view: Index<buffer::View>,
        offset: u64,
        count: usize,
        layout: ElementLayout,
    ) -> Result<StoredArray<'_>, Problem> {
        let view = self.get(view)?;
        let bytes = skip(self.view_bytes(view)?, offset);
        let size = layout.width * layout.component.size();
        let stride = view.byte_stride.map_or(size, |stride| stride.0.max(size));
        let last_start = count.saturating_sub(1).saturating_mul(stride);
        if count > 0 && last_start.saturating_add(size) > bytes.len() {
            return Err(damaged("an accessor reaches past the end of its data"));
        }
        Ok(StoredArray {
            bytes,
            stride,
            layout,
        })
    }
}

impl Elements<'_> {
    /// The first `N` numbers of an element. Those that it lacks are 1, as a colour's alpha must be.
    pub fn get<const N: usize>(&self, index: usize) -> Result<[f64; N], Problem> {
        if index >= self.count {
            return Err(damaged("it refers to a vertex that it does not hold"));
        }
        if let Some(sparse) = &self.sparse
            && let Ok(position) = sparse.indices.binary_search(&index)
        {
            return Ok(sparse.values.get(position));
        }
        Ok(self
            .dense
            .as_ref()
            .map_or([0.0; N], |dense| dense.get(index)))
    }
}

impl StoredArray<'_> {
    fn get<const N: usize>(&self, index: usize) -> [f64; N] {
        let element = &self.bytes[index * self.stride..];
        let components = element.chunks_exact(self.layout.component.size());
        let mut numbers = [1.0; N];
        for (number, bytes) in numbers.iter_mut().zip(components).take(self.layout.width) {
            *number = self.layout.decode(bytes);
        }
        numbers
    }
}

impl ElementLayout {
    fn decode(self, bytes: &[u8]) -> f64 {
        let pair = || [bytes[0], bytes[1]];
        let word = || [bytes[0], bytes[1], bytes[2], bytes[3]];
        let (value, largest): (f64, f64) = match self.component {
            ComponentType::F32 => return f32::from_le_bytes(word()).into(),
            ComponentType::I8 => (bytes[0].cast_signed().into(), i8::MAX.into()),
            ComponentType::U8 => (bytes[0].into(), u8::MAX.into()),
            ComponentType::I16 => (i16::from_le_bytes(pair()).into(), i16::MAX.into()),
            ComponentType::U16 => (u16::from_le_bytes(pair()).into(), u16::MAX.into()),
            ComponentType::U32 => (u32::from_le_bytes(word()).into(), u32::MAX.into()),
        };
        if self.is_normalized {
            (value / largest).max(-1.0)
        } else {
            value
        }
    }
}

fn unknown_type() -> Problem {
    damaged("an accessor has an unknown type")
}
