//! Roads, rivers and railways, joined up from cell to cell.

use super::cell_window::Cells;
use super::{DrawList, Scene, Stratum};
use crate::art::{RoutePart, RoutePiece};
use crate::grid::{CELL_PIXELS, MAX_NEIGHBOURS, Topology};
use crate::world::{Code, PlaneId, Route, RouteStyle};

/// How far from its cell's centre a river's mouth can show.
pub(super) const REACH: f32 = 2.5 * CELL_PIXELS as f32;

/// A cell that has a route, and its neighbours. Each set has a bit for each way.
struct Surroundings {
    with_the_route: u8,
    water: u8,
    off_the_map: u8,
    /// Those whose state is set.
    states: u8,
}

fn has(set: u8, way: usize) -> bool {
    set >> way & 1 == 1
}

/// One of `wanted` that is across an edge, and straight on from `exits` if it can be.
fn way_on(wanted: u8, exits: u8, topology: Topology) -> u8 {
    let edges = || topology.edges().iter().copied().filter(|&way| has(wanted, way));
    let straight_on = edges().find(|&way| has(exits, topology.opposite(way)));
    straight_on.or(edges().next()).map_or(0, |way| 1 << way)
}

impl Surroundings {
    fn piece(&self, route: &Route, topology: Topology, state: bool) -> RoutePiece {
        let exits = topology.joins(|way| has(self.with_the_route, way));
        let mut piece = RoutePiece::plain(route.style, route.colour, topology, exits);
        // One that heads for the edge of the map leaves it.
        if exits.count_ones() == 1
            && has(self.off_the_map, topology.opposite(exits.trailing_zeros() as usize))
        {
            piece.exits |= way_on(self.off_the_map, exits, topology);
        }
        if route.is_a_river() {
            // A river that stops beside open water runs into it.
            if piece.exits.count_ones() <= 1 && exits & self.water == 0 {
                piece.exits |= way_on(self.water, exits, topology);
            }
            piece.mouths = piece.exits & self.water;
            let on_land = self.with_the_route & !self.water;
            let is_flooded = |&way: &usize| {
                has(on_land, way)
                    && match topology {
                        Topology::Square => topology
                            .edges_beside(way)
                            .is_some_and(|edges| edges.iter().all(|&edge| has(on_land, edge))),
                        Topology::Hexagonal => has(on_land, (way + 1) % 6),
                    }
            };
            piece.flooded =
                (0..topology.steps().len()).filter(is_flooded).map(|way| 1 << way).sum();
        }
        if route.style != RouteStyle::Railway {
            (piece.state, piece.states_beyond) = (state, self.states & piece.exits & !piece.mouths);
        }
        piece
    }
}

pub(super) fn push(
    scene: &Scene,
    code: Code,
    cells: &Cells,
    extent: [f32; 2],
    list: &mut DrawList,
) {
    let (window, plane, routes) = (&cells.window, PlaneId::Route(code), &scene.art.catalog.routes);
    let Some((route, values)) = routes.by_code(code).zip(cells.values(plane)) else { return };
    let rivers = routes.iter().filter(|other| other.is_a_river());
    let rivers =
        Vec::from_iter(rivers.filter_map(|river| cells.values(PlaneId::Route(river.code))));
    let is_water =
        |index: usize| scene.art.terrain(cells.terrain[index]).is_some_and(|terrain| terrain.water);
    let (topology, tint, states) =
        (scene.grid.projection.topology(), scene.tint(plane), cells.states());
    let steps: [_; MAX_NEIGHBOURS] =
        std::array::from_fn(|way| topology.steps().get(way).copied().unwrap_or_default());
    let mut mouths = Vec::new();
    list.stratum = Stratum::Plane(plane);
    for row in window.inner_rows() {
        let offsets = window.offsets(row, steps);
        for (column, centre) in window.visible_in_row(row, list, extent, REACH) {
            let index = row * window.width() + column;
            if values[index] == 0 || route.is_a_river() && is_water(index) {
                continue;
            }
            let ways = |test: &dyn Fn(usize) -> bool| {
                let beside = (0..topology.steps().len())
                    .map(|way| (way, index.wrapping_add_signed(offsets[column % 2][way])));
                beside.map(|(way, index)| u8::from(test(index)) << way).sum()
            };
            let around = Surroundings {
                with_the_route: ways(&|at| values[at] > 0),
                water: ways(&is_water),
                off_the_map: ways(&|at| !window.is_on_the_map(at)),
                states: ways(&|at| states[at]),
            };
            let mut piece = around.piece(route, topology, states[index]);
            if is_water(index) {
                piece.part = RoutePart::OverWater;
            } else if !route.is_a_river() && rivers.iter().any(|river| river[index] > 0) {
                piece.part = RoutePart::OverARiver;
            }
            list.push_route(piece, centre, tint);
            for way in (0..steps.len()).filter(|&way| has(piece.mouths, way)) {
                mouths.push((
                    list.stepped(centre, [steps[way].u as f32, steps[way].v as f32]),
                    1 << topology.opposite(way),
                ));
            }
        }
    }
    for (centre, back) in mouths {
        let plain = RoutePiece::plain(route.style, route.colour, topology, back);
        list.push_route(RoutePiece { part: RoutePart::Mouth, mouths: back, ..plain }, centre, tint);
    }
}
