//! Flipping and turning one of Tiled's objects about the centre of its cell.

use crate::grid::{CellShape, Lattice, Projection, Turn};
use crate::world::{Element, Figure, Gid, Object, Tiling, points};

/// A turn in the units of objects. It maps each axis onto an axis, and may scale it.
#[derive(Clone, Copy)]
struct Transform([[f64; 2]; 2]);

impl Transform {
    fn new(turn: Turn, tiling: &Tiling) -> Self {
        let [width, height] = tiling.cell_pixels(tiling.made_for);
        // A step along each axis of the units, and how long that is.
        let (steps, lengths) = match tiling.made_for {
            Projection::Overhead => ([Lattice::new(1, 0), Lattice::new(0, 1)], [width, height]),
            Projection::Angled => ([Lattice::new(1, 0), Lattice::new(0, 1)], [height, height]),
            _ => ([Lattice::new(1, -1), Lattice::new(1, 1)], [width, height]),
        };
        Self([0, 1].map(|from| {
            let turned = turn.apply(steps[from]);
            [0, 1].map(|to| {
                let sign = (turned.u * steps[to].u + turned.v * steps[to].v).signum();
                sign as f64 * lengths[to] / lengths[from]
            })
        }))
    }

    fn apply(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let Self([across, down]) = self;
        // Adding 0 keeps "-0" out of files.
        [0, 1].map(|axis| x * across[axis] + y * down[axis] + 0.0)
    }

    fn mirrors(self) -> bool {
        let Self([across, down]) = self;
        across[0] * down[1] < across[1] * down[0]
    }
}

/// From an object's anchor to a point that is so far from it before its rotation.
fn rotated([x, y]: [f64; 2], degrees: f64) -> [f64; 2] {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    [x * cosine - y * sine, x * sine + y * cosine]
}

/// What a turn makes of an object, beside moving it.
struct Turned {
    size: [f64; 2],
    rotation: f64,
    /// Where its anchor is in its box, as shares of the size.
    anchor: [f64; 2],
}

pub(super) fn turn_object(object: &mut Object, turn: Turn, tiling: &Tiling) {
    if turn == Turn::NONE {
        return;
    }
    let transform = Transform::new(turn, tiling);
    let before = object.clone();
    let instance = tiling.instance(&before);
    let size = ["width", "height"].map(|name| instance.length(name));
    let rotation = instance.length("rotation");
    let mirrored = if transform.mirrors() { 0.0 - rotation } else { rotation };
    let mut turned = Turned { size, rotation: mirrored, anchor: [0.0; 2] };
    let element = &mut object.element;
    match instance.figure() {
        Figure::Rectangle | Figure::Ellipse | Figure::Capsule => {
            turned.size = transform.apply(size).map(f64::abs);
        }
        Figure::Point => turned.anchor = [0.5; 2],
        Figure::Path(text, is_closed) => {
            turned.anchor = [0.5; 2];
            let moved = points(text).map(|point| transform.apply(point));
            let text = Vec::from_iter(moved.map(|[x, y]| format!("{x},{y}"))).join(" ");
            let tag = if is_closed { "polygon" } else { "polyline" };
            element.children.retain(|child| child.tag != tag);
            element.children.push(Element::new(tag).with("points", text));
        }
        // It stays readable.
        Figure::Text(_) => turned.rotation = rotation,
        Figure::Tile(gid) => {
            turned.anchor = tiling.anchor_of(gid);
            element.set("gid", turn_tile(gid, turn, tiling.made_for, &mut turned).0);
        }
    }

    let is_upright = matches!(instance.figure(), Figure::Tile(_) | Figure::Text(_));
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
    let middle = transform.apply([0, 1].map(|axis| before.offset[axis] + old[axis]));
    // Or a quarter turn would leave a millionth of a pixel.
    object.offset = [0, 1].map(|axis| ((middle[axis] - new[axis]) * 1e6).round() / 1e6);
    let changes = [
        ("width", size[0], turned.size[0]),
        ("height", size[1], turned.size[1]),
        ("rotation", rotation, turned.rotation),
    ];
    for (name, _, value) in changes.into_iter().filter(|(_, old, new)| old != new) {
        object.element.set(name, format!("{value}"));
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
