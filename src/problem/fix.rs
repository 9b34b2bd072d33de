//! Changes to a file's text that would mend a problem.

use super::Place;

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
