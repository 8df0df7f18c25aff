//! Which of a map's auto-tile sets draws each terrain and route, and the passes of tiles that come of that.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::candidates::{Candidate, candidates};
use super::shapes::Shapes;
use crate::grid::{CELL_PIXELS, CellShape, CellWindow, Grid, Lattice, Unwrapped, UnwrappedRect};
use crate::storage::Access;
use crate::world::{
    AutoTileSet, AutoTileTarget, AutoTileUsage, Catalog, Code, Gid, LayerId, List, Map, MapTileset,
    Matching, PlaneId, Sort, Tileset,
};

/// Two terrains that have no tiles in common are drawn through at most this many others.
const MAX_GO_BETWEENS: u32 = 3;

/// A tile that is more than this many times as tall as it is wide may be cut off at the edge of the view.
const MAX_TALLNESS: f64 = 8.0;

/// A tile, or some quarters of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AutoTile {
    pub at: Unwrapped,
    pub gid: Gid,
    /// As in [`super::WHOLE`].
    pub quarters: u8,
}

/// What a map needs and its sets have no tile for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// A shape of a terrain or a route, or with `None` of walls.
    Shape(Option<(List, Code)>),
    /// Two terrains, and the one that they are drawn through if any joins both.
    Pair([Code; 2], Option<Code>),
}

/// Tiles that one tile layer could hold.
#[derive(Clone, Debug, Default)]
pub struct Pass {
    /// The kind that it draws, or `None` for several.
    pub kind: Option<(List, Code)>,
    /// Each tile is centred on the least corner of its cell, and not on the cell.
    pub is_on_corners: bool,
    /// Row by row. Those of one cell follow each other.
    pub tiles: Vec<AutoTile>,
    /// Each with the first place where it occurs.
    pub gaps: Vec<(Gap, Unwrapped)>,
}

impl Pass {
    pub(super) fn note(&mut self, gap: Gap, at: Unwrapped) {
        if self.gaps.iter().all(|(known, _)| *known != gap) {
            self.gaps.push((gap, at));
        }
    }
}

/// The tiles of one thing with clear edges, or of one thing on whatever its set has behind it. Its rims have 1 for it.
pub(super) struct Overlay {
    pub shapes: Shapes,
    pub matching: Matching,
}

/// Opaque tiles that lie on their cells.
pub(super) struct CellSheet {
    pub shapes: Shapes,
    pub matching: Matching,
    /// Its terrains from the lowest, which is its background.
    pub order: Vec<u16>,
}

/// How a terrain is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Look {
    /// With our art, or its own picture.
    #[default]
    Untiled,
    /// From [`AutoTiler::corners`].
    Corners,
    /// An index into [`AutoTiler::cell_sheets`].
    OnCells(usize),
    /// An index into [`AutoTiler::overlays`].
    Overlay(usize),
}

#[derive(Clone, Copy, Default)]
pub(super) struct TerrainTiles {
    pub look: Look,
    /// The higher is drawn over the lower.
    pub rank: u32,
    pub keeps_props: bool,
    pub plain: Option<Gid>,
}

/// A map's auto-tile sets, matched to a catalog.
#[derive(Default)]
pub struct AutoTiler {
    /// By code.
    pub(super) terrains: Vec<TerrainTiles>,
    /// Those of all the opaque sets of corners, so that they can share terrains.
    pub(super) corners: Shapes,
    /// Those are for hexagons.
    pub(super) has_triangles: bool,
    /// The pairs of terrains that those have a tile of, both ways round.
    pub(super) joined: FxHashSet<[u16; 2]>,
    /// For a pair that has none, what the first is drawn as beside the second.
    pub(super) go_betweens: FxHashMap<[u16; 2], u16>,
    /// How often that must be done over.
    pub(super) rounds: u32,
    pub(super) cell_sheets: Vec<CellSheet>,
    pub(super) overlays: Vec<(u16, Overlay)>,
    pub(super) routes: Vec<(Code, Overlay, Option<Gid>)>,
    pub(super) walls: Option<Overlay>,
    /// The first number of each tileset that it uses, and the cells that its tiles were drawn for.
    tileset_shapes: Vec<(u32, CellShape)>,
    /// The height of its tallest tile with its offset, in widths of that tile.
    tallest: f64,
}

/// One set, as it is being added.
struct UsedSet<'a> {
    listed: &'a MapTileset,
    set: &'a AutoTileSet,
    usage: AutoTileUsage,
    tiles: Vec<Candidate>,
}

impl UsedSet<'_> {
    fn terrains_of(&self, tile: &Candidate) -> BTreeSet<u8> {
        self.set
            .matching
            .slots()
            .map(|slot| tile.label[slot])
            .chain((tile.lone != 0).then_some(tile.lone))
            .collect()
    }

    /// Whether a terrain's tiles have it meet nothing, and never another terrain.
    fn has_clear_edges(&self, terrain: u8) -> bool {
        let beside = BTreeSet::from_iter(
            self.tiles
                .iter()
                .map(|tile| self.terrains_of(tile))
                .filter(|all| all.contains(&terrain))
                .flatten(),
        );
        beside == BTreeSet::from([0, terrain])
    }

    fn overlay(&self, terrain: u8, background: u8) -> Overlay {
        let mut shapes = Shapes::default();
        let code = |own| {
            (own == terrain || own == background || own == 0).then_some(u16::from(own == terrain))
        };
        for tile in &self.tiles {
            shapes.add(tile, self.set.matching, self.usage.seed, code);
        }
        Overlay { shapes, matching: self.set.matching }
    }

    fn plain(&self, terrain: u8) -> Option<Gid> {
        Some(Gid(self.listed.first.saturating_add(self.set.plain_tile(terrain)?)))
    }
}

/// The tiles of a set that are only frames of another that has their label. They are no variants of it.
fn later_frames(tileset: &Tileset, set: &AutoTileSet) -> FxHashSet<u32> {
    let is_still = |tile: &u32| tileset.tiles.get(tile).is_none_or(|own| own.animation.is_empty());
    let frames = tileset.tiles.iter().flat_map(|(tile, own)| {
        let frames = own.animation.iter().map(|frame| frame.tile);
        frames.filter(move |frame| set.labels.get(frame) == set.labels.get(tile))
    });
    frames.filter(|frame| is_still(frame) && set.labels.contains_key(frame)).collect()
}

impl AutoTiler {
    /// `None` if no set draws anything. Where two sets could draw a terrain in different ways, the first does.
    pub fn new<'a>(
        catalog: &Catalog,
        tilesets: impl IntoIterator<Item = &'a MapTileset>,
    ) -> Option<Self> {
        let mut sets = Vec::new();
        for listed in tilesets {
            sets.extend(listed.tileset.auto_tile_sets.iter().filter_map(|set| {
                let usage = set.usage?;
                let mut tiles =
                    candidates(listed, set, listed.tileset.transformations, usage.shape);
                let frames = later_frames(&listed.tileset, set);
                tiles.retain(|tile| {
                    !frames.contains(&(tile.gid.number().wrapping_sub(listed.first)))
                });
                Some(UsedSet { listed, set, usage, tiles })
            }));
        }
        sets.first()?;
        let mut tiler = Self::default();
        tiler.terrains.resize(
            catalog.terrains.codes().max().map_or(1, |last| last.0 as usize + 1),
            TerrainTiles::default(),
        );
        for (index, kind) in (0..).zip(catalog.terrains.iter()) {
            tiler.terrains[kind.code.0 as usize].rank =
                if kind.water { index } else { index + Code::MAX.0 };
        }
        for used in &sets {
            tiler.tileset_shapes.push((used.listed.first, used.usage.shape));
            let ([width, height], [x, y]) =
                (used.listed.tileset.slicing.tile.map(f64::from), used.listed.tileset.offset);
            tiler.tallest =
                tiler.tallest.max((height + x.abs() + y.abs()) / width.max(1.0)).min(MAX_TALLNESS);
            let background = used.usage.background;
            let mut drawn = used
                .set
                .drawn_terrains()
                .filter(|(number, _)| used.set.plain_tile(*number).is_some());
            match used.usage.target {
                AutoTileTarget::Terrain => tiler.add_terrains(used, catalog),
                AutoTileTarget::Routes => {
                    tiler.routes.extend(drawn.filter_map(|(number, terrain)| {
                        Some((
                            catalog.routes.by_name(&terrain.name)?.code,
                            used.overlay(number, background),
                            used.plain(number),
                        ))
                    }))
                }
                AutoTileTarget::Walls if tiler.walls.is_none() => {
                    tiler.walls = drawn.next().map(|(number, _)| used.overlay(number, background))
                }
                AutoTileTarget::Walls => {}
            }
        }
        // A background is drawn from such a set only if no other draws it.
        for (index, sheet) in tiler.cell_sheets.iter().enumerate() {
            let background = &mut tiler.terrains[usize::from(sheet.order[0])];
            if background.look == Look::Untiled && background.plain.is_some() {
                background.look = Look::OnCells(index);
            }
        }
        tiler.find_go_betweens();
        Some(tiler)
    }

    fn add_terrains(&mut self, used: &UsedSet, catalog: &Catalog) {
        let (matching, background) = (used.set.matching, used.usage.background);
        let named =
            used.set.terrains.iter().map(|terrain| {
                catalog.terrains.by_name(&terrain.name).map(|kind| kind.code.0 as u16)
            });
        let codes = Vec::from_iter(std::iter::once(Some(0)).chain(named));
        let code = |number: u8| codes.get(usize::from(number)).copied().flatten();
        let mut order = vec![code(background).unwrap_or(0)];
        for (number, _) in used.set.numbered_terrains() {
            let Some((own, plain)) = code(number).zip(used.plain(number)) else { continue };
            let terrain = &mut self.terrains[usize::from(own)];
            terrain.plain = terrain.plain.or(Some(plain));
            terrain.keeps_props |= used.usage.keeps_props;
            order.extend((own != order[0]).then_some(own));
            terrain.look = match terrain.look {
                Look::Untiled if used.has_clear_edges(number) => {
                    self.overlays.push((own, used.overlay(number, 0)));
                    Look::Overlay(self.overlays.len() - 1)
                }
                Look::Untiled if matching == Matching::Corner => Look::Corners,
                Look::Untiled if number != background => Look::OnCells(self.cell_sheets.len()),
                settled => settled,
            };
        }
        if matching != Matching::Corner {
            let mut shapes = Shapes::default();
            for tile in &used.tiles {
                shapes.add(tile, matching, used.usage.seed, code);
            }
            order[1..].sort_by_key(|&own| self.terrains[usize::from(own)].rank);
            return self.cell_sheets.push(CellSheet { shapes, matching, order });
        }
        self.has_triangles |= matches!(used.usage.shape, CellShape::Hexagon(_));
        for tile in &used.tiles {
            let Some(rim) = self.corners.add(tile, matching, used.usage.seed, code) else {
                continue;
            };
            self.joined.extend(
                matching.slots().flat_map(|a| matching.slots().map(move |b| [rim[a], rim[b]])),
            );
        }
    }

    fn find_go_betweens(&mut self) {
        let all = Vec::from_iter(
            (0..=u16::MAX)
                .zip(&self.terrains)
                .filter(|(_, own)| own.look == Look::Corners)
                .map(|(code, _)| code),
        );
        for &goal in &all {
            let (mut reached, mut ring) = (FxHashSet::from_iter([goal]), vec![goal]);
            for between in 0..=MAX_GO_BETWEENS {
                let further = all.iter().filter(|own| !reached.contains(own)).filter_map(|&own| {
                    Some((own, *ring.iter().find(|&&near| self.joined.contains(&[own, near]))?))
                });
                let further = Vec::from_iter(further);
                // The higher gives way, so that a beach takes from the land and not from the sea.
                for &(own, near) in further
                    .iter()
                    .filter(|(own, _)| {
                        between > 0 && self.terrain(*own).rank > self.terrain(goal).rank
                    })
                    .collect::<Vec<_>>()
                {
                    self.go_betweens.insert([own, goal], near);
                    self.rounds = self.rounds.max(between);
                }
                ring = further.into_iter().map(|(own, _)| own).collect();
                reached.extend(&ring);
            }
        }
    }

    #[inline]
    pub(super) fn terrain(&self, code: impl Into<u32>) -> TerrainTiles {
        self.terrains.get(code.into() as usize).copied().unwrap_or_default()
    }

    /// Whether a terrain is drawn from the designer's tiles.
    #[inline]
    pub fn draws_terrain(&self, code: u32) -> bool {
        self.terrain(code).look != Look::Untiled
    }

    /// Whether the props of a terrain's own art are left out.
    #[inline]
    pub fn hides_props(&self, code: u32) -> bool {
        self.draws_terrain(code) && !self.terrain(code).keeps_props
    }

    /// Whether any of a layer is drawn from the designer's tiles.
    pub fn draws(&self, layer: LayerId) -> bool {
        match layer {
            LayerId::TERRAIN => self.terrains.iter().any(|terrain| terrain.look != Look::Untiled),
            LayerId::Plane(PlaneId::Route(code)) => {
                self.routes.iter().any(|(own, ..)| *own == code)
            }
            LayerId::Entities(Sort::Barriers) => self.walls.is_some(),
            _ => false,
        }
    }

    /// The tile that stands for a terrain or a route in a palette, if it is drawn from tiles.
    pub fn plain_tile(&self, list: List, code: Code) -> Option<Gid> {
        match list {
            List::Terrains => self.terrain(code.0).plain.filter(|_| self.draws_terrain(code.0)),
            List::Routes => self.routes.iter().find(|(own, ..)| *own == code)?.2,
            _ => None,
        }
    }

    /// Whether the tiles of a terrain or a route are centred on the corners of cells.
    pub fn lies_on_corners(&self, list: List, code: Code) -> bool {
        let is_of_corners = |overlay: &Overlay| overlay.matching == Matching::Corner;
        match (list, self.terrain(code.0).look) {
            (List::Routes, _) => {
                self.routes.iter().any(|(own, overlay, _)| *own == code && is_of_corners(overlay))
            }
            (_, Look::Overlay(index)) => is_of_corners(&self.overlays[index].1),
            (_, look) => look == Look::Corners,
        }
    }

    /// Of the cells that one of its tiles was drawn for.
    pub fn shape_of(&self, gid: Gid) -> CellShape {
        let own = self.tileset_shapes.iter().rfind(|(first, _)| *first <= gid.number());
        own.map_or(CellShape::Square, |(_, shape)| *shape)
    }

    /// How many lattice steps away a change to one cell can change a tile.
    pub fn reach(&self) -> u32 {
        self.rounds + 2
    }

    /// How far from the centre of its cell a tile can show, in world pixels.
    pub fn tile_reach(&self) -> f64 {
        2.0 * CELL_PIXELS * self.tallest.max(0.5)
    }

    /// The pairs of opaque terrains that no tile joins, each with the one that it is drawn through.
    pub fn unjoined_pairs(&self) -> Vec<([Code; 2], Option<Code>)> {
        let all = || {
            (0..=u16::MAX)
                .zip(&self.terrains)
                .filter(|(_, own)| own.look == Look::Corners)
                .map(|(code, _)| code)
        };
        let pairs = all().flat_map(|a| all().filter(move |&b| a < b).map(move |b| [a, b]));
        let through = |[a, b]: [u16; 2]| {
            self.go_betweens
                .get(&[a, b])
                .or(self.go_betweens.get(&[b, a]))
                .map(|&own| Code(own.into()))
        };
        pairs
            .filter(|pair| !self.joined.contains(pair))
            .map(|pair| (pair.map(|own| Code(own.into())), through(pair)))
            .collect()
    }

    /// The tiles that draw one of a map's layers on some cells, from the bottom. `cells` may go one step beyond the
    /// map, where tiles on its far corners are. Whatever the cells, a layer always has the same passes.
    pub fn passes<A: Access>(
        &self,
        map: &Map,
        grid: Grid,
        layer: LayerId,
        cells: &UnwrappedRect,
    ) -> Result<Vec<Pass>, A::Error> {
        let window = CellWindow::new(grid, cells.clone(), [1, 1]).widened(self.reach());
        let sample = |plane| map.plane(plane).sample::<A>(&window.columns, &window.rows, 1);
        let mut passes = match layer {
            LayerId::TERRAIN => self.terrain_passes(&window, cells, &sample(PlaneId::Terrain)?),
            LayerId::Plane(plane @ PlaneId::Route(code))
                if let Some((_, overlay, _)) =
                    self.routes.iter().find(|(own, ..)| *own == code) =>
            {
                vec![overlay.route_pass(code, &window, cells, &sample(plane)?)]
            }
            // Tiles for walls run along the lattice, where hexagons have no edges.
            LayerId::Entities(Sort::Barriers)
                if let Some(walls) =
                    self.walls.as_ref().filter(|_| grid.projection.hexagon().is_none()) =>
            {
                vec![walls.wall_pass(map, &window, cells)]
            }
            _ => return Ok(Vec::new()),
        };
        let pins =
            map.layers.with_looks().filter(|(layer, look)| layer.holds_pins && !look.state.hidden);
        for ((layer, _), tiling) in pins.zip(std::iter::repeat(map.tiling.as_deref())) {
            let (LayerId::Plane(plane), Some(tiling)) = (layer.id, tiling) else { continue };
            let (pinned, set_of) =
                (sample(plane)?, |gid| tiling.find_tile(gid).map(|(set, _)| set));
            for pass in
                passes.iter_mut().filter(|pass| pass.is_on_corners == (layer.offset != [0.0; 2]))
            {
                pass.tiles.retain(|tile| {
                    window
                        .index(tile.at)
                        .is_none_or(|index| set_of(Gid(pinned[index])) != set_of(tile.gid))
                });
            }
        }
        Ok(passes)
    }
}

/// From a cell to the four that meet at its least corner, in the order of quarters.
pub const MEETING: [Lattice; 4] =
    [Lattice::new(-1, -1), Lattice::new(0, -1), Lattice::new(-1, 0), Lattice::new(0, 0)];

/// From a cell to its neighbours, in the order of a rim's label.
pub(super) fn around() -> [Lattice; 8] {
    std::array::from_fn(|way| crate::grid::Topology::Square.steps()[way])
}
