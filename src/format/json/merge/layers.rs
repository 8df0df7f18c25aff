//! The layers that the two branches have added or deleted.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::cells::differ;
use super::maps::MapPlan;
use super::values::{Path, ValueMerger};
use super::{BASE, OURS, THEIRS, indices_of};
use crate::format::records::layer_key;
use crate::storage::ReadError;
use crate::world::{Code, IdSource, Layer, LayerId, Map, World};

/// Whether a layer, or what is in it, is not the same on two maps. Its place does not count.
fn differs(id: LayerId, [a, b]: [&Map; 2]) -> Result<bool, ReadError> {
    let [own, other] =
        [a, b].map(|map| map.layers.find(id).map(|layer| Layer { depth: 0, ..layer.clone() }));
    Ok(match id {
        _ if own != other => true,
        LayerId::Plane(plane) => differ(a.plane(plane), b.plane(plane))?,
        LayerId::Entities(_) | LayerId::Objects(_) => {
            !a.entities_in(&[id]).eq(b.entities_in(&[id]))
        }
        LayerId::Underlay => a.underlay != b.underlay,
        LayerId::Image(_) | LayerId::Group(_) | LayerId::Materials => false,
    })
}

/// Tiled and format version 1 give the same id to the first layer that each branch adds.
pub fn keep_additions_apart(worlds: &mut [World; 3]) -> Result<(), ReadError> {
    let tiled = worlds[THEIRS].maps().filter(|map| map.tiling.is_some());
    for name in Vec::from_iter(tiled.map(|map| map.name.clone())) {
        let Some(indices) = indices_of(worlds, &name) else { continue };
        let maps @ [base, ours, theirs] =
            [BASE, OURS, THEIRS].map(|side| worlds[side].map(indices[side]));
        let is_free = |code: &Code| maps.iter().all(|map| !map.layers.has_code(*code));
        let mut free = (1..).map(Code).filter(is_free);
        let mut codes = FxHashMap::default();
        for (layer, code) in
            theirs.layers.iter().filter_map(|layer| Some((layer, layer.id.code()?)))
        {
            let is_taken = code.0 < IdSource::LEAST_LAYER_CODE && ours.layers.has_code(code);
            if is_taken && !base.layers.has_code(code) && differs(layer.id, [ours, theirs])? {
                codes.extend(free.next().map(|new| (code, new)));
            }
        }
        worlds[THEIRS].recode_layers(indices[THEIRS], &codes);
    }
    Ok(())
}

/// Puts back each layer that one branch has deleted and the other has worked on.
pub fn keep_those_in_use(
    worlds: &mut [World; 3],
    plans: &[MapPlan],
    merger: &mut ValueMerger,
) -> Result<(), ReadError> {
    for (plan, indices) in plans.iter().filter_map(|plan| Some((plan, plan.indices()?))) {
        let (catalog, base) =
            (worlds[BASE].catalog.clone(), worlds[BASE].map(indices[BASE]).clone());
        for (deleter, keeper) in [(OURS, THEIRS), (THEIRS, OURS)] {
            let kept = worlds[keeper].map(indices[keeper]).clone();
            for layer in base.layers.iter().filter(|layer| kept.layers.has(layer.id)) {
                let own = &worlds[deleter].catalog;
                // A kind that has been deleted is dealt with later.
                let is_known =
                    layer.id.code().is_some() || LayerId::standard(own).any(|id| id == layer.id);
                if !is_known || worlds[deleter].map(indices[deleter]).layers.has(layer.id) {
                    continue;
                }
                let path = Path::of_map(&plan.name)
                    .member("layers")
                    .member(&layer_key(layer.id, &catalog));
                if !merger.is_undecided(&path) && !differs(layer.id, [&base, &kept])? {
                    continue;
                }
                put_back(layer, &base, worlds[deleter].map_mut(indices[deleter]));
                let what = format!(
                    "one branch deleted the layer {:?} and the other changed it, so it is kept",
                    layer.title(&catalog)
                );
                let values =
                    [OURS, THEIRS].map(|side| (side == keeper).then_some(&Value::Bool(true)));
                merger.add_conflict(&path, &what, values);
            }
        }
    }
    Ok(())
}

/// As the base has it, and after the nearest layer that it follows there.
fn put_back(layer: &Layer, base: &Map, map: &mut Map) {
    let earlier = base.layers.iter().take_while(|other| other.id != layer.id);
    let after = earlier.filter_map(|other| map.layers.index_of(other.id)).last();
    map.layers.edit(|layers| layers.insert(after.map_or(0, |at| at + 1), layer.clone()));
    match layer.id {
        LayerId::Plane(plane) => map.set_plane(plane, base.plane(plane).clone()),
        LayerId::Underlay => map.underlay.clone_from(&base.underlay),
        id => base.entities_in(&[id]).for_each(|entity| _ = map.entities.insert(entity.clone())),
    }
}
