//! Keeps a bug that one model meets from taking the other models, or the window, with it.

use crate::problem::{Code, Problem};
use crate::text::printable;
use std::panic::{self, AssertUnwindSafe};

/// Runs the work on one model, and turns a panic into that model's error.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Problem> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let literal = payload.downcast_ref::<&str>().copied();
        let cause = printable(formatted.or(literal).unwrap_or("no message"));
        let message = format!("rwxview failed on this file through a bug of its own ({cause})");
        Problem::whole_file(Code::UnreadableFile, message)
    })
}
