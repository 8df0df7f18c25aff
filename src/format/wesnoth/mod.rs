//! Battle for Wesnoth's `.map` files, both ways. See `docs/hexagons.md`.

mod codes;
mod export;
mod import;

pub use export::{export, obstacle};
pub(super) use import::read;

use crate::grid::{HexTop, Hexagon, Projection};

/// The property of a terrain that has its code, and of a structure that has its overlay.
const CODE: &str = "wesnoth";

/// With the border that a file has round the game's cells.
const PROJECTION: Projection =
    Projection::Hexagonal { hexagon: Hexagon::regular(HexTop::Flat), is_even: true };
