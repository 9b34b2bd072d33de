//! What becomes of the paths that the user names or drops, and stepping from one model to the next.

use super::actions::Step;
use super::gallery::Gallery;
use super::loading::{Reason, Request};
use super::samples::{self, Sample};
use super::state::{App, Screen};
use crate::assets::collection::{self, Depth};
use crate::assets::{FileRef, Options, Origin, folder_of, names};
use crate::model::Format;
use crate::text::{Quoted, counted, printable};
use crate::tree::TextureId;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Among more files than this, zips are not opened to see what they hold.
const FEW: usize = 32;
/// How long the listing of a folder serves for stepping through it.
const LISTING_LIFE: Duration = Duration::from_secs(5);

/// The models in the open one's folder.
pub struct Neighbours {
    folder: PathBuf,
    listed: Instant,
    models: Vec<Origin>,
}

impl App {
    pub(super) fn open_paths(&mut self, paths: Vec<PathBuf>) {
        let (loader, is_few) = (self.loader(&Options::default()), paths.len() <= FEW);
        // An editor could take a relative path for an option, and the recent files outlive the working folder.
        let paths = paths
            .into_iter()
            .map(|path| std::path::absolute(&path).unwrap_or(path));
        let (sequences, paths): (Vec<_>, Vec<_>) = paths
            .partition(|path| is_few && loader.classify(path) == crate::assets::PathKind::Sequence);
        let is_image = |path: &PathBuf| loader.classify(path) == crate::assets::PathKind::Image;
        let (images, models): (Vec<_>, Vec<_>) = paths.into_iter().partition(is_image);
        let sequence = sequences.into_iter().next().map(FileRef::File);

        match (models.as_slice(), sequence) {
            ([], Some(sequence)) => self.start_sequence(None, sequence),
            ([], None) if images.is_empty() || self.supply_images(&images) => {}
            ([], None) => self.load(Origin::File(images[0].clone()).into(), Reason::Opened(None)),
            ([folder], _) if self.supplies_missing(folder) => {
                self.add_texture_folder(folder.clone())
            }
            ([file], sequence) if !file.is_dir() => {
                let mut request = Request::from(Origin::File(file.clone()));
                request.options.entry = self.given.options.entry.take();
                request.options.texture_folders = images
                    .iter()
                    .map(|image| folder_of(image).to_owned())
                    .collect();
                request.options.texture_folders.dedup();
                self.load(request, Reason::Opened(sequence));
            }
            _ => self.open_gallery(models, Depth::All),
        }
    }

    pub(super) fn open_sample(&mut self, sample: &Sample) {
        let Some(origin) = samples::origin(sample.file) else {
            return;
        };
        let sequence = sample
            .sequence
            .and_then(samples::origin)
            .map(|origin| origin.item());
        self.load(origin.into(), Reason::Opened(sequence));
    }

    pub(super) fn open_gallery(&mut self, paths: Vec<PathBuf>, depth: Depth) {
        if let [folder] = paths.as_slice() {
            self.settings.add_recent(folder);
        }
        self.given.caches.refresh(&[]);
        self.panels.gallery = Default::default();
        self.gallery = Some(Gallery::new(paths, depth, &self.post));
        (self.screen, self.load, self.notice) = (Screen::Gallery, None, None);
    }

    /// Checks the gallery's models, again if a new password or folder may have changed what they find.
    pub(super) fn check_gallery(&mut self) {
        let loader = self.loader(&Options::default());
        if let Some(gallery) = self.gallery.as_mut().filter(|gallery| !gallery.is_listing) {
            gallery.check(loader, self.post.clone());
        }
    }

    /// Goes between the model and the gallery that it is in, which is its own folder if there is none yet.
    pub(super) fn switch_gallery(&mut self) {
        let own = self
            .document
            .as_ref()
            .and_then(|document| document.request.origin.path());
        match (self.screen, &self.gallery, own) {
            (Screen::Gallery, ..) => self.screen = Screen::Model,
            (_, Some(gallery), own) if own.is_none_or(|own| gallery.holds(own)) => {
                self.screen = Screen::Gallery
            }
            (.., Some(own)) => self.open_gallery(vec![folder_of(own).to_owned()], Depth::Top),
            (.., None) => {}
        }
    }

    pub(super) fn step(&mut self, step: Step) {
        let Some(from) = self.browsing.clone() else {
            return;
        };
        let models = self.neighbours(&from);
        let next = match (models.iter().position(|model| *model == from), step) {
            (None, _) => models.first(),
            (Some(index), Step::Forward) => models.get(index + 1),
            (Some(index), Step::Back) => models[..index].last(),
        };
        match next {
            None if step == Step::Forward => self.tell("This is the last model here".to_owned()),
            None => self.tell("This is the first model here".to_owned()),
            Some(next) => {
                self.browsing = Some(next.clone());
                self.load(next.clone().into(), Reason::Stepped(step));
            }
        }
    }

    fn neighbours(&mut self, origin: &Origin) -> Vec<Origin> {
        let Some(path) = origin.path() else {
            return samples::origins();
        };
        if let Some(gallery) = self.gallery.as_ref().filter(|gallery| gallery.holds(path)) {
            return gallery
                .listed_paths()
                .map(|path| Origin::File(path.to_owned()))
                .collect();
        }
        let folder = folder_of(path);
        self.neighbours
            .take_if(|known| known.folder != folder || known.listed.elapsed() > LISTING_LIFE);
        let list = || {
            let models = collection::model_files(folder, Depth::Top)
                .0
                .into_iter()
                .map(Origin::File)
                .collect();
            Neighbours {
                folder: folder.to_owned(),
                listed: Instant::now(),
                models,
            }
        };
        self.neighbours.get_or_insert_with(list).models.clone()
    }

    pub(super) fn files_changed(&mut self, changed: &[PathBuf]) {
        let player = self
            .document
            .as_ref()
            .and_then(|document| document.player.as_ref());
        let is_changed = |path: &Path| {
            changed
                .iter()
                .any(|other| other.file_name() == path.file_name())
        };
        if let Some(player) = player.filter(|player| player.item.path().is_some_and(is_changed)) {
            self.start_sequence(Some(player.label.clone()), player.item.clone());
        }
        self.reload(changed);
    }

    fn missing_textures(&self) -> Vec<(TextureId, String)> {
        let Some(model) = self.viewed().map(|document| &document.model) else {
            return Vec::new();
        };
        let missing = model
            .textures
            .iter_enumerated()
            .filter(|(_, lookup)| lookup.image().is_none());
        missing
            .map(|(id, _)| (id, model.texture_name(id)))
            .collect()
    }

    fn supplies_missing(&self, folder: &Path) -> bool {
        let stems: foldhash::HashSet<_> = self
            .missing_textures()
            .iter()
            .map(|(_, name)| names::stem(name).to_lowercase())
            .collect();
        let mut files = std::fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.file_name());
        !stems.is_empty()
            && files.any(|file| {
                let name = file.to_string_lossy();
                stems.contains(&names::stem(&name).to_lowercase()) && !names::is_script(&name)
            })
    }

    pub(super) fn add_texture_folder(&mut self, folder: PathBuf) {
        self.tell(format!(
            "Textures are now also looked for in {}",
            printable(&folder.to_string_lossy())
        ));
        if !self.settings.texture_folders.contains(&folder) {
            self.settings.texture_folders.push(folder);
            self.check_gallery();
        }
        self.reload(&[]);
    }

    /// Gives images to the textures with their names, or a lone one to a missing texture. Tells whether any was.
    fn supply_images(&mut self, images: &[PathBuf]) -> bool {
        let (missing, Some(document)) = (self.missing_textures(), self.viewed()) else {
            return false;
        };
        let (model, scene) = (&document.model, &document.model.scene);
        let namesake = |texture| {
            let name = model.texture_name(texture);
            images
                .iter()
                .find(|image| names::same_stem(&image.to_string_lossy(), &name))
                .map(|image| (texture, image))
        };
        let mut pairs: Vec<_> = model.textures.indices().filter_map(namesake).collect();
        if let ([], [image]) = (pairs.as_slice(), images) {
            let selected = document.selection.as_ref().and_then(|selection| {
                scene.tree.materials[scene.material_of(selection.node()?, selection.face?)]
                    .textures
                    .image
            });
            let missing = missing.iter().map(|&(id, _)| id);
            let taker = missing
                .clone()
                .find(|&id| Some(id) == selected)
                .or(missing.clone().next());
            let only = model
                .textures
                .indices()
                .next()
                .filter(|_| model.format != Format::Rwx);
            pairs.extend(taker.or(only).map(|texture| (texture, image)));
        }
        let pairs: Vec<_> = pairs
            .into_iter()
            .map(|(texture, image)| (model.texture_name(texture), image.clone()))
            .collect();
        let is_any = !pairs.is_empty();
        self.substitute(pairs);
        is_any
    }

    /// Shows images in the place of the open model's textures with those names, until another is opened.
    pub(super) fn substitute(&mut self, pairs: Vec<(String, PathBuf)>) {
        let (Some(document), [(name, image), ..]) = (&mut self.document, pairs.as_slice()) else {
            return;
        };
        let said = match pairs.len() {
            1 => format!(
                "Using {} for {}",
                printable(names::last_part(&image.to_string_lossy())),
                Quoted(name)
            ),
            count => format!("Using {} in place of textures", counted(count, "image")),
        };
        match document.model.format {
            Format::Rwx => document.request.options.substitutes.extend(pairs),
            Format::Xpgl(_) => document.request.options.texture = Some(image.clone()),
        }
        self.tell(said);
        self.reload(&[]);
    }
}
