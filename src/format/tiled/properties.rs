//! Tiled's custom properties, to and from ours.

use super::element::{Element, integer_text, number_text, parse_colour};
use crate::world::{ArtSource, Choice, ClassValue, Colour, EnumValue, Properties, Property};

/// Above this, a decimal number cannot hold every whole one.
const EXACT_DECIMALS: i64 = 1 << 53;

impl Element {
    /// One whose type or value is not understood stays in the element.
    pub fn take_properties(&mut self) -> Properties {
        // Not collected, which would sort them first and leave spare room. Most objects have one or two.
        let found = self.take_wrapped(["properties", "property"], named);
        let mut properties = Properties::with_capacity(found.len());
        for (name, value) in found {
            properties.insert(name, value);
        }
        properties
    }

    pub fn with_properties(mut self, properties: &Properties) -> Self {
        let each = properties
            .iter()
            .map(|(name, value)| element_of(Element::new("property").with("name", name), value));
        self.children.splice(..0, Element::wrapping("properties", each));
        self
    }
}

fn named(element: &Element) -> Option<(String, Property)> {
    Some((element.get("name")?.into(), value_of(element)?))
}

fn value_of(element: &Element) -> Option<Property> {
    let is_known = |name: &str| matches!(name, "name" | "type" | "propertytype" | "value");
    if !element.attributes.iter().all(|(name, _)| is_known(name)) {
        return None;
    }
    let text = element.value();
    let kind = element.get("type").unwrap_or("string");
    let custom = element.get("propertytype").filter(|name| !name.is_empty());
    let choice =
        |name: &str, choice| Property::Enum(EnumValue { name: name.into(), choice }.into());
    Some(match (kind, custom) {
        ("class", _) => {
            let members = element.properties().map(named).collect::<Option<_>>()?;
            Property::Class(ClassValue { name: custom.unwrap_or_default().into(), members }.into())
        }
        ("list", None) => Property::List(element.all("item").map(value_of).collect::<Option<_>>()?),
        _ if !element.children.is_empty() => return None,
        ("string", Some(name)) => choice(name, Choice::Named(text.into())),
        ("int", Some(name)) => choice(name, Choice::Numbered(text.trim().parse().ok()?)),
        (_, Some(_)) => return None,
        ("string", None) => Property::Text(text.into()),
        ("int", None) => Property::Integer(text.trim().parse().ok()?),
        ("float", None) => {
            Property::Number(text.trim().parse().ok().filter(|number: &f64| number.is_finite())?)
        }
        ("bool", None) => Property::Flag(match text.trim() {
            "true" | "1" => true,
            "false" | "0" => false,
            _ => return None,
        }),
        ("color", None) if text.is_empty() => Property::Colour(None),
        ("color", None) => Property::Colour(Some(parse_colour(text)?)),
        ("file", None) => Property::File((!text.is_empty()).then(|| ArtSource::from_path(text))),
        ("object", None) => Property::Reference(text.trim().parse().ok()?),
        _ => return None,
    })
}

/// `element` is a property with its name, or an item of a list.
fn element_of(element: Element, value: &Property) -> Element {
    let typed = |kind: &str| element.with_unless("type", kind, "string");
    match value {
        Property::Flag(flag) => typed("bool").with("value", flag),
        // Tiled's `int` has 32 bits, and it turns a larger number into another without a word.
        Property::Integer(integer) => typed(match integer {
            _ if i32::try_from(*integer).is_ok() => "int",
            _ if (-EXACT_DECIMALS..=EXACT_DECIMALS).contains(integer) => "float",
            _ => "string",
        })
        .with("value", integer_text(*integer)),
        Property::Number(number) => typed("float").with("value", number_text(*number)),
        Property::Text(text) => typed("string").with("value", text),
        Property::Colour(colour) => {
            let text = colour.map(|Colour([red, green, blue, alpha])| {
                format!("#{alpha:02x}{red:02x}{green:02x}{blue:02x}")
            });
            typed("color").with("value", text.unwrap_or_default())
        }
        Property::File(file) => {
            typed("file").with("value", file.as_ref().map(ArtSource::to_string).unwrap_or_default())
        }
        Property::Reference(number) => typed("object").with("value", number),
        Property::Enum(value) => {
            let (kind, text) = match &value.choice {
                Choice::Named(name) => ("string", name.clone()),
                Choice::Numbered(number) => ("int", number.to_string()),
            };
            typed(kind).with("propertytype", &value.name).with("value", text)
        }
        Property::Class(class) => typed("class")
            .with_unless("propertytype", &*class.name, "")
            .with_properties(&class.members),
        Property::List(items) => {
            typed("list").holding(items.iter().map(|item| element_of(Element::new("item"), item)))
        }
    }
}
