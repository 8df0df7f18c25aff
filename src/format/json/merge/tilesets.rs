//! Making the three worlds number their tiles alike, so that equal numbers are equal tiles.

use std::sync::Arc;

use serde_json::Value;

use super::maps::MapPlan;
use super::values::{Path, ValueMerger};
use super::{BASE, OURS, THEIRS, evident};
use crate::storage::ReadError;
use crate::world::{Gid, MapTileset, Tileset, TilesetId, Tiling, World};

/// A tileset that a branch has taken off a map's list.
pub struct Unlisted {
    map: String,
    id: TilesetId,
    /// Whether ours and theirs still list it.
    is_listed: [bool; 2],
    /// A branch has taken it out of the world too.
    is_forgotten: bool,
}

/// Every version of a map comes to list every tileset that any does. Returns those that were put back.
pub fn agree(worlds: &mut [World; 3], plans: &[MapPlan]) -> Result<Vec<Unlisted>, ReadError> {
    keep_additions_apart(worlds);
    agree_on_sizes(worlds)?;
    let known = worlds.each_ref().map(|world| world.tilesets().clone());
    let mut unlisted = Vec::new();
    for (plan, indices) in plans.iter().filter_map(|plan| Some((plan, plan.indices()?))) {
        let tilings =
            [BASE, OURS, THEIRS].map(|side| worlds[side].map(indices[side]).tiling.clone());
        let lists = tilings.each_ref().map(|own| own.as_ref().map_or(&[][..], |own| &own.tilesets));
        let common = common_list(lists);
        for id in lists[BASE].iter().map(|set| set.tileset.id) {
            let is_listed =
                [OURS, THEIRS].map(|side| lists[side].iter().any(|set| set.tileset.id == id));
            let is_forgotten = known.iter().any(|own| own.get(id).is_none());
            let map = plan.name.clone();
            unlisted.extend((is_listed != [true; 2]).then_some(Unlisted {
                map,
                id,
                is_listed,
                is_forgotten,
            }));
        }
        let most =
            |of: fn(&Tiling) -> u32| tilings.iter().flatten().map(|own| of(own)).max().unwrap_or(1);
        for side in (0..3).filter(|&side| tilings[side].is_some()) {
            let world = &mut worlds[side];
            let mut list = common.clone();
            for set in &mut list {
                set.tileset = world.tileset(set.tileset.id).unwrap_or(&set.tileset).clone();
                world.set_tileset(set.tileset.clone());
            }
            let map = world.map_mut(indices[side]);
            map.renumber(list, |_, number| number)?;
            map.tiling_mut().next_layer_number = most(|own| own.next_layer_number);
            map.tiling_mut().next_object_number = most(|own| own.next_object_number);
        }
    }
    Ok(unlisted)
}

/// An imported tileset's id follows from its name, so each branch may have given it to another.
fn keep_additions_apart(worlds: &mut [World; 3]) {
    for theirs in Vec::from_iter(worlds[THEIRS].tilesets().iter().cloned()) {
        let is_another = worlds[OURS].tileset(theirs.id).is_some_and(|ours| !ours.is_like(&theirs));
        if !is_another || worlds[BASE].tileset(theirs.id).is_some() {
            continue;
        }
        let mut id = theirs.id;
        while worlds.iter().any(|world| world.tileset(id).is_some()) {
            id.0 = id.0.wrapping_add(1);
        }
        let (world, renamed) =
            (&mut worlds[THEIRS], Arc::new(Tileset { id, ..Tileset::clone(&theirs) }));
        for map in world.maps_listing(theirs.id) {
            let listed = world.map_mut(map).tiling_mut().tilesets.iter_mut();
            listed
                .filter(|set| set.tileset.id == theirs.id)
                .for_each(|set| set.tileset = renamed.clone());
        }
        world.forget_tileset(theirs.id);
        world.set_tileset(renamed);
    }
}

/// A sheet that one branch has seen grow grows in all.
fn agree_on_sizes(worlds: &mut [World; 3]) -> Result<(), ReadError> {
    for id in Vec::from_iter(worlds[OURS].tilesets().iter().map(|tileset| tileset.id)) {
        let sizes = worlds.each_ref().map(|world| {
            let tileset = world.tileset(id)?;
            Some((tileset.sheet.as_ref()?.size?, tileset.former_columns))
        });
        let Some((size, None)) = evident(sizes).unwrap_or(sizes[OURS].max(sizes[THEIRS])) else {
            continue;
        };
        for (world, own) in worlds.iter_mut().zip(sizes) {
            if own.is_some_and(|own| own != (size, None)) {
                world.resize_sheet(id, size)?;
            }
        }
    }
    Ok(())
}

/// That of a branch that has changed its list, with what the others have and it lacks. Each of those
/// keeps its numbers if they are free.
fn common_list(lists: [&[MapTileset]; 3]) -> Vec<MapTileset> {
    let numbers =
        lists.map(|list| Vec::from_iter(list.iter().map(|set| (set.first, set.tileset.id))));
    let order =
        if numbers[OURS] == numbers[BASE] { [THEIRS, OURS, BASE] } else { [OURS, THEIRS, BASE] };
    let mut common = lists[order[0]].to_vec();
    let end = |set: &MapTileset| set.first.saturating_add(set.tileset.span().max(1));
    for set in order[1..].iter().flat_map(|&side| lists[side]) {
        if let Some(known) = common.iter_mut().find(|known| known.tileset.id == set.tileset.id) {
            known.is_borrowed &= set.is_borrowed;
            continue;
        }
        let is_free = common.iter().all(|other| end(other) <= set.first || end(set) <= other.first);
        let after_all = common.iter().map(end).max().unwrap_or(1).min(Gid::MAX_NUMBER);
        common
            .push(MapTileset { first: if is_free { set.first } else { after_all }, ..set.clone() });
        common.sort_by_key(|set| set.first);
    }
    common
}

/// One that the other branch has painted with is kept, as a conflict.
pub fn drop_the_unused(
    world: &mut World,
    unlisted: Vec<Unlisted>,
    merger: &mut ValueMerger,
) -> Result<(), ReadError> {
    for Unlisted { map: name, id, is_listed, is_forgotten } in unlisted {
        let (Some(index), Some(title)) =
            (world.find_map(&name), world.tileset(id).map(|set| set.title()))
        else {
            continue;
        };
        let map = world.map_mut(index);
        let used = map.used_tiles()?;
        let tiling = map.tiling_mut();
        if used.into_iter().any(|gid| tiling.tileset_of(Gid(gid)).is_some_and(|own| own.id == id)) {
            let path = Path::of_map(&name).member("tilesets").item("id", &id.to_string(), &title);
            let what =
                "one branch removed this tileset and the other painted with it, so it is kept";
            merger.add_conflict(&path, what, is_listed.map(|is| is.then_some(&Value::Bool(true))));
        } else {
            tiling.tilesets.retain(|set| set.tileset.id != id);
            if is_forgotten {
                world.forget_tileset(id);
            }
        }
    }
    Ok(())
}
