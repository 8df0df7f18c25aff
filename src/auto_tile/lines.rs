//! The tiles for routes, which run from cell to cell, and for walls, which run from corner to corner.

use super::shapes::WHOLE;
use super::terrain::Presence;
use super::tiler::{Gap, Overlay, Pass, around};
use crate::grid::{CellWindow, Lattice, UnwrappedRect};
use crate::world::{BarrierKind, Code, List, Map, Matching};

/// The two ends of each edge of a cell, as steps to the cells whose least corners they are. Each has the place in
/// a label of the way to the other.
const ENDS: [[(Lattice, usize); 2]; 4] = [
    [(Lattice::new(0, 0), 2), (Lattice::new(1, 0), 6)],
    [(Lattice::new(1, 0), 4), (Lattice::new(1, 1), 0)],
    [(Lattice::new(0, 1), 2), (Lattice::new(1, 1), 6)],
    [(Lattice::new(0, 0), 4), (Lattice::new(0, 1), 0)],
];

impl Overlay {
    pub(super) fn route_pass(
        &self,
        code: Code,
        window: &CellWindow,
        cells: &UnwrappedRect,
        values: &[u32],
    ) -> Pass {
        let is_of_hexagons = self.matching == Matching::Hexagon;
        let edges = if is_of_hexagons { Matching::Hexagon } else { Matching::Edge }.slots();
        let mut presence = vec![Presence::Absent; values.len()];
        window.for_each(&window.inner(), around(), |cell, beside| {
            let has = |way: usize| values[beside[way % 8]] > 0;
            presence[cell.index] = if !window.is_on_the_map(cell.index) {
                // Only one that heads for the edge of the map leaves it.
                let heads_here = |way: usize| {
                    let further =
                        window.grid.projection.array_to_lattice(window.at(cell.column, cell.row))
                            + around()[way]
                            + around()[way];
                    has(way)
                        && window
                            .index(window.grid.projection.lattice_to_array(further))
                            .is_some_and(|index| values[index] > 0)
                };
                if edges.clone().any(heads_here) { Presence::Covered } else { Presence::Absent }
            } else if values[cell.index] > 0
                || !is_of_hexagons && has(4) && (has(2) && !has(3) || has(6) && !has(5))
            {
                // Tiles join only across edges, so a step across a corner goes by way of a cell beside it.
                Presence::Own
            } else {
                Presence::Absent
            };
        });
        let mut pass = self.pass(Some((List::Routes, code)), window, cells, &presence);
        if !pass.is_on_corners {
            pass.tiles.retain(|tile| window.grid.cell(tile.at).is_some());
        }
        pass
    }

    pub(super) fn wall_pass(&self, map: &Map, window: &CellWindow, cells: &UnwrappedRect) -> Pass {
        let (grid, mut rims) = (window.grid, vec![[0; 8]; window.len()]);
        for (seen, shift) in grid.copies(&window.inner()) {
            for entity in map.entities.within(seen) {
                let wall = entity.barrier().filter(|barrier| barrier.kind == BarrierKind::Wall);
                let Some(side) = wall.and_then(|wall| {
                    wall.side(entity.position.cell, map.grid().in_projection(grid.projection))
                }) else {
                    continue;
                };
                let cell = grid.projection.array_to_lattice(entity.position.cell.shifted(shift));
                for (step, slot) in ENDS[side] {
                    if let Some(index) = window.index(grid.projection.lattice_to_array(cell + step))
                    {
                        rims[index][slot] = 1;
                    }
                }
            }
        }
        let mut pass = Pass { is_on_corners: true, ..Pass::default() };
        window.for_each(cells, [], |cell, []| {
            if rims[cell.index] != [0; 8] {
                let recipe = self.shapes.recipe(rims[cell.index], 1, self.matching);
                if recipe.is_makeshift {
                    pass.note(Gap::Shape(None), window.at(cell.column, cell.row));
                }
                pass.put(&self.shapes, &recipe, WHOLE, window, cell);
            }
        });
        pass
    }
}
