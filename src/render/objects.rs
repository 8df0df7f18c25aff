//! Where Tiled's objects are drawn, and which one is under a point.

use std::f64::consts::TAU;

use super::Mosaic;
use super::mosaic::Patch;
use crate::grid::{WorldPos, WorldRect};
use crate::world::{Entity, Figure, Instance, Placed, points};

const CURVE_POINTS: u32 = 32;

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

impl<'a> Mosaic<'a> {
    /// Turns a distance about an object's anchor.
    fn turning(instance: Instance) -> impl Fn([f64; 2]) -> [f64; 2] + use<> {
        let (sine, cosine) = instance.length("rotation").to_radians().sin_cos();
        move |[x, y]| [x * cosine - y * sine, x * sine + y * cosine]
    }

    fn anchor(&self, instance: Instance, placed: &Placed) -> [f64; 2] {
        let own = self.tiling.on_screen(self.tiling.made_for, instance.object.offset);
        [own[0] + placed.offset[0], own[1] + placed.offset[1]]
    }

    /// The box of a tile or a text, which stays upright on any map.
    pub(super) fn patch_of(&self, instance: Instance, placed: &Placed) -> Patch {
        let mut size = ["width", "height"].map(|name| instance.length(name));
        let mut corner = [0.0; 2];
        if let Figure::Tile(gid) = instance.figure() {
            let sprite = self.art.sprite(gid);
            size = [0, 1].map(|axis| if size[axis] > 0.0 { size[axis] } else { sprite.size[axis] });
            let shares = self.tiling.anchor_of(gid);
            corner = [0, 1]
                .map(|axis| (sprite.offset[axis] / sprite.size[axis] - shares[axis]) * size[axis]);
        }
        let (turned, [x, y]) = (Self::turning(instance), self.anchor(instance, placed));
        let [dx, dy] = turned(corner);
        Patch { corner: [x + dx, y + dy], axes: Patch::upright(corner, size).axes.map(turned) }
    }

    /// `centre` is that of the object's cell.
    pub fn contour(&self, instance: Instance, centre: WorldPos, placed: &Placed) -> Contour {
        let (figure, [width, height]) =
            (instance.figure(), ["width", "height"].map(|name| instance.length(name)));
        let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
        // A capsule is a rectangle with its corners rounded as far as they go, and an ellipse too.
        let rounded = |[rx, ry]: [f64; 2]| {
            Vec::from_iter((0..CURVE_POINTS).map(|step| {
                let (sine, cosine) =
                    (TAU * (f64::from(step) + 0.5) / f64::from(CURVE_POINTS)).sin_cos();
                [
                    if cosine > 0.0 { width - rx } else { rx } + rx * cosine,
                    if sine > 0.0 { height - ry } else { ry } + ry * sine,
                ]
            }))
        };
        let mut flat = match figure {
            Figure::Tile(_) | Figure::Text(_) => {
                let Patch { corner, axes: [a, b] } = self.patch_of(instance, placed);
                let points = corners.map(|[s, t]| {
                    self.stepped(
                        centre,
                        [0, 1].map(|axis| corner[axis] + s * a[axis] + t * b[axis]),
                    )
                });
                return Contour { points: points.into(), is_closed: true };
            }
            Figure::Path(text, _) => points(text).collect(),
            _ if width == 0.0 && height == 0.0 => Vec::new(),
            Figure::Point => Vec::new(),
            Figure::Rectangle => corners.map(|[s, t]| [s * width, t * height]).into(),
            Figure::Ellipse => rounded([width / 2.0, height / 2.0]),
            Figure::Capsule => rounded([width.min(height) / 2.0; 2]),
        };
        flat.extend(flat.is_empty().then_some([0.0; 2]));
        let (turned, [x, y]) = (Self::turning(instance), self.anchor(instance, placed));
        let points = flat
            .into_iter()
            .map(|point| turned(self.tiling.on_screen(self.tiling.made_for, point)));
        Contour {
            points: points.map(|[dx, dy]| self.stepped(centre, [x + dx, y + dy])).collect(),
            is_closed: !matches!(figure, Figure::Path(_, false)),
        }
    }

    /// Of the objects that can be moved and are `within` so many world pixels of a point, the smallest, so
    /// that a backdrop or a zone never hides what is on it.
    pub fn object_at(&self, at: WorldPos, within: f64) -> Option<&'a Entity> {
        let (near, mut hit) =
            (self.objects_near(&WorldRect { min: at, max: at }.expanded(within)), Vec::new());
        for placed in self.layers().filter(|placed| !placed.locked) {
            let contours =
                self.objects_of(&placed, &near).into_iter().map(|&(entity, instance, centre)| {
                    (entity, self.contour(instance, centre, &placed))
                });
            hit.extend(
                contours
                    .filter(|(_, contour)| contour.is_hit(at, within))
                    .map(|(entity, contour)| (entity, contour.extent())),
            );
        }
        hit.into_iter().rev().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(entity, _)| entity)
    }
}
