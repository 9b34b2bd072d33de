//! Reads one command's arguments, and knows where they end.

use super::fault::{Fault, FaultKind};
use super::lexer::{Lexer, Token};
use super::statement::{Batch, Statement};
use super::words::{self, Keyword, Name};
use crate::source::SourceOffset;
use crate::text;
use glam::Vec3;

/// The command lacks an argument.
pub struct Missing;

pub struct Arguments<'a, 'b> {
    pub lexer: Lexer<'a>,
    pub batch: &'b mut Batch<'a>,
    pub text: &'a str,
    /// The place of the start of `text`.
    pub start: SourceOffset,
    pub command: Name,
    pub spelling: &'a str,
}

impl<'a> Arguments<'a, '_> {
    /// Adds a statement at the place of the current command.
    #[inline(always)]
    pub fn emit(&mut self, statement: Statement<'a>) {
        self.emit_at(self.spelling, statement);
    }

    #[inline(always)]
    pub fn emit_at(&mut self, word: &str, statement: Statement<'a>) {
        self.batch.statements.push((
            self.start.after(text::offset_in(self.text, word)),
            statement,
        ));
    }

    #[cold]
    pub fn fault(&mut self, kind: FaultKind, word: &'a str) {
        self.emit_at(word, Statement::Fault(self.batch.faults.len()));
        self.batch.faults.push(Fault {
            kind,
            command: self.command,
            spelling: self.spelling,
            word,
        });
    }

    /// Reports the word that was next when the lexer stood at `before`.
    #[cold]
    pub fn fault_at(&mut self, kind: FaultKind, mut before: Lexer<'a>) {
        match before.token() {
            Token::Word(word) | Token::Quoted(word) => self.fault(kind, word),
            Token::Marker | Token::LineEnd => self.fault(kind, self.spelling),
        }
    }

    /// Takes the next word whatever it is, for a place that takes a name or a keyword.
    pub fn name(&mut self) -> Result<&'a str, Missing> {
        self.take_unless(|_| false).ok_or(Missing)
    }

    /// Takes the next word unless it starts a command.
    pub fn plain_word(&mut self) -> Option<&'a str> {
        self.take_unless(|word| Name::parse(word).is_some())
    }

    fn take_unless(&mut self, leave: impl FnOnce(&str) -> bool) -> Option<&'a str> {
        let mut ahead = self.lexer;
        let word = match ahead.token() {
            Token::Word(word) if !leave(word) => word,
            Token::Quoted(word) => word,
            _ => return None,
        };
        self.lexer = ahead;
        Some(word)
    }

    /// Takes the next word unless it starts a command or an option.
    pub fn value_word(&mut self) -> Option<&'a str> {
        let command = self.command;
        self.take_unless(|word| words::is_option(command, word) || Name::parse(word).is_some())
    }

    /// Deals with what stands in the place of a number: a bad one reads as 0.
    #[cold]
    fn not_a_number<T: Default>(&mut self) -> Result<T, Missing> {
        let word = self.value_word().ok_or(Missing)?;
        self.fault(FaultKind::BadNumber, word);
        Ok(T::default())
    }

    #[inline(always)]
    pub fn number(&mut self) -> Result<f32, Missing> {
        // `-1.#IND`, the way old exporters print a NaN, would otherwise be `-1.` and a comment.
        let before = self.lexer;
        match self.lexer.number() {
            Some(_) if self.lexer.at_printed_nan() => Ok(self.printed_nan(before)),
            Some(number) => Ok(number),
            None => self.not_a_number(),
        }
    }

    #[cold]
    fn printed_nan(&mut self, before: Lexer<'a>) -> f32 {
        let end = self.lexer.skip_printed_nan();
        self.fault(FaultKind::BadNumber, &self.text[before.offset()..end]);
        0.0
    }

    #[inline(always)]
    pub fn whole(&mut self) -> Result<i64, Missing> {
        self.lexer.whole().map_or_else(|| self.not_a_number(), Ok)
    }

    #[inline]
    pub fn vector(&mut self) -> Result<Vec3, Missing> {
        Ok(Vec3::new(self.number()?, self.number()?, self.number()?))
    }

    /// Reads numbers for a command that runs even without them. `complete` is cleared if any is missing.
    #[inline(always)]
    pub fn numbers_or_zeros<const N: usize>(&mut self, complete: &mut bool) -> [f32; N] {
        let mut numbers = [0.0; N];
        for number in &mut numbers {
            match self.number() {
                Ok(value) => *number = value,
                Err(Missing) => *complete = false,
            }
        }
        numbers
    }

    /// Reads a keyword; an unknown one is reported and gives `None`.
    pub fn keyword<K: Keyword>(&mut self) -> Result<Option<K>, Missing> {
        let word = self.name()?;
        let keyword = K::parse(word);
        if keyword.is_none() {
            self.fault(FaultKind::UnknownKeyword, word);
        }
        Ok(keyword)
    }

    /// Takes the command's next option, which may hide behind `#!` or follow arguments that are too many.
    #[inline(always)]
    pub fn option<K: Keyword>(&mut self) -> Option<K> {
        if self.lexer.at_line_break() {
            return None;
        }
        self.option_here()
            .or_else(|| self.skip_extra().then(|| self.option_here()).flatten())
    }

    #[inline(always)]
    pub fn option_here<K: Keyword>(&mut self) -> Option<K> {
        let mut ahead = self.lexer;
        let mut token = ahead.token();
        if token == Token::Marker {
            token = ahead.token();
        }
        let Token::Word(word) = token else {
            return None;
        };
        let option = K::parse(word)?;
        self.lexer = ahead;
        Some(option)
    }

    /// Skips what is left of a command that does not run, options included.
    pub fn skip_rest(&mut self) {
        let command = self.command;
        while self
            .take_unless(|word| !words::is_option(command, word) && Name::parse(word).is_some())
            .is_some()
        {}
    }

    /// Reports and skips arguments that are too many, and tells whether there were any.
    pub fn skip_extra(&mut self) -> bool {
        let Some(first) = self.value_word() else {
            return false;
        };
        self.fault(FaultKind::Extra, first);
        while self.value_word().is_some() {}
        true
    }
}
