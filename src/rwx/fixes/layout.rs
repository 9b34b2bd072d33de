//! Fixes that add or remove a line, and follow the script's own indentation and line ends.

use crate::problem::{SpanEdit, SpanFix};
use crate::rwx::commands::CommandKind;
use crate::rwx::lexer::{Lexer, Token};
use crate::rwx::statement::BlockKind;
use crate::source::{Source, SourceOffset, Span};
use crate::text;

/// Indentation is followed only this far into a block, since thousands of open blocks may lie around the same text.
const MOST_SEARCHED_BYTES: usize = 256 << 10;

/// The block inside an unclosed one that has taken its end, if the indentation shows one.
///
/// An end closes the innermost block of its kind, so it is the outermost that is left open, whichever end is missing.
pub fn find_inner_unclosed(
    source: &Source,
    kind: BlockKind,
    begin: SourceOffset,
    forced_end: SourceOffset,
) -> Option<SourceOffset> {
    let block = &source.text[source.offset_of(begin)..source.offset_of(forced_end)];
    let searched = &block[..block.floor_char_boundary(MOST_SEARCHED_BYTES)];
    let begin_word = format!("{kind:?}Begin");
    let end_word = format!("{kind:?}End");
    // Each with whether a line has been indented under it.
    let mut open: Vec<(&str, bool)> = Vec::new();
    for line in searched.split(['\r', '\n']).skip(1) {
        let Token::Word(word) = Lexer::new(line).token() else {
            continue;
        };
        if let Some((opening, has_body)) = open.last_mut() {
            let outer = indentation_of(opening);
            let own = indentation_of(line);
            if own.starts_with(outer) && word.eq_ignore_ascii_case(&end_word) {
                open.pop();
            } else if outer.starts_with(own) {
                return has_body.then(|| source.span_of(opening.trim_start()).start);
            } else if own.starts_with(outer) {
                *has_body = true;
            } else {
                // Tabs against spaces tell nothing.
                return None;
            }
        }
        if word.eq_ignore_ascii_case(&begin_word) {
            open.push((line, false));
        }
    }
    None
}

/// Offers the end of the block that starts at `begin`, and that would otherwise last until `forced_end`.
pub fn add_missing_end(
    source: &Source,
    kind: BlockKind,
    begin: SourceOffset,
    forced_end: SourceOffset,
) -> SpanFix {
    let begin = source.offset_of(begin);
    let indentation = indentation_of(source.line(source.line_at(begin)));
    let block = &source.text[begin..source.offset_of(forced_end)];
    let body = indented_body(block, indentation).unwrap_or(block);
    let content = body.trim_end_matches(text::is_blank);
    let content_end = begin + content.len();

    let line_break = line_break_of(source);
    let mut new_text = format!("{line_break}{indentation}{kind:?}End");
    let line = source.line_range(source.line_at(content_end));
    let rest_of_line = &source.text[content_end..line.end];
    let position = if rest_of_line.chars().all(text::is_blank) {
        // Spaces at the end of a line stay on it. An old editor's end-of-file mark must stay last.
        line.end - rest_of_line.trim_start_matches([' ', '\t']).len()
    } else {
        new_text += line_break;
        content_end
    };
    let edit = (source.start.after(position).into(), new_text);
    SpanFix::offered(format!("Add `{kind:?}End`"), vec![edit])
}

/// The start of a block up to its last command that is indented more deeply than its first line, if there is one.
fn indented_body<'a>(block: &'a str, outer: &str) -> Option<&'a str> {
    let searched = &block[..block.floor_char_boundary(MOST_SEARCHED_BYTES)];
    let mut body = None;
    for line in searched.split(['\r', '\n']).skip(1) {
        if Lexer::new(line).token() == Token::LineEnd {
            continue;
        }
        if indentation_of(line).len() <= outer.len() {
            return body;
        }
        body = Some(&block[..text::range_in(block, line).end]);
    }
    None
}

/// The edit that takes out the command at a position, with its whole line if nothing else is on that.
pub fn remove_command(source: &Source, command: SourceOffset) -> SpanEdit {
    let start = source.offset_of(command);
    let mut lexer = Lexer::new(&source.text[start..]);
    let kind = match lexer.token() {
        Token::Word(word) => CommandKind::parse(word),
        _ => None,
    };
    let is_argument = |word: &str| {
        CommandKind::parse(word).is_none()
            || kind.is_some_and(|kind| kind.spec().syntax.claims(word))
    };
    let mut end = start + lexer.offset();
    loop {
        match lexer.token() {
            Token::Word(word) if is_argument(word) => end = start + lexer.offset(),
            Token::Marker => {}
            _ => break,
        }
    }

    let index = source.line_at(start);
    let line = source.line_range(index);
    let is_first = start == line.start + indentation_of(source.line(index)).len();
    let bytes = if is_first && end >= line.end {
        line.start..source.line_start(index + 1)
    } else {
        start..end
    };
    let span = Span::new(source.start.after(bytes.start), bytes.len());
    (span, String::new())
}

fn indentation_of(line: &str) -> &str {
    let content = line.trim_start_matches([' ', '\t']);
    &line[..line.len() - content.len()]
}

/// The break after the first line.
fn line_break_of(source: &Source) -> &str {
    match &source.text[source.line_range(0).end..source.line_start(1)] {
        "" => "\n",
        line_break => line_break,
    }
}
