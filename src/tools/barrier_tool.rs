//! Putting barriers on edges, and clearing them: along a drag or a line, or round a shape or a stretch.

use super::gesture::{Gesture, GestureInputs};
use super::place_tool::copies;
use super::same_kind::Stretch;
use super::shape_tool::squared;
use super::{Context, Ghost, GhostStyle, Pointer, Settings, Tool};
use crate::edit::EditError;
use crate::grid::{Cell, CellSet, Form, Grid, LatticePoint, Shape};
use crate::grid::{Edge, Projection, Vertex};
use crate::storage::ReadError;
use crate::world::{Barrier, BarrierKind, Body, Entity, Refusal};

/// A drag takes a corner only from this near, so that it need not follow an edge exactly.
const CORNER_REACH: f64 = 0.38;

pub(super) struct BarrierTool {
    start: Pointer,
    pressed: bool,
    /// The last corner that a drag took.
    corner: Option<Vertex>,
    /// A one-way barrier lets through from the first cell of each.
    dragged: Vec<Edge>,
    stretch: Stretch,
    ghost: Ghost,
}

/// Each leads outward.
fn edges_round(cells: &CellSet, grid: Grid) -> Vec<Edge> {
    let mut edges = Vec::new();
    for (span, way) in cells
        .spans()
        .iter()
        .flat_map(|span| grid.projection.edge_directions().iter().map(move |&way| (span, way)))
    {
        let inside = cells
            .exposed(grid, span, way)
            .into_iter()
            .flatten()
            .map(|x| grid.cell_to_lattice(Cell::new(x, span.y)));
        edges.extend(inside.map(|at| [at, at + grid.projection.step(way)]));
    }
    edges
}

impl BarrierTool {
    pub fn new(start: Pointer, pressed: bool) -> Self {
        Self {
            start,
            pressed,
            corner: None,
            dragged: Vec::new(),
            stretch: Stretch::default(),
            ghost: Ghost::default(),
        }
    }

    fn drag_to(&mut self, projection: Projection, at: LatticePoint) {
        let (topology, (corner, distance)) = (projection.topology(), projection.nearest_vertex(at));
        if distance > CORNER_REACH {
            return;
        }
        match self.corner.replace(corner) {
            Some(last) => self.dragged.extend(topology.edges_between(last, corner)),
            // It began in the middle of an edge, which is meant too.
            None if at != self.start.at => {
                let ways = projection
                    .nearest_edge(self.start.at)
                    .0
                    .map(|end| topology.edges_between(end, corner));
                self.dragged.extend(ways.into_iter().max_by_key(Vec::len).unwrap_or_default());
            }
            None => {}
        }
    }

    fn edges(
        &mut self,
        context: Context,
        settings: &Settings,
        pointer: Pointer,
    ) -> Result<Vec<Edge>, ReadError> {
        let (grid, start) = (context.own_grid(), self.start.at);
        let shape = |form| {
            let [start, end] = [start, pointer.at]
                .map(|at| grid.projection.box_coordinates(grid.projection.cell_at(at)));
            let reach = end - start;
            let reach = if pointer.shift { squared(reach) } else { reach };
            edges_round(&Shape::between(form, start, start + reach).cells(grid), grid)
        };
        let edges = match settings.tool() {
            Tool::Rectangle => shape(Form::Square),
            Tool::Ellipse => shape(Form::Round),
            Tool::Fill => {
                self.stretch.follow(context, settings, pointer, self.pressed)?;
                return Ok(edges_round(&self.stretch.cells, grid));
            }
            Tool::Line => {
                let [from, to] = [start, pointer.at].map(|at| grid.projection.nearest_vertex(at).0);
                grid.projection.topology().edges_between(from, to)
            }
            _ => {
                self.drag_to(grid.projection, pointer.at);
                self.dragged.clone()
            }
        };
        Ok(if edges.is_empty() { vec![grid.projection.nearest_edge(start).1] } else { edges })
    }
}

impl Gesture for BarrierTool {
    fn follow(
        &mut self,
        context: Context,
        settings: &Settings,
        pointer: Pointer,
    ) -> Result<(), ReadError> {
        let grid = context.own_grid();
        // Overhead and angled maps have the same edges.
        let edges_of = |projection: Projection| (projection.stagger(), projection.topology());
        if edges_of(pointer.projection) != edges_of(grid.projection) {
            self.ghost = Ghost { refusal: Some(Refusal::OtherEdges), ..Ghost::default() };
            return Ok(());
        }
        let drawn = self.edges(context, settings, pointer)?;
        let mirrored = copies(settings, grid).flat_map(|(motion, _)| {
            drawn.iter().map(move |edge| edge.map(|cell| motion.apply(cell)))
        });
        let on_the_map = Vec::from_iter(
            mirrored
                .filter_map(|[a, b]| Some([grid.lattice_to_cell(a)?, grid.lattice_to_cell(b)?]))
                .filter(|[a, b]| a != b),
        );
        let is_allowed = |edge: &&[Cell; 2]| {
            context.selection.is_empty()
                || edge.iter().any(|&cell| context.selection.contains(cell))
        };
        let edges = Vec::from_iter(on_the_map.iter().filter(is_allowed).copied());
        let outside =
            (edges.is_empty() && !on_the_map.is_empty()).then_some(Refusal::OutsideSelection);
        self.ghost = Ghost {
            style: GhostStyle::Bare,
            cells: edges.iter().map(|edge| edge[0]).collect(),
            refusal: context.rules().refuse_layer(settings.layer_id()).or(outside),
            edges,
            ..Ghost::default()
        };
        Ok(())
    }

    fn ghost(&self) -> &Ghost {
        &self.ghost
    }

    fn apply(
        &mut self,
        GestureInputs { settings, draft, ids, .. }: GestureInputs,
    ) -> Result<(), EditError> {
        for &[from, to] in self.ghost.edges.iter().filter(|_| self.ghost.refusal.is_none()) {
            let (old, kind) = (draft.rules().barrier_between(from, to), settings.barrier);
            let is_the_same = |old: &Entity| {
                old.barrier().is_some_and(|old| old.kind == kind)
                    && (kind != BarrierKind::OneWay || old.position.cell == from)
            };
            // Walling in a room that has its doors already must not brick them up.
            let is_spared = |old: &Entity| {
                kind == BarrierKind::Wall
                    && !matches!(settings.tool(), Tool::Brush | Tool::Line)
                    && old.barrier().is_some()
            };
            match old {
                _ if settings.tool() == Tool::Eraser => {
                    draft.delete(&Vec::from_iter(old.map(|old| old.id)))
                }
                Some(old) if is_the_same(old) || is_spared(old) => {}
                _ => {
                    let entity = Entity::plain(
                        draft.map().entities.unused_id(ids),
                        from,
                        Body::Barrier(Barrier { to, kind }),
                    );
                    draft.place(entity)?.map_or(Ok(()), Err)?;
                }
            }
        }
        Ok(())
    }
}
