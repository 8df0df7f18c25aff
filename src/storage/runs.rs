//! Reading sets of cells a run of equal values at a time, so that uniform ground costs next to nothing.

use std::collections::BTreeMap;

use super::{Blocking, Plane, ReadError, Values};
use crate::grid::{Cell, CellSet, Span};

impl Plane {
    /// Visits all of `cells` in order, in runs that each hold one value.
    pub fn for_each_run(
        &self,
        cells: &CellSet,
        mut visit: impl FnMut(Span, u32),
    ) -> Result<(), ReadError> {
        for &Span { y, ref x } in cells.spans() {
            let (mut start, end) = (x.start, x.end.min(self.size().width()));
            while start < end && y < self.size().height() {
                let (chunk, area) = self.chunk_at(Cell::new(start, y));
                let stop = area.cells.x.end.min(end);
                match chunk.read::<Blocking>()? {
                    Values::Uniform(value) => visit(Span { y, x: start..stop }, value),
                    Values::Packed(packed) => {
                        let (first, left) = (area.index(Cell::new(start, y)), start);
                        let at = |x: u32| packed.get(first + (x - left) as usize);
                        while start < stop {
                            let value = at(start);
                            let next = (start + 1..stop).find(|&x| at(x) != value).unwrap_or(stop);
                            visit(Span { y, x: start..next }, value);
                            start = next;
                        }
                    }
                }
                start = stop;
            }
        }
        Ok(())
    }

    /// Those of `cells` whose values are `wanted`.
    pub fn matching(
        &self,
        cells: &CellSet,
        wanted: impl Fn(u32) -> bool,
    ) -> Result<CellSet, ReadError> {
        let mut found: Vec<Span> = Vec::new();
        self.for_each_run(cells, |run, value| match found.last_mut() {
            _ if !wanted(value) => {}
            Some(last) if (last.y, last.x.end) == (run.y, run.x.start) => last.x.end = run.x.end,
            _ => found.push(run),
        })?;
        Ok(found.into_iter().collect())
    }

    /// How many of `cells` hold each value.
    pub fn tally(&self, cells: &CellSet) -> Result<BTreeMap<u32, u64>, ReadError> {
        let mut counts = BTreeMap::new();
        self.for_each_run(cells, |run, value| {
            *counts.entry(value).or_default() += run.x.len() as u64
        })?;
        Ok(counts)
    }

    pub fn sum(&self, cells: &CellSet) -> Result<u64, ReadError> {
        let mut sum = 0;
        self.for_each_run(cells, |run, value| sum += u64::from(value) * run.x.len() as u64)?;
        Ok(sum)
    }
}
