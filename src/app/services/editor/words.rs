//! Splits a typed command into its program and arguments, and puts the file and the line into those.

use super::EditorError;
use super::host::{Host, OperatingSystem};
use std::ffi::OsString;
use std::path::Path;

/// Splits a command into words. The program's path may have spaces without being in quotes, since that is how people
/// copy it from a file manager.
pub fn split(host: &dyn Host, command: &str) -> Result<Vec<String>, EditorError> {
    let program_length = unquoted_program_length(host, command).unwrap_or(0);
    let (program, rest) = command.split_at(program_length);
    let words = match host.platform() {
        OperatingSystem::Windows => split_as_windows(rest),
        OperatingSystem::MacOs | OperatingSystem::Unix => shlex::split(rest),
    };
    let mut words = words.ok_or(EditorError::UnclosedQuote)?;
    if !program.is_empty() {
        words.insert(0, program.to_owned());
    }
    Ok(words)
}

/// The length of the start of a command that is the path of a program, if there is one.
fn unquoted_program_length(host: &dyn Host, command: &str) -> Option<usize> {
    if command.starts_with(['"', '\'']) {
        return None;
    }
    let mut word_ends: Vec<usize> = command.match_indices(' ').map(|(end, _)| end).collect();
    word_ends.push(command.len());

    // The extension shows where a path ends even if it is mistyped, so that the error can name all of it.
    let extension = match host.platform() {
        OperatingSystem::Windows => Some(".exe"),
        OperatingSystem::MacOs => Some(".app"),
        OperatingSystem::Unix => None,
    };
    let is_installed = |end: &usize| host.find_program(&command[..*end]).is_some();
    let has_extension = |end: &usize| {
        extension.is_some_and(|extension| command[..*end].to_lowercase().ends_with(extension))
    };
    let longest_installed = word_ends.iter().copied().rfind(is_installed);
    longest_installed.or_else(|| word_ends.iter().copied().find(has_extension))
}

/// On Windows only double quotes group words. Backslashes and apostrophes are ordinary parts of a path.
fn split_as_windows(text: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut is_quoted = false;
    for character in text.chars() {
        if character == '"' {
            is_quoted = !is_quoted;
            word.get_or_insert_default();
        } else if character.is_whitespace() && !is_quoted {
            words.extend(word.take());
        } else {
            word.get_or_insert_default().push(character);
        }
    }
    words.extend(word);
    if is_quoted { None } else { Some(words) }
}

/// A program's name as the tables have it: in lower case, without its folder or its extension.
pub fn program_name(program: &str) -> String {
    let file_name = program.rsplit(['/', '\\']).next().unwrap_or(program);
    let stem = file_name.split('.').next().unwrap_or(file_name);
    stem.to_lowercase()
}

/// Replaces `{file}` and `{line}`. The line goes in first, so that a file named `{line}` keeps its name.
pub fn fill(word: &str, file: &Path, line: usize) -> OsString {
    let word = word.replace("{line}", &line.to_string());
    let mut filled = OsString::new();
    for (index, piece) in word.split("{file}").enumerate() {
        if index > 0 {
            filled.push(file);
        }
        filled.push(piece);
    }
    filled
}
