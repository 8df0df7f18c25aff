//! The kinds that the two sides have added or deleted.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::values::{Path, ValueMerger, word};
use super::{OURS, THEIRS};

/// By the key of each plane whose cells hold codes: the old ones that change, and the new.
pub type NewCodes = BTreeMap<String, BTreeMap<u32, u32>>;

fn items(list: &mut Value) -> impl Iterator<Item = &mut Value> {
    list.as_array_mut().into_iter().flatten()
}

/// Two branches give the same code to the first kind that each adds. Returns their old codes and new.
fn renumber(base: &Value, ours: &Value, theirs: &mut Value) -> BTreeMap<u32, u32> {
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
        renumbered.insert(code as u32, new as u32);
    }
    renumbered
}

/// Cells hold the codes of terrains, of owners and of choices. All else refers to a kind by its name.
pub fn renumber_additions(base: &Value, ours: &Value, theirs: &mut Value) -> NewCodes {
    let mut planes = NewCodes::new();
    for (list, kinds) in theirs["catalog"].as_object_mut().into_iter().flatten() {
        let codes = renumber(&base["catalog"][list], &ours["catalog"][list], kinds);
        match list.as_str() {
            "terrains" => _ = planes.insert("terrain".into(), codes),
            "owners" => _ = planes.insert("territory".into(), codes),
            _ => {}
        }
        for field in items(kinds).filter(|kind| kind.get("choices").is_some()) {
            let [old, own] = [base, ours].map(|world| {
                world["catalog"][list]
                    .as_array()
                    .into_iter()
                    .flatten()
                    .find(|twin| twin["code"] == field["code"])
                    .map_or(&Value::Null, |twin| &twin["choices"])
            });
            let key = format!("field:{}", word(&field["name"]));
            planes.insert(key, renumber(old, own, &mut field["choices"]));
        }
    }
    planes
}

/// Puts back in `merged` the kinds and choices that one branch has and the other deleted.
pub fn restore(merged: &mut Value, outlines: &[Value; 3], merger: &mut ValueMerger) {
    for keeper in [OURS, THEIRS] {
        let path = Path::default().member("catalog");
        restore_within(
            &mut merged["catalog"],
            (&outlines[keeper]["catalog"], keeper),
            &path,
            merger,
        );
    }
}

fn restore_within(
    merged: &mut Value,
    (side, keeper): (&Value, usize),
    path: &Path,
    merger: &mut ValueMerger,
) {
    for (key, list) in merged.as_object_mut().into_iter().flatten() {
        let (Some(list), Some(kinds)) = (list.as_array_mut(), side[key].as_array()) else {
            continue;
        };
        for kind in kinds.iter().filter(|kind| kind["code"].is_u64()) {
            let path = path.member(key).item("code", &word(&kind["code"]), &word(&kind["name"]));
            match list.iter_mut().find(|own| own["code"] == kind["code"]) {
                Some(own) => restore_within(own, (kind, keeper), &path, merger),
                None => {
                    let what = "one branch deleted it and the other may use it, so it is kept";
                    let values = [OURS, THEIRS].map(|branch| (branch == keeper).then_some(kind));
                    merger.add_conflict(&path, what, values);
                    list.push(kind.clone());
                }
            }
        }
    }
}
