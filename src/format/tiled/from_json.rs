//! Tiled's JSON as the [`Element`]s that its XML would have.

use std::fmt::{self, Write};

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::element::Element;
use super::layers::is_layer;
use super::{MAX_DEPTH, Notes};
use crate::format::{Cause, json};

type Members = Map<String, Value>;

/// An element with one of these tags, the key of a list in it, the element that XML wraps the list in
/// if any, and the tag of its items.
pub const LISTS: [(&str, &str, &str, &str); 11] = [
    ("map", "tilesets", "", "tileset"),
    ("objectgroup", "objects", "", "object"),
    ("layer", "chunks", "data", "chunk"),
    ("tileset", "tiles", "", "tile"),
    ("tileset", "wangsets", "wangsets", "wangset"),
    ("tileset", "terrains", "terraintypes", "terrain"),
    ("tile", "animation", "animation", "frame"),
    ("wangset", "colors", "", "wangcolor"),
    ("wangset", "cornercolors", "", "wangcornercolor"),
    ("wangset", "edgecolors", "", "wangedgecolor"),
    ("wangset", "wangtiles", "", "wangtile"),
];

/// Keys, and the attributes of an `image` that they stand for.
pub const IMAGE_KEYS: [(&str, &str); 4] = [
    ("image", "source"),
    ("imagewidth", "width"),
    ("imageheight", "height"),
    ("transparentcolor", "trans"),
];

/// Stands for a key that is not one of Tiled's. It has the `key`, and its `value` as JSON.
pub const UNKNOWN_KEY: &str = "json";

/// Those of Tiled's keys that have no arm of their own below.
#[rustfmt::skip]
fn is_tileds(key: &str) -> bool {
    matches!(key,
        "id" | "name" | "type" | "class" | "x" | "y" | "width" | "height" | "rotation" | "visible"
        | "gid" | "template" | "opacity" | "locked" | "offsetx" | "offsety" | "parallaxx"
        | "parallaxy" | "tintcolor" | "mode" | "color" | "draworder" | "repeatx" | "repeaty"
        | "version" | "tiledversion" | "orientation" | "renderorder" | "tilewidth" | "tileheight"
        | "infinite" | "hexsidelength" | "staggeraxis" | "staggerindex" | "skewx" | "skewy"
        | "parallaxoriginx" | "parallaxoriginy" | "backgroundcolor" | "compressionlevel"
        | "nextlayerid" | "nextobjectid" | "editorsettings" | "chunksize" | "export" | "target"
        | "format" | "firstgid" | "source" | "margin" | "spacing" | "tilecount" | "columns"
        | "objectalignment" | "tilerendersize" | "fillmode" | "tileoffset" | "grid"
        | "transformations" | "hflip" | "vflip" | "dflip" | "rotate" | "preferuntransformed"
        | "probability" | "objectgroup" | "tileid" | "duration" | "tile" | "text" | "fontfamily"
        | "pixelsize" | "wrap" | "bold" | "italic" | "underline" | "strikeout" | "kerning"
        | "halign" | "valign" | "object" | "tileset"
    )
}

/// XML has no lists and no types, so an unknown key becomes an attribute or is left out.
pub fn unknown_keys_to_xml(element: &mut Element, notes: &mut Notes) {
    for unknown in element.take_children(|child| child.tag == UNKNOWN_KEY) {
        let key = unknown.get("key").unwrap_or_default();
        match serde_json::from_str(unknown.value()) {
            Ok(value @ (Value::Bool(_) | Value::Number(_) | Value::String(_)))
                if Element::is_name(key) && element.get(key).is_none() =>
            {
                element.set(key, text_of(&value));
            }
            _ => {
                notes.insert(format!(
                    "XML has no place for the key {key:?} of one {}, so it was left out. A .tmj keeps it.",
                    element.tag
                ));
            }
        }
    }
    for child in &mut element.children {
        unknown_keys_to_xml(child, notes);
    }
}

/// A map, a layer or a chunk, whose `data` is read as text: as values it would take 70 bytes a cell.
struct Holder(Members);

struct Data(String);

struct HolderVisitor;

struct DataVisitor;

impl<'de> Deserialize<'de> for Holder {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(HolderVisitor)
    }
}

impl<'de> Visitor<'de> for HolderVisitor {
    type Value = Holder;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Holder, A::Error> {
        let mut members = Members::new();
        while let Some(key) = access.next_key::<String>()? {
            let value = match key.as_str() {
                "layers" | "chunks" => {
                    access.next_value::<Vec<Holder>>()?.into_iter().map(|inner| inner.0).collect()
                }
                "data" => access.next_value::<Data>()?.0.into(),
                _ => access.next_value()?,
            };
            members.insert(key, value);
        }
        Ok(Holder(members))
    }
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(DataVisitor)
    }
}

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of tiles, or base64")
    }

    fn visit_str<E>(self, text: &str) -> Result<Data, E> {
        Ok(Data(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Data, A::Error> {
        let mut text = String::new();
        while let Some(gid) = list.next_element::<f64>()? {
            _ = if gid == f64::from(gid as u32) {
                write!(text, "{},", gid as u32)
            } else {
                write!(text, "{gid},")
            };
        }
        Ok(Data(text))
    }
}

pub fn parse(text: &str, notes: &mut Notes) -> Result<Element, Cause> {
    let Holder(members) = json::parse(text)?;
    let signs = [("orientation", "map"), ("object", "template"), ("tilewidth", "tileset")];
    let (_, tag) =
        signs.into_iter().find(|(key, _)| members.contains_key(*key)).ok_or(Cause::Foreign)?;
    let root = element(tag, members, notes);
    if root.depth() > MAX_DEPTH {
        return Err(Cause::invalid(
            tag,
            format!("its parts are nested more than {MAX_DEPTH} deep"),
        ));
    }
    Ok(root)
}

fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        other => other.to_string(),
    }
}

fn objects(list: Vec<Value>) -> impl Iterator<Item = Members> {
    list.into_iter()
        .filter_map(|item| if let Value::Object(members) = item { Some(members) } else { None })
}

fn element(tag: &str, mut members: Members, notes: &mut Notes) -> Element {
    let mut made = Element::new(tag);
    modernise(&mut members);
    for (key, value) in members {
        let list = LISTS.iter().find(|&&(owner, own, ..)| (owner, own) == (tag, &key));
        let of_an_image = IMAGE_KEYS.iter().find(|(own, _)| *own == key);
        match (key.as_str(), value) {
            ("startx" | "starty", _) => {}
            (_, Value::Null) if is_tileds(&key) || key == "properties" => {}
            ("type", _) if !matches!(tag, "object" | "tile" | "wangset") => {}
            ("properties", Value::Array(list)) if list.is_empty() => {}
            ("properties", Value::Array(list)) => {
                made.children.insert(
                    0,
                    Element::new("properties")
                        .holding(objects(list).map(|members| property("property", members))),
                );
            }
            ("layers", Value::Array(list)) => made.children.extend(objects(list).map(|members| {
                let kind = members
                    .get("type")
                    .and_then(Value::as_str)
                    .filter(|&kind| kind != "tilelayer" && Element::is_name(kind));
                let kind = kind.unwrap_or("layer").to_owned();
                if !is_layer(&kind) {
                    notes.insert(format!(
                        "Tiled has no layer of the type {kind:?}, so that layer is not shown"
                    ));
                }
                element(&kind, members, notes)
            })),
            ("data", Value::String(text)) if tag == "layer" => made.child_mut("data").text = text,
            ("data" | "text", Value::String(text)) => made.text = text,
            ("encoding" | "compression", value) if tag == "layer" => {
                made.child_mut("data").set(&key, text_of(&value))
            }
            ("ellipse" | "point" | "capsule", Value::Bool(is)) => {
                made.children.extend(is.then(|| Element::new(&key)))
            }
            ("polygon" | "polyline", Value::Array(points)) => {
                let points = Vec::from_iter(
                    points
                        .iter()
                        .map(|point| format!("{},{}", text_of(&point["x"]), text_of(&point["y"]))),
                );
                made.children.push(Element::new(&key).with("points", points.join(" ")));
            }
            ("wangid" | "terrain", Value::Array(numbers)) => {
                made.set(
                    &key,
                    Vec::from_iter(
                        numbers.iter().map(|number| {
                            if number == -1 { String::new() } else { text_of(number) }
                        }),
                    )
                    .join(","),
                );
            }
            (_, Value::Array(items)) if let Some(&(_, _, wrapper, item)) = list => {
                let parent = if wrapper.is_empty() { &mut made } else { made.child_mut(wrapper) };
                parent.children.extend(objects(items).map(|members| element(item, members, notes)));
            }
            (_, value) if let Some((_, name)) = of_an_image => {
                let text = text_of(&value);
                if !text.is_empty() {
                    made.child_mut("image").set(
                        name,
                        if *name == "trans" { text.trim_start_matches('#') } else { &text },
                    );
                }
            }
            (_, value) if value.is_array() || !is_tileds(&key) => {
                made.children
                    .push(Element::new(UNKNOWN_KEY).with("key", &key).with("value", value));
            }
            (_, Value::Object(members)) => made.children.push(element(&key, members, notes)),
            (_, Value::Bool(flag)) => made.set(&key, u8::from(flag)),
            (_, value) => made.set(&key, text_of(&value)),
        }
    }
    // Readers of XML want a tileset before its tiles are used, and a picture before its tiles.
    made.children
        .sort_by_key(|child| !matches!(child.tag.as_str(), "tileset" | "image" | "properties"));
    made
}

/// Before Tiled 1.2, properties and tiles were keyed by their names and numbers.
fn modernise(members: &mut Members) {
    let types = members.shift_remove("propertytypes").unwrap_or_default();
    if let Some(keyed @ Value::Object(_)) = members.get_mut("properties") {
        let listed = keyed.as_object().into_iter().flatten().map(|(name, value)| serde_json::json!({ "name": name, "type": types[name], "value": value }));
        *keyed = listed.collect();
    }
    let (properties, types) = (
        members.shift_remove("tileproperties"),
        members.shift_remove("tilepropertytypes").unwrap_or_default(),
    );
    if properties.is_none() && !members.get("tiles").is_some_and(Value::is_object) {
        return;
    }
    let mut tiles = members.get("tiles").and_then(Value::as_object).cloned().unwrap_or_default();
    for (id, own) in properties.iter().filter_map(Value::as_object).flatten() {
        if let Value::Object(tile) = tiles.entry(id).or_insert(Members::new().into()) {
            tile.extend([
                ("properties".into(), own.clone()),
                ("propertytypes".into(), types[id].clone()),
            ]);
        }
    }
    let listed = tiles.into_iter().filter_map(|(id, mut tile)| {
        tile.as_object_mut()?.insert("id".into(), id.into());
        Some(tile)
    });
    members.insert("tiles".into(), listed.collect());
}

/// A property, or an item of a list. The members of a class do not say their types.
fn property(tag: &str, mut members: Members) -> Element {
    let (mut made, value) = (Element::new(tag), members.shift_remove("value").unwrap_or_default());
    let evident = match &value {
        Value::Bool(_) => "bool",
        Value::Number(number)
            if number.as_i64().is_some_and(|whole| i32::try_from(whole).is_ok()) =>
        {
            "int"
        }
        Value::Number(_) => "float",
        Value::Array(_) => "list",
        Value::Object(_) => "class",
        Value::String(_) | Value::Null => "string",
    };
    members
        .iter()
        .filter(|(key, value)| !value.is_null() && Element::is_name(key))
        .for_each(|(key, value)| made.set(key, text_of(value)));
    let kind = made.take("type").unwrap_or(evident.into());
    if kind != "string" {
        made.set("type", kind);
    }
    let of_value = |name: Option<String>, value| {
        Members::from_iter([("name".into(), name.into()), ("value".into(), value)])
    };
    match value {
        Value::Array(items) => made.holding(items.into_iter().map(|item| match item {
            Value::Object(members) if members.contains_key("value") => property("item", members),
            bare => property("item", of_value(None, bare)),
        })),
        Value::Object(own) if own.is_empty() => made,
        Value::Object(own) => made.holding([Element::new("properties").holding(
            own.into_iter().map(|(name, value)| property("property", of_value(Some(name), value))),
        )]),
        Value::Null => made.with("value", ""),
        plain => made.with("value", text_of(&plain)),
    }
}
