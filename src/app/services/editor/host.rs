//! What the choice of an editor needs to know about the computer. Tests describe computers that they do not run on.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperatingSystem {
    Windows,
    MacOs,
    /// Linux and the BSDs.
    Unix,
}

pub trait Host {
    fn platform(&self) -> OperatingSystem;

    /// The value of an environment variable.
    fn variable(&self, name: &str) -> Option<String>;

    /// The full path of a program that is given by its path, or by a name to look for on `PATH`.
    fn find_program(&self, program: &str) -> Option<String>;
}

pub struct ThisComputer;

impl Host for ThisComputer {
    fn platform(&self) -> OperatingSystem {
        if cfg!(windows) {
            OperatingSystem::Windows
        } else if cfg!(target_os = "macos") {
            OperatingSystem::MacOs
        } else {
            OperatingSystem::Unix
        }
    }

    fn variable(&self, name: &str) -> Option<String> {
        std::env::var(name).ok()
    }

    fn find_program(&self, program: &str) -> Option<String> {
        let path = which::which(program).ok()?;
        path.into_os_string().into_string().ok()
    }
}
