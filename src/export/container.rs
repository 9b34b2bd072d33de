//! The lists and the binary buffer of a glTF file.

use super::{ExportError, glb};
use gltf_json::accessor::{ComponentType, GenericComponentType, Type};
use gltf_json::buffer::{Target, View};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Asset, Buffer, Index, Node, texture};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};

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
    buffer: Vec<u8>,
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

    pub fn add_bytes(
        &mut self,
        bytes: &[u8],
        target: Option<Target>,
    ) -> Result<Index<View>, ExportError> {
        let start = self.buffer.len();
        let end = (start + bytes.len()).next_multiple_of(glb::ALIGNMENT);
        glb::check_size(end as u64)?;
        self.buffer.try_reserve(end - start)?;
        self.buffer.extend_from_slice(bytes);
        self.buffer.resize(end, 0);
        self.add(View {
            buffer: Index::new(0),
            byte_length: bytes.len().into(),
            byte_offset: Some(start.into()),
            byte_stride: None,
            target: target.map(Valid),
            name: None,
            extensions: None,
            extras: None,
        })
    }

    /// Adds scalars, vectors or matrices.
    pub fn add_floats<const N: usize>(
        &mut self,
        values: &[[f32; N]],
        target: Option<Target>,
    ) -> Result<Index<Accessor>, ExportError> {
        let accessor = self.store_floats(values, target)?;
        self.add(accessor)
    }

    /// Adds positions or times, of which glTF also asks the bounds.
    pub fn add_bounded_floats<const N: usize>(
        &mut self,
        values: &[[f32; N]],
        target: Option<Target>,
    ) -> Result<Index<Accessor>, ExportError> {
        let accessor = self.store_floats(values, target)?;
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

    /// Puts the values into the buffer, and gives an accessor that is not yet in the file.
    fn store_floats<const N: usize>(
        &mut self,
        values: &[[f32; N]],
        target: Option<Target>,
    ) -> Result<Accessor, ExportError> {
        let numbers = values.as_flattened();
        if !numbers.iter().all(|number| number.is_finite()) {
            return Err(ExportError::Overflow);
        }
        let view = self.add_bytes(bytemuck::cast_slice(numbers), target)?;
        let shape = match N {
            1 => Type::Scalar,
            2 => Type::Vec2,
            3 => Type::Vec3,
            4 => Type::Vec4,
            _ => Type::Mat4,
        };
        Ok(accessor(view, values.len(), ComponentType::F32, shape))
    }

    pub fn add_indices(&mut self, indices: &[u32]) -> Result<Index<Accessor>, ExportError> {
        let target = Some(Target::ElementArrayBuffer);
        // glTF reserves the largest value of an index's type.
        let fit_in_16_bits = indices.iter().all(|&index| index < u16::MAX.into());
        let (view, component) = if fit_in_16_bits {
            let short: Vec<u16> = indices.iter().map(|&index| index as u16).collect();
            let view = self.add_bytes(bytemuck::cast_slice(&short), target)?;
            (view, ComponentType::U16)
        } else {
            let view = self.add_bytes(bytemuck::cast_slice(indices), target)?;
            (view, ComponentType::U32)
        };
        self.add(accessor(view, indices.len(), component, Type::Scalar))
    }

    /// Adds the four joints of each vertex of a skin.
    pub fn add_joints(&mut self, joints: &[[u16; 4]]) -> Result<Index<Accessor>, ExportError> {
        let view = self.add_bytes(bytemuck::cast_slice(joints), Some(Target::ArrayBuffer))?;
        self.add(accessor(view, joints.len(), ComponentType::U16, Type::Vec4))
    }

    /// The finished file.
    pub fn into_glb(mut self) -> Result<Vec<u8>, ExportError> {
        let scene = self.add(gltf_json::Scene {
            nodes: self.scene_nodes.clone(),
            name: None,
            extensions: None,
            extras: None,
        })?;
        if !self.buffer.is_empty() {
            self.add(Buffer {
                byte_length: self.buffer.len().into(),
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

        let mut text = format!(r#"{{"asset":{},"scene":{scene}"#, json!(asset)).into_bytes();
        if !self.extensions.is_empty() {
            text.extend(format!(r#","extensionsUsed":{}"#, json!(self.extensions)).bytes());
        }
        for (name, list) in self.lists {
            text.extend(format!(r#","{name}":["#).bytes());
            text.try_reserve(list.text.len())?;
            text.extend(list.text);
            text.push(b']');
        }
        text.push(b'}');
        glb::assemble(text, self.buffer)
    }
}

fn accessor(view: Index<View>, count: usize, component: ComponentType, shape: Type) -> Accessor {
    Accessor {
        buffer_view: Some(view),
        byte_offset: None,
        count: count.into(),
        component_type: Valid(GenericComponentType(component)),
        type_: Valid(shape),
        min: None,
        max: None,
        normalized: false,
        sparse: None,
        name: None,
        extensions: None,
        extras: None,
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
            assert_eq!(container.buffer.len(), bytes, "{largest}");
        }
    }
}
