//! Reads XPGL, XProfan's list of OpenGL points, into the same tree as RWX.

mod assembly;
mod header;
mod point;
#[cfg(test)]
mod tests;

pub use header::Header;

use crate::problem::{Code, Problem, Reporter};
use crate::progress::Progress;
use crate::source::{Source, Span, TokenKind, read_chunks, split_into_chunks};
use crate::text::{self, counted, grouped};
use crate::tree::Tree;
use assembly::Assembler;
use point::{PointReader, XpglPoint};
use std::ops::Range;

/// A longer line is not even tried as a header when the format of a file is in question.
const LONGEST_HEADER_BYTES: usize = 1_000;
/// The groups of a line take these colours in turn, so that they can be told apart.
const GROUP_TOKEN_KINDS: [TokenKind; 4] = [
    TokenKind::Number,
    TokenKind::Option,
    TokenKind::Name,
    TokenKind::Command,
];

/// Fills an empty tree, and gives the header unless that is bad.
pub fn read(
    source: &Source,
    tree: &mut Tree,
    problems: &mut Reporter,
    progress: &Progress,
) -> Result<Option<Header>, Problem> {
    tree.add_file(source);
    let mut lines = text::filled_lines(&source.text);
    let Some(header_line) = lines.find(|line| !is_comment(line)) else {
        problems.report(Code::BadHeader, None, || {
            "the file has no header; start it like `T;VT;36`".to_owned()
        });
        return Ok(None);
    };
    let header = match Header::parse(header_line) {
        Ok(header) => header,
        Err(error) => {
            let at_fault = if error.field.is_empty() {
                header_line
            } else {
                error.field
            };
            problems.report(Code::BadHeader, source.span_of(at_fault), || {
                format!("the header is not like `T;VT;36`: {}", error.cause)
            });
            return Ok(None);
        }
    };

    let mut assembler = Assembler::new(&header, source.span_of(header_line).start, tree);
    let body = &source.text[text::range_in(&source.text, header_line).end..];
    read_points(body, source, &header, &mut assembler, problems, progress)?;
    assembler.finish();

    let count_span = source.span_of(header::count_field(header_line));
    let points = tree.geometry.vertices.len() as u64;
    check_count(&header, count_span, points, problems);
    tree.check_limits()?;
    Ok(Some(header))
}

/// A line, with its point if that could be read without a problem.
type ParsedLine<'a> = (&'a str, Option<XpglPoint>);

/// Reads the lines after the header. Clean ones are parsed on all cores, and the others in order.
fn read_points<'a>(
    body: &'a str,
    source: &Source,
    header: &Header,
    assembler: &mut Assembler<'_>,
    problems: &mut Reporter,
    progress: &Progress,
) -> Result<(), Problem> {
    let parse = |chunk: &'a str, lines: &mut Vec<ParsedLine<'a>>| {
        lines.clear();
        for line in text::filled_lines(chunk) {
            lines.push((line, XpglPoint::from_clean_line(line, header)));
        }
    };
    let mut next_part = None;
    let run = |lines: &Vec<ParsedLine<'a>>| {
        for &(line, clean_point) in lines {
            let at = source.span_of(line).start;
            if is_comment(line) {
                if let Some(name) = part_name(line) {
                    next_part = Some((name, at));
                }
                continue;
            }
            if let Some((name, comment_at)) = next_part.take() {
                assembler.begin_part(name, comment_at);
            }
            let point = match clean_point {
                Some(point) => point,
                None => PointReader {
                    line,
                    header,
                    source,
                    problems,
                }
                .read(),
            };
            assembler.add_point(&point, at);
        }
        assembler.tree.check_limits()
    };
    read_chunks(&split_into_chunks(body), progress, parse, run)
}

/// Whether the first data line is a header.
pub fn has_header(text: &str) -> bool {
    let first = text::filled_lines(text).find(|line| !is_comment(line));
    first.is_some_and(|line| line.len() < LONGEST_HEADER_BYTES && Header::parse(line).is_ok())
}

/// The coloured ranges of a line, in order. What lies between them is blank.
pub fn highlight(line: &str) -> Vec<(Range<usize>, TokenKind)> {
    let filled = text::trim(line);
    if is_comment(filled) {
        return vec![(text::range_in(line, filled), TokenKind::Comment)];
    }
    let groups = filled.split_inclusive(';');
    let ranges = groups.map(|group| text::range_in(line, text::trim(group)));
    ranges.zip(GROUP_TOKEN_KINDS.into_iter().cycle()).collect()
}

fn is_comment(line: &str) -> bool {
    line.starts_with('/')
}

/// A comment names the points after it, unless it is only a rule such as `//-----`.
fn part_name(comment: &str) -> Option<&str> {
    let name = text::trim(comment.trim_start_matches('/'));
    name.chars().any(char::is_alphanumeric).then_some(name)
}

fn check_count(header: &Header, count_span: Span, points: u64, problems: &mut Reporter) {
    let per_count = header.topology.points_per_count();
    let expected = header.count.saturating_mul(per_count);
    if points == expected {
        return;
    }
    problems.report(Code::CountMismatch, count_span, || {
        format!(
            "the header's count calls for {}, but the file has {}; make the count {}",
            counted(expected, "point"),
            grouped(points),
            points / per_count
        )
    });
}
