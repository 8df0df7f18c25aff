//! A file refers to kinds and maps by name, so a rename on one side is made on all before they are compared.

use serde_json::Value;
use strum::VariantArray;

use super::evident;
use super::values::{Path, ValueMerger};
use crate::world::{List, Map, PlaneId, World};

/// The worlds are the base, ours and theirs.
pub fn agree(worlds: &mut [World; 3], merger: &mut ValueMerger) {
    // `path` is given the name that is chosen.
    let mut choose = |path: &dyn Fn(&str) -> Path, names: [String; 3]| {
        let [base, ours, theirs] = names.clone();
        let place = path(&ours).member("name");
        let is_sure = |_: &String| ours == theirs || !merger.is_undecided(&place);
        evident(names).filter(is_sure).unwrap_or_else(|| {
            let what = format!("{base:?} was renamed {ours:?} in ours, and {theirs:?} in theirs");
            let values = [&ours, &theirs].map(|name| Value::from(name.as_str()));
            merger.add_conflict(&place, &what, values.each_ref().map(Some));
            ours
        })
    };
    let before = worlds.clone();
    for &list in List::VARIANTS {
        for (code, old) in before[0].catalog.list(list).names() {
            let names = before
                .each_ref()
                .map(|world| world.catalog.name_of(list, code).unwrap_or(old).into());
            let kinds = Path::default().member("catalog").member(&list.to_string().to_lowercase());
            let is_unchanged = names.iter().all(|name| name == old);
            let name = choose(&|name| kinds.item("code", &code.0.to_string(), name), names);
            // A name that is taken on some side is left to be found as a conflict.
            for world in worlds.iter_mut().filter(|_| !is_unchanged) {
                let catalog = world.catalog.clone();
                _ = world.catalog_mut().list_mut(list).rename(code, &name);
                world.follow_kind_rename(&catalog, list, code);
            }
        }
    }
    for index in 0..before[0].maps().len() {
        let names = before.each_ref().map(|world| later_name(&before[0], index, world).to_owned());
        let name = choose(&Path::of_map, names.clone());
        for (world, own) in worlds.iter_mut().zip(names).filter(|(_, own)| *own != name) {
            world.find_map(&own).into_iter().for_each(|map| _ = world.rename_map(map, &name));
        }
    }
}

/// They share an entity, or all their terrain.
fn are_akin(old: &Map, new: &Map) -> bool {
    let terrain = |map: &Map, y| map.plane(PlaneId::Terrain).rows(y..y + 1);
    old.entities.iter().any(|entity| new.entities.get(entity.id).is_some())
        || old.size() == new.size()
            && old.entities.total() == 0
            && (0..old.size().height()).all(|y| terrain(old, y) == terrain(new, y))
}

/// A map has no id. It counts as renamed if one that is akin to it, with a new name, has taken its place.
fn later_name<'a>(base: &'a World, index: usize, side: &'a World) -> &'a str {
    let old = base.map(index);
    let is_known = |world: &World, name: &str| world.maps().any(|map| map.name == name);
    let heir = side.maps().nth(index).filter(|map| {
        map.name != old.name
            && !is_known(base, &map.name)
            && !is_known(side, &old.name)
            && are_akin(old, map)
    });
    &heir.unwrap_or(old).name
}
