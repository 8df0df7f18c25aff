//! Applying rules one by one to the layers of a window.

use super::WeightedTiles;
use super::rules::{Step, Test};
use crate::grid::{Cell, CellWindow, Lattice, Noise, UnwrappedRect, scramble};
use crate::world::HeightMark;
use crate::world::{Patches, TileRule};

/// The layers of a window while rules are applied to them. Only the cells far enough from its sides come out right.
pub(super) struct Work<'a> {
    pub window: &'a CellWindow,
    /// By source.
    pub values: Vec<Vec<u32>>,
    pub drawn_by: Vec<Vec<u16>>,
}

/// A place where a rule holds.
struct Match {
    index: usize,
    form: usize,
    /// Random, and the same on each copy of the cell.
    bits: u64,
}

impl Work<'_> {
    /// How far away a step is for the cells of a row: those in even columns, and those in odd ones.
    fn offsets(&self, row: usize, step: Lattice) -> [isize; 2] {
        self.window.offsets(row, [step]).map(|[offset]| offset)
    }

    /// Whether a cell passes the rule's chance, its period and its patches. Then its random bits.
    fn admits(
        &self,
        rule: &TileRule,
        noise: Option<&Noise>,
        column: usize,
        row: usize,
    ) -> Option<u64> {
        let (window, bits) =
            (self.window, scramble(rule.seed.into(), self.window.hash(column, row).into()));
        let cell = Cell::new(window.columns[column]?, window.rows[row]?);
        let is_in_step = || {
            let Lattice { u, v } = window.grid.cell_to_lattice(cell);
            (0..2).all(|axis| {
                ([u, v][axis] - i64::from(rule.phase[axis]))
                    .rem_euclid(rule.period[axis].max(1).into())
                    == 0
            })
        };
        let is_in_a_patch = |(noise, patches): (&Noise, Patches)| {
            let size = window.grid.size;
            let value = noise
                .at([cell.x as f32 / size.width() as f32, cell.y as f32 / size.height() as f32]);
            // About the share of the map where the noise is lower.
            100.0 / (1.0 + (-6.5 * value).exp()) < f32::from(patches.cover)
        };
        (bits % 100 < rule.chance.into()
            && (rule.period == [1; 2] || is_in_step())
            && noise.zip(rule.patches).is_none_or(is_in_a_patch))
        .then_some(bits)
    }

    fn matches(&self, Step { rule, forms, .. }: &Step, cells: &UnwrappedRect) -> Vec<Match> {
        let (window, grid, mut found) = (self.window, self.window.grid, Vec::new());
        let noise = rule.patches.map(|patches| {
            let (ratio, size) = (grid.projection.spacing_ratio() as f32, grid.size);
            let extent = [size.width() as f32 * ratio, size.height() as f32]
                .map(|side| side / ratio.max(1.0 / ratio).sqrt());
            Noise::new(rule.seed.into(), extent, 1.5 * f32::from(patches.size), 1, 1.0)
        });
        let (first, count) = ((cells.x.start - window.origin.x) as usize, cells.x.clone().count());
        let rows =
            (cells.y.start - window.origin.y) as usize..(cells.y.end - window.origin.y) as usize;
        let tests = forms.iter().flat_map(|form| &form.tests);
        let offsets =
            Vec::from_iter(tests.map(|test| [0, 1].map(|row| self.offsets(row, test.step))));
        let (mut holds, mut is_taken) = (vec![true; count], vec![false; count]);
        for row in rows {
            let (start, mut offsets) = (row * window.width() + first, &offsets[..]);
            is_taken.fill(false);
            for (form, own) in forms.iter().enumerate() {
                holds.fill(true);
                let may_hold = own.tests.iter().zip(offsets).all(|(test, offsets)| {
                    let by_column = offsets[row % 2];
                    self.test_row(
                        test,
                        start,
                        [by_column[first % 2], by_column[1 - first % 2]],
                        &mut holds,
                    )
                });
                offsets = &offsets[own.tests.len()..];
                for column in (0..count).take_while(|_| may_hold).filter(|&column| holds[column]) {
                    if !std::mem::replace(&mut is_taken[column], true)
                        && let Some(bits) = self.admits(rule, noise.as_ref(), first + column, row)
                    {
                        found.push(Match { index: start + column, form, bits });
                    }
                }
            }
        }
        found
    }

    /// Clears `holds` for those cells from `start` on that fail a test. `offsets` are for the first and for the
    /// second. Returns whether any is left.
    fn test_row(&self, test: &Test, start: usize, offsets: [isize; 2], holds: &mut [bool]) -> bool {
        let values = &self.values[test.source];
        let passes = |value: u32| {
            ((value & test.mask).wrapping_sub(test.least) <= test.spread) != test.is_negated
        };
        let run = values
            .get(start.wrapping_add_signed(offsets[0])..)
            .and_then(|rest| rest.get(..holds.len()));
        // One run of values can be tested many at a time.
        if let Some(run) = run.filter(|_| offsets[0] == offsets[1] && !test.is_relative) {
            holds.iter_mut().zip(run).for_each(|(holds, &value)| *holds &= passes(value));
        } else {
            for (column, holds) in holds.iter_mut().enumerate() {
                let index = (start + column).wrapping_add_signed(offsets[column % 2]);
                let value = values.get(index).copied().unwrap_or(0);
                *holds &= passes(if test.is_relative {
                    HeightMark::of(value, values[start + column])
                } else {
                    value
                });
            }
        }
        holds.iter().fold(false, |any, &holds| any | holds)
    }

    /// The cells that a match puts tiles on, each with the tiles to choose from.
    fn footprint<'s>(
        &self,
        step: &'s Step,
        found: &Match,
    ) -> impl Iterator<Item = (usize, &'s WeightedTiles)> {
        let (row, column, index) =
            (found.index / self.window.width(), found.index % self.window.width(), found.index);
        let cells = step.forms[found.form].tiles.iter().map(move |(at, tiles)| {
            match *at == Lattice::default() {
                true => (index, tiles),
                false => (index.wrapping_add_signed(self.offsets(row, *at)[column % 2]), tiles),
            }
        });
        cells.filter(|(index, _)| *index < self.window.len())
    }

    /// Tries it on `cells`. Returns whether it has matched among `counted`.
    pub fn apply(&mut self, step: &Step, cells: &UnwrappedRect, counted: &UnwrappedRect) -> bool {
        let (mut found, window) = (self.matches(step, cells), self.window);
        let has_matched = found
            .iter()
            .map(|own| window.at(own.index % window.width(), own.index / window.width()))
            .any(|at| counted.x.contains(&at.x) && counted.y.contains(&at.y));
        if step.spread > 0 && found.len() > 1 {
            // Of stamps that would overlap, only the luckiest is put down, and so none is ever cut.
            let mut claims = vec![0; window.len()];
            for own in &found {
                self.footprint(step, own)
                    .for_each(|(index, _)| claims[index] = own.bits.max(claims[index]));
            }
            found.retain(|own| {
                self.footprint(step, own).all(|(index, _)| claims[index] == own.bits)
            });
        }
        let (mut values, mut drawn_by) = (
            std::mem::take(&mut self.values[step.target]),
            std::mem::take(&mut self.drawn_by[step.target]),
        );
        for own in &found {
            for (index, tiles) in self.footprint(step, own) {
                let is_painted = values[index] != 0 && drawn_by[index] == 0;
                if !is_painted && (step.spread == 0 || window.is_on_the_map(index)) {
                    (values[index], drawn_by[index]) =
                        (tiles.pick(scramble(own.bits, 1)).0, step.number as u16 + 1);
                }
            }
        }
        (self.values[step.target], self.drawn_by[step.target]) = (values, drawn_by);
        has_matched
    }
}
