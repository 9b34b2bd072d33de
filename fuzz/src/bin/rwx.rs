#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use rwxview::fuzzing;
use std::ops::Range;

const ROUND_PRIMITIVES: [&str; 5] = ["sphere", "torus", "cone", "cylinder", "disc"];
/// Below these densities a primitive is quick to build, and above them it is refused.
const SLOW_DENSITIES: Range<f32> = 50.0..1e7;

/// A dense primitive takes a second to build, and would leave no time for anything else.
fn is_slow(line: &str) -> bool {
    let line = line.to_ascii_lowercase();
    if !ROUND_PRIMITIVES.iter().any(|name| line.contains(name)) {
        return false;
    }
    let words = line.split(|character| fuzzing::is_blank(character) || character == '#');
    let mut numbers = words.filter_map(|word| word.trim_end_matches(',').parse::<f32>().ok());
    numbers.any(|number| SLOW_DENSITIES.contains(&number))
}

fuzz_target!(|bytes: &[u8]| -> Corpus {
    let text = String::from_utf8_lossy(bytes);
    if text.lines().any(is_slow) {
        return Corpus::Reject;
    }
    rwxview_fuzz::check_model("a.rwx", bytes);
    for line in text.lines() {
        fuzzing::highlight(line);
    }
    Corpus::Keep
});
