//! Why a word is not a number, for every reader that expects one.

use crate::text::{self, Quoted};

/// The minus sign and the en dash, which word processors put in the place of a hyphen.
const TYPOGRAPHIC_DASHES: [char; 2] = ['\u{2212}', '\u{2013}'];

/// The message for a word that reads as 0.
pub fn bad_number(word: &str) -> String {
    let quoted = Quoted(word);
    let with_point = word.replacen(',', ".", 1);
    // The digit rules out `inf` and `nan`, which would parse too.
    let is_decimal = word.bytes().any(|byte| byte.is_ascii_digit())
        && fast_float2::parse::<f64, _>(word).is_ok();
    if text::number(word).is_some() {
        format!("{quoted} is not a whole number and reads as 0; remove its fraction")
    } else if is_decimal {
        format!("{quoted} is too large and reads as 0; numbers end at 3.4e38")
    } else if text::number(&with_point).is_some() {
        format!(
            "{quoted} has a decimal comma and reads as 0; write {}",
            Quoted(&with_point)
        )
    } else if word.contains(',') {
        format!("{quoted} holds a comma and reads as 0; put spaces between numbers")
    } else if word.starts_with(TYPOGRAPHIC_DASHES) {
        format!("{quoted} starts with a typographic dash and reads as 0; write a plain `-`")
    } else {
        format!("{quoted} is not a number and reads as 0; write one like 1, -0.5 or 1e3")
    }
}
