//! The bars and panels round the canvas. Each gets what it shows, and returns what was asked for.

pub mod history;
pub mod menu_bar;
pub mod palette;
pub mod problems;
pub mod status_bar;
pub mod toolbar;
