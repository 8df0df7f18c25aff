//! Tilewright: one map model in three projections, with its files, its pictures and its editor.
//!
//! Without default features it opens worlds and Tiled maps, reads cells, converts pixels and walks.
//! The features `draw`, `http`, `editing` and `schema` add the rest. `ARCHITECTURE.md` lists the modules
//! by level.
//!
//! A game opens a world, reads its cells, picks one on screen and finds a path like this:
//!
//! ```
//! use tilewright::grid::{Cell, Direction};
//! use tilewright::walk::{Walking, Way};
//!
//! let world = tilewright::format::open("sample_maps/wardens-cross.json")?;
//! let (catalog, map, cell) = (&world.catalog, world.map(0), Cell::new(10, 10));
//! let terrain = catalog.terrains.name_of(map.terrain(cell)?);
//! let east = map.grid().neighbour(cell, Direction::E);
//! let standing: Vec<_> = map.entities.at(cell.into()).map(|entity| entity.describe(catalog)).collect();
//! let pixel = map.projection.array_to_world(cell.into());
//! let picked = map.grid().cell(map.projection.world_to_array(pixel));
//! let way = Walking::new(catalog, map).shortest(cell, Cell::new(9, 12))?;
//!
//! println!("{terrain}, with {standing:?}");
//! assert_eq!((east, picked), (Some(Cell::new(11, 10)), Some(cell)));
//! assert!(matches!(way, Way::Path(cells) if cells[0] == cell));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Those pixels are the map's at 100% zoom. [`grid::Viewport`] adds a camera that pans and zooms.

// These panic when the stream is closed or full.
#![deny(clippy::print_stdout, clippy::print_stderr)]
// Readers and writers share their files, and the full build reports what neither uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "editing")]
pub mod analysis;
#[cfg(feature = "draw")]
pub mod art;
#[cfg(feature = "draw")]
pub mod auto_tile;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "editing")]
pub mod document;
#[cfg(feature = "editing")]
pub mod edit;
pub mod format;
#[cfg(feature = "editing")]
pub mod generate;
pub mod grid;
#[cfg(feature = "gui")]
pub mod gui;
#[cfg(feature = "editing")]
pub mod ram;
#[cfg(feature = "draw")]
pub mod render;
pub mod storage;
#[cfg(feature = "editing")]
pub mod tools;
pub mod walk;
pub mod world;
