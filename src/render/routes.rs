//! Roads and rivers, joined up from cell to cell.

use super::cell_window::Cells;
use super::{DrawList, Scene, Stratum};
use crate::art::{ArtSet, Rgba, RoutePiece};
use crate::grid::{CELL_PIXELS, MAX_NEIGHBOURS};
use crate::world::{Code, PlaneId, Rgb, Route};

pub(super) fn push(
    scene: &Scene,
    code: Code,
    cells: &Cells,
    extent: [f32; 2],
    list: &mut DrawList,
) {
    let (window, plane) = (&cells.window, PlaneId::Route(code));
    if let Some((route, values)) = scene.art.catalog.routes.by_code(code).zip(cells.values(plane)) {
        let mut places = Vec::new();
        let topology = scene.grid.projection.topology();
        let steps: [_; MAX_NEIGHBOURS] =
            std::array::from_fn(|way| topology.steps().get(way).copied().unwrap_or_default());
        for row in window.inner_rows() {
            let offsets = window.offsets(row, steps);
            for (column, centre) in
                window.visible_in_row(row, list, extent, 2.0 * CELL_PIXELS as f32)
            {
                let index = row * window.width() + column;
                let at_sea =
                    || scene.art.terrain(cells.terrain[index]).is_some_and(|terrain| terrain.water);
                if values[index] > 0 && !(route.water && at_sea()) {
                    places.push((
                        centre,
                        topology.joins(|way| {
                            values[index.wrapping_add_signed(offsets[column % 2][way])] > 0
                        }),
                    ));
                }
            }
        }
        push_joined(scene.art, route, &places, scene.tint(plane), list);
    }
}

/// Each place is a cell's centre and the exits that it uses. No verge may cross another cell's road.
pub(super) fn push_joined(
    art: &ArtSet,
    route: &Route,
    places: &[([f32; 2], u8)],
    tint: Rgba,
    list: &mut DrawList,
) {
    let verge = if route.water {
        route.colour.mixed(Rgb([226, 240, 226]), 0.62)
    } else {
        route.colour.mixed(Rgb([40, 28, 20]), 0.42)
    };
    for (is_verge, colour) in [(true, verge), (false, route.colour)] {
        let colour = Rgba::from(colour).tinted(tint);
        list.stratum = Stratum::Route { is_road: !route.water, is_surface: !is_verge };
        for &(centre, exits) in places {
            for piece in RoutePiece::for_exits(exits) {
                list.push_route(
                    art.gallery.route(piece, route.water, is_verge),
                    piece.quarter_turns,
                    centre,
                    colour,
                );
            }
        }
    }
}
