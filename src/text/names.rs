//! Compares names and words.

use unicode_normalization::UnicodeNormalization;

/// A longer word is no slip of the keyboard, and would be slow to compare.
pub(super) const LONGEST_MISSPELT_BYTES: usize = 40;
/// A misspelt word may have one slip for each this many letters.
const LETTERS_PER_SLIP: usize = 3;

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

/// The known word that a misspelt one most likely means, if any is close.
pub fn nearest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > LONGEST_MISSPELT_BYTES {
        return None;
    }
    let word = fold_name(word);
    let allowed = word.len().div_ceil(LETTERS_PER_SLIP);
    let similar_in_length = known.filter(|known| known.len().abs_diff(word.len()) <= allowed);
    let (distance, best) = similar_in_length
        .map(|known| (strsim::osa_distance(&word, &fold_name(known)), known))
        .min()?;
    let is_close = distance <= allowed && distance < word.len();
    is_close.then_some(best)
}

/// Whether a word is `known` with one letter added, left out, changed, or swapped with the next.
pub fn is_one_slip(word: &str, known: &str) -> bool {
    word.len() <= LONGEST_MISSPELT_BYTES
        && word.chars().count().abs_diff(known.chars().count()) <= 1
        && strsim::osa_distance(&fold_name(word), &fold_name(known)) == 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_fold_alike_in_any_case_and_normal_form() {
        assert_eq!(fold_name("CAFE\u{301}"), fold_name("café"));
        assert_eq!(fold_name("ΟΔΟΣ"), fold_name("οδος"));
        assert_ne!(fold_name("tür"), fold_name("tör"));
        assert_ne!(fold_name("tür"), fold_name("tur"));
    }

    #[test]
    fn only_a_close_word_is_suggested() {
        let known = || ["Color", "Cone"].into_iter();
        assert_eq!(nearest("COLOUR", known()), Some("Color"));
        assert_eq!(nearest("Paint", known()), None);
    }
}
