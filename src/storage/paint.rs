//! Changing the values of a set of cells.

use rayon::prelude::*;

use super::tree::Made;
use super::{Area, Blocking, InPassing, Meter, Node, Plane, ReadError, Reader, Values};
use crate::grid::{Cell, CellSet, Span};

/// Fewer cells than this are painted sooner than other cores could be woken.
const LEAST_SHARED: u64 = 1 << 18;

/// What is done to the value of each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Set(u32),
    /// Saturates.
    Add(u32),
    /// Stops at zero.
    Subtract(u32),
}

impl Paint {
    /// What it makes of a cell's value.
    pub fn over(self, old: u32) -> u32 {
        match self {
            Self::Set(value) => value,
            Self::Add(amount) => old.saturating_add(amount),
            Self::Subtract(amount) => old.saturating_sub(amount),
        }
    }
}

type NewValue<'a> = dyn Fn(&mut Reader, Cell, u32) -> Result<u32, ReadError> + Sync + 'a;

#[derive(Clone, Copy)]
enum Brush<'a> {
    Even(Paint),
    ByCell(&'a Plane, &'a NewValue<'a>),
}

impl Plane {
    /// Paints all of `cells` or, on an error, none. Chunks that end up as they were stay shared.
    pub fn paint(&mut self, cells: &CellSet, paint: Paint) -> Result<(), ReadError> {
        self.brush(cells, Brush::Even(paint))
    }

    /// Like [`Self::paint`], with a new value worked out from a reader of `model`, the cell and its old value.
    pub(crate) fn paint_from(
        &mut self,
        cells: &CellSet,
        model: &Self,
        value: impl Fn(&mut Reader, Cell, u32) -> Result<u32, ReadError> + Sync,
    ) -> Result<(), ReadError> {
        self.brush(cells, Brush::ByCell(model, &value))
    }

    fn brush(&mut self, cells: &CellSet, brush: Brush) -> Result<(), ReadError> {
        let painter = Painter {
            brush,
            meter: Meter::start(cells.len()),
            is_small: cells.len() < LEAST_SHARED,
        };
        if let Some((root, _)) = painter.paint(&self.root, &self.area(), cells.spans())? {
            self.root = root;
        }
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

struct Painter<'a> {
    brush: Brush<'a>,
    meter: Meter,
    /// A stroke's chunks are worth keeping unpacked; a vast fill's would only push those out.
    is_small: bool,
}

impl Painter<'_> {
    /// `None` if nothing has changed.
    fn paint(&self, node: &Node, area: &Area, spans: &[Span]) -> Result<Option<Made>, ReadError> {
        let made = self.repainted(node, area, spans)?;
        made.iter().filter(|_| self.is_small).for_each(|(node, values)| node.chunk().keep(values));
        Ok(made)
    }

    fn old_values(&self, node: &Node) -> Result<Values, ReadError> {
        if self.is_small { node.values::<Blocking>() } else { node.values::<InPassing>() }
    }

    fn repainted(
        &self,
        node: &Node,
        area: &Area,
        spans: &[Span],
    ) -> Result<Option<Made>, ReadError> {
        let brush = self.brush;
        let spans = clip(spans, area);
        let covered = spans.iter().map(|span| span.x.len() as u64).sum::<u64>();
        let made = match (brush, node.uniform_value(), covered == area.cells.area()) {
            _ if covered == 0 => return Ok(None),
            (Brush::Even(paint), Some(value), _) if paint.over(value) == value => None,
            (Brush::Even(Paint::Set(value)), _, true) => Some(Node::made_uniform(value)),
            (Brush::Even(paint), Some(value), true) => Some(Node::made_uniform(paint.over(value))),
            _ if area.level == 0 => painted_chunk(&self.old_values(node)?, area, &spans, brush)?,
            _ => {
                let paint_child = |(slot, child): (usize, Area)| {
                    let old = node.child::<Blocking>(slot)?;
                    Ok(match self.paint(old, &child, &spans)? {
                        Some((new, values)) => (slot, new, Some(values)),
                        None => (slot, old.clone(), None),
                    })
                };
                let children: Vec<_> = if covered >= LEAST_SHARED {
                    Vec::from_iter(area.children())
                        .into_par_iter()
                        .map(paint_child)
                        .collect::<Result<_, ReadError>>()?
                } else {
                    area.children().map(paint_child).collect::<Result<_, _>>()?
                };
                let changed = children.iter().any(|(.., values)| values.is_some());
                return changed
                    .then(|| Node::joined(area, children, || self.old_values(node)))
                    .transpose();
            }
        };
        self.meter.advance(covered).map(|()| made)
    }
}

fn painted_chunk(
    old: &Values,
    area: &Area,
    spans: &[Span],
    brush: Brush,
) -> Result<Option<Made>, ReadError> {
    let mut values = old.to_vec(area.cells.area() as usize);
    let (mut changed, mut reader) = (false, None);
    for span in spans {
        let start = area.index(Cell::new(span.x.start, span.y));
        for (value, x) in values[start..].iter_mut().zip(span.x.clone()) {
            let new = match brush {
                Brush::Even(paint) => paint.over(*value),
                Brush::ByCell(model, new) => {
                    new(reader.get_or_insert_with(|| model.reader()), Cell::new(x, span.y), *value)?
                }
            };
            changed |= std::mem::replace(value, new) != new;
        }
    }
    Ok(changed.then(|| Node::made_of(&values)))
}
