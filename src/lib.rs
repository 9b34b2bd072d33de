//! Reads RenderWare scripts (`.rwx`) and XPGL files, says what is wrong with them, and writes them as glTF.
//! A glTF, OBJ, COB or RWG model is read as the script that it becomes.
//!
//! With `default-features = false` the crate needs no window or graphics stack.
//!
//! # Checking and exporting
//!
//! [`load`] gives a [`Model`], or the [`Problem`] that prevents one. A [`Loader`] takes [`Options`], and shares
//! images between models.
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
//! # Importing into an engine
//!
//! A model is a tree of [`ModelNode`]s. Each node has some [`Mesh`]es, each mesh has a [`MeshMaterial`], and that may
//! have a [`MeshTexture`]. Space is right-handed with +Y up, and Active Worlds draws one unit as ten metres.
//! `examples/obj.rs` is a whole converter that uses nothing else.
//!
//! ```
//! let model = rwxview::load("samples/cottage.rwx")?;
//! let materials: Vec<_> = model.materials().collect();
//! for node in model.nodes() {
//!     println!("{:?} lies in {:?} at {:?}", node.name(), node.parent(), node.local_matrix());
//!     for mesh in node.meshes() {
//!         println!("{} indices of {:?}", mesh.indices.len(), mesh.topology);
//!         if let Some(texture) = materials[mesh.material].texture {
//!             let pixels = texture.to_rgba(0);
//!             assert_eq!(pixels.len() as u32, 4 * texture.width() * texture.height());
//!         }
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Picking, highlighting and the like serve only the program. The default build still finds code that nothing uses.
#![cfg_attr(not(feature = "viewer"), allow(dead_code, unused_imports))]

mod assets;
mod cursor;
mod export;
mod images;
mod import;
mod limits;
mod math;
mod mend;
mod model;
mod problem;
mod progress;
mod rwx;
mod scene;
mod seq;
mod source;
mod text;
mod tree;
mod xpgl;

#[cfg(feature = "viewer")]
mod app;
#[cfg(feature = "viewer")]
mod camera;
#[cfg(feature = "viewer")]
mod catalog;
#[cfg(feature = "viewer")]
mod cli;
#[cfg(feature = "viewer")]
mod collection;
#[cfg(feature = "viewer")]
mod lsp;
#[cfg(feature = "viewer")]
mod output;
#[cfg(feature = "viewer")]
mod panics;
#[cfg(feature = "viewer")]
mod render;

#[cfg(feature = "benchmarks")]
#[doc(hidden)]
pub mod benchmarks;
#[cfg(fuzzing)]
pub mod fuzzing;

pub use assets::{Loader, Options, Password, load};
pub use export::{ExportError, ExportNote, ExportOptions};
pub use images::AlphaMode;
pub use math::Bounds;
pub use model::{
    ImageId, Mesh, MeshId, MeshMaterial, MeshTexture, MeshVertex, Model, ModelNode, Topology, Wrap,
};
pub use problem::{
    Certainty, Code, Fix, Place, Problem, Problems, RelatedPlace, Severity, TextEdit,
};
pub use scene::Moment;
pub use seq::Sequence;
pub use text::Encoding;
pub use tree::Counts;

/// Runs the `rwxview` program with this process's arguments: a subcommand, or the window.
#[cfg(feature = "viewer")]
pub fn run() -> std::process::ExitCode {
    cli::main()
}

/// Runs the window alone, and shows a failure in a message box. This is `rwxview-window.exe`, which has no console.
#[cfg(feature = "viewer")]
pub fn run_without_console() -> std::process::ExitCode {
    cli::main_without_console()
}
