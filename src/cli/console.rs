//! Standard output and standard error.

use crate::text::printable;
use annotate_snippets::Renderer;
use anstream::{AutoStream, ColorChoice};
use anyhow::Context;
use std::io::{self, Write};

/// Standard output, whose reader may go away early, as `head` does.
pub struct Stdout {
    has_colors: bool,
    is_closed: bool,
}

impl Stdout {
    /// Passes all bytes on as they are.
    pub fn plain() -> Stdout {
        Stdout {
            has_colors: false,
            is_closed: false,
        }
    }

    /// Shows colours if it is a terminal, unless the environment says otherwise.
    pub fn with_colors_if_wanted() -> Stdout {
        Stdout {
            has_colors: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            is_closed: false,
        }
    }

    /// The renderer whose diagnostics suit this stream.
    pub fn diagnostic_renderer(&self) -> Renderer {
        if self.has_colors {
            Renderer::styled()
        } else {
            Renderer::plain()
        }
    }

    /// Whether the reader has gone away.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Writes and flushes. A closed pipe is no error: the bytes are dropped, and the caller decides what it means.
    pub fn write(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        if self.is_closed {
            return Ok(());
        }
        let written = if self.has_colors {
            write_and_flush(anstream::stdout(), bytes)
        } else {
            write_and_flush(io::stdout(), bytes)
        };
        match written {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.is_closed = true;
                Ok(())
            }
            other => other.context("standard output cannot be written"),
        }
    }
}

fn write_and_flush(mut stream: impl Write, bytes: &[u8]) -> io::Result<()> {
    stream.write_all(bytes)?;
    stream.flush()
}

/// Prints an error and its causes on standard error, as one line.
pub fn print_error(error: &anyhow::Error) {
    print_status(&format!("error: {error:#}"));
}

pub fn print_notes(notes: &[String]) {
    for note in notes {
        print_status(&format!("note: {note}"));
    }
}

/// Prints one line on standard error, without the characters that would steer a terminal.
pub fn print_status(line: &str) {
    // There is nowhere to report that this fails.
    _ = writeln!(io::stderr(), "{}", printable(line));
}

/// Prints text of several lines on standard error.
pub fn print_lines(text: &str) {
    for line in text.lines() {
        print_status(line);
    }
}
