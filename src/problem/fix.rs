//! Changes to a file's text that would mend a problem.

use super::Place;
use crate::source::Span;

/// A change that would mend a [`Problem`](super::Problem).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fix {
    /// What it does, in a few words that are safe to print.
    pub title: String,
    /// The edits, which do not overlap and are to be made together.
    pub edits: Vec<TextEdit>,
    /// Whether it may be made without asking.
    pub certainty: Certainty,
}

impl Fix {
    pub(crate) fn span_edits(&self) -> Vec<SpanEdit> {
        let edits = self.edits.iter();
        edits
            .map(|edit| (edit.place.span, edit.new_text.clone()))
            .collect()
    }
}

/// Whether a [`Fix`] is surely what the author meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Certainty {
    /// The text has only this one reading.
    Certain,
    /// It is a good guess, which the author should look at first.
    Offered,
}

/// The replacement of some text by other text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextEdit {
    /// What is taken out. For an insertion it ends where it starts.
    pub place: Place,
    /// What is put in.
    pub new_text: String,
}

/// A span, and the text that replaces it.
pub type SpanEdit = (Span, String);

/// A [`Fix`] before its places have lines and columns.
#[derive(Clone, Debug)]
pub struct SpanFix {
    pub certainty: Certainty,
    pub title: String,
    /// They all lie in one file.
    pub edits: Vec<SpanEdit>,
}

impl SpanFix {
    pub fn offered(title: impl Into<String>, edits: Vec<SpanEdit>) -> Self {
        SpanFix {
            certainty: Certainty::Offered,
            title: title.into(),
            edits,
        }
    }
}
