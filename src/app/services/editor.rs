//! Starts the user's text editor at a line. No shell is involved, so a file's name stays a name.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};

/// Editors that have a window of their own, with the arguments that take each to a line.
const WINDOWED: &[(&[&str], &str)] = &[
    (
        &["code", "codium", "code-insiders", "cursor"],
        "--goto {file}:{line}",
    ),
    (&["subl", "zed", "zeditor"], "{file}:{line}"),
    (&["kate", "kwrite", "geany"], "--line {line} {file}"),
    (
        &["gedit", "gnome-text-editor", "xed", "pluma", "bbedit"],
        "+{line} {file}",
    ),
    (&["mousepad"], "--line={line} {file}"),
    (&["notepad++"], "-n{line} {file}"),
    (&["gvim", "emacs", "emacsclient"], "+{line} {file}"),
    (&["featherpad", "notepad"], "{file}"),
];
/// Editors that need a terminal. All take `+line file`.
const IN_TERMINAL: &[&str] = &[
    "vi", "vim", "nvim", "nano", "pico", "micro", "hx", "kak", "joe", "mcedit",
];
const TERMINAL: &str = "x-terminal-emulator";

#[derive(Debug, thiserror::Error)]
pub enum EditorError {
    #[error("No text editor was found.")]
    NoneFound,
    #[error("The editor's command has a quote that is never closed.")]
    BadCommand,
    #[error("{0} cannot be started: {1}.")]
    NotStarted(String, std::io::Error),
}

/// `chosen` is the user's command, or empty.
pub fn open(chosen: &str, file: &Path, line: usize) -> Result<(), EditorError> {
    let words = match chosen.trim() {
        "" => guess().ok_or(EditorError::NoneFound)?,
        chosen => complete(split(chosen).ok_or(EditorError::BadCommand)?),
    };
    let (program, arguments) = words.split_first().ok_or(EditorError::NoneFound)?;
    // On Windows this finds `code.cmd` for `code`.
    let mut command = Command::new(which::which(program).unwrap_or(program.into()));
    command.args(arguments.iter().map(|word| fill(word, file, line)));
    let started = command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn();
    let mut editor = started.map_err(|error| EditorError::NotStarted(program.clone(), error))?;
    std::thread::spawn(move || editor.wait());
    Ok(())
}

fn split(command: &str) -> Option<Vec<String>> {
    // Backslashes separate folders on Windows, and escape nothing.
    shlex::split(&if cfg!(windows) {
        command.replace('\\', "/")
    } else {
        command.to_owned()
    })
}

fn guess() -> Option<Vec<String>> {
    let named = ["VISUAL", "EDITOR"]
        .into_iter()
        .filter_map(|name| split(&std::env::var(name).ok()?));
    let known = WINDOWED
        .iter()
        .flat_map(|(programs, _)| *programs)
        .map(|&program| vec![program.to_owned()]);
    let system = cfg!(target_os = "macos").then(|| vec!["open".to_owned(), "-t".to_owned()]);
    let is_installed = |words: &Vec<String>| {
        words
            .first()
            .is_some_and(|program| which::which(program).is_ok())
    };
    named
        .chain(known)
        .chain(system)
        .filter(is_installed)
        .map(complete)
        .find(is_installed)
}

/// Adds the file, and the line if the editor is known, to a command that does not say where they go.
fn complete(mut words: Vec<String>) -> Vec<String> {
    if words.iter().any(|word| word.contains("{file}")) {
        return words;
    }
    let program = words.first().map_or(String::new(), |first| {
        crate::assets::names::stem(first).to_lowercase()
    });
    let arguments = match WINDOWED
        .iter()
        .find(|(programs, _)| programs.contains(&program.as_str()))
    {
        Some((_, arguments)) => arguments,
        None if IN_TERMINAL.contains(&program.as_str()) => {
            words.splice(..0, [TERMINAL, "-e"].map(String::from));
            "+{line} {file}"
        }
        None => "{file}",
    };
    words.extend(arguments.split(' ').map(String::from));
    words
}

/// The line goes in first, so that a file named `{line}` keeps its name.
fn fill(word: &str, file: &Path, line: usize) -> OsString {
    let mut filled = OsString::new();
    for (index, piece) in word
        .replace("{line}", &line.to_string())
        .split("{file}")
        .enumerate()
    {
        filled.push(if index > 0 { file } else { Path::new("") });
        filled.push(piece);
    }
    filled
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_name_stays_one_argument() {
        let file = "/a b/$(x); {line}.rwx";
        let words = |command| {
            complete(split(command).unwrap())
                .iter()
                .map(|word| fill(word, file.as_ref(), 7))
                .collect()
        };
        let expect = |words: Vec<OsString>, expected: &[&str]| assert_eq!(words, expected);
        expect(
            words("/usr/bin/code -w"),
            &["/usr/bin/code", "-w", "--goto", &format!("{file}:7")],
        );
        expect(words("vim"), &[TERMINAL, "-e", "vim", "+7", file]);
        expect(words("'my editor'"), &["my editor", file]);
        expect(words("ed -l{line} {file}"), &["ed", "-l7", file]);
    }
}
