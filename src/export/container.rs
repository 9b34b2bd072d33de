//! The lists and the binary buffer of a glTF file.

use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;

/// What a stretch of the buffer is bound as.
#[derive(Clone, Copy)]
pub enum Target {
    Vertices = 34962,
    Indices = 34963,
}

/// Why a model cannot be written as glTF.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The scale carries a position beyond the range of numbers.
    #[error("the model's positions overflow at this scale; use a smaller one")]
    Overflow,
    /// The file would be past the format's own limit.
    #[error("the model needs more than the 4 GiB that a .glb file can hold")]
    TooLarge,
    /// A texture cannot be encoded.
    #[error("a texture cannot be encoded: {0}")]
    Image(String),
}

#[derive(Default)]
pub struct Container {
    /// Each list as JSON text, with its length. Text is far smaller than a tree of values.
    lists: BTreeMap<&'static str, (Vec<u8>, usize)>,
    buffer: Vec<u8>,
}

impl Container {
    /// Adds an object to a top-level list, leaving out its null members, and gives its index.
    pub fn add(&mut self, list: &'static str, mut object: Value) -> usize {
        drop_nulls(&mut object);
        let (text, length) = self.lists.entry(list).or_default();
        text.extend_from_slice(if *length == 0 { b"" } else { b"," });
        // Writing a value to memory cannot fail.
        _ = serde_json::to_writer(text, &object);
        *length += 1;
        *length - 1
    }

    pub fn view(&mut self, bytes: &[u8], target: Option<Target>) -> usize {
        let offset = self.buffer.len();
        self.buffer.extend_from_slice(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        let target = target.map(|target| target as u32);
        self.add(
            "bufferViews",
            json!({ "buffer": 0, "byteOffset": offset, "byteLength": bytes.len(), "target": target }),
        )
    }

    /// Adds an accessor, with the bounds that positions and times must have.
    pub fn floats<const N: usize>(
        &mut self,
        values: &[[f32; N]],
        target: Option<Target>,
    ) -> Result<usize, ExportError> {
        let (mut min, mut max) = ([f32::MAX; N], [f32::MIN; N]);
        for value in values {
            min = std::array::from_fn(|axis| min[axis].min(value[axis]));
            max = std::array::from_fn(|axis| max[axis].max(value[axis]));
        }
        if !values.as_flattened().iter().all(|value| value.is_finite()) {
            return Err(ExportError::Overflow);
        }
        let view = self.view(bytemuck::cast_slice(values.as_flattened()), target);
        let kind = ["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1];
        let accessor = json!({
            "bufferView": view,
            "componentType": FLOAT,
            "count": values.len(),
            "type": kind,
            "min": min[..],
            "max": max[..],
        });
        Ok(self.add("accessors", accessor))
    }

    pub fn indices(&mut self, indices: &[u32]) -> usize {
        let view = self.view(bytemuck::cast_slice(indices), Some(Target::Indices));
        self.add(
            "accessors",
            json!({ "bufferView": view, "componentType": UNSIGNED_INT, "count": indices.len(), "type": "SCALAR" }),
        )
    }

    /// The `.glb` file, whose JSON has the members of `head` and then the lists.
    pub fn finish(mut self, mut head: Value) -> Result<Vec<u8>, ExportError> {
        if !self.buffer.is_empty() {
            self.add("buffers", json!({ "byteLength": self.buffer.len() }));
        }
        drop_nulls(&mut head);
        let mut text = head.to_string().into_bytes();
        text.pop();
        for (name, (items, _)) in &self.lists {
            text.extend([b",\"", name.as_bytes(), b"\":[", items, b"]"].concat());
        }
        text.push(b'}');
        text.resize(text.len().next_multiple_of(4), b' ');

        let chunks = [(b"JSON", &text), (b"BIN\0", &self.buffer)]
            .into_iter()
            .filter(|(_, bytes)| !bytes.is_empty());
        let length = 12
            + chunks
                .clone()
                .map(|(_, bytes)| 8 + bytes.len())
                .sum::<usize>();
        let mut file = Vec::with_capacity(length);
        file.extend(
            [
                *b"glTF",
                2u32.to_le_bytes(),
                u32::try_from(length)
                    .map_err(|_| ExportError::TooLarge)?
                    .to_le_bytes(),
            ]
            .as_flattened(),
        );
        for (kind, bytes) in chunks {
            file.extend([(bytes.len() as u32).to_le_bytes(), *kind].as_flattened());
            file.extend_from_slice(bytes);
        }
        Ok(file)
    }
}

fn drop_nulls(value: &mut Value) {
    if let Value::Array(items) = value {
        items.iter_mut().for_each(drop_nulls);
    }
    if let Some(members) = value.as_object_mut() {
        Map::retain(members, |_, member| !member.is_null());
        members.values_mut().for_each(drop_nulls);
    }
}
