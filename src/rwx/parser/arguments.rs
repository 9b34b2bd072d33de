//! Reads single arguments, and knows where those of a command end.

use super::{MissingArgument, Parsed, Parser, TokenListener};
use crate::rwx::commands::CommandKind;
use crate::rwx::fault::{FaultKind, NumberKind};
use crate::rwx::keywords::Keyword;
use crate::rwx::lexer::{Lexer, Token};
use crate::source::TokenKind;
use crate::text;
use glam::Vec3;

/// The word that stands for no texture and no mask.
const NULL: &str = "NULL";

impl<'a, L: TokenListener> Parser<'a, '_, L> {
    #[inline(always)]
    pub(super) fn number(&mut self) -> Parsed<f32> {
        match self.good_number() {
            Some(number) => Ok(number),
            None => self.bad_number(NumberKind::Any),
        }
    }

    /// Takes the next word only if it is a number.
    #[inline(always)]
    pub(super) fn good_number(&mut self) -> Option<f32> {
        let start = self.lexer.offset();
        let number = self.lexer.number()?;
        self.took(start, TokenKind::Number);
        Some(number)
    }

    #[inline(always)]
    pub(super) fn whole_number(&mut self) -> Parsed<i64> {
        let start = self.lexer.offset();
        let Some(number) = self.lexer.whole_number() else {
            return self.bad_number(NumberKind::Whole);
        };
        self.took(start, TokenKind::Number);
        Ok(number)
    }

    /// Reports the word that stands in the place of a number, which then reads as 0.
    #[cold]
    fn bad_number<T: Default>(&mut self, kind: NumberKind) -> Parsed<T> {
        let start = self.lexer.offset();
        let word = match self.lexer.printed_nan() {
            Some(word) => word,
            None => take_value(&mut self.lexer, self.command).ok_or(MissingArgument)?,
        };
        self.took(start, TokenKind::Name);
        self.fault(FaultKind::BadNumber(kind), word);
        Ok(T::default())
    }

    #[inline]
    pub(super) fn vector(&mut self) -> Parsed<Vec3> {
        Ok(Vec3::new(self.number()?, self.number()?, self.number()?))
    }

    pub(super) fn tag(&mut self) -> Parsed<i32> {
        let number = self.whole_number()?;
        Ok(number.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }

    /// Whether `count` more words follow that are neither commands nor options.
    pub(super) fn has_values(&self, count: usize) -> bool {
        let mut ahead = self.lexer;
        (0..count).all(|_| take_value(&mut ahead, self.command).is_some())
    }

    /// Reads the name of a prototype or a file, which may be spelt like a command.
    pub(super) fn name(&mut self) -> Parsed<&'a str> {
        let name = self.any_word(TokenKind::Name)?;
        self.check_name(name);
        Ok(name)
    }

    /// Reads the name of an image. `NULL` gives `None`.
    pub(super) fn image_name(&mut self) -> Parsed<Option<&'a str>> {
        let name = self.any_word(TokenKind::Name)?;
        if name.eq_ignore_ascii_case(NULL) {
            return Ok(None);
        }
        self.check_name(name);
        Ok(Some(name))
    }

    fn check_name(&mut self, name: &'a str) {
        if text::is_undecodable(name) {
            self.fault(FaultKind::UndecodableName, name);
        }
        // After a name in quotes comes its closing quote, so this finds only bare names.
        let script = self.lexer.text();
        let start = text::offset_in(script, name);
        let mut end = start + name.len();
        while script[end..].starts_with('#') {
            end = self.lexer.word_end(end + 1);
        }
        if end > start + name.len() {
            self.fault(FaultKind::NameCutShort, &script[start..end]);
        }
    }

    /// Reads a keyword. An unknown one is reported and gives `None`.
    pub(super) fn keyword<K: Keyword>(&mut self) -> Parsed<Option<K>> {
        let word = self.any_word(TokenKind::Option)?;
        let keyword = K::parse(word);
        if keyword.is_none() {
            self.fault(FaultKind::UnknownKeyword, word);
        }
        Ok(keyword)
    }

    /// Takes the command's next option, which may follow arguments that are too many.
    #[inline(always)]
    pub(super) fn option<K: Keyword>(&mut self) -> Option<K> {
        if self.lexer.at_line_break() {
            return None;
        }
        if let Some(option) = self.known_keyword() {
            return Some(option);
        }
        if self.skip_extra_arguments() {
            return self.known_keyword();
        }
        None
    }

    /// Takes the next word only if it is one of `K`. It may hide behind `#!`.
    #[inline(always)]
    pub(super) fn known_keyword<K: Keyword>(&mut self) -> Option<K> {
        let start = self.lexer.offset();
        let mut ahead = self.lexer;
        let mut token = ahead.token();
        if token == Token::Marker {
            token = ahead.token();
        }
        let Token::Word(word) = token else {
            return None;
        };
        let keyword = K::parse(word)?;
        self.lexer = ahead;
        self.took(start, TokenKind::Option);
        Some(keyword)
    }

    /// Takes the next word unless it starts another command.
    pub(super) fn word_unless_command(&mut self) -> Option<&'a str> {
        self.word_unless(TokenKind::Name, is_command)
    }

    /// Reports and skips arguments that are too many, and tells whether there were any.
    pub(super) fn skip_extra_arguments(&mut self) -> bool {
        let command = self.command;
        let ends = |word: &str| ends_values(command, word);
        let Some(first) = self.word_unless(TokenKind::Name, ends) else {
            return false;
        };
        self.fault(FaultKind::ExtraArgument, first);
        while self.word_unless(TokenKind::Name, ends).is_some() {}
        true
    }

    /// Reports a command that lacks an argument, and skips what is left of it, options included.
    #[cold]
    pub(super) fn skip_incomplete_command(&mut self) {
        let syntax = self.command.spec().syntax;
        let starts_next = |word: &str| is_command(word) && !syntax.claims(word);
        while self.word_unless(TokenKind::Name, starts_next).is_some() {}
        self.fault(FaultKind::MissingArgument, self.spelling);
    }

    fn any_word(&mut self, kind: TokenKind) -> Parsed<&'a str> {
        self.word_unless(kind, |_| false).ok_or(MissingArgument)
    }

    fn word_unless(&mut self, kind: TokenKind, leave: impl Fn(&str) -> bool) -> Option<&'a str> {
        let start = self.lexer.offset();
        let word = take_word_unless(&mut self.lexer, leave)?;
        self.took(start, kind);
        Some(word)
    }
}

fn is_command(word: &str) -> bool {
    CommandKind::parse(word).is_some()
}

/// A command's values end at one of its options, or at the next command.
fn ends_values(command: CommandKind, word: &str) -> bool {
    command.spec().syntax.claims(word) || is_command(word)
}

fn take_value<'a>(lexer: &mut Lexer<'a>, command: CommandKind) -> Option<&'a str> {
    take_word_unless(lexer, |word| ends_values(command, word))
}

/// A word in quotes is always taken.
fn take_word_unless<'a>(lexer: &mut Lexer<'a>, leave: impl Fn(&str) -> bool) -> Option<&'a str> {
    let mut ahead = *lexer;
    let word = match ahead.token() {
        Token::Word(word) if !leave(word) => word,
        Token::Quoted(word) => word,
        _ => return None,
    };
    *lexer = ahead;
    Some(word)
}
