//! The formats that are read by turning them into a script.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImportedFormat {
    Gltf,
    Obj,
    Cob,
    Rwg,
}

impl ImportedFormat {
    pub fn name(self) -> &'static str {
        match self {
            ImportedFormat::Gltf => "glTF",
            ImportedFormat::Obj => "OBJ",
            ImportedFormat::Cob => "COB",
            ImportedFormat::Rwg => "RWG",
        }
    }
}
