//! [`Element`]s as Tiled's JSON.

use std::io::{self, Write};

use serde_json::{Map, Number, Value, json};

use super::Notes;
use super::element::Element;
use super::from_json::{IMAGE_KEYS, LISTS, UNKNOWN_KEY};
use super::layers::is_layer;
use super::objects::parse_points;
use super::streamed::Streams;

const FLAGS: [&str; 16] = [
    "visible",
    "locked",
    "infinite",
    "repeatx",
    "repeaty",
    "wrap",
    "bold",
    "italic",
    "underline",
    "strikeout",
    "kerning",
    "hflip",
    "vflip",
    "dflip",
    "rotate",
    "preferuntransformed",
];

/// Attributes that are text even where they look like numbers.
const TEXTS: [&str; 12] = [
    "name",
    "type",
    "class",
    "source",
    "template",
    "version",
    "tiledversion",
    "color",
    "tintcolor",
    "backgroundcolor",
    "fontfamily",
    "target",
];

pub fn write(
    root: &Element,
    streams: &Streams,
    out: &mut impl Write,
    notes: &mut Notes,
) -> io::Result<()> {
    write_holder(&value_of(root, notes), streams, out, notes)?;
    writeln!(out)
}

/// A map, a layer or a chunk, whose `data` is CSV. Each member, layer and object gets a line.
fn write_holder(
    holder: &Value,
    streams: &Streams,
    out: &mut impl Write,
    notes: &mut Notes,
) -> io::Result<()> {
    let comma = |index| if index == 0 { "\n" } else { ",\n" };
    write!(out, "{{")?;
    for (index, (key, value)) in holder.as_object().into_iter().flatten().enumerate() {
        write!(out, "{}{}: ", comma(index), json!(key))?;
        match (key.as_str(), value) {
            ("data", Value::String(numbers))
                if numbers.bytes().all(|byte| byte.is_ascii_digit() || byte == b',') =>
            {
                write!(out, "[{numbers}]")?
            }
            (_, Value::Array(items)) => {
                write!(out, "[")?;
                for (index, item) in items.iter().enumerate() {
                    write!(out, "{}", comma(index))?;
                    if matches!(key.as_str(), "layers" | "chunks") {
                        write_holder(item, streams, out, notes)?
                    } else if let Some(index) = item.as_u64().filter(|_| key == "objects") {
                        let word = |object: Element, text: &mut String, notes: &mut Notes| {
                            *text += &value_of(&object, notes).to_string()
                        };
                        streams.write(index as usize, ",\n", word, out, notes)?
                    } else {
                        serde_json::to_writer(&mut *out, item)?
                    }
                }
                write!(out, "]")?;
            }
            _ => serde_json::to_writer(&mut *out, value)?,
        }
    }
    write!(out, "\n}}")
}

fn number(text: &str) -> Option<Value> {
    let text = text.trim();
    text.parse::<i64>()
        .map(Value::from)
        .ok()
        .or_else(|| Number::from_f64(text.parse().ok()?).map(Value::Number))
}

/// What XML may leave out, but readers of JSON count on.
fn defaults(element: &Element) -> Value {
    let layer = |kind: &str| json!({ "type": kind, "name": "", "x": 0, "y": 0, "opacity": 1, "visible": true });
    let with = |mut layer: Value, more: Value| {
        more.as_object().into_iter().flatten().for_each(|(key, value)| layer[key] = value.clone());
        layer
    };
    match element.tag.as_str() {
        "map" => {
            json!({ "type": "map", "infinite": false, "renderorder": "right-down", "tilesets": [], "layers": [] })
        }
        "layer" if element.child("data").is_some_and(|data| data.text.is_empty()) => {
            with(layer("tilelayer"), json!({ "chunks": [] }))
        }
        "layer" => layer("tilelayer"),
        "objectgroup" => {
            with(layer("objectgroup"), json!({ "draworder": "topdown", "objects": [] }))
        }
        "imagelayer" => with(layer("imagelayer"), json!({ "image": "" })),
        "group" => with(layer("group"), json!({ "layers": [] })),
        "object" if element.get("template").is_none() => {
            json!({ "name": "", "type": "", "x": 0, "y": 0, "width": 0, "height": 0, "rotation": 0, "visible": true })
        }
        "tileset" if element.get("source").is_none() => json!({ "margin": 0, "spacing": 0 }),
        "wangcolor" => json!({ "probability": 1 }),
        "text" => json!({ "text": element.text }),
        _ => json!({}),
    }
}

pub fn value_of(element: &Element, notes: &mut Notes) -> Value {
    let (mut made, tag) = (defaults(element), element.tag.as_str());
    for (name, text) in &element.attributes {
        made[name.as_str()] = match name.as_str() {
            "wangid" | "terrain" => corners(text),
            name if FLAGS.contains(&name) => json!(element.flag(name)),
            name => number(text)
                .filter(|_| !TEXTS.contains(&name))
                .unwrap_or_else(|| text.as_str().into()),
        };
    }
    let append = |made: &mut Value, key: &str, item| match &mut made[key] {
        Value::Array(items) => items.push(item),
        other => *other = json!([item]),
    };
    for child in &element.children {
        let list = LISTS.iter().find(|&&(owner, _, wrapper, item)| {
            owner == tag && child.tag == if wrapper.is_empty() { item } else { wrapper }
        });
        match (child.tag.as_str(), list) {
            // Among objects, a number stands for a stream of them.
            _ if let Some(index) = Streams::index_of(child) => append(&mut made, "objects", index.into()),
            ("properties", _) => child.children.iter().for_each(|own| append(&mut made, "properties", property(own))),
            (UNKNOWN_KEY, _) => made[child.get("key").unwrap_or_default()] = serde_json::from_str(child.value()).unwrap_or_default(),
            ("data", Some(_)) if !child.text.is_empty() => made["data"] = child.text.as_str().into(),
            (_, Some((_, key, "", _))) => append(&mut made, key, value_of(child, notes)),
            (_, Some((_, key, ..))) => child.children.iter().for_each(|item| append(&mut made, key, value_of(item, notes))),
            (kind, _) if matches!(tag, "map" | "group") && is_layer(kind) => append(&mut made, "layers", value_of(child, notes)),
            (kind @ ("ellipse" | "point" | "capsule"), _) => made[kind] = true.into(),
            (kind @ ("polygon" | "polyline"), _) => made[kind] = parse_points(child.get("points").unwrap_or_default()).into_iter().flatten().map(|[x, y]| json!({ "x": x, "y": y })).collect(),
            ("image", _) if child.children.is_empty() => {
                for (key, name, text) in IMAGE_KEYS.iter().filter_map(|&(key, name)| Some((key, name, child.get(name)?))) {
                    made[key] = match name {
                        "source" => text.into(),
                        "trans" => format!("#{}", text.trim_start_matches('#')).into(),
                        _ => number(text).into(),
                    };
                }
            }
            (kind, _) if kind != "image" && made.get(kind).is_none() && (child.text.is_empty() || kind == "text") => made[kind] = value_of(child, notes),
            (kind, _) => _ = notes.insert(format!("JSON has no place for this <{kind}> in a <{tag}>, so it was left out. A .tmx keeps it.")),
        }
    }
    if tag == "chunk" {
        made["data"] = element.text.as_str().into();
    }
    if tag == "layer" && made["chunks"].is_array() {
        frame_chunks(&mut made);
    }
    made
}

/// Readers take the place and the size of an infinite layer to be those of its chunks.
fn frame_chunks(layer: &mut Value) {
    for [at, start, side] in [["x", "startx", "width"], ["y", "starty", "height"]] {
        let spans = layer["chunks"].as_array().into_iter().flatten().filter_map(|chunk| {
            let first = chunk[at].as_i64()?;
            Some(first..first + chunk[side].as_i64()?)
        });
        let hull = spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(0..0);
        layer[start] = hull.start.into();
        layer[side] = (hull.end - hull.start).into();
    }
}

/// A tile's terrains or Wang colours. Before Tiled 1.5 the colours were the digits of one number.
fn corners(text: &str) -> Value {
    match text.strip_prefix("0x").and_then(|digits| u32::from_str_radix(digits, 16).ok()) {
        Some(digits) => (0..8).map(|place| digits >> (4 * place) & 15).collect(),
        None => text.split(',').map(|corner| number(corner).unwrap_or((-1).into())).collect(),
    }
}

fn property(element: &Element) -> Value {
    let others = element.attributes.iter().filter(|(name, _)| name != "value");
    let mut made = Value::Object(Map::from_iter(
        others.map(|(name, text)| (name.to_string(), text.as_str().into())),
    ));
    made["type"] = element.get("type").unwrap_or("string").into();
    made["value"] = property_value(element);
    made
}

fn property_value(element: &Element) -> Value {
    let text = element.value();
    match element.get("type").unwrap_or_default() {
        "bool" => matches!(text.trim(), "true" | "1").into(),
        // A class's members have no type but that of their values.
        "float" => text.trim().parse::<f64>().map_or_else(|_| text.into(), Value::from),
        "int" | "object" => number(text).unwrap_or_else(|| text.into()),
        "class" => Value::Object(
            element
                .properties()
                .map(|member| {
                    (member.get("name").unwrap_or_default().into(), property_value(member))
                })
                .collect(),
        ),
        "list" => element.all("item").map(property).collect(),
        _ => text.into(),
    }
}
