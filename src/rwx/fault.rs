//! What can be wrong within a single line. The words are only put together for the faults that are kept.

use super::words::Name;
use crate::limits;
use crate::problem::{Code, bad_number};
use crate::text::{Quoted, counted, grouped};

#[derive(Clone, Copy, Debug)]
pub enum FaultKind {
    UnknownCommand,
    BadNumber,
    Missing,
    Extra,
    UnknownKeyword,
    OutOfRange,
    ZeroAxis,
    FewCorners,
    PolygonNumbers { count: i64, found: i64 },
    FewSides,
    NegativeDensity,
    HugePrimitive,
    CrowdedLine,
}

#[derive(Clone, Copy, Debug)]
pub struct Fault<'a> {
    pub kind: FaultKind,
    pub command: Name,
    /// The command as it is written.
    pub spelling: &'a str,
    /// The word at fault.
    pub word: &'a str,
}

impl Fault<'_> {
    pub fn code(&self) -> Code {
        match self.kind {
            FaultKind::UnknownCommand => Code::UnknownCommand,
            FaultKind::BadNumber => Code::BadNumber,
            FaultKind::Missing => Code::MissingArgument,
            FaultKind::Extra => Code::ExtraArgument,
            FaultKind::UnknownKeyword => Code::UnknownKeyword,
            FaultKind::OutOfRange => Code::OutOfRange,
            FaultKind::ZeroAxis => Code::ZeroAxis,
            FaultKind::PolygonNumbers { count, found } if found > count => Code::PolygonCount,
            FaultKind::FewCorners | FaultKind::PolygonNumbers { .. } => Code::BadPolygon,
            FaultKind::FewSides | FaultKind::NegativeDensity => Code::BadPrimitive,
            FaultKind::HugePrimitive | FaultKind::CrowdedLine => Code::TooLarge,
        }
    }

    /// `nearest` finds the command that a misspelt word is closest to.
    pub fn message(&self, nearest: impl FnOnce(&str) -> Option<&'static str>) -> String {
        let (word, command, usage) = (Quoted(self.word), self.spelling, self.command.usage());
        match self.kind {
            FaultKind::UnknownCommand => match nearest(self.word) {
                Some(nearest) => format!("{word} is not a command; did you mean `{nearest}`?"),
                None if self.word.starts_with(['/', ';', '\'']) => {
                    format!("{word} is not a command; comments start with `#`")
                }
                None if crate::text::number(self.word).is_some() => {
                    format!(
                        "{word} is not a command; arguments must be on the line of their command"
                    )
                }
                None => format!("{word} is not a command; correct it, or put `#` before it"),
            },
            FaultKind::BadNumber => bad_number(self.word),
            FaultKind::Missing if self.command == Name::Vertex => {
                format!("{command} lacks a number, which reads as 0; it takes {usage}")
            }
            FaultKind::Missing => {
                format!("{command} lacks an argument and is skipped; it takes {usage}")
            }
            FaultKind::Extra => {
                format!("{word} is one argument too many and is ignored; {command} takes {usage}")
            }
            FaultKind::UnknownKeyword => {
                format!("{word} is not known and is ignored; {command} takes {usage}")
            }
            FaultKind::OutOfRange
                if crate::text::number(self.word).is_some_and(|value| value > 2.0) =>
            {
                format!(
                    "{word} is clamped; {command} takes values from 0 to 1, so divide those that run to 255 by 255"
                )
            }
            FaultKind::OutOfRange => {
                format!("{word} is clamped; {command} takes values from 0 to 1")
            }
            FaultKind::ZeroAxis => {
                format!("{command} about the axis 0 0 0 does nothing; it takes {usage}")
            }
            FaultKind::FewCorners => {
                format!("a polygon with a count of {word} is left out; it needs 3 or more corners")
            }
            FaultKind::PolygonNumbers { count, found } => {
                let outcome = if found > count {
                    "the last are ignored"
                } else {
                    "it is left out"
                };
                let (count, found) = (counted(count, "corner"), counted(found, "vertex number"));
                format!(
                    "the polygon counts {count} but has {found}, so {outcome}; make the two agree"
                )
            }
            FaultKind::FewSides => {
                format!("{command} is left out; it needs 3 or more sides, not {word}")
            }
            FaultKind::NegativeDensity => {
                format!("{command} is left out; its density must be 0 or more, not {word}")
            }
            FaultKind::CrowdedLine => {
                let limit = grouped(limits::LINE_COMMANDS as u64);
                format!(
                    "the line is past the limit of {limit} commands, and the rest of it is skipped; add line breaks"
                )
            }
            FaultKind::HugePrimitive => {
                let limit = grouped(limits::PRIMITIVE_TRIANGLES);
                format!(
                    "{command} is past the limit of {limit} triangles a primitive and is left out; lower its density"
                )
            }
        }
    }
}
