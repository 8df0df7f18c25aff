//! Making a map symmetric: one part of it is copied to the others, along seams that wander.

use std::collections::BTreeMap;

use super::adopt_tiles::turned_tile;
use super::{Draft, EditError};
use crate::analysis::starts;
use crate::grid::{Cell, CellRect, CellSet, Direction, Lattice, Motion, Noise, Symmetry};
use crate::storage::{Paint, Plane, Progress, ReadError, Reader};
use crate::world::{
    Catalog, Code, Entity, Gid, IdSource, LayerId, Map, Placement, PlaneId, Refusal, Sort,
};

/// Heights are mixed where two parts' claims to a cell are nearer than this.
const BLEND: f64 = 7.0;
/// The cells that lack a partner are filled only if they are more than so many percent.
const LEAST_FILLED: u64 = 4;
/// What is copied. Links and objects stay where they are.
const SORTS: [Sort; 4] = [Sort::Structures, Sort::Barriers, Sort::Things, Sort::Units];

#[derive(Clone, Debug, PartialEq)]
pub struct Symmetrising {
    pub symmetry: Symmetry,
    /// From the centre to the part that is kept. One of [`Self::directions`].
    pub toward: Direction,
    /// Of the seams.
    pub seed: u64,
    /// For the cells that lack a partner.
    pub fill: Code,
}

impl Symmetrising {
    /// Those that do not lie along a mirror.
    pub fn directions(symmetry: &Symmetry) -> Vec<Direction> {
        let is_off_the_mirrors = |&way: &Direction| {
            let step = symmetry.grid.projection.step(way);
            symmetry.motions.iter().all(|motion| motion.turn.apply(step) != step)
        };
        Direction::ALL.into_iter().filter(is_off_the_mirrors).collect()
    }

    /// It keeps the part that has the first start or structure.
    pub fn new(symmetry: Symmetry, catalog: &Catalog, map: &Map, fill: Code) -> Self {
        let standing = starts(catalog, map)
            .min_by_key(|own| own.owner)
            .or_else(|| map.entities.all(Sort::Structures).next());
        let at =
            map.grid().cell_to_lattice(standing.map_or(Cell::default(), |own| own.position.cell));
        let mut made = Self { symmetry, toward: Direction::NW, seed: 1, fill };
        let nearness = |way: &Direction| Self { toward: *way, ..made.clone() }.progress(at);
        made.toward = Self::directions(&made.symmetry)
            .into_iter()
            .max_by(|a, b| nearness(a).total_cmp(&nearness(b)))
            .unwrap_or(made.toward);
        made
    }

    /// How many cells a place lies toward the part that is kept.
    fn progress(&self, at: Lattice) -> f64 {
        let Symmetry { grid, centre, .. } = self.symmetry;
        let (topology, step) = (grid.projection.topology(), grid.projection.step(self.toward));
        let [x, y] = topology.on_the_ground([at.centre().u - centre.u, at.centre().v - centre.v]);
        let [right, down] = topology.on_the_ground([step.u as f64, step.v as f64]);
        (x * right + y * down) / (right * right + down * down).sqrt()
    }
}

/// Which of its partners each cell is a copy of.
struct Sources<'a> {
    how: &'a Symmetrising,
    /// From a source to each copy. The first leaves it where it is.
    motions: Vec<Motion>,
    noise: Noise,
    /// How far a seam wanders, in cells.
    sway: f64,
    /// They are kept wherever the seams run, as something stands on them.
    pinned: CellSet,
}

/// A cell that another could be a copy of.
#[derive(Clone, Copy)]
struct Source {
    cell: Cell,
    /// The index of the motion that copies it.
    copy: usize,
    claim: f64,
}

impl Sources<'_> {
    fn all(&self, cell: Cell) -> impl Iterator<Item = Source> {
        let grid = self.how.symmetry.grid;
        let at = grid.cell_to_lattice(cell);
        self.motions.iter().enumerate().filter_map(move |(copy, motion)| {
            let cell = grid.lattice_to_cell(motion.inverse().apply(at))?;
            let pin = if self.pinned.contains(cell) { 1e6 } else { 0.0 };
            Some(Source {
                cell,
                copy,
                claim: self.how.progress(grid.cell_to_lattice(cell))
                    + self.sway * self.wave(cell)
                    + pin,
            })
        })
    }

    fn wave(&self, cell: Cell) -> f64 {
        let size = self.how.symmetry.grid.size;
        self.noise
            .at([cell.x as f32 / size.width() as f32, cell.y as f32 / size.height() as f32])
            .into()
    }

    fn best(&self, cell: Cell) -> Source {
        let order = |own: &Source| (own.cell.y, own.cell.x, std::cmp::Reverse(own.copy));
        let best =
            self.all(cell).max_by(|a, b| a.claim.total_cmp(&b.claim).then(order(a).cmp(&order(b))));
        best.unwrap_or(Source { cell, copy: 0, claim: 0.0 })
    }

    /// `value` is given a reader of `old`, a cell, and the cell and the motion that it is copied from and by.
    fn rebuilt(
        &self,
        old: &Plane,
        copies: &Plane,
        value: impl Fn(&mut Reader, Cell, Cell, usize) -> Result<u32, ReadError> + Sync,
    ) -> Result<Plane, ReadError> {
        let grid = self.how.symmetry.grid;
        let chunk = |cells: &CellRect| {
            let mut reader = old.reader();
            let each = cells.cells().zip(copies.values_in(cells)?).map(|(cell, copy)| {
                let source = grid.lattice_to_cell(
                    self.motions[copy as usize].inverse().apply(grid.cell_to_lattice(cell)),
                );
                value(&mut reader, cell, source.unwrap_or(cell), copy as usize)
            });
            each.collect()
        };
        Plane::build(old.size(), old.edge(), |_| None, chunk)
    }

    /// The mean of the heights of those whose claims are near the best, so that a seam is no cliff.
    fn blended_height(&self, heights: &mut Reader, cell: Cell, sea: u32) -> Result<u32, ReadError> {
        let best = self.best(cell);
        let (own, mut sum, mut total) = (heights.get(best.cell)?, 0, 0);
        for source in self.all(cell).filter(|source| best.claim - source.claim < BLEND) {
            let weight = 1 + (64.0 * (BLEND - best.claim + source.claim)) as u32;
            (sum, total) = (sum + weight * heights.get(source.cell)?.max(sea), total + weight);
        }
        Ok(if own < sea { own } else { (sum + total / 2) / total.max(1) })
    }

    /// The cells that lack a partner, with a ragged edge.
    fn outside(&self) -> CellSet {
        let symmetry = &self.how.symmetry;
        let mut outside = symmetry.unpartnered();
        if outside.len() * 100 <= LEAST_FILLED * symmetry.grid.size.cells() {
            return CellSet::default();
        }
        for least in [-0.5, -0.2, 0.0, 0.2] {
            let ring = outside.grown(symmetry.grid).difference(&outside);
            outside =
                outside.union(&ring.cells().filter(|&cell| self.wave(cell) > least).collect());
        }
        symmetry.completed(&outside).difference(&symmetry.completed(&self.pinned))
    }
}

impl Draft {
    /// Returns how many of the kept part's entities had no room for all their copies, and are left out.
    pub fn make_symmetric(
        &mut self,
        how: &Symmetrising,
        ids: &mut IdSource,
    ) -> Result<u64, EditError> {
        let Symmetry { grid, pattern, .. } = how.symmetry;
        self.ensure_owners(pattern.copies());
        let (old, catalog) = (self.map().clone(), self.world.catalog.clone());
        let planes = Vec::from_iter(old.planes(&catalog).filter(|&id| !old.plane(id).is_blank()));
        self.check_planes(planes.iter().copied())?;
        let sorts = SORTS.into_iter().filter(|&sort| old.entities.count(sort) > 0);
        sorts
            .clone()
            .find_map(|sort| self.rules().refuse_named_layer(LayerId::Entities(sort)))
            .map_or(Ok::<_, Refusal>(()), Err)?;

        let extent = [grid.size.width(), grid.size.height()].map(|side| side as f32);
        let across = (extent[0] * extent[1]).sqrt();
        let mut sources = Sources {
            how,
            motions: [&[Motion::NONE], &how.symmetry.motions[..]].concat(),
            noise: Noise::new(how.seed, extent, (across / 5.0).max(6.0), 4, 0.55),
            sway: f64::from(0.22 * across).max(7.0),
            pinned: CellSet::default(),
        };
        let rules = Placement { catalog: &catalog, map: &old };
        let is_kept = |own: &&Entity| sources.best(own.position.cell).cell == own.position.cell;
        let mut kept =
            Vec::from_iter(sorts.clone().flat_map(|sort| old.entities.all(sort)).filter(is_kept));
        kept.sort_by_key(|own| (own.sort(), own.unit().map(|unit| unit.order), own.id));
        sources.pinned =
            CellSet::from_iter(kept.iter().flat_map(|own| rules.cells_of(own))).grown(grid);
        let owner_of = |catalog: &Catalog, copy: usize, owner| {
            copy.checked_sub(1)
                .map_or(owner, |partner| catalog.partner_owner(pattern, partner, owner))
        };

        let copies =
            Plane::from_fn(grid.size, old.chunk_edge(), |cell| sources.best(cell).copy as u32)?;
        let mut regions = BTreeMap::<Code, Vec<CellSet>>::new();
        for &id in &planes {
            Progress::announce(catalog.plane_name(id));
            let new = sources.rebuilt(old.plane(id), &copies, |reader, cell, source, copy| {
                match (id, reader.get(source)?) {
                    (PlaneId::Height, _) => {
                        sources.blended_height(reader, cell, old.relief.sea_level.into())
                    }
                    (PlaneId::Tiles(_), gid @ 1..) => {
                        Ok(turned_tile(Gid(gid), sources.motions[copy].turn, grid.projection).0)
                    }
                    // A cell on a mirror is two players' alike.
                    (PlaneId::Territory, 1..)
                        if sources.all(cell).filter(|own| own.cell == source).count() > 1 =>
                    {
                        Ok(0)
                    }
                    (PlaneId::Territory, owner @ 1..) => {
                        Ok(owner_of(&catalog, copy, Code(owner)).0)
                    }
                    (_, value) => Ok(value),
                }
            })?;
            let PlaneId::Region(region) = id else {
                self.map_mut().set_plane(id, new);
                continue;
            };
            let cells = new.matching(&old.all_cells(), |has| has > 0)?;
            for copy in 0..sources.motions.len() {
                let own = copies.matching(&cells, |own| own as usize == copy)?;
                let partner = self.partner_region(
                    region,
                    &|catalog, owner| owner_of(catalog, copy, owner),
                    !own.is_empty(),
                )?;
                regions.entry(partner.unwrap_or(region)).or_default().push(own);
            }
            self.map_mut().paint(id, &old.all_cells(), Paint::Set(0))?;
        }
        for (region, cells) in regions
            .iter()
            .flat_map(|(region, parts)| parts.iter().map(move |cells| (region, cells)))
        {
            self.map_mut().paint(PlaneId::Region(*region), cells, Paint::Set(1))?;
        }
        let outside = sources.outside();
        for id in Vec::from_iter(self.map().planes(self.catalog()))
            .into_iter()
            .filter(|id| !outside.is_empty() && *id != PlaneId::Ramp)
        {
            let value = match id {
                PlaneId::Terrain => how.fill.0,
                PlaneId::Height if catalog.is_water(how.fill) => {
                    old.relief.sea_level.saturating_sub(2).into()
                }
                PlaneId::Height => continue,
                _ => 0,
            };
            self.map_mut().paint(id, &outside, Paint::Set(value))?;
        }

        let map = self.map_mut();
        for entity in sorts.flat_map(|sort| old.entities.all(sort)) {
            map.entities.remove(entity.id);
        }
        let mut left_out = 0;
        for entity in kept {
            let is_a_start =
                entity.thing(&catalog).is_some_and(|kind| kind.role == crate::world::Role::Start);
            let owner =
                entity.owner.or_else(|| catalog.owners.codes().next().filter(|_| is_a_start));
            let copies = sources.motions.iter().enumerate().map(|(copy, &motion)| {
                Some(Entity {
                    owner: owner.map(|own| owner_of(&catalog, copy, own)),
                    ..moved(entity, motion, &catalog, &old)?
                })
            });
            left_out += u64::from(!place_all(copies.collect(), map, &catalog, ids)?);
        }
        self.add_optional_fields();
        Ok(left_out)
    }
}

/// `None` if it would leave the map.
fn moved(entity: &Entity, motion: Motion, catalog: &Catalog, map: &Map) -> Option<Entity> {
    let (grid, side) = (map.grid(), entity.footprint(catalog));
    entity.moved(|cell| {
        grid.lattice_to_cell(grid.projection.topology().moved_anchor(
            motion,
            grid.cell_to_lattice(cell),
            side,
        ))
    })
}

/// Places all the copies of an entity or none, and returns which. One that is its own partner is placed once.
fn place_all(
    copies: Option<Vec<Entity>>,
    map: &mut Map,
    catalog: &Catalog,
    ids: &mut IdSource,
) -> Result<bool, ReadError> {
    let (Some(copies), before) = (copies, map.entities.clone()) else { return Ok(false) };
    let place_of = |own: &Entity| (own.position, own.barrier().map(|barrier| barrier.to));
    for (index, copy) in copies.iter().enumerate() {
        if copies[..index].iter().any(|other| place_of(other) == place_of(copy)) {
            continue;
        }
        let is_shared = copies[index + 1..]
            .iter()
            .any(|other| place_of(other) == place_of(copy) && other.owner != copy.owner);
        let id = if index == 0 { copy.id } else { map.entities.unused_id(ids) };
        if map
            .place(
                catalog,
                Entity { id, owner: copy.owner.filter(|_| !is_shared), ..copy.clone() },
            )?
            .is_some()
        {
            map.entities = before;
            return Ok(false);
        }
    }
    Ok(true)
}
