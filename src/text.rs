//! Small things that every reader and every message needs from text.

use std::borrow::Cow;
use std::fmt;
use unicode_normalization::UnicodeNormalization;

/// How the bytes of scripts, file names and passwords stand for text. The default is UTF-8.
///
/// A byte-order mark at the start of a file takes precedence. Nothing else is guessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Encoding(encoding_rs::UTF_8)
    }
}

impl Encoding {
    /// The encoding with a label of the WHATWG Encoding Standard, such as `windows-1252` or `shift_jis`.
    pub fn for_label(label: &str) -> Option<Encoding> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Encoding)
    }

    /// Its usual name, which is also one of its labels.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// Turns bytes into text, with U+FFFD for each that is not valid in this encoding.
    pub(crate) fn decode(self, bytes: Vec<u8>) -> String {
        match self.0.decode(&bytes).0 {
            // The bytes are the text already, so a large file is not copied.
            Cow::Borrowed(text) if text.len() == bytes.len() => {
                String::from_utf8(bytes).unwrap_or_default()
            }
            text => text.into_owned(),
        }
    }

    /// Turns text into bytes, as a password must be.
    pub(crate) fn encode(self, text: &str) -> Cow<'_, [u8]> {
        self.0.encode(text).0
    }
}

/// Turns a file's bytes into text, reusing the buffer when it is plain UTF-8.
pub fn decode(bytes: Vec<u8>) -> String {
    Encoding::default().decode(bytes)
}

/// The form in which names are compared: the same for any letter case and either Unicode normal form.
///
/// Ask [`is_undecodable`] first, since different names that could not be decoded may fold alike.
pub fn fold_name(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    // Each letter is lowered alone, so that a Greek sigma folds alike wherever it stands.
    name.nfd()
        .flat_map(char::to_lowercase)
        .map(|letter| if letter == 'ς' { 'σ' } else { letter })
        .nfc()
        .collect()
}

/// Whether a name held bytes that are not valid in its encoding. Such a name matches nothing.
pub fn is_undecodable(name: &str) -> bool {
    !name.is_ascii() && name.contains(char::REPLACEMENT_CHARACTER)
}

/// Whether a character separates words. A byte-order mark does, since joined files have one in the middle.
pub const fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\0' | '\u{1a}' | '\u{feff}')
}

/// Without the blanks at its ends. Plain spaces are taken off without decoding any character.
#[inline]
pub fn trim(text: &str) -> &str {
    let text = text.trim_ascii();
    match text.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] | [b'!'..=b'~'] | [] => text,
        _ => text.trim_matches(is_blank),
    }
}

/// The offset at which the line that holds `from` ends, before its line break.
pub fn line_end(text: &str, from: usize) -> usize {
    let rest = text.as_bytes().get(from..).unwrap_or_default();
    memchr::memchr2(b'\n', b'\r', rest).map_or(text.len(), |length| from + length)
}

/// The trimmed lines that hold anything, each a slice of `text`.
pub fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]);
    ends.map(move |end| trim(&text[std::mem::replace(&mut start, end + 1)..end]))
        .filter(|line| !line.is_empty())
}

/// The start of `text`, up to `count` characters.
pub fn first_chars(text: &str, count: usize) -> &str {
    match text.char_indices().nth(count) {
        Some((end, _)) => &text[..end],
        None => text,
    }
}

/// Where `part`, a slice of `text`, starts in it.
pub fn offset_in(text: &str, part: &str) -> usize {
    (part.as_ptr() as usize).saturating_sub(text.as_ptr() as usize)
}

/// Reads a whole word as a finite number.
pub fn number(word: &str) -> Option<f32> {
    fast_float2::parse(word)
        .ok()
        .filter(|value: &f32| value.is_finite())
}

/// The known word that a misspelt one most likely means, if any is close.
pub fn nearest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 40;
    let word = Some(word)
        .filter(|word| word.len() <= LONGEST)?
        .to_lowercase();
    let allowed = word.len().div_ceil(3);
    let candidates = known.filter(|known| known.len().abs_diff(word.len()) <= allowed);
    let (distance, best) = candidates
        .map(|known| (strsim::osa_distance(&word, &known.to_lowercase()), known))
        .min()?;
    (distance <= allowed && distance < word.len()).then_some(best)
}

/// The stand-in for a character that would steer a terminal or reorder the text around it.
pub fn printable_char(character: char) -> char {
    let steers = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    match character {
        _ if is_blank(character) => ' ',
        _ if steers || character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

/// Text that is safe to show anywhere, with as many characters as before.
pub fn printable(text: &str) -> String {
    text.chars().map(printable_char).collect()
}

/// Shows a word from a file inside a message: in backticks, printable and short.
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LONGEST: usize = 60;
        match self.0.char_indices().nth(LONGEST) {
            Some((cut, _)) => write!(f, "`{}…`", printable(&self.0[..cut])),
            None => write!(f, "`{}`", printable(self.0)),
        }
    }
}

/// A whole number with thousands separators.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A count with its noun, as in "1 error" and "2,000 vertices".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    match (count.try_into().unwrap_or(0), noun.strip_suffix("vertex")) {
        (1, _) => format!("1 {noun}"),
        (count, Some(start)) => format!("{} {start}vertices", grouped(count)),
        (count, None) => format!("{} {noun}s", grouped(count)),
    }
}

/// A measurement to about four significant digits, with no trailing zeros.
pub fn rounded(value: f64) -> String {
    match format!("{value:.3e}").parse::<f64>().unwrap_or(value) {
        0.0 => "0".to_owned(),
        short if (1e-6..1e9).contains(&short.abs()) => short.to_string(),
        short => format!("{short:e}"),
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
