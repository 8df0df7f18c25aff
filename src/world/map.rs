//! One map: its grid, its planes and its entities.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use strum::{Display, EnumString, VariantArray};

use super::Relief;
use super::property::property_bytes;
use super::{
    ArtSource, Catalog, CellConflict, Code, Entities, LayerId, Layers, PlaneId, Properties, Sort,
    Tiling,
};
use crate::grid::{Cell, CellRect, CellSet, Grid, Projection, Size, Wrap};
use crate::storage::{ChunkEdge, Paint, Plane, ReadError};

/// When a second unit may stand on a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Stacking {
    #[default]
    Freely,
    Never,
    /// Only inside a structure that garrisons.
    Garrison,
}

/// What a map is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum MapType {
    /// Every cell has terrain.
    #[default]
    Painted,
    /// Some cells hold a room, and the rest hold nothing.
    Rooms,
}

/// Tells a map from the others while the program runs, whatever is done to it. It is not saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MapKey(u64);

impl MapKey {
    pub(crate) fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// What makes a map a stamp of its world's library.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StampEntry {
    /// Those of one name are variants of one stamp.
    pub name: String,
    /// Its chance among its variants.
    pub weight: u32,
    /// The key from 1 to 9 that takes it up.
    pub key: Option<u8>,
}

/// Where a map lies among the others, as in a Tiled world.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WorldPlace {
    /// Of the top left corner of its picture, in the map's pixels.
    pub at: [i32; 2],
    /// The Tiled map that it was read from.
    pub file: Option<ArtSource>,
}

/// One map of a world: its grid, its layers, its planes and its entities.
#[derive(Clone, Debug)]
pub struct Map {
    pub key: MapKey,
    /// Links and rooms refer to it by this, so change it with [`super::World::rename_map`].
    pub name: String,
    pub map_type: MapType,
    pub projection: Projection,
    pub wrap: Wrap,
    pub stacking: Stacking,
    pub relief: Relief,
    pub entities: Entities,
    pub class: String,
    pub stamp: Option<StampEntry>,
    pub place: Option<WorldPlace>,
    pub properties: Properties,
    /// A picture to trace.
    pub underlay: Option<ArtSource>,
    /// If it has tiles or objects, or came from Tiled.
    pub tiling: Option<Arc<Tiling>>,
    /// Only those that it uses. See [`Self::layers_in_use`].
    pub layers: Layers,
    /// The cells that a merge has left for the designer to decide.
    pub conflicts: Arc<Vec<CellConflict>>,
    /// Stands in for each plane that has never been painted, and fixes the size of all.
    blank: Plane,
    pub(super) planes: BTreeMap<PlaneId, Plane>,
}

impl Map {
    /// A map with nothing on it.
    pub fn new(name: impl Into<String>, grid: Grid, edge: ChunkEdge) -> Self {
        Self {
            key: MapKey::fresh(),
            name: name.into(),
            map_type: MapType::default(),
            projection: grid.projection,
            wrap: grid.wrap,
            stacking: Stacking::default(),
            relief: Relief::default(),
            entities: Entities::default(),
            class: String::new(),
            stamp: None,
            place: None,
            properties: Properties::new(),
            underlay: None,
            tiling: None,
            layers: Layers::default(),
            conflicts: Arc::default(),
            blank: Plane::filled(grid.size, edge, 0),
            planes: BTreeMap::new(),
        }
    }

    /// The same map in all but its grid, with no cells and no entities yet.
    pub(crate) fn emptied(&self, grid: Grid) -> Self {
        Self {
            key: self.key,
            map_type: self.map_type,
            stacking: self.stacking,
            relief: self.relief,
            class: self.class.clone(),
            stamp: self.stamp.clone(),
            place: self.place.clone(),
            properties: self.properties.clone(),
            underlay: self.underlay.clone(),
            tiling: self.tiling.clone(),
            layers: self.layers.clone(),
            ..Self::new(&self.name, grid, self.chunk_edge())
        }
    }

    /// Like [`Self::emptied`], with what `carry` makes of each plane. It is given the value for new cells,
    /// which for the terrain is `fill`.
    pub(crate) fn regridded(
        &self,
        catalog: &Catalog,
        grid: Grid,
        fill: Code,
        carry: impl Fn(&Plane, u32) -> Result<Plane, ReadError>,
    ) -> Result<Self, ReadError> {
        let mut made = self.emptied(grid);
        for id in self.planes(catalog) {
            let fill = if id == PlaneId::Terrain { fill.0 } else { 0 };
            made.set_plane(id, catalog.working_on(id, || carry(self.plane(id), fill))?);
        }
        Ok(made)
    }

    /// Whether its type is [`MapType::Rooms`].
    pub fn is_of_rooms(&self) -> bool {
        self.map_type == MapType::Rooms
    }

    /// How many cells have values.
    pub fn painted_cells(&self) -> u64 {
        if self.is_of_rooms() { 0 } else { self.size().cells() }
    }

    pub(crate) fn has_layers_like(&self, other: &Self) -> bool {
        (&self.layers, &self.tiling) == (&other.layers, &other.tiling)
    }

    /// A map that has none gets an empty one.
    pub fn tiling_mut(&mut self) -> &mut Tiling {
        Arc::make_mut(self.tiling.get_or_insert_with(|| Tiling::usual(self.projection).into()))
    }

    /// The catalog's planes, and then its tile layers.
    pub fn planes(&self, catalog: &Catalog) -> impl Iterator<Item = PlaneId> {
        catalog.planes().chain(self.tile_planes())
    }

    /// One of the projections to choose from, with the stagger and the proportions that this map came with.
    pub(crate) fn own_kind_of(&self, projection: Projection) -> Projection {
        let mut known = std::iter::once(self.projection)
            .chain(self.tiling.as_ref().map(|tiling| tiling.made_for));
        known.find(|own| own.family() == projection).unwrap_or(projection)
    }

    pub(crate) fn stretch(&self, shown: Projection) -> f64 {
        self.tiling.as_ref().map_or(1.0, |tiling| tiling.stretch(shown))
    }

    /// The zoom at which its own art is shown pixel for pixel.
    pub fn actual_zoom(&self) -> f64 {
        self.tiling.as_ref().map_or(1.0, |tiling| 1.0 / tiling.scale()[0])
    }

    /// True if it has nothing but what Tiled has too.
    pub fn has_only_tiles(&self, catalog: &Catalog) -> bool {
        self.tiling.is_some()
            && !self.has_relief()
            && self.entities.total() == self.entities.count(Sort::Objects)
            && catalog.planes().all(|id| self.plane(id).is_blank())
    }

    /// True if its ground is tiles, whatever stands on that.
    pub(crate) fn is_of_tiles(&self) -> bool {
        self.tiling.is_some() && !self.layers.has(super::LayerId::TERRAIN)
    }

    /// As a set, for the calls that take one.
    pub fn all_cells(&self) -> CellSet {
        self.size().rect().into()
    }

    /// In cells.
    pub fn size(&self) -> Size {
        self.blank.size()
    }

    /// The side of the chunks that its planes are stored in.
    pub fn chunk_edge(&self) -> ChunkEdge {
        self.blank.edge()
    }

    /// Its size, projection and wrap together.
    pub fn grid(&self) -> Grid {
        Grid { size: self.size(), projection: self.projection, wrap: self.wrap }
    }

    /// One that has never been painted holds 0 all over.
    pub fn plane(&self, id: PlaneId) -> &Plane {
        self.planes.get(&id).unwrap_or(&self.blank)
    }

    /// # Panics
    /// If the plane was made for another size or chunk edge.
    pub fn set_plane(&mut self, id: PlaneId, plane: Plane) {
        assert_eq!((plane.size(), plane.edge()), (self.size(), self.chunk_edge()));
        self.planes.insert(id, plane);
    }

    pub(crate) fn plane_mut(&mut self, id: PlaneId) -> &mut Plane {
        self.planes.entry(id).or_insert_with(|| self.blank.clone())
    }

    /// Forgets a plane whose kind has left the catalog, or whose layer has gone.
    pub(crate) fn remove_plane(&mut self, id: PlaneId) {
        self.planes.remove(&id);
        self.layers.remove(LayerId::Plane(id));
        Arc::make_mut(&mut self.conflicts).retain(|conflict| conflict.plane != id);
    }

    pub(super) fn rename_planes(&mut self, new: impl Fn(PlaneId) -> PlaneId) {
        let planes = std::mem::take(&mut self.planes).into_iter();
        self.planes = planes.map(|(id, plane)| (new(id), plane)).collect();
        for conflict in Arc::make_mut(&mut self.conflicts) {
            conflict.plane = new(conflict.plane);
        }
    }

    /// Changes the values of cells, whatever the layer's locks.
    pub fn paint(&mut self, id: PlaneId, cells: &CellSet, paint: Paint) -> Result<(), ReadError> {
        self.plane_mut(id).paint(cells, paint)
    }

    /// A code of the catalog's terrains, or [`Code::NONE`].
    pub fn terrain(&self, cell: Cell) -> Result<Code, ReadError> {
        self.plane(PlaneId::Terrain).get(cell).map(Code)
    }

    /// Of a raw material on a cell.
    pub fn amount(&self, material: Code, cell: Cell) -> Result<u32, ReadError> {
        self.plane(PlaneId::Material(material)).get(cell)
    }

    /// Reads every plane into new chunks of this size.
    pub fn rechunk(&mut self, edge: ChunkEdge) -> Result<(), ReadError> {
        self.planes = self
            .planes
            .iter()
            .map(|(&id, plane)| Ok((id, plane.rebuilt(edge)?)))
            .collect::<Result<_, _>>()?;
        self.blank = Plane::filled(self.size(), edge, 0);
        Ok(())
    }

    /// Rectangles that cover each cell whose values differ from `older`'s, and the anchor of each
    /// entity that does.
    pub fn changes_since(&self, older: &Self) -> Vec<CellRect> {
        let dropped = older.planes.keys().filter(|id| !self.planes.contains_key(id));
        let planes = self.planes.keys().chain(dropped);
        let entities =
            self.entities.not_in(&older.entities).chain(older.entities.not_in(&self.entities));
        planes
            .flat_map(|&id| self.plane(id).changes_since(older.plane(id)))
            .chain(entities.map(|entity| CellRect::of(entity.position.cell)))
            .collect()
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || (&self.name, self.grid(), self.stacking, &self.properties)
                == (&other.name, other.grid(), other.stacking, &other.properties)
                && (self.key, &self.underlay, self.relief)
                    == (other.key, &other.underlay, other.relief)
                && (&self.class, &self.stamp, &self.place)
                    == (&other.class, &other.stamp, &other.place)
                && self.conflicts == other.conflicts
                && self.has_layers_like(other)
                && self.changes_since(other).is_empty()
    }

    /// Heap bytes that would be freed if this map went and `other` stayed.
    pub fn bytes_not_in(&self, other: Option<&Self>) -> u64 {
        let planes = self
            .planes
            .iter()
            .map(|(&id, plane)| plane.bytes_not_in(other.map(|map| map.plane(id))));
        planes.sum::<u64>()
            + tree_bytes(&self.planes)
            + self.layers.bytes_not_in(other.map(|map| &map.layers))
            + property_bytes(&self.properties)
            + self.name.capacity() as u64
            + self.entities.bytes_not_in(other.map(|map| &map.entities))
    }
}

/// A `BTreeMap` has nodes of eleven entries. Past one, they hold about seven each, and have a parent.
fn tree_bytes<K, V>(tree: &BTreeMap<K, V>) -> u64 {
    let nodes = if tree.len() > 11 { tree.len() / 7 + 2 } else { tree.len().min(1) };
    (nodes * (11 * (size_of::<K>() + size_of::<V>()) + 16)) as u64
}
