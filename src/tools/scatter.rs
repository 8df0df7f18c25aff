//! Painting only some cells, each with one of several kinds.

use super::PaletteTab;
use crate::grid::{Cell, Symmetry, scramble};
use crate::world::Code;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scatter {
    pub on: bool,
    /// The percentage of cells that are painted.
    pub density: u8,
    /// Kinds and their weights. A layer that has none here scatters its chosen kind.
    pub mix: Vec<(PaletteTab, Code, u8)>,
    /// The same until the gesture ends, so that the ghost holds still and going over a cell again
    /// does not fill it in.
    pub(super) seed: u64,
}

impl Default for Scatter {
    fn default() -> Self {
        Self { on: false, density: 35, mix: Vec::new(), seed: 0 }
    }
}

impl Scatter {
    pub fn mix_in(&self, layer: PaletteTab) -> impl Iterator<Item = (Code, u8)> {
        self.mix
            .iter()
            .filter(move |(own, ..)| *own == layer)
            .map(|&(_, code, weight)| (code, weight))
    }

    pub fn toggle(&mut self, layer: PaletteTab, kind: Code) {
        match self.mix.iter().position(|&(own, code, _)| (own, code) == (layer, kind)) {
            Some(at) => drop(self.mix.remove(at)),
            None => self.mix.push((layer, kind, 1)),
        }
    }

    /// What a cell gets, if anything. Partners under `symmetry` get the same.
    pub(super) fn roll(
        &self,
        cell: Cell,
        symmetry: Option<&Symmetry>,
        layer: PaletteTab,
        chosen: Code,
    ) -> Option<Code> {
        let Cell { x, y } = symmetry.map_or(cell, |symmetry| symmetry.leader(cell));
        let bits = scramble(self.seed, u64::from(y) << 32 | u64::from(x));
        if bits % 100 >= self.density.into() {
            return None;
        }
        let total: u64 = self.mix_in(layer).map(|(_, weight)| u64::from(weight)).sum();
        let Some(roll) = (bits >> 32).checked_rem(total) else { return Some(chosen) };
        let mut passed = 0;
        self.mix_in(layer).find_map(|(code, weight)| {
            passed += u64::from(weight);
            (roll < passed).then_some(code)
        })
    }
}
