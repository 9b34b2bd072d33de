//! Expands `*` and `?` in paths, which the shells of Windows leave to each program.
//!
//! No name on Windows can hold those characters, so quotes make no difference: `"My models\*.rwx"` is expanded too.
//! The value of an option never is, since it may be a password or a pattern of another kind.

use crate::text::Quoted;
use anyhow::bail;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Replaces each path that has wildcards with the files that match it. `command` tells which options take a value.
pub fn expand(arguments: Vec<OsString>, command: &clap::Command) -> anyhow::Result<Vec<OsString>> {
    let mut expanded = Vec::new();
    let mut is_past_options = false;
    let mut is_value_next = false;
    for argument in arguments {
        let text = argument.to_str().unwrap_or_default();
        let is_value = is_value_next;
        let is_option = !is_value && !is_past_options && text.starts_with('-');
        is_value_next = is_option && takes_value(command, text);
        is_past_options |= is_option && text == "--";

        if is_value || is_option || !has_wildcard(text) {
            expanded.push(argument);
            continue;
        }
        let paths = matching_paths(text);
        if paths.is_empty() {
            bail!("no file matches {}", Quoted(text));
        }
        expanded.extend(paths.into_iter().map(as_argument));
    }
    Ok(expanded)
}

fn has_wildcard(path: &str) -> bool {
    // The question mark in the prefix of a long path is none.
    let path = path.strip_prefix(r"\\?\").unwrap_or(path);
    path.contains(['*', '?'])
}

/// Whether an option of the command, or of any subcommand, takes the next argument as its value.
fn takes_value(command: &clap::Command, option: &str) -> bool {
    let is_that_option = |known: &&clap::Arg| match option.strip_prefix("--") {
        Some(long) => known.get_long() == Some(long),
        None => known
            .get_short()
            .is_some_and(|short| option == format!("-{short}")),
    };
    match command.get_arguments().find(is_that_option) {
        Some(known) => known.get_action().takes_values(),
        None => command
            .get_subcommands()
            .any(|subcommand| takes_value(subcommand, option)),
    }
}

/// The matches, in alphabetical order.
fn matching_paths(pattern: &str) -> Vec<PathBuf> {
    // Brackets are ordinary characters on Windows, as in `tree[2].rwx`.
    let pattern = pattern.replace('[', "[[]");
    let options = glob::MatchOptions {
        case_sensitive: false,
        ..glob::MatchOptions::new()
    };
    let Ok(matches) = glob::glob_with(&pattern, options) else {
        return Vec::new();
    };
    // A folder that cannot be read is kept, so that the command reports it.
    matches
        .map(|found| found.unwrap_or_else(|error| error.path().to_owned()))
        .collect()
}

/// Keeps a file named like `--force` from being taken for an option.
fn as_argument(path: PathBuf) -> OsString {
    if path.as_os_str().as_encoded_bytes().starts_with(b"-") {
        return Path::new(".").join(path).into();
    }
    path.into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use clap::CommandFactory;

    /// Expands a command line in a folder of models, for which `DIR` stands before and after.
    fn expand_line(line: &str) -> anyhow::Result<String> {
        let folder = tempfile::tempdir()?;
        for name in ["a.rwx", "B.RWX", "b[2].rwx", "b2.rwx", "notes.txt"] {
            std::fs::write(folder.path().join(name), "")?;
        }
        let prefix = folder.path().join("").display().to_string();
        let words = line
            .split(' ')
            .map(|word| word.replace("DIR/", &prefix).into());
        let expanded = expand(words.collect(), &crate::cli::Arguments::command())?;
        let line = expanded.join(" ".as_ref());
        Ok(line.to_string_lossy().replace(&prefix, "DIR/"))
    }

    #[test]
    fn paths_are_expanded_in_any_letter_case() {
        assert_eq!(
            expand_line("check --json DIR/?.rwx DIR/x.rwx").unwrap(),
            "check --json DIR/B.RWX DIR/a.rwx DIR/x.rwx"
        );
    }

    #[test]
    fn brackets_are_no_wildcards() {
        assert_eq!(expand_line("DIR/b[2].*").unwrap(), "DIR/b[2].rwx");
    }

    #[test]
    fn the_values_of_options_stay_as_they_are() {
        assert_eq!(
            expand_line("render --password DIR/* -o DIR/* --password=* DIR/a.*").unwrap(),
            "render --password DIR/* -o DIR/* --password=* DIR/a.rwx"
        );
    }

    #[test]
    fn a_pattern_that_matches_nothing_is_an_error() {
        let error = expand_line("check *.nothing").unwrap_err();
        assert_eq!(error.to_string(), "no file matches `*.nothing`");
    }

    #[test]
    fn a_match_is_never_an_option() {
        assert_eq!(
            as_argument("--force".into()),
            Path::new(".").join("--force")
        );
    }
}
