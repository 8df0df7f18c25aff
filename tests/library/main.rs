//! Tests of everything below the command line and the window.

mod bad_files;
mod cases;
mod drawing;
mod formats;
mod geometry;
mod layering;
mod memory;
mod planes;
mod ram;
mod rules;
mod studio;
mod tools;
mod tracing;
