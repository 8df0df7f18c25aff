//! What stands on terrain: its props, such as trees and peaks, and deposits.

use super::cell_window::Cells;
use super::uprights::{SHARED_SCALE, SHARED_SPOTS, Upright};
use super::{DrawList, Scene};
use crate::art::ArtView;
use crate::art::Rgba;
use crate::grid::{CellShape, HexTop, Lattice};
use crate::world::Level;
use crate::world::{LayerId, PlaneId};

/// Where every cell has a prop, it stands this far from its cell's centre, in cells, by one of these, so that no rows show.
const SCATTER: [[f32; 2]; 4] = [[-0.17, -0.06], [0.07, -0.13], [0.17, 0.07], [-0.06, 0.13]];
/// No prop is moved further than this, in world pixels.
pub(super) const MAX_MOVE: f32 = 20.0;

/// How a prop makes way for a deposit: its size, and how far it moves, in world pixels.
const BEHIND_A_DEPOSIT: (f32, [f32; 2]) = (0.66, [0.0, -17.0]);
const BEFORE_A_DEPOSIT: (f32, [f32; 2]) = (0.68, [0.0, 9.0]);

/// From a cell to those that its prop rises in front of.
fn cells_behind(shape: CellShape) -> [Lattice; 3] {
    match shape {
        CellShape::Square => [Lattice::new(0, -1); 3],
        CellShape::Diamond => [Lattice::new(-1, -1), Lattice::new(0, -1), Lattice::new(-1, 0)],
        CellShape::Hexagon(HexTop::Pointy) => {
            [Lattice::new(0, -1), Lattice::new(1, -1), Lattice::new(1, -1)]
        }
        CellShape::Hexagon(HexTop::Flat) => [Lattice::new(0, -1); 3],
    }
}

/// On cells that are not built on. Props make way for a route, a tile or a deposit.
pub(super) fn standing<'a>(
    scene: &Scene<'a>,
    cells: &Cells,
    extent: [f32; 2],
    list: &DrawList,
    built_on: &[Option<f32>],
) -> Vec<Upright<'a>> {
    let (art, window, shape) = (scene.art, &cells.window, ArtView::of(scene.grid.projection));
    let (tint, shift) = (scene.tint(PlaneId::Terrain), scene.shift(LayerId::TERRAIN));
    let materials = Vec::from_iter(cells.planes.iter().filter_map(|(plane, amounts)| {
        let PlaneId::Material(code) = plane else { return None };
        Some((*code, scene.tint(*plane), scene.shift(LayerId::Plane(*plane)), amounts))
    }));
    let has_a_deposit = |index: usize| materials.iter().any(|(.., amounts)| amounts[index] > 0);
    let routes =
        Vec::from_iter(cells.planes.iter().filter(|(plane, _)| matches!(plane, PlaneId::Route(_))));
    let (tiler, mut standing) = (scene.auto_tiler(), Vec::new());
    for row in window.inner_rows() {
        let behind = window.offsets(row, cells_behind(scene.grid.projection.cell_shape()));
        for (column, centre) in
            window.visible_in_row(row, list, extent, art.scenery_reach + MAX_MOVE)
        {
            let index = row * window.width() + column;
            if built_on[index].is_some() {
                continue;
            }
            let cleared = tint == Rgba::CLEAR
                || cells.tiled.get(index) == Some(&true)
                || tiler.as_ref().is_some_and(|tiler| tiler.hides_props(cells.terrain[index]))
                || routes.iter().any(|(_, values)| values[index] > 0);
            let hash = window.hash(column, row);
            if let Some(terrain) = art.terrain(cells.terrain[index]).filter(|_| !cleared)
                && let Some(piece) = terrain.props.pick(shape, hash >> 4)
            {
                let mut prop = Upright {
                    tint: terrain.tint.tinted(tint),
                    shift,
                    is_a_landform: terrain.level >= Some(Level::Upland) && !piece.is_a_picture,
                    is_sparse_prop: !terrain.is_dense && !piece.is_a_picture,
                    ..Upright::new(piece, centre)
                };
                let hides_one = || {
                    behind[column % 2]
                        .iter()
                        .any(|&step| has_a_deposit(index.wrapping_add_signed(step)))
                };
                // A designer's picture must stay on the ground that it rises from.
                let (scale, moved) = if piece.is_a_picture {
                    (1.0, [0.0; 2])
                } else if has_a_deposit(index) {
                    BEHIND_A_DEPOSIT
                } else if hides_one() {
                    BEFORE_A_DEPOSIT
                } else if !terrain.is_dense {
                    (1.0, [0.0; 2])
                } else {
                    let step = SCATTER[(hash >> 1) as usize % SCATTER.len()];
                    (1.0, list.stepped([0.0; 2], step).map(f32::round))
                };
                (prop.scale, prop.shift) = (scale, [shift[0] + moved[0], shift[1] + moved[1]]);
                standing.push(prop);
            }

            let deposits = materials.iter().filter(|(.., amounts)| amounts[index] > 0);
            let shared = deposits.clone().nth(1).is_some();
            for ((material, tint, shift, amounts), spot) in deposits.zip(SHARED_SPOTS) {
                let Some((piece, own)) = art.deposit(*material, amounts[index], shape) else {
                    continue;
                };
                let alone = Upright {
                    tint: own.tinted(*tint),
                    shift: *shift,
                    ..Upright::new(piece, centre)
                };
                standing.push(if shared {
                    Upright { foot: list.stepped(centre, spot), scale: SHARED_SCALE, ..alone }
                } else {
                    alone
                });
            }
        }
    }
    standing
}
