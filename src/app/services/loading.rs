//! The work of reading a model, which runs on a worker.

use crate::app::event::Event;
use crate::app::session::{LoadedModel, Navigator, ReloadMap, Revision};
use crate::assets::{LoadFailure, Loader, Origin, names};
use crate::model::Model;
use crate::progress::Progress;
use crate::render::PackedModel;
use crate::scene::Picker;
use crate::text::Encoding;
use std::path::Path;
use std::sync::{Arc, OnceLock};

/// Loads a model and makes it ready to draw. `previous` is the version that a reload replaces.
pub fn load(
    loader: &Loader,
    origin: &Origin,
    previous: Option<(Revision, Arc<Model>)>,
    progress: &Progress,
) -> Event {
    match load_and_pack(loader, origin, previous, progress) {
        Err(failure) if origin.path().is_some_and(is_unwritten) => {
            Event::Unwritten(failure.into_problem())
        }
        outcome => Event::Loaded(outcome),
    }
}

/// Whether a path names a plain script that is missing, or holds nothing but blanks.
fn is_unwritten(path: &Path) -> bool {
    /// A new file from a text editor holds no more than a byte-order mark and some line ends.
    const MOST_BLANK_BYTES: u64 = 64;
    if !names::has_extension(&path.to_string_lossy(), &["rwx"]) {
        return false;
    }
    match path.metadata() {
        Ok(metadata) if metadata.is_file() && metadata.len() <= MOST_BLANK_BYTES => {
            let text = std::fs::read(path).map(|bytes| Encoding::default().decode(bytes));
            text.is_ok_and(|text| text.trim().is_empty())
        }
        Ok(_) => false,
        Err(error) => error.kind() == std::io::ErrorKind::NotFound,
    }
}

fn load_and_pack(
    loader: &Loader,
    origin: &Origin,
    previous: Option<(Revision, Arc<Model>)>,
    progress: &Progress,
) -> Result<Box<LoadedModel>, LoadFailure> {
    let model = loader.load_origin(origin, progress)?;
    progress.check_cancelled()?;

    let pack = || PackedModel::new(&model);
    let orient = || match &previous {
        Some((revision, old)) => (None, Some((*revision, ReloadMap::new(old, &model)))),
        None => (
            Some(Navigator::opening_camera().turned_to_show(&model.scene)),
            None,
        ),
    };
    let (packed, (camera, reload_map)) = model.scene.both(pack, orient);
    Ok(Box::new(LoadedModel {
        model: Arc::new(model),
        packed,
        camera,
        reload_map,
    }))
}

/// Works out what the first picture did not need.
pub fn details(
    loader: &Loader,
    origin: &Origin,
    model: &Model,
    picker: &OnceLock<Picker>,
) -> Event {
    let scene = &model.scene;
    picker.get_or_init(|| Picker::new(scene));
    let has_joints = scene
        .nodes
        .indices()
        .any(|node| scene.joint_tag(node).is_some());
    Event::Details {
        advice: model.advice(),
        sequences: if has_joints {
            loader.sequence_choices(origin)
        } else {
            Vec::new()
        },
    }
}
