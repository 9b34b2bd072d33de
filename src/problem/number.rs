//! Why a word is not a number, for every reader that expects one.

use crate::text::{self, Quoted};

/// The minus sign and the en dash, which word processors put in the place of a hyphen.
pub const TYPOGRAPHIC_DASHES: [char; 2] = ['\u{2212}', '\u{2013}'];

/// The message for a word that reads as 0.
pub fn bad_number(word: &str) -> String {
    let quoted = Quoted(word);
    // The digit rules out `inf` and `nan`, which would parse too.
    let is_decimal = word.bytes().any(|byte| byte.is_ascii_digit())
        && fast_float2::parse::<f64, _>(word).is_ok();
    if text::number(word).is_some() {
        format!("{quoted} is not a whole number and reads as 0; remove its fraction")
    } else if is_decimal {
        format!("{quoted} is too large and reads as 0; numbers end at 3.4e38")
    } else if let Some(with_point) = with_decimal_point(word) {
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

/// The word with a point in the place of its comma, if that makes it a number.
pub fn with_decimal_point(word: &str) -> Option<String> {
    let (whole, fraction) = word.split_once(',')?;
    let with_point = format!("{whole}.{fraction}");
    text::number(&with_point).map(|_| with_point)
}
