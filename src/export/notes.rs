//! What an export leaves out, in words for the user.

use super::ExportOptions;
use super::armature::Armature;
use crate::images::FilmStrips;
use crate::model::Model;
use crate::seq::Sequence;
use crate::text::{Quoted, counted};
use crate::tree::{Billboard, TexturePair};
use std::fmt;

/// A note names this many textures or tracks, and counts the rest.
const NAMES_LISTED: usize = 5;

/// Something that an exported file lacks. Its `Display` form is a sentence that is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportNote {
    /// No track of the sequence finds a joint in the model.
    NoJointMoved,
    /// Some tracks move joints, but the tracks with these names find none.
    UnmatchedTracks(Vec<String>),
    /// The textures or masks with these names are film strips, and only their first frame is written.
    FirstFrameOnly(Vec<String>),
    /// The model turns to face the camera, which glTF cannot express.
    Billboard,
    /// The model is an avatar, but bones cannot move as its joints do, so it is written as plain nodes.
    NoArmature,
    /// A note on one of several sequences.
    OnSequence {
        /// The name of the sequence.
        name: String,
        /// What its animation lacks.
        note: Box<ExportNote>,
    },
}

impl fmt::Display for ExportNote {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ExportNote::NoJointMoved => write!(
                formatter,
                "the sequence moves no joint of this model, since no clump has the Tag of a joint that it names"
            ),
            ExportNote::UnmatchedTracks(names) => write!(
                formatter,
                "the model has no joint for {} of the sequence, which the export leaves out: {}",
                counted(names.len(), "track"),
                list_names(names)
            ),
            ExportNote::FirstFrameOnly(names) => write!(
                formatter,
                "glTF cannot play a film strip, so the export has only the first frame of {}",
                list_names(names)
            ),
            ExportNote::Billboard => write!(
                formatter,
                "glTF has no AxisAlignment, so the exported model does not turn to face the camera"
            ),
            ExportNote::NoArmature => write!(
                formatter,
                "the avatar is written as separate parts, since an armature cannot have a joint that is flattened, a \
                 joint matrix that scales, or more than 65,535 bones"
            ),
            ExportNote::OnSequence { name, note } => write!(formatter, "{}: {note}", Quoted(name)),
        }
    }
}

fn list_names(names: &[String]) -> String {
    let listed: Vec<String> = names
        .iter()
        .take(NAMES_LISTED)
        .map(|name| Quoted(name).to_string())
        .collect();
    match names.len() - listed.len() {
        0 => listed.join(", "),
        rest => format!("{} and {rest} more", listed.join(", ")),
    }
}

impl Model {
    /// What [`Model::to_glb`] leaves out of the file with these options. This is quick, and exports nothing.
    pub fn export_notes(&self, options: &ExportOptions<'_>) -> Vec<ExportNote> {
        let mut notes = Vec::new();
        let has_several = options.all_sequences().count() > 1;
        for (name, sequence) in options.all_sequences() {
            let Some(note) = sequence_note(self, sequence) else {
                continue;
            };
            notes.push(match name {
                Some(name) if has_several => ExportNote::OnSequence {
                    name: name.to_owned(),
                    note: Box::new(note),
                },
                _ => note,
            });
        }
        if self.scene.is_avatar() && Armature::build(&self.scene).is_none() {
            notes.push(ExportNote::NoArmature);
        }
        if !options.whole_film_strips {
            let names = film_strip_names(self);
            if !names.is_empty() {
                notes.push(ExportNote::FirstFrameOnly(names));
            }
        }
        if self.scene.tree.billboard != Billboard::None {
            notes.push(ExportNote::Billboard);
        }
        notes
    }
}

fn sequence_note(model: &Model, sequence: &Sequence) -> Option<ExportNote> {
    if !model.scene.is_moved_by(sequence) {
        return Some(ExportNote::NoJointMoved);
    }
    let unmatched = model.scene.idle_tracks(sequence);
    if unmatched.is_empty() {
        return None;
    }
    let names = unmatched.into_iter().map(str::to_owned).collect();
    Some(ExportNote::UnmatchedTracks(names))
}

/// The names of the textures and masks that have more than one frame.
fn film_strip_names(model: &Model) -> Vec<String> {
    let tree = &model.scene.tree;
    let mut film_strips = Vec::new();
    for (id, reference) in tree.textures.iter_enumerated() {
        let alone = TexturePair {
            image: Some(id),
            mask: None,
        };
        let texture = model.masked_texture(alone, FilmStrips::Play);
        if texture.is_some_and(|texture| texture.is_film()) {
            film_strips.push(reference.name.clone());
        }
    }
    film_strips
}
