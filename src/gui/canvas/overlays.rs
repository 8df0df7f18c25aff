//! What the tools leave over the map: the underlay, the selection, symmetry, the ruler and chokepoints.

use eframe::egui::epaint::Vertex;
use eframe::egui::{Align2, Color32, Mesh, Painter, Pos2, Shape, Stroke, Vec2, pos2, vec2};

use super::labels::{TAG, complaint, tag};
use super::pane::Pane;
use super::region::Region;
use crate::generate::{Lay, Spread};
use crate::grid::{Cell, CellSet, Grid, Symmetry, Unwrapped};
use crate::gui::pictures::Underlay;
use crate::gui::widgets;
use crate::walk::Way;
use crate::world::{Cost, LayerId, Map};

const SELECTED: Color32 = Color32::from_rgb(150, 232, 255);
pub const INSPECTED: Color32 = Color32::from_rgb(255, 214, 102);
const BLOCKED: Color32 = Color32::from_rgb(255, 72, 64);
const MIRROR: Color32 = Color32::from_rgb(255, 140, 220);
const SHADOW: Color32 = Color32::from_black_alpha(130);

/// It lies on the array, so it turns and wraps with the map.
pub fn underlay(painter: &Painter, pane: &Pane, grid: Grid, map: &Map, underlay: &Underlay) {
    let Some(opacity) = map.layer(LayerId::Underlay).shown() else { return };
    let spread = Spread::new(map.grid(), Lay::suited_to(map.wrap), underlay.pixels);
    let mut mesh = Mesh::with_texture(underlay.texture.id());
    for (_, shift) in grid.copies(&pane.visible_cells()) {
        let first = mesh.vertices.len() as u32;
        mesh.vertices.extend([[0, 0], [1, 0], [1, 1], [0, 1]].map(|[across, down]| {
            let [x, y] = spread.place_of([across * underlay.pixels[0], down * underlay.pixels[1]]);
            let at =
                grid.projection.smooth_array_to_world([x + shift.x as f64, y + shift.y as f64]);
            Vertex {
                pos: pane.level_to_screen(at, 0.0),
                uv: pos2(across as f32, down as f32),
                color: Color32::WHITE.gamma_multiply(opacity),
            }
        }));
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }
    painter.add(mesh);
}

pub fn selection(painter: &Painter, pane: &Pane, grid: Grid, cells: &CellSet) {
    let region = Region::new(pane, grid, cells);
    region.wash(painter, SELECTED.gamma_multiply(0.14));
    region.mark(painter, Stroke::new(2.0, SELECTED));
}

pub fn inspected(painter: &Painter, pane: &Pane, grid: Grid, cells: &CellSet) {
    Region::new(pane, grid, cells).mark(painter, Stroke::new(2.0, INSPECTED));
}

pub fn blocked(painter: &Painter, pane: &Pane, grid: Grid, cells: &CellSet) {
    let region = Region::new(pane, grid, cells);
    region.wash(painter, BLOCKED.gamma_multiply(0.35));
    region.outline(painter, Stroke::new(1.25, BLOCKED));
}

/// Shades the cells that have no partner, and draws the centre with its mirrors.
pub fn symmetry(
    painter: &Painter,
    pane: &Pane,
    grid: Grid,
    symmetry: &Symmetry,
    unpartnered: &CellSet,
) {
    Region::new(pane, grid, unpartnered).wash(painter, SHADOW);
    let own = symmetry.grid.projection;
    let [x, y] = own.world_to_smooth_array(own.lattice_to_world(symmetry.centre));
    let cell = Unwrapped { x: x as i64, y: y as i64 };
    let nearest = grid.nearest_copy(cell, pane.middle());
    let lapped = [x + (nearest.x - cell.x) as f64, y + (nearest.y - cell.y) as f64];
    let centre = pane.world_to_screen(grid.projection.smooth_array_to_world(lapped));

    // Another projection's lattice bends these lines.
    for &mirror in symmetry.pattern.mirrors().iter().filter(|_| own == grid.projection) {
        let along = pane.turn().world(own, own.lattice_to_world(own.step(mirror).point(0.0, 0.0)));
        let along = vec2(along.x as f32, along.y as f32).normalized();
        let middle = centre + along * (pane.rect.center() - centre).dot(along);
        let ends = [-1.0, 1.0].map(|way| middle + along * way * pane.rect.size().length() / 2.0);
        painter.line_segment(ends, Stroke::new(3.0, Color32::from_black_alpha(50)));
        painter.line_segment(ends, Stroke::new(1.25, MIRROR));
    }
    painter.circle(centre, 6.0, SHADOW, Stroke::new(2.0, MIRROR));
    painter.circle_filled(centre, 2.0, MIRROR);
}

pub fn range(painter: &Painter, pane: &Pane, grid: Grid, cells: &CellSet) {
    let region = Region::new(pane, grid, cells);
    region.wash(painter, Color32::from_white_alpha(80));
    region.mark(painter, Stroke::new(2.0, Color32::WHITE));
}

/// Each is two arrowheads that face each other, on a disc.
pub fn chokepoints(painter: &Painter, pane: &Pane, grid: Grid, cells: &[Cell]) {
    let view = pane.visible_cells();
    for centre in
        cells.iter().flat_map(|&cell| grid.appearances(cell, &view)).map(|at| pane.centre_of(at))
    {
        painter.circle(centre, 10.0, TAG, Stroke::new(1.5, INSPECTED));
        for side in [-1.0, 1.0] {
            let corners = [vec2(1.0, 0.0), vec2(6.5, -4.5), vec2(6.5, 4.5)]
                .map(|corner| centre + corner * side);
            painter.add(Shape::convex_polygon(corners.into(), INSPECTED, Stroke::NONE));
        }
    }
}

/// `way` is `None` while it is being searched for.
pub fn ruler(
    painter: &Painter,
    pane: &Pane,
    grid: Grid,
    ends: [Cell; 2],
    way: Option<&Way>,
    cost: Option<Cost>,
) {
    let cells = if let Some(Way::Path(path)) = way { path.as_slice() } else { &ends };
    // From the far end, which is at the pointer, so that the right copy of the map gets it.
    let middle = pane.middle();
    let places = cells.iter().rev().scan(middle, |near, &cell| {
        *near = grid.nearest_copy(cell.into(), *near);
        Some(pane.centre_of(*near))
    });
    let points: Vec<Pos2> = places.collect();
    let (Some(&end), Some(&start)) = (points.first(), points.last()) else { return };
    painter.add(Shape::line(points.clone(), Stroke::new(5.0, SHADOW)));
    painter.add(Shape::line(
        points,
        Stroke::new(2.5, if matches!(way, Some(Way::Path(_))) { INSPECTED } else { Color32::GRAY }),
    ));
    for at in [start, end] {
        painter.circle(at, 4.5, INSPECTED, Stroke::new(1.5, SHADOW));
    }
    let label = end - Vec2::Y * 34.0;
    match way {
        None => {}
        Some(Way::Path(path)) => {
            let steps = path.len() as u32 - 1;
            let cost = cost
                .filter(|&cost| cost != Cost::of_steps(steps))
                .map(|cost| format!("Costs {cost} in "));
            let text = cost.unwrap_or_default() + &widgets::counted(steps.into(), "step");
            tag(painter, label, Align2::CENTER_TOP, text, TAG)
        }
        Some(Way::Blocked) => complaint(painter, label, "No way there"),
        Some(Way::TooLong) => {
            complaint(painter, label, "No way found in the nearest two million cells")
        }
    }
}
