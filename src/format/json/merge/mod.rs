//! A three-way merge of worlds, cell by cell, entity by entity and kind by kind.

mod kinds;
mod renames;

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use crate::format::Cause;
use crate::world::World;

const ENTITY_LISTS: [&str; 7] =
    ["structures", "units", "rooms", "things", "barriers", "links", "objects"];
const PLANE_GROUPS: [&str; 4] = ["materials", "routes", "fields", "tiles"];

/// The base, ours and theirs. `None` where one lacks it.
type Three<'a> = [Option<&'a Value>; 3];

/// Merges the base, ours and theirs, and names each conflict. In those, ours is kept.
pub fn merge(worlds: [&World; 3]) -> Result<(World, Vec<String>), Cause> {
    let (mut worlds, mut conflicts) = (worlds.map(World::clone), Vec::new());
    renames::agree(&mut worlds, &mut conflicts);
    let [base, ours, theirs] = worlds.each_ref().map(|world| -> Result<Value, Cause> {
        let mut text = Vec::new();
        super::write(world, &mut text)?;
        Ok(serde_json::from_slice(&text).map_err(std::io::Error::from)?)
    });
    let (mut base, mut ours, mut theirs) = (base?, ours?, theirs?);
    kinds::renumber_additions(&base, &ours, &mut theirs);
    [&mut base, &mut ours, &mut theirs]
        .into_iter()
        .flat_map(|world| items(&mut world["maps"]))
        .for_each(lift_entities);

    let mut merged =
        value([&base, &ours, &theirs].map(Some), "", &mut conflicts).unwrap_or_default();
    items(&mut merged["maps"]).for_each(lower_entities);
    let read = |merged: &Value| super::read(format!("{merged:#}").as_bytes());
    let world = read(&merged).or_else(|_| {
        for side in [&ours, &theirs] {
            kinds::restore(&mut merged["catalog"], &side["catalog"], &mut conflicts);
        }
        read(&merged)
    });
    let misfit = |cause| {
        // Its place is in a text that nobody has seen.
        let reason = match cause {
            Cause::Invalid { reason, .. } => reason,
            other => other.to_string(),
        };
        Cause::invalid("nothing was merged, as the two sets of changes do not fit together", reason)
    };
    Ok((world.map_err(misfit)?, conflicts))
}

fn items(list: &mut Value) -> impl Iterator<Item = &mut Value> {
    list.as_array_mut().into_iter().flatten()
}

/// Out of their rows, as one that has moved is still the same. A place is one value, not two to be mixed.
fn lift_entities(map: &mut Value) {
    let mut entities = Map::new();
    for row in items(&mut map["rows"]).filter_map(Value::as_object_mut) {
        for list in ENTITY_LISTS {
            for entity in items(&mut row.shift_remove(list).unwrap_or_default())
                .filter_map(Value::as_object_mut)
            {
                let place = ["x", "y", "floor", "offset"]
                    .map(|key| entity.shift_remove(key).unwrap_or_default());
                entity.extend([("place".into(), place.into()), ("list".into(), list.into())]);
                entities.insert(
                    entity["id"].as_str().unwrap_or_default().into(),
                    std::mem::take(entity).into(),
                );
            }
        }
    }
    map["entities"] = entities.into();
}

fn lower_entities(map: &mut Value) {
    let mut entities =
        map.as_object_mut().and_then(|map| map.shift_remove("entities")).unwrap_or_default();
    let Some(rows) = map["rows"].as_array_mut().filter(|rows| !rows.is_empty()) else { return };
    for entity in entities
        .as_object_mut()
        .into_iter()
        .flat_map(Map::values_mut)
        .filter_map(Value::as_object_mut)
    {
        let [mut place, list] =
            ["place", "list"].map(|key| entity.shift_remove(key).unwrap_or_default());
        let y = (place[1].as_u64().unwrap_or(0) as usize).min(rows.len() - 1);
        entity.extend(
            ["x", "y", "floor", "offset"]
                .into_iter()
                .zip(items(&mut place))
                .filter(|(_, value)| !value.is_null())
                .map(|(key, value)| (key.into(), value.take())),
        );
        match &mut rows[y][list.as_str().unwrap_or_default()] {
            Value::Array(own) => own.push(std::mem::take(entity).into()),
            absent => *absent = json!([entity]),
        }
    }
}

/// The one side that changed, unless both did, and differently.
fn evident<T: PartialEq>([base, ours, theirs]: [T; 3]) -> Option<T> {
    if theirs == base || theirs == ours { Some(ours) } else { (ours == base).then_some(theirs) }
}

fn value(
    three @ [base, ours, theirs]: Three,
    place: &str,
    conflicts: &mut Vec<String>,
) -> Option<Value> {
    if let Some(side) = evident(three) {
        return side.cloned();
    }
    match (ours, theirs) {
        (Some(Value::Object(_)), Some(Value::Object(_))) => {
            Some(members(three, place, conflicts, |three, _, place, conflicts| {
                value(three, place, conflicts)
            }))
        }
        (Some(Value::Array(_)), Some(Value::Array(_))) if let Some(key) = key_of(three) => {
            let merge_one = if place == "maps" { map } else { value };
            let keyed = three.map(|list| {
                Value::from_iter(
                    list.and_then(Value::as_array)
                        .into_iter()
                        .flatten()
                        .map(|item| (item[key].to_string(), item.clone())),
                )
            });
            let merged =
                members(keyed.each_ref().map(Some), "", conflicts, |three, key, _, conflicts| {
                    let name = three
                        .into_iter()
                        .flatten()
                        .find_map(|item| item["name"].as_str())
                        .unwrap_or(key);
                    merge_one(three, &format!("{place}[{name}]"), conflicts)
                });
            Some(merged.as_object()?.values().cloned().collect())
        }
        _ => {
            let word = |side: Option<&Value>| match side {
                None => "nothing".into(),
                Some(Value::Object(entity)) if entity.contains_key("place") => {
                    let title = ["name", "kind", "list"]
                        .iter()
                        .find_map(|key| entity.get(*key)?.as_str().filter(|word| !word.is_empty()));
                    format!(
                        "{} at ({}, {})",
                        title.unwrap_or_default(),
                        entity["place"][0],
                        entity["place"][1]
                    )
                }
                Some(value) => format!("{:.40}", value.to_string()),
            };
            conflicts.push(match (base, ours, theirs) {
                (Some(_), None, _) => {
                    format!("{place}: {} was deleted in ours, and changed in theirs", word(base))
                }
                (Some(_), _, None) => {
                    format!("{place}: {} was changed in ours, and deleted in theirs", word(base))
                }
                _ => format!(
                    "{place}: {} became {} in ours, and {} in theirs",
                    word(base),
                    word(ours),
                    word(theirs)
                ),
            });
            ours.cloned()
        }
    }
}

/// What tells the items of these lists apart, if anything does.
fn key_of(three: Three) -> Option<&'static str> {
    let lists = || three.into_iter().flatten().filter_map(Value::as_array);
    ["code", "id", "name"].into_iter().find(|key| {
        lists().all(|list| {
            BTreeSet::from_iter(list.iter().filter_map(|item| Some(item.get(key)?.to_string())))
                .len()
                == list.len()
        })
    })
}

/// Merges objects key by key, ours first. `merge_one` is given each key and its place.
fn members(
    three: Three,
    place: &str,
    conflicts: &mut Vec<String>,
    merge_one: impl Fn(Three, &str, &str, &mut Vec<String>) -> Option<Value>,
) -> Value {
    let (mut seen, dot) = (BTreeSet::new(), if place.is_empty() { "" } else { "." });
    let keys = three[1..]
        .iter()
        .filter_map(|side| side.and_then(Value::as_object))
        .flat_map(Map::keys)
        .filter(|key| seen.insert(*key));
    keys.filter_map(|key| {
        Some((
            key.clone(),
            merge_one(
                three.map(|side| side?.get(key)),
                key,
                &format!("{place}{dot}{key}"),
                conflicts,
            )?,
        ))
    })
    .collect()
}

fn map(three: Three, place: &str, conflicts: &mut Vec<String>) -> Option<Value> {
    let ([Some(base), Some(ours), Some(theirs)], None) = (three, evident(three)) else {
        return evident(three)
            .unwrap_or_else(|| {
                conflicts.push(format!(
                    "{place}: one side added or deleted this map, and the other added or changed it"
                ));
                three[1]
            })
            .cloned();
    };
    if [ours, theirs]
        .iter()
        .any(|side| (&side["width"], &side["height"]) != (&base["width"], &base["height"]))
    {
        conflicts.push(format!("{place}: one side resized this map, and the other changed it"));
        return Some(ours.clone());
    }
    let width = base["width"].as_u64()? as usize;
    Some(members(three, place, conflicts, |three, key, inner, conflicts| {
        if key != "rows" {
            return value(three, inner, conflicts);
        }
        let rows = (0..three[0]?.as_array()?.len()).map(|y| {
            members(
                three.map(|rows| rows?.get(y)),
                place,
                conflicts,
                |three, key, place, conflicts| match key {
                    "terrain" => line(three, [width, y], place, conflicts),
                    _ if PLANE_GROUPS.contains(&key) => {
                        Some(members(three, place, conflicts, |three, _, place, conflicts| {
                            line(three, [width, y], place, conflicts)
                        }))
                    }
                    _ => value(three, place, conflicts),
                },
            )
        });
        Some(rows.collect())
    }))
}

fn line(
    three: Three,
    [width, y]: [usize; 2],
    place: &str,
    conflicts: &mut Vec<String>,
) -> Option<Value> {
    if evident(three).is_some() || three[1].is_none() || three[2].is_none() {
        return value(three, &format!("{place}, row {y}"), conflicts);
    }
    let cells = (0..width).map(|x| {
        let cell @ [base, ours, theirs] = three
            .map(|line| line.and_then(|line| line.get(x).unwrap_or(line).as_u64()).unwrap_or(0));
        evident(cell).unwrap_or_else(|| {
            conflicts.push(format!(
                "{place}, cell ({x}, {y}): {base} became {ours} in ours, and {theirs} in theirs"
            ));
            ours
        })
    });
    Some(cells.collect())
}
