//! A record of what a load looked at. It is plain data, and opens nothing.

use super::ImportedFormat;
use std::path::PathBuf;
use std::sync::Arc;

/// The files and folders that a load looked at.
#[derive(Clone, Debug, Default)]
pub struct Provenance {
    /// For each source, its file if a text editor can open that.
    pub editable: Vec<Option<PathBuf>>,
    /// For each source, how to find its bytes again, unless it lay in no file.
    pub addresses: Vec<Option<SourceAddress>>,
    /// The folders that were searched for textures and includes.
    pub folders: Vec<PathBuf>,
    /// The names of the scripts that were to be included.
    pub includes: Vec<String>,
    /// The material files and buffers that an imported model names, whether they are there or not.
    pub data_files: Vec<PathBuf>,
    /// The model's entry in its zip, if it has one.
    pub entry: Option<String>,
    /// All models in that zip.
    pub entries: Arc<Vec<String>>,
    /// The format of the model's file, if its script was generated. Such a script lies in no file, and is never edited.
    pub imported_from: Option<ImportedFormat>,
    /// Whether that zip also holds a sequence or an avatar list. Only `Loader::open_models` finds this out.
    pub has_companions: bool,
}

/// Where a source lies.
#[derive(Clone, Debug)]
pub struct SourceAddress {
    /// The file itself, or the outermost zip around it.
    pub path: PathBuf,
    /// The entry to take from that zip, and from each zip inside it.
    pub entries: Vec<String>,
}
