//! Draws what a click will do.

use eframe::egui::{Color32, Painter, Stroke};

use super::pane::Pane;
use super::region::Region;
use crate::art::Rgba;
use crate::grid::{Cell, CellSet, Grid};
use crate::gui::sprites::{self, Sprites};
use crate::render::Swatch;
use crate::tools::{Ghost, GhostStyle, Settings, Tool, Toolbox};
use crate::world::{Catalog, Sort};

const ALLOWED: Color32 = Color32::from_rgb(96, 226, 128);
const REFUSED: Color32 = Color32::from_rgb(255, 64, 56);
const EDGE_WIDTH: f32 = 1.25;
const MAX_MARKED_EDGES: usize = 2500;
/// In cells smaller than this many points, what is painted is shown by its colour alone.
const LEAST_PICTURED_CELL: f32 = 8.0;

pub fn paint(painter: &Painter, pane: &Pane, grid: Grid, sprites: &Sprites, toolbox: &Toolbox) {
    let Some((ghost, settings)) = toolbox.ghost().filter(|_| !toolbox.is_over_its_own_work())
    else {
        return;
    };
    let refused = toolbox.refusal().is_some();
    if ghost.style == GhostStyle::Bare {
        return edges(
            painter,
            pane,
            grid,
            ghost,
            if refused || settings.tool() == Tool::Eraser { REFUSED } else { Color32::WHITE },
        );
    }
    if ghost.style == GhostStyle::Place {
        return placing(painter, pane, grid, sprites, ghost, refused);
    }
    let (region, edge) = (
        Region::new(pane, grid, &ghost.cells),
        Stroke::new(EDGE_WIDTH, if refused { REFUSED } else { Color32::WHITE }),
    );
    match ghost.style {
        _ if refused => region.wash(painter, REFUSED.gamma_multiply(0.35)),
        GhostStyle::Remove => region.wash(painter, Color32::BLACK.gamma_multiply(0.5)),
        GhostStyle::Paint => painting(painter, pane, &region, sprites, settings),
        _ => return region.mark(painter, edge),
    }
    region.outline(painter, edge);
}

fn edges(painter: &Painter, pane: &Pane, grid: Grid, ghost: &Ghost, colour: Color32) {
    let view = pane.visible_cells();
    for &[from, to] in ghost.edges.iter().take(MAX_MARKED_EDGES) {
        let Some(side) = grid
            .projection
            .edge_directions()
            .iter()
            .position(|&way| grid.neighbour(from, way) == Some(to))
        else {
            continue;
        };
        for corners in grid.appearances(from, &view).map(|at| pane.corners_of(at)) {
            painter.line_segment(
                [corners[side], corners[(side + 1) % corners.len()]],
                Stroke::new(3.0, colour.gamma_multiply(0.8)),
            );
        }
    }
}

fn painting(
    painter: &Painter,
    pane: &Pane,
    region: &Region,
    sprites: &Sprites,
    settings: &Settings,
) {
    let catalog = &sprites.art.catalog;
    let swatch @ Swatch::Value(plane, value) = settings.swatch(catalog) else { return };
    region.wash(
        painter,
        catalog.colour(plane, value).map_or(Color32::BLACK, sprites::colour).gamma_multiply(0.5),
    );
    if let Some(cells) = region
        .single_cells()
        .filter(|_| pane.cell_size() >= LEAST_PICTURED_CELL && !plane.is_an_overlay())
    {
        let (list, centres) = (
            swatch.draw_list(&sprites.art, pane.projection()),
            cells.map(|cell| pane.centre_of(cell)),
        );
        sprites.paint(
            painter,
            &list.quads,
            &Vec::from_iter(centres),
            pane.scale(),
            Rgba::WHITE.faded(0.6),
        );
    }
}

fn side_of(swatch: Swatch, catalog: &Catalog) -> u32 {
    match swatch {
        Swatch::Entity { sort: Sort::Structures, kind, .. } => catalog.footprint(kind),
        _ => 1,
    }
}

fn placing(
    painter: &Painter,
    pane: &Pane,
    grid: Grid,
    sprites: &Sprites,
    ghost: &Ghost,
    refused: bool,
) {
    let catalog = &sprites.art.catalog;
    // A footprint has its own shape in each projection.
    let footprint = |&(anchor, swatch): &(Cell, Swatch)| {
        grid.footprint(grid.cell_to_lattice(anchor), side_of(swatch, catalog)).flatten()
    };
    let footprints: CellSet = ghost.figures.iter().flat_map(footprint).collect();
    let region =
        Region::new(pane, grid, if footprints.is_empty() { &ghost.cells } else { &footprints });
    let (colour, tint) =
        if refused { (REFUSED, Rgba([255, 96, 88, 255])) } else { (ALLOWED, Rgba::WHITE) };
    region.wash(painter, colour.gamma_multiply(0.5));
    region.outline(painter, Stroke::new(EDGE_WIDTH, colour));

    let view = pane.visible_cells();
    for alike in ghost.figures.chunk_by(|(_, a), (_, b)| a == b) {
        let (swatch, anchors) =
            (alike[0].1, alike.iter().flat_map(|&(anchor, _)| grid.appearances(anchor, &view)));
        let (list, side) =
            (swatch.draw_list(&sprites.art, grid.projection), side_of(swatch, catalog));
        let feet = anchors.map(|at| {
            pane.lattice_to_screen(
                grid.projection
                    .topology()
                    .footprint_centre(grid.projection.array_to_lattice(at), side),
            )
        });
        sprites.paint(painter, &list.quads, &Vec::from_iter(feet), pane.scale(), tint.faded(0.85));
    }
}
