//! New maps: filled with one terrain, traced from a picture, or grown from a seed.

mod climate;
mod colours;
mod cover;
mod dense_grid;
mod drainage;
mod fair_deposits;
mod heightmap;
mod landscape;
mod populate;
mod random;
mod recipe;
mod reroll;
mod skirmish;
mod terrain_picture;
mod test_island;
mod tracing;

use std::sync::Arc;

pub use colours::{Legend, MainColour, main_colours};
pub use fair_deposits::lay_fair_deposits;
pub use heightmap::{Grey, HeightPicture, Heightmap};
pub use populate::Population;
pub use recipe::{Climate, Fairness, Landform, Players, Preset, Recipe};
pub use reroll::{reroll_land, scatter_deposits};
pub use test_island::test_island;
pub use tracing::{Lay, Spread, Tracing};

use crate::grid::{Grid, OddWrap};
use crate::ram::grouped;
use crate::storage::{ChunkEdge, Plane, ReadError};
use crate::world::{
    AutoTileTarget, Catalog, Code, GameMemory, Layer, LayerId, LayoutChoice, MAX_TILE_SIDE, Map,
    MapType, PlaneId, Refusal, Tileset, Tiling, World,
};

/// What a new map's terrain is.
#[derive(Clone, Debug, PartialEq)]
pub enum Ground {
    Uniform(Code),
    Traced(Tracing),
    /// Unless it suggests terrain, the map has the mildest all over.
    Heights(Heightmap),
    /// A map for players has no population but their cities.
    Generated(Recipe, Population),
    /// None: it is a room map.
    Rooms,
    /// None, or the first that its auto-tile sets draw. It has an empty tile layer.
    Tiles(TileLevel),
}

/// What a map of the designer's own tiles starts with.
#[derive(Clone, Debug, PartialEq)]
pub struct TileLevel {
    pub tilesets: Vec<Arc<Tileset>>,
    /// A cell's width and height in pixels.
    pub cell: [u32; 2],
    /// The map is filled with the first terrain that the tilesets draw, if they draw any.
    pub is_filled: bool,
}

impl TileLevel {
    fn add_to(&self, map: &mut Map) -> Result<(), NewWorldError> {
        let cell = self.cell.map(|side| side.clamp(1, MAX_TILE_SIDE));
        map.tiling = Some(Tiling::new(map.projection, cell).into());
        for tileset in &self.tilesets {
            map.list_tileset(tileset.clone())??;
        }
        let ground = Layer {
            name: "Ground".into(),
            number: 1,
            ..Layer::new(LayerId::Plane(PlaneId::Tiles(Code(1))))
        };
        map.layers = vec![ground].into();
        Ok(())
    }

    /// Adds the kinds that its sets draw, and a layer for the terrain.
    fn lay_terrain(&self, world: &mut World) -> Result<(), NewWorldError> {
        for tileset in &self.tilesets {
            world.add_kinds_drawn_by(tileset)?;
        }
        let mut sets = self.tilesets.iter().flat_map(|tileset| &tileset.auto_tile_sets);
        let drawing =
            sets.find(|set| set.usage.is_some_and(|usage| usage.target == AutoTileTarget::Terrain));
        let catalog = world.catalog.clone();
        let Some(first) =
            drawing.and_then(|set| catalog.terrains.by_name(&set.terrains.first()?.name))
        else {
            return Ok(());
        };
        let map = world.map_mut(0);
        if self.is_filled {
            let terrain = Plane::filled(map.size(), map.chunk_edge(), first.code.0);
            map.set_plane(PlaneId::Terrain, terrain);
        }
        map.layers.edit(|layers| {
            layers[0].name = "Tiles".into();
            layers.insert(0, Layer::new(LayerId::TERRAIN));
        });
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NewWorldError {
    #[error(transparent)]
    Wrap(#[from] OddWrap),
    #[error("{} {what} do not fit; there was room for {}", grouped(*wanted), grouped(*placed))]
    NoRoom { wanted: u64, placed: u64, what: &'static str },
    #[error("that many do not fit: a map holds at most 1,000,000 structures and units")]
    TooMany,
    #[error("a fair map has 2 to 8 players, and at most 1,048,576 cells")]
    BeyondFairMaps,
    #[error("{}", skirmish::why_not_symmetric(*.0, *.1))]
    NoSymmetry(u8, Grid),
    #[error("the catalog has no {0}")]
    Lacks(&'static str),
    #[error(
        "there is no room for {0} fair starts; try a larger map, more land, fewer mountains or fewer players"
    )]
    Cramped(usize),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl Ground {
    /// How many owners the catalog must have for it.
    pub fn players(&self) -> usize {
        let Self::Generated(Recipe { players: Some(players), .. }, _) = self else { return 0 };
        players.count.into()
    }

    /// The most that a map's ground will rise to.
    pub fn highest_level(&self, grid: Grid) -> u8 {
        match self {
            Self::Heights(heightmap) => heightmap.range[0].max(heightmap.range[1]),
            Self::Generated(recipe, _) => landscape::highest_level(grid, *recipe),
            Self::Uniform(_) | Self::Rooms | Self::Tiles(_) | Self::Traced(_) => 0,
        }
    }
}

/// A world with one map.
pub fn new_world(
    mut catalog: Arc<Catalog>,
    grid: Grid,
    ground: &Ground,
) -> Result<World, NewWorldError> {
    let mut map = Map::new("Map", grid.check_wrap()?, ChunkEdge::default());
    let edge = map.chunk_edge();
    match ground {
        Ground::Uniform(code) => {
            map.set_plane(PlaneId::Terrain, Plane::filled(grid.size, edge, code.0))
        }
        Ground::Tiles(level) => {
            map.projection = map.projection.with_cell_size(level.cell);
            level.add_to(&mut map)?;
            let game_memory =
                GameMemory { layout: LayoutChoice::Fitted, ..GameMemory::classic(&catalog) };
            let mut world = World::new(catalog, game_memory, map);
            level.lay_terrain(&mut world)?;
            return Ok(world);
        }
        Ground::Rooms => map.map_type = MapType::Rooms,
        Ground::Traced(tracing) => {
            map.set_plane(PlaneId::Terrain, tracing.terrain(&catalog, grid, edge)?)
        }
        Ground::Generated(recipe @ Recipe { players: Some(players), .. }, _) => {
            Arc::make_mut(&mut catalog).ensure_owners(players.count.into());
            map = skirmish::skirmish(&map, &catalog, *recipe, *players)?;
        }
        Ground::Generated(recipe, population) => {
            let heights = landscape::shape(&mut map, &catalog, *recipe)?;
            populate::populate(&mut map, &catalog, *population, recipe.seed)?;
            if let Some(heights) = heights {
                landscape::raise(&mut map, &catalog, heights)?;
            }
        }
        Ground::Heights(heightmap) => {
            map.set_plane(
                PlaneId::Terrain,
                Plane::filled(grid.size, edge, catalog.mildest_terrain().0),
            );
            heightmap.apply(&mut map, &catalog)?;
        }
    }
    map.layers = map.starting_layers(&catalog);
    let mut game_memory = GameMemory::classic(&catalog);
    game_memory.add_optional_fields(&catalog, &map);
    Ok(World::new(catalog, game_memory, map))
}
