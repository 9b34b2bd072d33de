//! An array of numbers on its way into a glTF file.

use super::ExportError;
use gltf_json::accessor::{ComponentType, Type};

/// What an array is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ArrayUse {
    Attribute,
    Indices,
    /// It is read by the processor, as the keys of an animation are.
    Data,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Component {
    U16,
    U32,
    F32,
}

/// All that describes an array, but for its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ArrayForm {
    pub usage: ArrayUse,
    component: Component,
    components_per_element: usize,
}

impl ArrayForm {
    pub fn component_type(self) -> ComponentType {
        match self.component {
            Component::U16 => ComponentType::U16,
            Component::U32 => ComponentType::U32,
            Component::F32 => ComponentType::F32,
        }
    }

    pub fn shape(self) -> Type {
        match self.components_per_element {
            1 => Type::Scalar,
            2 => Type::Vec2,
            3 => Type::Vec3,
            4 => Type::Vec4,
            _ => Type::Mat4,
        }
    }

    pub fn element_bytes(self) -> usize {
        self.component_type().size() * self.components_per_element
    }
}

#[derive(Clone, Copy)]
pub struct Array<'a> {
    pub form: ArrayForm,
    pub bytes: &'a [u8],
}

impl<'a> Array<'a> {
    /// Scalars, vectors or matrices. glTF allows none that is not finite.
    pub fn of_floats<const N: usize>(
        values: &'a [[f32; N]],
        usage: ArrayUse,
    ) -> Result<Self, ExportError> {
        let numbers = values.as_flattened();
        if !numbers.iter().all(|number| number.is_finite()) {
            return Err(ExportError::Overflow);
        }
        Ok(Array::new(numbers, usage, Component::F32, N))
    }

    pub fn of_short_indices(indices: &'a [u16]) -> Self {
        Array::new(indices, ArrayUse::Indices, Component::U16, 1)
    }

    pub fn of_long_indices(indices: &'a [u32]) -> Self {
        Array::new(indices, ArrayUse::Indices, Component::U32, 1)
    }

    pub fn of_joints(joints: &'a [[u16; 4]]) -> Self {
        Array::new(
            joints.as_flattened(),
            ArrayUse::Attribute,
            Component::U16,
            4,
        )
    }

    fn new(
        numbers: &'a [impl bytemuck::Pod],
        usage: ArrayUse,
        component: Component,
        components_per_element: usize,
    ) -> Self {
        let form = ArrayForm {
            usage,
            component,
            components_per_element,
        };
        Array {
            form,
            bytes: bytemuck::cast_slice(numbers),
        }
    }
}
