//! Aids that follow the grid: the map's extent, its lines, its seams, and the cell under the pointer.

use eframe::egui::{Align2, Color32, Painter, Shape, Stroke, Vec2};

use super::labels::{TAG, tag};
use super::pane::Pane;
use crate::grid::{Cell, Grid, Unwrapped};
use crate::tools::Pointer;
use eframe::egui::{FontId, vec2};

/// Grid lines fade out as cells shrink from the second of these sizes to the first.
const GRID_FADE: [f32; 2] = [4.0, 14.0];

/// Those of hexagons go sooner, as each edge is a line of its own.
const HEXAGON_GRID_FADE: [f32; 2] = [15.0, 22.0];
/// Cells of fewer points have no room for their coordinates.
const LEAST_NUMBERED_CELL: f32 = 34.0;

/// Seams closer together than this many points would be clutter.
const LEAST_SEAM_SPACING: f32 = 24.0;

/// A seam follows relief in at most this many straight pieces.
const MAX_SEAM_PIECES: i64 = 200;
const NEIGHBOUR: Color32 = Color32::from_rgb(255, 214, 102);

/// What shows where there is no terrain.
pub fn blank_map(painter: &Painter, pane: &Pane, grid: Grid, colour: Color32) {
    let seen = grid.clip(&pane.visible_cells());
    // A layered map's edge is a zigzag, and this stays inside it.
    let [inset_x, inset_y] = grid.projection.stagger().map_or([0.0; 2], |stagger| {
        if stagger.is_by_columns() { [0.5, 0.25] } else { [0.25, 0.5] }
    });
    let (left, right) = (seen.x.start as f64 + inset_x, seen.x.end as f64 - inset_x);
    let (top, bottom) = (seen.y.start as f64 + inset_y, seen.y.end as f64 - inset_y);
    if left < right && top < bottom {
        let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
        let corners = corners
            .map(|corner| pane.level_to_screen(grid.projection.smooth_array_to_world(corner), 0.0));
        painter.add(Shape::convex_polygon(corners.into(), colour, Stroke::NONE));
    }
}

pub fn grid_lines(painter: &Painter, pane: &Pane, grid: Grid) {
    let [gone, full] =
        if grid.projection.hexagon().is_some() { HEXAGON_GRID_FADE } else { GRID_FADE };
    let strength = ((pane.cell_size() - gone) / (full - gone)).min(1.0);
    if strength > 0.0 {
        let stroke = Stroke::new(1.0, Color32::from_black_alpha((70.0 * strength) as u8));
        let lines = grid.projection.grid_lines(&grid.clip(&pane.visible_cells()));
        painter.extend(
            lines.into_iter().map(|ends| {
                Shape::line_segment(ends.map(|end| pane.lattice_to_screen(end)), stroke)
            }),
        );
    }
}

/// As wargames print them: the column and then the row, each with as many digits as the largest, such as 0412.
pub fn coordinates(painter: &Painter, pane: &Pane, grid: Grid) {
    if pane.cell_size() < LEAST_NUMBERED_CELL {
        return;
    }
    let digits = (grid.size.width().max(grid.size.height()) - 1).to_string().len().max(2);
    let rise = vec2(0.0, 0.26 * grid.projection.cell_box()[1] as f32 * pane.scale().y);
    let font = FontId::proportional(if pane.cell_size() < 56.0 { 10.0 } else { 12.0 });
    for (seen, shift) in grid.copies(&pane.visible_cells()) {
        for cell in seen.cells() {
            let at = pane.centre_of(cell.shifted(shift)) - rise;
            if pane.rect.expand(20.0).contains(at) {
                let text = painter.layout_no_wrap(
                    format!("{:0digits$}{:0digits$}", cell.x, cell.y),
                    font.clone(),
                    Color32::WHITE,
                );
                let rect = Align2::CENTER_CENTER.anchor_size(at, text.size());
                painter.rect_filled(
                    rect.expand2(vec2(2.0, 0.0)),
                    0.0,
                    Color32::from_black_alpha(80),
                );
                painter.galley(rect.min, text, Color32::WHITE);
            }
        }
    }
}

pub fn seams(painter: &Painter, pane: &Pane, grid: Grid) {
    let seen = grid.clip(&pane.visible_cells());
    let ranges = [seen.x, seen.y];
    for (axis, wraps, period) in
        [(0, grid.wraps_x(), grid.size.width()), (1, grid.wraps_y(), grid.size.height())]
    {
        if !wraps || period as f32 * pane.cell_size() < LEAST_SEAM_SPACING {
            continue;
        }
        let (across, along, period) = (&ranges[axis], &ranges[1 - axis], i64::from(period));
        for seam in (across.start.div_euclid(period) * period..=across.end).step_by(period as usize)
        {
            let pieces = if pane.is_lifted() {
                (along.end - along.start).clamp(1, MAX_SEAM_PIECES)
            } else {
                1
            };
            let ends = Vec::from_iter((0..=pieces).map(|piece| {
                let end = along.start + (along.end - along.start) * piece / pieces;
                let at = if axis == 0 { [seam, end] } else { [end, seam] };
                pane.world_to_screen(
                    grid.projection.smooth_array_to_world(at.map(|cells| cells as f64)),
                )
            }));
            painter.line(ends.clone(), Stroke::new(1.0, Color32::from_black_alpha(40)));
            painter.extend(Shape::dashed_line(
                &ends,
                Stroke::new(1.0, Color32::from_white_alpha(110)),
                6.0,
                6.0,
            ));
        }
    }
}

/// A light line with a dark edge, which shows on any terrain.
fn outline(painter: &Painter, pane: &Pane, cell: Unwrapped, colour: Color32) {
    let corners = pane.corners_of(cell).to_vec();
    painter
        .add(Shape::closed_line(corners.clone(), Stroke::new(3.0, Color32::from_black_alpha(90))));
    painter.add(Shape::closed_line(corners, Stroke::new(1.5, colour)));
}

/// Outlines the hovered cell: under the pointer in its own pane, and its nearest copy in the others.
pub fn cursor(
    painter: &Painter,
    pane: &Pane,
    grid: Grid,
    cell: Cell,
    pointer: Pointer,
    neighbours: bool,
) {
    let at = if pointer.projection == grid.projection {
        pointer.unwrapped()
    } else {
        grid.nearest_copy(cell.into(), pane.middle())
    };
    if neighbours {
        label_neighbours(painter, pane, grid, at);
    }
    outline(painter, pane, at, Color32::WHITE);
    if pointer.projection != grid.projection && pane.cell_size() < 8.0 {
        painter.circle_stroke(pane.centre_of(at), 7.0, Stroke::new(1.5, Color32::WHITE));
    }
}

fn label_neighbours(painter: &Painter, pane: &Pane, grid: Grid, at: Unwrapped) {
    // Small cells have no room for labels, so the ring of labels stops shrinking.
    let spread = (30.0 / pane.cell_size()).max(1.0);
    let middle = pane.centre_of(at);
    let around = grid.projection.directions().iter().filter_map(|&direction| {
        let beside = grid.projection.neighbour(at, direction);
        Some((direction, beside, grid.cell(beside)?))
    });
    around.clone().for_each(|(_, beside, _)| outline(painter, pane, beside, NEIGHBOUR));
    for (direction, beside, cell) in around {
        let step: Vec2 = pane.centre_of(beside) - middle;
        let place = if pane.cell_size() >= 56.0 {
            format!("\n{}, {}", cell.x, cell.y)
        } else {
            String::new()
        };
        tag(
            painter,
            middle + step * spread,
            Align2::CENTER_CENTER,
            format!("{}{place}", direction.label()),
            TAG,
        );
    }
}
