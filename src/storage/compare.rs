//! What two versions of a plane do not share.

use super::tree::{Below, Branch, CHILDREN, NodeContents};
use super::{Area, Children, Node, Plane, arc_bytes};
use crate::grid::{Cell, CellRect};

/// Past this many changed chunks, finding the changed cells in each costs more than it saves.
const MAX_NARROWED: usize = 8;
/// Past this many, whole branches are listed.
const MAX_LISTED: usize = 4096;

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
    if new.is_same(old) {
        return;
    }
    if area.level == 0 && changes.len() < MAX_NARROWED {
        return changes.extend(changed_cells(new, old, area));
    }
    if !new.is_branch() && !old.is_branch() || changes.len() >= MAX_LISTED {
        return changes.push(area.cells.clone());
    }
    for (slot, child) in area.children() {
        match new.known_child(slot).zip(old.known_child(slot)) {
            Some((new, old)) => collect_changes(new, old, &child, changes),
            None => return changes.push(area.cells.clone()),
        }
    }
}

fn changed_cells(new: &Node, old: &Node, area: &Area) -> Option<CellRect> {
    let [Some(new), Some(old)] =
        [new, old].map(|node| Some(node.chunk().peek()?.to_vec(area.cells.area() as usize)))
    else {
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
    match &node.0 {
        _ if node.is_same(other) => 0,
        NodeContents::Branch(branch) => {
            let children = (0..CHILDREN).filter_map(|slot| {
                Some(unshared_bytes(
                    node.known_child(slot)?,
                    other.known_child(slot).unwrap_or(&Node::uniform(0)),
                ))
            });
            let listed = if matches!(branch.below, Below::Here(_)) {
                size_of::<Children>() as u64
            } else {
                0
            };
            arc_bytes::<Branch>() + listed + branch.overview.heap_bytes() + children.sum::<u64>()
        }
        _ => node.chunk().heap_bytes(),
    }
}
