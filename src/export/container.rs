//! The lists of a glTF file, and the accessors that lead from them into its buffer.

use super::array::{Array, ArrayForm, ArrayUse};
use super::buffer::BinaryBuffer;
use super::{ExportError, glb};
use foldhash::HashMap;
use gltf_json::accessor::GenericComponentType;
use gltf_json::buffer::View;
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Asset, Buffer, Index, Node, texture};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};

/// Like parts have the same indices, and often the same normals and UVs. Arrays up to this size are stored only once.
const SMALL_ARRAY_BYTES: usize = 1 << 10;
/// Once this many of one form are remembered, they are all forgotten, so that unlike parts cost no memory.
const REMEMBERED_ARRAYS: usize = 1 << 10;

/// A kind of object that stands in one of glTF's top-level lists.
pub trait ListItem {
    const LIST: &'static str;

    fn append_json(&self, text: &mut Vec<u8>);
}

macro_rules! list_items {
    ($($item:ty => $list:literal,)*) => {$(
        impl ListItem for $item {
            const LIST: &'static str = $list;

            fn append_json(&self, text: &mut Vec<u8>) {
                // Writing to memory cannot fail.
                _ = serde_json::to_writer(text, self);
            }
        }
    )*};
}

list_items! {
    Accessor => "accessors",
    gltf_json::Animation => "animations",
    Buffer => "buffers",
    View => "bufferViews",
    gltf_json::Image => "images",
    gltf_json::Material => "materials",
    gltf_json::Mesh => "meshes",
    Node => "nodes",
    texture::Sampler => "samplers",
    gltf_json::Scene => "scenes",
    gltf_json::Skin => "skins",
    gltf_json::Texture => "textures",
}

#[derive(Default)]
struct JsonList {
    /// The items, with commas between them.
    text: Vec<u8>,
    length: u32,
}

/// A file in the making.
///
/// Objects become JSON text as they are added, instead of waiting in a `gltf_json::Root`. A node takes several times
/// less memory that way, the file's size is known as it grows, and the generator can stand at the file's start.
#[derive(Default)]
pub struct Container {
    lists: BTreeMap<&'static str, JsonList>,
    extensions: BTreeSet<&'static str>,
    scene_nodes: Vec<Index<Node>>,
    json_bytes: usize,
    buffer: BinaryBuffer,
    /// Small arrays that are in the file already, by their form and their bytes.
    small_arrays: HashMap<ArrayForm, HashMap<Vec<u8>, Index<Accessor>>>,
}

impl Container {
    pub fn add<T: ListItem>(&mut self, item: T) -> Result<Index<T>, ExportError> {
        let list = self.lists.entry(T::LIST).or_default();
        let index = Index::new(list.length);
        let start = list.text.len();
        if list.length > 0 {
            list.text.push(b',');
        }
        item.append_json(&mut list.text);
        list.length += 1;
        self.json_bytes += list.text.len() - start;
        glb::check_size(self.json_bytes as u64 + self.buffer.len() as u64)?;
        Ok(index)
    }

    /// Makes a node one of the roots of the file's scene.
    pub fn add_to_scene(&mut self, node: Index<Node>) {
        self.scene_nodes.push(node);
    }

    pub fn use_extension(&mut self, name: &'static str) {
        self.extensions.insert(name);
    }

    /// Makes room for about this many more bytes of vertices or images.
    pub fn reserve(&mut self, estimate: u64) {
        self.buffer.reserve(estimate);
    }

    /// Adds the bytes of an image's file.
    pub fn add_file(&mut self, bytes: &[u8]) -> Result<Index<View>, ExportError> {
        self.buffer.add_file(bytes)
    }

    /// Adds scalars, vectors or matrices.
    pub fn add_floats<const N: usize>(
        &mut self,
        values: &[[f32; N]],
        usage: ArrayUse,
    ) -> Result<Index<Accessor>, ExportError> {
        self.add_shared(Array::of_floats(values, usage)?)
    }

    /// Adds positions or times, of which glTF also asks the bounds.
    pub fn add_bounded_floats<const N: usize>(
        &mut self,
        values: &[[f32; N]],
        usage: ArrayUse,
    ) -> Result<Index<Accessor>, ExportError> {
        let accessor = self.store(Array::of_floats(values, usage)?)?;
        let mut min = [f32::MAX; N];
        let mut max = [f32::MIN; N];
        for value in values {
            min = std::array::from_fn(|axis| min[axis].min(value[axis]));
            max = std::array::from_fn(|axis| max[axis].max(value[axis]));
        }
        self.add(Accessor {
            min: Some(min.as_slice().into()),
            max: Some(max.as_slice().into()),
            ..accessor
        })
    }

    pub fn add_indices(&mut self, indices: &[u32]) -> Result<Index<Accessor>, ExportError> {
        // glTF reserves the largest value of an index's type.
        let fit_in_16_bits = indices.iter().all(|&index| index < u16::MAX.into());
        if !fit_in_16_bits {
            return self.add_shared(Array::of_long_indices(indices));
        }
        let short: Vec<u16> = indices.iter().map(|&index| index as u16).collect();
        self.add_shared(Array::of_short_indices(&short))
    }

    /// Adds the four joints of each vertex of a skin.
    pub fn add_joints(&mut self, joints: &[[u16; 4]]) -> Result<Index<Accessor>, ExportError> {
        self.add_shared(Array::of_joints(joints))
    }

    /// Adds an array, unless it is small and its like is in the file already.
    fn add_shared(&mut self, array: Array<'_>) -> Result<Index<Accessor>, ExportError> {
        if array.bytes.len() > SMALL_ARRAY_BYTES {
            let accessor = self.store(array)?;
            return self.add(accessor);
        }
        let known = self.small_arrays.get(&array.form);
        if let Some(&index) = known.and_then(|known| known.get(array.bytes)) {
            return Ok(index);
        }
        let accessor = self.store(array)?;
        let index = self.add(accessor)?;
        let known = self.small_arrays.entry(array.form).or_default();
        if known.len() == REMEMBERED_ARRAYS {
            known.clear();
        }
        known.insert(array.bytes.to_vec(), index);
        Ok(index)
    }

    /// Puts an array into the buffer, and gives an accessor that is not yet in the file.
    fn store(&mut self, array: Array<'_>) -> Result<Accessor, ExportError> {
        let place = self.buffer.add_array(array)?;
        Ok(Accessor {
            buffer_view: Some(place.view),
            byte_offset: (place.offset > 0).then(|| place.offset.into()),
            count: (array.bytes.len() / array.form.element_bytes()).into(),
            component_type: Valid(GenericComponentType(array.form.component_type())),
            type_: Valid(array.form.shape()),
            min: None,
            max: None,
            normalized: false,
            sparse: None,
            name: None,
            extensions: None,
            extras: None,
        })
    }

    /// The finished file.
    pub fn into_glb(mut self) -> Result<Vec<u8>, ExportError> {
        let scene = self.add(gltf_json::Scene {
            nodes: self.scene_nodes.clone(),
            name: None,
            extensions: None,
            extras: None,
        })?;
        let (bytes, views) = std::mem::take(&mut self.buffer).finish()?;
        for view in views {
            self.add(view)?;
        }
        if !bytes.is_empty() {
            self.add(Buffer {
                byte_length: bytes.len().into(),
                name: None,
                uri: None,
                extensions: None,
                extras: None,
            })?;
        }
        let asset = Asset {
            generator: Some(glb::GENERATOR.to_owned()),
            ..Asset::default()
        };

        let mut head = format!(r#"{{"asset":{},"scene":{scene}"#, json!(asset));
        if !self.extensions.is_empty() {
            head += &format!(r#","extensionsUsed":{}"#, json!(self.extensions));
        }
        let mut pieces = vec![head.as_bytes()];
        for (name, list) in &self.lists {
            pieces.extend([b",\"", name.as_bytes(), b"\":[", &list.text, b"]"]);
        }
        pieces.push(b"}");
        glb::assemble(&pieces, bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn indices_are_short_only_below_the_reserved_value() {
        for (largest, bytes) in [(65_534, 8), (65_535, 16), (65_536, 16)] {
            let mut container = Container::default();
            container.add_indices(&[0, 1, 2, largest]).unwrap();
            let (written, _) = container.buffer.finish().unwrap();
            assert_eq!(written.len(), bytes, "{largest}");
        }
    }
}
