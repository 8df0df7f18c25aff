//! The handles by which a chosen object is resized, turned and reshaped.

use kurbo::{Affine, Point, Rect};

use super::tile_layers::upright_box;
use super::{ShownLayer, TileLayerRenderer};
use crate::grid::{Unwrapped, WorldPos};
use crate::world::{EntityId, Instance, LayerId, Shape, bounds};

/// How far the handle that turns an object, and the corners round a polygon, stand off from it, in reaches.
const STAND_OFF: [f64; 2] = [6.0, 3.5];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    /// Which side it moves along each axis: -1 for the first, 1 for the last, or 0.
    Resize([i8; 2]),
    Rotate,
    /// Of a polygon or a polyline.
    Point(usize),
    /// Between the point with this index and the next.
    NewPoint(usize),
}

/// An object on one copy of the map, in its own coordinates: from its anchor, and before its rotation.
#[derive(Clone, Copy)]
pub struct ObjectFrame<'a> {
    pub instance: Instance<'a>,
    pub to_world: Affine,
    /// The box round it.
    pub extent: Rect,
}

impl<'a> TileLayerRenderer<'a> {
    /// On the copy of the map that is nearest to `near`.
    pub fn frame_of(&self, id: EntityId, near: Unwrapped) -> Option<ObjectFrame<'a>> {
        let instance = self.tiling.instance(self.map.entities.get(id)?)?;
        let shown: ShownLayer =
            self.layers().find(|shown| shown.layer.id == LayerId::of(instance.entity))?;
        let centre = self
            .grid
            .projection
            .array_to_world(self.grid.nearest_copy(instance.entity.position.cell.into(), near));
        let placed = (self.to_world * self.placement(instance, &shown))
            .then_translate((centre.x, centre.y).into());
        if matches!(instance.shape(), Shape::Tile(_) | Shape::Text(_)) {
            let own = self.placement(instance, &shown).inverse() * self.box_of(instance, &shown);
            return Some(ObjectFrame {
                instance,
                to_world: placed,
                extent: own.transform_rect_bbox(Rect::new(0.0, 0.0, 1.0, 1.0)),
            });
        }
        let [[a, b], [c, d]] =
            [[1.0, 0.0], [0.0, 1.0]].map(|step| self.tiling.on_screen(self.tiling.made_for, step));
        let [[left, top], [right, bottom]] = match instance.shape() {
            Shape::Polygon(points) | Shape::Polyline(points) => bounds(points.iter().copied()),
            _ => [[0.0; 2], instance.size()],
        };
        let to_world = placed * Affine::new([a, b, c, d, 0.0, 0.0]);
        Some(ObjectFrame { instance, to_world, extent: Rect::new(left, top, right, bottom) })
    }
}

impl ObjectFrame<'_> {
    pub fn world(&self, point: impl Into<Point>) -> WorldPos {
        let Point { x, y } = self.to_world * point.into();
        WorldPos { x, y }
    }

    pub fn local(&self, WorldPos { x, y }: WorldPos) -> Point {
        self.to_world.inverse() * Point::new(x, y)
    }

    /// The point of its box that a handle which resizes it moves.
    pub fn side(&self, sides: [i8; 2]) -> Point {
        let [across, down] = sides.map(|side| f64::from(side + 1) / 2.0);
        upright_box([self.extent.x0, self.extent.y0], [self.extent.width(), self.extent.height()])
            * Point::new(across, down)
    }

    /// `reach` is how near, in world pixels, the pointer must be to one. Where two meet, the first counts.
    pub fn handles(&self, reach: f64) -> Vec<(Handle, WorldPos)> {
        let middle = self.world(self.extent.center());
        let away = |at: WorldPos, reaches: f64| {
            let share = reaches * reach / (at.x - middle.x).hypot(at.y - middle.y).max(1e-9);
            WorldPos { x: at.x + (at.x - middle.x) * share, y: at.y + (at.y - middle.y) * share }
        };
        let resize = |sides: [i8; 2]| (Handle::Resize(sides), self.world(self.side(sides)));
        let corners = [[1, 1], [-1, 1], [1, -1], [-1, -1]].map(resize);
        let mut handles = Vec::new();
        match self.instance.shape() {
            Shape::Point => return handles,
            shape @ (Shape::Polygon(points) | Shape::Polyline(points)) => {
                handles.extend(
                    points
                        .iter()
                        .enumerate()
                        .map(|(index, &[x, y])| (Handle::Point(index), self.world((x, y)))),
                );
                let edges = points.iter().zip(points.iter().cycle().skip(1)).enumerate();
                let count = points.len().saturating_sub(matches!(shape, Shape::Polyline(_)).into());
                handles.extend(edges.take(count).map(|(index, (a, b))| {
                    (
                        Handle::NewPoint(index),
                        self.world((a[0].midpoint(b[0]), a[1].midpoint(b[1]))),
                    )
                }));
                handles.extend(corners.map(|(handle, at)| (handle, away(at, STAND_OFF[1]))));
            }
            _ => {
                handles.extend(corners);
                // On a small object they would leave nothing to drag it by.
                let has_room = |(_, at): &(Handle, WorldPos)| {
                    (at.x - middle.x).hypot(at.y - middle.y) > 4.0 * reach
                };
                handles.extend(
                    [[0, -1], [1, 0], [0, 1], [-1, 0]].map(resize).into_iter().filter(has_room),
                );
            }
        }
        handles.push((Handle::Rotate, away(self.world(self.side([0, -1])), STAND_OFF[0])));
        handles
    }
}
