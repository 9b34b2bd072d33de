//! The binary buffer of a glTF file, and its views.
//!
//! Small arrays of the same form share a view. A model of many parts would otherwise have more JSON than vertices.

use super::array::{Array, ArrayForm, ArrayUse};
use super::{ExportError, glb};
use gltf_json::Index;
use gltf_json::buffer::{Stride, Target, View};
use gltf_json::validation::Checked::Valid;
use std::collections::BTreeMap;

/// A shared view holds no more than this. A larger array has a view to itself.
const SHARED_VIEW_BYTES: usize = 64 << 10;

/// An estimate may be far too high, and Windows charges for room that is never used.
const MOST_RESERVED_BYTES: u64 = 256 << 20;

/// Where an array lies.
pub struct ArrayPlace {
    pub view: Index<View>,
    pub offset: usize,
}

/// A view that can take more arrays. Its bytes go into the buffer when it is closed.
struct OpenView {
    index: Index<View>,
    bytes: Vec<u8>,
}

#[derive(Default)]
pub struct BinaryBuffer {
    bytes: Vec<u8>,
    views: Vec<View>,
    open_views: BTreeMap<ArrayForm, OpenView>,
}

impl BinaryBuffer {
    /// Without the little that is in open views.
    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    /// Makes room for about this many more bytes.
    pub fn reserve(&mut self, estimate: u64) {
        // The buffer will take in the JSON too. A system that refuses so much may still have what is really needed.
        let room = (2 * estimate).min(MOST_RESERVED_BYTES);
        _ = self.bytes.try_reserve(room as usize);
    }

    /// Adds an image's file, which must have a view to itself.
    pub fn add_file(&mut self, bytes: &[u8]) -> Result<Index<View>, ExportError> {
        let view = Index::push(&mut self.views, empty_view(None));
        self.fill_view(view, bytes)?;
        Ok(view)
    }

    pub fn add_array(&mut self, array: Array<'_>) -> Result<ArrayPlace, ExportError> {
        let Array { form, bytes } = array;
        if bytes.len() > SHARED_VIEW_BYTES {
            let view = Index::push(&mut self.views, empty_view(Some(form)));
            self.fill_view(view, bytes)?;
            return Ok(ArrayPlace { view, offset: 0 });
        }
        let is_full = |open: &OpenView| open.bytes.len() + bytes.len() > SHARED_VIEW_BYTES;
        if self.open_views.get(&form).is_some_and(is_full) {
            self.close_view(form)?;
        }
        let open = self.open_views.entry(form).or_insert_with(|| OpenView {
            index: Index::push(&mut self.views, empty_view(Some(form))),
            bytes: Vec::new(),
        });
        let offset = open.bytes.len();
        open.bytes.extend_from_slice(bytes);
        Ok(ArrayPlace {
            view: open.index,
            offset,
        })
    }

    /// The bytes, whose length is aligned, and all views of them.
    pub fn finish(mut self) -> Result<(Vec<u8>, Vec<View>), ExportError> {
        while let Some((&form, _)) = self.open_views.first_key_value() {
            self.close_view(form)?;
        }
        Ok((self.bytes, self.views))
    }

    fn close_view(&mut self, form: ArrayForm) -> Result<(), ExportError> {
        match self.open_views.remove(&form) {
            Some(open) => self.fill_view(open.index, &open.bytes),
            None => Ok(()),
        }
    }

    fn fill_view(&mut self, index: Index<View>, bytes: &[u8]) -> Result<(), ExportError> {
        let start = self.bytes.len();
        let end = (start + bytes.len()).next_multiple_of(glb::ALIGNMENT);
        glb::check_size(end as u64)?;
        self.bytes.try_reserve(end - start)?;
        self.bytes.extend_from_slice(bytes);
        self.bytes.resize(end, 0);

        let view = &mut self.views[index.value()];
        view.byte_offset = Some(start.into());
        view.byte_length = bytes.len().into();
        Ok(())
    }
}

fn empty_view(form: Option<ArrayForm>) -> View {
    let mut view = View {
        buffer: Index::new(0),
        byte_length: 0_usize.into(),
        byte_offset: None,
        byte_stride: None,
        target: None,
        name: None,
        extensions: None,
        extras: None,
    };
    let Some(form) = form else {
        return view;
    };
    match form.usage {
        ArrayUse::Attribute => {
            view.target = Some(Valid(Target::ArrayBuffer));
            // glTF asks for this wherever attributes share a view.
            view.byte_stride = Some(Stride(form.element_bytes()));
        }
        ArrayUse::Indices => view.target = Some(Valid(Target::ElementArrayBuffer)),
        ArrayUse::Data => {}
    }
    view
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_array_is_found_again_in_a_view_of_its_own_form() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut buffer = BinaryBuffer::default();
        let mut added = Vec::new();
        for _ in 0..300 {
            let count = random.usize(1..100).pow(random.u32(1..=2));
            let points: Vec<[f32; 3]> = (0..count).map(|_| [random.f32(); 3]).collect();
            let short: Vec<u16> = (0..count).map(|_| random.u16(..)).collect();
            let long: Vec<u32> = (0..count).map(|_| random.u32(..)).collect();
            let array = match random.usize(..3) {
                0 => Array::of_floats(&points, ArrayUse::Attribute).unwrap(),
                1 => Array::of_short_indices(&short),
                _ => Array::of_long_indices(&long),
            };
            added.push((
                buffer.add_array(array).unwrap(),
                array.form,
                array.bytes.to_vec(),
            ));
        }

        let (all_bytes, views) = buffer.finish().unwrap();
        assert!(views.len() < added.len() / 3);
        for (place, form, bytes) in added {
            let view = &views[place.view.value()];
            let start = view.byte_offset.unwrap().0 as usize;
            let in_view = &all_bytes[start..][..view.byte_length.0 as usize];
            assert!(in_view[place.offset..].starts_with(&bytes));
            assert_eq!(start % glb::ALIGNMENT, 0);
            assert_eq!(place.offset % form.element_bytes(), 0);
            let is_attribute = form.usage == ArrayUse::Attribute;
            let stride = view.byte_stride.map(|stride| stride.0);
            assert_eq!(stride, is_attribute.then_some(form.element_bytes()));
        }
    }
}
