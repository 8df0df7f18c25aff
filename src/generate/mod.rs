//! New maps: filled with one terrain, traced from a picture, or grown from a seed.

mod colours;
mod landscape;
mod noise;
mod populate;
mod tracing;

use std::sync::Arc;

pub use colours::{Legend, MainColour, main_colours};
pub use landscape::Recipe;
pub use noise::scramble;
pub use populate::Population;
pub use tracing::{Lay, Spread, Tracing};

use crate::grid::{Grid, OddWrap};
use crate::ram::grouped;
use crate::storage::{ChunkEdge, Plane, ReadError};
use crate::world::{Catalog, Code, GameMemory, Map, MapType, PlaneId, World};

/// What a new map's terrain is.
#[derive(Clone, Debug, PartialEq)]
pub enum Ground {
    Uniform(Code),
    Traced(Tracing),
    Generated(Recipe, Population),
    /// None: it is a room map.
    Rooms,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NewWorldError {
    #[error(transparent)]
    Wrap(#[from] OddWrap),
    #[error("{} {what} do not fit; there was room for {}", grouped(*wanted), grouped(*placed))]
    NoRoom { wanted: u64, placed: u64, what: &'static str },
    #[error("that many do not fit: a map holds at most 1,000,000 structures and units")]
    TooMany,
    #[error(transparent)]
    Read(#[from] ReadError),
}

/// A world with one map.
pub fn new_world(
    catalog: Arc<Catalog>,
    grid: Grid,
    ground: &Ground,
) -> Result<World, NewWorldError> {
    let mut map = Map::new("Map", grid.check_wrap()?, ChunkEdge::default());
    let edge = map.chunk_edge();
    match ground {
        Ground::Uniform(code) => {
            map.set_plane(PlaneId::Terrain, Plane::filled(grid.size, edge, code.0))
        }
        Ground::Rooms => map.map_type = MapType::Rooms,
        Ground::Traced(tracing) => map.set_plane(PlaneId::Terrain, tracing.terrain(grid, edge)?),
        Ground::Generated(recipe, population) => {
            landscape::shape(&mut map, &catalog, *recipe)?;
            populate::populate(&mut map, &catalog, *population, recipe.seed)?;
        }
    }
    map.layers = map.starting_layers(&catalog);
    let game_memory = GameMemory::classic(&catalog);
    Ok(World::new(catalog, game_memory, map))
}
