//! Sorts the words of a line into kinds, for colouring.

use super::lexer::{Lexer, Token};
use super::words::{self, Keyword, Name};
use crate::source::TokenKind;
use crate::text;
use std::ops::Range;

/// The coloured stretches of a line, in order. What lies between them is blank.
pub fn highlight(line: &str) -> Vec<(Range<usize>, TokenKind)> {
    let (mut lexer, mut inks, mut command) = (Lexer::new(line), Vec::new(), None::<Name>);
    let mut wants_name = false;
    loop {
        let start = lexer.offset();
        let is_option = |word| command.is_some_and(|command| words::is_option(command, word));
        let ink = match lexer.token() {
            Token::LineEnd => TokenKind::Comment,
            Token::Marker => match { lexer }.token() {
                Token::Word(word) if is_option(word) || Name::parse(word).is_some() => {
                    TokenKind::Option
                }
                _ => TokenKind::Comment,
            },
            Token::Quoted(_) => TokenKind::Name,
            Token::Word(_) if wants_name => TokenKind::Name,
            Token::Word(word) if text::number(word).is_some() => TokenKind::Number,
            Token::Word(word) if is_option(word) => TokenKind::Option,
            Token::Word(word) => match Name::parse(word).inspect(|&name| command = Some(name)) {
                Some(Name::Begin(_) | Name::End(_)) => TokenKind::Structure,
                Some(_) => TokenKind::Command,
                None => TokenKind::Name,
            },
        };
        if ink == TokenKind::Comment {
            inks.push((start..line.len(), ink));
            return inks;
        }
        inks.push((start..lexer.offset(), ink));
        wants_name = matches!(ink, TokenKind::Command | TokenKind::Structure)
            && command.is_some_and(Name::takes_name);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hidden_options_are_no_comment() {
        let inks = |line| {
            highlight(line)
                .into_iter()
                .map(|(_, ink)| ink)
                .collect::<Vec<_>>()
        };
        assert_eq!(
            inks("Vertex 1 #! Prelight # x"),
            [
                TokenKind::Command,
                TokenKind::Number,
                TokenKind::Option,
                TokenKind::Option,
                TokenKind::Comment
            ]
        );
        assert_eq!(
            inks("ProtoBegin Cone #! hello"),
            [TokenKind::Structure, TokenKind::Name, TokenKind::Comment]
        );
    }
}
