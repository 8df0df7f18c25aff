//! The overlays that blend one terrain into another and draw the shoreline.
//!
//! Ground is drawn in tiles that are centred on the points where four cells meet, so that coasts
//! round off both ways. An overlay covers some of those four corners.

use super::variation::{Field, grain, smoothstep};
use super::{Density, GroundCut, Pixels, Rgba, Variant};
use crate::world::Rgb;

/// Some of a tile's corners: bit 0 has the least `u` and `v`, bit 1 the greater `u`, bit 2 the
/// greater `v`, bit 3 both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Corners(pub u8);

/// What is at a corner of a terrain's overlay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Corner {
    Own,
    /// A terrain that the overlay fades into.
    Under,
    /// A terrain that is drawn later. It must not move this border, or the next tile would not match.
    Over,
    /// Water, under land that ends at the shore.
    Sea,
}

/// Which parts of a tile a terrain covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outline([Corners; 3]);

impl Outline {
    pub fn new(corners: [Corner; 4]) -> Self {
        let with = |wanted| Corners((0..4).map(|at| u8::from(corners[at] == wanted) << at).sum());
        let (under, sea) = (with(Corner::Under), with(Corner::Sea));
        // With nothing to fade into, it matters only where the sea is.
        let own = if under.0 == 0 { Corners(15 ^ sea.0) } else { with(Corner::Own) };
        Self([own, under, sea])
    }
}

/// How a terrain ends where it lies over another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fringe {
    /// For water.
    Soft,
    /// A wide fade with tufts in it.
    Tufted,
    /// For a picture, whose details would be muddied by a fade.
    Ragged,
}

/// How far a field of 1 moves a border, in cells, before the damping toward the corners.
const SWAY: f32 = 0.36;
const SWAY_OF_COASTS: f32 = 0.27;

impl Corners {
    #[inline]
    fn weight(self, weights: [f32; 4]) -> f32 {
        (0..4).map(|corner| f32::from(self.0 >> corner & 1) * weights[corner]).sum()
    }
}

/// A depth is 0 well outside a terrain, 0.5 on its border and 1 well inside. Both ends stay as they are.
#[inline]
fn swayed(depth: f32, by: f32) -> f32 {
    depth + by * 4.0 * depth * (1.0 - depth)
}

/// `pixel` is given its index, the corners' weights there, the sway of borders, and the grain.
fn overlay(
    (variant, cut): (Variant, GroundCut),
    density: Density,
    pixel: impl Fn(usize, [f32; 4], f32, f32) -> Rgba,
) -> Pixels {
    let border = if cut == GroundCut::Squares { Field::Border } else { Field::HexagonBorder };
    let (side, sway, grain) =
        (density.tile_side(), border.over_tile(variant, density), grain(density));
    let share = |pixel: usize| (pixel as u32 as f32 + 0.5) / side as u32 as f32;
    Pixels::from_fn(side, side, |x, y| {
        let (at, u, v) = (y * side + x, share(x), share(y));
        if cut.keeps(u, v) {
            pixel(at, cut.weights(u, v), sway[at], grain[at])
        } else {
            Rgba::CLEAR
        }
    })
}

/// The depth of land above the sea.
#[inline]
fn inland(land: f32, sway: f32, grain: f32) -> f32 {
    swayed(land, SWAY_OF_COASTS * sway + 0.012 * grain)
}

/// Cuts an overlay from a terrain's tile.
pub(super) fn blend(
    ground: &Pixels,
    fringe: Fringe,
    Outline([own, under, sea]): Outline,
    tile: (Variant, GroundCut),
    density: Density,
) -> Pixels {
    overlay(tile, density, |at, weights, sway, grain| {
        let mut cover = 1.0;
        if under.0 != 0 {
            let own = own.weight(weights);
            // Between hexagons, a whole triangle may have neither.
            let total = own + under.weight(weights);
            let share = if total > 0.0 { own / total } else { 1.0 };
            let tufts = || smoothstep(0.42, 0.58, swayed(share, SWAY * sway + 0.2 * grain));
            cover = match fringe {
                Fringe::Soft => smoothstep(0.0, 1.0, swayed(share, 0.7 * SWAY * sway)),
                Fringe::Tufted => {
                    0.4 * tufts()
                        + 0.6
                            * smoothstep(
                                0.02,
                                0.98,
                                swayed(share, 0.7 * SWAY * sway + 0.05 * grain),
                            )
                }
                Fringe::Ragged => tufts(),
            };
        }
        if sea.0 != 0 {
            cover *= smoothstep(0.42, 0.6, inland(1.0 - sea.weight(weights), sway, 4.0 * grain));
        }
        ground.data[at].faded(cover)
    })
}

/// What lies between water and the land over it: pale shallows, surf, and a rim of sand.
pub(super) fn shore(land: Corners, tile: (Variant, GroundCut), density: Density) -> Pixels {
    let blur = 0.4 / density.tile_side() as f32;
    overlay(tile, density, |_, weights, sway, grain| {
        let depth = inland(land.weight(weights), sway, grain);
        let past = |from: f32, to: f32| smoothstep(from - blur, to + blur, depth);
        let ripple = (past(0.13, 0.145) - past(0.155, 0.185)) * (0.3 + 0.25 * grain).max(0.0);
        let layers = [
            ([150, 222, 220], 0.6 * smoothstep(0.0, 0.32, depth)),
            ([255, 255, 255], ripple),
            ([250, 253, 250], 0.88 * past(0.25, 0.29)),
            ([205, 182, 130], past(0.315, 0.335)),
            ([238, 219, 168], past(0.35, 0.4)),
        ];
        Rgba::layered(layers.map(|(colour, cover)| (Rgb(colour), cover)))
    })
}
