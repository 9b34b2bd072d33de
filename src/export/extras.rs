//! What glTF has no place for, kept in `extras` so that an import can restore it.

use crate::tree::{AddressMode, Surface};
use glam::{Affine3, Mat3, Mat4, Vec3};
use gltf_json::Extras;
use serde_json::{Map, Value};

/// The `extras` of one object. What is `None` is left out.
#[derive(Default)]
pub struct ExtraFields<'a> {
    /// The tag of a clump, or of the faces that have a material.
    pub tag: Option<i32>,
    pub surface: Option<Surface>,
    pub texture: Option<&'a str>,
    pub mask: Option<&'a str>,
    pub has_unlit_texture: bool,
    /// For a texture that is missing, and so has no sampler.
    pub address: Option<AddressMode>,
    /// The one that all vertices of a material have. Their colours cannot tell a strong prelight from none.
    pub prelight: Option<Vec3>,
    /// The axes that a joint turns about, in the model's space. Editors turn bones, so a bone's own cannot be trusted.
    pub axes: Option<Mat3>,
    /// The joint matrix that a sequence replaces.
    pub joint: Option<Affine3>,
}

impl ExtraFields<'_> {
    pub fn to_extras(&self) -> Extras {
        let mut fields = Map::new();
        if let Some(tag) = self.tag {
            fields.insert("tag".into(), tag.into());
        }
        if let Some(surface) = self.surface {
            let values = [surface.ambient, surface.diffuse, surface.specular];
            fields.insert("surface".into(), numbers(&values));
        }
        if let Some(name) = self.texture {
            fields.insert("texture".into(), name.into());
        }
        if let Some(name) = self.mask {
            fields.insert("mask".into(), name.into());
        }
        if self.has_unlit_texture {
            fields.insert("textureModes".into(), "unlit".into());
        }
        let address = match self.address {
            Some(AddressMode::Clamp) => Some("clamp"),
            Some(AddressMode::Mirror) => Some("mirror"),
            Some(AddressMode::Wrap) | None => None,
        };
        if let Some(address) = address {
            fields.insert("textureAddressMode".into(), address.into());
        }
        if let Some(prelight) = self.prelight {
            fields.insert("prelight".into(), numbers(&prelight.to_array()));
        }
        if let Some(axes) = self.axes {
            fields.insert("axes".into(), numbers(&axes.to_cols_array()));
        }
        if let Some(joint) = self.joint {
            fields.insert("joint".into(), numbers(&Mat4::from(joint).to_cols_array()));
        }
        if fields.is_empty() {
            return None;
        }
        serde_json::value::to_raw_value(&fields).ok()
    }
}

/// The `extras` that keep the tag of a clump or a face.
pub fn tag_extras(tag: Option<i32>) -> Extras {
    let fields = ExtraFields {
        tag,
        ..ExtraFields::default()
    };
    fields.to_extras()
}

/// An array of the numbers in their shortest form. Widened directly, 0.4 would be written as 0.4000000059604645.
fn numbers(values: &[f32]) -> Value {
    let widen = |value: &f32| value.to_string().parse::<f64>().unwrap_or_default();
    values.iter().map(widen).collect()
}
