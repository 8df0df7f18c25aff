//! A set of cells on screen: washed with a colour, or outlined.

use eframe::egui::{Color32, Mesh, Painter, Pos2, Shape, Stroke};

use super::pane::Pane;
use crate::grid::{Cell, CellRect, CellSet, Grid, Projection, Span, Unwrapped};

/// Up to this many cells in view are drawn one by one; more are drawn a row at a time.
const MAX_SINGLE_CELLS: usize = 1500;
/// On relief, a row follows the ground in pieces, of which there are about this many in all.
const MAX_PIECES: usize = 3000;
/// A longer outline is left out, as it would take longer than the map.
const MAX_OUTLINE_EDGES: usize = 2500;
/// So is that of cells smaller than this many points, whose edges could not be told apart.
const LEAST_OUTLINED_CELL: f32 = 3.0;

/// A region with more runs than this in view is drawn more coarsely.
const MAX_RUNS: usize = 6000;

/// The runs in every `grain`th row of `view`, of which no two start within one stretch of `grain` cells.
fn runs_in(cells: &CellSet, view: CellRect, grain: u32) -> impl Iterator<Item = Span> {
    let (first, last) = cells
        .spans()
        .first()
        .zip(cells.spans().last())
        .map_or((1, 0), |(first, last)| (first.y, last.y));
    let top = first + view.y.start.saturating_sub(first).next_multiple_of(grain);
    (top..view.y.end.min(last + 1)).step_by(grain as usize).flat_map(move |y| {
        let (mut row, mut from, end) = (cells.rows(y..y + 1), view.x.start, view.x.end);
        std::iter::from_fn(move || {
            row = &row[row.partition_point(|span| span.x.end <= from)..];
            let span = row.first().filter(|span| span.x.start.max(from) < end)?;
            let x = span.x.start.max(from)..span.x.end.min(end);
            from = x.end.next_multiple_of(grain);
            Some(Span { y, x })
        })
    })
}

pub struct Region<'a> {
    pane: &'a Pane,
    grid: Grid,
    cells: &'a CellSet,
    /// The runs in view, each with the shift of the copy of the map that it is seen in. Where rows are
    /// thinner than a point, only the first of every so many is kept.
    seen: Vec<(Span, Unwrapped)>,
    rows_each: u32,
}

impl<'a> Region<'a> {
    pub fn new(pane: &'a Pane, grid: Grid, cells: &'a CellSet) -> Self {
        let view = pane.visible_cells();

        let rows_each = (2.0 / pane.cell_size()).max(1.0) as u32;
        let mut region = Self { pane, grid, cells, seen: Vec::new(), rows_each };
        // Each try that finds too many runs is followed by one that is twice as coarse.
        for grain in (0..12).map(|doublings| rows_each << doublings) {
            region.rows_each = grain;
            let runs = grid
                .copies(&view)
                .flat_map(|(seen, shift)| runs_in(cells, seen, grain).map(move |run| (run, shift)));
            region.seen = runs.take(MAX_RUNS + 1).collect();
            if region.seen.len() <= MAX_RUNS {
                break;
            }
        }
        region
    }

    /// Where each cell in view is, if they are few and large enough to draw singly.
    pub fn single_cells(&self) -> Option<impl Iterator<Item = Unwrapped>> {
        let few = self.seen.iter().map(|(span, _)| span.x.len()).sum::<usize>() <= MAX_SINGLE_CELLS;
        let cells = self
            .seen
            .iter()
            .flat_map(|(span, shift)| span.x.clone().map(|x| Cell::new(x, span.y).shifted(*shift)));
        (few && self.pane.cell_size() >= LEAST_OUTLINED_CELL).then_some(cells)
    }

    pub fn wash(&self, painter: &Painter, colour: Color32) {
        let mut mesh = Mesh::default();
        let mut add = |corners: &[Pos2]| {
            let first = mesh.vertices.len() as u32;
            for &corner in corners {
                mesh.colored_vertex(corner, colour);
            }
            mesh.indices.extend(
                (first + 2..first + corners.len() as u32).flat_map(|last| [first, last - 1, last]),
            );
        };
        // Only on a staggered map is a run of cells anything but a parallelogram.
        match self
            .single_cells()
            .filter(|_| self.grid.projection.stagger().is_some() || self.pane.is_lifted())
        {
            Some(cells) => cells.for_each(|cell| add(&self.pane.corners_of(cell))),
            None => {
                let cells = self.seen.iter().map(|(span, _)| span.x.len()).sum::<usize>();
                let length =
                    if self.pane.is_lifted() { cells.div_ceil(MAX_PIECES) } else { cells }.max(1);
                for (Span { y, x }, shift) in &self.seen {
                    for start in x.clone().step_by(length) {
                        add(&self.strip(
                            &Span {
                                y: *y,
                                x: start..x.end.min(start.saturating_add(length as u32)),
                            },
                            *shift,
                        ));
                    }
                }
            }
        }
        painter.add(mesh);
    }

    fn strip(&self, span: &Span, shift: Unwrapped) -> [Pos2; 4] {
        let (first, projection) =
            (Cell::new(span.x.start, span.y).shifted(shift), self.grid.projection);
        let stagger = projection.stagger().filter(|stagger| !stagger.is_by_columns()).map_or(
            0.0,
            |stagger| if (first.y % 2 == 0) == stagger.is_even() { 0.25 } else { -0.25 },
        );
        let (left, top) = (first.x as f64 + stagger, first.y as f64);
        let (right, bottom) = (left + span.x.len() as f64, top + f64::from(self.rows_each));
        let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
        corners.map(|corner| self.pane.world_to_screen(projection.smooth_array_to_world(corner)))
    }

    /// Each edge that has one of the cells on one side only, or `None` if they cannot all be drawn.
    fn edges(&self) -> Option<Vec<[Pos2; 2]>> {
        if self.pane.cell_size() < LEAST_OUTLINED_CELL
            || self.rows_each > 1
            || self.seen.len() > MAX_OUTLINE_EDGES / 2
        {
            return None;
        }
        let mut edges = Vec::new();
        let directions = self.grid.projection.edge_directions();
        for (span, shift) in &self.seen {
            let corners = |x| self.pane.corners_of(Cell::new(x, span.y).shifted(*shift));
            for (side, &direction) in directions.iter().enumerate() {
                for run in self.cells.exposed(self.grid, span, direction) {
                    let edge = |from, to| {
                        let first = corners(from);
                        let last = if from == to { &first } else { &corners(to) };
                        [first[side], last[(side + 1) % directions.len()]]
                    };
                    match (self.grid.projection, side) {
                        _ if self.pane.is_lifted() => edges.extend(run.map(|x| edge(x, x))),
                        (
                            Projection::Layered
                            | Projection::Restaggered(_)
                            | Projection::Hexagonal { .. },
                            _,
                        ) => edges.extend(run.map(|x| edge(x, x))),
                        (Projection::Overhead | Projection::Angled, 0) => {
                            edges.push(edge(run.start, run.end - 1))
                        }
                        (Projection::Overhead | Projection::Angled, _) => {
                            edges.push(edge(run.end - 1, run.start))
                        }
                    }
                }
            }
            if edges.len() > MAX_OUTLINE_EDGES {
                return None;
            }
        }
        Some(edges)
    }

    /// Returns whether it could be drawn.
    pub fn outline(&self, painter: &Painter, stroke: Stroke) -> bool {
        let Some(edges) = self.edges() else { return false };
        let halo = Stroke::new(stroke.width + 2.0, Color32::from_black_alpha(100));
        painter.extend(edges.iter().map(|&ends| Shape::line_segment(ends, halo)));
        painter.extend(edges.into_iter().map(|ends| Shape::line_segment(ends, stroke)));
        true
    }

    /// An outline or, where that cannot be drawn, a wash that is strong enough to stand for it.
    pub fn mark(&self, painter: &Painter, stroke: Stroke) {
        if !self.outline(painter, stroke) {
            self.wash(painter, stroke.color.gamma_multiply(0.4));
        }
    }
}
