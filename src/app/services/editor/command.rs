//! Works out the program and the arguments that open a file in an editor.

use super::EditorError;
use super::host::{Host, OperatingSystem};
use super::known::{self, WindowedEditor};
use super::words;
use std::ffi::OsString;
use std::path::Path;

/// A command that is ready to be started. It goes through no shell, so a file's name stays one argument.
#[derive(Debug)]
pub struct EditorCommand {
    pub program: String,
    pub arguments: Vec<OsString>,
    pub console: Console,
}

/// What becomes of the console that Windows gives to a console program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Console {
    /// The program has a window, or only starts one that has, as `code.cmd` does.
    Hidden,
    /// The editor runs in it.
    Visible,
}

impl EditorCommand {
    /// `chosen` is the command that the user typed, or empty.
    pub fn new(
        host: &dyn Host,
        chosen: &str,
        file: &Path,
        line: usize,
    ) -> Result<EditorCommand, EditorError> {
        if !chosen.trim().is_empty() {
            return Self::from_typed(host, chosen, file, line);
        }
        for guess in guesses(host) {
            if let Ok(command) = Self::from_typed(host, &guess, file, line) {
                return Ok(command);
            }
        }
        Err(EditorError::NoneFound)
    }

    fn from_typed(
        host: &dyn Host,
        typed: &str,
        file: &Path,
        line: usize,
    ) -> Result<EditorCommand, EditorError> {
        let mut words = words::split(host, typed.trim())?;
        let Some(first) = words.first() else {
            return Err(EditorError::NoneFound);
        };
        // An application on macOS is a folder, which only `open` can start.
        if host.platform() == OperatingSystem::MacOs && first.ends_with(".app") {
            words.splice(..0, ["open".to_owned(), "-a".to_owned()]);
        }
        let typed_program = words.remove(0);
        let name = words::program_name(&typed_program);
        let windowed_editor = known::windowed_editor(host.platform(), &name);
        let needs_terminal = known::TERMINAL_EDITORS.contains(&name.as_str());
        let program = find_editor(host, typed_program, windowed_editor)?;

        if !words.iter().any(|word| word.contains("{file}")) {
            let usual_arguments = match windowed_editor {
                Some(editor) => editor.arguments,
                None if needs_terminal => known::TERMINAL_EDITOR_ARGUMENTS,
                None => "{file}",
            };
            words.extend(usual_arguments.split(' ').map(String::from));
        }
        let arguments = words.iter().map(|word| words::fill(word, file, line));
        let command = EditorCommand {
            program,
            arguments: arguments.collect(),
            console: Console::Hidden,
        };
        if needs_terminal {
            return command.in_terminal(host);
        }
        Ok(command)
    }

    fn in_terminal(self, host: &dyn Host) -> Result<EditorCommand, EditorError> {
        match host.platform() {
            OperatingSystem::Windows => Ok(EditorCommand {
                console: Console::Visible,
                ..self
            }),
            OperatingSystem::MacOs => self.in_macos_terminal(),
            OperatingSystem::Unix => self.in_unix_terminal(host),
        }
    }

    /// Terminal can only be given a line to type into a shell, so every word is quoted.
    fn in_macos_terminal(self) -> Result<EditorCommand, EditorError> {
        let mut words = vec![self.program];
        for argument in &self.arguments {
            words.push(argument.to_string_lossy().into_owned());
        }
        // No quoting protects a control character that is typed: the shell's line editor acts on it.
        if words.iter().any(|word| word.contains(char::is_control)) {
            return Err(EditorError::ControlCharacter);
        }
        let shell_line = shlex::try_join(words.iter().map(String::as_str))
            .map_err(|_| EditorError::ControlCharacter)?;
        Ok(EditorCommand {
            program: "/usr/bin/osascript".to_owned(),
            arguments: vec![
                "-e".into(),
                known::RUN_IN_MACOS_TERMINAL.into(),
                shell_line.into(),
            ],
            console: Console::Hidden,
        })
    }

    fn in_unix_terminal(self, host: &dyn Host) -> Result<EditorCommand, EditorError> {
        for (name, leading_arguments) in known::TERMINALS {
            let Some(terminal) = host.find_program(name) else {
                continue;
            };
            let mut arguments: Vec<_> = leading_arguments.iter().map(OsString::from).collect();
            arguments.push(self.program.into());
            arguments.extend(self.arguments);
            return Ok(EditorCommand {
                program: terminal,
                arguments,
                console: Console::Hidden,
            });
        }
        Err(EditorError::NoTerminal(self.program))
    }
}

/// The commands to try when the user has chosen none, best first.
fn guesses(host: &dyn Host) -> Vec<String> {
    let mut guesses = Vec::new();
    guesses.extend(host.variable("VISUAL"));
    guesses.extend(host.variable("EDITOR"));
    for editor in known::WINDOWED_EDITORS {
        for &name in editor.names {
            if known::is_worth_guessing(host.platform(), name) {
                guesses.push(name.to_owned());
            }
        }
    }
    if host.platform() == OperatingSystem::MacOs {
        // This is whatever opens plain text there, usually TextEdit.
        guesses.push("open -t".to_owned());
    }
    guesses
}

fn find_editor(
    host: &dyn Host,
    typed: String,
    known: Option<&WindowedEditor>,
) -> Result<String, EditorError> {
    if let Some(program) = host.find_program(&typed) {
        return Ok(program);
    }
    // A path names one copy of the editor, and no other will do in its place.
    let is_path = typed.contains(['/', '\\']);
    if !is_path && let Some(program) = known.and_then(|editor| editor.find_installed(host)) {
        return Ok(program);
    }
    Err(EditorError::NotInstalled(typed))
}
