//! The `rwxview` program.

fn main() -> std::process::ExitCode {
    rwxview::run()
}
