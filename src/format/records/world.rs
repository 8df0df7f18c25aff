//! What both formats say about a world apart from its maps, and putting the two together.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{CatalogRecord, GameMemoryRecord, TilesetRecord, ValueConflictRecord, each};
use crate::format::Cause;
use crate::format::error::At;
use crate::world::{Catalog, MAX_MAPS, Map, Refusal, Tilesets, World};

pub struct WorldParts {
    pub catalog: CatalogRecord,
    pub game_memory: GameMemoryRecord,
    pub tilesets: Vec<TilesetRecord>,
    pub conflicts: Vec<ValueConflictRecord>,
}

pub fn tileset_records(world: &World) -> Vec<TilesetRecord> {
    world.tilesets().iter().map(|tileset| TilesetRecord::of(tileset)).collect()
}

pub fn tilesets_of(records: Vec<TilesetRecord>) -> Result<Tilesets, Cause> {
    let mut tilesets = Tilesets::default();
    each("tilesets", records, |record| {
        let tileset = record.into_model()?;
        if tilesets.get(tileset.id).is_some() {
            return Err(Cause::invalid("id", "it is used twice"));
        }
        tilesets.add(tileset);
        Ok(())
    })?;
    Ok(tilesets)
}

impl WorldParts {
    pub fn of(world: &World) -> Self {
        Self {
            catalog: CatalogRecord::of(&world.catalog),
            game_memory: GameMemoryRecord::of(&world.game_memory, &world.catalog),
            tilesets: tileset_records(world),
            conflicts: world.conflicts.iter().map(ValueConflictRecord::of).collect(),
        }
    }

    pub fn into_world<M>(
        self,
        maps: Vec<M>,
        mut map: impl FnMut(M, &Arc<Catalog>, &mut Tilesets) -> Result<Map, Cause>,
    ) -> Result<World, Cause> {
        (maps.len() <= MAX_MAPS).then_some(()).ok_or(Refusal::WorldFull).at("maps")?;
        let catalog = Arc::new(self.catalog.into_model()?);
        let game_memory = self.game_memory.into_model(&catalog)?;
        let mut tilesets = tilesets_of(self.tilesets)?;
        let mut maps =
            each("maps", maps, |record| map(record, &catalog, &mut tilesets))?.into_iter();
        let first = maps.next().ok_or("a world has at least one map").at("maps")?;
        let mut world = World::with_tilesets(catalog, game_memory, tilesets, first);
        let mut names = FxHashSet::from_iter([world.map(0).name.clone()]);
        for map in maps {
            if !names.insert(map.name.clone()) {
                return Err(Cause::invalid(
                    "maps",
                    format!("the name {:?} is used twice", map.name),
                ));
            }
            world.add_map(map);
        }
        world.conflicts =
            Arc::new(self.conflicts.into_iter().map(ValueConflictRecord::into_model).collect());
        world.spell_maps_exactly();
        Ok(world)
    }
}
