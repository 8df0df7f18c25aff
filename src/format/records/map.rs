//! What both formats say about a map apart from its cells, and the assembly of a world.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{CatalogRecord, GameMemoryRecord, PropertyRecords, choice, each};
use crate::format::Cause;
use crate::format::error::At;
use crate::grid::{Grid, Size};
use crate::storage::ChunkEdge;
use crate::world::{Catalog, Code, Map, World};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MapSettings {
    pub name: String,
    pub width: u64,
    pub height: u64,
    pub projection: String,
    pub wrap: String,
    pub stacking: String,
    pub properties: PropertyRecords,
}

impl MapSettings {
    pub fn of(map: &Map) -> Self {
        Self {
            name: map.name.clone(),
            width: map.size().width().into(),
            height: map.size().height().into(),
            projection: map.projection.to_string(),
            wrap: map.wrap.to_string(),
            stacking: map.stacking.to_string(),
            properties: PropertyRecords::of(&map.properties),
        }
    }

    pub fn into_blank_map(self, edge: ChunkEdge) -> Result<Map, Cause> {
        let grid = Grid {
            size: Size::new(self.width, self.height).at("width and height")?,
            projection: choice(&self.projection, "projection")?,
            wrap: choice(&self.wrap, "wrap")?,
        };
        let mut map = Map::new(self.name, grid, edge);
        map.stacking = choice(&self.stacking, "stacking")?;
        map.properties = self.properties.into_model();
        Ok(map)
    }
}

pub fn check_terrain(catalog: &Catalog, code: u32) -> Result<(), String> {
    let known = Code(code) == Code::NONE || catalog.terrains.by_code(Code(code)).is_some();
    if known { Ok(()) } else { Err(format!("the catalog has no terrain with the code {code}")) }
}

pub fn world_of<M>(
    catalog: CatalogRecord,
    game_memory: GameMemoryRecord,
    maps: Vec<M>,
    map: impl Fn(M, &Arc<Catalog>) -> Result<Map, Cause>,
) -> Result<World, Cause> {
    let catalog = Arc::new(catalog.into_model()?);
    let game_memory = game_memory.into_model(&catalog)?;
    let mut maps = each("maps", maps, |record| map(record, &catalog))?.into_iter();
    let first = maps.next().ok_or("a world has at least one map").at("maps")?;
    let mut world = World::new(catalog, game_memory, first);
    for map in maps {
        if world.maps().any(|other| other.name == map.name) {
            return Err(Cause::invalid("maps", format!("the name {:?} is used twice", map.name)));
        }
        world.add_map(map);
    }
    Ok(world)
}
