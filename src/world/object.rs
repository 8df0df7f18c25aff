//! Tiled's objects: shapes, texts and tiles that stand anywhere, and obey no rule.

use super::{Code, Element, Gid, Map, Position, Tiling};
use crate::grid::{Cell, Projection, Size};

/// Its entity's cell is the nearest to it, so it moves with that cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    pub layer: Code,
    /// Its place in its layer.
    pub order: u32,
    /// From the centre of its cell, in Tiled's units for objects.
    pub offset: [f64; 2],
    /// Without its name. It keeps its `x` and `y` only where the offset would not give them back exactly.
    pub element: Element,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure<'a> {
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    /// With its points, and whether the last is joined to the first.
    Path(&'a str, bool),
    Text(&'a Element),
    Tile(Gid),
}

/// An object, with what its template supplies.
#[derive(Clone, Copy)]
pub struct Instance<'a> {
    pub object: &'a Object,
    pub template: Option<&'a Element>,
}

impl<'a> Instance<'a> {
    fn sources(self) -> impl Iterator<Item = &'a Element> {
        std::iter::once(&self.object.element).chain(self.template)
    }

    pub fn get(self, name: &str) -> Option<&'a str> {
        self.sources().find_map(|element| element.get(name))
    }

    pub fn length(self, name: &str) -> f64 {
        self.sources()
            .find(|element| element.get(name).is_some())
            .map_or(0.0, |element| element.length(name))
    }

    pub fn is_visible(self) -> bool {
        self.sources().find_map(|element| element.flag("visible")).unwrap_or(true)
    }

    pub fn figure(self) -> Figure<'a> {
        let shape = |child: &'a Element| {
            Some(match child.tag.as_str() {
                "ellipse" => Figure::Ellipse,
                "capsule" => Figure::Capsule,
                "point" => Figure::Point,
                "polygon" | "polyline" => {
                    Figure::Path(child.get("points").unwrap_or_default(), child.tag == "polygon")
                }
                "text" => Figure::Text(child),
                _ => return None,
            })
        };
        let tile = self
            .get("gid")
            .and_then(|gid| gid.parse().ok())
            .filter(|&gid| gid != 0)
            .map(|gid| Figure::Tile(Gid(gid)));
        tile.or_else(|| self.sources().flat_map(|element| &element.children).find_map(shape))
            .unwrap_or(Figure::Rectangle)
    }

    /// Its own properties, and then those of its template that it does not override.
    pub fn properties(self) -> impl Iterator<Item = &'a Element> {
        let own = &self.object.element;
        let inherited = self.template.into_iter().flat_map(Element::properties);
        own.properties().chain(
            inherited.filter(|property| {
                own.property(property.get("name").unwrap_or_default()).is_none()
            }),
        )
    }
}

/// Of a polygon or a polyline.
pub fn points(text: &str) -> impl Iterator<Item = [f64; 2]> {
    text.split_whitespace().filter_map(|point| {
        let (x, y) = point.split_once(',')?;
        Some([x.parse().ok()?, y.parse().ok()?])
            .filter(|point: &[f64; 2]| point.iter().all(|along| along.is_finite()))
    })
}

impl Tiling {
    pub fn instance<'a>(&'a self, object: &'a Object) -> Instance<'a> {
        Instance {
            object,
            template: object.element.get("template").and_then(|path| self.templates.get(path)),
        }
    }

    /// Where an object that shows this tile is anchored, as shares of its width and height.
    pub fn anchor_of(&self, gid: Gid) -> [f64; 2] {
        let stated = self
            .find_tile(gid)
            .and_then(|(set, _)| self.tilesets[set].element.get("objectalignment"));
        let usual = if self.made_for == Projection::Angled { "bottom" } else { "bottomleft" };
        let alignment = stated.filter(|&word| word != "unspecified").unwrap_or(usual);
        [("left", "right"), ("top", "bottom")].map(|(start, end)| {
            match (alignment.contains(start), alignment.contains(end)) {
                (true, _) => 0.0,
                (_, true) => 1.0,
                _ => 0.5,
            }
        })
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
            let (found, written) =
                (centre[axis] + offset[axis], object.element.number::<f64>(["x", "y"][axis]));
            written.filter(|written| (written - found).abs() < 1e-7).unwrap_or(found)
        })
    }

    /// Puts an object at these coordinates of the projection that it was made for, and returns its cell.
    pub fn put(&self, object: &mut Object, at: [f64; 2], size: Size) -> Position {
        // A tile stands on its bottom edge, which is the top edge of the cell below.
        let lift = if object.element.get("gid").is_some() { 0.01 } else { 0.0 };
        let near = self.cell_at(
            self.made_for,
            [at[0] - if self.made_for == Projection::Angled { lift } else { -lift }, at[1] - lift],
        );
        let cell = Cell::new(
            near.x.clamp(0, i64::from(size.width()) - 1) as u32,
            near.y.clamp(0, i64::from(size.height()) - 1) as u32,
        );
        let centre = self.centre_of(self.made_for, cell);
        for (axis, name) in ["x", "y"].into_iter().enumerate() {
            object.offset[axis] = at[axis] - centre[axis];
            if centre[axis] + object.offset[axis] == at[axis] {
                _ = object.element.take(name)
            } else {
                object.element.set(name, at[axis])
            }
        }
        cell.into()
    }

    /// A bound on how far an object shows from the centre of its cell. A tile of no stated size is left out.
    pub fn reach_of(&self, object: &Object) -> f64 {
        let instance = self.instance(object);
        let far = |point: [f64; 2]| {
            let [x, y] = self.on_screen(self.made_for, point);
            x.abs().max(point[0].abs()) + y.abs().max(point[1].abs())
        };
        let (width, height) = (instance.length("width"), instance.length("height"));
        let corners =
            if let Figure::Path(text, _) = instance.figure() { Some(points(text)) } else { None };
        far(object.offset)
            + corners
                .into_iter()
                .flatten()
                .chain([[width, height], [width, -height]])
                .map(far)
                .fold(0.0, f64::max)
    }
}

impl Map {
    /// For an object that is new, or has been changed.
    pub fn make_room_for(&mut self, object: &Object) {
        let reach = self.tiling.as_ref().and_then(|tiling| {
            Some(tiling.reach_of(object)).filter(|&reach| reach > tiling.object_reach)
        });
        reach.into_iter().for_each(|reach| self.tiling_mut().object_reach = reach);
    }
}
