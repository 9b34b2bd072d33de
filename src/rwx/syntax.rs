//! The arguments that a command takes, and how they are put into words.

use super::keywords::{KeywordSpec, is_spelling_of};
use crate::text;

/// What a name in a script stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    Prototype,
    Script,
    /// A texture, a mask or another map.
    Image,
}

/// The arguments that come straight after a command.
#[derive(Clone, Copy, Debug)]
pub enum Operands {
    Nothing,
    /// Numbers, described as a message shows them.
    Numbers(&'static str),
    Name(NameKind),
    OptionalLabel,
    OneOf(&'static [KeywordSpec]),
    AnyOf(&'static [KeywordSpec]),
    AnyWords,
}

/// All that may follow a command.
#[derive(Clone, Copy, Debug)]
pub struct Syntax {
    pub operands: Operands,
    /// These may follow the operands, in any order.
    pub options: &'static [KeywordSpec],
}

impl Syntax {
    /// Whether a word is one of the options or modes, and so belongs to this command even if it is spelt like another.
    pub fn claims(&self, word: &str) -> bool {
        let modes = match self.operands {
            Operands::AnyOf(modes) => modes,
            _ => &[],
        };
        let mut keywords = self.options.iter().chain(modes);
        keywords.any(|keyword| is_spelling_of(keyword.spelling, word))
    }

    /// The end of the sentence "This command takes …".
    pub fn usage(&self) -> String {
        let operands = match self.operands {
            Operands::Nothing => "no arguments".to_owned(),
            Operands::Numbers(description) => description.to_owned(),
            Operands::Name(NameKind::Prototype) => "the name of a prototype".to_owned(),
            Operands::Name(NameKind::Script) => "the name of a script".to_owned(),
            Operands::Name(NameKind::Image) => "the name of an image or NULL".to_owned(),
            Operands::OptionalLabel => "at most a label".to_owned(),
            Operands::OneOf(keywords) => list(keywords, "or"),
            Operands::AnyOf(keywords) => format!("any of {}", list(keywords, "and")),
            Operands::AnyWords => "any words".to_owned(),
        };
        if self.options.is_empty() {
            return operands;
        }
        format!("{operands}, then optionally {}", list(self.options, "and"))
    }
}

fn list(keywords: &[KeywordSpec], conjunction: &str) -> String {
    let mut items = Vec::new();
    for keyword in keywords {
        let item = format!("{} {}", keyword.spelling, keyword.values);
        items.push(item.trim_end().to_owned());
    }
    text::listed(&items, conjunction)
}
