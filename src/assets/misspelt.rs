//! Suggests the image that a missing texture's name may mean.

use super::names;
use crate::problem::SpanFix;
use crate::rwx::fixes;
use crate::source::{Sources, Span};
use crate::text::{SpellingIndex, fold_name};
use crate::tree::{MaterialField, Tree};
use foldhash::HashMap;
use std::cell::OnceCell;

/// An index of the images among some file names, each as a script would name it.
///
/// A zip counts only where `zips_are_images`, since the zips beside a model are other models.
pub fn index_images<S: AsRef<str>>(
    file_names: impl Iterator<Item = S>,
    zips_are_images: bool,
) -> SpellingIndex {
    let stems = file_names.filter_map(|name| {
        let name = name.as_ref();
        let is_image = names::is_image(name) || (zips_are_images && names::is_zip(name));
        is_image.then(|| names::stem(name).to_owned())
    });
    SpellingIndex::new(stems)
}

/// Every place where a script writes the name of an image. They are only looked for once a fix needs them.
#[derive(Default)]
pub struct ImageMentions(OnceCell<HashMap<(usize, String), Vec<Span>>>);

impl ImageMentions {
    /// Offers `guess` for every mention of `name` in the script with the index `file`.
    pub fn rename(
        &self,
        tree: &Tree,
        sources: &Sources,
        file: usize,
        name: &str,
        guess: &str,
    ) -> Option<SpanFix> {
        let mentions = self.0.get_or_init(|| find_mentions(tree, sources));
        fixes::offer_name(mentions.get(&(file, fold_name(name)))?, guess)
    }
}

/// By the index of the script and the folded name.
fn find_mentions(tree: &Tree, sources: &Sources) -> HashMap<(usize, String), Vec<Span>> {
    let edits = tree.edits.iter();
    let textures = edits.filter(|edit| edit.field == MaterialField::Texture);
    let mut commands: Vec<_> = textures.map(|edit| edit.source_offset).collect();
    // A command with a mask makes two edits.
    commands.dedup();

    let mut mentions: HashMap<_, Vec<Span>> = HashMap::default();
    for command in commands {
        let file = sources.line_of(command).file;
        let source = &sources.files()[file];
        for name in fixes::image_names(source, command) {
            let spans = mentions.entry((file, fold_name(name))).or_default();
            spans.push(source.span_of(name));
        }
    }
    mentions
}
