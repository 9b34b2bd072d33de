pub struct Launch { pub paths: Vec<std::path::PathBuf>, pub options: crate::Options, pub films: crate::assets::Films, pub turns_billboards: bool }
pub fn run(_: Launch) -> anyhow::Result<()> { Ok(()) }
