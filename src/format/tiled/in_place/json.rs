//! Changing the text of a Tiled map in JSON.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::SavedText;
use super::cells::{self, CellEncoding, WantedTiles};
use super::lists::{Edit, Item, Key, TextList, arrange, reindented, span_of};
use crate::format::Cause;
use crate::format::error::At;
use crate::grid::UnwrappedRect;

const ID_KEYS: [&str; 3] = ["id", "nextlayerid", "nextobjectid"];

/// The members of an object in their order, each with the text of its value.
struct RawMembers<'a>(Vec<(String, &'a str)>);

struct MembersVisitor;

impl<'de> Deserialize<'de> for RawMembers<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(MembersVisitor)
    }
}

impl<'de> Visitor<'de> for MembersVisitor {
    type Value = RawMembers<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<RawMembers<'de>, A::Error> {
        let mut members = Vec::new();
        while let Some((key, value)) = access.next_entry::<String, &RawValue>()? {
            members.push((key, value.get()));
        }
        Ok(RawMembers(members))
    }
}

impl<'a> RawMembers<'a> {
    /// None, if it is no object.
    fn of(raw: &'a str) -> Self {
        serde_json::from_str(raw).unwrap_or(Self(Vec::new()))
    }

    fn get(&self, key: &str) -> Option<&'a str> {
        self.0.iter().find(|(own, _)| own == key).map(|(_, value)| *value)
    }

    /// Null if it is absent.
    fn value(&self, key: &str) -> Value {
        self.get(key).and_then(|raw| serde_json::from_str(raw).ok()).unwrap_or_default()
    }

    fn frame(&self) -> [Option<i64>; 4] {
        ["x", "y", "width", "height"].map(|key| self.value(key).as_f64().map(|at| at as i64))
    }
}

/// None, if it is no array.
fn items_of(raw: &str) -> Vec<&str> {
    let items: Vec<&RawValue> = serde_json::from_str(raw).unwrap_or_default();
    items.into_iter().map(RawValue::get).collect()
}

/// All that are in a map or a group, in the order of the file.
fn layers_in(raw: &str) -> Vec<&str> {
    let own = items_of(RawMembers::of(raw).get("layers").unwrap_or_default()).into_iter();
    own.flat_map(|layer| std::iter::once(layer).chain(layers_in(layer))).collect()
}

fn layers_of(parent: &Value) -> Vec<&Value> {
    let own = parent["layers"].as_array().into_iter().flatten();
    own.flat_map(|layer| std::iter::once(layer).chain(layers_of(layer))).collect()
}

/// Of an item of the array called `list`. `get` gives its members.
fn key(list: &str, get: impl Fn(&str) -> Value) -> Key<'static> {
    let names: &[_] = match list {
        "properties" => &["name"],
        "tilesets" => &["source", "name"],
        _ => &["id", "tileid"],
    };
    let name = names.iter().map(|name| get(name)).find(|value| !value.is_null());
    Key { class: "", name: name.unwrap_or_default().to_string().into() }
}

impl<'a> SavedText<'a> {
    fn span(self, raw: &str) -> Range<usize> {
        span_of(self.text, raw.as_bytes())
    }

    /// What starts a line as far in as the one that `raw` starts on. Empty if the text has one line.
    fn line_of(self, raw: &str) -> String {
        let before = &self.text[..self.span(raw).start];
        let line = &before[before.rfind('\n').map_or(0, |end| end + 1)..];
        let indent = &line[..line.len() - line.trim_start().len()];
        if self.text.trim().contains('\n') {
            [self.line_end(), indent].concat()
        } else {
            String::new()
        }
    }

    /// `items` are the spans of what is in an array or an object.
    fn list(self, raw: &str, items: Vec<Range<usize>>) -> TextList<'a> {
        let span = self.span(raw);
        let line = if items.is_empty() { self.line_of(raw) } else { String::new() };
        let deeper = if line.is_empty() { String::new() } else { format!("{line} ") };
        let inner = span.start + 1..span.end - 1;
        TextList { text: self.text, inner, items, separator: ",", usual_gaps: [deeper, line] }
    }

    fn list_of_members(self, raw: &str, members: &RawMembers) -> TextList<'a> {
        let mut last = self.span(raw).start;
        let spans = members.0.iter().map(|(_, value)| {
            let start = last + self.text[last..].find('"').unwrap_or(0);
            last = self.span(value).end;
            start..last
        });
        self.list(raw, spans.collect())
    }

    fn list_of_items(self, raw: &str, items: &[&str]) -> TextList<'a> {
        self.list(raw, items.iter().map(|item| self.span(item)).collect())
    }
}

struct JsonPatcher<'a> {
    source: SavedText<'a>,
    writes_ids: bool,
    /// By id, so that one which has changed its group keeps its text.
    layers: FxHashMap<u64, (&'a str, &'a Value)>,
}

pub fn restructured(
    source: SavedText,
    [old, new]: [Value; 2],
    writes_ids: bool,
) -> Result<String, Cause> {
    let root = source.text.trim();
    let layers = layers_in(root).into_iter().zip(layers_of(&old));
    let layers = layers.filter_map(|(raw, old)| Some((old["id"].as_u64()?, (raw, old)))).collect();
    let patched = JsonPatcher { source, writes_ids, layers }.value("", root, &old, &new);
    let span = source.span(root);
    Ok([&source.text[..span.start], &patched, &source.text[span.end..]].concat())
}

impl<'a> JsonPatcher<'a> {
    /// `name` is that of the member that it is, or that it is an item of.
    fn value(&self, name: &str, raw: &'a str, old: &Value, new: &Value) -> Cow<'a, str> {
        let is_pinned = self.writes_ids && ID_KEYS.contains(&name);
        match (old, new) {
            _ if old == new && !self.writes_ids => raw.into(),
            (Value::Object(_), Value::Object(_)) if raw.starts_with('{') => {
                format!("{{{}}}", self.members(raw, old, new)).into()
            }
            (Value::Array(old), Value::Array(new)) if raw.starts_with('[') => {
                format!("[{}]", self.items(name, raw, old, new)).into()
            }
            _ if old == new && !is_pinned => raw.into(),
            _ => self.fresh(name, new, &self.source.line_of(raw)).into(),
        }
    }

    fn members(&self, raw: &'a str, old: &Value, new: &Value) -> String {
        let members = RawMembers::of(raw);
        let says_class = members.get("type").is_none() && old.get("class").is_none();
        let in_file = members
            .0
            .iter()
            .map(|(name, _)| Key::alone(if says_class && name == "class" { "type" } else { name }));
        let [before, after] = [old, new].map(|own| {
            Vec::from_iter(own.as_object().into_iter().flatten().map(|(name, _)| Key::alone(name)))
        });
        let list = self.source.list_of_members(raw, &members);
        let items =
            arrange(&Vec::from_iter(in_file), &before, &after).into_iter().filter_map(|item| {
                let text = match item {
                    Item::Unread { source } => list.text[list.items[source].clone()].into(),
                    Item::Paired { source, new: now, .. } => {
                        let (name, value) = (after[now].class, members.0[source].1);
                        let key =
                            &list.text[list.items[source].start..self.source.span(value).start];
                        Cow::from([key, &self.value(name, value, &old[name], &new[name])].concat())
                    }
                    Item::Absent { new: now, .. } => {
                        let name = after[now].class;
                        if old[name] == new[name] && !(self.writes_ids && ID_KEYS.contains(&name)) {
                            return None;
                        }
                        format!(
                            "{}:{}",
                            json!(name),
                            self.fresh(name, &new[name], list.usual_gap())
                        )
                        .into()
                    }
                };
                Some((item.source(), text))
            });
        list.rewritten(items)
    }

    fn items(&self, name: &str, raw: &'a str, old: &[Value], new: &[Value]) -> String {
        let items = items_of(raw);
        let in_file = items.iter().map(|item| {
            let members = RawMembers::of(item);
            key(name, |member| members.value(member))
        });
        let [before, after] = [old, new].map(|own| {
            Vec::from_iter(own.iter().map(|item| key(name, |member| item[member].clone())))
        });
        let list = self.source.list_of_items(raw, &items);
        let arranged = arrange(&Vec::from_iter(in_file), &before, &after).into_iter();
        list.rewritten(arranged.map(|item| {
            let text = match item {
                Item::Unread { source } => items[source].into(),
                Item::Paired { source, old: was, new: now } => {
                    self.value(name, items[source], &old[was], &new[now])
                }
                Item::Absent { new: now, .. } => {
                    self.fresh(name, &new[now], list.usual_gap()).into()
                }
            };
            (item.source(), text)
        }))
    }

    /// `line` starts a line as far in as it is to be.
    fn fresh(&self, name: &str, value: &Value, line: &str) -> String {
        let line = &line[line.rfind(self.source.line_end()).unwrap_or(line.len())..];
        let known =
            value["id"].as_u64().filter(|_| name == "layers").and_then(|id| self.layers.get(&id));
        if let Some((raw, old)) = known {
            let from = self.source.line_of(raw);
            let indents = [&from, line].map(|own| own.trim_start_matches(['\r', '\n']));
            return reindented(&self.value(name, raw, old, value), indents, |_| true);
        }
        let deeper = if line.is_empty() { String::new() } else { format!("{line} ") };
        let joined =
            |parts: Vec<String>| format!("{deeper}{}{line}", parts.join(&format!(",{deeper}")));
        match value {
            Value::Object(members) if !members.is_empty() => {
                let member = |(key, value): (&String, _)| {
                    format!("{}:{}", json!(key), self.fresh(key, value, &deeper))
                };
                format!("{{{}}}", joined(members.iter().map(member).collect()))
            }
            Value::Array(items) if !items.is_empty() => {
                format!(
                    "[{}]",
                    joined(items.iter().map(|own| self.fresh(name, own, &deeper)).collect())
                )
            }
            // As Tiled spells it.
            Value::Number(number) if name != "value" && number.is_f64() => {
                number.as_f64().unwrap_or_default().to_string()
            }
            plain => plain.to_string(),
        }
    }
}

fn form_of(layer: &RawMembers) -> CellEncoding {
    match layer.value("encoding").as_str() {
        Some("base64") => {
            CellEncoding::Base64(layer.value("compression").as_str().unwrap_or_default().into())
        }
        _ => CellEncoding::Csv,
    }
}

/// `layers` has one item for each layer in the text.
pub fn tile_edits(source: SavedText, layers: &[Option<WantedTiles>]) -> Result<Vec<Edit>, Cause> {
    let found = Vec::from_iter(
        layers_in(source.text.trim()).into_iter().map(|raw| (raw, RawMembers::of(raw))),
    );
    let has_tiles = |layer: &RawMembers| layer.get("data").or(layer.get("chunks")).is_some();
    let usual = found
        .iter()
        .map(|(_, layer)| layer)
        .find(|layer| has_tiles(layer))
        .map_or(CellEncoding::Csv, form_of);
    let mut edits = Vec::new();
    for ((raw, layer), tiles) in found.iter().zip(layers) {
        let Some(tiles) = tiles.as_ref() else { continue };
        let mut added = Vec::new();
        let form = if has_tiles(layer) { form_of(layer) } else { usual.clone() };
        if !has_tiles(layer) && tiles.is_blank() && !tiles.is_new {
            continue;
        }
        if let (false, CellEncoding::Base64(compression)) = (has_tiles(layer), &form) {
            added.extend([
                ("compression", json!(compression).to_string()),
                ("encoding", "\"base64\"".into()),
            ]);
        }
        let mut writer = LayerEdits { source, layer, form, tiles, edits: &mut edits, added };
        if tiles.is_infinite && layer.get("data").is_none() {
            writer.chunks()?
        } else {
            writer.whole(raw)?
        }
        let added = writer.added;
        if !added.is_empty() {
            let members = added.into_iter().map(|(key, value)| format!("\"{key}\":{value}"));
            edits.push(source.list_of_members(raw, layer).appended(members));
        }
    }
    Ok(edits)
}

/// Gathers the changes to the tiles of one layer.
struct LayerEdits<'a> {
    source: SavedText<'a>,
    layer: &'a RawMembers<'a>,
    form: CellEncoding,
    tiles: &'a WantedTiles<'a>,
    edits: &'a mut Vec<Edit>,
    /// The members that it lacks.
    added: Vec<(&'static str, String)>,
}

impl LayerEdits<'_> {
    fn set(&mut self, key: &'static str, value: String) {
        match self.layer.get(key) {
            Some(old) if old == value => {}
            Some(old) => self.edits.push((self.source.span(old), value)),
            None => self.added.push((key, value)),
        }
    }

    /// `row_gap` goes between two rows.
    fn written(&self, frame: &UnwrappedRect, row_gap: &str) -> Result<String, Cause> {
        let text = self.tiles.written(&self.form, frame, [", ", row_gap])?;
        Ok(if self.form == CellEncoding::Csv { format!("[{text}]") } else { format!("\"{text}\"") })
    }

    /// `data` is the text of an array or a string.
    fn patch(&mut self, data: &str, frame: &UnwrappedRect) -> Result<(), Cause> {
        let patched = if self.form == CellEncoding::Csv {
            let inner = data.get(1..data.len() - 1).unwrap_or_default();
            self.tiles.patched(&self.form, frame, inner)?.map(|text| format!("[{text}]"))
        } else {
            let digits: String = serde_json::from_str(data).at("the tiles of a layer")?;
            // Tiled escapes each slash.
            let slash = if data.contains("\\/") { "\\/" } else { "/" };
            let patched = self.tiles.patched(&self.form, frame, &digits)?;
            patched.map(|text| json!(text).to_string().replace('/', slash))
        };
        self.edits.extend(patched.map(|text| (self.source.span(data), text)));
        Ok(())
    }

    fn whole(&mut self, raw: &str) -> Result<(), Cause> {
        let frame = self.tiles.frame(self.layer.frame());
        let is_filled = |data: &&str| data.contains(|letter: char| letter.is_ascii_alphanumeric());
        match self.layer.get("data").filter(|data| is_filled(data) && !self.tiles.is_new) {
            Some(data) => self.patch(data, &frame)?,
            None if self.tiles.is_blank() && !self.tiles.is_new => {}
            None => self
                .set("data", self.written(&frame, &format!(",{}    ", self.source.line_of(raw)))?),
        }
        if self.tiles.missing_chunks(&[frame])?.is_empty() {
            Ok(())
        } else {
            Err(Cause::CannotPatch)
        }
    }

    fn chunks(&mut self) -> Result<(), Cause> {
        let list = self.layer.get("chunks");
        let (chunks, mut frames) = (items_of(list.unwrap_or_default()), Vec::new());
        for chunk in chunks.iter().map(|chunk| RawMembers::of(chunk)) {
            let frame = cells::frame(chunk.frame().map(Option::unwrap_or_default));
            self.patch(chunk.get("data").unwrap_or("[]"), &frame)?;
            frames.push(frame);
        }
        let missing = self.tiles.missing_chunks(&frames)?;
        if missing.is_empty() && list.is_some() {
            return Ok(());
        }
        let added = missing.iter().map(|frame @ UnwrappedRect { x, y }| {
            Ok(format!(
                r#"{{"data":{}, "height":{}, "width":{}, "x":{}, "y":{}}}"#,
                self.written(frame, ", ")?,
                y.end - y.start,
                x.end - x.start,
                x.start,
                y.start
            ))
        });
        let added = added.collect::<Result<Vec<_>, Cause>>()?;
        match list {
            Some(list) => self.edits.push(self.source.list_of_items(list, &chunks).appended(added)),
            None => self.set("chunks", format!("[{}]", added.join(", "))),
        }
        // Readers take the place and the size of the layer to be those of its chunks.
        frames.extend(missing);
        for (start, side, is_across) in [("startx", "width", true), ("starty", "height", false)] {
            let spans =
                frames.iter().map(|frame| if is_across { &frame.x } else { &frame.y }).cloned();
            let hull = spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(0..0);
            self.set(start, hull.start.to_string());
            self.set(side, (hull.end - hull.start).to_string());
        }
        Ok(())
    }
}
