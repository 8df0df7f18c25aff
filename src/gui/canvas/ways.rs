//! What is drawn over the map for walking and its ways: the fog, the walker, entrances, and a link begun.

use eframe::egui::{Align2, Color32, Painter, Pos2, Stroke, Vec2, vec2};
use strum::VariantArray;

use super::labels::{TAG, tag};
use super::pane::Pane;
use super::region::Region;
use crate::art::{Fitting, Rgba};
use crate::grid::{Cell, Grid};
use crate::gui::Walk;
use crate::gui::sprites::Sprites;
use crate::render::{HALF_BOX, Swatch};
use crate::world::{Bearing, Entity, Map};

const UNSEEN: Color32 = Color32::from_rgb(10, 12, 18);
const ENTRANCE: Color32 = Color32::from_rgb(36, 100, 186);
const LINK: Color32 = Color32::from_rgb(190, 150, 255);
/// On a room map the walker is this small, and stands on top of the box, clear of its name.
const SCALE_IN_A_ROOM: f32 = 0.55;

fn places(pane: &Pane, grid: Grid, cell: Cell) -> impl Iterator<Item = Pos2> {
    grid.appearances(cell, &pane.visible_cells()).map(|at| pane.centre_of(at))
}

pub fn fog(painter: &Painter, pane: &Pane, grid: Grid, walk: &Walk) {
    if walk.has_fog {
        for (cells, colour) in walk.fog.iter().zip([UNSEEN, UNSEEN.gamma_multiply(0.55)]) {
            Region::new(pane, grid, cells).wash(painter, colour);
        }
    }
}

pub fn walker(painter: &Painter, pane: &Pane, map: &Map, sprites: &Sprites, walk: &Walk) {
    let grid = map.grid().in_projection(pane.projection());
    let (scale, aside) = if map.is_of_rooms() {
        (SCALE_IN_A_ROOM, vec2(8.0 - HALF_BOX[0] as f32, -HALF_BOX[1] as f32))
    } else {
        (1.0, vec2(0.0, 0.0))
    };
    let (list, zoom) = (
        Swatch::Fitting(Fitting::Walker, 0).draw_list(&sprites.art, grid.projection),
        (pane.zoom() * scale).max(0.4),
    );
    let feet = places(pane, grid, walk.walker.spot().position.cell)
        .map(|centre| centre + aside * pane.zoom());
    sprites.paint(painter, &list.quads, &Vec::from_iter(feet), Vec2::splat(zoom), Rgba::WHITE);
}

/// On an interior, a tag for each way into its `room`.
pub fn entrances(
    painter: &Painter,
    pane: &Pane,
    grid: Grid,
    room: &Entity,
    is_shown: impl Fn(Cell) -> bool,
) {
    let Some((room, interior)) = room.room().and_then(|room| Some((room, room.interior.as_ref()?)))
    else {
        return;
    };
    let used = Bearing::VARIANTS
        .iter()
        .filter(|&&side| room.exit(side).is_some() || interior.entrances[side as usize].is_some());
    let mut used = Vec::from_iter(used.map(|&side| (interior.entrance(side, grid.size), side)));
    used.sort_by_key(|(cell, _)| (cell.y, cell.x));
    for together in used.chunk_by(|a, b| a.0 == b.0).filter(|together| is_shown(together[0].0)) {
        let text = Vec::from_iter(together.iter().map(|(_, side)| side.label())).join(" ");
        for centre in places(pane, grid, together[0].0) {
            tag(painter, centre, Align2::CENTER_CENTER, text.clone(), ENTRANCE);
        }
    }
}

pub fn link_start(painter: &Painter, pane: &Pane, grid: Grid, cell: Cell) {
    for centre in places(pane, grid, cell) {
        let radius = (pane.cell_size() * 0.4).max(6.0);
        painter.circle(centre, radius, LINK.gamma_multiply(0.3), Stroke::new(2.0, LINK));
        tag(
            painter,
            centre - vec2(0.0, radius + 3.0),
            Align2::CENTER_BOTTOM,
            "The link starts here".into(),
            TAG,
        );
    }
}
