//! New maps: filled with one terrain, or traced from a picture.

mod colours;
mod tracing;

use std::sync::Arc;

pub use colours::{Legend, MainColour, main_colours};
pub use tracing::{Lay, Tracing};

use crate::grid::{Grid, OddHeightWrap};
use crate::storage::{ChunkEdge, Plane};
use crate::world::{Catalog, Code, GameMemory, Map, PlaneId, World};

/// What a new map's terrain is.
#[derive(Clone, Debug)]
pub enum Ground {
    Uniform(Code),
    Traced(Tracing),
}

/// A world with one map and nothing on it but terrain.
pub fn new_world(
    catalog: Arc<Catalog>,
    grid: Grid,
    ground: &Ground,
) -> Result<World, OddHeightWrap> {
    let mut map = Map::new("Map", grid.check_wrap()?, ChunkEdge::default());
    let terrain = match ground {
        Ground::Uniform(code) => Plane::filled(grid.size, map.chunk_edge(), code.0),
        Ground::Traced(tracing) => tracing.terrain(grid, map.chunk_edge()),
    };
    map.set_plane(PlaneId::Terrain, terrain);
    let game_memory = GameMemory::classic(&catalog);
    Ok(World::new(catalog, game_memory, map))
}
