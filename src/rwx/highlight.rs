//! Sorts the words of a line into kinds, for colouring. The parser does the reading.

use super::parser::{self, TokenListener};
use super::statement::ParsedChunk;
use crate::source::{SourceOffset, TokenKind};
use crate::text;
use std::ops::Range;

/// The tokens of a line, in order. What lies between them is blank.
pub fn highlight(line: &str) -> Vec<(Range<usize>, TokenKind)> {
    let mut tokens = Vec::new();
    let mut unused = ParsedChunk::default();
    parser::parse(line, SourceOffset::default(), &mut unused, &mut tokens);

    // Whatever the parser did not read has no more effect than a comment.
    let read = tokens.last().map_or(0, |(bytes, _)| bytes.end);
    tokens.push((read..line.len(), TokenKind::Comment));

    for (bytes, _) in &mut tokens {
        *bytes = text::range_in(line, text::trim(&line[bytes.clone()]));
    }
    tokens.retain(|(bytes, _)| !bytes.is_empty());
    tokens
}

impl TokenListener for &mut Vec<(Range<usize>, TokenKind)> {
    fn token(&mut self, bytes: Range<usize>, kind: TokenKind) {
        self.push((bytes, kind));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use TokenKind::{Command, Comment, Name, Number, Structure};

    fn tokens(line: &str) -> Vec<(&str, TokenKind)> {
        let ranges = highlight(line).into_iter();
        ranges.map(|(bytes, kind)| (&line[bytes], kind)).collect()
    }

    #[test]
    fn what_hides_behind_the_marker_is_no_comment() {
        assert_eq!(
            tokens("  Vertex 1 #! Prelight 0 # x"),
            [
                ("Vertex", Command),
                ("1", Number),
                ("#! Prelight", TokenKind::Option),
                ("0", Number),
                ("# x", Comment)
            ]
        );
        assert_eq!(
            tokens("#! Identity #! hello"),
            [
                ("#!", TokenKind::Option),
                ("Identity", Command),
                ("#! hello", Comment)
            ]
        );
    }

    #[test]
    fn a_name_may_look_like_a_command_or_a_number() {
        assert_eq!(
            tokens("ProtoBegin Cone Texture 12 Mask Block"),
            [
                ("ProtoBegin", Structure),
                ("Cone", Name),
                ("Texture", Command),
                ("12", Name),
                ("Mask", TokenKind::Option),
                ("Block", Name)
            ]
        );
    }

    #[test]
    fn what_is_skipped_looks_like_a_comment() {
        assert_eq!(
            tokens("Colour 1 0 0"),
            [("Colour", Name), ("1 0 0", Comment)]
        );
    }

    #[test]
    fn the_tokens_of_any_line_are_in_order_and_leave_out_no_word() {
        let words: Vec<_> = "Vertex Polygon Texture TextureModes Ambient Torus Hints ClumpBegin \
                             UV Tag Lit Mask 3 -1.#IND 0,5 \" # #! é a#b"
            .split(' ')
            .collect();
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5_000 {
            let chosen: Vec<_> = (0..8).map(|_| words[random.usize(..words.len())]).collect();
            let line = chosen.join(" ");
            let mut done = 0;
            for (bytes, _) in highlight(&line) {
                assert_eq!(line[done..bytes.start].trim(), "", "{line}");
                done = bytes.end;
            }
            assert_eq!(done, line.len(), "{line}");
        }
    }
}
