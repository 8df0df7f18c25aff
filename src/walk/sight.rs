//! Line of sight on a painted map.

use rustc_hash::FxHashMap;

use crate::grid::Topology;
use crate::grid::Turn;
use crate::grid::{Cell, CellSet, Lattice};
use crate::storage::ReadError;
use crate::world::{BarrierKind, Catalog, Code, Map, Placement, PlaneId};

/// In levels above the ground.
const EYE_HEIGHT: f64 = 1.5;

/// Whether a walker sees a cell, has seen it, or neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Unseen,
    Remembered,
    Visible,
}

/// The cells within `radius` whose centres can be seen from the centre of `eye`. What blocks sight is
/// itself seen. Walls and doors block it; a one-way passage does not. Ground that rises above the line of
/// sight blocks it too, and a cell is seen from one cell further away for each level that it lies below the eye.
pub(super) fn in_sight(
    catalog: &Catalog,
    map: &Map,
    eye: Cell,
    radius: u32,
) -> Result<CellSet, ReadError> {
    let (grid, rules) = (map.grid(), Placement { catalog, map });
    let topology = grid.projection.topology();
    let mut elevations = map.has_relief().then(|| map.elevations(catalog));
    let mut level_of = |cell| {
        elevations.as_mut().map_or(Ok(0), |own| own.get(cell).map(|own| i64::from(own.level)))
    };
    let (own_level, mut levels) = (level_of(eye)?, FxHashMap::default());
    let range =
        |level: i64| i64::from(radius) + (own_level - level).clamp(0, i64::from(radius) / 2);
    let (reach, is_within) = (range(0), |step: Lattice, range: i64| match topology {
        Topology::Square => step.u.pow(2) + step.v.pow(2) <= range * (range + 1),
        Topology::Hexagonal => topology.distance(step) <= range,
    });
    let (centre, mut terrain) = (grid.cell_to_lattice(eye), map.plane(PlaneId::Terrain).reader());
    // By their steps from the eye, with whether each can be seen through.
    let mut near = FxHashMap::default();
    for step in (-reach..=reach).flat_map(|v| (-reach..=reach).map(move |u| Lattice::new(u, v))) {
        if let Some(cell) = grid.lattice_to_cell(centre + step).filter(|_| is_within(step, reach)) {
            levels.insert(step, level_of(cell)?);
            let is_dense = catalog
                .terrains
                .by_code(Code(terrain.get(cell)?))
                .is_some_and(|kind| kind.blocks_sight);
            let is_screened = map
                .entities
                .at(cell.into())
                .any(|entity| entity.thing(catalog).is_some_and(|kind| kind.blocks_sight));
            near.insert(step, (cell, step == Lattice::default() || !is_dense && !is_screened));
        }
    }
    let passes = |from: Lattice, to: Lattice| {
        near.get(&from).zip(near.get(&to)).is_some_and(|(&(from, is_clear), &(to, _))| {
            let barrier = rules.barrier_between(from, to).and_then(|entity| entity.barrier());
            is_clear && barrier.is_none_or(|barrier| barrier.kind == BarrierKind::OneWay)
        })
    };
    let is_clear = |step: &Lattice| near.get(step).is_some_and(|(_, is_clear)| *is_clear);
    let is_seen = |&target: &Lattice| {
        let level = levels[&target];
        // From the eye to the middle of someone who stands on the target.
        let line_at = |at: Lattice| {
            let along = topology.dot(at, target) as f64 / topology.dot(target, target) as f64;
            (own_level as f64 + EYE_HEIGHT) * (1.0 - along)
                + (level as f64 + EYE_HEIGHT / 2.0) * along
        };
        let is_open = |from, to| passes(from, to) && levels[&from] as f64 <= line_at(from);
        is_within(target, range(level))
            && match topology {
                Topology::Square => is_reached(target, is_open),
                Topology::Hexagonal => is_reached_over_hexagons(target, is_open),
            }
    };
    let seen = Vec::from_iter(near.keys().copied().filter(is_seen));
    // A long wall is seen at too flat an angle for its centres, so it shows wherever the floor before it does.
    let faces = seen.iter().filter(|step| is_clear(step)).flat_map(|&step| {
        let edges = topology.edges().iter().map(|&way| topology.steps()[way]);
        let beyond = edges.filter(move |&on| topology.dot(on, step) > 0).map(move |on| step + on);
        beyond.filter(move |&next| !is_clear(&next) && passes(step, next))
    });
    Ok(seen.iter().copied().chain(faces).map(|step| near[&step].0).collect())
}

/// Follows the line from the origin to `target` across each edge that it meets. Where it runs exactly
/// through a corner, either way round will do.
fn is_reached(target: Lattice, passes: impl Fn(Lattice, Lattice) -> bool) -> bool {
    let (along_u, along_v) =
        (Lattice::new(target.u.signum(), 0), Lattice::new(0, target.v.signum()));
    let mut at = Lattice::default();
    while at != target {
        let to_edges =
            [(2 * at.u.abs() + 1) * target.v.abs(), (2 * at.v.abs() + 1) * target.u.abs()];
        let (next, is_open) = match to_edges[0].cmp(&to_edges[1]) {
            std::cmp::Ordering::Less => (at + along_u, passes(at, at + along_u)),
            std::cmp::Ordering::Greater => (at + along_v, passes(at, at + along_v)),
            std::cmp::Ordering::Equal => {
                let next = at + along_u + along_v;
                (
                    next,
                    [at + along_u, at + along_v]
                        .into_iter()
                        .any(|side| passes(at, side) && passes(side, next)),
                )
            }
        };
        if !is_open {
            return false;
        }
        at = next;
    }
    true
}

/// Where the line runs exactly between two hexagons, it will do that it is open to the left or to the right.
fn is_reached_over_hexagons(target: Lattice, passes: impl Fn(Lattice, Lattice) -> bool) -> bool {
    // A line rounds ties one way, so that to the opposite cell rounds them the other.
    [Turn::NONE, Turn::HALF].into_iter().any(|turn| {
        let cells = Topology::Hexagonal
            .line(Lattice::default(), turn.apply(target))
            .map(|at| turn.apply(at));
        Vec::from_iter(cells).array_windows().all(|&[from, to]| passes(from, to))
    })
}
