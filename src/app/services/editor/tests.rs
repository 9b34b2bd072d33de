use super::command::{Console, EditorCommand};
use super::host::{Host, OperatingSystem};
use super::*;

/// A name that any shell would take apart.
const FILE: &str = "/a b/$(x); {line}.rwx";
const LINE: usize = 7;

const NOTEPAD_PLUS: &str = r"C:\Program Files\Notepad++\notepad++.exe";

struct Computer {
    platform: OperatingSystem,
    variables: Vec<(&'static str, &'static str)>,
    /// The full paths of its programs. Those in `/usr/bin` and `C:\Windows` are on `PATH`.
    programs: Vec<&'static str>,
}

impl Host for Computer {
    fn platform(&self) -> OperatingSystem {
        self.platform
    }

    fn variable(&self, name: &str) -> Option<String> {
        let (_, value) = self.variables.iter().find(|(key, _)| *key == name)?;
        Some(value.to_string())
    }

    fn find_program(&self, program: &str) -> Option<String> {
        let candidates = [
            program.to_owned(),
            format!("/usr/bin/{program}"),
            format!(r"C:\Windows\{program}.exe"),
        ];
        candidates
            .into_iter()
            .find(|path| self.programs.contains(&path.as_str()))
    }
}

impl Computer {
    fn new(platform: OperatingSystem, programs: &[&'static str]) -> Computer {
        let variables = match platform {
            OperatingSystem::Windows => vec![
                ("LOCALAPPDATA", r"C:\Users\O'Neil\AppData\Local"),
                ("ProgramFiles", r"C:\Program Files"),
                ("ProgramFiles(x86)", r"C:\Program Files (x86)"),
            ],
            OperatingSystem::MacOs | OperatingSystem::Unix => Vec::new(),
        };
        Computer {
            platform,
            variables,
            programs: programs.to_vec(),
        }
    }

    fn command(&self, chosen: &str) -> Result<EditorCommand, EditorError> {
        EditorCommand::new(self, chosen, Path::new(FILE), LINE)
    }

    /// The program, then its arguments.
    #[track_caller]
    fn words(&self, chosen: &str) -> Vec<String> {
        let command = self.command(chosen).unwrap();
        let mut words = vec![command.program];
        for argument in command.arguments {
            words.push(argument.into_string().unwrap());
        }
        words
    }

    #[track_caller]
    fn error(&self, chosen: &str) -> String {
        self.command(chosen).unwrap_err().to_string()
    }
}

fn file_and_line() -> String {
    format!("{FILE}:{LINE}")
}

#[test]
fn a_file_name_stays_one_argument() {
    let programs = ["/usr/bin/code", "/usr/bin/ed", "/opt/my editor"];
    let linux = Computer::new(OperatingSystem::Unix, &programs);
    assert_eq!(
        linux.words("code -w"),
        ["/usr/bin/code", "-w", "--goto", &file_and_line()]
    );
    assert_eq!(
        linux.words("ed -l{line} {file}"),
        ["/usr/bin/ed", "-l7", FILE]
    );
    assert_eq!(linux.words("'/opt/my editor'"), ["/opt/my editor", FILE]);
    assert_eq!(
        linux.words("/opt/my editor -n"),
        ["/opt/my editor", "-n", FILE]
    );
}

#[test]
fn a_windows_path_keeps_its_spaces_with_or_without_quotes() {
    let windows = Computer::new(OperatingSystem::Windows, &[NOTEPAD_PLUS]);
    assert_eq!(windows.words(NOTEPAD_PLUS), [NOTEPAD_PLUS, "-n7", FILE]);
    assert_eq!(
        windows.words(&format!("\"{NOTEPAD_PLUS}\"")),
        [NOTEPAD_PLUS, "-n7", FILE]
    );
    assert_eq!(
        windows.words(&format!(r#"{NOTEPAD_PLUS} -dir=D:\O'Neil "{{file}}""#)),
        [NOTEPAD_PLUS, r"-dir=D:\O'Neil", FILE]
    );
}

#[test]
fn a_command_that_cannot_work_says_why() {
    let windows = Computer::new(OperatingSystem::Windows, &[NOTEPAD_PLUS]);
    assert_eq!(
        windows.error(r"D:\Old Programs\notepad++.exe -multiInst"),
        r"The editor D:\Old Programs\notepad++.exe was not found."
    );
    assert_eq!(
        windows.error("\"notepad++ {file}"),
        "The editor's command has a quote that is never closed."
    );
    let linux = Computer::new(OperatingSystem::Unix, &["/usr/bin/vim"]);
    assert_eq!(linux.error(""), "No text editor was found.");
    assert_eq!(
        linux.error("vim"),
        "/usr/bin/vim runs in a terminal, and no terminal program was found."
    );
}

#[test]
fn windows_editors_are_found_where_they_install_themselves() {
    const NOTEPAD: &str = r"C:\Windows\notepad.exe";
    const NOTEPAD_PLUS_32: &str = r"C:\Program Files (x86)\Notepad++\notepad++.exe";
    const CODE: &str = r"C:\Users\O'Neil\AppData\Local\Programs\Microsoft VS Code\Code.exe";

    let mut windows = Computer::new(OperatingSystem::Windows, &[NOTEPAD]);
    assert_eq!(windows.words(""), [NOTEPAD, FILE]);
    windows.programs.push(NOTEPAD_PLUS_32);
    assert_eq!(windows.words(""), [NOTEPAD_PLUS_32, "-n7", FILE]);
    windows.programs.push(CODE);
    assert_eq!(windows.words(""), [CODE, "--goto", &file_and_line()]);
    assert_eq!(windows.words("Notepad++"), [NOTEPAD_PLUS_32, "-n7", FILE]);
}

#[test]
fn a_mac_does_not_guess_xcode() {
    const BBEDIT: &str = "/Applications/BBEdit.app/Contents/Helpers/bbedit_tool";

    let mut mac = Computer::new(OperatingSystem::MacOs, &["/usr/bin/xed", "/usr/bin/open"]);
    assert_eq!(mac.words(""), ["/usr/bin/open", "-t", FILE]);
    assert_eq!(mac.words("xed"), ["/usr/bin/xed", "--line", "7", FILE]);
    mac.programs.push(BBEDIT);
    assert_eq!(mac.words(""), [BBEDIT, "+7", FILE]);

    let mint = Computer::new(OperatingSystem::Unix, &["/usr/bin/xed"]);
    assert_eq!(mint.words(""), ["/usr/bin/xed", "+7", FILE]);
}

#[test]
fn a_mac_application_is_started_by_open() {
    let mac = Computer::new(OperatingSystem::MacOs, &["/usr/bin/open"]);
    assert_eq!(
        mac.words("/Applications/My Editor.app"),
        ["/usr/bin/open", "-a", "/Applications/My Editor.app", FILE]
    );
}

#[test]
fn a_terminal_editor_gets_the_terminal_of_its_system() {
    let debian = Computer::new(
        OperatingSystem::Unix,
        &["/usr/bin/vim", "/usr/bin/x-terminal-emulator"],
    );
    assert_eq!(
        debian.words("vim"),
        [
            "/usr/bin/x-terminal-emulator",
            "-e",
            "/usr/bin/vim",
            "+7",
            FILE
        ]
    );
    let fedora = Computer::new(OperatingSystem::Unix, &["/usr/bin/vim", "/usr/bin/ptyxis"]);
    assert_eq!(
        fedora.words("vim"),
        ["/usr/bin/ptyxis", "--", "/usr/bin/vim", "+7", FILE]
    );

    let windows = Computer::new(OperatingSystem::Windows, &[r"C:\Windows\vim.exe"]);
    assert_eq!(windows.words("vim"), [r"C:\Windows\vim.exe", "+7", FILE]);
    assert_eq!(windows.command("vim").unwrap().console, Console::Visible);

    let mac = Computer::new(OperatingSystem::MacOs, &["/usr/bin/vim"]);
    let words = mac.words("vim");
    assert_eq!(words[0], "/usr/bin/osascript");
    assert_eq!(words[3], format!("/usr/bin/vim +7 '{FILE}'"));
    let typed_ctrl_c = EditorCommand::new(&mac, "vim", Path::new("/a\u{3}b.rwx"), LINE);
    assert!(matches!(typed_ctrl_c, Err(EditorError::ControlCharacter)));
}

#[test]
fn the_environment_comes_first_if_its_editor_can_run() {
    let programs = ["/usr/bin/kate", "/usr/bin/ed", "/usr/bin/nano"];
    let mut linux = Computer::new(OperatingSystem::Unix, &programs);
    // There is no terminal for this one.
    linux.variables.push(("VISUAL", "nano"));
    assert_eq!(linux.words(""), ["/usr/bin/kate", "--line", "7", FILE]);
    linux.variables.push(("EDITOR", "ed"));
    assert_eq!(linux.words(""), ["/usr/bin/ed", FILE]);
}

#[test]
fn an_editor_that_exits_with_a_failure_is_reported() {
    let exit_with = |code: i32| {
        if cfg!(windows) {
            format!("cmd /c exit {code} {{file}}")
        } else {
            format!("sh -c 'exit {code}' {{file}}")
        }
    };
    let file = Path::new("model.rwx");
    run(&exit_with(0), file, LINE).unwrap();
    let error = run(&exit_with(3), file, LINE).unwrap_err();
    assert!(
        matches!(&error, EditorError::FailedAtOnce(_, status) if status.code() == Some(3)),
        "{error}"
    );
}
