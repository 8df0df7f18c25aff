//! The difference between two states of a world, as bytes that can be appended to a file. Its size
//! follows the change, not the world.

use std::collections::BTreeSet;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::error::At;
use super::records::{
    AnyTilingRecord, CatalogRecord, EntityRecords, GameMemoryRecord, IntoEntity, MapSettings,
    ObjectRecord, TilesetRecord, TilingRecord, ValueConflictRecord, WorldParts, add_entities,
    plane_key, plane_with_key, tileset_records, tilesets_of, value_check,
};
use super::{Cause, VERSION, version_1};
use crate::grid::{Cell, CellRect};
use crate::storage::{
    ChunkEdge, Packed, Paint, Plane, ReadError, compress, decompress, has_checksum,
};
use crate::world::{Catalog, EntityId, Map, PlaneId, Tilesets, World};

/// Cells that are not all alike are listed in squares of at most this side.
const PATCH_SIDE: u32 = 256;
const MAX_ENTRY_BYTES: usize = 1 << 31;

#[derive(Serialize, Deserialize)]
struct JournalEntry<T = TilingRecord, O = ObjectRecord> {
    /// Absent in version 1.
    version: Option<u32>,
    catalog: Option<CatalogRecord>,
    game_memory: Option<GameMemoryRecord>,
    tilesets: Option<Vec<TilesetRecord>>,
    conflicts: Option<Vec<ValueConflictRecord>>,
    maps: Vec<MapChange<T, O>>,
}

/// Read first, as it says how to read the rest.
#[derive(Deserialize)]
struct Versioned {
    version: Option<u32>,
}

#[derive(Serialize, Deserialize)]
enum MapChange<T, O> {
    /// With its index before.
    Same(usize),
    Changed(Box<Changes<T, O>>),
}

#[derive(Serialize, Deserialize)]
struct Changes<T = TilingRecord, O = ObjectRecord> {
    /// The map whose cells and entities it starts with, if any.
    from: Option<usize>,
    settings: MapSettings<T>,
    chunk_edge: u32,
    planes: Vec<(String, Vec<Patch>)>,
    removed: Vec<u64>,
    added: EntityRecords<O>,
}

/// Left, top, right and bottom, and what is there.
#[derive(Serialize, Deserialize)]
struct Patch([u32; 4], JournalValues);

#[derive(Serialize, Deserialize)]
enum JournalValues {
    Same(u32),
    /// Packed, in base64.
    Each(String),
}

/// With its length and checksum before it, so that one which a crash cut short is told from a whole one.
pub fn entry(before: &World, after: &World) -> Result<Vec<u8>, Cause> {
    let catalog = &after.catalog;
    let maps = after.maps().enumerate().map(|(index, map)| {
        let is_kin = |old: &Map| {
            (old.key, old.size(), old.chunk_edge()) == (map.key, map.size(), map.chunk_edge())
        };
        // A map is nearly always where it was.
        let from = before
            .maps()
            .nth(index)
            .filter(|old| is_kin(old))
            .map(|_| index)
            .or_else(|| before.maps().position(is_kin));
        match from {
            Some(from) if std::ptr::eq(before.map(from), map) => Ok(MapChange::Same(from)),
            _ => changes(from.map(|from| (from, before.map(from))), map, catalog)
                .map(|changes| MapChange::Changed(changes.into())),
        }
    });
    let entry = JournalEntry {
        version: Some(VERSION),
        catalog: (before.catalog != *catalog).then(|| CatalogRecord::of(catalog)),
        game_memory: (before.game_memory != after.game_memory)
            .then(|| GameMemoryRecord::of(&after.game_memory, catalog)),
        tilesets: (before.tilesets() != after.tilesets()).then(|| tileset_records(after)),
        conflicts: (before.conflicts != after.conflicts)
            .then(|| after.conflicts.iter().map(ValueConflictRecord::of).collect()),
        maps: maps.collect::<Result<_, ReadError>>()?,
    };
    let bytes = compress(&serde_json::to_vec(&entry).map_err(std::io::Error::from)?);
    Ok([&(bytes.len() as u32).to_le_bytes()[..], &crc32fast::hash(&bytes).to_le_bytes(), &bytes]
        .concat())
}

fn changes(
    from: Option<(usize, &Map)>,
    map: &Map,
    catalog: &Catalog,
) -> Result<Changes, ReadError> {
    let blank = map.emptied(map.grid());
    let old = from.map_or(&blank, |(_, old)| old);
    let mut planes = Vec::new();
    for id in map.planes(catalog) {
        let mut patches = Vec::new();
        map.plane(id)
            .changes_since(old.plane(id))
            .into_iter()
            .try_for_each(|cells| add_patches(map.plane(id), cells, &mut patches))?;
        planes.extend((!patches.is_empty()).then(|| (plane_key(id, catalog), patches)));
    }
    Ok(Changes {
        from: from.map(|(index, _)| index),
        settings: MapSettings::of(map, catalog),
        chunk_edge: map.chunk_edge().cells(),
        planes,
        removed: old.entities.not_in(&map.entities).map(|entity| entity.id.0).collect(),
        added: EntityRecords::of(&Vec::from_iter(map.entities.not_in(&old.entities)), catalog),
    })
}

fn add_patches(plane: &Plane, cells: CellRect, patches: &mut Vec<Patch>) -> Result<(), ReadError> {
    let (CellRect { x, y }, half) = (cells.clone(), |range: &std::ops::Range<u32>| {
        range.start + (range.len() as u32).next_power_of_two() / 2
    });
    let values = match plane.uniform_over(&cells) {
        Some(value) => JournalValues::Same(value),
        None if x.len().max(y.len()) <= PATCH_SIDE as usize => JournalValues::Each(
            BASE64_STANDARD.encode(Packed::new(&plane.values_in(&cells)?).to_bytes()),
        ),
        None => {
            let halves = if x.len() > y.len() {
                [x.start..half(&x), half(&x)..x.end].map(|x| CellRect { x, y: y.clone() })
            } else {
                [y.start..half(&y), half(&y)..y.end].map(|y| CellRect { x: x.clone(), y })
            };
            return halves.into_iter().try_for_each(|half| add_patches(plane, half, patches));
        }
    };
    patches.push(Patch([x.start, y.start, x.end, y.end], values));
    Ok(())
}

/// Applies each whole entry in turn. What follows one that is not whole is left out.
pub fn replay(mut world: World, mut journal: &[u8]) -> Result<World, Cause> {
    let mut narrowed = BTreeSet::new();
    while let Some((&[a, b, c, d, e, f, g, h], rest)) = journal.split_first_chunk::<8>()
        && let Some((bytes, rest)) =
            rest.split_at_checked(u32::from_le_bytes([a, b, c, d]) as usize)
        && !bytes.is_empty()
        && has_checksum(bytes, u32::from_le_bytes([e, f, g, h]))
    {
        let text = decompress(bytes, MAX_ENTRY_BYTES).ok_or_else(damaged)?;
        let next = match serde_json::from_slice::<Versioned>(&text).at("the journal")?.version {
            None => apply::<version_1::TilingRecord, version_1::ObjectRecord>(&world, &text),
            Some(newer) if newer > VERSION => Err(Cause::Newer(newer.into())),
            Some(_) => apply::<TilingRecord, ObjectRecord>(&world, &text),
        }?;
        narrowed.extend(
            next.catalog
                .planes()
                .filter(|&id| !world.catalog.scale(id).is_within(&next.catalog.scale(id))),
        );
        (world, journal) = (next, rest);
    }
    world.spell_maps_exactly();
    check_consistency(&world, &narrowed).map(|()| world)
}

fn damaged() -> Cause {
    Cause::Damaged("the journal".into())
}

/// What is recovered must open again once it is saved. Only the planes whose scale has `narrowed` are read.
fn check_consistency(world: &World, narrowed: &BTreeSet<PlaneId>) -> Result<(), Cause> {
    let catalog = &world.catalog;
    let rebuilt = WorldParts::of(world).into_world(world.maps().collect(), |map: &Map, _, _| {
        for id in catalog.planes().filter(|id| narrowed.contains(id)) {
            map.plane(id)
                .tally(&map.all_cells())?
                .into_keys()
                .try_for_each(value_check(catalog, id))
                .at("the journal")?;
        }
        let (mut copy, entities) = (map.emptied(map.grid()), Vec::from_iter(map.entities.iter()));
        add_entities(&mut copy, EntityRecords::of(&entities, catalog).into_model(catalog)?)
            .map(|()| copy)
    });
    rebuilt.map(drop)
}

fn apply<T, O>(before: &World, text: &[u8]) -> Result<World, Cause>
where
    T: AnyTilingRecord + DeserializeOwned,
    O: IntoEntity + DeserializeOwned,
{
    let JournalEntry::<T, O> { version, catalog, game_memory, tilesets, conflicts, maps } =
        serde_json::from_slice(text).at("the journal")?;
    let mut tilesets = tilesets.map_or_else(|| Ok(before.tilesets().clone()), tilesets_of)?;
    let catalog =
        catalog.map_or(Ok(before.catalog.clone()), |record| record.into_model().map(Arc::new))?;
    let game = game_memory
        .map_or(Ok((*before.game_memory).clone()), |record| record.into_model(&catalog))?;

    let old = |index| before.maps().nth(index).ok_or_else(damaged);
    let maps = maps.into_iter().map(|change| match change {
        MapChange::Same(index) => old(index).cloned(),
        MapChange::Changed(changes) => {
            changed(changes.from.map(old).transpose()?, *changes, &catalog, &mut tilesets)
        }
    });
    let mut maps = maps.collect::<Result<Vec<_>, _>>()?.into_iter();
    if version.is_none() {
        // Version 1 had only the tilesets that its maps listed.
        tilesets = Tilesets::default();
    }
    let mut world = World::with_tilesets(catalog, game, tilesets, maps.next().ok_or_else(damaged)?);
    for map in maps {
        world.add_map(map);
    }
    world.conflicts = conflicts.map_or(before.conflicts.clone(), |records| {
        Arc::new(records.into_iter().map(ValueConflictRecord::into_model).collect())
    });
    world.source.clone_from(&before.source);
    Ok(world)
}

fn changed<T: AnyTilingRecord, O: IntoEntity>(
    old: Option<&Map>,
    Changes { settings, chunk_edge, planes, removed, added, .. }: Changes<T, O>,
    catalog: &Catalog,
    tilesets: &mut Tilesets,
) -> Result<Map, Cause> {
    let mut map = settings.into_blank_map(
        catalog,
        tilesets,
        ChunkEdge::new(chunk_edge).ok_or_else(damaged)?,
    )?;
    if let Some(old) = old {
        ((old.size(), old.chunk_edge()) == (map.size(), map.chunk_edge()))
            .then_some(())
            .ok_or_else(damaged)?;
        BTreeSet::from_iter(map.planes(catalog))
            .into_iter()
            .for_each(|id| map.set_plane(id, old.plane(id).clone()));
        (map.key, map.entities) = (old.key, old.entities.clone());
        let reach =
            old.tiling.as_ref().filter(|_| map.tiling.is_some()).map(|tiling| tiling.object_reach);
        reach.into_iter().for_each(|reach| map.tiling_mut().object_reach = reach);
    }
    for (key, patches) in planes {
        let id = plane_with_key(&key, catalog).at("the journal")?;
        patches
            .into_iter()
            .try_for_each(|patch| patch.apply(map.plane_mut(id), value_check(catalog, id)))?;
    }
    removed.into_iter().for_each(|id| _ = map.entities.remove(EntityId(id)));
    add_entities(&mut map, added.into_model(catalog)?).map(|()| map)
}

impl Patch {
    fn apply(
        self,
        plane: &mut Plane,
        check: impl Fn(u32) -> Result<(), String>,
    ) -> Result<(), Cause> {
        let Self([left, top, right, bottom], values) = self;
        let cells = CellRect { x: left..right, y: top..bottom };
        if left >= right
            || top >= bottom
            || !plane.size().contains(Cell::new(right - 1, bottom - 1))
        {
            return Err(damaged());
        }
        match values {
            JournalValues::Same(value) => {
                check(value).at("the journal")?;
                Ok(plane.paint(&cells.into(), Paint::Set(value))?)
            }
            JournalValues::Each(text) => {
                let bytes = BASE64_STANDARD.decode(text).at("the journal")?;
                let packed =
                    Packed::from_bytes(&bytes, cells.area() as usize).ok_or_else(damaged)?;
                packed.values().try_for_each(check).at("the journal")?;
                Ok(plane.paint_from(&cells.into(), &plane.clone(), |_, Cell { x, y }, _| {
                    Ok(packed.get(((y - top) * (right - left) + x - left) as usize))
                })?)
            }
        }
    }
}
