//! Flipping and turning an object about the centre of its cell.

use kurbo::{Affine, Point};

use super::objects::tidy;
use crate::grid::{CellShape, Lattice, Projection, Turn};
use crate::world::{Entity, Gid, Shape, Tiling, rotated};

/// A turn in the units of objects. It maps each axis onto an axis, and may scale it.
#[derive(Clone, Copy)]
pub(super) struct Transform(Affine);

impl Transform {
    pub fn new(turn: Turn, tiling: &Tiling) -> Self {
        let [width, height] = tiling.cell_pixels(tiling.made_for);
        // A step along each axis of the units, and how long that is.
        let (steps, lengths) = match tiling.made_for {
            Projection::Overhead => ([Lattice::new(1, 0), Lattice::new(0, 1)], [width, height]),
            Projection::Angled => ([Lattice::new(1, 0), Lattice::new(0, 1)], [height, height]),
            Projection::Layered | Projection::Restaggered(_) => {
                ([Lattice::new(1, -1), Lattice::new(1, 1)], [width, height])
            }
        };
        let [[a, b], [c, d]] = [0, 1].map(|from| {
            let turned = turn.apply(steps[from]);
            [0, 1].map(|to| {
                let sign = (turned.u * steps[to].u + turned.v * steps[to].v).signum();
                sign as f64 * lengths[to] / lengths[from]
            })
        });
        Self(Affine::new([a, b, c, d, 0.0, 0.0]))
    }

    pub fn apply(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let Point { x, y } = self.0 * Point::new(x, y);
        // Adding 0 keeps "-0" out of files.
        [x + 0.0, y + 0.0]
    }

    fn mirrors(self) -> bool {
        self.0.determinant() < 0.0
    }
}

/// What a turn makes of an object, beside moving it.
struct Turned {
    size: [f64; 2],
    rotation: f64,
    /// Where its anchor is in its box, as shares of the size.
    anchor: [f64; 2],
}

pub(super) fn turn_object(entity: &mut Entity, turn: Turn, tiling: &Tiling) {
    if turn == Turn::NONE || entity.object().is_none() {
        return;
    }
    let transform = Transform::new(turn, tiling);
    let before = entity.clone();
    let (Some(instance), Some(object)) = (tiling.instance(&before), entity.object_mut()) else {
        return;
    };
    let (size, rotation) = (instance.size(), instance.rotation());
    let mirrored = if transform.mirrors() { 0.0 - rotation } else { rotation };
    let mut turned = Turned { size, rotation: mirrored, anchor: [0.0; 2] };
    let moved = |points: &[[f64; 2]]| points.iter().map(|&point| transform.apply(point)).collect();
    match instance.shape() {
        Shape::Rectangle | Shape::Ellipse | Shape::Capsule => {
            turned.size = transform.apply(size).map(f64::abs)
        }
        Shape::Point => turned.anchor = [0.5; 2],
        Shape::Polygon(points) => {
            (turned.anchor, object.data.shape) = ([0.5; 2], Some(Shape::Polygon(moved(points))))
        }
        Shape::Polyline(points) => {
            (turned.anchor, object.data.shape) = ([0.5; 2], Some(Shape::Polyline(moved(points))))
        }
        // It stays readable.
        Shape::Text(_) => turned.rotation = rotation,
        &Shape::Tile(gid) => {
            turned.anchor = tiling.anchor_of(gid);
            object.data.shape =
                Some(Shape::Tile(turn_tile(gid, turn, tiling.made_for, &mut turned)));
        }
    }

    let is_upright = matches!(instance.shape(), Shape::Tile(_) | Shape::Text(_));
    let to_middle = |size: [f64; 2], rotation: f64| {
        let mut along = [0, 1].map(|axis| (0.5 - turned.anchor[axis]) * size[axis]);
        // What stands upright on diamonds keeps its foot on its spot.
        if is_upright && tiling.made_for.cell_shape() == CellShape::Diamond {
            along[1] = 0.0;
        }
        let along = if is_upright { along } else { tiling.on_screen(tiling.made_for, along) };
        tiling.in_object_units(tiling.made_for, rotated(along, rotation))
    };
    let [old, new] = [to_middle(size, rotation), to_middle(turned.size, turned.rotation)];
    let middle = transform.apply([0, 1].map(|axis| instance.object.offset[axis] + old[axis]));
    // Or a quarter turn would leave a millionth of a pixel.
    object.offset = tidy([0, 1].map(|axis| middle[axis] - new[axis]));
    if turned.size != size {
        object.data.size = Some(turned.size);
    }
    if turned.rotation != rotation {
        object.data.rotation = Some(turned.rotation);
    }
}

/// An object has no diagonal flip, so a quarter turn goes into its rotation.
fn turn_tile(gid: Gid, turn: Turn, projection: Projection, turned: &mut Turned) -> Gid {
    if projection.cell_shape() == CellShape::Diamond {
        return super::adopt_tiles::turned_tile(gid, turn, projection);
    }
    if turn.apply(Lattice::new(1, 0)).u != 0 {
        return gid.turned(turn);
    }
    turned.rotation = (turned.rotation + 90.0) % 360.0;
    gid.turned(turn.then(Turn::CLOCKWISE.inverse()))
}
