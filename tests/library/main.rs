//! Tests of everything below the command line and the window.

mod bad_files;
mod brushes;
mod cases;
mod drawing;
mod formats;
mod generating;
mod geometry;
mod kinds;
mod layering;
mod memory;
mod own_art;
mod planes;
mod ram;
mod rules;
mod selecting;
mod stamps;
mod studio;
mod symmetry;
mod tools;
mod tracing;
mod walking;
mod whole_map;
