//! The index turned round: each texture, with the models that use it.

use super::parallel::map_in_parallel;
use super::{Collection, TextureRecord, TextureStatus, natural_order};
use crate::assets::walk::{Depth, find_files};
use crate::assets::{FileQuery, Loader, ZipContents, folder_of, names, resolved};
use crate::text::fold_name;
use foldhash::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// One image file, or one name for which there is none.
#[derive(Debug)]
pub struct TextureEntry {
    /// The file's stem or, without a file, the name as it is first written.
    pub name: String,
    /// A full name, as in `textures/leaf.zip/leaf.bmp`.
    pub file: Option<String>,
    pub pixels: Option<[u32; 2]>,
    /// Whether any model uses it as a mask.
    pub is_mask: bool,
    pub usage: TextureUsage,
    /// Positions in [`Collection::models`], rising.
    pub models: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TextureUsage {
    Used,
    Missing,
    /// Models name it, but it is damaged or locked.
    Unreadable,
    /// Models name it, but find another file of that name first. Another program might take this one.
    Shadowed,
    /// No model names it.
    Unused,
}

impl TextureUsage {
    pub const ALL: [TextureUsage; 5] = [
        TextureUsage::Used,
        TextureUsage::Missing,
        TextureUsage::Unreadable,
        TextureUsage::Shadowed,
        TextureUsage::Unused,
    ];
}

/// The form in which the names of textures are compared: `Brick`, `brick.jpg` and `brick.zip` have the same.
pub fn texture_key(name: &str) -> String {
    FileQuery::texture(name).key().to_owned()
}

impl Collection {
    /// Every texture that a model names, and every other image in and around the folders, in natural order.
    pub fn textures(&self, loader: &Loader) -> Vec<TextureEntry> {
        let mut index = TextureIndex::default();
        for (position, model) in self.models.iter().enumerate() {
            for texture in &model.textures {
                index.add_use(texture, position);
            }
        }
        let mut spare_files = self.image_files(loader);
        spare_files.retain(|path| index.claim_file(path));
        let spare_entries = self.spare_entries(&spare_files, loader);

        let mut entries = index.entries;
        entries.extend(spare_entries);
        entries.sort_by(|a, b| natural_order(&a.name, &b.name).then(a.usage.cmp(&b.usage)));
        entries
    }

    /// The files that may be images, in the root folders and in the texture folders of their models.
    fn image_files(&self, loader: &Loader) -> Vec<PathBuf> {
        let roots: Vec<&PathBuf> = self.roots.iter().filter(|root| root.is_dir()).collect();
        let mut files = Vec::new();
        for root in &roots {
            files.extend(find_files(root, Depth::All, is_image_file).0);
        }
        for (path, contents) in &self.other_zips {
            if *contents == ZipContents::Images {
                files.push(path.clone());
            }
        }

        let real_roots: Vec<PathBuf> = roots.iter().map(|root| resolved(root)).collect();
        let mut outer_folders = Vec::new();
        for root in roots {
            outer_folders.extend(loader.texture_folders_of(root));
        }
        for folder in outer_folders {
            let real_folder = resolved(&folder);
            if !real_roots.iter().any(|root| real_folder.starts_with(root)) {
                let is_wanted =
                    |path: &Path| is_image_file(path) || names::is_zip(&path.to_string_lossy());
                files.extend(find_files(&folder, Depth::Top, is_wanted).0);
            }
        }
        files
    }

    fn has_undrawn_map(&self, model: usize, file: &str) -> bool {
        let mut maps = self.models[model].undrawn_maps.iter();
        maps.any(|map| texture_key(map) == texture_key(file))
    }

    /// The entries for image files from which no model took its texture.
    fn spare_entries(&self, files: &[PathBuf], loader: &Loader) -> Vec<TextureEntry> {
        if files.is_empty() {
            return Vec::new();
        }
        let mut namers = Namers::new(self, loader);
        let headers = map_in_parallel(files, |path| loader.image_header(path));
        let mut entries = Vec::new();
        for (path, header) in files.iter().zip(headers) {
            // Thumbnails and other pictures of models are no textures.
            let Some(header) = header.filter(|header| !header.is_own_picture) else {
                continue;
            };
            let file = path.to_string_lossy().into_owned();
            let models = namers.models_naming(path);
            let usage = if models.is_empty() {
                TextureUsage::Unused
            } else if models
                .iter()
                .any(|&model| self.has_undrawn_map(model, &file))
            {
                TextureUsage::Used
            } else {
                TextureUsage::Shadowed
            };
            entries.push(TextureEntry {
                name: names::stem(&file).to_owned(),
                file: Some(file),
                pixels: header.pixels,
                is_mask: false,
                usage,
                models,
            });
        }
        entries
    }
}

pub fn is_image_file(path: &Path) -> bool {
    let name = path.to_string_lossy();
    let is_image =
        names::is_image(&name) || names::has_extension(&name, names::WORLDS_IMAGE_EXTENSIONS);
    is_image && !names::is_macos_metadata(&name)
}

/// Resolves each folder once. Models reach one folder by different paths, such as `textures` and `./textures`.
#[derive(Default)]
struct RealFolders(HashMap<PathBuf, PathBuf>);

impl RealFolders {
    fn get(&mut self, folder: &Path) -> &Path {
        let known = self.0.entry(folder.to_owned());
        known.or_insert_with(|| resolved(folder))
    }
}

/// What makes two uses the same texture.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    /// The real path of a file on disk, and the entry within it if it is a zip.
    File(PathBuf, String),
    Missing(String),
}

#[derive(Default)]
struct TextureIndex {
    entries: Vec<TextureEntry>,
    by_identity: HashMap<Identity, usize>,
    /// Most records are shared by many models, and are identified only once.
    by_record: HashMap<Arc<TextureRecord>, usize>,
    listed_files: HashSet<PathBuf>,
    real_folders: RealFolders,
}

impl TextureIndex {
    fn add_use(&mut self, texture: &Arc<TextureRecord>, model: usize) {
        let position = match self.by_record.get(texture) {
            Some(&position) => position,
            None => self.add_record(texture),
        };
        let entry = &mut self.entries[position];
        entry.is_mask |= texture.is_mask;
        if entry.models.last() != Some(&model) {
            entry.models.push(model);
        }
    }

    fn add_record(&mut self, texture: &Arc<TextureRecord>) -> usize {
        let identity = match texture.status.file() {
            Some(file) => {
                let (outer_file, entry) = split_at_zip(file);
                let real_path = self.real_path(outer_file);
                self.listed_files.insert(real_path.clone());
                Identity::File(real_path, entry.to_owned())
            }
            None => Identity::Missing(texture_key(&texture.name)),
        };
        let next_position = self.entries.len();
        let position = *self.by_identity.entry(identity).or_insert(next_position);
        if position == next_position {
            self.entries.push(TextureEntry::new(texture));
        }
        self.by_record.insert(texture.clone(), position);
        position
    }

    /// Takes note of a file, and tells whether it is new to the index.
    fn claim_file(&mut self, path: &Path) -> bool {
        let real_path = self.real_path(&path.to_string_lossy());
        self.listed_files.insert(real_path)
    }

    fn real_path(&mut self, file: &str) -> PathBuf {
        let file = Path::new(file);
        let folder = self.real_folders.get(folder_of(file));
        folder.join(file.file_name().unwrap_or_default())
    }
}

/// Splits `textures/leaf.zip/leaf.bmp` into the file on disk and the entry. Other files have an empty entry.
fn split_at_zip(file: &str) -> (&str, &str) {
    for (slash, _) in file.match_indices('/') {
        let outer_file = &file[..slash];
        if names::is_zip(outer_file) && !Path::new(outer_file).is_dir() {
            return (outer_file, &file[slash + 1..]);
        }
    }
    (file, "")
}

impl TextureEntry {
    fn new(texture: &TextureRecord) -> TextureEntry {
        let (usage, pixels) = match texture.status {
            TextureStatus::Found { pixels, .. } => (TextureUsage::Used, Some(pixels)),
            TextureStatus::Unreadable { .. } => (TextureUsage::Unreadable, None),
            TextureStatus::Missing => (TextureUsage::Missing, None),
        };
        let file = texture.status.file();
        let mut name = file.map_or(texture.name.as_str(), names::stem);
        // A zipped image goes by the name of its zip, whatever the entry is called.
        if let Some((zip, _)) = file.map(split_at_zip)
            && fold_name(name) != texture_key(&texture.name)
            && texture_key(zip) == texture_key(&texture.name)
        {
            name = names::stem(zip);
        }
        TextureEntry {
            name: name.to_owned(),
            file: file.map(str::to_owned),
            pixels,
            is_mask: false,
            usage,
            models: Vec::new(),
        }
    }
}

/// Finds the models that name an image file and look in its folder, whether or not they took it.
struct Namers<'a> {
    collection: &'a Collection,
    loader: &'a Loader,
    models_by_key: HashMap<String, Vec<usize>>,
    /// For each folder of models, the real folders in which they look.
    search_paths: HashMap<&'a Path, Vec<PathBuf>>,
    real_folders: RealFolders,
}

impl<'a> Namers<'a> {
    fn new(collection: &'a Collection, loader: &'a Loader) -> Self {
        let mut models_by_name: HashMap<&str, Vec<usize>> = HashMap::default();
        for (position, model) in collection.models.iter().enumerate() {
            for name in model.image_names() {
                models_by_name.entry(name).or_default().push(position);
            }
        }
        let mut models_by_key: HashMap<String, Vec<usize>> = HashMap::default();
        for (name, models) in models_by_name {
            models_by_key
                .entry(texture_key(name))
                .or_default()
                .extend(models);
        }
        Namers {
            collection,
            loader,
            models_by_key,
            search_paths: HashMap::default(),
            real_folders: RealFolders::default(),
        }
    }

    fn models_naming(&mut self, image: &Path) -> Vec<usize> {
        let key = texture_key(&image.to_string_lossy());
        let mut models = self.models_by_key.get(&key).cloned().unwrap_or_default();
        let image_folder = self.real_folders.get(folder_of(image)).to_owned();
        models.retain(|&model| self.search_path(model).contains(&image_folder));
        models.sort_unstable();
        models.dedup();
        models
    }

    fn search_path(&mut self, model: usize) -> &[PathBuf] {
        let model_folder = folder_of(&self.collection.models[model].path);
        self.search_paths.entry(model_folder).or_insert_with(|| {
            let mut folders = self.loader.texture_folders_of(model_folder);
            folders.push(model_folder.to_owned());
            folders.iter().map(|folder| resolved(folder)).collect()
        })
    }
}
