//! What only a few cells have: structures, units, rooms, things, barriers and links.

use std::fmt;
use std::str::FromStr;

use super::property::property_bytes;
use super::{
    Barrier, Body, Catalog, Code, FileVisitor, Link, NamesFiles, Object, Properties, Property,
    Room, Sort, ThingKind, Unit,
};
use crate::grid::{Cell, Grid, Lattice};
use crate::storage::arc_bytes;

/// Tells an entity from the others of its map. Written as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId(pub u64);

impl fmt::Display for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for EntityId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = u64::from_str_radix(text.trim(), 16);
        number
            .map(Self)
            .map_err(|_| format!("{text:?} is not an id of up to 16 hexadecimal digits"))
    }
}

/// Where new ids come from.
#[derive(Clone, Debug)]
pub struct IdSource(fastrand::Rng);

impl IdSource {
    /// Lower codes are those that Tiled has given.
    pub const LEAST_LAYER_CODE: u32 = 1 << 20;

    /// For editing: two people who add things to copies of a world get different ids.
    pub(crate) fn random() -> Self {
        use std::hash::{BuildHasher, RandomState};
        // Unlike fastrand's own seed, this one comes from the operating system.
        Self::seeded(RandomState::new().hash_one(()))
    }

    /// For work that must give the same world every time.
    pub fn seeded(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// Any of 2⁶⁴, so two sources as good as never give the same.
    pub fn next_id(&mut self) -> EntityId {
        EntityId(self.0.u64(..))
    }

    /// Far above the numbers that a Tiled file gives its layers, and within a C `int`.
    pub(crate) fn next_layer_code(&mut self) -> Code {
        Code(self.0.u32(Self::LEAST_LAYER_CODE..1 << 31))
    }
}

/// For a structure, the cell of its footprint with the least lattice coordinates, or on hexagons its middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub cell: Cell,
    pub floor: i16,
}

impl From<Cell> for Position {
    fn from(cell: Cell) -> Self {
        Self { cell, floor: 0 }
    }
}

/// Such as "(3, 4)" or "(3, 4), floor 1".
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cell.fmt(f)?;
        if self.floor == 0 { Ok(()) } else { write!(f, ", floor {}", self.floor) }
    }
}

/// Something that only a few cells have, of any [`Sort`].
#[derive(Clone, Debug, PartialEq)]
pub struct Entity {
    pub id: EntityId,
    pub position: Position,
    pub body: Body,
    /// A code in the catalog's list for its [`Sort`], or [`Code::NONE`] if there is none.
    pub kind: Code,
    pub owner: Option<Code>,
    /// May be empty.
    pub name: String,
    pub properties: Properties,
}

impl Entity {
    /// With no name and no properties.
    pub fn new(
        id: EntityId,
        position: impl Into<Position>,
        body: Body,
        kind: Code,
        owner: Option<Code>,
    ) -> Self {
        let (position, name, properties) = (position.into(), String::new(), Properties::new());
        Self { id, position, body, kind, owner, name, properties }
    }

    /// Of a sort that has no kinds.
    pub fn plain(id: EntityId, position: impl Into<Position>, body: Body) -> Self {
        Self::new(id, position, body, Code::NONE, None)
    }

    /// Whether its sort is [`Sort::Structures`].
    pub fn is_structure(&self) -> bool {
        matches!(self.body, Body::Structure)
    }

    /// `None` unless it is a unit.
    pub fn unit(&self) -> Option<&Unit> {
        if let Body::Unit(unit) = &self.body { Some(unit) } else { None }
    }

    pub(crate) fn unit_mut(&mut self) -> Option<&mut Unit> {
        if let Body::Unit(unit) = &mut self.body { Some(unit) } else { None }
    }

    /// `None` unless it is a room.
    pub fn room(&self) -> Option<&Room> {
        if let Body::Room(room) = &self.body { Some(room) } else { None }
    }

    /// `None` unless it is a room.
    pub fn room_mut(&mut self) -> Option<&mut Room> {
        if let Body::Room(room) = &mut self.body { Some(room) } else { None }
    }

    /// `None` unless it is a barrier.
    pub fn barrier(&self) -> Option<&Barrier> {
        if let Body::Barrier(barrier) = &self.body { Some(barrier) } else { None }
    }

    pub(crate) fn barrier_mut(&mut self) -> Option<&mut Barrier> {
        if let Body::Barrier(barrier) = &mut self.body { Some(barrier) } else { None }
    }

    /// `None` unless it is a link.
    pub fn link(&self) -> Option<&Link> {
        if let Body::Link(link) = &self.body { Some(link) } else { None }
    }

    /// `None` unless it is a link.
    pub fn link_mut(&mut self) -> Option<&mut Link> {
        if let Body::Link(link) = &mut self.body { Some(link) } else { None }
    }

    /// `None` unless it is an object.
    pub fn object(&self) -> Option<&Object> {
        if let Body::Object(object) = &self.body { Some(object) } else { None }
    }

    pub(crate) fn object_mut(&mut self) -> Option<&mut Object> {
        if let Body::Object(object) = &mut self.body { Some(object) } else { None }
    }

    /// Its kind, if it is a thing.
    pub fn thing<'a>(&self, catalog: &'a Catalog) -> Option<&'a ThingKind> {
        let kind = (self.sort() == Sort::Things).then(|| catalog.things.by_code(self.kind))??;
        Some(&kind.traits)
    }

    /// Every kind of thing that it names: its own, its locks' keys, and its containers' contents.
    pub(crate) fn things_mut(&mut self) -> Vec<&mut Code> {
        (self.sort().description().things_mut)(self)
    }

    /// The name of its kind, or else such as "Wall" or "Room".
    pub fn kind_name<'a>(&self, catalog: &'a Catalog) -> &'a str {
        let sort = self.sort().description();
        sort.list
            .map_or_else(|| (sort.kind_name)(self), |list| catalog.list(list).name_of(self.kind))
    }

    /// Its own name if it has one, and otherwise its kind's.
    pub fn title<'a>(&'a self, catalog: &'a Catalog) -> &'a str {
        if self.name.is_empty() { self.kind_name(catalog) } else { &self.name }
    }

    /// Such as "Paris, City (Blue)".
    pub fn describe(&self, catalog: &Catalog) -> String {
        let name = if self.name.is_empty() { String::new() } else { format!("{}, ", self.name) };
        let owner = self.owner.map(|owner| format!(" ({})", catalog.owners.name_of(owner)));
        match &self.body {
            Body::Room(_) => self.title(catalog).into(),
            Body::Link(link) => format!("{name}{} to {}", self.kind_name(catalog), link.to),
            _ => format!("{name}{}{}", self.kind_name(catalog), owner.unwrap_or_default()),
        }
    }

    /// How many cells across it is.
    pub fn footprint(&self, catalog: &Catalog) -> u32 {
        if self.is_structure() { catalog.footprint(self.kind) } else { 1 }
    }

    /// From its anchor to each cell that it stands on. A barrier stands on both of its cells.
    pub fn steps(&self, catalog: &Catalog, grid: Grid) -> impl Iterator<Item = Lattice> + use<> {
        let across = self.barrier().and_then(|barrier| barrier.side(self.position.cell, grid));
        grid.projection
            .topology()
            .footprint(self.footprint(catalog))
            .chain(across.map(|edge| grid.projection.topology().step_across(edge)))
    }

    /// A copy whose cells have each been moved. `None` if one of them has nowhere to go.
    pub fn moved(&self, moved: impl Fn(Cell) -> Option<Cell>) -> Option<Self> {
        let mut entity = self.clone();
        entity.position.cell = moved(self.position.cell)?;
        if let Some(barrier) = entity.barrier_mut() {
            barrier.to = moved(barrier.to)?;
        }
        Some(entity)
    }

    pub(super) fn names_a_file(&self) -> bool {
        self.properties.values().any(Property::names_a_file)
            || self.object().is_some_and(|object| object.data.names_a_file())
    }

    /// What it takes on the heap, in a store.
    pub fn bytes(&self) -> u64 {
        let body = (self.sort().description().heap_bytes)(self);
        arc_bytes::<Self>()
            + (body + self.name.capacity()) as u64
            + property_bytes(&self.properties)
    }
}

impl NamesFiles for Entity {
    fn visit_files(&mut self, visit: &mut FileVisitor) {
        self.properties.visit_files(visit);
        if let Some(object) = self.object_mut() {
            object.data.visit_files(visit);
        }
    }
}
