//! Where objects are drawn, and which one is under a point.

use kurbo::{Affine, Point};

use super::tile_layers::{flips, upright_box};
use super::{ShownLayer, TextQuad, TileLayerRenderer, TileQuad};
use crate::grid::{WorldPos, WorldRect};
use crate::world::{Entity, Instance, LayerId, Shape, Sort};

/// An object's shape in the world.
pub struct Contour {
    /// One for a point. For a text or a tile, the corners of its box from the top left.
    pub points: Vec<WorldPos>,
    pub is_closed: bool,
}

impl Contour {
    fn is_hit(&self, at: WorldPos, within: f64) -> bool {
        let edges = || self.points.iter().zip(self.points.iter().cycle().skip(1));
        let is_near = |(a, b): (&WorldPos, &WorldPos)| {
            let (dx, dy) = (b.x - a.x, b.y - a.y);
            let along = (((at.x - a.x) * dx + (at.y - a.y) * dy) / (dx * dx + dy * dy).max(1e-9))
                .clamp(0.0, 1.0);
            (at.x - a.x - along * dx).hypot(at.y - a.y - along * dy) <= within
        };
        let crossings = edges().filter(|(a, b)| {
            (a.y > at.y) != (b.y > at.y) && at.x < a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y)
        });
        self.is_closed && crossings.count() % 2 == 1
            || edges().take((self.points.len() - usize::from(!self.is_closed)).max(1)).any(is_near)
    }

    fn extent(&self) -> f64 {
        self.points
            .iter()
            .map(|at| (at.x - self.points[0].x).hypot(at.y - self.points[0].y))
            .fold(0.0, f64::max)
    }
}

/// An object, and the centre of its cell on one copy of the map.
pub type PlacedObject<'a> = (Instance<'a>, WorldPos);

/// What an object shows in a picture. Its other shapes are for the designer's eyes only.
pub(super) enum ObjectQuad {
    Tile(TileQuad),
    Text(TextQuad),
}

impl<'a> TileLayerRenderer<'a> {
    /// The objects that may show in `area`.
    pub fn objects_near(&self, area: &WorldRect) -> Vec<PlacedObject<'a>> {
        if self.map.entities.count(Sort::Objects) == 0 {
            return Vec::new();
        }
        let projection = self.grid.projection;
        let bounds = projection.world_bounds(self.grid.size);
        let wraps = self.grid.wraps_x() || self.grid.wraps_y();
        let furthest = if wraps { bounds.width().max(bounds.height()) } else { 1e9 };
        let view = projection.cells_under(&area.expanded(self.reach().min(furthest)));
        let mut found = Vec::new();
        for (seen, shift) in self.grid.copies(&view) {
            found.extend(self.map.entities.within(seen).filter_map(|entity| {
                let centre = projection.array_to_world(entity.position.cell.shifted(shift));
                Some((self.tiling.instance(entity)?, centre))
            }));
        }
        found
    }

    /// Those of `objects` that a layer shows, back to front.
    pub fn objects_of<'b>(
        &self,
        shown: &ShownLayer,
        objects: &'b [PlacedObject<'a>],
    ) -> Vec<&'b PlacedObject<'a>> {
        let LayerId::Objects(code) = shown.layer.id else { return Vec::new() };
        let mut own = Vec::from_iter(
            objects
                .iter()
                .filter(|(instance, _)| instance.object.layer == code && instance.is_visible()),
        );
        own.sort_by_cached_key(|(Instance { object, .. }, centre)| {
            let depth =
                self.stepped(*centre, self.tiling.on_screen(self.tiling.made_for, object.offset)).y;
            (if shown.layer.keeps_order { 0 } else { (depth * 64.0) as i64 }, object.order)
        });
        own
    }

    /// The tiles and texts of a layer that show in `area`, back to front.
    pub(super) fn object_quads(
        &self,
        shown: &ShownLayer,
        objects: &[PlacedObject<'a>],
        area: &WorldRect,
    ) -> Vec<ObjectQuad> {
        let quads =
            self.objects_of(shown, objects).into_iter().filter_map(|&(instance, centre)| {
                let opacity = (shown.look.alpha() * instance.opacity()) as f32;
                match instance.shape() {
                    Shape::Tile(gid) => {
                        let shape = (centre, self.box_of(instance, shown) * flips(*gid));
                        let quad =
                            self.quad(self.art.sprite_at(*gid, self.time), shape, shown, area)?;
                        let anchor = self.foot_of(instance, centre, shown)?;
                        let foot = [
                            (anchor.x - area.min.x) as f32 - quad.corner[0],
                            (anchor.y - area.min.y) as f32 - quad.corner[1],
                        ];
                        Some(ObjectQuad::Tile(TileQuad { opacity, foot, ..quad }))
                    }
                    Shape::Text(text) => {
                        let (corner, axes) =
                            self.outline((centre, self.box_of(instance, shown)), area)?;
                        let (text, size) = ((**text).clone(), instance.size());
                        Some(ObjectQuad::Text(TextQuad { text, size, corner, axes, opacity }))
                    }
                    _ => None,
                }
            });
        quads.collect()
    }

    /// From pixels about an object's anchor, before its rotation, to pixels from the centre of its cell.
    pub(super) fn placement(&self, instance: Instance, shown: &ShownLayer) -> Affine {
        let [x, y] = self.tiling.on_screen(self.tiling.made_for, instance.object.offset);
        let [across, down] = shown.look.offset;
        Affine::rotate(instance.rotation().to_radians())
            .then_translate((x + across, y + down).into())
    }

    /// Where a tile or a text stands on the ground. `None` for any other shape, which lies on it.
    pub fn foot_of(
        &self,
        instance: Instance,
        centre: WorldPos,
        shown: &ShownLayer,
    ) -> Option<WorldPos> {
        let [x, y] = self.tiling.on_screen(self.tiling.made_for, instance.object.offset);
        let on_its_cell = match instance.shape() {
            // Its anchor is at the front of its cell, or at a corner of that.
            Shape::Tile(_) => {
                let Point { x, y } = self.box_of(instance, shown) * Point::new(0.5, 1.0);
                [
                    x,
                    y - self.tiling.cell_pixels(self.tiling.made_for)[1]
                        .min(self.size_of(instance)[1])
                        / 2.0,
                ]
            }
            Shape::Text(_) => [x, y],
            _ => return None,
        };
        Some(self.stepped(centre, on_its_cell))
    }

    /// A tile that states none has that of its picture.
    pub fn size_of(&self, instance: Instance) -> [f64; 2] {
        stated_or(
            instance.size(),
            instance.gid().map_or([0.0; 2], |gid| self.art.sprite(gid).size()),
        )
    }

    /// The box of a tile or a text, which stays upright on any map.
    pub(super) fn box_of(&self, instance: Instance, shown: &ShownLayer) -> Affine {
        let stated = instance.size();
        let own = instance.gid().map_or(upright_box([0.0; 2], stated), |gid| {
            let sprite = self.art.sprite(gid);
            let room = stated_or(stated, sprite.size());
            let (inset, size) = sprite.fitted(room);
            let anchor = self.tiling.anchor_of(gid);
            upright_box([0, 1].map(|axis| inset[axis] - anchor[axis] * room[axis]), size)
        });
        self.placement(instance, shown) * own
    }

    /// `centre` is that of the object's cell.
    pub fn contour(&self, instance: Instance, centre: WorldPos, shown: &ShownLayer) -> Contour {
        let in_the_world = |placed: Affine, [x, y]: [f64; 2]| {
            let Point { x, y } = placed * Point::new(x, y);
            self.stepped(centre, [x, y])
        };
        if matches!(instance.shape(), Shape::Tile(_) | Shape::Text(_)) {
            let (placed, corners) =
                (self.box_of(instance, shown), [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]);
            return Contour {
                points: corners.map(|corner| in_the_world(placed, corner)).into(),
                is_closed: true,
            };
        }
        let placed = self.placement(instance, shown);
        let points = instance
            .outline()
            .into_iter()
            .map(|point| in_the_world(placed, self.tiling.on_screen(self.tiling.made_for, point)));
        Contour {
            points: points.collect(),
            is_closed: !matches!(instance.shape(), Shape::Polyline(_)),
        }
    }

    /// The objects that can be moved, each with its contour, that may show in `area`. From the bottom.
    pub fn movable_objects(&self, area: &WorldRect) -> Vec<(&'a Entity, Contour)> {
        let (near, mut found) = (self.objects_near(area), Vec::new());
        for shown in self.layers().filter(|shown| !shown.look.state.locked) {
            let own = self.objects_of(&shown, &near).into_iter();
            found.extend(own.map(|&(instance, centre)| {
                (instance.entity, self.contour(instance, centre, &shown))
            }));
        }
        found
    }

    /// False where a tile is clear, as much of a tall one is. A tile that is all clear shows everywhere.
    fn shows_at(&self, entity: &Entity, contour: &Contour, at: WorldPos, within: f64) -> bool {
        let gid = self
            .tiling
            .instance(entity)
            .and_then(Instance::gid)
            .filter(|&gid| self.art.colour(gid).0[3] > 0);
        let (Some(gid), &[corner, right, _, bottom]) = (gid, &contour.points[..]) else {
            return true;
        };
        let placed = Affine::new([
            right.x - corner.x,
            right.y - corner.y,
            bottom.x - corner.x,
            bottom.y - corner.y,
            corner.x,
            corner.y,
        ]);
        let (back, sprite) = ((placed * flips(gid)).inverse(), self.art.sprite(gid));
        let [left, top, width, height] = sprite.part.map(f64::from);
        let steps = [0.0, -0.5, 0.5, -1.0, 1.0].map(|share| share * within);
        steps.into_iter().flat_map(|x| steps.map(|y| back * Point::new(at.x + x, at.y + y))).any(
            |Point { x, y }| {
                let is_inside = (0.0..1.0).contains(&x) && (0.0..1.0).contains(&y);
                is_inside
                    && self.art.pictures[sprite.picture]
                        .get((left + x * width) as usize, (top + y * height) as usize)
                        .0[3]
                        > 0
            },
        )
    }

    /// Of the objects that can be moved and are `within` so many world pixels of a point, the smallest, so
    /// that a backdrop or a zone never hides what is on it.
    pub fn object_at(&self, at: WorldPos, within: f64) -> Option<&'a Entity> {
        let near =
            self.movable_objects(&WorldRect { min: at, max: at }.expanded(within)).into_iter();
        let hit = near.rev().filter(|(entity, contour)| {
            contour.is_hit(at, within) && self.shows_at(entity, contour, at, within)
        });
        hit.min_by(|a, b| a.1.extent().total_cmp(&b.1.extent())).map(|(entity, _)| entity)
    }
}

/// A side that is not stated is the tile's own.
fn stated_or(stated: [f64; 2], own: [f64; 2]) -> [f64; 2] {
    [0, 1].map(|axis| if stated[axis] > 0.0 { stated[axis] } else { own[axis] })
}
