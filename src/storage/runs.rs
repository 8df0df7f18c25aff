//! Reading sets of cells a run of equal values at a time, so that uniform ground costs next to nothing.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Access, Blocking, InPassing, Meter, Plane, ReadError, Values};
use crate::grid::{Cell, CellSet, Span};

/// Fewer cells than this are read sooner than other cores could be woken.
const LEAST_SHARED: u64 = 1 << 19;

impl Plane {
    /// Gives `visit` each run of `cells` that holds one value. Each band of rows that share their
    /// chunks gathers its own result, and they are returned from the top.
    fn gather<T: Default + Send>(
        &self,
        cells: &CellSet,
        visit: impl Fn(&mut T, Span, u32) + Sync,
    ) -> Result<Vec<T>, ReadError> {
        let (edge, meter, is_large) =
            (self.edge().cells(), Meter::start(cells.len()), cells.len() >= LEAST_SHARED);
        let gather_band = |band: &[Span]| {
            let mut gathered = T::default();
            let visit = |run, value| visit(&mut gathered, run, value);
            if is_large {
                self.visit_band::<InPassing>(band, visit)?
            } else {
                self.visit_band::<Blocking>(band, visit)?
            }
            meter.advance(band.iter().map(|span| span.x.len() as u64).sum()).map(|()| gathered)
        };
        let same_band = |a: &Span, b: &Span| a.y / edge == b.y / edge;
        if is_large {
            cells.spans().par_chunk_by(same_band).map(gather_band).collect()
        } else {
            cells.spans().chunk_by(same_band).map(gather_band).collect()
        }
    }

    fn visit_band<A: Access<Error = ReadError>>(
        &self,
        band: &[Span],
        mut visit: impl FnMut(Span, u32),
    ) -> Result<(), ReadError> {
        let mut chunks = FxHashMap::default();
        for &Span { y, ref x } in band {
            let (mut start, end) = (x.start, x.end.min(self.size().width()));
            while start < end && y < self.size().height() {
                let (values, area) = match chunks.entry(start / self.edge().cells()) {
                    Entry::Occupied(held) => held.into_mut(),
                    Entry::Vacant(place) => {
                        place.insert(self.values_at::<A>(Cell::new(start, y), 0)?)
                    }
                };
                let stop = area.cells.x.end.min(end);
                match values {
                    Values::Uniform(value) => visit(Span { y, x: start..stop }, *value),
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
        wanted: impl Fn(u32) -> bool + Sync,
    ) -> Result<CellSet, ReadError> {
        let bands =
            self.gather(cells, |found: &mut Vec<Span>, run, value| match found.last_mut() {
                _ if !wanted(value) => {}
                Some(last) if (last.y, last.x.end) == (run.y, run.x.start) => {
                    last.x.end = run.x.end
                }
                _ => found.push(run),
            })?;
        Ok(bands.into_iter().flatten().collect())
    }

    /// How many of `cells` hold each value.
    pub fn tally(&self, cells: &CellSet) -> Result<BTreeMap<u32, u64>, ReadError> {
        let bands = self.gather(cells, |counts: &mut FxHashMap<u32, u64>, run, value| {
            *counts.entry(value).or_default() += run.x.len() as u64
        })?;
        let mut counts = BTreeMap::new();
        bands
            .into_iter()
            .flatten()
            .for_each(|(value, count)| *counts.entry(value).or_default() += count);
        Ok(counts)
    }

    /// Of the values of these cells.
    pub fn sum(&self, cells: &CellSet) -> Result<u64, ReadError> {
        Ok(self
            .gather(cells, |sum: &mut u64, run, value| {
                *sum += u64::from(value) * run.x.len() as u64
            })?
            .into_iter()
            .sum())
    }
}
