//! Objects as a file holds them.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::common::{Common, FlatRow, IntoEntity, SortRecord};
use super::extra::ExtraRecord;
use super::spelt::Spelt;
use super::{PropertyRecords, is_default};
use crate::format::Cause;
use crate::world::{
    ArtSource, Body, Catalog, Code, Colour, Entity, Gid, HorizontalAlignment, LooseObject, Object,
    ObjectData, Placement, Shape, Text, VerticalAlignment,
};

/// `x` and `y` are the cell nearest to it.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Object"))]
pub struct ObjectRecord {
    /// 16 hexadecimal digits.
    id: String,
    x: u32,
    y: u32,
    /// From the centre of that cell, in Tiled's units for objects.
    offset: [f64; 2],
    /// Its coordinates in Tiled, where the offset would not give them back to the last digit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    exact: Option<[f64; 2]>,
    /// The id of its layer.
    layer: u32,
    /// Its place in that layer.
    order: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    name: String,
    /// It does not take its template's name.
    #[serde(default, skip_serializing_if = "is_default")]
    blank_name: bool,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    properties: PropertyRecords,
    object: ObjectDataRecord,
}

/// A template, or one of a tile's collision shapes.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "LooseObject"))]
pub struct LooseObjectRecord {
    #[serde(default, skip_serializing_if = "is_default")]
    name: String,
    /// From the tile's top left corner.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    at: Option<[f64; 2]>,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    properties: PropertyRecords,
    object: ObjectDataRecord,
}

/// What is absent is the template's, or else as usual.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "ObjectData"))]
struct ObjectDataRecord {
    /// Its id in Tiled, which references go by.
    #[serde(default, skip_serializing_if = "is_default")]
    number: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    template: Option<Spelt<ArtSource>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    class: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shape: Option<ShapeRecord>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    size: Option<[f64; 2]>,
    /// In degrees, clockwise.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rotation: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    visible: Option<bool>,
    /// From 0 to 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    opacity: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    extra: Option<ExtraRecord>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "schema", schemars(rename = "Shape"))]
enum ShapeRecord {
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Polygon(Vec<[f64; 2]>),
    Polyline(Vec<[f64; 2]>),
    Text(Box<TextRecord>),
    /// With its `gid`.
    Tile(u32),
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Text"))]
struct TextRecord {
    words: String,
    #[serde(default, skip_serializing_if = "is_default")]
    font: String,
    size: f64,
    colour: Spelt<Colour>,
    #[serde(default, skip_serializing_if = "is_default")]
    wraps: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    bold: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    italic: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    underlined: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    struck_out: bool,
    /// `left`, `center`, `right` or `justify`.
    #[serde(default, skip_serializing_if = "is_default")]
    across: Spelt<HorizontalAlignment>,
    /// `top`, `center` or `bottom`.
    #[serde(default, skip_serializing_if = "is_default")]
    down: Spelt<VerticalAlignment>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    extra: Option<ExtraRecord>,
}

impl SortRecord for ObjectRecord {
    type Body = Object;
    const COLUMNS: &[&str] = &["layer", "type", "tile", "pixel_x", "pixel_y"];

    fn columns(object: &Object, FlatRow { entity, map, text, .. }: FlatRow) -> Vec<u32> {
        let Some((tiling, instance)) =
            map.tiling.as_ref().and_then(|own| Some((own, own.instance(entity)?)))
        else {
            return Vec::new();
        };
        let at = tiling.coordinates(map.projection, entity.position.cell, object);
        let [x, y] = at.map(|along| along.round() as i32 as u32);
        vec![object.layer.0, text(instance.class()), instance.gid().unwrap_or_default().0, x, y]
    }

    fn details(entity: &Entity, object: &Object, rules: Placement) -> Value {
        let class =
            rules.map.tiling.as_ref().and_then(|tiling| Some(tiling.instance(entity)?.class()));
        json!({ "layer": object.layer.0, "type": class.filter(|class| !class.is_empty()) })
    }

    fn of(entity: &Entity, object: &Object, _: &Catalog) -> Self {
        let Common { id, x, y, name, properties, .. } = Common::of(entity);
        let Object { layer, order, offset, exact, has_blank_name, ref data } = *object;
        let object = ObjectDataRecord::of(data);
        Self {
            id,
            x,
            y,
            offset,
            exact,
            layer: layer.0,
            order,
            name,
            blank_name: has_blank_name,
            properties,
            object,
        }
    }
}

impl IntoEntity for ObjectRecord {
    fn into_entity(self, _: &Catalog) -> Result<Entity, Cause> {
        let Self { id, x, y, offset, exact, layer, order, name, blank_name, properties, object } =
            self;
        let data = object.into_model()?;
        let object =
            Object { layer: Code(layer), order, offset, exact, has_blank_name: blank_name, data };
        Common { id, x, y, floor: 0, name, properties }.into_model(Body::Object(object.into()))
    }
}

impl LooseObjectRecord {
    pub fn of(LooseObject { name, at, properties, data }: &LooseObject) -> Self {
        let properties = PropertyRecords::of(properties);
        Self { name: name.clone(), at: *at, properties, object: ObjectDataRecord::of(data) }
    }

    pub fn into_model(self) -> Result<LooseObject, Cause> {
        let Self { name, at, properties, object } = self;
        Ok(LooseObject {
            name,
            at,
            properties: properties.into_model(),
            data: object.into_model()?,
        })
    }
}

impl ObjectDataRecord {
    fn of(data: &ObjectData) -> Self {
        let ObjectData { number, template, class, shape, size, rotation, visible, opacity, extra } =
            data.clone();
        let shape = shape.map(|shape| match shape {
            Shape::Rectangle => ShapeRecord::Rectangle,
            Shape::Ellipse => ShapeRecord::Ellipse,
            Shape::Capsule => ShapeRecord::Capsule,
            Shape::Point => ShapeRecord::Point,
            Shape::Polygon(points) => ShapeRecord::Polygon(points),
            Shape::Polyline(points) => ShapeRecord::Polyline(points),
            Shape::Text(text) => ShapeRecord::Text(TextRecord::of(*text).into()),
            Shape::Tile(gid) => ShapeRecord::Tile(gid.0),
        });
        let (template, extra) = (template.map(Spelt), ExtraRecord::of(&extra));
        Self { number, template, class, shape, size, rotation, visible, opacity, extra }
    }

    fn into_model(self) -> Result<ObjectData, Cause> {
        let Self { number, template, class, shape, size, rotation, visible, opacity, extra } = self;
        let shape = match shape {
            None | Some(ShapeRecord::Tile(0)) => None,
            Some(ShapeRecord::Rectangle) => Some(Shape::Rectangle),
            Some(ShapeRecord::Ellipse) => Some(Shape::Ellipse),
            Some(ShapeRecord::Capsule) => Some(Shape::Capsule),
            Some(ShapeRecord::Point) => Some(Shape::Point),
            Some(ShapeRecord::Polygon(points)) => Some(Shape::Polygon(points)),
            Some(ShapeRecord::Polyline(points)) => Some(Shape::Polyline(points)),
            Some(ShapeRecord::Text(text)) => Some(Shape::Text(text.into_model()?.into())),
            Some(ShapeRecord::Tile(gid)) => Some(Shape::Tile(Gid(gid))),
        };
        let template = template.map(|file| file.0);
        let extra = ExtraRecord::model(extra).map_err(|cause| cause.inside("object"))?;
        Ok(ObjectData { number, template, class, shape, size, rotation, visible, opacity, extra })
    }
}

impl TextRecord {
    fn of(text: Text) -> Self {
        let Text {
            words,
            font,
            size,
            colour,
            wraps,
            bold,
            italic,
            underlined,
            struck_out,
            across,
            down,
            extra,
        } = text;
        Self {
            words,
            font,
            size,
            colour: Spelt(colour),
            wraps,
            bold,
            italic,
            underlined,
            struck_out,
            across: Spelt(across),
            down: Spelt(down),
            extra: ExtraRecord::of(&extra),
        }
    }

    fn into_model(self) -> Result<Text, Cause> {
        let Self {
            words,
            font,
            size,
            colour,
            wraps,
            bold,
            italic,
            underlined,
            struck_out,
            across,
            down,
            extra,
        } = self;
        Ok(Text {
            words,
            font,
            size,
            colour: colour.0,
            wraps,
            bold,
            italic,
            underlined,
            struck_out,
            across: across.0,
            down: down.0,
            extra: ExtraRecord::model(extra)?,
        })
    }
}
