//! What roads, rivers, railways and bridges look like. Lengths are in cells.

use super::route_course::{Course, FromALine, HALF_GAUGE};
use super::variation::{grain, smoothstep};
use super::{Density, Pixels, ROUTE_PIECE_CELLS, Rgba, RoutePart, RoutePiece};
use crate::grid::Noise;
use crate::world::{Rgb, RouteStyle};

const SHADE: Rgb = Rgb([35, 33, 52]);
const SUN: Rgb = Rgb([255, 248, 214]);
const EARTH: Rgb = Rgb([92, 66, 44]);
const SAND: Rgb = Rgb([222, 204, 148]);
const FOAM: Rgb = Rgb([226, 246, 242]);
const DEEP: Rgb = Rgb([30, 84, 140]);
const STONE: Rgb = Rgb([158, 154, 150]);
const PAVING: Rgb = Rgb([184, 174, 158]);
const MASONRY: Rgb = Rgb([238, 228, 206]);
const TIMBER: Rgb = Rgb([96, 62, 42]);
const GIRDER: Rgb = Rgb([150, 66, 52]);
const STEEL: Rgb = Rgb([226, 232, 238]);

/// Nothing is drawn further than this outside a route's edge.
const MARGIN: f32 = 0.2;
/// How far from the middle of its cell a bridge over a river goes.
const HALF_SPAN: f32 = 0.43;
/// Toward where shadows fall.
const SHADOW: [f32; 2] = [0.04, 0.07];

/// One pixel of a piece.
struct Spot<'a> {
    piece: RoutePiece,
    course: &'a Course,
    at: [f32; 2],
    lines: &'a [FromALine],
    /// Beyond the route's edge, so negative inside.
    outside: f32,
    /// Coarse and fine noise, which are the same in every cell.
    wobble: f32,
    grain: f32,
    /// Its own width.
    size: f32,
}

pub(super) fn draw(piece: RoutePiece, density: Density) -> Pixels {
    let (cell, course, grain) = (density.tile_side(), Course::of(piece), grain(density));
    let (side, size) = ((cell as f32 * ROUTE_PIECE_CELLS) as usize, 1.0 / cell as f32);
    let (wobble, mut lines) = (Noise::new(3, [64.0; 2], 21.0, 1, 1.0), Vec::new());
    // Up to this column of the row nothing is near, so nothing need be measured.
    let mut clear_until = 0;
    Pixels::from_fn(side, side, |x, y| {
        if x > 0 && x < clear_until {
            return Rgba::CLEAR;
        }
        let at = [x, y].map(|pixel| (pixel as f32 + 0.5) * size - ROUTE_PIECE_CELLS / 2.0);
        let at = piece.topology.on_the_ground(at.map(f64::from)).map(|along| along as f32);
        let (outside, beyond) = (course.look(at, &mut lines), course.beyond(at, false));
        let gap = (outside - MARGIN).max(beyond - 2.0 * size);
        clear_until = x + (0.7 * gap * cell as f32) as usize;
        if gap > 0.0 {
            return Rgba::CLEAR;
        }
        let [column, row] = [x, y].map(|pixel| pixel % cell);
        let wobble = wobble.at([column, row].map(|pixel| (pixel as f32 + 0.5) * size));
        let spot = Spot {
            piece,
            course: &course,
            at,
            lines: &lines,
            outside,
            wobble,
            grain: grain[row * cell + column],
            size,
        };
        let colour = spot.colour();
        // What is opaque overlaps the next piece, to leave no seam. What is not would show twice.
        let overlap = 1.5 * (f32::from(colour.alpha()) / 255.0).powi(3);
        colour.faded((0.5 + overlap - beyond / size).clamp(0.0, 1.0))
    })
}

impl Spot<'_> {
    fn colour(&self) -> Rgba {
        let surface = match (self.piece.style, self.piece.part) {
            (RouteStyle::River, RoutePart::Mouth) => return self.mouth(),
            (RouteStyle::River, _) => return self.river(),
            (_, RoutePart::OverWater) => Rgba::CLEAR,
            (RouteStyle::Road, _) => self.road(),
            (RouteStyle::Railway, _) => self.ballast(),
        };
        let surface = if self.piece.part == RoutePart::OnLand {
            surface
        } else {
            self.bridge().over(surface)
        };
        if self.piece.style == RouteStyle::Railway { self.track().over(surface) } else { surface }
    }

    /// How much of the pixel has a `distance` below `limit`.
    fn within(&self, limit: f32, distance: f32) -> f32 {
        ((limit - distance) / self.size + 0.5).clamp(0.0, 1.0)
    }

    /// How much of the pixel is on a line that is at `distance` from it.
    fn on_a_line(&self, width: f32, distance: f32) -> f32 {
        self.within(width / 2.0, distance.abs()) - self.within(-width / 2.0, distance.abs())
    }

    fn most(&self, cover: impl Fn(&FromALine) -> f32) -> f32 {
        self.lines.iter().map(cover).fold(0.0, f32::max)
    }

    /// Stripes across a line, about `pitch` apart, with half a gap at each end.
    fn stripes(&self, line: &FromALine, pitch: f32, share: f32) -> f32 {
        let pitch = line.length / (line.length / pitch).round().max(1.0);
        let sharp = self.on_a_line(share * pitch, line.along.rem_euclid(pitch) - pitch / 2.0);
        // Stripes of under two pixels would only flicker.
        share + (sharp - share) * smoothstep(1.5, 3.0, pitch / self.size)
    }

    fn water(&self, outside: f32) -> Rgb {
        let (own, depth) = (self.piece.colour, smoothstep(0.0, -0.17, outside));
        own.mixed(FOAM, 0.3).mixed(own.mixed(DEEP, 0.24), depth)
    }

    fn river(&self) -> Rgba {
        let is_a_spring = self.piece.exits.count_ones() == 1;
        let from_the_middle = (self.at[0].powi(2) + self.at[1].powi(2)).sqrt();
        let outside =
            if is_a_spring { self.outside.min(from_the_middle - 0.105) } else { self.outside };
        let outside = outside + 0.04 * self.wobble + 0.006 * self.grain;
        // The shore takes over from the banks.
        let banks = smoothstep(0.0, -0.22, self.course.beyond(self.at, true));
        let rocky = if is_a_spring { smoothstep(0.3, 0.16, from_the_middle) } else { 0.0 };
        let bank = 0.06 + 0.014 * self.grain - 0.09 * self.wobble + 0.04 * rocky;
        let stone = smoothstep(0.0, 0.12, self.grain - 0.75 + 0.8 * self.wobble + 0.9 * rocky)
            * self.within(bank, outside);
        let current = self.most(|line| {
            let share = (line.along / line.length).clamp(0.0, 1.0);
            let lane = 0.045 * (7.0 * share + if self.piece.state { 0.0 } else { 2.5 }).sin();
            let dash = |from: f32, aside: f32| {
                self.on_a_line(0.02, line.aside - aside - 0.3 * lane)
                    * smoothstep(0.2, 0.05, (share - from).abs())
            };
            dash(0.25, -0.05).max(dash(0.52, 0.055)).max(dash(0.78, -0.015))
        });
        Rgba::layered([
            (Rgb([40, 74, 40]), 0.3 * banks * smoothstep(0.17, 0.03, outside + 0.03 * self.grain)),
            (
                SAND.mixed(EARTH, (0.04 - 0.07 * self.grain).max(0.0)),
                banks * self.within(bank, outside),
            ),
            (EARTH, 0.5 * banks * self.within(0.02, outside)),
            (STONE.mixed(SUN, (self.grain - 0.4).clamp(0.0, 0.5)), banks * stone),
            (self.water(outside), self.within(0.0, outside)),
            (
                FOAM,
                0.4 * banks
                    * self.on_a_line(0.014, outside + 0.014)
                    * smoothstep(-0.4, 0.4, self.grain),
            ),
            (FOAM, 0.6 * current * smoothstep(-0.02, -0.05, outside)),
        ])
    }

    /// It spreads over the shore and is lost in the sea.
    fn mouth(&self) -> Rgba {
        let out = -self.course.beyond(self.at, false);
        let outside = self.outside + 0.04 * self.wobble + 0.006 * self.grain;
        let edge =
            smoothstep(self.size / 2.0, -self.size / 2.0 - 0.5 * (out - 0.12).max(0.0), outside);
        Rgba::from(
            self.water(outside)
                .mixed(self.piece.colour.mixed(FOAM, 0.12), smoothstep(0.0, 0.35, out)),
        )
        .faded(edge * smoothstep(0.8, 0.3, out))
    }

    fn road(&self) -> Rgba {
        let (own, outside) =
            (self.piece.colour, self.outside + 0.07 * self.wobble + 0.026 * self.grain);
        let ruts = self.most(|line| {
            let to_its_end = smoothstep(line.length + 0.05, line.length - 0.25, line.along);
            let fades = if self.piece.exits.count_ones() < 2 { to_its_end } else { 1.0 };
            fades * self.on_a_line(0.03, line.aside.abs() - 0.85 * HALF_GAUGE + 0.015 * self.wobble)
        });
        let surface = if self.grain > 0.0 {
            own.mixed(SUN, 0.22 * self.grain)
        } else {
            own.mixed(EARTH, -0.16 * self.grain)
        };
        Rgba::layered([
            // Dust makes it stand out from dark ground, and a dark verge from pale ground.
            (own, 0.45 * smoothstep(0.11, 0.02, outside + 0.04 * self.grain)),
            (
                own.mixed(EARTH, 0.72),
                (0.62 - 0.3 * self.grain).clamp(0.0, 1.0) * self.within(0.02, outside),
            ),
            (surface, self.within(-0.008, outside)),
            (EARTH, 0.2 * smoothstep(-0.05, 0.0, outside) * self.within(0.0, outside)),
            (EARTH, ruts * (0.2 + 0.16 * self.grain - 0.4 * self.wobble).max(0.0)),
        ])
    }

    fn ballast(&self) -> Rgba {
        let (own, outside) =
            (self.piece.colour, self.outside + 0.015 * self.wobble + 0.016 * self.grain);
        let gravel = if self.grain > 0.0 {
            own.mixed(SUN, 0.25 * self.grain)
        } else {
            own.mixed(SHADE, -0.22 * self.grain)
        };
        Rgba::layered([
            (SHADE, 0.28 * smoothstep(0.05, 0.0, outside)),
            (gravel.mixed(SHADE, 0.2 * smoothstep(-0.04, 0.0, outside)), self.within(0.0, outside)),
        ])
    }

    fn track(&self) -> Rgba {
        let is_cut = self.piece.exits.count_ones() < 2;
        let laid = |line: &FromALine| {
            let from_the_start =
                if self.piece.exits == 0 { self.within(line.along, 0.0) } else { 1.0 };
            if is_cut { from_the_start * self.within(line.length, line.along) } else { 1.0 }
        };
        let rails = |width| {
            self.most(|line| laid(line) * self.on_a_line(width, line.aside.abs() - HALF_GAUGE))
        };
        let sleepers = self.most(|line| {
            laid(line) * self.within(0.128, line.aside.abs()) * self.stripes(line, 0.125, 0.5)
        });
        let buffer = self.most(|line| {
            self.on_a_line(0.05, line.along - line.length) * self.within(0.12, line.aside.abs())
        });
        Rgba::layered([
            (TIMBER, sleepers),
            (SHADE, 0.85 * rails(0.044)),
            (STEEL, rails(0.02)),
            (GIRDER, if is_cut { buffer } else { 0.0 }),
        ])
    }

    /// How much of the pixel is between the ends of a bridge on `line`.
    fn spanned(&self, line: &FromALine) -> f32 {
        match self.piece.part {
            RoutePart::OverARiver => self.within(HALF_SPAN, (line.along - line.length / 2.0).abs()),
            _ => 1.0,
        }
    }

    fn bridge(&self) -> Rgba {
        const HALF_DECK: f32 = 0.225;
        let deck_of =
            |line: &FromALine| self.spanned(line) * self.within(HALF_DECK, line.aside.abs());
        let mut shaded = Vec::new();
        self.course.look([0, 1].map(|axis| self.at[axis] - SHADOW[axis]), &mut shaded);
        let shadow = shaded.iter().map(|line| {
            self.spanned(line) * smoothstep(HALF_DECK + 0.04, HALF_DECK - 0.02, line.aside.abs())
        });
        let (deck, from_the_middle) = (
            self.most(deck_of),
            self.lines.iter().map(|line| line.aside.abs()).fold(f32::MAX, f32::min),
        );
        let (floor, side) = match self.piece.style {
            RouteStyle::Railway => (STONE.mixed(SHADE, 0.35), GIRDER),
            _ => (PAVING.mixed(SUN, (0.1 + 0.2 * self.grain).max(0.0)), MASONRY),
        };
        let from_the_side = from_the_middle - (HALF_DECK - 0.035);
        let (spanned, stripes) = (self.most(|line| self.spanned(line)), |pitch, share| {
            self.most(|line| deck_of(line) * self.stripes(line, pitch, share))
        });
        let posts = self.most(|line| self.spanned(line) * self.stripes(line, 0.3, 0.34));
        let wall = |width: f32| {
            spanned
                * self
                    .on_a_line(width, from_the_side)
                    .max(posts * self.on_a_line(width + 0.04, from_the_side))
        };
        Rgba::layered([
            (SHADE, 0.45 * shadow.fold(0.0, f32::max)),
            (floor, deck),
            (SHADE, 0.2 * stripes(0.1, 0.18)),
            (side.mixed(SHADE, 0.68), wall(0.09)),
            (side, wall(0.05)),
        ])
    }
}
