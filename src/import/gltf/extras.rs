//! What an export from a script keeps in `extras`, since glTF has no place for it.

use serde_json::Value;

pub struct Extras(Value);

impl Extras {
    pub fn new(raw: &gltf_json::Extras) -> Extras {
        let value = raw
            .as_ref()
            .and_then(|raw| serde_json::from_str(raw.get()).ok());
        Extras(value.unwrap_or_default())
    }

    /// Blender may hand a whole number back with a fraction of zero.
    pub fn tag(&self) -> Option<i32> {
        self.0["tag"].as_f64().map(|tag| tag as i32)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.0[key].as_str()
    }

    pub fn numbers<const N: usize>(&self, key: &str) -> Option<[f64; N]> {
        numbers(&self.0[key])
    }
}

pub fn numbers<const N: usize>(value: &Value) -> Option<[f64; N]> {
    let numbers: Option<Vec<_>> = value.as_array()?.iter().map(Value::as_f64).collect();
    numbers?.try_into().ok()
}
