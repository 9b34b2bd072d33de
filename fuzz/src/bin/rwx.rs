#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};

/// A dense primitive takes a second to build, and would leave no time for anything else.
fn is_slow(line: &str) -> bool {
    let is_dense = |word: &str| word.trim_end_matches(',').parse().is_ok_and(|count: f32| (50.0..1e7).contains(&count));
    let line = line.to_ascii_lowercase();
    ["sphere", "torus", "cone", "cylinder", "disc"].iter().any(|name| line.contains(name))
        && line.split(|character| rwxview::text::is_blank(character) || character == '#').any(is_dense)
}

fuzz_target!(|bytes: &[u8]| -> Corpus {
    let text = String::from_utf8_lossy(bytes);
    if text.lines().any(is_slow) {
        return Corpus::Reject;
    }
    rwxview_fuzz::model("a.rwx", bytes);
    text.lines().for_each(|line| _ = rwxview::rwx::highlight(line));
    Corpus::Keep
});
