//! Objects: shapes, texts and tiles that stand anywhere, and obey no rule.

use strum::{Display, EnumString, VariantArray};

use super::{
    Anchor, ArtSource, Code, Colour, Entity, Extra, FileVisitor, Gid, Map, NamesFiles, Position,
    Properties, PropertyOrigin, Tile, Tiling,
};
use crate::grid::{Cell, Projection, Size};

/// One that is on a map. Its entity has its name and its properties, and the cell nearest to it, with
/// which it moves.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Object {
    pub layer: Code,
    /// Its place in its layer.
    pub order: u32,
    /// From the centre of its cell, in Tiled's units for objects.
    pub offset: [f64; 2],
    /// Its coordinates, where the offset would not give them back to the last digit.
    pub exact: Option<[f64; 2]>,
    /// If its own name is empty, it does not take its template's.
    pub has_blank_name: bool,
    pub data: ObjectData,
}

/// One that is on no map: a template, or one of a tile's collision shapes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LooseObject {
    pub name: String,
    /// From the tile's top left corner.
    pub at: Option<[f64; 2]>,
    pub properties: Properties,
    pub data: ObjectData,
}

/// What both have. Where a value is `None`, the template's is used.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ObjectData {
    /// Its id in a Tiled file, which references go by. 0 if it has none yet.
    pub number: u32,
    pub template: Option<ArtSource>,
    pub class: Option<String>,
    pub shape: Option<Shape>,
    pub size: Option<[f64; 2]>,
    /// In degrees, clockwise.
    pub rotation: Option<f64>,
    pub visible: Option<bool>,
    /// From 0 to 1.
    pub opacity: Option<f64>,
    pub extra: Extra,
}

/// What an object looks like.
#[derive(Clone, Debug, PartialEq, strum::IntoStaticStr)]
pub enum Shape {
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    /// From the object's position.
    Polygon(Vec<[f64; 2]>),
    Polyline(Vec<[f64; 2]>),
    Text(Box<Text>),
    Tile(Gid),
}

/// The words of a text object, and how they are set.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub words: String,
    /// Empty for the usual sans-serif.
    pub font: String,
    /// In the map's pixels.
    pub size: f64,
    pub colour: Colour,
    /// Lines are broken at the edge of its box.
    pub wraps: bool,
    pub bold: bool,
    pub italic: bool,
    pub underlined: bool,
    pub struck_out: bool,
    pub across: HorizontalAlignment,
    pub down: VerticalAlignment,
    pub extra: Extra,
}

impl Default for Text {
    fn default() -> Self {
        Self {
            words: String::new(),
            font: String::new(),
            size: 16.0,
            colour: Colour::BLACK,
            wraps: false,
            bold: false,
            italic: false,
            underlined: false,
            struck_out: false,
            across: HorizontalAlignment::default(),
            down: VerticalAlignment::default(),
            extra: Extra::default(),
        }
    }
}

/// Where a text's lines lie across its box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum HorizontalAlignment {
    #[default]
    Left,
    Center,
    Right,
    Justify,
}

/// Where a text lies between the top and the bottom of its box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum VerticalAlignment {
    #[default]
    Top,
    Center,
    Bottom,
}

impl Text {
    /// How much of the spare width goes before a line, and how much of the spare height above the first.
    pub(crate) fn alignment(&self) -> [f64; 2] {
        let across = match self.across {
            HorizontalAlignment::Left | HorizontalAlignment::Justify => 0.0,
            HorizontalAlignment::Center => 0.5,
            HorizontalAlignment::Right => 1.0,
        };
        [across, f64::from(self.down as u8) / 2.0]
    }
}

impl ObjectData {
    /// Its own, and not its template's.
    pub fn tile(&self) -> Option<Gid> {
        if let Some(Shape::Tile(gid)) = self.shape { Some(gid) } else { None }
    }

    pub(super) fn names_a_file(&self) -> bool {
        self.template.is_some() || !self.extra.files().is_empty()
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let shape = match &self.shape {
            Some(Shape::Polygon(points) | Shape::Polyline(points)) => size_of_val(&points[..]),
            Some(Shape::Text(text)) => size_of::<Text>() + text.words.capacity(),
            _ => 0,
        };
        shape + self.class.as_ref().map_or(0, String::capacity) + self.extra.text().len()
    }
}

impl NamesFiles for ObjectData {
    fn visit_files(&mut self, visit: &mut FileVisitor) {
        self.template.visit_files(visit);
        self.extra.visit_files(visit);
    }
}

impl NamesFiles for LooseObject {
    fn visit_files(&mut self, visit: &mut FileVisitor) {
        self.properties.visit_files(visit);
        self.data.visit_files(visit);
    }
}

/// An object, with what its template and its tile supply.
#[derive(Clone, Copy)]
pub struct Instance<'a> {
    pub entity: &'a Entity,
    pub object: &'a Object,
    pub template: Option<&'a LooseObject>,
    pub(super) tiling: &'a Tiling,
}

impl<'a> Instance<'a> {
    fn value<T>(self, of: impl Fn(&'a ObjectData) -> Option<T>) -> Option<T> {
        of(&self.object.data).or_else(|| of(&self.template?.data))
    }

    /// Its own, or else its template's. May be empty.
    pub fn name(self) -> &'a str {
        match self.template {
            Some(template) if self.entity.name.is_empty() && !self.object.has_blank_name => {
                &template.name
            }
            _ => &self.entity.name,
        }
    }

    /// Its own, or else its template's, or else its tile's. May be empty.
    pub fn class(self) -> &'a str {
        let own = self.value(|data| data.class.as_deref().filter(|class| !class.is_empty()));
        own.or_else(|| Some(&self.tile()?.class)).unwrap_or_default()
    }

    /// A rectangle, unless it or its template says otherwise.
    pub fn shape(self) -> &'a Shape {
        self.value(|data| data.shape.as_ref()).unwrap_or(&Shape::Rectangle)
    }

    /// `None` unless it shows a tile.
    pub fn gid(self) -> Option<Gid> {
        if let Shape::Tile(gid) = self.shape() { Some(*gid) } else { None }
    }

    pub(crate) fn tile(self) -> Option<&'a Tile> {
        self.tiling.tile(self.gid()?)
    }

    /// A side that is 0 is the template's.
    pub fn size(self) -> [f64; 2] {
        [0, 1].map(|axis| {
            self.value(|data| Some(data.size?[axis]).filter(|&side| side != 0.0)).unwrap_or(0.0)
        })
    }

    /// In degrees, clockwise.
    pub fn rotation(self) -> f64 {
        self.value(|data| data.rotation).unwrap_or(0.0)
    }

    /// Whatever its layer is.
    pub fn is_visible(self) -> bool {
        self.value(|data| data.visible).unwrap_or(true)
    }

    /// From 0 to 1, without its layer's.
    pub fn opacity(self) -> f64 {
        self.value(|data| data.opacity).unwrap_or(1.0).clamp(0.0, 1.0)
    }

    /// Each overrides the one before.
    pub(crate) fn property_sources(self) -> impl Iterator<Item = (&'a Properties, PropertyOrigin)> {
        let sources = [
            (self.tile().map(|tile| &tile.properties), PropertyOrigin::Tile),
            (self.template.map(|template| &template.properties), PropertyOrigin::Template),
            (Some(&self.entity.properties), PropertyOrigin::Own),
        ];
        sources.into_iter().filter_map(|(properties, origin)| Some((properties?, origin)))
    }

    /// The same object, with all that its template gives it as its own.
    pub(crate) fn detached(self) -> Entity {
        let data = ObjectData {
            template: None,
            class: self.value(|data| data.class.clone()),
            shape: self.value(|data| data.shape.clone()),
            size: Some(self.size()).filter(|&size| size != [0.0; 2]),
            rotation: self.value(|data| data.rotation),
            visible: self.value(|data| data.visible),
            opacity: self.value(|data| data.opacity),
            ..self.object.data.clone()
        };
        let mut properties = self.template.map(|own| own.properties.clone()).unwrap_or_default();
        properties.extend(self.entity.properties.clone());
        Entity {
            name: self.name().into(),
            properties,
            body: super::Body::Object(
                Object { data, has_blank_name: false, ..self.object.clone() }.into(),
            ),
            ..self.entity.clone()
        }
    }

    /// A bound on how far it shows from the centre of its cell. A tile of no stated size is left out.
    fn reach(self) -> f64 {
        let far = |point: [f64; 2]| {
            let [x, y] = self.tiling.on_screen(self.tiling.made_for, point);
            x.abs().max(point[0].abs()) + y.abs().max(point[1].abs())
        };
        let [width, height] = self.size();
        let points = match self.shape() {
            Shape::Polygon(points) | Shape::Polyline(points) => &points[..],
            _ => &[],
        };
        let corners = points.iter().copied().chain([[width, height], [width, -height]]);
        far(self.object.offset) + corners.map(far).fold(0.0, f64::max)
    }
}

impl Tiling {
    /// `None` if the entity is no object.
    pub fn instance<'a>(&'a self, entity: &'a Entity) -> Option<Instance<'a>> {
        let object = entity.object()?;
        let template = object.data.template.as_ref().and_then(|file| self.templates.get(file));
        Some(Instance { entity, object, template, tiling: self })
    }

    /// Where an object that shows this tile is anchored, as shares of its width and height.
    pub(crate) fn anchor_of(&self, gid: Gid) -> [f64; 2] {
        let usual =
            if self.made_for == Projection::Angled { Anchor::Bottom } else { Anchor::BottomLeft };
        self.tileset_of(gid).and_then(|tileset| tileset.anchor).unwrap_or(usual).shares()
    }

    /// The `x` and `y` of an object on `cell`, were the map written in this projection.
    pub fn coordinates(&self, projection: Projection, cell: Cell, object: &Object) -> [f64; 2] {
        let offset = if projection == self.made_for {
            object.offset
        } else {
            self.in_object_units(projection, self.on_screen(self.made_for, object.offset))
        };
        let centre = self.centre_of(projection, cell);
        [0, 1].map(|axis| {
            let found = centre[axis] + offset[axis];
            let exact = object.exact.map(|exact| exact[axis]);
            exact.filter(|exact| (exact - found).abs() < 1e-7).unwrap_or(found)
        })
    }

    /// Puts an object at these coordinates of the projection that it was made for, and returns its cell.
    pub(crate) fn put(&self, object: &mut Object, at: [f64; 2], size: Size) -> Position {
        // A tile stands on its bottom edge, which is the top edge of the cell below.
        let template = object.data.template.as_ref().and_then(|file| self.templates.get(file));
        let lift =
            if object.data.tile().or_else(|| template?.data.tile()).is_some() { 0.01 } else { 0.0 };
        let sideways = if self.made_for == Projection::Angled { -lift } else { lift };
        let near = self.cell_at(self.made_for, [at[0] + sideways, at[1] - lift]);
        let cell = Cell::new(
            near.x.clamp(0, i64::from(size.width()) - 1) as u32,
            near.y.clamp(0, i64::from(size.height()) - 1) as u32,
        );
        let centre = self.centre_of(self.made_for, cell);
        object.offset = [0, 1].map(|axis| at[axis] - centre[axis]);
        let found = [0, 1].map(|axis| centre[axis] + object.offset[axis]);
        object.exact = (found != at).then_some(at);
        cell.into()
    }
}

impl Map {
    /// For an object that is new, or has been changed. Any other entity is passed over.
    pub(crate) fn make_room_for(&mut self, entity: &Entity) {
        let Some(tiling) = &self.tiling else { return };
        let Some(instance) = tiling.instance(entity) else { return };
        let reach = instance.reach().max(tiling.object_reach);
        let next = instance.object.data.number.saturating_add(1).max(tiling.next_object_number);
        if (reach, next) != (tiling.object_reach, tiling.next_object_number) {
            let tiling = self.tiling_mut();
            (tiling.object_reach, tiling.next_object_number) = (reach, next);
        }
    }
}
