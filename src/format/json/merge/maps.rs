//! Which maps the result has, and which versions of each it is made from.

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::cells::differ;
use super::values::{Path, ValueMerger};
use super::{BASE, OURS, THEIRS, outline};
use crate::storage::{Plane, ReadError};
use crate::world::{MapKey, PlaneId, World};

/// A world and one of its maps, by their indices.
type MapVersion = (usize, usize);

pub struct MapPlan {
    pub name: String,
    /// What stands for the base, ours and theirs. A map that is taken whole stands for all three.
    pub sources: [MapVersion; 3],
}

impl MapPlan {
    /// The index of its map in each world, unless it is taken whole.
    pub fn indices(&self) -> Option<[usize; 3]> {
        (self.sources[OURS] != self.sources[THEIRS]).then(|| self.sources.map(|(_, map)| map))
    }
}

fn are_equal(worlds: &[World; 3], versions: [MapVersion; 2]) -> Result<bool, ReadError> {
    let [(a, catalog), (b, other)] =
        versions.map(|(world, map)| (worlds[world].map(map), &*worlds[world].catalog));
    if outline::of_map(a, catalog) != outline::of_map(b, other)
        || !a.entities.iter().eq(b.entities.iter())
    {
        return Ok(false);
    }
    for id in a.planes(catalog).chain(b.planes(other)) {
        if differ(a.plane(id), b.plane(id))? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn their_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut spare = format!("{name} (theirs)");
    while is_taken(&spare) {
        spare += " again";
    }
    spare
}

/// The values of a conflict over a whole map are the names of the maps that hold each version.
fn add_conflict(merger: &mut ValueMerger, name: &str, what: &str, holders: [Option<&str>; 2]) {
    let values = holders.map(|holder| holder.map(Value::from));
    merger.add_conflict(&Path::of_map(name), what, values.each_ref().map(Option::as_ref));
}

pub fn plan(worlds: &[World; 3], merger: &mut ValueMerger) -> Result<Vec<MapPlan>, ReadError> {
    let indices = worlds.each_ref().map(|world| {
        FxHashMap::from_iter(world.maps().enumerate().map(|(index, map)| (&*map.name, index)))
    });
    let mut seen = FxHashSet::default();
    let names = worlds[OURS].maps().chain(worlds[THEIRS].maps()).map(|map| &*map.name);
    let mut plans = Vec::new();
    for name in names.filter(|name| seen.insert(*name)) {
        let [base, ours, theirs] =
            [BASE, OURS, THEIRS].map(|world| Some((world, *indices[world].get(name)?)));
        let is_undecided = merger.is_undecided(&Path::of_map(name));
        let is_as_it_was = |side| match base {
            Some(base) if !is_undecided => are_equal(worlds, [base, side]),
            _ => Ok(false),
        };
        let size = |(world, map): MapVersion| worlds[world].map(map).size();
        let mut take =
            |name: &str, side| plans.push(MapPlan { name: name.into(), sources: [side; 3] });
        match (base, ours, theirs) {
            (_, None, None) => {}
            (None, Some(only), None) | (None, None, Some(only)) => take(name, only),
            (Some(_), Some(left), None) | (Some(_), None, Some(left)) => {
                if !is_as_it_was(left)? {
                    let what =
                        "one branch deleted this map and the other changed it, so it is kept";
                    add_conflict(merger, name, what, [ours, theirs].map(|side| side.map(|_| name)));
                    take(name, left);
                }
            }
            (Some(base), Some(ours), Some(theirs))
                if !is_undecided && [ours, theirs].map(size) == [size(base); 2] =>
            {
                plans.push(MapPlan { name: name.into(), sources: [base, ours, theirs] });
            }
            (_, Some(ours), Some(theirs)) if is_as_it_was(ours)? => take(name, theirs),
            (_, Some(ours), Some(theirs)) => {
                take(name, ours);
                if !is_as_it_was(theirs)? && !are_equal(worlds, [ours, theirs])? {
                    let spare =
                        their_name(name, |spare| indices.iter().any(|own| own.contains_key(spare)));
                    let how = match base {
                        Some(_) => "one branch resized this map and the other changed it",
                        None => "both branches added a map of this name",
                    };
                    let what = format!("{how}, so theirs is kept as {spare:?}");
                    add_conflict(merger, name, &what, [Some(name), Some(&spare)]);
                    take(&spare, theirs);
                }
            }
        }
    }
    Ok(plans)
}

/// For a map in which too many cells conflict to be listed: a copy that has their planes.
pub fn add_their_version(
    world: &mut World,
    index: usize,
    planes: Vec<(PlaneId, Plane)>,
    merger: &mut ValueMerger,
) {
    let mut copy = world.map(index).clone();
    let name = std::mem::take(&mut copy.name);
    copy.name = their_name(&name, |spare| world.find_map(spare).is_some());
    copy.key = MapKey::fresh();
    for (id, plane) in planes {
        copy.set_plane(id, plane);
    }
    let what =
        format!("both branches repainted much of this map, so theirs is kept as {:?}", copy.name);
    add_conflict(merger, &name, &what, [Some(&name), Some(&copy.name)]);
    world.add_map(copy);
}
