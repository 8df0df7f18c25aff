//! Reading a plane along chosen columns and rows, from its overviews where those are fine enough.

use super::tree::FAN;
use super::{Access, Plane, Values};
use crate::grid::Cell;

impl Plane {
    /// The values where `columns` cross `rows`, row by row; 0 where either is `None`.
    ///
    /// Each value may come from up to `stride - 1` cells to the left and above, so that the cost
    /// follows the number of values and not the area that they are spread over.
    pub fn sample<A: Access>(
        &self,
        columns: &[Option<u32>],
        rows: &[Option<u32>],
        stride: u32,
    ) -> Result<Vec<u32>, A::Error> {
        let mut samples = vec![0; columns.len() * rows.len()];
        if self.is_blank() {
            return Ok(samples);
        }
        let level = stride.ilog(FAN).min(self.area().level);
        let spacing = level * FAN.ilog2();
        let side = self.edge().cells() << spacing;
        let column_groups = groups(columns, side);
        for (first_row, rows) in groups(rows, side) {
            for (first_column, group) in &column_groups {
                let (node, area) =
                    self.descend(Cell::new(group[0], rows[0]), |area| area.level == level);
                let values = node.summarised::<A>(&area)?.0;
                for (row, &y) in (first_row..).zip(&rows) {
                    let out = &mut samples[row * columns.len() + first_column..][..group.len()];
                    match values {
                        Values::Uniform(value) => out.fill(value),
                        Values::Packed(packed) => {
                            let left = area.cells.x.start;
                            let start = area.index(Cell::new(left, y));
                            for (sample, &x) in out.iter_mut().zip(group) {
                                *sample = packed.get(start + ((x - left) >> spacing) as usize);
                            }
                        }
                    }
                }
            }
        }
        Ok(samples)
    }
}

/// Splits coordinates into stretches that fall in one square of `side` cells, each with its start.
fn groups(coordinates: &[Option<u32>], side: u32) -> Vec<(usize, Vec<u32>)> {
    let square = |at: &Option<u32>| at.map(|at| at >> side.ilog2());
    let mut start = 0;
    coordinates
        .chunk_by(|a, b| square(a) == square(b))
        .map(|group| {
            start += group.len();
            (start - group.len(), group.iter().flatten().copied().collect::<Vec<_>>())
        })
        .filter(|(_, group)| !group.is_empty())
        .collect()
}
