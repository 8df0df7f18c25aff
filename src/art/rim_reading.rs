//! Which of two terrains is at each place on a tile's rim.

use super::rims::{Patch, Rim};
use crate::auto_tile::SheetLayout;
use crate::world::{Matching, RimLabel};

/// A tile as two terrains see it.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub tile: u32,
    /// 1 where it is nearer to the second. The last is its middle.
    pub bits: [u8; 9],
    /// How far each place is from that terrain, as a share of the way to the other.
    pub doubts: [f32; 9],
    /// How much nearer each is to that terrain than to the other, in the same measure.
    margins: [f32; 9],
}

impl Reading {
    pub fn new(tile: u32, rim: &Rim, terrains: [Patch; 2]) -> Self {
        let distances = rim.map(|patch| terrains.map(|terrain| terrain.distance(patch)));
        let apart = terrains[0].distance(terrains[1]);
        Self {
            tile,
            bits: distances.map(|[a, b]| u8::from(b < a)),
            doubts: distances.map(|[a, b]| a.min(b) / apart),
            margins: distances.map(|[a, b]| (a - b).abs() / apart),
        }
    }

    /// Each edge, with the corners at its ends.
    pub fn edges(&self) -> impl Iterator<Item = (u8, [u8; 2])> {
        [0, 2, 4, 6]
            .into_iter()
            .map(|slot| (self.bits[slot], [self.bits[(slot + 7) % 8], self.bits[slot + 1]]))
    }

    pub fn doubt(&self, matching: Matching) -> f32 {
        matching.slots().map(|slot| self.doubts[slot]).sum::<f32>()
            / matching.slots().count() as f32
    }

    pub fn fits(&self, matching: Matching) -> bool {
        let is_sound = match matching {
            // What stands on a terrain may hide one edge.
            Matching::Corner => {
                self.edges().filter(|(edge, [a, b])| a == b && edge != a).count() <= 1
            }
            Matching::Edge | Matching::Mixed => self.edges().all(|(edge, [a, b])| edge >= a.max(b)),
            // Those are known by their templates.
            Matching::Hexagon => false,
        };
        is_sound
            && self.doubt(matching) < 0.6
            && matching.slots().all(|slot| self.doubts[slot] < 1.2)
    }

    pub fn label(&self, matching: Matching) -> RimLabel {
        std::array::from_fn(|slot| if matching.uses(slot) { self.bits[slot] } else { 0 })
    }
}

/// A tuft or a shadow can hide a corner. So if a set lacks only a shape or two, a spare tile that is nearly one is
/// taken for it.
pub(super) fn complete_corners(tiles: &mut [Reading]) {
    let label = |tile: &Reading| tile.label(Matching::Corner);
    let is_a_border = |own: &RimLabel| own[1] != own[5] || own[3] != own[7];
    let borders = SheetLayout::Corners.template().1.into_iter().flatten().filter(is_a_border);
    let missing =
        Vec::from_iter(borders.filter(|&shape| tiles.iter().all(|own| label(own) != shape)));
    for &shape in missing.iter().filter(|_| missing.len() <= 2) {
        let near = tiles.iter().enumerate().filter_map(|(index, own)| {
            let is_spare = !is_a_border(&label(own))
                || tiles.iter().filter(|other| label(other) == label(own)).count() > 1;
            let mut wrong = Matching::Corner.slots().filter(|&slot| own.bits[slot] != shape[slot]);
            let slot = wrong
                .next()
                .filter(|&slot| is_spare && wrong.next().is_none() && own.margins[slot] < 0.5)?;
            Some((own.margins[slot], index, slot))
        });
        if let Some((_, index, slot)) = near.min_by(|a, b| a.0.total_cmp(&b.0)) {
            tiles[index].bits[slot] ^= 1;
        }
    }
}
