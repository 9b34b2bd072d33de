//! The kinds of word that syntax highlighting tells apart, in either format.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A command that begins or ends a block.
    Structure,
    Command,
    /// An option or a keyword, and the `#!` that may hide one.
    Option,
    Number,
    /// A name, or any other word that is none of the above.
    Name,
    /// A comment, or the rest of a line that the reader skips.
    Comment,
}
