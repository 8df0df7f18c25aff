//! A three-way merge of worlds, cell by cell, entity by entity and kind by kind.

use std::collections::{BTreeMap, BTreeSet};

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
    let [base, ours, theirs] = worlds.map(|world| -> Result<Value, Cause> {
        let mut text = Vec::new();
        super::write(world, &mut text)?;
        Ok(serde_json::from_slice(&text).map_err(std::io::Error::from)?)
    });
    let (mut base, mut ours, mut theirs) = (base?, ours?, theirs?);
    renumber_additions(&base, &ours, &mut theirs);
    [&mut base, &mut ours, &mut theirs]
        .into_iter()
        .flat_map(|world| items(&mut world["maps"]))
        .for_each(lift_entities);

    let mut conflicts = Vec::new();
    let mut merged =
        value([&base, &ours, &theirs].map(Some), "", &mut conflicts).unwrap_or_default();
    items(&mut merged["maps"]).for_each(lower_entities);
    Ok((
        super::read(format!("{merged:#}").as_bytes()).map_err(|cause| {
            Cause::invalid("the two sets of changes do not fit together", cause)
        })?,
        conflicts,
    ))
}

fn items(list: &mut Value) -> impl Iterator<Item = &mut Value> {
    list.as_array_mut().into_iter().flatten()
}

/// Two branches give the same code to the first kind that each adds. Returns their old codes and new.
fn renumber(base: &Value, ours: &Value, theirs: &mut Value) -> BTreeMap<u64, u64> {
    let kinds = |list: &Value| {
        Vec::from_iter(
            list.as_array()
                .into_iter()
                .flatten()
                .filter_map(|kind| Some((kind["code"].as_u64()?, kind["name"].clone()))),
        )
    };
    let (old, own) =
        (BTreeSet::from_iter(kinds(base).into_iter().map(|(code, _)| code)), kinds(ours));
    let mut last = own
        .iter()
        .chain(&kinds(theirs))
        .map(|(code, _)| *code)
        .chain(old.iter().copied())
        .max()
        .unwrap_or(0);
    let mut renumbered = BTreeMap::new();
    for kind in items(theirs) {
        let Some(code) = kind["code"].as_u64().filter(|code| !old.contains(code)) else { continue };
        let new = match own.iter().find(|(code, name)| !old.contains(code) && *name == kind["name"])
        {
            Some((twin, _)) => *twin,
            None if own.iter().all(|(taken, _)| *taken != code) => continue,
            None => {
                last += 1;
                last
            }
        };
        kind["code"] = new.into();
        renumbered.insert(code, new);
    }
    renumbered
}

/// Cells hold the codes of terrains and of choices. All else refers to a kind by its name.
fn renumber_additions(base: &Value, ours: &Value, theirs: &mut Value) {
    let mut planes = Vec::new();
    for (list, kinds) in theirs["catalog"].as_object_mut().into_iter().flatten() {
        let codes = renumber(&base["catalog"][list], &ours["catalog"][list], kinds);
        planes.extend((list == "terrains").then_some((None, codes)));
        for field in items(kinds).filter(|kind| kind.get("choices").is_some()) {
            let [old, own] = [base, ours].map(|world| {
                world["catalog"][list]
                    .as_array()
                    .into_iter()
                    .flatten()
                    .find(|twin| twin["code"] == field["code"])
                    .map_or(&Value::Null, |twin| &twin["choices"])
            });
            planes.push((
                field["name"].as_str().map(String::from),
                renumber(old, own, &mut field["choices"]),
            ));
        }
    }
    for row in items(&mut theirs["maps"]).flat_map(|map| items(&mut map["rows"])) {
        for (field, codes) in planes.iter().filter(|(_, codes)| !codes.is_empty()) {
            let line = match field {
                Some(name) => row.get_mut("fields").and_then(|fields| fields.get_mut(name)),
                None => row.get_mut("terrain"),
            };
            let cells = match line {
                Some(Value::Array(cells)) => &mut cells[..],
                one => one.map(std::slice::from_mut).unwrap_or_default(),
            };
            cells.iter_mut().for_each(|cell| {
                cell.as_u64()
                    .and_then(|code| codes.get(&code))
                    .into_iter()
                    .for_each(|&new| *cell = new.into())
            });
        }
    }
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
            let word = |side: Option<&Value>| {
                side.map_or("nothing".into(), |value| format!("{:.40}", value.to_string()))
            };
            conflicts.push(format!(
                "{place}: {} became {} in ours, and {} in theirs",
                word(base),
                word(ours),
                word(theirs)
            ));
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
