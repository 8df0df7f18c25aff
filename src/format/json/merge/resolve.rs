//! Deciding a conflict that a merge has kept in a world.

use std::sync::Arc;

use serde_json::Value;
use strum::VariantArray;

use super::values::set_at;
use super::{entities, index_of, outline};
use crate::edit::{CatalogEntry, Draft, EditError};
use crate::format::Cause;
use crate::format::records::{add_entities, layer_with_key};
use crate::world::{Branch, Code, List, Refusal, ValueConflict, World};

fn gone() -> EditError {
    Refusal::Invalid("What it was about is gone, so only what is here now can be kept".into())
        .into()
}

fn refusal(cause: Cause) -> EditError {
    Refusal::Invalid(format!("That version no longer fits this world ({cause})")).into()
}

/// Gives what is in conflict one branch's value, or with `None` leaves it as it is now.
pub fn resolve(
    draft: &mut Draft,
    conflict: &ValueConflict,
    branch: Option<Branch>,
) -> Result<(), EditError> {
    let mut world = draft.world().clone();
    Arc::make_mut(&mut world.conflicts).retain(|other| other != conflict);
    draft.replace_world(world);
    let Some(branch) = branch else { return Ok(()) };
    let values =
        conflict.values.each_ref().map(|text| serde_json::from_str::<Value>(text.as_ref()?).ok());
    let (value, other) = (values[branch as usize].clone(), &values[1 - branch as usize]);
    let steps = Vec::from_iter(conflict.path.iter().map(String::as_str));
    let map = steps.get(1).and_then(|step| index_of(draft.world(), step.strip_prefix("name=")?));
    let code = |step: &str| step.strip_prefix("code=")?.parse().ok().map(Code);
    let list = |key: &str| {
        List::VARIANTS.iter().copied().find(|list| list.to_string().to_lowercase() == key)
    };
    match (&steps[..], value) {
        (["maps", _], value) => choose_map(draft, map, [value.as_ref(), other.as_ref()]),
        (["maps", _, "name"], Some(Value::String(name))) => {
            draft.rename_map(map.ok_or_else(gone)?, &name)
        }
        (["maps", _, "entities", ..], value) => {
            set_entity(draft, map.ok_or_else(gone)?, &conflict.path[3..], value)
        }
        (["maps", _, "layers" | "tilesets", _], Some(Value::Bool(true))) => Ok(()),
        (["maps", _, "layers", key], None) => {
            draft.turn_to_map(map.ok_or_else(gone)?);
            let layer = layer_with_key(key, draft.catalog()).map_err(|_| gone())?;
            draft.delete_layer(layer)
        }
        (["maps", _, "tilesets", id], None) => {
            draft.turn_to_map(map.ok_or_else(gone)?);
            draft.unlist_tileset(id.trim_start_matches("id=").parse().map_err(|_| gone())?)
        }
        (["catalog", key, kind, "name"], Some(Value::String(name))) => {
            let (list, code) = list(key).zip(code(kind)).ok_or_else(gone)?;
            let rename =
                |catalog: &mut crate::world::Catalog| catalog.list_mut(list).rename(code, &name);
            Ok(draft.change_kind(list, code, rename).map_err(Refusal::Invalid)?)
        }
        (["catalog", key, kind], None) => {
            let (list, code) = list(key).zip(code(kind)).ok_or_else(gone)?;
            draft.delete_kind(CatalogEntry::Kind(list, code), None)
        }
        (["catalog", "fields", field, "choices", choice], None) => {
            let (field, choice) = code(field).zip(code(choice)).ok_or_else(gone)?;
            draft.delete_kind(CatalogEntry::Choice { field, choice }, None)
        }
        (_, value) => set_in_the_outline(draft, &conflict.path, value),
    }
}

/// `holders` name the map that has the chosen version, and the one that has the other.
fn choose_map(
    draft: &mut Draft,
    own: Option<usize>,
    holders: [Option<&Value>; 2],
) -> Result<(), EditError> {
    let [chosen, other] = holders.map(|name| index_of(draft.world(), name?.as_str()?));
    if holders[0].is_some() && chosen.is_none() {
        return Err(gone());
    }
    // Theirs takes the place of ours, so that links to it hold.
    if let Some((chosen, own)) = chosen.zip(own).filter(|(chosen, own)| chosen != own) {
        let mut world = draft.world().clone();
        let (name, key) = (world.map(own).name.clone(), world.map(own).key);
        *world.map_mut(own) = world.map(chosen).clone();
        (world.map_mut(own).name, world.map_mut(own).key) = (name, key);
        draft.replace_world(world);
        draft.delete_map(chosen);
    } else if let Some(other) = other {
        draft.delete_map(other);
    }
    Ok(())
}

/// `steps` start with its id.
fn set_entity(
    draft: &mut Draft,
    map: usize,
    steps: &[String],
    value: Option<Value>,
) -> Result<(), EditError> {
    let mut world = draft.world().clone();
    let catalog = world.catalog.clone();
    let id = steps.first().and_then(|id| id.parse().ok()).ok_or_else(gone)?;
    let old = world.map_mut(map).entities.remove(id);
    let record = match &steps[1..] {
        [] => value,
        inside => {
            let mut record = entities::record(&*old.ok_or_else(gone)?, &catalog);
            Some(set_at(&mut record, inside, value).then_some(record).ok_or_else(gone)?)
        }
    };
    if let Some(record) = record {
        let entities = entities::from_record(record, &catalog).map_err(refusal)?;
        add_entities(world.map_mut(map), entities).map_err(refusal)?;
    }
    draft.replace_world(world);
    Ok(())
}

fn set_in_the_outline(
    draft: &mut Draft,
    steps: &[String],
    value: Option<Value>,
) -> Result<(), EditError> {
    let before = draft.world();
    let mut changed = outline::of(before);
    if !set_at(&mut changed, steps, value) {
        return Err(gone());
    }
    let mut world: World = outline::assemble(&changed, |index, mut map, catalog| {
        let old = before.maps().nth(index).filter(|old| old.size() == map.size());
        let old = old.ok_or_else(|| Cause::invalid(&map.name, "it has another size"))?;
        map.rechunk(old.chunk_edge())?;
        for id in Vec::from_iter(map.planes(catalog)) {
            map.set_plane(id, old.plane(id).clone());
        }
        (map.key, map.conflicts) = (old.key, old.conflicts.clone());
        add_entities(&mut map, old.entities.iter().cloned().collect()).map(|()| map)
    })
    .map_err(refusal)?;
    (world.source, world.conflicts) = (before.source.clone(), before.conflicts.clone());
    draft.replace_world(world);
    Ok(())
}
