//! The program that a double-click starts on Windows. Unlike `rwxview.exe`, it opens no console.

#![windows_subsystem = "windows"]

#[cfg(feature = "mimalloc")]
#[path = "../allocator.rs"]
mod allocator;

fn main() -> std::process::ExitCode {
    #[cfg(feature = "mimalloc")]
    allocator::configure();
    rwxview::run_without_console()
}
