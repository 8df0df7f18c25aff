//! A three-way merge of worlds, cell by cell, entity by entity and kind by kind.
//!
//! The three are first made to agree on names and numbers. Their outlines, which hold all but cells and
//! entities, are merged as JSON. Each map of the result is then filled from the three.

mod cells;
mod entities;
mod kinds;
mod layers;
mod maps;
mod outline;
mod renames;
mod resolve;
mod tilesets;
mod values;

use std::sync::Arc;

pub use resolve::resolve;
use serde_json::Value;

use crate::format::Cause;
use crate::world::{Map, ValueConflict, World};
use maps::MapPlan;
use values::{Path, ValueMerger};

/// The indices of the three worlds of a merge.
const BASE: usize = 0;
const OURS: usize = 1;
const THEIRS: usize = 2;

pub struct Merged {
    /// With ours wherever the two conflict, and with both values kept.
    pub world: World,
    /// A sentence for each conflict that is new.
    pub conflicts: Vec<String>,
}

/// The one side that changed, unless both did, and differently.
fn evident<T: PartialEq>([base, ours, theirs]: [T; 3]) -> Option<T> {
    if theirs == base || theirs == ours { Some(ours) } else { (ours == base).then_some(theirs) }
}

/// The three versions of a map, if all three worlds have it.
fn indices_of(worlds: &[World; 3], name: &str) -> Option<[usize; 3]> {
    let [base, ours, theirs] = worlds.each_ref().map(|world| index_of(world, name));
    Some([base?, ours?, theirs?])
}

/// Letter case counts.
fn index_of(world: &World, name: &str) -> Option<usize> {
    world.find_map(name).filter(|&index| world.map(index).name == name)
}

/// One of the three worlds, and what the result calls the values in its cells.
#[derive(Clone, Copy)]
struct MergeSide<'a> {
    world: &'a World,
    map: &'a Map,
    codes: &'a kinds::NewCodes,
}

/// Merges the base, ours and theirs. It is quickest if [`World::share_entities_with`] has been used.
pub fn merge(worlds: [&World; 3]) -> Result<Merged, Cause> {
    let mut worlds = worlds.map(World::clone);
    // What the base leaves undecided is not known to be either branch's.
    let undecided = worlds[BASE].conflicts.iter().map(|conflict| conflict.path.clone());
    let mut merger = ValueMerger { undecided: undecided.collect(), conflicts: Vec::new() };
    renames::agree(&mut worlds, &mut merger);
    for branch in [OURS, THEIRS] {
        let base = worlds[BASE].clone();
        worlds[branch].share_entities_with(&base);
    }
    layers::keep_additions_apart(&mut worlds)?;
    let plans = maps::plan(&worlds, &mut merger)?;
    let unlisted = tilesets::agree(&mut worlds, &plans)?;
    layers::keep_those_in_use(&mut worlds, &plans, &mut merger)?;

    let mut outlines = worlds.each_ref().map(outline::of);
    let [base, ours, theirs] = &mut outlines;
    let codes =
        [Default::default(), Default::default(), kinds::renumber_additions(base, ours, theirs)];
    let mut merged = merge_outlines(&outlines, &plans, &mut merger);
    let fill = |merged: &Value, merger: &ValueMerger| {
        let (mut merger, mut sentences) = (merger.clone(), Vec::new());
        let mut spare_maps = Vec::new();
        let mut world = outline::assemble(merged, |index, blank, catalog| {
            let plan = &plans[index];
            let sides = plan.sources.map(|(world, map)| MergeSide {
                world: &worlds[world],
                map: worlds[world].map(map),
                codes: &codes[world],
            });
            let mut map = blank;
            let theirs = cells::merge(&mut map, catalog, sides, &mut sentences)?;
            entities::merge(&mut map, catalog, sides, &mut merger)?;
            spare_maps.extend(theirs.map(|planes| (index, planes)));
            Ok(map)
        })?;
        for (index, planes) in spare_maps {
            maps::add_their_version(&mut world, index, planes, &mut merger);
        }
        Ok::<_, Cause>((world, merger, sentences))
    };
    let filled = fill(&merged, &merger).or_else(|_| {
        kinds::restore(&mut merged, &outlines, &mut merger);
        fill(&merged, &merger)
    });
    let (mut world, mut merger, mut sentences) = filled.map_err(misfit)?;
    tilesets::drop_the_unused(&mut world, unlisted, &mut merger)?;

    sentences.extend(merger.conflicts.iter().map(|conflict| conflict.description.clone()));
    world.conflicts = Arc::new(with_older(merger.conflicts, &worlds));
    Ok(Merged { world, conflicts: sentences })
}

fn merge_outlines(outlines: &[Value; 3], plans: &[MapPlan], merger: &mut ValueMerger) -> Value {
    let mut merged = Value::Null;
    for key in ["catalog", "game_memory", "tilesets"] {
        let three = outlines.each_ref().map(|outline| outline.get(key));
        merged[key] = merger.merge(three, &Path::default().member(key)).unwrap_or_default();
    }
    let maps = plans.iter().map(|plan| {
        let three = plan.sources.map(|(world, map)| outlines[world]["maps"].get(map));
        let mut map = merger.merge(three, &Path::of_map(&plan.name)).unwrap_or_default();
        map["name"] = plan.name.as_str().into();
        map
    });
    merged["maps"] = maps.collect();
    merged
}

/// Adds those of earlier merges that neither branch has decided since.
fn with_older(mut conflicts: Vec<ValueConflict>, worlds: &[World; 3]) -> Vec<ValueConflict> {
    for older in worlds[OURS].conflicts.iter().chain(worlds[THEIRS].conflicts.iter()) {
        let is_it = |other: &ValueConflict| other.path == older.path;
        let is_open = evident(worlds.each_ref().map(|world| world.conflicts.iter().any(is_it)));
        if is_open == Some(true) && !conflicts.iter().any(is_it) {
            conflicts.push(older.clone());
        }
    }
    conflicts
}

fn misfit(cause: Cause) -> Cause {
    // Its place is in a text that nobody has seen.
    let reason = match cause {
        Cause::Invalid { reason, .. } => reason,
        other => other.to_string(),
    };
    Cause::invalid("nothing was merged, as the two sets of changes do not fit together", reason)
}
