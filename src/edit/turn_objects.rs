//! Flipping and turning an object about the centre of its cell.

use kurbo::{Affine, Point};

use super::objects::tidy;
use crate::grid::LatticePoint;
use crate::grid::{CellShape, Lattice, Projection, Turn};
use crate::world::{Entity, Gid, Shape, Tiling, rotated};

/// A turn in the units of objects. But on hexagons, it maps each axis onto an axis, and may scale it.
#[derive(Clone, Copy)]
pub(super) struct Transform(Affine);

impl Transform {
    pub fn new(turn: Turn, tiling: &Tiling) -> Self {
        let [[a, b], [c, d]] = [[1.0, 0.0], [0.0, 1.0]].map(|axis| {
            let LatticePoint { u, v } = tiling.step_for(axis);
            let [along_u, along_v] =
                [Lattice::new(1, 0), Lattice::new(0, 1)].map(|step| turn.apply(step));
            let turned = LatticePoint {
                u: u * along_u.u as f64 + v * along_v.u as f64,
                v: u * along_u.v as f64 + v * along_v.v as f64,
            };
            // So that a flip keeps every length to the last bit.
            tiling.units_for(turned).map(|share| {
                if (share - share.round()).abs() < 1e-9 { share.round() } else { share }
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

/// For one of a hexagon's turns that leaves no axis where it was: a flip if it mirrors, and then a rotation.
fn rotate_by_sixths(entity: &mut Entity, turn: Turn, tiling: &Tiling) {
    let flip = if turn.mirrors() { Turn::left_to_right(tiling.made_for) } else { Turn::NONE };
    turn_object(entity, flip, tiling);
    let (rest, before) = (flip.then(turn), entity.clone());
    let (Some(instance), Some(object)) = (tiling.instance(&before), entity.object_mut()) else {
        return;
    };
    let sixths = tiling.made_for.topology().rotations().position(|own| own == rest).unwrap_or(0);
    let degrees = match instance.shape() {
        Shape::Point | Shape::Text(_) => 0.0,
        Shape::Tile(_) if tiling.made_for.is_oblique() => 0.0,
        _ => 60.0 * sixths as f64,
    };
    let [old, new] = [instance.middle(), rotated(instance.middle(), degrees)];
    let middle =
        Transform::new(rest, tiling).apply([0, 1].map(|axis| object.offset[axis] + old[axis]));
    object.offset = tidy([0, 1].map(|axis| middle[axis] - new[axis]));
    if degrees != 0.0 {
        object.data.rotation = Some((instance.rotation() + degrees) % 360.0);
    }
}

pub(super) fn turn_object(entity: &mut Entity, turn: Turn, tiling: &Tiling) {
    if turn == Turn::NONE || entity.object().is_none() {
        return;
    }
    let transform = Transform::new(turn, tiling);
    if tiling.made_for.hexagon().is_some() && transform.apply([1.0, 0.0])[1] != 0.0 {
        return rotate_by_sixths(entity, turn, tiling);
    }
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
        if is_upright && tiling.made_for.is_oblique() {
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
    if projection.cell_shape() != CellShape::Square {
        return super::adopt_tiles::turned_tile(gid, turn, projection);
    }
    if turn.apply(Lattice::new(1, 0)).u != 0 {
        return gid.turned(turn);
    }
    turned.rotation = (turned.rotation + 90.0) % 360.0;
    gid.turned(turn.then(Turn::CLOCKWISE.inverse()))
}
