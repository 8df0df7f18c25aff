//! The classes and enums of a `.tiled-project`, both ways.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::element::{colour_text, parse_colour};
use super::{Notes, parse};
use crate::format::{Cause, FileError, art_paths, has_extension, json};
use crate::world::{
    ArtSource, Choice, Class, ClassValue, CustomTypes, Enum, EnumValue, Member, NamesFiles,
    Property, World,
};

/// Of Tiled's project files.
pub const PROJECT_EXTENSION: &str = "tiled-project";
/// A project is looked for in a map's folder, and in so many above it.
const LEVELS_UP: usize = 4;

fn read_json(path: &Path) -> Result<Value, Cause> {
    json::parse(&json::decode(&std::fs::read(path)?)?)
}

/// The nearest project whose folders hold a map. One with the map's own name comes first.
pub(super) fn project_of(map: &Path) -> Option<PathBuf> {
    let map = art_paths::as_tiled_finds(map.parent()?, map.file_name()?.as_ref());
    let own = map.with_extension(PROJECT_EXTENSION);
    if own.is_file() {
        return Some(own);
    }
    map.ancestors().skip(1).take(1 + LEVELS_UP).find_map(|folder| {
        let files = std::fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
        let holds_it = |project: &PathBuf| match read_json(project) {
            Ok(root) => list(&root["folders"])
                .filter_map(Value::as_str)
                .any(|own| map.starts_with(art_paths::as_tiled_finds(folder, own.as_ref()))),
            // So that the designer is told why its classes are missing.
            Err(_) => true,
        };
        files
            .filter(|file| has_extension(file, PROJECT_EXTENSION) && file.is_file())
            .filter(holds_it)
            .min()
    })
}

fn list(value: &Value) -> impl Iterator<Item = &Value> + Clone {
    value.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// `member` says the type, and `all` are the project's types. What does not fit is the type's zero.
fn value_of(member: &Value, value: &Value, all: &Value) -> Property {
    let custom = Some(text(&member["propertyType"])).filter(|name| !name.is_empty());
    let choice =
        |name: &str, choice| Property::Enum(EnumValue { name: name.into(), choice }.into());
    let number = value
        .as_f64()
        .or_else(|| text(value).parse().ok().filter(|own: &f64| own.is_finite()))
        .unwrap_or(0.0);
    match (text(&member["type"]), custom) {
        ("class", _) => {
            let class = list(all).find(|own| own["name"] == member["propertyType"]);
            let members = class.into_iter().flat_map(|class| list(&class["members"]));
            let set = members.filter_map(|own| {
                Some((
                    text(&own["name"]).into(),
                    value_of(own, value.get(text(&own["name"]))?, all),
                ))
            });
            Property::Class(
                ClassValue { name: custom.unwrap_or_default().into(), members: set.collect() }
                    .into(),
            )
        }
        ("list", _) => {
            Property::List(list(value).map(|item| value_of(item, &item["value"], all)).collect())
        }
        ("int", Some(name)) => choice(name, Choice::Numbered(number as i64)),
        (_, Some(name)) => choice(name, Choice::Named(text(value).into())),
        ("int", None) => Property::Integer(number as i64),
        ("float", None) => Property::Number(number),
        ("bool", None) => Property::Flag(value == true || value == "true"),
        ("color", None) => Property::Colour(parse_colour(text(value))),
        ("file", None) => Property::File(
            Some(text(value)).filter(|path| !path.is_empty()).map(ArtSource::from_path),
        ),
        ("object", None) => Property::Reference(number as u32),
        (_, None) => Property::Text(text(value).into()),
    }
}

fn types_in(all: &Value) -> CustomTypes {
    let mut types = CustomTypes::default();
    for own in list(all) {
        let (name, mut one) = (text(&own["name"]), CustomTypes::default());
        if own["type"] == "enum" {
            let values = list(&own["values"]).map(|value| text(value).into()).collect();
            one.enums.push(Enum {
                name: name.into(),
                values,
                is_numbered: own["storageType"] == "int",
                is_flags: own["valuesAsFlags"] == true,
            });
        } else {
            let members = list(&own["members"]).map(|member| Member {
                name: text(&member["name"]).into(),
                default: value_of(member, &member["value"], all),
                range: serde_json::from_value(member["range"].clone()).ok(),
            });
            let class = Class { members: members.collect(), ..Class::new(name) };
            one.classes.push(Class {
                colour: parse_colour(text(&own["color"])).unwrap_or(class.colour),
                ..class
            });
        }
        types.take_over(&one);
    }
    types
}

fn relocate(types: &mut CustomTypes, relocate: impl Fn(&mut ArtSource)) {
    for member in types.classes.iter_mut().flat_map(|class| &mut class.members) {
        member.default.visit_files(&mut |file, _| relocate(file));
    }
}

/// The classes and enums of a `.tiled-project`, or the object types that Tiled kept in XML before 1.9.
pub fn read_types(path: &Path) -> Result<CustomTypes, FileError> {
    let read = || {
        if !has_extension(path, "xml") {
            let root = read_json(path)?;
            return Ok(if root.is_array() { root } else { root["propertyTypes"].clone() });
        }
        let root = parse(&std::fs::read(path)?, &mut Notes::new())?;
        let classes = root.all("objecttype").map(|class| {
            let members = class.all("property").map(|own| json!({ "name": own.get("name"), "type": own.get("type"), "value": own.get("default") }));
            json!({ "name": class.get("name"), "color": class.get("color"), "members": Value::from_iter(members) })
        });
        Ok(classes.collect())
    };
    let mut types = types_in(&read().map_err(|cause: Cause| cause.opening(path))?);
    relocate(&mut types, art_paths::as_read_by_tiled(path));
    Ok(types)
}

/// With its `type`, its `value`, and its `propertyType` if it has one.
fn json_of(property: &Property) -> Value {
    let (kind, value) = match property {
        Property::Flag(flag) => ("bool", json!(flag)),
        Property::Integer(integer) => ("int", json!(integer)),
        Property::Number(number) => ("float", json!(number)),
        Property::Text(text) => ("string", json!(text)),
        Property::Colour(colour) => ("color", json!(colour.map(colour_text).unwrap_or_default())),
        Property::File(file) => {
            ("file", json!(file.as_ref().map(ToString::to_string).unwrap_or_default()))
        }
        Property::Reference(number) => ("object", json!(number)),
        Property::List(items) => ("list", items.iter().map(json_of).collect()),
        Property::Class(class) => (
            "class",
            Value::Object(
                class
                    .members
                    .iter()
                    .map(|(name, own)| (name.clone(), json_of(own)["value"].take()))
                    .collect(),
            ),
        ),
        Property::Enum(own) => match &own.choice {
            Choice::Named(name) => ("string", json!(name)),
            Choice::Numbered(number) => ("int", json!(number)),
        },
    };
    match property {
        Property::Class(_) | Property::Enum(_) => {
            json!({ "propertyType": property.type_name(), "type": kind, "value": value })
        }
        _ => json!({ "type": kind, "value": value }),
    }
}

fn member_json(Member { name, default, range }: &Member) -> Value {
    let mut member = json!({ "name": name });
    for (key, value) in json_of(default).as_object().into_iter().flatten() {
        member[key] = value.clone();
    }
    // Tiled has no ranges, and passes over the key.
    if let Some(range) = range {
        member["range"] = json!(range);
    }
    member
}

/// The project `old`, which is at `path`, with these types. Those that it has already keep their ids and
/// all that we do not know of them. Its others stay, but for the `removed`.
pub(super) fn with_types(old: &Value, path: &Path, types: &CustomTypes, removed: &[&str]) -> Value {
    let mut types = types.clone();
    relocate(&mut types, art_paths::as_written_for_tiled(path));
    let (mut root, there) = (old.clone(), types_in(&old["propertyTypes"]));
    let mut all = Vec::from_iter(
        list(&old["propertyTypes"]).filter(|own| !removed.contains(&text(&own["name"]))).cloned(),
    );
    let mut last_id =
        list(&old["propertyTypes"]).filter_map(|own| own["id"].as_u64()).max().unwrap_or(0);
    let classes = types.classes.iter().filter(|own| there.class(&own.name) != Some(own)).map(|class| {
        let known = list(&old["propertyTypes"]).filter(|own| own["name"] == *class.name).flat_map(|own| list(&own["members"]));
        let members = class.members.iter().map(|member| {
            let is_as_it_was = there.class(&class.name).and_then(|own| own.member(&member.name)) == Some(member);
            known.clone().find(|own| is_as_it_was && own["name"] == *member.name).cloned().unwrap_or_else(|| member_json(member))
        });
        let [red, green, blue, alpha] = class.colour.0;
        let mut changed = json!({ "color": format!("#{alpha:02x}{red:02x}{green:02x}{blue:02x}"), "members": Value::from_iter(members), "name": class.name, "type": "class" });
if let Some(keys) = changed.as_object_mut() && there.class(&class.name).is_some_and(|own| own.colour == class.colour) {
keys.shift_remove("color");
}
changed
    });
    let enums = types.enums.iter().filter(|own| there.enumeration(&own.name) != Some(own)).map(|own| {
        json!({ "name": own.name, "storageType": if own.is_numbered { "int" } else { "string" }, "type": "enum", "values": own.values, "valuesAsFlags": own.is_flags })
    });
    for mut changed in classes.chain(enums) {
        match all
            .iter_mut()
            .find(|own| own["name"] == changed["name"])
            .and_then(Value::as_object_mut)
        {
            Some(known) => known.extend(changed.as_object().cloned().unwrap_or_default()),
            None => {
                last_id += 1;
                changed["id"] = last_id.into();
                all.push(changed);
            }
        }
    }
    root["propertyTypes"] = all.into();
    root
}

/// Gives a world that has been read from the Tiled file at `path` the types of its project.
pub(super) fn add_types(world: &mut World, path: &Path) {
    match project_of(path).map(|project| read_types(&project)) {
        Some(Ok(types)) if !types.is_empty() => world.catalog_mut().types.take_over(&types),
        Some(Err(error)) => world
            .map_mut(0)
            .tiling_mut()
            .notes
            .push(format!("The project's classes are missing. {error}")),
        _ => {}
    }
}
