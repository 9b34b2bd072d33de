//! Fixes for the faults within a line. Every certain fix is one of these.
//!
//! A fix is only certain if the command can be read once it is made. That is what tells `Colour 1 0 0` from a line of
//! prose, and the decimal comma of `Block 0,5 1 1` from the separator in `Block 1,2 3`.

use super::{corner_words, replace_words, words_from};
use crate::problem::{Certainty, Severity, SpanFix, TYPOGRAPHIC_DASHES, with_decimal_point};
use crate::rwx::commands::CommandKind;
use crate::rwx::fault::{Fault, FaultKind, LARGEST_OVERSHOOT, NumberKind, SuggestionCache};
use crate::rwx::parser::{self, FEWEST_CORNERS, IgnoreTokens};
use crate::rwx::statement::ParsedChunk;
use crate::rwx::syntax::Operands;
use crate::source::{Source, SourceOffset, Span};
use crate::text::{self, Quoted};

/// This much of a line is parsed again to try a fix out. Only a Polygon is ever longer.
const MOST_TRIED_BYTES: usize = 1_024;
/// The brightest value in a paint program.
const BRIGHTEST_BYTE: f32 = 255.0;
/// A colour whose values all have one digit may only have lost its decimal points.
const SMALLEST_SURE_BYTE: f32 = 10.0;
/// What starts a comment in other languages.
pub const FOREIGN_COMMENT_MARKS: [char; 3] = ['/', ';', '\''];

/// What a fix needs to know besides the fault itself.
pub struct FaultContext<'a, 'b> {
    pub source: &'a Source,
    /// How many vertices a face on this line can name.
    pub defined_vertices: usize,
    pub suggestions: &'b mut SuggestionCache<'a>,
}

pub fn for_fault<'a>(fault: &Fault<'a>, context: &mut FaultContext<'a, '_>) -> Option<SpanFix> {
    let fixer = Fixer {
        fault,
        source: context.source,
        span: context.source.span_of(fault.word),
    };
    let syntax = fault.command.spec().syntax;
    match fault.kind {
        FaultKind::UnknownCommand => fixer.command(context.suggestions),
        FaultKind::BadNumber(kind) => fixer.number(kind),
        FaultKind::UnknownKeyword => match syntax.operands {
            Operands::OneOf(keywords) | Operands::AnyOf(keywords) => {
                fixer.keyword(keywords.iter().map(|keyword| keyword.spelling))
            }
            _ => None,
        },
        FaultKind::ExtraArgument => {
            fixer.keyword(syntax.options.iter().map(|option| option.spelling))
        }
        FaultKind::OutOfRange => fixer.scale_down(),
        FaultKind::FewCorners | FaultKind::PolygonNumbers { .. } => {
            fixer.polygon_count(context.defined_vertices)
        }
        FaultKind::NameCutShort => Some(fixer.quote_name()),
        FaultKind::MissingArgument
        | FaultKind::UndecodableName
        | FaultKind::ZeroAxis
        | FaultKind::FewSides
        | FaultKind::NegativeDensity
        | FaultKind::HugePrimitive
        | FaultKind::CrowdedLine => None,
    }
}

struct Fixer<'a, 'b> {
    fault: &'b Fault<'a>,
    source: &'a Source,
    /// That of the word at fault.
    span: Span,
}

impl<'a> Fixer<'a, '_> {
    fn command(&self, suggestions: &mut SuggestionCache<'a>) -> Option<SpanFix> {
        let word = self.fault.word;
        if word.starts_with(FOREIGN_COMMENT_MARKS) {
            let edit = (self.span.start.into(), "# ".to_owned());
            return Some(SpanFix::offered("Make the line a comment", vec![edit]));
        }
        let suggestion = suggestions.for_word(word)?;
        self.write(
            suggestion.spelling,
            suggestion.is_only_slip && is_plain(word),
        )
    }

    fn keyword(&self, known: impl Iterator<Item = &'static str>) -> Option<SpanFix> {
        let mut candidates = known.filter(|known| text::is_one_slip(self.fault.word, known));
        let first = candidates.next()?;
        self.write(
            first,
            candidates.next().is_none() && is_plain(self.fault.word),
        )
    }

    fn number(&self, kind: NumberKind) -> Option<SpanFix> {
        let word = self.fault.word;
        if let Some(number) = decimal_comma(word, kind) {
            if self.reads_with(&number) {
                return self.write(&number, true);
            }
            let spaced = word.replace(',', " ");
            let reading = if self.reads_with(&spaced) {
                spaced
            } else {
                number
            };
            return self.write(&reading, false);
        }
        let plain = word.replace(TYPOGRAPHIC_DASHES, "-").replace(',', " ");
        if plain == word || !self.reads_with(&plain) {
            return None;
        }
        self.write(&plain, false)
    }

    /// Divides a colour or an opacity that runs up to 255.
    fn scale_down(&self) -> Option<SpanFix> {
        let is_color = self.fault.command == CommandKind::Color;
        let count = if is_color { 3 } else { 1 };
        let arguments = words_from(self.source, self.command_start()).skip(1);
        let words: Vec<&str> = arguments.take(count).collect();
        let mut values = Vec::new();
        for word in &words {
            let value = text::number(word)?;
            if value.fract() != 0.0 || !(0.0..=BRIGHTEST_BYTE).contains(&value) {
                return None;
            }
            values.push(value);
        }
        let largest = values.iter().copied().fold(0.0, f32::max);
        if largest <= LARGEST_OVERSHOOT {
            return None;
        }

        let fractions = values.iter().map(|value| fraction(value / BRIGHTEST_BYTE));
        let fractions: Vec<String> = fractions.collect();
        let title = format!("Write `{}`", fractions.join(" "));
        let mut fix = SpanFix::offered(title, replace_words(self.source, &words, fractions));
        // An opacity may as well be a percentage.
        if is_color && largest >= SMALLEST_SURE_BYTE {
            fix.certainty = Certainty::Certain;
        }
        Some(fix)
    }

    fn polygon_count(&self, defined_vertices: usize) -> Option<SpanFix> {
        let count = text::number(self.fault.word)?;
        let words = corner_words(self.source, self.command_start());
        let mut corners: Vec<f32> = words.map_while(text::number).collect();
        let found = corners.len();
        if (found as i64) < FEWEST_CORNERS || found as f32 == count {
            return None;
        }

        let is_vertex = |&number: &f32| {
            number.fract() == 0.0 && (1.0..=defined_vertices as f32).contains(&number)
        };
        let all_are_vertices = corners.iter().all(is_vertex);
        // In `Polygon 1 2 3 4` the count was probably left out, and what stands in its place is a corner.
        let may_lack_count =
            (count as i64) < FEWEST_CORNERS && is_vertex(&count) && !corners.contains(&count);
        if may_lack_count {
            let edit = (self.span.start.into(), format!("{} ", found + 1));
            return Some(SpanFix::offered("Add the count", vec![edit]));
        }
        // Some exporters close an outline by naming a corner again, which the count rightly leaves out.
        corners.sort_by(f32::total_cmp);
        corners.dedup();
        let is_too_low = count < found as f32 && all_are_vertices && corners.len() == found;

        let title = format!("Change the count to {found}");
        let mut fix = SpanFix::offered(title, vec![(self.span, found.to_string())]);
        // A bad number after the last good one would be counted next time.
        let next_word = corner_words(self.source, self.command_start()).nth(found);
        if is_too_low && next_word.is_none_or(|word| !word.contains(',')) {
            fix.certainty = Certainty::Certain;
        }
        Some(fix)
    }

    fn quote_name(&self) -> SpanFix {
        let quotes = [self.span.start, self.span.end].map(|at| (at.into(), "\"".to_owned()));
        SpanFix::offered("Put the name in double quotes", quotes.into())
    }

    /// Replaces the word at fault. `is_sole_reading` says that the word alone allows nothing else.
    fn write(&self, new_text: &str, is_sole_reading: bool) -> Option<SpanFix> {
        if new_text == self.fault.word {
            return None;
        }
        let title = format!("Write {}", Quoted(new_text));
        let mut fix = SpanFix::offered(title, vec![(self.span, new_text.to_owned())]);
        if is_sole_reading && self.reads_with(new_text) {
            fix.certainty = Certainty::Certain;
        }
        Some(fix)
    }

    /// Whether the command has no error, other than more decimal commas, with `new_text` for the word at fault.
    fn reads_with(&self, new_text: &str) -> bool {
        let script = &self.source.text;
        let start = text::offset_in(script, self.fault.spelling);
        let word = text::range_in(script, self.fault.word);
        // The word of a bad number or a keyword may be in quotes, and then is no number or keyword whatever it spells.
        if word.start - start > MOST_TRIED_BYTES || script[..word.start].ends_with('"') {
            return false;
        }
        let rest = &script[word.end..script.floor_char_boundary(word.end + MOST_TRIED_BYTES)];
        let rest = &rest[..text::line_end(rest, 0)];
        let line = [&script[start..word.start], new_text, rest].concat();

        let mut parsed = ParsedChunk::default();
        parser::parse(&line, SourceOffset(0), &mut parsed, IgnoreTokens);
        let is_own = |fault: &&Fault| text::offset_in(&line, fault.spelling) == 0;
        let mut faults = parsed.faults.iter().filter(is_own);
        faults.all(|fault| match fault.kind {
            FaultKind::BadNumber(kind) => decimal_comma(fault.word, kind).is_some(),
            _ => fault.code().severity() != Severity::Error,
        })
    }

    fn command_start(&self) -> SourceOffset {
        self.source.span_of(self.fault.spelling).start
    }
}

/// Punctuation is no slip. `*Color` is how people put a line out of action.
fn is_plain(word: &str) -> bool {
    word.chars().all(char::is_alphanumeric)
}

/// The word with a point for its comma, if that makes it the kind of number that is needed.
fn decimal_comma(word: &str, kind: NumberKind) -> Option<String> {
    let number = with_decimal_point(word)?;
    let fits = match kind {
        NumberKind::Any => true,
        NumberKind::Whole => text::number(&number)?.fract() == 0.0,
    };
    fits.then_some(number)
}

/// Three decimals are enough to tell all 256 values of a byte apart.
fn fraction(value: f32) -> String {
    let decimals = format!("{:.3}", value.abs());
    decimals
        .trim_end_matches('0')
        .trim_end_matches('.')
        .to_owned()
}
