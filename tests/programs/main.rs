//! Tests of the command line and of the window.

mod canvas;
mod catalog;
mod commands;
mod desk;
mod files;
mod panels;
#[cfg(target_os = "linux")]
mod real_window;
mod toolset;
