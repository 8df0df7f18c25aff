//! The four ways of selecting cells.

use strum::{Display, VariantArray};

use super::gesture::{Gesture, GestureInputs};
use super::same_kind::{Stretch, all_like};
use super::{Context, Ghost, GhostStyle, Marks, Pointer, Settings, Tool};
use crate::edit::EditError;
use crate::grid::{CellSet, Grid, Unwrapped, UnwrappedSpan, enclosed};
use crate::storage::ReadError;

/// What new cells do to those that are selected already.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub enum Combine {
    Replace,
    Add,
    Subtract,
    Intersect,
}

/// The array's rows and columns between two cells, which is a rectangle on a layered map too.
pub(super) fn box_between(grid: Grid, a: Unwrapped, b: Unwrapped) -> CellSet {
    grid.cell_set(
        (a.y.min(b.y)..=a.y.max(b.y))
            .map(|y| UnwrappedSpan { y, x: a.x.min(b.x)..a.x.max(b.x) + 1 }),
    )
}

pub(super) struct Select {
    pressed: bool,
    /// Where the pointer has been; the keys held at the first point say how to combine.
    path: Vec<Pointer>,
    stretch: Stretch,
    ghost: Ghost,
}

impl Select {
    pub fn new(start: Pointer, pressed: bool) -> Self {
        Self { pressed, path: vec![start], stretch: Stretch::default(), ghost: Ghost::default() }
    }

    fn lasso(&mut self, grid: Grid, pointer: Pointer) -> CellSet {
        self.path.push(pointer);
        let points: Vec<_> = self.path.iter().map(|at| at.seen_in(pointer.projection)).collect();
        let rope = points.array_windows().flat_map(|[from, to]| {
            grid.projection
                .topology()
                .line(grid.projection.cell_at(*from), grid.projection.cell_at(*to))
        });
        enclosed(grid, &points).union(&rope.filter_map(|at| grid.lattice_to_cell(at)).collect())
    }
}

impl Gesture for Select {
    fn follow(
        &mut self,
        context: Context,
        settings: &Settings,
        pointer: Pointer,
    ) -> Result<(), ReadError> {
        let grid = context.grid(pointer);
        let cells = match (settings.tool(), context.cell(pointer)) {
            (Tool::Lasso, _) if self.pressed => self.lasso(grid, pointer),
            (Tool::Select, _) if self.pressed => {
                box_between(grid, self.path[0].unwrapped(), pointer.unwrapped())
            }
            (Tool::SelectSame, Some(cell)) if self.pressed => all_like(context, settings, cell)?,
            (Tool::Wand, _) => {
                self.stretch.follow(context, settings, pointer, self.pressed)?;
                self.stretch.cells.clone()
            }
            _ => CellSet::default(),
        };
        self.ghost = Ghost::new(GhostStyle::Outline, cells);
        Ok(())
    }

    fn ghost(&self) -> &Ghost {
        &self.ghost
    }

    fn apply(
        &mut self,
        GestureInputs { context, settings, draft, .. }: GestureInputs,
    ) -> Result<(), EditError> {
        let combine = match (self.path[0].shift, self.path[0].command) {
            (false, false) => settings.combine,
            (true, false) => Combine::Add,
            (false, true) => Combine::Subtract,
            (true, true) => Combine::Intersect,
        };
        let (old, new) = (context.selection, &self.ghost.cells);
        let selection = match combine {
            Combine::Replace => new.clone(),
            Combine::Add => old.union(new),
            Combine::Subtract => old.difference(new),
            Combine::Intersect => old.intersection(new),
        };
        draft.selection = selection.into();
        Ok(())
    }

    fn mark(
        &self,
        _: Context,
        _: &mut Settings,
        marks: &mut Marks,
        _: bool,
    ) -> Result<(), ReadError> {
        marks.choose_objects(Vec::new());
        Ok(())
    }
}
