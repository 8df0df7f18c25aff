//! A world without its cells and entities, as JSON.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::format::Cause;
use crate::format::error::At;
use crate::format::records::{
    CatalogRecord, GameMemoryRecord, MapSettings, TilesetRecord, WorldParts,
};
use crate::storage::ChunkEdge;
use crate::world::{Catalog, Map, World};

#[derive(Deserialize)]
struct WorldOutline {
    catalog: CatalogRecord,
    game_memory: GameMemoryRecord,
    tilesets: Vec<TilesetRecord>,
    maps: Vec<MapSettings>,
}

pub fn of_map(map: &Map, catalog: &Catalog) -> Value {
    let mut settled = map.clone();
    settled.conflicts = Default::default();
    let mut outline = json!(MapSettings::in_full(&settled, catalog));
    // Or it could not be told from a map that has lost them all.
    if outline.get("layers").is_none() {
        outline["layers"] = json!({});
    }
    outline
}

pub fn of(world: &World) -> Value {
    let WorldParts { catalog, game_memory, tilesets, .. } = WorldParts::of(world);
    let maps = Value::from_iter(world.maps().map(|map| of_map(map, &world.catalog)));
    let mut catalog = json!(catalog);
    // A file leaves these out while they are empty, and both branches may add to them.
    for list in ["regions", "movements"] {
        if catalog.get(list).is_none() {
            catalog[list] = json!([]);
        }
    }
    json!({ "catalog": catalog, "game_memory": game_memory, "tilesets": tilesets, "maps": maps })
}

/// `fill` is given each map with its index, and gives it its cells and entities.
pub fn assemble(
    outline: &Value,
    mut fill: impl FnMut(usize, Map, &Catalog) -> Result<Map, Cause>,
) -> Result<World, Cause> {
    let WorldOutline { catalog, game_memory, tilesets, maps } =
        WorldOutline::deserialize(outline).at("the world")?;
    let parts = WorldParts { catalog, game_memory, tilesets, conflicts: Vec::new() };
    parts.into_world(maps.into_iter().enumerate().collect(), |(index, map), catalog, tilesets| {
        fill(index, map.into_blank_map(catalog, tilesets, ChunkEdge::default())?, catalog)
    })
}
