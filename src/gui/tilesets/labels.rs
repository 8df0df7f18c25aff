//! The labels of an auto-tile set, as dots on the rims of its tiles.

use eframe::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2};

use crate::art::CutSheet;
use crate::grid::LatticePoint;
use crate::grid::{CellShape, Topology};
use crate::gui::sprites;
use crate::world::{AutoTileSet, Matching, RimLabel, Slicing};

/// The place of a tile's middle, after the eight of a label.
pub const MIDDLE: usize = 8;
/// How far from the middle of a tile its dots are, as a share of its side.
const DOT_DISTANCE: f32 = 0.33;

/// Where a tile's cell is on the screen.
#[derive(Clone, Copy)]
pub struct TileRim {
    pub rect: Rect,
    /// The tile's size in pixels.
    pub tile: [u32; 2],
    pub shape: CellShape,
    /// How many of its pixels lie below its diamond.
    pub overhang: f32,
    pub matching: Matching,
}

impl TileRim {
    /// `at` runs from 0 to 1 along `u` and `v`.
    fn point(self, at: [f32; 2]) -> Pos2 {
        let is_a_triangle =
            self.matching == Matching::Corner && matches!(self.shape, CellShape::Hexagon(_));
        if is_a_triangle {
            let [point, far] = [at, [1.0; 2]].map(|[u, v]| {
                self.shape.projection().lattice_to_world(LatticePoint { u: u.into(), v: v.into() })
            });
            return self.rect.lerp_inside([(point.x / far.x) as f32, (point.y / far.y) as f32]);
        }
        let pixel = CutSheet::point(Slicing::plain(self.tile), self.shape, self.overhang, at);
        let size = Vec2::from(self.tile.map(|side| side.max(1) as f32));
        self.rect.min + Vec2::from(pixel) / size * self.rect.size()
    }

    fn step(slot: usize) -> [f32; 2] {
        let step = Topology::Square.steps().get(slot).copied().unwrap_or_default();
        [step.u as f32, step.v as f32]
    }

    fn dot(self, slot: usize) -> Pos2 {
        self.point(Self::step(slot).map(|along| 0.5 + DOT_DISTANCE * along))
    }

    /// The places that can be labelled. A set of corners has no tile for a cell on its own.
    pub fn slots(matching: Matching) -> impl Iterator<Item = usize> {
        matching.slots().chain((matching != Matching::Corner).then_some(MIDDLE))
    }

    pub fn nearest_slot(self, matching: Matching, at: Pos2) -> usize {
        let distance = |&slot: &usize| self.dot(slot).distance_sq(at) as u32;
        Self::slots(matching).min_by_key(distance).unwrap_or(MIDDLE)
    }

    fn radius(self) -> f32 {
        let across = if self.shape == CellShape::Diamond { 17.0 } else { 13.0 };
        (self.rect.width() / across).clamp(1.5, 6.0)
    }

    pub fn paint_dot(self, painter: &Painter, slot: usize, colour: Color32) {
        painter.circle_filled(self.dot(slot), self.radius() + 2.0, Color32::BLACK);
        painter.circle(self.dot(slot), self.radius(), colour, (1.2, Color32::WHITE));
    }

    /// A diagram of a shape. `middle` is the terrain that it has there, unless it is of corners.
    pub fn paint_shape(self, painter: &Painter, set: &AutoTileSet, label: RimLabel, middle: u8) {
        let patch = |[u, v]: [[f32; 2]; 2], terrain: u8| {
            let corners = [[u[0], v[0]], [u[1], v[0]], [u[1], v[1]], [u[0], v[1]]];
            let colour =
                colour_of(set, terrain).unwrap_or(Color32::from_gray(128).gamma_multiply(0.3));
            painter.add(Shape::convex_polygon(
                corners.map(|at| self.point(at)).into(),
                colour,
                Stroke::NONE,
            ));
        };
        if set.matching == Matching::Hexagon {
            let corners = self
                .shape
                .projection()
                .corner_steps()
                .map(|step| self.point(step.map(|along| 0.5 + along as f32)));
            for (edge, slot) in set.matching.slots().enumerate() {
                let colour = colour_of(set, label[slot])
                    .unwrap_or(Color32::from_gray(128).gamma_multiply(0.3));
                painter.add(Shape::convex_polygon(
                    vec![self.point([0.5; 2]), corners[edge], corners[(edge + 1) % 6]],
                    colour,
                    Stroke::NONE,
                ));
            }
            colour_of(set, middle).into_iter().for_each(|colour| {
                _ = painter.circle_filled(self.point([0.5; 2]), self.rect.width() / 4.0, colour)
            });
            return;
        }
        let cut = if set.matching == Matching::Corner { 0.5 } else { 0.3 };
        let span = |along: f32| match along {
            ..0.0 => [0.0, cut],
            0.0 => [cut, 1.0 - cut],
            _ => [1.0 - cut, 1.0],
        };
        let background = set.usage.map_or(0, |usage| usage.background);
        for (slot, terrain) in label.into_iter().chain([middle]).enumerate() {
            let is_known = slot == MIDDLE || set.matching.uses(slot);
            if set.matching != Matching::Corner || slot % 2 == 1 {
                patch(Self::step(slot).map(span), if is_known { terrain } else { background });
            }
        }
        let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|at| self.point(at));
        painter.add(Shape::closed_line(corners.into(), Stroke::new(1.0, Color32::GRAY)));
    }
}

/// `terrain` is as labels have it.
pub fn colour_of(set: &AutoTileSet, terrain: u8) -> Option<Color32> {
    Some(sprites::colour(set.terrains.get(usize::from(terrain).checked_sub(1)?)?.colour.rgb()))
}

pub fn paint_labels(painter: &Painter, set: &AutoTileSet, tile: u32, rim: TileRim) {
    let label = set.labels.get(&tile).copied().unwrap_or_default();
    let lone = set.numbered_terrains().find(|(_, terrain)| terrain.lone_tiles.contains(&tile));
    let dots = set.matching.slots().map(|slot| (slot, label[slot]));
    for (slot, terrain) in dots.chain(lone.map(|(number, _)| (MIDDLE, number))) {
        if let Some(colour) = colour_of(set, terrain) {
            rim.paint_dot(painter, slot, colour);
        }
    }
}
