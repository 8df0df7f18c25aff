//! A room as a file holds it.

use serde_json::{Value, json};
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::common::{Common, FlatRow, IntoEntity, SortRecord, is_ground_floor};
use super::passages::{key_code, key_name};
use super::{PropertyRecords, choice, each, is_false, not_one_of};
use crate::format::Cause;
use crate::format::error::At;
use crate::grid::Cell;
use crate::world::{
    Bearing, Body, Catalog, Code, Container, Door, Entity, Exit, Interior, Lighting, Placement,
    Room,
};

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Room"))]
pub struct RoomRecord {
    /// 16 hexadecimal digits.
    id: String,
    x: u32,
    y: u32,
    #[serde(default, skip_serializing_if = "is_ground_floor")]
    floor: i16,
    #[serde(default)]
    name: String,
    #[serde(default)]
    description: String,
    /// Absent for `lit`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(extend("enum" = ["lit", "dim", "dark", null])))]
    lighting: Option<String>,
    #[serde(default, skip_serializing_if = "is_false")]
    outside: bool,
    /// Under the keys `n`, `ne`, `e`, `se`, `s`, `sw`, `w`, `nw`, `up` and `down`.
    #[serde(default)]
    exits: BTreeMap<String, ExitRecord>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    containers: Vec<ContainerRecord>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    interior: Option<InteriorRecord>,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    properties: PropertyRecords,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Exit"))]
struct ExitRecord {
    /// The id of a room of this map or, failing that, of any other.
    to: String,
    /// Absent if there is no door.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(extend("enum" = ["unlocked", "locked", null])))]
    door: Option<String>,
    /// The kind of thing that opens a locked door. Absent if none does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    key: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Container"))]
struct ContainerRecord {
    name: String,
    /// Kinds of things, by name. One may occur several times.
    #[serde(default)]
    contents: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Interior"))]
struct InteriorRecord {
    /// The name of a painted map.
    map: String,
    /// The cell of that map for each exit, by its key, and for `link`. One that is absent is in the
    /// middle of its side or in its corner; `up`, `down` and `link` are at the centre.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    entrances: BTreeMap<String, [u32; 2]>,
}

impl ExitRecord {
    fn of(Exit { to, door }: Exit, catalog: &Catalog) -> Self {
        let word =
            door.map(|door| if door == Door::Unlocked { "unlocked" } else { "locked" }.into());
        Self { to: to.to_string(), door: word, key: key_name(door, catalog) }
    }

    fn into_model(self, catalog: &Catalog) -> Result<Exit, Cause> {
        let word = self.door.map(|word| word.trim().to_lowercase());
        let door = match word.as_deref() {
            None => None,
            Some("unlocked") => Some(Door::Unlocked),
            Some("locked") => Some(Door::Locked(Code::NONE)),
            Some(other) => {
                return Err(Cause::invalid("door", not_one_of(other, &["unlocked", "locked"])));
            }
        };
        let key = key_code(self.key, door.and_then(Door::key).is_some(), catalog)?;
        let door = door.map(|door| door.key().map_or(door, |_| Door::Locked(key)));
        Ok(Exit { to: self.to.parse().at("to")?, door })
    }
}

impl SortRecord for RoomRecord {
    type Body = Room;
    const COLUMNS: &[&str] = &[];

    fn columns(_: &Room, _: FlatRow) -> Vec<u32> {
        Vec::new()
    }

    fn details(_: &Entity, room: &Room, _: Placement) -> Value {
        json!({
            "description": room.description,
            "lighting": room.lighting.to_string(),
            "outside": room.outside,
            "interior": room.interior.as_ref().map(|interior| &interior.map),
        })
    }

    fn of(entity: &Entity, room: &Room, catalog: &Catalog) -> Self {
        let Common { id, x, y, floor, name, properties } = Common::of(entity);
        let containers =
            room.containers.iter().map(|Container { name, contents }| ContainerRecord {
                name: name.clone(),
                contents: contents
                    .iter()
                    .map(|&kind| catalog.things.name_of(kind).into())
                    .collect(),
            });
        let interior = room.interior.as_ref().map(|interior| {
            let sides = Bearing::VARIANTS.iter().zip(interior.entrances);
            let entrances = sides
                .filter_map(|(side, cell)| cell.map(|Cell { x, y }| (side.to_string(), [x, y])));
            InteriorRecord { map: interior.map.clone(), entrances: entrances.collect() }
        });
        Self {
            id,
            x,
            y,
            floor,
            name,
            description: room.description.clone(),
            lighting: (room.lighting != Lighting::Lit).then(|| room.lighting.to_string()),
            outside: room.outside,
            exits: room
                .exits()
                .map(|(side, exit)| (side.to_string(), ExitRecord::of(exit, catalog)))
                .collect(),
            containers: containers.collect(),
            interior,
            properties,
        }
    }
}

impl IntoEntity for RoomRecord {
    fn into_entity(self, catalog: &Catalog) -> Result<Entity, Cause> {
        let Self { id, x, y, floor, name, properties, .. } = self;
        let mut room = Room::default();
        (room.description, room.outside) = (self.description, self.outside);
        room.lighting =
            self.lighting.map_or(Ok(Lighting::Lit), |word| choice(&word, "lighting"))?;
        for (word, exit) in self.exits {
            let side = choice(&word, "exits")?;
            if side == Bearing::Link || room.exit(side).is_some() {
                let fault = if side == Bearing::Link {
                    "is not an exit; it goes among the row's links"
                } else {
                    "is given twice"
                };
                return Err(Cause::invalid("exits", format!("{word:?} {fault}")));
            }
            room.set_exit(
                side,
                Some(
                    exit.into_model(catalog)
                        .map_err(|cause| cause.inside(format!("exits.{word}")))?,
                ),
            );
        }
        room.containers =
            each("containers", self.containers, |ContainerRecord { name, contents }| {
                let contents = contents.iter().map(|name| catalog.things.code_of(name, "thing"));
                Ok(Container { name, contents: contents.collect::<Result<_, _>>().at("contents")? })
            })?;
        if let Some(InteriorRecord { map, entrances }) = self.interior {
            let mut interior = Interior::new(map);
            for (word, [x, y]) in entrances {
                interior.entrances[choice::<Bearing>(&word, "interior.entrances")? as usize] =
                    Some(Cell::new(x, y));
            }
            room.interior = Some(interior.into());
        }
        Common { id, x, y, floor, name, properties }.into_model(Body::Room(room.into()))
    }
}
