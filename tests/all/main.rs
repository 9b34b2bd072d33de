//! All tests from outside the crate, in one binary, since each binary takes long to link.
//!
//! Those that need a graphics adapter, a display, the Khronos validator or real models are marked ignored.
//! `scripts/test` runs them too.

#![cfg(feature = "viewer")]
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod advice;
mod avatars;
mod cob;
mod commands;
mod corpus;
#[cfg(target_os = "linux")]
mod desktop;
mod docs;
mod drivers;
mod export;
mod files;
mod geometry;
mod grammar;
mod images;
mod import;
mod library;
mod limits;
mod lookup;
mod lsp;
mod materials;
mod mending;
mod pictures;
mod properties;
mod rwg;
mod support;
mod turntables;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(target_os = "linux")]
mod window;
mod xpgl;
