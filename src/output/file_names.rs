//! Names for the files of a mirrored folder.

use crate::assets::names;
use crate::text::fold_name;
use foldhash::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// Gives each input an output of its own: `a.png` for `a.rwx`, but `a.rwx.png` if `a.zip` lies beside it.
pub fn distinct_names(inputs: &[&Path], extension: &str) -> Vec<PathBuf> {
    let mut outputs = Vec::new();
    let mut claims = HashMap::<String, usize>::default();
    for input in inputs {
        let stem = names::stem(&file_name(input)).to_owned();
        let short_name = input.with_file_name(format!("{stem}.{extension}"));
        *claims.entry(collision_key(&short_name)).or_default() += 1;
        outputs.push(short_name);
    }

    let mut taken: HashSet<String> = claims.keys().cloned().collect();
    for (input, output) in inputs.iter().zip(&mut outputs) {
        if claims[&collision_key(output)] > 1 {
            *output = take_long_name(input, extension, &mut taken);
        }
    }
    outputs
}

/// The first of `a.rwx.png`, `a.rwx-2.png` and so on that is still free.
fn take_long_name(input: &Path, extension: &str, taken: &mut HashSet<String>) -> PathBuf {
    let name = file_name(input);
    let mut candidate = input.with_file_name(format!("{name}.{extension}"));
    let mut number = 1;
    while !taken.insert(collision_key(&candidate)) {
        number += 1;
        candidate.set_file_name(format!("{name}-{number}.{extension}"));
    }
    candidate
}

fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

/// Some disks take names that differ only in letter case or Unicode normal form for the same file.
fn collision_key(path: &Path) -> String {
    fold_name(&path.to_string_lossy())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_inputs_share_an_output() {
        let cases = [
            ("a.rwx", "a.rwx.png"),
            ("a.zip", "a.zip-2.png"),
            ("A.RWX", "A.RWX-2.png"),
            ("b.rwx.gz", "b.png"),
            ("c/a.rwx", "c/a.png"),
            ("a.zip.zip", "a.zip.png"),
            ("\u{e9}.rwx", "\u{e9}.rwx.png"),
            ("e\u{301}.zip", "e\u{301}.zip.png"),
        ];
        let inputs = cases.map(|(input, _)| Path::new(input));
        let expected = cases.map(|(_, output)| PathBuf::from(output));
        assert_eq!(distinct_names(&inputs, "png"), expected);
    }
}
