//! The objects of an export: each entity, and the scenery that stands among them.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::element::Element;
use super::export::LayerWriter;
use super::flattened;
use super::lifted::LIFT;
use super::marks::{RENAMED_KEYS, SCENERY};
use crate::format::records::EntityRecords;
use crate::grid::Cell;
use crate::world::{Catalog, Entity, LayerId, NamesFiles};

/// The tile of an object.
#[derive(Clone, Copy)]
pub struct ObjectTile {
    pub gid: u32,
    pub size: [u32; 2],
    /// From the centre of its cell to where it is anchored, in the units of objects.
    pub anchor: [f64; 2],
    /// How far the ground lifts it from there, in pixels.
    pub lift: f64,
}

/// So that a game can sort it by its foot.
fn note_lift(object: &mut Element, tile: Option<ObjectTile>) {
    if let Some(tile) = tile.filter(|tile| tile.lift > 0.0) {
        object.add_property(LIFT, "float", tile.lift.to_string());
    }
}

pub struct ObjectWriter<'a> {
    pub writer: &'a LayerWriter<'a>,
    pub catalog: &'a Catalog,
    /// The file of each map that is exported with this one, by the map's name.
    pub files: &'a BTreeMap<String, String>,
}

impl ObjectWriter<'_> {
    /// With no tile, it is a point in the middle of its cell.
    fn object(&self, class: &str, cell: Cell, tile: Option<ObjectTile>) -> Element {
        let [x, y] = self.writer.tiling.centre_of(self.writer.map.projection, cell);
        let object = Element::new("object").with("type", class);
        match tile {
            Some(ObjectTile { gid, size, anchor, lift }) => {
                let up =
                    self.writer.tiling.in_object_units(self.writer.map.projection, [0.0, -lift]);
                object
                    .with("gid", gid)
                    .at([x + anchor[0] + up[0], y + anchor[1] + up[1]])
                    .with("width", size[0])
                    .with("height", size[1])
            }
            None => object.at([x, y]),
        }
    }

    pub fn scenery(&self, cell: Cell, tile: ObjectTile) -> Element {
        let mut object = self.object(SCENERY, cell, Some(tile));
        note_lift(&mut object, Some(tile));
        object
    }

    /// Its properties are its record in our JSON format.
    pub fn entity(&self, entity: &Entity, tile: Option<ObjectTile>) -> Element {
        let mut object = self.object(entity.sort().noun(), entity.position.cell, tile);
        // Tiled would draw a point's pin over a room's name, or over the top unit of a stack.
        if tile.is_none() || self.writer.map.layer(LayerId::of(entity)).hidden {
            object.set("visible", 0);
        }
        let mut entity = entity.clone();
        entity.visit_files(&mut |file, _| self.writer.relocate(file));
        let mut record =
            json!(EntityRecords::of(&[&entity], self.catalog))[entity.sort().plural()][0].take();
        if !entity.name.is_empty() && flattened::is_plain(&entity.name) {
            object.set("name", &entity.name);
            record["name"] = Value::Null;
        }
        flattened::add(&mut object, "", &record);
        for property in &mut object.child_mut("properties").children {
            if let Some((_, exported)) =
                RENAMED_KEYS.iter().find(|(key, _)| property.get("name") == Some(key))
            {
                property.set("name", exported);
            }
        }
        note_lift(&mut object, tile);
        for key in ["to", "interior"] {
            if let Some(file) = record[key]["map"].as_str().and_then(|map| self.files.get(map)) {
                object.add_property(&format!("{key}.file"), "string", file);
            }
        }
        object.holding(tile.is_none().then(|| Element::new("point")))
    }
}
