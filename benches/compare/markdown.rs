//! Prints tables in Markdown.

use std::time::Duration;

pub fn print_header(columns: &[&str]) {
    println!();
    print_row(columns);
    println!("|{}", "---|".repeat(columns.len()));
}

pub fn print_row(cells: &[&str]) {
    println!("| {} |", cells.join(" | "));
}

/// A time to two or three significant digits.
pub fn time(duration: Duration) -> String {
    let seconds = duration.as_secs_f64();
    match seconds {
        1.0.. => format!("{seconds:.2} s"),
        0.01.. => format!("{:.0} ms", seconds * 1e3),
        0.001.. => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{:.0} µs", seconds * 1e6),
    }
}

pub fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}

pub fn ratio(value: f64) -> String {
    format!("{value:.1}×")
}

/// Three cells: our time, the peer's time if it read the whole model, and how many times faster we are.
pub fn comparison(ours: Duration, theirs: Option<Duration>) -> String {
    let cells = match theirs {
        Some(theirs) => [
            time(ours),
            time(theirs),
            ratio(theirs.div_duration_f64(ours)),
        ],
        None => [time(ours), "not read whole".to_owned(), String::new()],
    };
    cells.join(" | ")
}
