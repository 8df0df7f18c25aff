//! What stands on the land: each player's start, city and territory, and a landmark in the middle.

use super::Layout;
use crate::analysis::NearestOwners;
use crate::grid::{Lattice, LatticePoint};
use crate::storage::ReadError;
use crate::world::{Body, Code, Entity, EntityId, Kind, Map, PlaneId, StructureKind};

/// How far each city's territory grows.
const TERRITORY: u32 = 7;
/// Within this of a start, there are so many cells for each material to be found in.
const HOME_RADIUS: f32 = 4.6;
const LEAST_SUITED: usize = 4;

/// A structure that is to be placed.
struct Building {
    kind: Code,
    anchor: usize,
    owner: Option<Code>,
}

impl<'a> Layout<'a> {
    /// `None` unless all of it is on open ground that has no route.
    fn footprint(&self, anchor: Lattice, side: u32) -> Option<Vec<usize>> {
        let dense = &self.basis.dense;
        let is_free = |&cell: &usize| {
            self.is_open(cell)
                && !self.has_road[cell]
                && !self.has_river[cell]
                && !self.starts.contains(&cell)
        };
        dense
            .grid
            .footprint(anchor, side)
            .map(|cell| cell.map(|cell| dense.index(cell)).filter(is_free))
            .collect()
    }

    /// Clears woods and swamps for a structure, so that it can stand and be seen.
    fn clear(&mut self, kind: &StructureKind, cells: &[usize], is_kept: &mut [bool]) {
        let (catalog, dense) = (self.basis.catalog, &self.basis.dense);
        let suits = |code: &Code| {
            let is_open = self.basis.movement.ground_cost(catalog, *code, false).is_some();
            is_open
                && kind.stands_on(*code)
                && catalog.terrains.by_code(*code).is_some_and(|own| !own.blocks_sight)
        };
        let near = dense
            .disc(cells[0], 6.0)
            .filter(|(cell, _)| self.levels[*cell] == crate::world::Level::Lowland)
            .map(|(cell, _)| self.terrain[cell]);
        let ground =
            near.chain([catalog.mildest_terrain()]).chain(catalog.terrains.codes()).find(suits);
        for &cell in cells {
            if let Some(ground) = ground.filter(|_| !suits(&self.terrain[cell])) {
                dense.set(&mut self.terrain, cell, ground);
            }
            dense.set(is_kept, cell, true);
        }
    }

    /// The largest kind of city whose footprint is the same however it is turned.
    fn city_kind(&self) -> Option<&'a Kind<StructureKind>> {
        let cities = self
            .basis
            .catalog
            .structures
            .iter()
            .filter(|kind| kind.city && matches!(kind.footprint, 1 | 3));
        cities.max_by_key(|kind| kind.footprint)
    }

    /// The middle of each city, in the order of the starts. `None` if one has no room.
    fn found_cities(&mut self, kind: &StructureKind, is_kept: &mut [bool]) -> Option<Vec<usize>> {
        let (dense, mut middles) = (&self.basis.dense, Vec::new());
        let to_middle = dense.topology.to_footprint_middle(kind.footprint);
        for start in self.own_starts() {
            let site = |cell| {
                self.footprint(
                    dense.grid.cell_to_lattice(dense.cell(cell)) - to_middle,
                    kind.footprint,
                )
            };
            let is_apart =
                |cell| dense.orbit(cell).skip(1).all(|other| dense.distance(cell, other) > 4.5);
            let scored = dense.disc(start, 4.3).filter(|&(cell, _)| is_apart(cell)).filter_map(
                |(cell, distance)| {
                    let heights =
                        Vec::from_iter(site(cell)?.into_iter().map(|own| self.heights[own]));
                    let unevenness = heights.iter().max()? - heights.iter().min()?;
                    Some((
                        cell,
                        distance + f32::from(unevenness) - 0.2 * dense.distance(cell, self.hub),
                    ))
                },
            );
            let middle = scored.min_by(|a, b| a.1.total_cmp(&b.1))?.0;
            let cells = site(middle)?;
            self.clear(kind, &[&cells[..], &[start]].concat(), is_kept);
            middles.extend(dense.orbit(middle));
        }
        Some(middles)
    }

    /// The largest structure that is no city and holds no garrison, if it is its own partner.
    fn landmark(&mut self, is_kept: &mut [bool]) -> Option<Building> {
        let (dense, catalog) = (&self.basis.dense, self.basis.catalog);
        let places = Vec::from_iter(
            dense.orbit(self.hub).map(|cell| dense.grid.cell_to_lattice(dense.cell(cell)).centre()),
        );
        let mean = |along: fn(&LatticePoint) -> f64| {
            places.iter().map(along).sum::<f64>() / places.len() as f64
        };
        let centre = LatticePoint { u: mean(|at| at.u), v: mean(|at| at.v) };
        let kinds = catalog
            .structures
            .iter()
            .filter(|kind| !kind.city && !kind.garrison && kind.footprint <= 3);
        let sites = kinds.filter_map(|kind| {
            let anchor = dense.grid.projection.anchor_near(centre, kind.footprint);
            let cells = self.footprint(anchor, kind.footprint)?;
            cells
                .iter()
                .all(|&cell| !is_kept[cell] && dense.orbit(cell).all(|own| cells.contains(&own)))
                .then_some((kind, anchor, cells))
        });
        // One that stands anywhere is a monument, and not a farm or a mine.
        let (kind, anchor, cells) = sites.max_by_key(|(kind, ..)| {
            (kind.allowed_terrain.as_ref().map_or(usize::MAX, Vec::len), kind.footprint)
        })?;
        self.clear(kind, &cells, is_kept);
        Some(Building {
            kind: kind.code,
            anchor: dense.index(dense.grid.lattice_to_cell(anchor)?),
            owner: None,
        })
    }

    /// Gives a start a patch of terrain for each material that it has none near for.
    fn plant_round(&mut self, start: usize, is_kept: &mut [bool]) {
        let basis = self.basis;
        let (dense, catalog) = (&basis.dense, basis.catalog);
        for material in catalog.materials.iter().filter(|_| basis.recipe.richness > 0) {
            let [warmth, moisture] = basis.waves.climates[start];
            let misfit = |code: &Code| {
                let habitat = catalog.terrains.by_code(*code).and_then(|kind| kind.habitat);
                habitat.map_or(u32::MAX, |own| {
                    (3.0 * (f32::from(own.warmth) - warmth).abs()
                        + (f32::from(own.moisture) - moisture).abs()) as u32
                })
            };
            let passable = material
                .found_in
                .iter()
                .copied()
                .filter(|&code| basis.movement.ground_cost(catalog, code, false).is_some());
            let Some(terrain) = passable.min_by_key(misfit) else { continue };
            let is_free = |cell: usize| {
                self.is_open(cell)
                    && !is_kept[cell]
                    && !self.has_road[cell]
                    && !self.has_river[cell]
            };
            let near = Vec::from_iter(
                dense
                    .disc(start, HOME_RADIUS)
                    .filter(|&(cell, distance)| distance > 1.5 && is_free(cell)),
            );
            let scored = Vec::from_iter(near.iter().map(|&(cell, distance)| {
                let patch =
                    || dense.disc(cell, 1.5).map(|(own, _)| own).filter(|&own| is_free(own));
                let suited =
                    patch().filter(|&own| material.found_in.contains(&self.terrain[own])).count();
                (
                    cell,
                    distance - 0.5 * patch().count() as f32 - 0.4 * suited.min(LEAST_SUITED) as f32,
                )
            }));
            let Some(middle) = self.random.best(scored.into_iter(), 1.0) else { continue };
            let patch = Vec::from_iter(dense.disc(middle, 1.9).filter(|&(cell, distance)| {
                self.is_open(cell)
                    && !is_kept[cell]
                    && distance <= 1.0 + 0.9 * basis.waves.grain[cell]
            }));
            for (cell, _) in patch {
                if !material.found_in.contains(&self.terrain[cell]) {
                    dense.set(&mut self.terrain, cell, terrain);
                }
                dense.set(is_kept, cell, true);
            }
        }
    }

    /// `None` if something has no room.
    pub(super) fn settle(&mut self, blank: &Map, start: Code) -> Result<Option<Map>, ReadError> {
        let (dense, catalog) = (&self.basis.dense, self.basis.catalog);
        let (mut is_kept, mut buildings) = (vec![false; dense.all().len()], Vec::new());
        let owners = Vec::from_iter(catalog.owners.codes());
        if let Some(kind) = self.city_kind() {
            let Some(middles) = self.found_cities(kind, &mut is_kept) else { return Ok(None) };
            for (middle, &owner) in middles.into_iter().zip(&owners) {
                let anchor = dense.grid.cell_to_lattice(dense.cell(middle))
                    - dense.topology.to_footprint_middle(kind.footprint);
                let Some(anchor) = dense.grid.lattice_to_cell(anchor) else { return Ok(None) };
                buildings.push(Building {
                    kind: kind.code,
                    anchor: dense.index(anchor),
                    owner: Some(owner),
                });
            }
        }
        buildings.extend(self.landmark(&mut is_kept));
        for start in self.own_starts() {
            self.plant_round(start, &mut is_kept);
        }
        let mut map = self.to_map(blank)?;
        if map.has_relief() {
            let site = |own: &Building| {
                Vec::from_iter(
                    dense
                        .grid
                        .footprint(
                            dense.grid.cell_to_lattice(dense.cell(own.anchor)),
                            catalog.footprint(own.kind),
                        )
                        .flatten(),
                )
            };
            map.level_ground(catalog, &Vec::from_iter(buildings.iter().map(site)))?;
        }
        let starts = self
            .starts
            .iter()
            .zip(owners)
            .map(|(&cell, owner)| (cell, Body::Thing { height: None }, start, Some(owner)));
        let structures =
            buildings.into_iter().map(|own| (own.anchor, Body::Structure, own.kind, own.owner));
        for (cell, body, kind, owner) in starts.chain(structures) {
            if map
                .place(
                    catalog,
                    Entity::new(
                        EntityId(self.random.number()),
                        dense.cell(cell),
                        body,
                        kind,
                        owner,
                    ),
                )?
                .is_some()
            {
                return Ok(None);
            }
        }
        if self.city_kind().is_some() {
            let (nearest, unused) = (
                NearestOwners::grown(catalog, &map, TERRITORY)?,
                map.plane(PlaneId::Territory).clone(),
            );
            map.plane_mut(PlaneId::Territory).paint_from(
                &nearest.cells(),
                &unused,
                |_, cell, _| Ok(nearest.owner(cell).0),
            )?;
        }
        Ok(Some(map))
    }
}
