//! The editors and terminals that are known by name.

use super::host::{Host, OperatingSystem};

/// An editor that has a window of its own.
pub struct WindowedEditor {
    /// The names of its programs, in lower case and without an extension.
    pub names: &'static [&'static str],
    /// The arguments that open a file at a line.
    pub arguments: &'static str,
    /// Where it installs itself on Windows, below one of the folders for programs.
    windows_path: Option<&'static str>,
    /// Its command-line tool on macOS, below an Applications folder.
    macos_path: Option<&'static str>,
}

impl WindowedEditor {
    const fn new(names: &'static [&'static str], arguments: &'static str) -> Self {
        WindowedEditor {
            names,
            arguments,
            windows_path: None,
            macos_path: None,
        }
    }

    const fn on_windows(mut self, path: &'static str) -> Self {
        self.windows_path = Some(path);
        self
    }

    const fn on_macos(mut self, path: &'static str) -> Self {
        self.macos_path = Some(path);
        self
    }

    /// Looks where the editor installs itself. On Windows and macOS, that is seldom on `PATH`.
    pub fn find_installed(&self, host: &dyn Host) -> Option<String> {
        let mut candidates = Vec::new();
        match host.platform() {
            OperatingSystem::Windows => {
                let path = self.windows_path?;
                if let Some(folder) = host.variable("LOCALAPPDATA") {
                    candidates.push(format!(r"{folder}\Programs\{path}"));
                }
                for variable in ["ProgramFiles", "ProgramFiles(x86)"] {
                    if let Some(folder) = host.variable(variable) {
                        candidates.push(format!(r"{folder}\{path}"));
                    }
                }
            }
            OperatingSystem::MacOs => {
                let path = self.macos_path?;
                if let Some(home) = host.variable("HOME") {
                    candidates.push(format!("{home}/Applications/{path}"));
                }
                candidates.push(format!("/Applications/{path}"));
            }
            OperatingSystem::Unix => {}
        }
        candidates.iter().find_map(|path| host.find_program(path))
    }
}

/// With no editor chosen, the first of these that is installed is used.
pub const WINDOWED_EDITORS: &[WindowedEditor] = &[
    WindowedEditor::new(&["code"], "--goto {file}:{line}")
        .on_windows(r"Microsoft VS Code\Code.exe")
        .on_macos("Visual Studio Code.app/Contents/Resources/app/bin/code"),
    WindowedEditor::new(&["codium", "vscodium"], "--goto {file}:{line}")
        .on_windows(r"VSCodium\VSCodium.exe")
        .on_macos("VSCodium.app/Contents/Resources/app/bin/codium"),
    WindowedEditor::new(&["code-insiders", "cursor"], "--goto {file}:{line}"),
    WindowedEditor::new(&["notepad++"], "-n{line} {file}").on_windows(r"Notepad++\notepad++.exe"),
    WindowedEditor::new(&["subl", "sublime_text"], "{file}:{line}")
        .on_windows(r"Sublime Text\sublime_text.exe")
        .on_macos("Sublime Text.app/Contents/SharedSupport/bin/subl"),
    WindowedEditor::new(&["zed", "zeditor"], "{file}:{line}")
        .on_macos("Zed.app/Contents/MacOS/cli"),
    WindowedEditor::new(&["bbedit"], "+{line} {file}")
        .on_macos("BBEdit.app/Contents/Helpers/bbedit_tool"),
    WindowedEditor::new(&["kate", "kwrite", "geany"], "--line {line} {file}"),
    WindowedEditor::new(
        &["gedit", "gnome-text-editor", "xed", "pluma"],
        "+{line} {file}",
    ),
    WindowedEditor::new(&["mousepad"], "--line={line} {file}"),
    WindowedEditor::new(&["gvim", "mvim", "emacs", "emacsclient"], "+{line} {file}"),
    WindowedEditor::new(&["featherpad", "notepad"], "{file}"),
];

/// On macOS, `xed` is not Linux Mint's editor but Xcode's launcher.
const XCODE: WindowedEditor = WindowedEditor::new(&["xed"], "--line {line} {file}");

pub fn windowed_editor(platform: OperatingSystem, name: &str) -> Option<&'static WindowedEditor> {
    if platform == OperatingSystem::MacOs && XCODE.names.contains(&name) {
        return Some(&XCODE);
    }
    WINDOWED_EDITORS
        .iter()
        .find(|editor| editor.names.contains(&name))
}

/// Whether finding a program of this name shows that it can be used.
pub fn is_worth_guessing(platform: OperatingSystem, name: &str) -> bool {
    match platform {
        // Every Mac has `xed`, with or without Xcode, and the `emacs` of older ones has no window.
        OperatingSystem::MacOs => !["xed", "emacs", "emacsclient"].contains(&name),
        OperatingSystem::Windows | OperatingSystem::Unix => true,
    }
}

/// Editors that run in a terminal.
pub const TERMINAL_EDITORS: &[&str] = &[
    "vi", "vim", "nvim", "nano", "pico", "micro", "hx", "kak", "joe", "mcedit",
];

/// The arguments that all of those take.
pub const TERMINAL_EDITOR_ARGUMENTS: &str = "+{line} {file}";

/// The terminals of Linux, each with the arguments that go before the command it is to run. The first two stand for
/// whichever terminal the user prefers.
pub const TERMINALS: &[(&str, &[&str])] = &[
    ("xdg-terminal-exec", &[]),
    ("x-terminal-emulator", &["-e"]),
    ("ptyxis", &["--"]),
    ("gnome-terminal", &["--"]),
    ("kgx", &["--"]),
    ("konsole", &["-e"]),
    ("xfce4-terminal", &["-x"]),
    ("mate-terminal", &["-x"]),
    ("alacritty", &["-e"]),
    ("ghostty", &["-e"]),
    ("kitty", &[]),
    ("foot", &[]),
    ("wezterm", &["start", "--"]),
    ("xterm", &["-e"]),
];

/// An AppleScript that runs its one argument in a new window of Terminal.
pub const RUN_IN_MACOS_TERMINAL: &str = "\
on run arguments
    tell application \"Terminal\"
        do script (item 1 of arguments)
        activate
    end tell
end run";
