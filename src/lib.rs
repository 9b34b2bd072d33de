//! Reads RenderWare scripts (`.rwx`) and XPGL files, says what is wrong with them, and writes them as glTF.
//!
//! With `default-features = false` the crate needs no window or graphics stack.
//!
//! ```
//! let model = rwxview::load("samples/table.rwx")?;
//! for problem in model.problems().list() {
//!     println!("{}: {problem}", problem.code.name());
//! }
//! assert!(model.counts().triangles > 0);
//! let glb = model.to_glb(&rwxview::ExportOptions::default())?;
//! assert!(glb.starts_with(b"glTF"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! What this page lists is the library's whole interface. The hidden modules serve the program, its tests and its
//! benchmarks, and change without notice.

#[cfg(feature = "viewer")]
#[doc(hidden)]
pub mod app;
#[doc(hidden)]
pub mod assets;
#[cfg(feature = "benchmarks")]
#[doc(hidden)]
pub mod benchmarks;
#[cfg(feature = "viewer")]
#[doc(hidden)]
pub mod camera;
#[cfg(feature = "viewer")]
#[doc(hidden)]
pub mod cli;
mod export;
#[doc(hidden)]
pub mod images;
#[doc(hidden)]
pub mod limits;
mod math;
#[doc(hidden)]
pub mod model;
#[cfg(feature = "viewer")]
mod output;
#[cfg(feature = "viewer")]
mod panics;
mod problem;
pub mod progress;
#[cfg(feature = "viewer")]
#[doc(hidden)]
pub mod render;
#[doc(hidden)]
pub mod rwx;
#[doc(hidden)]
pub mod scene;
#[doc(hidden)]
pub mod seq;
#[doc(hidden)]
pub mod source;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod tree;
#[doc(hidden)]
pub mod xpgl;

#[doc(inline)]
pub use {
    assets::{Loader, Options, Password, load},
    export::{ExportError, ExportNote, ExportOptions},
    math::Bounds,
    model::Model,
    problem::{Certainty, Code, Fix, Place, Problem, Problems, RelatedPlace, Severity, TextEdit},
    scene::Moment,
    seq::Sequence,
    text::Encoding,
    tree::Counts,
};
