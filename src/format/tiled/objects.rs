//! Tiled's objects, to and from ours.

use super::element::{Element, colour_text, integer_text, number_text, parse_colour};
use crate::world::{
    Body, Entity, EntityId, Gid, Instance, LooseObject, Object, ObjectData, Position, Properties,
    Shape, Text,
};
use smol_str::{SmolStr, ToSmolStr};

/// Of a polygon or a polyline. `None` if any is not two numbers.
pub fn parse_points(text: &str) -> Option<Vec<[f64; 2]>> {
    let point = |point: &str| {
        let (x, y) = point.split_once(',')?;
        Some([x.parse().ok()?, y.parse().ok()?])
            .filter(|point: &[f64; 2]| point.iter().all(|along| along.is_finite()))
    };
    text.split_whitespace().map(point).collect()
}

/// With no id, layer or position. `element` has given up its `x` and `y`.
pub fn entity(mut element: Element) -> Entity {
    let name = element.take("name");
    let properties = element.take_properties();
    let data = data_of(element);
    let has_blank_name =
        data.template.is_some() && name.as_ref().is_some_and(|name| name.is_empty());
    let object = Object { has_blank_name, data, ..Object::default() };
    let position = Position { cell: Default::default(), floor: 0 };
    Entity {
        name: name.unwrap_or_default().into(),
        properties,
        ..Entity::plain(EntityId(0), position, Body::Object(object.into()))
    }
}

pub fn loose(mut element: Element) -> LooseObject {
    let at = match ["x", "y"].map(|name| element.take_number(name)) {
        [None, None] => None,
        at => Some(at.map(Option::unwrap_or_default)),
    };
    let (name, properties) = (element.take_text("name"), element.take_properties());
    LooseObject { name, at, properties, data: data_of(element) }
}

fn data_of(mut element: Element) -> ObjectData {
    let template = element.take_path("template");
    // Without a template, the usual value says no more than none does.
    let overrides = template.is_some();
    let size = ["width", "height"].map(|name| element.take_number(name).unwrap_or(0.0));
    ObjectData {
        number: element.take("id").and_then(|id| id.trim().parse().ok()).unwrap_or(0),
        class: element.take("type").filter(|class| overrides || !class.is_empty()).map(Into::into),
        shape: take_shape(&mut element),
        size: Some(size).filter(|&size| size != [0.0; 2]),
        rotation: element.take_number("rotation").filter(|&degrees| overrides || degrees != 0.0),
        visible: element.take_flag("visible").filter(|&visible| overrides || !visible),
        opacity: element.take_number("opacity").filter(|&share| overrides || share != 1.0),
        template,
        extra: element.into_extra(),
    }
}

fn take_shape(element: &mut Element) -> Option<Shape> {
    if let Some(gid @ 1..) = element.take_parsed("gid") {
        return Some(Shape::Tile(Gid(gid)));
    }
    let (at, shape) = element.children.iter().enumerate().find_map(|(at, child)| {
        let points = || parse_points(child.get("points").unwrap_or_default());
        let shape = match child.tag.as_str() {
            "ellipse" => Shape::Ellipse,
            "capsule" => Shape::Capsule,
            "point" => Shape::Point,
            "polygon" => Shape::Polygon(points()?),
            "polyline" => Shape::Polyline(points()?),
            "text" => Shape::Text(text_of(child.clone()).into()),
            _ => return None,
        };
        Some((at, shape))
    })?;
    element.children.remove(at);
    Some(shape)
}

fn text_of(mut element: Element) -> Text {
    let usual = Text::default();
    let [wraps, bold, italic, underlined, struck_out] =
        ["wrap", "bold", "italic", "underline", "strikeout"]
            .map(|name| element.take_flag(name).unwrap_or(false));
    Text {
        words: std::mem::take(&mut element.text),
        font: element.take_text("fontfamily"),
        size: element.take_number("pixelsize").unwrap_or(usual.size),
        colour: element.take_as("color", parse_colour).unwrap_or(usual.colour),
        across: element.take_parsed("halign").unwrap_or_default(),
        down: element.take_parsed("valign").unwrap_or_default(),
        wraps,
        bold,
        italic,
        underlined,
        struck_out,
        extra: element.into_extra(),
    }
}

/// `number` is its id in the file.
pub fn of_instance(instance: Instance, number: u32, at: [f64; 2]) -> Element {
    let Instance { entity, object, .. } = instance;
    let name = (!entity.name.is_empty() || object.has_blank_name).then_some(&*entity.name);
    // Tiled takes the template's size unless both sides are given.
    let size = object.data.size.map(|_| instance.size());
    element_of(&object.data, Placing { number, name, at: Some(at), size }, &entity.properties)
}

pub fn of_loose(LooseObject { name, at, properties, data }: &LooseObject) -> Element {
    let name = Some(name.as_str()).filter(|name| !name.is_empty());
    element_of(data, Placing { number: data.number, name, at: *at, size: data.size }, properties)
}

/// What depends on where an object is.
struct Placing<'a> {
    number: u32,
    name: Option<&'a str>,
    at: Option<[f64; 2]>,
    size: Option<[f64; 2]>,
}

fn element_of(data: &ObjectData, placing: Placing, properties: &Properties) -> Element {
    let [width, height] = placing.size.unwrap_or_default();
    let number = |value: f64| (value != 0.0).then(|| number_text(value));
    let values = [
        ("id", (placing.number != 0).then(|| integer_text(placing.number))),
        ("template", data.template.as_ref().map(ToSmolStr::to_smolstr)),
        ("name", placing.name.map(SmolStr::from)),
        ("type", data.class.as_ref().map(SmolStr::from)),
        ("gid", data.tile().map(|gid| integer_text(gid.0))),
        ("x", placing.at.map(|[x, _]| number_text(x))),
        ("y", placing.at.map(|[_, y]| number_text(y))),
        ("width", number(width)),
        ("height", number(height)),
        ("rotation", data.rotation.map(number_text)),
        ("opacity", data.opacity.map(number_text)),
        ("visible", data.visible.map(|visible| integer_text(u8::from(visible)))),
    ];
    let mut element = Element::new("object");
    element.attributes.reserve(8);
    element.attributes.extend(
        values.into_iter().filter_map(|(name, value)| Some((SmolStr::new_static(name), value?))),
    );
    element
        .with_properties(properties)
        .holding(data.shape.as_ref().and_then(of_shape))
        .with_extra(&data.extra)
}

fn of_shape(shape: &Shape) -> Option<Element> {
    let path = |tag, points: &[[f64; 2]]| {
        let words = points.iter().map(|&[x, y]| format!("{},{}", number_text(x), number_text(y)));
        Element::new(tag).with("points", Vec::from_iter(words).join(" "))
    };
    Some(match shape {
        Shape::Rectangle | Shape::Tile(_) => return None,
        Shape::Ellipse => Element::new("ellipse"),
        Shape::Capsule => Element::new("capsule"),
        Shape::Point => Element::new("point"),
        Shape::Polygon(points) => path("polygon", points),
        Shape::Polyline(points) => path("polyline", points),
        Shape::Text(text) => {
            let usual = Text::default();
            Element { text: text.words.clone(), ..Element::new("text") }
                .with_unless("fontfamily", &*text.font, "")
                .with_number("pixelsize", text.size, usual.size)
                .with_flag("wrap", text.wraps)
                .with_unless("color", colour_text(text.colour), colour_text(usual.colour))
                .with_flag("bold", text.bold)
                .with_flag("italic", text.italic)
                .with_flag("underline", text.underlined)
                .with_flag("strikeout", text.struck_out)
                .with_unless("halign", text.across, usual.across)
                .with_unless("valign", text.down, usual.down)
                .with_extra(&text.extra)
        }
    })
}
