//! Changing the values of a set of cells.

use super::tree::{Area, Node};
use super::{Blocking, Chunk, Plane, ReadError};
use crate::grid::{Cell, CellSet, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Set(u32),
    /// Saturates.
    Add(u32),
    /// Stops at zero.
    Subtract(u32),
}

impl Paint {
    pub fn over(self, old: u32) -> u32 {
        match self {
            Self::Set(value) => value,
            Self::Add(amount) => old.saturating_add(amount),
            Self::Subtract(amount) => old.saturating_sub(amount),
        }
    }
}

#[derive(Clone, Copy)]
enum Brush<'a> {
    Even(Paint),
    ByCell(&'a dyn Fn(Cell, u32) -> Result<u32, ReadError>),
}

impl Plane {
    /// Paints all of `cells` or, on an error, none. Chunks that end up as they were stay shared.
    pub fn paint(&mut self, cells: &CellSet, paint: Paint) -> Result<(), ReadError> {
        self.brush(cells, Brush::Even(paint))
    }

    /// Like [`Self::paint`], with a new value worked out from each cell and its old one.
    pub fn paint_with(
        &mut self,
        cells: &CellSet,
        value: impl Fn(Cell, u32) -> Result<u32, ReadError>,
    ) -> Result<(), ReadError> {
        self.brush(cells, Brush::ByCell(&value))
    }

    fn brush(&mut self, cells: &CellSet, brush: Brush) -> Result<(), ReadError> {
        let area = self.area();
        self.root = painted(&self.root, &area, &clip(cells.spans(), &area), brush)?;
        Ok(())
    }
}

fn clip(spans: &[Span], area: &Area) -> Vec<Span> {
    let (columns, rows) = (&area.cells.x, &area.cells.y);
    spans[spans.partition_point(|span| span.y < rows.start)..]
        .iter()
        .take_while(|span| span.y < rows.end)
        .map(|span| Span {
            y: span.y,
            x: span.x.start.max(columns.start)..span.x.end.min(columns.end),
        })
        .filter(|span| !span.x.is_empty())
        .collect()
}

fn painted(node: &Node, area: &Area, spans: &[Span], brush: Brush) -> Result<Node, ReadError> {
    let covered = spans.iter().map(|span| span.x.len() as u64).sum::<u64>();
    match (brush, node.uniform_value(), covered == area.cells.area()) {
        _ if covered == 0 => return Ok(node.clone()),
        (Brush::Even(paint), Some(value), _) if paint.over(value) == value => {
            return Ok(node.clone());
        }
        (Brush::Even(Paint::Set(value)), _, true) => return Ok(Node::uniform(value)),
        (Brush::Even(paint), Some(value), true) => return Ok(Node::uniform(paint.over(value))),
        _ => {}
    }
    if let (Node::Leaf(chunk), 0) = (node, area.level) {
        return painted_chunk(chunk, area, spans, brush).map(Node::Leaf);
    }
    let children = area
        .children()
        .map(|(slot, child)| {
            Ok((slot, painted(node.child(slot), &child, &clip(spans, &child), brush)?))
        })
        .collect::<Result<Vec<_>, ReadError>>()?;
    let untouched = children.iter().all(|(slot, child)| child.is_same(node.child(*slot)));
    Ok(if untouched { node.clone() } else { Node::join(children) })
}

fn painted_chunk(
    chunk: &Chunk,
    area: &Area,
    spans: &[Span],
    brush: Brush,
) -> Result<Chunk, ReadError> {
    let mut values = chunk.read::<Blocking>()?.to_vec(area.cells.area() as usize);
    let mut changed = false;
    for span in spans {
        let start = area.index(Cell::new(span.x.start, span.y));
        for (value, x) in values[start..].iter_mut().zip(span.x.clone()) {
            let new = match brush {
                Brush::Even(paint) => paint.over(*value),
                Brush::ByCell(new) => new(Cell::new(x, span.y), *value)?,
            };
            changed |= std::mem::replace(value, new) != new;
        }
    }
    Ok(if changed { Chunk::from_values(&values) } else { chunk.clone() })
}
