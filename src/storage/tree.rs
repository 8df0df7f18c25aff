//! The tree that holds a plane's chunks. Each branch has 4×4 children, and an edit copies only the
//! branches above what it changes, so old versions share all the rest.

use std::sync::{Arc, OnceLock};

use super::summary::Summary;
use super::{Chunk, ChunkEdge};
use crate::grid::{Cell, CellRect, Size};

pub(super) const FAN: u32 = 4;
pub(super) const CHILDREN: usize = (FAN * FAN) as usize;

#[derive(Clone, Debug)]
pub(super) enum Node {
    /// A uniform chunk may stand at any level, for all the cells below it.
    Leaf(Chunk),
    Branch(Arc<Branch>),
}

#[derive(Debug)]
pub(super) struct Branch {
    pub children: [Node; CHILDREN],
    pub summary: OnceLock<Summary>,
}

impl Node {
    pub const fn uniform(value: u32) -> Self {
        Self::Leaf(Chunk::Uniform(value))
    }

    pub fn uniform_value(&self) -> Option<u32> {
        match self {
            Self::Leaf(Chunk::Uniform(value)) => Some(*value),
            _ => None,
        }
    }

    /// Joins the children that lie on the map, collapsing them if they all hold one value.
    pub fn join(children: Vec<(usize, Self)>) -> Self {
        let first = children.first().and_then(|(_, child)| child.uniform_value());
        if let Some(value) = first
            && children.iter().all(|(_, child)| child.uniform_value() == first)
        {
            return Self::uniform(value);
        }
        let mut slots = [const { Self::uniform(0) }; CHILDREN];
        for (slot, child) in children {
            slots[slot] = child;
        }
        Self::Branch(Arc::new(Branch { children: slots, summary: OnceLock::new() }))
    }

    pub fn child(&self, slot: usize) -> &Self {
        match self {
            Self::Leaf(_) => self,
            Self::Branch(branch) => &branch.children[slot],
        }
    }

    /// True if both are the very same data; equal data made twice is not detected.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Leaf(a), Self::Leaf(b)) => a.is_same(b),
            (Self::Branch(a), Self::Branch(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

/// The cells that a node stands for. Level 0 is one chunk.
#[derive(Clone, Debug)]
pub(super) struct Area {
    pub cells: CellRect,
    pub level: u32,
    edge: u32,
}

impl Area {
    pub fn root(size: Size, edge: ChunkEdge) -> Self {
        let chunks = size.width().max(size.height()).div_ceil(edge.cells());
        let level = chunks.next_power_of_two().ilog2().div_ceil(FAN.ilog2());
        Self { cells: size.rect(), level, edge: edge.cells() }
    }

    /// Cells between two values of this node's chunk or overview.
    pub fn stride(&self) -> u32 {
        FAN.pow(self.level)
    }

    /// Columns and rows of this node's chunk or overview.
    pub fn samples(&self) -> [usize; 2] {
        [self.cells.x.len(), self.cells.y.len()].map(|side| side.div_ceil(self.stride() as usize))
    }

    /// Where a cell's value lies in this node's chunk or overview.
    pub fn index(&self, cell: Cell) -> usize {
        let column = (cell.x - self.cells.x.start) / self.stride();
        let row = (cell.y - self.cells.y.start) / self.stride();
        row as usize * self.samples()[0] + column as usize
    }

    fn child_side(&self) -> u32 {
        self.edge * self.stride() / FAN
    }

    pub fn child(&self, slot: usize) -> Self {
        let side = self.child_side();
        let x = self.cells.x.start + slot as u32 % FAN * side;
        let y = self.cells.y.start + slot as u32 / FAN * side;
        let cells =
            CellRect { x: x..self.cells.x.end.min(x + side), y: y..self.cells.y.end.min(y + side) };
        Self { cells, level: self.level - 1, edge: self.edge }
    }

    pub fn slot_of(&self, cell: Cell) -> usize {
        let side = self.child_side();
        ((cell.y - self.cells.y.start) / side * FAN + (cell.x - self.cells.x.start) / side) as usize
    }

    /// The children that lie on the map, with their slots.
    pub fn children(&self) -> impl Iterator<Item = (usize, Self)> + '_ {
        (0..CHILDREN)
            .map(|slot| (slot, self.child(slot)))
            .filter(|(_, child)| child.cells.area() > 0)
    }
}
