//! File names, as scripts and archives write them.

pub const IMAGE_EXTENSIONS: &[&str] = &[
    "jpg", "jpeg", "png", "bmp", "gif", "ras", "tex", "env", "rle",
];
pub const SCRIPT_EXTENSIONS: &[&str] = &["rwx", "xpgl"];

/// A script names a file and never a place, so only this part of a name counts.
pub fn last_part(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

/// The last part without its extension, and without a `.gz` after that.
pub fn stem(name: &str) -> &str {
    let name = without_gz(last_part(name));
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub fn same_stem(a: &str, b: &str) -> bool {
    stem(a).to_lowercase() == stem(b).to_lowercase()
}

pub fn without_gz(name: &str) -> &str {
    if has_extension(name, &["gz"]) {
        &name[..name.len() - ".gz".len()]
    } else {
        name
    }
}

pub fn has_extension(name: &str, extensions: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, own)| {
        extensions
            .iter()
            .any(|extension| own.eq_ignore_ascii_case(extension))
    })
}

pub fn is_script(name: &str) -> bool {
    has_extension(without_gz(name), SCRIPT_EXTENSIONS)
}

/// Whether a name is one of those that macOS scatters over archives and foreign disks.
pub fn is_litter(name: &str) -> bool {
    last_part(name).starts_with("._")
        || name
            .split(['/', '\\'])
            .any(|part| part.eq_ignore_ascii_case("__MACOSX"))
}

/// The file names to try for a name, best first.
pub fn spellings<'a>(name: &str, extensions: impl Iterator<Item = &'a str> + Clone) -> Vec<String> {
    let name = last_part(name);
    // In `stone.2` the dot may well be part of the name.
    let keeps_dot = name.contains('.')
        && !extensions
            .clone()
            .any(|extension| has_extension(name, &[extension]));
    let stems = keeps_dot.then_some(name).into_iter().chain([stem(name)]);
    let others = stems.flat_map(|stem| {
        extensions
            .clone()
            .map(move |extension| [stem, ".", extension].concat())
    });
    std::iter::once(name.to_owned())
        .chain(others.filter(|other| !other.eq_ignore_ascii_case(name)))
        .collect()
}
