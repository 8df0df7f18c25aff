//! Tiled's layers, to and from ours, without their tiles and objects.

use super::element::{Element, colour_text, parse_colour};
use super::images::of_image;
use crate::world::{BlendMode, Code, Colour, Layer, LayerId, LayerState, PlaneId, Property};

/// Tiled has no such settings, so they are custom properties there.
const UPRIGHT: &str = "tilewright.upright";
const COLLISION: &str = "tilewright.collision";

/// The layer with this code that an element with this tag stands for, if it is a layer.
pub fn id_of(tag: &str, code: Code) -> Option<LayerId> {
    match tag {
        "layer" => Some(LayerId::Plane(PlaneId::Tiles(code))),
        "objectgroup" => Some(LayerId::Objects(code)),
        "imagelayer" => Some(LayerId::Image(code)),
        "group" => Some(LayerId::Group(code)),
        _ => None,
    }
}

pub fn is_layer(tag: &str) -> bool {
    id_of(tag, Code::NONE).is_some()
}

/// Its code is its number in the file.
pub fn layer(mut element: Element, id: LayerId, depth: usize) -> Layer {
    let state = LayerState {
        hidden: element.take_flag("visible") == Some(false),
        locked: element.take_flag("locked") == Some(true),
        opacity: element.take_number("opacity").unwrap_or(1.0).clamp(0.0, 1.0),
    };
    let mut layer = Layer {
        name: element.take_text("name"),
        depth,
        state,
        offset: ["offsetx", "offsety"].map(|name| element.take_number(name).unwrap_or(0.0)),
        // Tiled ignores a tint that lacks its sign.
        tint: element
            .take_as("tintcolor", |text| parse_colour(text.strip_prefix('#')?))
            .unwrap_or(Colour::WHITE),
        blend: element.take_parsed("mode").unwrap_or_default(),
        class: element.take_text("class"),
        properties: element.take_properties(),
        number: id.code().unwrap_or_default().0,
        ..Layer::new(id)
    };
    layer.is_collision = layer.properties.remove(COLLISION) == Some(Property::Flag(true));
    layer.upright = layer.properties.remove(UPRIGHT) == Some(Property::Flag(true));
    for (axis, name) in ["x", "y"].into_iter().enumerate() {
        // Before 0.15 an image layer had a place instead of an offset.
        if matches!(id, LayerId::Image(_)) || element.length(name) == 0.0 {
            layer.offset[axis] += element.take_number(name).unwrap_or(0.0);
        }
    }
    match id {
        LayerId::Objects(_) => {
            layer.colour = element.take_as("color", parse_colour);
            layer.keeps_order = element.take("draworder").is_some_and(|order| order == "index");
        }
        LayerId::Image(_) => {
            layer.image = element.take_image();
            layer.repeats =
                ["repeatx", "repeaty"].map(|name| element.take_flag(name) == Some(true));
        }
        _ => {}
    }
    Layer { extra: element.into_extra(), ..layer }
}

/// `None` for a layer of a kind that Tiled lacks. `size` is given to a tile layer.
pub fn of_layer(layer: &Layer, size: Option<[u32; 2]>) -> Option<Element> {
    let tag = match layer.id {
        LayerId::Plane(PlaneId::Tiles(_)) => "layer",
        LayerId::Objects(_) => "objectgroup",
        LayerId::Image(_) => "imagelayer",
        LayerId::Group(_) => "group",
        _ => return None,
    };
    let mut properties = layer.properties.clone();
    for (name, is_set) in [(UPRIGHT, layer.upright), (COLLISION, layer.is_collision)] {
        if is_set {
            properties.insert(name.into(), Property::Flag(true));
        }
    }
    let size = size.filter(|_| layer.id.is_tiles());
    let element = Element::new(tag)
        .with_some("color", layer.colour.map(colour_text))
        .with_some("draworder", layer.keeps_order.then_some("index"))
        .with("id", layer.number)
        .with("name", &layer.name)
        .with_unless("class", &*layer.class, "")
        .with_some("width", size.map(|[width, _]| width))
        .with_some("height", size.map(|[_, height]| height))
        .with_some("visible", layer.state.hidden.then_some(0))
        .with_flag("locked", layer.state.locked)
        .with_number("opacity", layer.state.opacity, 1.0)
        .with_some("tintcolor", (layer.tint != Colour::WHITE).then(|| colour_text(layer.tint)))
        .with_number("offsetx", layer.offset[0], 0.0)
        .with_number("offsety", layer.offset[1], 0.0)
        .with_unless("mode", layer.blend, BlendMode::Normal)
        .with_flag("repeatx", layer.repeats[0])
        .with_flag("repeaty", layer.repeats[1])
        .with_properties(&properties)
        .holding(layer.image.as_ref().map(of_image))
        .with_extra(&layer.extra);
    Some(element)
}
