//! What can be wrong within a single line. A message is only put together for a fault that is kept.

use super::commands::CommandKind;
use super::fixes::FOREIGN_COMMENT_MARKS;
use crate::limits;
use crate::problem::{Code, bad_number};
use crate::text::{self, Quoted, counted, grouped};
use foldhash::HashMap;

/// A value above this is taken for one on the scale from 0 to 255, and not for one that is slightly too large.
pub const LARGEST_OVERSHOOT: f32 = 2.0;

/// What kind of number a command needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberKind {
    Any,
    Whole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    UnknownCommand,
    BadNumber(NumberKind),
    MissingArgument,
    ExtraArgument,
    UnknownKeyword,
    UndecodableName,
    /// The word at fault holds the `#` and what follows it.
    NameCutShort,
    OutOfRange,
    ZeroAxis,
    FewCorners,
    PolygonNumbers {
        count: i64,
        found: i64,
    },
    FewSides,
    NegativeDensity,
    HugePrimitive,
    CrowdedLine,
}

#[derive(Clone, Copy, Debug)]
pub struct Fault<'a> {
    pub kind: FaultKind,
    pub command: CommandKind,
    /// The command as it is written.
    pub spelling: &'a str,
    /// The word at fault, as a slice of the script.
    pub word: &'a str,
}

/// The command that a misspelt word most likely means.
#[derive(Clone, Copy)]
pub struct Suggestion {
    pub spelling: &'static str,
    /// Whether the word is one slip from this command, and from no other.
    pub is_only_slip: bool,
}

impl Suggestion {
    fn for_word(word: &str) -> Option<Suggestion> {
        let spelling = CommandKind::nearest_spelling(word)?;
        let is_slip_of = |command: &&CommandKind| {
            let mut spellings = command.spec().spellings.iter();
            spellings.any(|known| text::is_one_slip(word, known))
        };
        let slips = CommandKind::ALL.iter().filter(is_slip_of).count();
        Some(Suggestion {
            spelling,
            is_only_slip: slips == 1 && text::is_one_slip(word, spelling),
        })
    }
}

/// The suggestion for each misspelt word, since a script often repeats the same slip on every line.
#[derive(Default)]
pub struct SuggestionCache<'a>(HashMap<&'a str, Option<Suggestion>>);

impl<'a> SuggestionCache<'a> {
    pub fn for_word(&mut self, word: &'a str) -> Option<Suggestion> {
        let known = self.0.entry(word);
        *known.or_insert_with(|| Suggestion::for_word(word))
    }
}

impl<'a> Fault<'a> {
    pub fn code(&self) -> Code {
        match self.kind {
            FaultKind::UnknownCommand => Code::UnknownCommand,
            FaultKind::BadNumber(_) => Code::BadNumber,
            FaultKind::MissingArgument => Code::MissingArgument,
            FaultKind::ExtraArgument => Code::ExtraArgument,
            FaultKind::UnknownKeyword => Code::UnknownKeyword,
            FaultKind::UndecodableName => Code::UndecodableName,
            FaultKind::NameCutShort => Code::NameCutShort,
            FaultKind::OutOfRange => Code::OutOfRange,
            FaultKind::ZeroAxis => Code::ZeroAxis,
            FaultKind::PolygonNumbers { count, found } if found > count => Code::PolygonCount,
            FaultKind::FewCorners | FaultKind::PolygonNumbers { .. } => Code::BadPolygon,
            FaultKind::FewSides | FaultKind::NegativeDensity => Code::BadPrimitive,
            FaultKind::HugePrimitive | FaultKind::CrowdedLine => Code::TooLarge,
        }
    }

    pub fn message(&self, suggestions: &mut SuggestionCache<'a>) -> String {
        let word = Quoted(self.word);
        let command = self.spelling;
        let usage = || self.command.spec().syntax.usage();
        match self.kind {
            FaultKind::UnknownCommand => unknown_command(self.word, suggestions),
            FaultKind::NameCutShort => name_cut_short(self.word),
            FaultKind::BadNumber(_) => bad_number(self.word),
            FaultKind::MissingArgument if self.command == CommandKind::Vertex => format!(
                "{command} lacks a number, which reads as 0; it takes {}",
                usage()
            ),
            FaultKind::MissingArgument => format!(
                "{command} lacks an argument and is skipped; it takes {}",
                usage()
            ),
            FaultKind::ExtraArgument => format!(
                "{word} is one argument too many and is ignored; {command} takes {}",
                usage()
            ),
            FaultKind::UnknownKeyword => format!(
                "{word} is not known and is ignored; {command} takes {}",
                usage()
            ),
            FaultKind::UndecodableName => format!(
                "the name {word} holds bytes that cannot be decoded, so it matches nothing; \
                 choose the encoding that the script was saved in, or save it as UTF-8"
            ),
            FaultKind::OutOfRange => out_of_range(self.word, command),
            FaultKind::ZeroAxis => format!(
                "{command} about the axis 0 0 0 does nothing; it takes {}",
                usage()
            ),
            FaultKind::FewCorners => {
                format!("a polygon with a count of {word} is left out; it needs 3 or more corners")
            }
            FaultKind::PolygonNumbers { count, found } => polygon_numbers(count, found),
            FaultKind::FewSides => {
                format!("{command} is left out; it needs 3 or more sides, not {word}")
            }
            FaultKind::NegativeDensity => {
                format!("{command} is left out; its density must be 0 or more, not {word}")
            }
            FaultKind::CrowdedLine => format!(
                "the line is past the limit of {} commands, and the rest of it is skipped; \
                 add line breaks",
                grouped(limits::LINE_COMMANDS as u64)
            ),
            FaultKind::HugePrimitive => format!(
                "{command} is past the limit of {} triangles a primitive and is left out; \
                 lower its density",
                grouped(limits::PRIMITIVE_TRIANGLES)
            ),
        }
    }
}

fn unknown_command<'a>(word: &'a str, suggestions: &mut SuggestionCache<'a>) -> String {
    let remedy = if word.starts_with(FOREIGN_COMMENT_MARKS) {
        "comments start with `#`".to_owned()
    } else if let Some(suggestion) = suggestions.for_word(word) {
        format!("did you mean {}?", Quoted(suggestion.spelling))
    } else if text::number(word).is_some() {
        "arguments must be on the line of their command".to_owned()
    } else {
        "correct it, or put `#` before it".to_owned()
    };
    format!("{} is not a command; {remedy}", Quoted(word))
}

fn name_cut_short(word: &str) -> String {
    let (name, _) = word.split_once('#').unwrap_or((word, ""));
    format!(
        "`#` cuts the name {} short to {}, though RenderWare would keep it whole; \
         put the name in double quotes, or a space before the `#`",
        Quoted(word),
        Quoted(name)
    )
}

fn out_of_range(word: &str, command: &str) -> String {
    let mut message = format!(
        "{} is clamped; {command} takes values from 0 to 1",
        Quoted(word)
    );
    if text::number(word).is_some_and(|value| value > LARGEST_OVERSHOOT) {
        message.push_str(", so divide those that run to 255 by 255");
    }
    message
}

fn polygon_numbers(count: i64, found: i64) -> String {
    let outcome = if found > count {
        "the last are ignored"
    } else {
        "it is left out"
    };
    format!(
        "the polygon counts {} but has {}, so {outcome}; make the two agree",
        counted(count, "corner"),
        counted(found, "vertex number")
    )
}
