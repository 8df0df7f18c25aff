//! The tiles of an auto-tile set with their turned copies, and choosing among tiles by weight.

use rustc_hash::FxHashSet;

use crate::grid::{CellShape, Projection, Topology, Turn};
use crate::world::Matching;
use crate::world::{AutoTileSet, Gid, MapTileset, RimLabel, Transformations};

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub gid: Gid,
    /// It has 0 wherever its set does not mind.
    pub label: RimLabel,
    /// The terrain in its middle if its rim does not show that, and otherwise 0.
    pub lone: u8,
    pub weight: f64,
}

/// A turn of the lattice that a tile's picture can follow.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct TileTurn {
    /// On diamonds it differs from the lattice's.
    picture: Turn,
    pub lattice: Turn,
    shape: CellShape,
}

impl TileTurn {
    /// All that `allowed` leads to, the first of which changes nothing.
    pub fn all(allowed: Transformations, shape: CellShape) -> Vec<Self> {
        let projection = shape.projection();
        let of_pictures =
            if shape == CellShape::Diamond { Projection::Overhead } else { projection };
        let step = |of: fn(Projection) -> Turn| Self {
            picture: of(of_pictures),
            lattice: of(projection),
            shape,
        };
        let steps = [
            (allowed.flips_across, step(Turn::left_to_right)),
            (allowed.flips_down, step(Turn::top_to_bottom)),
            (
                allowed.rotates && shape != CellShape::Diamond,
                step(|own| own.topology().clockwise()),
            ),
        ];
        let (mut all, mut next) = (vec![step(|_| Turn::NONE)], 0);
        while let Some(&known) = all.get(next) {
            for (_, step) in steps.iter().filter(|(is_allowed, _)| *is_allowed) {
                let turn = Self {
                    picture: known.picture.then(step.picture),
                    lattice: known.lattice.then(step.lattice),
                    shape,
                };
                if !all.contains(&turn) {
                    all.push(turn);
                }
            }
            next += 1;
        }
        all
    }

    pub fn tile(self, gid: Gid) -> Gid {
        gid.turned_on(self.picture, self.shape)
    }

    fn label(self, label: RimLabel) -> RimLabel {
        let (steps, back) = (Topology::Square.steps(), self.lattice.inverse());
        std::array::from_fn(|slot| {
            steps
                .iter()
                .position(|&step| step == back.apply(steps[slot]))
                .map_or(0, |from| label[from])
        })
    }
}

pub(super) fn candidates(
    listed: &MapTileset,
    set: &AutoTileSet,
    allowed: Transformations,
    shape: CellShape,
) -> Vec<Candidate> {
    let tileset = &listed.tileset;
    let candidate = |tile: u32, label: RimLabel, lone| Candidate {
        gid: Gid(listed.first.saturating_add(tile).min(Gid::MAX_NUMBER)),
        label: std::array::from_fn(|slot| {
            if set.matching.uses(slot) && usize::from(label[slot]) <= set.terrains.len() {
                label[slot]
            } else {
                0
            }
        }),
        lone,
        weight: tileset.tiles.get(&tile).and_then(|tile| tile.weight).unwrap_or(1.0).max(0.0),
    };
    let background = set.usage.map_or(0, |usage| usage.background);
    let labelled = set.labels.iter().map(|(&tile, &label)| (tile, label, 0));
    let lone = set.numbered_terrains().flat_map(|(number, terrain)| {
        terrain.lone_tiles.iter().map(move |&tile| (tile, [background; 8], number))
    });
    let present = labelled.chain(lone).filter(|(tile, ..)| tileset.has_tile(*tile));
    let plain = Vec::from_iter(present.map(|(tile, label, lone)| candidate(tile, label, lone)));
    let known = FxHashSet::from_iter(plain.iter().map(|own| own.label));
    // A triangle is off the middle of its tile, so only a half turn makes another of it.
    let is_of_triangles =
        set.matching == Matching::Corner && matches!(shape, CellShape::Hexagon(_));
    let turns = TileTurn::all(allowed, shape).into_iter().skip(1);
    let turned =
        turns.filter(|turn| !is_of_triangles || turn.lattice == Turn::HALF).flat_map(|turn| {
            plain.iter().map(move |own| Candidate {
                gid: turn.tile(own.gid),
                label: turn.label(own.label),
                ..*own
            })
        });
    let turned = turned.filter(|own| !allowed.prefers_untransformed || !known.contains(&own.label));
    plain.iter().copied().chain(turned).collect()
}

/// Tiles to choose one of.
#[derive(Clone, Debug, Default)]
pub struct WeightedTiles {
    gids: Vec<Gid>,
    /// Of each one's weight and those before it.
    sums: Vec<f64>,
}

impl WeightedTiles {
    pub fn push(&mut self, gid: Gid, weight: f64) {
        self.gids.push(gid);
        self.sums.push(self.sums.last().unwrap_or(&0.0) + weight.max(0.0));
    }

    /// `bits` are random. If no tile has any weight, all are as likely.
    #[inline]
    pub fn pick(&self, bits: u64) -> Gid {
        let share = (bits >> 11) as f64 / (1_u64 << 53) as f64;
        let index = match self.sums.last() {
            Some(&total) if total > 0.0 => self.sums.partition_point(|&sum| sum <= share * total),
            _ => (share * self.gids.len() as f64) as usize,
        };
        self.gids.get(index).or(self.gids.last()).copied().unwrap_or_default()
    }
}

impl FromIterator<(Gid, f64)> for WeightedTiles {
    fn from_iter<I: IntoIterator<Item = (Gid, f64)>>(tiles: I) -> Self {
        let mut all = Self::default();
        for (gid, weight) in tiles {
            all.push(gid, weight);
        }
        all
    }
}
