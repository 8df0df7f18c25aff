//! Merging the entities of one map. Only those that a branch has changed are looked into.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::{Value, json};

use super::values::{Path, ValueMerger};
use super::{BASE, MergeSide, OURS};
use crate::format::Cause;
use crate::format::error::At;
use crate::format::records::{EntityRecords, add_entities};
use crate::world::{Catalog, Entity, EntityId, LayerId, Map, Sort};

/// They are one value, and not several to be mixed.
const PLACE_KEYS: [&str; 5] = ["x", "y", "floor", "offset", "exact"];

/// Its record, with its place as one member, and with the name of its list.
pub fn record(entity: &Entity, catalog: &Catalog) -> Value {
    let list = entity.sort().plural();
    let mut record = json!(EntityRecords::of(&[entity], catalog))[&list][0].take();
    if let Some(members) = record.as_object_mut() {
        let place = PLACE_KEYS.map(|key| members.shift_remove(key).unwrap_or_default());
        let given = place.iter().rposition(|value| !value.is_null()).map_or(0, |last| last + 1);
        members.extend([("place".into(), place[..given].into()), ("list".into(), list.into())]);
    }
    record
}

/// The inverse of [`record`].
pub fn from_record(mut record: Value, catalog: &Catalog) -> Result<Vec<Entity>, Cause> {
    let members = record.as_object_mut().ok_or("it is not an object").at("the entity")?;
    let [place, list] = ["place", "list"].map(|key| members.shift_remove(key).unwrap_or_default());
    let given = PLACE_KEYS.into_iter().zip(place.as_array().into_iter().flatten());
    members.extend(
        given.filter(|(_, own)| !own.is_null()).map(|(key, own)| (key.into(), own.clone())),
    );
    let lists = json!({ list.as_str().unwrap_or_default(): [record] });
    <EntityRecords>::deserialize(lists).at("the entity")?.into_model(catalog)
}

/// The same entity, with its kinds found by their names in another catalog.
fn adopted(entity: &Entity, from: &Catalog, into: &Catalog) -> Result<Vec<Entity>, Cause> {
    if from == into {
        return Ok(vec![entity.clone()]);
    }
    EntityRecords::of(&[entity], from).into_model(into)
}

pub fn merge(
    map: &mut Map,
    catalog: &Catalog,
    sides: [MergeSide; 3],
    merger: &mut ValueMerger,
) -> Result<(), Cause> {
    let base = &sides[BASE].map.entities;
    let path = Path::of_map(&map.name).member("entities");
    let undecided = merger.undecided_within(&path).filter_map(|id| id.parse().ok());
    let undecided = BTreeSet::<EntityId>::from_iter(undecided);
    let mut ids = undecided.clone();
    for own in sides[OURS..].iter().map(|side| &side.map.entities) {
        ids.extend(own.not_in(base).chain(base.not_in(own)).map(|entity| entity.id));
    }
    // A map that is taken whole may name kinds that have other codes by now, or are gone.
    if std::ptr::eq(sides[BASE].map, sides[OURS].map) && *sides[OURS].world.catalog != *catalog {
        ids.extend(base.iter().map(|entity| entity.id));
    }
    map.entities = base.clone();
    let mut changed = Vec::new();
    for id in ids {
        map.entities.remove(id);
        let three = sides.map(|side| side.map.entities.get(id));
        let changers = Vec::from_iter((OURS..3).filter(|&side| three[side] != three[BASE]));
        if changers.len() < 2 && !undecided.contains(&id) {
            let side = changers.first().copied().unwrap_or(OURS);
            let own =
                three[side].map(|entity| adopted(entity, &sides[side].world.catalog, catalog));
            changed.extend(own.transpose()?.into_iter().flatten());
            continue;
        }
        let records = [0, 1, 2].map(|side| Some(record(three[side]?, &sides[side].world.catalog)));
        let title = (0..3).find_map(|side| {
            let entity = three[side]?;
            Some(format!("[{} at {}]", entity.title(&sides[side].world.catalog), entity.position))
        });
        let path = path.then(id.to_string(), &title.unwrap_or_default());
        if let Some(merged) = merger.merge(records.each_ref().map(Option::as_ref), &path) {
            changed.extend(from_record(merged, catalog)?);
        }
    }
    for object in map.entities.clone().all(Sort::Objects) {
        if !map.layers.has(LayerId::of(object)) {
            return Err(Cause::invalid(&map.name, "an object is in a layer that has been deleted"));
        }
        map.make_room_for(object);
    }
    add_entities(map, changed)
}
