//! Tilewright: one map model in three projections, with its files, its pictures and its editor.
//!
//! Without default features this is a library with no window. `ARCHITECTURE.md` lists the modules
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
