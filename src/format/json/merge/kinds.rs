//! The kinds that the two sides have added or deleted.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::items;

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
pub fn renumber_additions(base: &Value, ours: &Value, theirs: &mut Value) {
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

/// Puts back in `merged` the kinds and choices that `side` has and the other side deleted.
pub fn restore(merged: &mut Value, side: &Value, conflicts: &mut Vec<String>) {
    for (key, list) in merged.as_object_mut().into_iter().flatten() {
        let (Some(list), Some(kinds)) = (list.as_array_mut(), side[key].as_array()) else {
            continue;
        };
        for kind in kinds.iter().filter(|kind| kind["code"].is_u64()) {
            match list.iter_mut().find(|own| own["code"] == kind["code"]) {
                Some(own) => restore(own, kind, conflicts),
                None => {
                    conflicts.push(format!(
                        "{key}[{}]: one side deleted it, and the other may use it, so it is kept",
                        kind["name"].as_str().unwrap_or_default()
                    ));
                    list.push(kind.clone());
                }
            }
        }
    }
}
