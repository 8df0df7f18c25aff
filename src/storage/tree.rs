//! The tree that holds a plane's chunks. Each branch has 4×4 children, and an edit copies only the
//! branches above what it changes, so old versions share all the rest.
//!
//! Each branch also has totals, and an overview: every fourth value, each way, of its children's
//! chunks or overviews. An edit patches those above it, so none is ever stale.

use std::sync::Arc;

use super::{Access, Chunk, ChunkEdge, Page, Statistics, Values};
use crate::grid::{Cell, CellRect, Size};

const FAN: u32 = 4;
pub(super) const CHILDREN: usize = (FAN * FAN) as usize;

/// By slot, row by row. Those that lie off the map are 0.
#[derive(Clone, Debug)]
pub struct Children(pub(super) [Node; CHILDREN]);

impl FromIterator<(usize, Node)> for Children {
    fn from_iter<I: IntoIterator<Item = (usize, Node)>>(children: I) -> Self {
        let mut slots = [const { Node::uniform(0) }; CHILDREN];
        children.into_iter().for_each(|(slot, child)| slots[slot] = child);
        Self(slots)
    }
}

#[derive(Debug)]
pub(super) enum Below {
    Here(Box<Children>),
    /// With the plane's number on that page.
    OnPage(Arc<Page>, usize),
}

#[derive(Debug)]
pub(super) struct Branch {
    pub overview: Chunk,
    statistics: Statistics,
    pub below: Below,
}

#[derive(Clone, Debug)]
pub(super) enum NodeContents {
    /// May stand at any level, for all the cells below it.
    Uniform(u32),
    /// With its largest value, and how many of its cells are not 0.
    Leaf(Arc<super::chunk::Block>, u32, u16),
    Branch(Arc<Branch>),
}

/// A square part of a plane.
#[derive(Clone, Debug)]
pub struct Node(pub(super) NodeContents);

/// A node that has just been made, with its chunk's or its overview's values.
pub(super) type Made = (Node, Values);

impl Node {
    pub(crate) const fn uniform(value: u32) -> Self {
        Self(NodeContents::Uniform(value))
    }

    pub(crate) fn leaf(chunk: Chunk, Statistics { max, nonzero }: Statistics) -> Self {
        match chunk {
            Chunk::Uniform(value) => Self::uniform(value),
            // One of its up to 65,536 cells at least is not 0.
            Chunk::Mixed(block) => {
                Self(NodeContents::Leaf(block, max, nonzero.wrapping_sub(1) as u16))
            }
        }
    }

    /// With these parts under it.
    pub fn branch(overview: Chunk, statistics: Statistics, children: Children) -> Self {
        Self(NodeContents::Branch(Arc::new(Branch {
            overview,
            statistics,
            below: Below::Here(Box::new(children)),
        })))
    }

    /// A branch whose children are those of plane number `plane` on a page.
    pub(crate) fn on_page(
        overview: Chunk,
        statistics: Statistics,
        page: Arc<Page>,
        plane: usize,
    ) -> Self {
        page.branches.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        Self(NodeContents::Branch(Arc::new(Branch {
            overview,
            statistics,
            below: Below::OnPage(page, plane),
        })))
    }

    pub(super) fn made_uniform(value: u32) -> Made {
        (Self::uniform(value), Values::Uniform(value))
    }

    pub(super) fn made_of(values: &[u32]) -> Made {
        let packed = Values::of(values);
        (Self::leaf(Chunk::of(&packed), Statistics::of(values)), packed)
    }

    /// The branch for `area`, or a uniform node if all its children hold one value. `overview` gives
    /// the old overview, which is patched for each child that comes with its new values.
    pub(super) fn joined<E>(
        area: &Area,
        children: Vec<(usize, Self, Option<Values>)>,
        overview: impl FnOnce() -> Result<Values, E>,
    ) -> Result<Made, E> {
        let first = children.first().and_then(|(_, child, _)| child.uniform_value());
        if let Some(value) =
            first.filter(|_| children.iter().all(|(_, child, _)| child.uniform_value() == first))
        {
            return Ok(Self::made_uniform(value));
        }
        let is_all_new = children.iter().all(|(.., values)| values.is_some());
        let mut samples =
            if is_all_new { Values::Uniform(0) } else { overview()? }.to_vec(area.sample_count());
        let mut statistics = Statistics::default();
        for (slot, node, values) in &children {
            let child = area.child(*slot);
            let below = node.statistics(&child);
            statistics = Statistics {
                max: statistics.max.max(below.max),
                nonzero: statistics.nonzero.saturating_add(below.nonzero),
            };
            let (Some(values), taken) = (values, child.samples()[0].div_ceil(FAN as usize)) else {
                continue;
            };
            for y in child.cells.y.clone().step_by(area.stride() as usize) {
                let first = Cell::new(child.cells.x.start, y);
                let (from, to) = (child.index(first), area.index(first));
                for (column, sample) in samples[to..to + taken].iter_mut().enumerate() {
                    *sample = values.get(from + column * FAN as usize);
                }
            }
        }
        let (values, children) =
            (Values::of(&samples), children.into_iter().map(|(slot, child, _)| (slot, child)));
        Ok((Self::branch(Chunk::of(&values), statistics, children.collect()), values))
    }

    pub(crate) fn uniform_value(&self) -> Option<u32> {
        match self.0 {
            NodeContents::Uniform(value) => Some(value),
            _ => None,
        }
    }

    /// For a branch, its overview.
    pub(crate) fn chunk(&self) -> Chunk {
        match &self.0 {
            NodeContents::Uniform(value) => Chunk::Uniform(*value),
            NodeContents::Leaf(block, ..) => Chunk::Mixed(block.clone()),
            NodeContents::Branch(branch) => branch.overview.clone(),
        }
    }

    pub(super) fn values<A: Access>(&self) -> Result<Values, A::Error> {
        match &self.0 {
            NodeContents::Uniform(value) => Ok(Values::Uniform(*value)),
            NodeContents::Leaf(block, ..) => A::values(block).map(Values::Packed),
            NodeContents::Branch(branch) => branch.overview.read::<A>(),
        }
    }

    /// Of all the cells under it.
    pub fn statistics(&self, area: &Area) -> Statistics {
        match self.0 {
            NodeContents::Uniform(0) => Statistics::default(),
            NodeContents::Uniform(max) => Statistics { max, nonzero: area.cells.area() },
            NodeContents::Leaf(_, max, more_than_one) => {
                Statistics { max, nonzero: u64::from(more_than_one) + 1 }
            }
            NodeContents::Branch(ref branch) => branch.statistics,
        }
    }

    /// The page that holds its children, and its plane's number there.
    pub(super) fn page(&self) -> Option<(&Page, usize)> {
        let NodeContents::Branch(branch) = &self.0 else { return None };
        let Below::OnPage(page, plane) = &branch.below else { return None };
        Some((page, *plane))
    }

    pub(super) fn is_branch(&self) -> bool {
        matches!(self.0, NodeContents::Branch(_))
    }

    /// A node that is no branch stands for each of its children.
    pub(crate) fn child<A: Access>(&self, slot: usize) -> Result<&Self, A::Error> {
        let NodeContents::Branch(branch) = &self.0 else { return Ok(self) };
        Ok(match &branch.below {
            Below::Here(children) => &children.0[slot],
            Below::OnPage(page, plane) => &A::page(page)?[*plane].0[slot],
        })
    }

    /// `None` if it would have to be read.
    pub(super) fn known_child(&self, slot: usize) -> Option<&Self> {
        let NodeContents::Branch(branch) = &self.0 else { return Some(self) };
        Some(match &branch.below {
            Below::Here(children) => &children.0[slot],
            Below::OnPage(page, plane) => &page.at_hand()?[*plane].0[slot],
        })
    }

    /// True if both are the very same data; equal data made twice is not detected.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (NodeContents::Uniform(a), NodeContents::Uniform(b)) => a == b,
            (NodeContents::Leaf(a, ..), NodeContents::Leaf(b, ..)) => Arc::ptr_eq(a, b),
            (NodeContents::Branch(a), NodeContents::Branch(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

/// The cells that a node stands for. Level 0 is one chunk.
#[derive(Clone, Debug)]
pub struct Area {
    pub cells: CellRect,
    pub level: u32,
    edge: u32,
}

impl Area {
    pub(crate) fn root(size: Size, edge: ChunkEdge) -> Self {
        let chunks = size.width().max(size.height()).div_ceil(edge.cells());
        let level = chunks.next_power_of_two().ilog2().div_ceil(FAN.ilog2());
        Self { cells: size.rect(), level, edge: edge.cells() }
    }

    /// The coarsest level whose values are at most `stride` cells apart.
    pub(super) fn level_for(&self, stride: u32) -> u32 {
        stride.ilog(FAN).min(self.level)
    }

    pub(super) fn stride_bits(&self) -> u32 {
        self.level * FAN.ilog2()
    }

    /// Cells between two values of this node's chunk or overview.
    fn stride(&self) -> u32 {
        1 << self.stride_bits()
    }

    /// Columns and rows of this node's chunk or overview.
    fn samples(&self) -> [usize; 2] {
        [self.cells.x.len(), self.cells.y.len()]
            .map(|side| (side + self.stride() as usize - 1) >> self.stride_bits())
    }

    pub(super) fn sample_count(&self) -> usize {
        self.samples().iter().product()
    }

    /// Where a cell's value lies in this node's chunk or overview.
    #[inline]
    pub(super) fn index(&self, cell: Cell) -> usize {
        let column = (cell.x - self.cells.x.start) >> self.stride_bits();
        let row = (cell.y - self.cells.y.start) >> self.stride_bits();
        row as usize * self.samples()[0] + column as usize
    }

    fn child_side(&self) -> u32 {
        self.edge * self.stride() / FAN
    }

    pub(super) fn child(&self, slot: usize) -> Self {
        let side = self.child_side();
        let x = self.cells.x.start + slot as u32 % FAN * side;
        let y = self.cells.y.start + slot as u32 / FAN * side;
        let cells =
            CellRect { x: x..self.cells.x.end.min(x + side), y: y..self.cells.y.end.min(y + side) };
        Self { cells, level: self.level - 1, edge: self.edge }
    }

    pub(super) fn slot_of(&self, cell: Cell) -> usize {
        let bits = self.child_side().ilog2();
        (((cell.y - self.cells.y.start) >> bits) * FAN + ((cell.x - self.cells.x.start) >> bits))
            as usize
    }

    /// The children that lie on the map, with their slots.
    pub(crate) fn children(&self) -> impl Iterator<Item = (usize, Self)> + '_ {
        (0..CHILDREN)
            .map(|slot| (slot, self.child(slot)))
            .filter(|(_, child)| child.cells.area() > 0)
    }

    /// The areas of a lower level that make up this one, row by row.
    pub(crate) fn squares(&self, level: u32) -> Vec<Self> {
        let squares = self.cells.squares(self.edge << (level * FAN.ilog2()));
        squares.map(|cells| Self { cells, level, edge: self.edge }).collect()
    }
}
