//! What stands on a cell, and whether something more may be put there.

use super::Elevations;
use super::{Catalog, Code, Entity, EntityId, LayerId, LayerState, Map, Position, Sort, Stacking};
use crate::grid::{Cell, CellRect, CellSet, Lattice, UnwrappedRect};
use crate::storage::{ReadError, Reader};

/// Why something may not be put, or painted, somewhere.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("{0} sticks out of the map")]
    OffMap(String),
    #[error("{0} overlaps {1}")]
    Overlap(String, String),
    #[error("{0} cannot stand on {1}")]
    ForbiddenTerrain(String, String),
    #[error("{0} needs level ground")]
    Slope(String),
    #[error("{0} stands under water")]
    UnderWater(String),
    #[error("Units never stack on this map")]
    NeverStack,
    #[error("Units stack only inside a structure that garrisons")]
    NoGarrison,
    #[error("A map holds at most 1,000,000 structures, units and other things")]
    MapFull,
    #[error("A world holds at most 65,535 maps")]
    WorldFull,
    #[error("The catalog has no room for another kind")]
    CatalogFull,
    #[error("{0} is not in a room")]
    NoRoom(String),
    #[error("A room takes what is in it along, so tick {0} too")]
    Unticked(String),
    #[error("{0} has no free side for another exit")]
    NoFreeSide(String),
    #[error("A map holds at most 4,096 tile layers, and 268,435,455 tiles in its tilesets")]
    TilingFull,
    #[error("{0}")]
    Invalid(String),
    #[error("A link cannot lead to its own cell")]
    LinkToItself,
    #[error("Barriers stand on edges, so paint them in the map's own projection")]
    OtherEdges,
    #[error("The {0} layer is locked")]
    Locked(String),
    #[error("The {0} layer is hidden")]
    Hidden(String),
    #[error("A map of this type has no {0} layer")]
    NoSuchLayer(String),
    #[error("Outside the selection. Esc selects nothing.")]
    OutsideSelection,
}

/// The rules of one map under one catalog.
#[derive(Clone, Copy)]
pub struct Placement<'a> {
    pub catalog: &'a Catalog,
    pub map: &'a Map,
}

impl<'a> Placement<'a> {
    /// The structures whose footprints meet the one of this side at `anchor`.
    fn structures_meeting(
        self,
        anchor: Lattice,
        side: u32,
        floor: i16,
    ) -> impl Iterator<Item = &'a Entity> {
        let grid = self.map.grid();
        let (topology, largest) = (grid.projection.topology(), self.catalog.largest_footprint());
        let start = topology.footprint_start(side) - topology.footprint_start(largest);
        let steps = start + 1 - i64::from(largest)..start + i64::from(side);
        let offsets =
            steps.clone().flat_map(move |v| steps.clone().map(move |u| Lattice::new(u, v)));
        offsets.flat_map(move |offset| {
            let cell = grid.lattice_to_cell(anchor + offset);
            let anchored = cell.into_iter().flat_map(move |cell| {
                self.map.entities.up_to(Position { cell, floor }, Sort::Structures)
            });
            anchored.filter(move |entity| {
                let mut covered = topology.footprint(entity.footprint(self.catalog));
                covered.any(|step| topology.outside_footprint(side, offset + step) <= 0)
            })
        })
    }

    /// The structure that covers a place, with any part of its footprint.
    pub fn structure_at(self, position: Position) -> Option<&'a Entity> {
        self.structures_meeting(self.map.grid().cell_to_lattice(position.cell), 1, position.floor)
            .next()
    }

    /// The stack at a place, from the bottom.
    pub fn units_at(self, position: Position) -> impl Iterator<Item = &'a Entity> {
        self.map.entities.at(position).filter(|entity| entity.sort() == Sort::Units)
    }

    /// The barrier between two cells, whichever way it faces.
    pub fn barrier_between(self, a: Cell, b: Cell) -> Option<&'a Entity> {
        [(a, b), (b, a)].into_iter().find_map(|(from, to)| {
            self.map
                .entities
                .at(from.into())
                .find(|entity| entity.barrier().is_some_and(|barrier| barrier.to == to))
        })
    }

    /// The cells that an entity stands on.
    pub fn cells_of(self, entity: &Entity) -> impl Iterator<Item = Cell> + use<> {
        let grid = self.map.grid();
        let anchor = grid.cell_to_lattice(entity.position.cell);
        entity.steps(self.catalog, grid).filter_map(move |step| grid.lattice_to_cell(anchor + step))
    }

    /// Rectangles that hold the anchor of everything that stands on any of `cells`.
    pub(crate) fn anchors_near(self, cells: &CellSet) -> Vec<CellRect> {
        let (grid, reach) = (self.map.grid(), 2 * i64::from(self.catalog.largest_footprint()));
        let widened = |range: std::ops::Range<i64>| range.start - reach..range.end + reach;
        let near = grid
            .bounds_of(cells)
            .map(|bounds| UnwrappedRect { x: widened(bounds.x), y: widened(bounds.y) });
        near.iter().flat_map(|near| grid.copies(near)).map(|(seen, _)| seen).collect()
    }

    /// What stands on any of `cells` of a floor, row by row and each stack from the bottom.
    pub fn standing_on(self, cells: &CellSet, floor: i16) -> Vec<&'a Entity> {
        let mut found: Vec<_> = self
            .anchors_near(cells)
            .into_iter()
            .flat_map(|near| self.map.entities.within(near))
            .filter(|entity| entity.position.floor == floor)
            .filter(|entity| self.cells_of(entity).any(|cell| cells.contains(cell)))
            .collect();
        found.sort_by_key(|entity| {
            let Cell { x, y } = entity.position.cell;
            (y, x, entity.sort(), entity.unit().map(|unit| unit.order), entity.id)
        });
        // Copies of a small map overlap.
        found.dedup_by_key(|entity| entity.id);
        found
    }

    pub(crate) fn refuse_layer(self, layer: LayerId) -> Option<Refusal> {
        let (state, name) =
            (self.map.layer(layer), || self.map.layer_name(layer, self.catalog).into());
        match state {
            _ if !self.map.allows(layer) => Some(Refusal::NoSuchLayer(name())),
            LayerState { locked: true, .. } => Some(Refusal::Locked(name())),
            LayerState { hidden, .. } => hidden.then(|| Refusal::Hidden(name())),
        }
    }

    /// Like [`Self::refuse_layer`], for one that the designer has chosen by name, and so may be hidden.
    pub(crate) fn refuse_named_layer(self, layer: LayerId) -> Option<Refusal> {
        let exists = layer.code().is_none() || self.map.layers.has(layer);
        self.refuse_layer(layer).filter(|refusal| !exists || !matches!(refusal, Refusal::Hidden(_)))
    }

    /// Why a structure may not be anchored at `position`. `placed` is the structure itself, if it is
    /// on the map already.
    pub(crate) fn refuse_structure(
        self,
        kind: Code,
        position: Position,
        placed: Option<EntityId>,
    ) -> Result<Option<Refusal>, ReadError> {
        let anchor = self.map.grid().cell_to_lattice(position.cell);
        let met = self.structures_meeting(anchor, self.catalog.footprint(kind), position.floor);
        self.refuse_space(kind, position, placed, met).map_or_else(
            || self.refuse_ground(kind, position, placed, &mut self.map.elevations(self.catalog)),
            |refusal| Ok(Some(refusal)),
        )
    }

    fn title(self, kind: Code, placed: Option<EntityId>) -> String {
        let own = placed.and_then(|id| self.map.entities.get(id));
        own.map_or(self.catalog.structures.name_of(kind), |own| own.title(self.catalog)).into()
    }

    /// The part of [`Self::refuse_structure`] that reads no cell. `met` are the structures that it meets.
    pub fn refuse_space(
        self,
        kind: Code,
        position: Position,
        placed: Option<EntityId>,
        mut met: impl Iterator<Item = &'a Entity>,
    ) -> Option<Refusal> {
        let (grid, title) = (self.map.grid(), || self.title(kind, placed));
        let cells: Option<Vec<Cell>> = grid
            .footprint(grid.cell_to_lattice(position.cell), self.catalog.footprint(kind))
            .collect();
        let Some(cells) = cells.filter(|_| grid.size.contains(position.cell)) else {
            return Some(Refusal::OffMap(title()));
        };
        if (1..cells.len()).any(|at| cells[..at].contains(&cells[at])) {
            return Some(Refusal::Overlap(title(), "itself round the wrap".into()));
        }
        met.find(|other| Some(other.id) != placed)
            .map(|other| Refusal::Overlap(title(), other.title(self.catalog).into()))
    }

    /// The rest of [`Self::refuse_structure`].
    pub(crate) fn refuse_ground(
        self,
        kind: Code,
        position: Position,
        placed: Option<EntityId>,
        elevations: &mut Elevations,
    ) -> Result<Option<Refusal>, ReadError> {
        let refusal = self.refuse_terrain(kind, position, placed, elevations.terrain())?;
        if refusal.is_some() || !self.map.has_relief() {
            return Ok(refusal);
        }
        let grid = self.map.grid();
        let cells = || {
            grid.footprint(grid.cell_to_lattice(position.cell), self.catalog.footprint(kind))
                .flatten()
        };
        for cell in cells() {
            if elevations.is_flooded(cell)? {
                return Ok(Some(Refusal::UnderWater(self.title(kind, placed))));
            }
        }
        Ok((!elevations.are_level(cells())?).then(|| Refusal::Slope(self.title(kind, placed))))
    }

    fn refuse_terrain(
        self,
        kind: Code,
        position: Position,
        placed: Option<EntityId>,
        terrain: &mut Reader,
    ) -> Result<Option<Refusal>, ReadError> {
        let Some(traits) =
            self.catalog.structures.by_code(kind).filter(|kind| kind.allowed_terrain.is_some())
        else {
            return Ok(None);
        };
        let grid = self.map.grid();
        for cell in grid.footprint(grid.cell_to_lattice(position.cell), traits.footprint).flatten()
        {
            let terrain = Code(terrain.get(cell)?);
            if !traits.stands_on(terrain) {
                let ground = if terrain == Code::NONE {
                    "an empty cell"
                } else {
                    self.catalog.terrains.name_of(terrain)
                };
                return Ok(Some(Refusal::ForbiddenTerrain(
                    self.title(kind, placed),
                    ground.into(),
                )));
            }
        }
        Ok(None)
    }

    /// Why a place may not hold more than one unit.
    pub(crate) fn refuse_stack(self, position: Position) -> Option<Refusal> {
        match self.map.stacking {
            Stacking::Freely => None,
            Stacking::Never => Some(Refusal::NeverStack),
            Stacking::Garrison => {
                let kind = self
                    .structure_at(position)
                    .and_then(|held| self.catalog.structures.by_code(held.kind));
                kind.is_none_or(|kind| !kind.garrison).then_some(Refusal::NoGarrison)
            }
        }
    }

    /// A cell holds one room and one link at most, and on a room map nothing is outside a room.
    pub fn refuse_company(self, entity: &Entity) -> Option<Refusal> {
        let (sort, title) = (entity.sort(), |entity: &Entity| entity.title(self.catalog).into());
        let first = |sort| self.map.entities.first_at(entity.position, sort);
        match sort {
            _ if self.map.is_of_rooms() && sort != Sort::Rooms && first(Sort::Rooms).is_none() => {
                Some(Refusal::NoRoom(title(entity)))
            }
            _ if sort.description().is_one_to_a_cell => first(sort)
                .filter(|first| first.id != entity.id)
                .map(|first| Refusal::Overlap(title(entity), title(first))),
            _ => None,
        }
    }

    /// Why one more unit may not be put at a place.
    pub(crate) fn refuse_unit(self, position: Position) -> Option<Refusal> {
        self.units_at(position).next().and_then(|_| self.refuse_stack(position))
    }
}

impl Map {
    /// Puts an entity on the map, unless that would break a rule of its sort.
    pub fn place(
        &mut self,
        catalog: &Catalog,
        mut entity: Entity,
    ) -> Result<Option<Refusal>, ReadError> {
        let refusal = self.admit(catalog, &mut entity)?;
        if refusal.is_none() {
            self.entities.insert(entity);
        }
        Ok(refusal)
    }

    /// All of [`Self::place`] but putting it there.
    pub(crate) fn admit(
        &mut self,
        catalog: &Catalog,
        entity: &mut Entity,
    ) -> Result<Option<Refusal>, ReadError> {
        if self.entities.is_full() {
            return Ok(Some(Refusal::MapFull));
        }
        (entity.sort().description().admit)(self, catalog, entity)
    }
}
