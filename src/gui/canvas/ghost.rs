//! Draws what a click will do.

use eframe::egui::{Color32, Mesh, Painter, Pos2, Shape, Stroke, Vec2};

use super::pane::Pane;
use crate::art::Rgba;
use crate::grid::{Cell, CellSet, Grid, Projection, Span, Unwrapped};
use crate::gui::sprites::{self, Sprites};
use crate::tools::{Ghost, Layer, Operation, Settings, Tool};

/// Up to this many cells in view are drawn one by one; more are drawn a row at a time.
const MAX_SINGLE_CELLS: usize = 1500;

/// A longer outline is left out, as it would take longer than the map.
const MAX_OUTLINE_EDGES: usize = 2500;

const ALLOWED: Color32 = Color32::from_rgb(96, 226, 128);
const REFUSED: Color32 = Color32::from_rgb(255, 64, 56);

/// A run of the ghost's cells, and the shift of the copy of the map that it is seen in.
type Seen = (Span, Unwrapped);

pub fn paint(
    painter: &Painter,
    pane: &Pane,
    grid: Grid,
    sprites: &Sprites,
    ghost: &Ghost,
    settings: &Settings,
) {
    let catalog = &sprites.art.catalog;
    let placing = settings.tool() != Tool::Eraser
        && matches!(settings.layer, Layer::Structures | Layer::Units);
    let removing = settings.tool() == Tool::Eraser
        || settings.layer == Layer::Materials && settings.operation == Operation::Subtract;
    let paint = match settings.layer {
        _ if removing => None,
        Layer::Terrain => catalog.terrains.by_code(settings.terrain).map(|terrain| terrain.colour),
        _ => catalog.materials.by_code(settings.material).map(|material| material.colour),
    };
    let (fill, edge) = match (placing, &ghost.refusal) {
        (true, Some(_)) => (REFUSED, REFUSED),
        (true, None) => (ALLOWED, ALLOWED),
        (false, _) => (paint.map_or(Color32::BLACK, sprites::colour), Color32::WHITE),
    };

    // A footprint has its own shape in each projection; painted cells are the same in all.
    let side =
        if settings.layer == Layer::Structures { catalog.footprint(settings.structure) } else { 1 };
    let footprint = ghost
        .anchor
        .map(|anchor| grid.footprint(grid.cell_to_lattice(anchor), side).flatten().collect());
    let cells: &CellSet = footprint.as_ref().unwrap_or(&ghost.cells);
    let rows_per_point = (2.0 / pane.cell_size()).max(1.0) as u32;
    let seen = seen_spans(pane, grid, cells, rows_per_point);
    let single = seen.iter().map(|(span, _)| span.x.len()).sum::<usize>() <= MAX_SINGLE_CELLS
        && rows_per_point == 1;
    let each_cell = || {
        seen.iter()
            .flat_map(|(span, shift)| span.x.clone().map(|x| Cell::new(x, span.y).shifted(*shift)))
    };

    let mut wash = Mesh::default();
    let fill = fill.gamma_multiply(0.5);
    if single {
        each_cell().for_each(|cell| add_quad(&mut wash, pane.corners_of(cell), fill));
    } else {
        seen.iter().for_each(|seen| add_quad(&mut wash, strip(pane, seen, rows_per_point), fill));
    }
    painter.add(wash);

    let feet: Vec<Pos2> = match ghost.anchor {
        Some(anchor) => {
            let centre = |at| {
                grid.projection
                    .array_to_lattice(at)
                    .point(f64::from(side) / 2.0, f64::from(side) / 2.0)
            };
            let copies = grid.appearances(anchor, &pane.viewport.visible_cells());
            copies.map(|at| pane.lattice_to_screen(centre(at))).collect()
        }
        None if single && !placing && !removing && pane.cell_size() >= 8.0 => {
            each_cell().map(|cell| pane.centre_of(cell)).collect()
        }
        None => Vec::new(),
    };
    if rows_per_point == 1 && placing {
        outline(painter, pane, grid, cells, &seen, edge);
    }
    let (swatch, mut mesh) = (
        settings.swatch().draw_list(&sprites.art, grid.projection),
        sprites.mesh(painter, pane.zoom()),
    );
    let tint = if ghost.refusal.is_some() { Rgba([255, 96, 88, 255]) } else { Rgba::WHITE };
    for foot in feet {
        sprites.append(
            &mut mesh,
            &swatch,
            foot,
            pane.zoom(),
            tint.faded(if placing { 0.85 } else { 0.6 }),
        );
    }
    painter.add(mesh);
    if rows_per_point == 1 && !placing {
        outline(painter, pane, grid, cells, &seen, edge);
    }
}

/// The runs in view. Where rows are thinner than a point, only the first of every so many is kept.
fn seen_spans(pane: &Pane, grid: Grid, cells: &CellSet, rows_per_point: u32) -> Vec<Seen> {
    let first_row = cells.spans().first().map_or(0, |span| span.y);
    let copies = grid.copies(&pane.viewport.visible_cells()).flat_map(|(view, shift)| {
        let rows = cells
            .rows(view.y)
            .iter()
            .filter(move |span| (span.y - first_row).is_multiple_of(rows_per_point));
        rows.map(move |span| {
            (
                Span { y: span.y, x: span.x.start.max(view.x.start)..span.x.end.min(view.x.end) },
                shift,
            )
        })
    });
    copies.filter(|(span, _)| !span.x.is_empty()).collect()
}

fn strip(pane: &Pane, (span, shift): &Seen, rows: u32) -> [Pos2; 4] {
    let first = Cell::new(span.x.start, span.y).shifted(*shift);
    let stagger = if pane.projection() == Projection::Layered {
        0.5 * first.y.rem_euclid(2) as f64 - 0.25
    } else {
        0.0
    };
    let (left, top) = (first.x as f64 + stagger, first.y as f64);
    let (right, bottom) = (left + span.x.len() as f64, top + f64::from(rows));
    let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
    corners.map(|corner| pane.world_to_screen(pane.projection().smooth_array_to_world(corner)))
}

fn add_quad(mesh: &mut Mesh, corners: [Pos2; 4], colour: Color32) {
    let first = mesh.vertices.len() as u32;
    corners.into_iter().for_each(|corner| mesh.colored_vertex(corner, colour));
    mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
}

/// Draws each edge that has a cell of the ghost on one side only.
fn outline(
    painter: &Painter,
    pane: &Pane,
    grid: Grid,
    cells: &CellSet,
    seen: &[Seen],
    colour: Color32,
) {
    let mut edges = Vec::new();
    for (span, shift) in seen {
        for (edge, direction) in grid.projection.edge_directions().into_iter().enumerate() {
            for x in cells.exposed(grid, span, direction).into_iter().flatten() {
                if edges.len() == MAX_OUTLINE_EDGES {
                    return;
                }
                let corners = pane.corners_of(Cell::new(x, span.y).shifted(*shift));
                edges.push([corners[edge], corners[(edge + 1) % 4]]);
            }
        }
    }
    let shadow = Stroke::new(1.0, Color32::from_black_alpha(110));
    painter.extend(
        edges
            .iter()
            .map(|ends| Shape::line_segment(ends.map(|end| end + Vec2::splat(1.0)), shadow)),
    );
    painter
        .extend(edges.into_iter().map(|ends| Shape::line_segment(ends, Stroke::new(1.25, colour))));
}
