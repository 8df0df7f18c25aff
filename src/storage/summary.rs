//! What each branch remembers about the cells below it: an overview and totals.
//!
//! A summary is worked out when first asked for. An edit replaces the branches above it, so no
//! summary is ever stale.

use super::tree::{Area, FAN, Node};
use super::{Access, Chunk, Plane, Values};
use crate::grid::Cell;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    pub max: u32,
    /// How many cells hold something other than 0.
    pub nonzero: u64,
}

#[derive(Debug)]
pub(super) struct Summary {
    /// Every fourth value, each way, of the children's chunks or overviews.
    pub overview: Chunk,
    statistics: Statistics,
}

impl Plane {
    pub fn statistics<A: Access>(&self) -> Result<Statistics, A::Error> {
        Ok(self.root.summarised::<A>(&self.area())?.1)
    }
}

impl Node {
    /// This node's own values, which for a branch are its overview, and its totals.
    pub(super) fn summarised<A: Access>(
        &self,
        area: &Area,
    ) -> Result<(Values<'_>, Statistics), A::Error> {
        match self {
            Self::Leaf(chunk) => {
                let values = chunk.read::<A>()?;
                let statistics = match values {
                    Values::Uniform(0) => Statistics::default(),
                    Values::Uniform(max) => Statistics { max, nonzero: area.cells.area() },
                    Values::Packed(packed) => {
                        Statistics { max: packed.max(), nonzero: packed.nonzero() }
                    }
                };
                Ok((values, statistics))
            }
            Self::Branch(branch) => {
                let summary = match branch.summary.get() {
                    Some(summary) => summary,
                    None => {
                        let summary = self.summarise_children::<A>(area)?;
                        branch.summary.get_or_init(|| summary)
                    }
                };
                Ok((summary.overview.read::<A>()?, summary.statistics))
            }
        }
    }

    fn summarise_children<A: Access>(&self, area: &Area) -> Result<Summary, A::Error> {
        let [columns, rows] = area.samples();
        let mut overview = vec![0; columns * rows];
        let mut statistics = Statistics::default();
        for (slot, child) in area.children() {
            let (values, below) = self.child(slot).summarised::<A>(&child)?;
            statistics.max = statistics.max.max(below.max);
            statistics.nonzero += below.nonzero;
            let taken = child.samples()[0].div_ceil(FAN as usize);
            for y in child.cells.y.clone().step_by(area.stride() as usize) {
                let first = Cell::new(child.cells.x.start, y);
                let (from, to) = (child.index(first), area.index(first));
                for (column, value) in overview[to..to + taken].iter_mut().enumerate() {
                    *value = values.get(from + column * FAN as usize);
                }
            }
        }
        Ok(Summary { overview: Chunk::from_values(&overview), statistics })
    }
}
