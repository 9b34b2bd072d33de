//! Turns bytes into text, and back.

use super::splice::{self, Replacement};
use std::borrow::Cow;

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
    pub(crate) fn decode(self, mut bytes: Vec<u8>) -> String {
        let length = match self.0.decode(&bytes).0 {
            Cow::Owned(text) => return text,
            Cow::Borrowed(text) => text.len(),
        };
        // After any byte-order mark the bytes are the text already, so a large file is not copied.
        bytes.drain(..bytes.len() - length);
        String::from_utf8(bytes).unwrap_or_default()
    }

    /// Makes replacements in the text of `bytes`, and keeps every other byte. `None` if this encoding cannot hold them.
    pub(crate) fn splice(self, bytes: &[u8], replacements: &[Replacement]) -> Option<Vec<u8>> {
        splice::replace_in_bytes(self.0, bytes, replacements)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_order_mark_is_dropped_and_overrules_the_encoding() {
        let western = Encoding::for_label("windows-1252").unwrap();
        assert_eq!(western.decode(b"t\xfcr".to_vec()), "tür");
        assert_eq!(western.decode("\u{feff}tür".into()), "tür");
        assert_eq!(Encoding::default().decode(b"t\xfcr".to_vec()), "t\u{fffd}r");
    }
}
