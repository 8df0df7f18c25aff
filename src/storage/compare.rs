//! What two versions of a plane do not share.

use super::tree::{Area, Branch, Node};
use super::{Chunk, NonBlocking, Plane, arc_bytes};
use crate::grid::{Cell, CellRect};

/// Past this many changed chunks, finding the changed cells in each costs more than it saves.
const MAX_NARROWED: usize = 48;

impl Plane {
    fn is_laid_out_like(&self, other: &Self) -> bool {
        self.size() == other.size() && self.edge() == other.edge()
    }

    /// Rectangles that cover every cell that differs. Reads nothing from a source, and its cost
    /// follows the size of the change.
    pub fn changes_since(&self, older: &Self) -> Vec<CellRect> {
        if !self.is_laid_out_like(older) {
            return vec![self.size().rect()];
        }
        let mut changes = Vec::new();
        collect_changes(&self.root, &older.root, &self.area(), &mut changes);
        changes
    }

    /// Heap bytes that would be freed if this plane went and `other` stayed.
    pub fn bytes_not_in(&self, other: Option<&Self>) -> u64 {
        let other = other.filter(|other| self.is_laid_out_like(other));
        unshared_bytes(&self.root, other.map_or(&Node::uniform(0), |other| &other.root))
    }
}

fn collect_changes(new: &Node, old: &Node, area: &Area, changes: &mut Vec<CellRect>) {
    match (new, old) {
        _ if new.is_same(old) => {}
        (Node::Leaf(new), Node::Leaf(old)) if area.level == 0 && changes.len() < MAX_NARROWED => {
            changes.extend(changed_cells(new, old, area));
        }
        (Node::Leaf(_), Node::Leaf(_)) => changes.push(area.cells.clone()),
        _ => {
            for (slot, child) in area.children() {
                collect_changes(new.child(slot), old.child(slot), &child, changes);
            }
        }
    }
}

fn changed_cells(new: &Chunk, old: &Chunk, area: &Area) -> Option<CellRect> {
    let in_memory = |chunk: &Chunk| match chunk {
        Chunk::Stored(_) => None,
        _ => Some(chunk.read::<NonBlocking>().ok()?.to_vec(area.cells.area() as usize)),
    };
    let (Some(new), Some(old)) = (in_memory(new), in_memory(old)) else {
        return Some(area.cells.clone());
    };
    let width = area.cells.x.len();
    let rows = new.chunks(width).zip(old.chunks(width)).zip(area.cells.y.clone());
    rows.filter(|((new, old), _)| new != old)
        .flat_map(|((new, old), y)| {
            let columns = area.cells.x.clone().zip(new.iter().zip(old));
            columns
                .filter(|(_, (new, old))| new != old)
                .map(move |(x, _)| CellRect::of(Cell::new(x, y)))
        })
        .reduce(|a, b| a.union(&b))
}

fn unshared_bytes(node: &Node, other: &Node) -> u64 {
    match node {
        _ if node.is_same(other) => 0,
        Node::Leaf(chunk) => chunk.heap_bytes(),
        Node::Branch(branch) => {
            let overview = branch.summary.get().map_or(0, |summary| summary.overview.heap_bytes());
            let children = branch.children.iter().enumerate();
            let below: u64 =
                children.map(|(slot, child)| unshared_bytes(child, other.child(slot))).sum();
            arc_bytes::<Branch>() + overview + below
        }
    }
}
