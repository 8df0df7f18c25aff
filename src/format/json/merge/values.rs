//! A three-way merge of JSON values, and the paths that name their parts.

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Map, Value};

use super::evident;
use crate::world::ValueConflict;

/// The base, ours and theirs. `None` where one lacks it.
pub type Three<'a> = [Option<&'a Value>; 3];

/// Where a value is.
#[derive(Clone, Default)]
pub struct Path {
    /// As in [`ValueConflict::path`].
    steps: Vec<String>,
    /// For the designer to read.
    shown: String,
}

impl Path {
    pub fn of_map(name: &str) -> Self {
        Self::default().member("maps").item("name", name, name)
    }

    pub fn member(&self, key: &str) -> Self {
        self.then(key.into(), &format!("{}{key}", if self.shown.is_empty() { "" } else { "." }))
    }

    /// The item of a list whose `key` is `value`.
    pub fn item(&self, key: &str, value: &str, name: &str) -> Self {
        self.then(format!("{key}={value}"), &format!("[{name}]"))
    }

    pub fn then(&self, step: String, shown: &str) -> Self {
        let steps = self.steps.iter().cloned().chain([step]).collect();
        Self { steps, shown: format!("{}{shown}", self.shown) }
    }
}

/// A string without its quotes, or any other value as JSON.
pub fn word(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

#[derive(Clone)]
pub struct ValueMerger {
    /// The paths of the conflicts that the base has.
    pub undecided: Vec<Vec<String>>,
    pub conflicts: Vec<ValueConflict>,
}

impl ValueMerger {
    pub fn is_undecided(&self, path: &Path) -> bool {
        self.undecided.contains(&path.steps)
    }

    /// The next step of each undecided path that goes through this one.
    pub fn undecided_within(&self, path: &Path) -> impl Iterator<Item = &String> {
        self.undecided.iter().filter_map(|own| own.strip_prefix(&path.steps[..])?.first())
    }

    /// `values` are ours and theirs.
    pub fn add_conflict(&mut self, path: &Path, what: &str, values: [Option<&Value>; 2]) {
        self.conflicts.push(ValueConflict {
            path: path.steps.clone(),
            description: format!("{}: {what}", path.shown),
            values: values.map(|value| value.map(Value::to_string)),
        });
    }

    pub fn merge(&mut self, three @ [_, ours, theirs]: Three, path: &Path) -> Option<Value> {
        let is_open = ours != theirs && self.undecided_within(path).next().is_some();
        if ours != theirs && self.is_undecided(path) {
            return self.conflict([None, ours, theirs], path);
        }
        let evident = evident(three);
        match (ours, theirs) {
            _ if let Some(side) = evident.filter(|_| !is_open) => side.cloned(),
            (Some(Value::Object(_)), Some(Value::Object(_))) => Some(self.members(three, path)),
            (Some(Value::Array(_)), Some(Value::Array(_))) if let Some(key) = key_of(three) => {
                Some(self.items(three, key, path))
            }
            _ if let Some(side) = evident => side.cloned(),
            _ if path.steps.last().is_some_and(|key| key == "layer_order") => {
                self.order(three, path)
            }
            _ => self.conflict(three, path),
        }
    }

    fn conflict(&mut self, three @ [_, ours, theirs]: Three, path: &Path) -> Option<Value> {
        let shown = three.map(|side| side.map(|value| format!("{:.40}", value.to_string())));
        let what = match shown {
            [_, None, _] => "it was deleted in ours, and changed in theirs".into(),
            [_, _, None] => "it was changed in ours, and deleted in theirs".into(),
            [None, Some(ours), Some(theirs)] => {
                format!("it is {ours} in ours, and {theirs} in theirs")
            }
            [Some(base), Some(ours), Some(theirs)] => {
                format!("{base} became {ours} in ours, and {theirs} in theirs")
            }
        };
        self.add_conflict(path, &what, [ours, theirs]);
        ours.cloned()
    }

    /// Key by key, ours first.
    fn members(&mut self, three: Three, path: &Path) -> Value {
        let mut seen = FxHashSet::default();
        let keys = three[1..]
            .iter()
            .filter_map(|side| side.and_then(Value::as_object))
            .flat_map(Map::keys);
        let merged = keys.filter(|key| seen.insert(*key)).filter_map(|key| {
            Some((key.clone(), self.merge(three.map(|side| side?.get(key)), &path.member(key))?))
        });
        Value::Object(merged.collect())
    }

    /// Item by item, in the order of whichever branch has changed that.
    fn items(&mut self, three: Three, key: &str, path: &Path) -> Value {
        let lists = three.map(|list| list.and_then(Value::as_array).map_or(&[][..], Vec::as_slice));
        let orders = lists.map(|list| Vec::from_iter(list.iter().map(|item| word(&item[key]))));
        let by_key =
            [0, 1, 2].map(|side| FxHashMap::from_iter(orders[side].iter().zip(lists[side])));
        let merged = merged_order(&orders).0.into_iter().filter_map(|own| {
            let three = by_key.each_ref().map(|items| items.get(own).copied());
            let name = three.into_iter().flatten().find_map(|item| item["name"].as_str());
            self.merge(three, &path.item(key, own, name.unwrap_or(own)))
        });
        merged.collect()
    }

    /// A list of words, each of which either branch may have added, removed or moved.
    fn order(&mut self, three: Three, path: &Path) -> Option<Value> {
        let orders = three.map(|list| {
            Vec::from_iter(list.and_then(Value::as_array).into_iter().flatten().map(word))
        });
        let is_kept =
            |own: &&String| evident(orders.each_ref().map(|list| list.contains(own))) == Some(true);
        let list =
            |order: Vec<&String>| Value::from_iter(order.into_iter().filter(is_kept).cloned());
        let (order, is_in_conflict) = merged_order(&orders);
        let ours = list(order);
        if is_in_conflict {
            let swapped = [0, 2, 1].map(|side| orders[side].clone());
            let theirs = list(merged_order(&swapped).0);
            let what = "both branches put the layers in another order";
            self.add_conflict(path, what, [Some(&ours), Some(&theirs)]);
        }
        Some(ours)
    }
}

/// All that either branch has. What only one has follows what it follows there. Returns too whether
/// both have moved something, in which case the order is ours.
fn merged_order(orders: &[Vec<String>; 3]) -> (Vec<&String>, bool) {
    let sets = orders.each_ref().map(FxHashSet::from_iter);
    let common = orders.each_ref().map(|order| {
        Vec::from_iter(order.iter().filter(|own| sets.iter().all(|set| set.contains(own))))
    });
    let [leader, follower] =
        if common[0] == common[1] && common[0] != common[2] { [2, 1] } else { [1, 2] };
    // By the item of the leader's that they follow.
    let mut added = FxHashMap::<_, Vec<_>>::default();
    let mut last = None;
    for own in &orders[follower] {
        if sets[leader].contains(own) {
            last = Some(own)
        } else {
            added.entry(last).or_default().push(own)
        }
    }
    let (mut merged, mut waiting) = (Vec::new(), added.remove(&None).unwrap_or_default());
    for own in &orders[leader] {
        // After what the leader has added in the same place.
        if sets[follower].contains(own) {
            merged.append(&mut waiting);
            waiting = added.remove(&Some(own)).unwrap_or_default();
        }
        merged.push(own);
    }
    merged.append(&mut waiting);
    (merged, evident(common).is_none())
}

/// What tells the items of these lists apart, if anything does.
fn key_of(three: Three) -> Option<&'static str> {
    let lists = || three.into_iter().flatten().filter_map(Value::as_array);
    ["code", "id", "source", "name"].into_iter().find(|key| {
        lists().all(|list| {
            let keys = list.iter().filter_map(|item| Some(item.get(key)?.to_string()));
            FxHashSet::from_iter(keys).len() == list.len()
        })
    })
}

/// Sets the value at a path, or with `None` removes it. Returns false if what it would be in is gone.
pub fn set_at(root: &mut Value, steps: &[String], value: Option<Value>) -> bool {
    let Some((step, rest)) = steps.split_first() else { return false };
    let inner = match root {
        Value::Object(members) if rest.is_empty() => {
            match value {
                Some(value) => members.insert(step.clone(), value),
                None => members.shift_remove(step),
            };
            return true;
        }
        Value::Object(members) => members.get_mut(step),
        Value::Array(items) => {
            let (key, wanted) = step.split_once('=').unwrap_or_default();
            let found = items.iter().position(|item| word(&item[key]) == wanted);
            if rest.is_empty() {
                let place = found.map_or(items.len()..items.len(), |at| at..at + 1);
                items.splice(place, value);
                return true;
            }
            found.map(|at| &mut items[at])
        }
        _ => None,
    };
    inner.is_some_and(|inner| set_at(inner, rest, value))
}
