//! Our JSON records as Tiled's custom properties, which have no nesting that every loader reads. A key
//! inside another follows it after a dot.

use serde_json::{Map, Value};

use super::element::Element;
use super::xml::can_hold;
use crate::world::{Properties, Property};

/// Lists the properties whose text is JSON: lists, numbers too large for Tiled's `int`, and the like.
pub const AS_JSON: &str = "as_json";

pub fn add(element: &mut Element, prefix: &str, record: &Value) {
    let mut as_json = Vec::new();
    record
        .as_object()
        .into_iter()
        .flatten()
        .for_each(|(key, value)| add_value(element, prefix, key, value, &mut as_json));
    if !as_json.is_empty() {
        element.add_property(&format!("{prefix}{AS_JSON}"), "string", json_text(&as_json.into()));
    }
}

fn json_text(value: &Value) -> String {
    value.to_string().replace('\u{fffe}', "\\ufffe").replace('\u{ffff}', "\\uffff")
}

/// Tiled loses a carriage return when it saves.
pub fn is_plain(text: &str) -> bool {
    text.chars().all(|letter| can_hold(letter) && letter != '\r')
}

fn add_value(
    element: &mut Element,
    prefix: &str,
    key: &str,
    value: &Value,
    as_json: &mut Vec<String>,
) {
    let name = format!("{prefix}{key}");
    match value {
        Value::Null => {}
        Value::Bool(flag) => element.add_property(&name, "bool", flag),
        Value::Number(number) if number.is_f64() => element.add_property(&name, "float", number),
        Value::Number(number)
            if number.as_i64().is_some_and(|whole| i32::try_from(whole).is_ok()) =>
        {
            element.add_property(&name, "int", number)
        }
        Value::String(text) if is_plain(text) => element.add_property(&name, "string", text),
        Value::Object(members)
            if !members.values().all(Value::is_null)
                && members.keys().all(|key| is_plain(key) && !key.contains('.')) =>
        {
            members.iter().for_each(|(inner, value)| {
                add_value(element, prefix, &format!("{key}.{inner}"), value, as_json)
            });
        }
        _ => {
            element.add_property(&name, "string", json_text(value));
            as_json.push(key.into());
        }
    }
}

/// The record that the properties whose names start with `prefix` make.
pub fn read(properties: &Properties, prefix: &str) -> Result<Map<String, Value>, String> {
    let parsed = |key: &str, text: &str| {
        serde_json::from_str::<Value>(text).map_err(|fault| format!("{prefix}{key}: {fault}"))
    };
    let as_json = properties.get(&format!("{prefix}{AS_JSON}")).and_then(Property::as_text);
    let as_json = as_json.map_or(Ok(Value::Null), |list| parsed(AS_JSON, list))?;
    let is_json = |key| as_json.as_array().is_some_and(|keys| keys.iter().any(|own| own == key));
    let mut record = Map::new();
    for (name, property) in properties {
        let Some(key) = name.strip_prefix(prefix).filter(|&key| key != AS_JSON) else { continue };
        let value = match property {
            Property::Flag(flag) => (*flag).into(),
            Property::Integer(integer) => (*integer).into(),
            Property::Number(number) => (*number).into(),
            Property::Text(text) if is_json(key) => parsed(key, text)?,
            Property::Text(text) => text.as_str().into(),
            _ => return Err(format!("{name} has a type that an export never gives it")),
        };
        let (mut steps, mut members) =
            (Vec::from_iter(key.splitn(super::MAX_DEPTH, '.')), &mut record);
        let last = steps.pop().unwrap_or_default();
        for step in steps {
            members = members
                .entry(step)
                .or_insert(Map::new().into())
                .as_object_mut()
                .ok_or_else(|| format!("{prefix}{key} is inside a value"))?;
        }
        members.insert(last.into(), value);
    }
    Ok(record)
}
