//! How the parser reads one line: which commands stand on it, and what may be written next.

use super::commands::CommandKind;
use super::fault::FaultKind;
use super::highlight::highlight;
use super::keywords::KeywordSpec;
use super::lexer::{Lexer, Token};
use super::parser::{self, IgnoreTokens};
use super::statement::ParsedChunk;
use super::syntax::{NameKind, Operands};
use crate::source::{SourceOffset, TokenKind};
use crate::text;
use std::ops::Range;

/// A command as it stands on a line. All ranges are bytes of that line.
#[derive(Clone, Debug)]
pub struct WrittenCommand {
    pub kind: CommandKind,
    pub word: Range<usize>,
    pub arguments: Vec<(Range<usize>, TokenKind)>,
}

/// What an argument refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Referent<'a> {
    /// By its number, which counts from 1.
    Vertex(usize),
    Named(NameKind, &'a str),
}

/// The kind of word that may come next.
#[derive(Clone, Copy, Debug)]
pub enum Expected {
    Command,
    Keyword(&'static [KeywordSpec]),
    Name(NameKind),
}

/// A word that is being typed.
#[derive(Clone, Copy, Debug)]
pub struct PartialWord {
    /// Where it starts, after its opening quote if it has one.
    pub start: usize,
    pub is_quoted: bool,
    pub expected: Expected,
}

pub fn commands_on(line: &str) -> Vec<WrittenCommand> {
    let mut commands: Vec<WrittenCommand> = Vec::new();
    for (bytes, token_kind) in highlight(line) {
        match token_kind {
            TokenKind::Structure | TokenKind::Command => {
                if let Some(kind) = first_word(&line[bytes.clone()]).and_then(CommandKind::parse) {
                    commands.push(WrittenCommand {
                        kind,
                        word: bytes,
                        arguments: Vec::new(),
                    });
                }
            }
            TokenKind::Option | TokenKind::Number | TokenKind::Name => {
                if let Some(command) = commands.last_mut() {
                    command.arguments.push((bytes, token_kind));
                }
            }
            TokenKind::Comment => {}
        }
    }
    commands
}

/// The command whose words lie around a byte of a line.
pub fn command_at(line: &str, at: usize) -> Option<WrittenCommand> {
    let mut commands = commands_on(line).into_iter();
    commands.rfind(|command| command.word.start <= at && at <= command.end())
}

impl WrittenCommand {
    /// What the argument at a byte refers to. A cursor just past a word still counts as on it.
    pub fn referent_at<'a>(&self, line: &'a str, at: usize) -> Option<Referent<'a>> {
        let mut arguments = self.arguments.iter();
        let index = arguments.position(|(bytes, _)| bytes.start <= at && at <= bytes.end)?;
        let (bytes, token_kind) = &self.arguments[index];
        let argument = &line[bytes.clone()];
        if self.is_corner(index) {
            let number = Lexer::new(argument).whole_number()?;
            return Some(Referent::Vertex(number.try_into().ok()?));
        }
        match (self.kind.spec().syntax.operands, token_kind) {
            (Operands::Name(kind), TokenKind::Name) => {
                Some(Referent::Named(kind, first_word(argument)?))
            }
            _ => None,
        }
    }

    fn is_corner(&self, index: usize) -> bool {
        let first_corner = match self.kind {
            CommandKind::Triangle | CommandKind::Quad => 0,
            CommandKind::Polygon => 1,
            _ => return false,
        };
        let mut earlier = self.arguments[..index].iter();
        index >= first_corner && !earlier.any(|(_, kind)| *kind == TokenKind::Option)
    }

    fn end(&self) -> usize {
        let last = self.arguments.last();
        last.map_or(self.word.end, |(bytes, _)| bytes.end)
    }
}

/// The word with which `typed`, the start of a line, ends. It is `None` where no word is worth proposing.
pub fn partial_word(typed: &str) -> Option<PartialWord> {
    let mut lexer = Lexer::new(typed);
    // Without any `#!` at its end, which the parser would take for a comment until a word follows.
    let mut finished_length = 0;
    let mut start = typed.len();
    let mut is_quoted = false;
    while !lexer.is_done() {
        let token = lexer.token();
        let word = match token {
            Token::Word(word) | Token::Quoted(word) => text::range_in(typed, word),
            Token::Marker => continue,
            Token::LineEnd => return None,
        };
        if word.end == typed.len() {
            start = word.start;
            is_quoted = matches!(token, Token::Quoted(_));
            break;
        }
        finished_length = lexer.offset();
    }
    Some(PartialWord {
        start,
        is_quoted,
        expected: expected_after(&typed[..finished_length])?,
    })
}

/// Whether a name must stand in quotes to be read as one word.
pub fn needs_quotes(name: &str) -> bool {
    Lexer::new(name).token() != Token::Word(name)
}

fn expected_after(words: &str) -> Option<Expected> {
    if words.is_empty() {
        return Some(Expected::Command);
    }
    let command = commands_on(words).pop()?;
    let syntax = command.kind.spec().syntax;
    match (
        syntax.operands,
        lacks_argument(&words[command.word.start..]),
    ) {
        (Operands::AnyOf(keywords), _) | (Operands::OneOf(keywords), true) => {
            Some(Expected::Keyword(keywords))
        }
        (Operands::Name(kind), true) => Some(Expected::Name(kind)),
        (_, true) => None,
        (_, false) => Some(Expected::Keyword(syntax.options)),
    }
}

fn lacks_argument(command: &str) -> bool {
    let mut parsed = ParsedChunk::default();
    parser::parse(command, SourceOffset::default(), &mut parsed, IgnoreTokens);
    let mut faults = parsed.faults.iter();
    faults.any(|fault| fault.kind == FaultKind::MissingArgument)
}

fn first_word(text: &str) -> Option<&str> {
    match Lexer::new(text).token() {
        Token::Word(word) | Token::Quoted(word) => Some(word),
        Token::Marker | Token::LineEnd => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_cursor_on_any_line_is_read_without_a_panic() {
        let words: Vec<_> =
            "Vertex Polygon Quad Texture Include Mask Tag 3 -1.#IND , \" # #! é😀 a#b"
                .split(' ')
                .collect();
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..1_000 {
            let chosen: Vec<_> = (0..6).map(|_| words[random.usize(..words.len())]).collect();
            let line = chosen.join(" ");
            for (at, _) in line.char_indices() {
                if let Some(word) = partial_word(&line[..at]) {
                    assert!(word.start <= at && line.is_char_boundary(word.start));
                }
                if let Some(command) = command_at(&line, at) {
                    command.referent_at(&line, at);
                }
            }
        }
    }
}
