//! What `render` and `convert` share: each model becomes a job that makes one file.
//!
//! A subcommand finds its [`Destination`], chooses a format, calls [`plan`], and hands the jobs to a [`Runner`].

mod destination;
mod plan;
mod runner;

pub use destination::{Destination, OutputArgs, unknown_extension};
pub use plan::{plan, refuse_named_inputs};
pub use runner::{OutputFile, Runner};
