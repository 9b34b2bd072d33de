//! Puts words and numbers into messages. Text from a file is made safe to show first.

use super::{first_chars, is_blank};
use std::borrow::Borrow;
use std::fmt;
use std::ops::Range;

const MOST_QUOTED_CHARS: usize = 60;
/// How many items of a long list are named.
const FEW_ITEMS: usize = 3;
/// Outside these sizes a number is written with an exponent.
const PLAIN_MAGNITUDES: Range<f64> = 1e-6..1e9;

/// The character itself, or a stand-in if it would steer a terminal or reorder the text around it.
pub fn printable_char(character: char) -> char {
    let is_bidi_control = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if is_blank(character) {
        ' '
    } else if is_bidi_control || character.is_control() {
        char::REPLACEMENT_CHARACTER
    } else {
        character
    }
}

/// Text that is safe to show anywhere, with as many characters as before.
pub fn printable(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.to_owned();
    }
    text.chars().map(printable_char).collect()
}

/// Shows a word from a file inside a message: in backticks, printable and short.
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = first_chars(self.0, MOST_QUOTED_CHARS);
        let ellipsis = if shown.len() < self.0.len() {
            "…"
        } else {
            ""
        };
        write!(f, "`{}{ellipsis}`", printable(shown))
    }
}

/// A list as a sentence has it, as in "a, b or c".
pub fn listed<S: Borrow<str>>(items: &[S], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.borrow().to_owned(),
        [others @ .., last] => format!("{} {conjunction} {}", others.join(", "), last.borrow()),
    }
}

/// The start of a list that has `total` items, as in "a, b, c and 5 more".
pub fn first_few(items: impl IntoIterator<Item = String>, total: usize) -> String {
    let mut shown: Vec<String> = items.into_iter().take(FEW_ITEMS).collect();
    if total > shown.len() {
        shown.push(format!("{} more", grouped((total - shown.len()) as u64)));
    }
    listed(&shown, "and")
}

/// A whole number with thousands separators.
pub fn grouped(number: u64) -> String {
    if number < 1000 {
        return number.to_string();
    }
    format!("{},{:03}", grouped(number / 1000), number % 1000)
}

/// A count with its noun, as in "1 error" and "2,000 vertices".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(0);
    if count == 1 {
        return format!("1 {noun}");
    }
    match noun.strip_suffix("vertex") {
        Some(adjectives) => format!("{} {adjectives}vertices", grouped(count)),
        None => format!("{} {noun}s", grouped(count)),
    }
}

/// A measurement to four significant digits, with no trailing zeros.
pub fn rounded(value: f64) -> String {
    let short = format!("{value:.3e}").parse().unwrap_or(value);
    if short == 0.0 {
        // Negative zero would be written with its sign.
        "0".to_owned()
    } else if PLAIN_MAGNITUDES.contains(&short.abs()) {
        short.to_string()
    } else {
        format!("{short:e}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!(
            counted(1_234_567, "unused vertex"),
            "1,234,567 unused vertices"
        );
        assert_eq!(counted(1, "error"), "1 error");
        assert_eq!(
            [0.389_62, -0.0, 120_000.0, 3e20].map(rounded),
            ["0.3896", "0", "120000", "3e20"]
        );
    }

    #[test]
    fn escapes_never_survive_quoting() {
        assert_eq!(
            Quoted("a\u{1b}[2J\u{9b}\u{202e}").to_string(),
            "`a\u{fffd}[2J\u{fffd}\u{fffd}`"
        );
    }
}
