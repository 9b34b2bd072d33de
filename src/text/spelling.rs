//! Finds the nearest of very many names without comparing them all.

use super::names::{LONGEST_MISSPELT_BYTES, fold_name, nearest};
use foldhash::fast::FixedState;
use std::hash::{BuildHasher, Hasher};

/// A symmetric-delete index: two names are compared only if taking at most one letter from each makes them equal.
#[derive(Debug, Default)]
pub struct SpellingIndex {
    names: Vec<String>,
    /// The hash of each variant of a name, with the name's position. It is sorted.
    variants: Vec<(u64, usize)>,
}

impl SpellingIndex {
    pub fn new(names: impl Iterator<Item = String>) -> Self {
        let names: Vec<String> = names.collect();
        let mut variants = Vec::new();
        for (position, name) in names.iter().enumerate() {
            variants.extend(variants_of(name).into_iter().map(|hash| (hash, position)));
        }
        variants.sort_unstable();
        SpellingIndex { names, variants }
    }

    /// The name that `word` most likely means, other than itself.
    pub fn nearest(&self, word: &str) -> Option<&str> {
        let mut candidates = Vec::new();
        for hash in variants_of(word) {
            let first = self.variants.partition_point(|&(other, _)| other < hash);
            let matches = self.variants[first..].iter();
            for &(_, position) in matches.take_while(|&&(other, _)| other == hash) {
                candidates.push(self.names[position].as_str());
            }
        }
        let folded = fold_name(word);
        candidates.retain(|name| fold_name(name) != folded);
        nearest(word, candidates.into_iter())
    }
}

/// The hashes of a name, and of it without each of its letters.
fn variants_of(name: &str) -> Vec<u64> {
    if name.len() > LONGEST_MISSPELT_BYTES {
        return Vec::new();
    }
    let folded = fold_name(name);
    let mut hashes = vec![hash(&folded)];
    for (start, letter) in folded.char_indices() {
        let shorter = [&folded[..start], &folded[start + letter.len_utf8()..]].concat();
        hashes.push(hash(&shorter));
    }
    hashes
}

fn hash(text: &str) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    hasher.write(text.as_bytes());
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_slip_finds_the_name() {
        let index = SpellingIndex::new(["Banner", "brick"].map(String::from).into_iter());
        for slip in ["baner", "bannner", "bonner", "BANNRE"] {
            assert_eq!(index.nearest(slip), Some("Banner"));
        }
        assert_eq!(index.nearest("banner"), None);
        assert_eq!(index.nearest("stone"), None);
    }
}
