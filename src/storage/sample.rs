//! Reading a plane along chosen columns and rows, from its overviews where those are fine enough.

use super::loader::{self, Urgency};
use super::{Access, Area, Blocking, Chunk, Node, Plane, ReadError, Values};
use crate::grid::{Cell, CellRect};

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
        let (level, mut missed) = (self.area().level_for(stride), Ok(()));
        let side = self.edge().cells() << (2 * level);
        let column_groups = groups(columns, side);
        for (first_row, rows) in groups(rows, side) {
            for (first_column, group) in &column_groups {
                let (values, area) =
                    match self.best_values_at::<A>(Cell::new(group[0], rows[0]), level) {
                        Ok(found) => found,
                        Err(miss) if A::ASKS_FOR_ALL => {
                            missed = missed.and(Err(miss));
                            continue;
                        }
                        Err(error) => return Err(error),
                    };
                let spacing = area.stride_bits();
                for (row, &y) in (first_row..).zip(&rows) {
                    let out = &mut samples[row * columns.len() + first_column..][..group.len()];
                    match &values {
                        Values::Uniform(value) => out.fill(*value),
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
        missed.map(|()| samples)
    }

    fn best_values_at<A: Access>(
        &self,
        cell: Cell,
        level: u32,
    ) -> Result<(Values, Area), A::Error> {
        match self.values_at::<A>(cell, level) {
            Err(_) if A::FALLS_BACK && level < self.area().level => {
                self.best_values_at::<A>(cell, level + 1)
            }
            found => found,
        }
    }

    /// Has what [`Self::sample`] would need for `cells` read in the background, after anything more
    /// urgent. Waits for the index, so it is not for the window's thread.
    pub(crate) fn prefetch(&self, cells: &CellRect, stride: u32) -> Result<(), ReadError> {
        fn visit(node: &Node, area: &Area, cells: &CellRect, level: u32) -> Result<(), ReadError> {
            if node.is_branch() && area.level > level {
                let mut children =
                    area.children().filter(|(_, child)| child.cells.intersects(cells));
                return children.try_for_each(|(slot, child)| {
                    visit(node.child::<Blocking>(slot)?, &child, cells, level)
                });
            }
            if let Chunk::Mixed(block) = node.chunk()
                && let Some((source, extent)) = block.unread()
            {
                loader::ask(&source, extent, &block, Urgency::Ahead);
            }
            Ok(())
        }
        visit(&self.root, &self.area(), cells, self.area().level_for(stride))
    }

    /// The cells and the level of each chunk and overview that is unpacked in memory.
    pub(crate) fn unpacked(&self) -> Vec<(CellRect, u32)> {
        let (mut found, mut unvisited) = (Vec::new(), vec![(&self.root, self.area())]);
        while let Some((node, area)) = unvisited.pop() {
            if node.is_branch() {
                unvisited.extend(
                    area.children()
                        .filter_map(|(slot, child)| Some((node.known_child(slot)?, child))),
                );
            }
            if let Some(Values::Packed(_)) = node.chunk().peek() {
                found.push((area.cells, area.level));
            }
        }
        found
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
