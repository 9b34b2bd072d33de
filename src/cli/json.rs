//! JSON Lines that are safe to print on a terminal.

use crate::text::printable_char;
use serde::Serialize;

/// JSON escapes the control characters before this one, and allows it and all later ones as they are.
const DELETE: char = '\u{7f}';

/// One line of JSON, with its line break. Characters that JSON allows but that would steer a terminal are escaped too.
pub fn line(value: &impl Serialize) -> serde_json::Result<String> {
    let json = serde_json::to_string(value)? + "\n";
    if json.is_ascii() && !json.contains(DELETE) {
        return Ok(json);
    }
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        if character >= DELETE && printable_char(character) != character {
            escaped.push_str(&format!("\\u{:04x}", u32::from(character)));
        } else {
            escaped.push(character);
        }
    }
    Ok(escaped)
}
