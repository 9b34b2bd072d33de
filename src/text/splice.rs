//! Makes edits to decoded text in the bytes that it was decoded from, so that no other byte changes.
//!
//! Decoding and encoding a whole file would not do: it loses bytes that are not valid, and some encodings have two
//! forms for one character.

use encoding_rs::{Decoder, Encoding, UTF_16BE, UTF_16LE};
use std::borrow::Cow;
use std::ops::Range;

/// One byte never decodes to more than three bytes of text, and a decoder holds back at most three bytes.
const MOST_TEXT_PER_BYTE: usize = 3;
const MOST_HELD_BYTES: usize = 3;
const LARGEST_STEP_BYTES: usize = 4_096;

/// New text for a range of decoded text.
#[derive(Clone, Debug, PartialEq)]
pub struct Replacement {
    pub range: Range<usize>,
    pub new_text: String,
}

/// `text` with the replacements made. They must be in order and must not overlap.
pub fn replace_in_text(text: &str, replacements: &[Replacement]) -> Option<String> {
    let mut edited = String::with_capacity(text.len());
    let mut copied = 0;
    for replacement in replacements {
        edited += text.get(copied..replacement.range.start)?;
        edited += &replacement.new_text;
        copied = replacement.range.end;
    }
    Some(edited + text.get(copied..)?)
}

/// `None` if the encoding cannot hold the result.
pub(super) fn replace_in_bytes(
    encoding: &'static Encoding,
    bytes: &[u8],
    replacements: &[Replacement],
) -> Option<Vec<u8>> {
    let (actual, mark_length) = Encoding::for_bom(bytes).unwrap_or((encoding, 0));
    let mut cursor = ByteCursor {
        bytes,
        decoder: actual.new_decoder_without_bom_handling(),
        bytes_read: mark_length,
        text_length: 0,
        last_text: String::new(),
    };
    let mut edited = Vec::with_capacity(bytes.len());
    let mut copied = 0;
    for replacement in replacements {
        let start = cursor.find(replacement.range.start)?;
        edited.extend(bytes.get(copied..start)?);
        edited.extend(&*encode(actual, &replacement.new_text));
        copied = cursor.find(replacement.range.end)?;
    }
    edited.extend(bytes.get(copied..)?);

    // This catches a letter that the encoding lacks, and an edit that would change how the bytes after it are read.
    let expected = replace_in_text(&encoding.decode(bytes).0, replacements)?;
    (encoding.decode(&edited).0 == expected).then_some(edited)
}

/// Finds the bytes for positions in the text, from first to last, by decoding up to each.
struct ByteCursor<'a> {
    bytes: &'a [u8],
    decoder: Decoder,
    bytes_read: usize,
    text_length: usize,
    /// What the last step decoded.
    last_text: String,
}

impl ByteCursor<'_> {
    fn find(&mut self, text_offset: usize) -> Option<usize> {
        while self.text_length < text_offset {
            let safe_bytes = (text_offset - self.text_length) / MOST_TEXT_PER_BYTE;
            let step = safe_bytes.saturating_sub(MOST_HELD_BYTES);
            self.decode(step.clamp(1, LARGEST_STEP_BYTES))?;
        }
        // A bad sequence only shows as one when the next character is read, so the two come out together.
        let excess = self.text_length - text_offset;
        let excess_start = self.last_text.len().checked_sub(excess)?;
        let excess_bytes = encode(self.decoder.encoding(), self.last_text.get(excess_start..)?);
        self.bytes_read.checked_sub(excess_bytes.len())
    }

    fn decode(&mut self, count: usize) -> Option<()> {
        let rest = &self.bytes[self.bytes_read..];
        if rest.is_empty() {
            return None;
        }
        let step = &rest[..count.min(rest.len())];
        self.last_text.clear();
        self.last_text
            .reserve(self.decoder.max_utf8_buffer_length(step.len())?);
        let is_last = step.len() == rest.len();
        let (_, read, _) = self
            .decoder
            .decode_to_string(step, &mut self.last_text, is_last);
        self.bytes_read += read;
        self.text_length += self.last_text.len();
        Some(())
    }
}

/// The library reads UTF-16 but does not write it.
fn encode<'a>(encoding: &'static Encoding, text: &'a str) -> Cow<'a, [u8]> {
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        encoding.encode(text).0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use encoding_rs::{SHIFT_JIS, UTF_8, WINDOWS_1252};

    fn replace(encoding: &'static Encoding, bytes: &[u8], old: &str, new: &str) -> Option<Vec<u8>> {
        let start = encoding.decode(bytes).0.find(old).unwrap();
        let replacement = Replacement {
            range: start..start + old.len(),
            new_text: new.to_owned(),
        };
        replace_in_bytes(encoding, bytes, &[replacement])
    }

    #[test]
    fn bytes_that_are_not_valid_stay_even_right_beside_an_edit() {
        let edited = replace(UTF_8, b"\xff\xe9old\xe9 \xf0\x9f", "old", "\u{e9}");
        assert_eq!(edited.unwrap(), b"\xff\xe9\xc3\xa9\xe9 \xf0\x9f");
    }

    #[test]
    fn a_character_with_two_forms_keeps_its_own() {
        // Encoding the first character again would give 81 E0.
        let edited = replace(SHIFT_JIS, b"\x87\x90 old", "old", "\u{6728}");
        assert_eq!(edited.unwrap(), b"\x87\x90 \x96\xd8");
    }

    #[test]
    fn a_byte_order_mark_stays_and_decides_how_new_text_is_written() {
        let little = replace(WINDOWS_1252, b"\xff\xfea\0\0\xd8b\0", "b", "cd");
        assert_eq!(little.unwrap(), b"\xff\xfea\0\0\xd8c\0d\0");
        let big = replace(UTF_8, b"\xfe\xff\0a\0b", "a", "c");
        assert_eq!(big.unwrap(), b"\xfe\xff\0c\0b");
    }

    #[test]
    fn a_letter_that_the_encoding_lacks_is_refused() {
        assert_eq!(replace(WINDOWS_1252, b"old", "old", "\u{6728}"), None);
    }
}
