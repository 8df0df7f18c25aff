//! Tilewright: one map model in three projections, with its files, its pictures and its editor.
//!
//! Without default features this is a library with no window. `ARCHITECTURE.md` lists the modules
//! by level.

pub mod analysis;
pub mod art;
#[cfg(feature = "cli")]
pub mod cli;
pub mod document;
pub mod edit;
pub mod format;
pub mod generate;
pub mod grid;
#[cfg(feature = "gui")]
pub mod gui;
pub mod ram;
pub mod render;
pub mod storage;
pub mod tools;
pub mod walk;
pub mod world;
