//! What can be wrong within a single line. A message is only put together for a fault that is kept.

use super::commands::CommandKind;
use super::lexer::{Lexer, Token};
use crate::limits;
use crate::problem::{Certainty, Code, Finding, bad_number};
use crate::source::Span;
use crate::text::{self, Quoted, counted, grouped};
use foldhash::HashMap;

/// A value above this is taken for one on the scale from 0 to 255, and not for one that is slightly too large.
const LARGEST_OVERSHOOT: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    UnknownCommand,
    BadNumber,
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

/// The nearest command to each misspelt word, since a script often repeats the same slip on every line.
pub type SuggestionCache<'a> = HashMap<&'a str, Option<&'static str>>;

impl<'a> Fault<'a> {
    pub fn code(&self) -> Code {
        match self.kind {
            FaultKind::UnknownCommand => Code::UnknownCommand,
            FaultKind::BadNumber => Code::BadNumber,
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

    /// `span` is that of the word at fault.
    pub fn describe(&self, span: Span, suggestions: &mut SuggestionCache<'a>) -> Finding {
        let word = Quoted(self.word);
        let command = self.spelling;
        let usage = || self.command.spec().syntax.usage();
        let message = match self.kind {
            FaultKind::UnknownCommand => return unknown_command(self.word, span, suggestions),
            FaultKind::NameCutShort => return name_cut_short(self.word, span),
            FaultKind::BadNumber => bad_number(self.word),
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
        };
        Finding::new(message)
    }
}

/// Adds a guess at the word that was meant to a message, and offers it as a fix.
pub fn did_you_mean(message: &str, span: Span, guess: &str) -> Finding {
    let finding = Finding::new(format!("{message}; did you mean {}?", Quoted(guess)));
    // A guess of several words would need quotes, which the text around the span may or may not have.
    if Lexer::new(guess).token() != Token::Word(guess) {
        return finding;
    }
    let title = format!("Write {}", Quoted(guess));
    finding.with_fix(Certainty::Offered, title, vec![(span, guess.to_owned())])
}

fn unknown_command<'a>(
    word: &'a str,
    span: Span,
    suggestions: &mut SuggestionCache<'a>,
) -> Finding {
    let message = format!("{} is not a command", Quoted(word));
    let nearest = suggestions
        .entry(word)
        .or_insert_with(|| CommandKind::nearest_spelling(word));
    if let Some(nearest) = *nearest {
        return did_you_mean(&message, span, nearest);
    }
    let remedy = if word.starts_with(['/', ';', '\'']) {
        "comments start with `#`"
    } else if text::number(word).is_some() {
        "arguments must be on the line of their command"
    } else {
        "correct it, or put `#` before it"
    };
    Finding::new(format!("{message}; {remedy}"))
}

fn name_cut_short(word: &str, span: Span) -> Finding {
    let (name, _) = word.split_once('#').unwrap_or((word, ""));
    let message = format!(
        "`#` cuts the name {} short to {}, though RenderWare would keep it whole; \
         put the name in double quotes, or a space before the `#`",
        Quoted(word),
        Quoted(name)
    );
    Finding::new(message).with_fix(
        Certainty::Offered,
        "Put the name in double quotes",
        vec![
            (span.start.into(), "\"".to_owned()),
            (span.end.into(), "\"".to_owned()),
        ],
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
