//! Painting a set's terrains on an ordinary tile layer, as Tiled's terrain brush does.
//!
//! The terrain is read back from the tiles. Those that must change are chosen row by row, and any neighbour that
//! then disagrees is chosen again, which brings in the terrains that lie between two others.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::WeightedTiles;
use super::candidates::{Candidate, candidates};
use super::tiler::around;
use crate::grid::{Cell, CellShape, Grid, Lattice, LatticePoint, Projection, scramble};
use crate::storage::{Meter, Plane, ReadError};
use crate::world::{AutoTileSet, Gid, MapTileset, Matching, RimLabel, Transformations};

/// What it costs a tile to differ from what was painted, and from a neighbour that has been chosen.
const AGAINST_THE_BRUSH: u32 = 1 << 20;
const AGAINST_A_NEIGHBOUR: u32 = 1 << 14;
/// The distance between two terrains that nothing joins.
const FAR: u8 = 200;

/// An edge or a corner of a cell, by its place in a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RimPlace {
    pub cell: Lattice,
    pub slot: usize,
}

impl RimPlace {
    /// The same edge or corner, as each cell that shares it has it.
    pub fn sharers(self, matching: Matching) -> impl Iterator<Item = Self> {
        let Self { cell, slot } = self;
        let beside = move |way: usize, turn: usize| Self {
            cell: cell + around()[way % 8],
            slot: (slot + turn) % 8,
        };
        [self, beside(slot, 4), beside(slot + 7, 2), beside(slot + 1, 6)]
            .into_iter()
            .take(if matching.is_a_corner(slot) { 4 } else { 2 })
    }

    /// The one of a set that is nearest to a point.
    fn nearest(at: LatticePoint, matching: Matching, projection: Projection) -> Self {
        let (cell, centre) = (projection.cell_at(at), projection.cell_at(at).centre());
        let distance = |&slot: &usize| {
            let step = around()[slot];
            let [x, y] = projection.topology().on_the_ground([
                centre.u + step.u as f64 / 2.0 - at.u,
                centre.v + step.v as f64 / 2.0 - at.v,
            ]);
            (1e6 * x.hypot(y)) as u64
        };
        Self { cell, slot: matching.slots().min_by_key(distance).unwrap_or(0) }
    }

    /// Those that the smallest brush paints on its way from one point to another. On a set of edges it paints the
    /// ones that it crosses, which lays a path.
    pub fn along(
        [from, to]: [LatticePoint; 2],
        matching: Matching,
        projection: Projection,
    ) -> Vec<Self> {
        if from == to {
            return vec![Self::nearest(to, matching, projection)];
        }
        let count = (4.0 * (to.u - from.u).abs().max((to.v - from.v).abs())).ceil().max(1.0);
        let (mut places, mut cell) = (Vec::new(), projection.cell_at(from));
        for share in (0..=count as u32).map(|step| f64::from(step) / count) {
            let at = LatticePoint {
                u: from.u + (to.u - from.u) * share,
                v: from.v + (to.v - from.v) * share,
            };
            let nearest = Self::nearest(at, matching, projection);
            places.extend(matching.is_a_corner(nearest.slot).then_some(nearest));
            for next in projection.topology().line(cell, nearest.cell).skip(1) {
                let slot = around()
                    .iter()
                    .position(|&step| step == next - cell)
                    .filter(|&slot| matching.uses(slot));
                places.extend(slot.map(|slot| Self { cell, slot }));
                cell = next;
            }
        }
        places.dedup();
        places
    }
}

pub struct TerrainBrush {
    pub matching: Matching,
    /// Each with the weights of its terrains.
    tiles: Vec<Candidate>,
    /// Of every tile of the set, however it is turned.
    labels: FxHashMap<Gid, RimLabel>,
    /// How many tiles it takes to get from one terrain to another.
    distances: Vec<Vec<u8>>,
    /// Whether some tiles have nothing on part of their rim, so that nothing can be painted too.
    pub has_clear_edges: bool,
}

impl TerrainBrush {
    /// `shape` is that of the map's cells.
    pub fn new(listed: &MapTileset, set: &AutoTileSet, shape: CellShape) -> Self {
        let (matching, count) = (set.matching, set.terrains.len().min(255) + 1);
        let mut tiles = candidates(listed, set, listed.tileset.transformations, shape);
        tiles.retain(|tile| tile.lone == 0 && tile.label != [0; 8]);
        let mut distances = vec![vec![FAR; count]; count];
        for tile in &mut tiles {
            tile.weight *= tile
                .label
                .iter()
                .filter_map(|&own| set.terrains.get(usize::from(own).checked_sub(1)?))
                .map(|terrain| terrain.weight)
                .product::<f64>();
            for (a, b) in matching
                .slots()
                .flat_map(|a| matching.slots().map(move |b| (a, b)))
                .filter(|&(a, b)| matching.is_a_corner(a) == matching.is_a_corner(b))
            {
                distances[usize::from(tile.label[a])][usize::from(tile.label[b])] = 1;
            }
        }
        let has_clear_edges = distances[0].contains(&1);
        tiles.extend(has_clear_edges.then_some(Candidate {
            gid: Gid(0),
            label: [0; 8],
            lone: 0,
            weight: 1.0,
        }));
        for between in 0..count {
            distances[between][between] = 0;
            for (a, b) in (0..count).flat_map(|a| (0..count).map(move |b| (a, b))) {
                distances[a][b] = distances[a][b]
                    .min(distances[a][between].saturating_add(distances[between][b]));
            }
        }
        let any_way = Transformations {
            flips_across: true,
            flips_down: true,
            rotates: true,
            prefers_untransformed: false,
        };
        let labels = candidates(listed, set, any_way, shape)
            .into_iter()
            .map(|tile| (tile.gid, tile.label))
            .collect();
        Self { matching, tiles, labels, distances, has_clear_edges }
    }

    /// The tiles that are most like a rim. `cost` is that of a terrain at a place on it.
    fn best(&self, cost: impl Fn(usize, u8) -> u32) -> (u32, Vec<&Candidate>) {
        let costs = Vec::from_iter(self.tiles.iter().map(|tile| {
            self.matching.slots().map(|slot| cost(slot, tile.label[slot])).sum::<u32>()
        }));
        let least = costs.iter().copied().min().unwrap_or(u32::MAX);
        (
            least,
            self.tiles
                .iter()
                .zip(costs)
                .filter(|(_, cost)| *cost == least)
                .map(|(tile, _)| tile)
                .collect(),
        )
    }

    /// For the cells that have one terrain all round.
    pub fn plain_tiles(&self, terrain: u8) -> WeightedTiles {
        self.best(|_, own| u32::from(own != terrain))
            .1
            .into_iter()
            .map(|tile| (tile.gid, tile.weight))
            .collect()
    }

    /// A tile, and all that have its label.
    pub fn variants_of(&self, tile: Gid) -> FxHashSet<Gid> {
        let alike = self.labels.iter().filter(|(_, label)| self.labels.get(&tile) == Some(label));
        alike.map(|(&gid, _)| gid).chain([tile]).collect()
    }

    /// The random bits for a cell's tile.
    pub fn roll(seed: u64, Cell { x, y }: Cell) -> u64 {
        scramble(seed, u64::from(y) << 32 | u64::from(x))
    }

    /// The new tiles for painting a terrain on some edges and corners, and how many of them do not quite fit. Only
    /// cells that `may_change` do.
    pub fn paint(
        &self,
        (plane, grid): (&Plane, Grid),
        places: impl Iterator<Item = RimPlace>,
        (terrain, seed): (u8, u64),
        may_change: impl Fn(Cell) -> bool,
    ) -> Result<(FxHashMap<Cell, Gid>, usize), ReadError> {
        let mut painted = BTreeMap::<(u32, u32), u8>::new();
        for RimPlace { cell, slot } in places.flat_map(|place| place.sharers(self.matching)) {
            if let Some(cell) = grid.lattice_to_cell(cell).filter(|&cell| may_change(cell)) {
                *painted.entry((cell.y, cell.x)).or_default() |= 1 << slot;
            }
        }
        let furthest = self
            .distances
            .iter()
            .flatten()
            .copied()
            .filter(|&distance| distance < FAR)
            .max()
            .unwrap_or(0);
        let mut queue = VecDeque::from_iter(painted.keys().map(|&(y, x)| (Cell::new(x, y), 0)));
        let (mut chosen, mut misfits) = (FxHashMap::<Cell, (Gid, RimLabel)>::default(), 0);
        let (mut reader, meter) = (plane.reader(), Meter::start(0));
        while let Some((cell, depth)) = queue.pop_front() {
            meter.advance(0)?;
            if chosen.contains_key(&cell) {
                continue;
            }
            let (at, old) = (grid.cell_to_lattice(cell), Gid(reader.get(cell)?));
            let blank = if self.has_clear_edges { 0 } else { terrain };
            let present = self.labels.get(&old).copied().unwrap_or([blank; 8]);
            let brushed = painted.get(&(cell.y, cell.x)).copied().unwrap_or(0);
            let settled: [Option<u8>; 8] = std::array::from_fn(|slot| {
                let mut sharers = RimPlace { cell: at, slot }.sharers(self.matching).skip(1);
                sharers.find_map(|other| {
                    Some(chosen.get(&grid.lattice_to_cell(other.cell)?)?.1[other.slot])
                })
            });
            let (cost, best) = self.best(|slot, own| {
                let against_the_brush =
                    u32::from(brushed >> slot & 1 == 1 && own != terrain) * AGAINST_THE_BRUSH;
                let against_a_neighbour =
                    u32::from(settled[slot].is_some_and(|settled| settled != own))
                        * AGAINST_A_NEIGHBOUR;
                let distance = self
                    .distances
                    .get(usize::from(present[slot]))
                    .map_or(FAR, |row| row[usize::from(own)]);
                against_the_brush + against_a_neighbour + u32::from(distance)
            });
            misfits += usize::from(cost >= AGAINST_A_NEIGHBOUR);
            let fresh = WeightedTiles::from_iter(best.iter().map(|tile| (tile.gid, tile.weight)))
                .pick(Self::roll(seed, cell));
            // A tile that still fits stays, so that going over a border twice does not stir it.
            let is = |gid: Gid| best.iter().find(|tile| tile.gid == gid);
            let Some(tile) = is(old).or(is(fresh)) else { continue };
            chosen.insert(cell, (tile.gid, tile.label));
            let is_of_hexagons = self.matching == Matching::Hexagon;
            let edges = if is_of_hexagons { Matching::Hexagon } else { Matching::Edge }.slots();
            for way in edges.filter(|_| depth < furthest) {
                let Some(beside) = grid
                    .lattice_to_cell(at + around()[way])
                    .filter(|&own| may_change(own) && !chosen.contains_key(&own))
                else {
                    continue;
                };
                let theirs = Gid(reader.get(beside)?);
                let theirs = self
                    .labels
                    .get(&theirs)
                    .or((theirs.0 == 0 && self.has_clear_edges).then_some(&[0; 8]));
                let disagrees = |theirs: &RimLabel| {
                    [(0, 4), (7, 5), (1, 3)]
                        .into_iter()
                        .take(if is_of_hexagons { 1 } else { 3 })
                        .any(|(own, far)| tile.label[(way + own) % 8] != theirs[(way + far) % 8])
                };
                if theirs.is_some_and(disagrees) {
                    queue.push_back((beside, depth + 1));
                }
            }
        }
        Ok((chosen.into_iter().map(|(cell, (gid, _))| (cell, gid)).collect(), misfits))
    }
}
