//! The program that a double-click starts on Windows. Unlike `rwxview.exe`, it opens no console.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    rwxview::run_without_console()
}
