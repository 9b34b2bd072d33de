//! The formats that are read by turning them into a script.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(dead_code)]
pub enum ImportedFormat {
    Gltf,
    Obj,
    Cob,
    Rwg,
}

impl ImportedFormat {
    #[allow(dead_code)]
    pub fn name(self) -> &'static str {
        match self {
            ImportedFormat::Gltf => "glTF",
            ImportedFormat::Obj => "OBJ",
            ImportedFormat::Cob => "COB",
            ImportedFormat::Rwg => "RWG",
        }
    }
}
