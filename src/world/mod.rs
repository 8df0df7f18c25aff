//! The model: a catalog of kinds, maps made of planes and entities, and the rules of placement.

mod art_ref;
mod bearing;
mod block;
mod catalog;
mod colour;
mod element;
mod entities;
mod entity;
mod game_memory;
mod kinds;
mod layers;
mod map;
mod object;
mod passages;
mod pixels;
mod property;
mod references;
mod room;
mod rules;
mod tileset;
mod tiling;

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use art_ref::{Art, ArtRef, ArtSource};
pub use bearing::{Bearing, ExitMask};
pub use catalog::{
    Catalog, CellField, FieldValues, Habitat, Level, List, MAX_CHOICES, MAX_FOOTPRINT, Material,
    Owner, Role, Route, Scale, StructureKind, Terrain, ThingKind, UnitKind,
};
pub use colour::Rgb;
pub use element::{Element, file_source};
pub use entities::{Entities, MAX_ENTITIES};
pub use entity::{Body, Entity, EntityId, IdSource, Position, Sort, Unit};
pub use game_memory::{
    CellLayout, Field, FieldSource, FieldWidth, GameMemory, LayoutChoice, Packing, PointerWidth,
    References,
};
pub use kinds::{AnyKinds, Code, Kind, Kinds, suggestion};
pub use layers::{LayerId, LayerState};
pub use map::{Map, MapKey, MapType, PlaneId, Stacking};
pub use object::{Figure, Instance, Object, points};
pub use passages::{Barrier, BarrierKind, Destination, Door, Link, Slope};
pub use property::{Properties, Property};
pub use references::{Spot, map_named_by};
pub use room::{Container, Exit, Interior, Lighting, Room};
pub use rules::{Placement, Refusal};
pub use tileset::{Gid, Tileset};
pub use tiling::{
    LayerSort, MAX_DEPTH, MAX_TILE_LAYERS, MAX_TILE_SIDE, Placed, TileLayer, Tiling, tiled_colour,
};

use crate::storage::{ReadError, Source, arc_bytes};

pub const MAX_MAPS: usize = 65_535;

/// Everything that one file holds. Cloning is cheap, and the clone is a snapshot.
#[derive(Clone, Debug)]
pub struct World {
    pub catalog: Arc<Catalog>,
    pub game_memory: Arc<GameMemory>,
    /// The file or server that its chunks are still read from, if any.
    pub source: Option<Arc<Source>>,
    /// Never empty.
    maps: Vec<Arc<Map>>,
}

impl World {
    pub fn new(catalog: Arc<Catalog>, game_memory: GameMemory, first_map: Map) -> Self {
        Self {
            catalog,
            game_memory: Arc::new(game_memory),
            source: None,
            maps: vec![Arc::new(first_map)],
        }
    }

    /// Returns its index.
    pub fn add_map(&mut self, map: Map) -> usize {
        self.maps.push(Arc::new(map));
        self.maps.len() - 1
    }

    /// Does nothing about what refers to it.
    ///
    /// # Panics
    /// If it is the only one.
    pub fn remove_map(&mut self, index: usize) {
        assert!(self.maps.len() > 1);
        self.maps.remove(index);
    }

    /// `name`, with a number after it if a map has that name.
    pub fn unused_map_name(&self, name: &str) -> String {
        kinds::unused_name(name, |name| self.find_map(name).is_some())
    }

    /// Like [`Self::unused_map_name`] for copies of many maps, whose names must differ from each
    /// other's too. Returns each copy's name, by its original's.
    pub fn names_for_copies(&self, originals: &[&Map]) -> FxHashMap<String, String> {
        let mut taken = FxHashSet::from_iter(self.maps().map(|map| kinds::folded(&map.name)));
        let unused = originals.iter().map(|map| {
            let name = kinds::unused_name(&map.name, |name| taken.contains(&kinds::folded(name)));
            taken.insert(kinds::folded(&name));
            (map.name.clone(), name)
        });
        unused.collect()
    }

    pub fn maps(&self) -> impl ExactSizeIterator<Item = &Map> + Clone {
        self.maps.iter().map(Arc::as_ref)
    }

    /// # Panics
    /// If there is no such map. Map 0 always exists.
    pub fn map(&self, index: usize) -> &Map {
        &self.maps[index]
    }

    /// # Panics
    /// If there is no such map.
    pub fn map_mut(&mut self, index: usize) -> &mut Map {
        Arc::make_mut(&mut self.maps[index])
    }

    pub fn maps_mut(&mut self) -> impl Iterator<Item = &mut Map> {
        self.maps.iter_mut().map(Arc::make_mut)
    }

    pub fn catalog_mut(&mut self) -> &mut Catalog {
        Arc::make_mut(&mut self.catalog)
    }

    pub fn game_memory_mut(&mut self) -> &mut GameMemory {
        Arc::make_mut(&mut self.game_memory)
    }

    /// Changes where each picture that the world refers to is looked for.
    pub fn relocate_art(&mut self, relocate: impl Fn(&mut ArtSource)) {
        self.catalog_mut().art_references_mut().for_each(|art| relocate(&mut art.source));
        let traced = self.maps.iter_mut().filter(|map| map.underlay.is_some());
        traced.filter_map(|map| Arc::make_mut(map).underlay.as_mut()).for_each(&relocate);
        let tiled = self.maps.iter_mut().filter(|map| map.tiling.is_some());
        tiled
            .filter_map(|map| Arc::make_mut(map).tiling.as_mut())
            .for_each(|tiling| Arc::make_mut(tiling).relocate(&relocate));
        self.revise(
            Sort::Objects,
            |entity| entity.object().is_some_and(|object| object.element.names_a_file()),
            |entity| {
                entity
                    .object_mut()
                    .into_iter()
                    .for_each(|object| object.element.relocate(&relocate));
                true
            },
        );
    }

    /// Every picture, tileset, template and other file that it refers to.
    pub fn referenced_files(&self) -> BTreeSet<ArtSource> {
        let mut catalog = Catalog::clone(&self.catalog);
        let mut files =
            BTreeSet::from_iter(catalog.art_references_mut().map(|art| art.source.clone()));
        files.extend(self.maps().filter_map(|map| map.underlay.clone()));
        for tiling in self.maps().filter_map(|map| map.tiling.as_deref()) {
            files.extend(tiling.templates.keys().map(|path| file_source(path)));
            let layers = tiling.layers.iter().map(|layer| &layer.element);
            let tilesets = tiling.tilesets.iter().map(|set| &*set.element);
            for element in
                layers.chain(tilesets).chain(tiling.templates.values()).chain([&tiling.head])
            {
                element.list_files(&mut files);
            }
        }
        for object in self.all(Sort::Objects).filter_map(|(_, entity)| entity.object()) {
            object.element.list_files(&mut files);
        }
        files
    }

    /// The index of the map with this name, in any letter case.
    pub fn find_map(&self, name: &str) -> Option<usize> {
        kinds::position_by_name(self.maps().map(|map| map.name.as_str()), name)
    }

    /// Reads, and so checks, every chunk that is still in a file, and lets go of the file.
    pub fn load_all(&mut self) -> Result<(), ReadError> {
        self.check()?;
        for map in self.maps_mut() {
            map.rechunk(map.chunk_edge())?;
        }
        self.source = None;
        Ok(())
    }

    /// Reads every chunk, and fails at the first that is damaged.
    pub fn check(&self) -> Result<(), ReadError> {
        self.maps().try_for_each(|map| {
            map.planes(&self.catalog)
                .try_for_each(|id| self.catalog.working_on(id, || map.plane(id).check()))
        })
    }

    /// Of all its maps together.
    pub fn painted_cells(&self) -> u64 {
        self.maps().map(Map::painted_cells).sum()
    }

    pub fn is_remote(&self) -> bool {
        self.source.as_ref().is_some_and(|source| source.is_remote())
    }

    /// True too if neither has one.
    pub fn has_the_source_of(&self, other: &Self) -> bool {
        self.source.as_ref().map(Arc::as_ptr) == other.source.as_ref().map(Arc::as_ptr)
    }

    /// Like [`Self::is_same`], at no cost, but false after any change that was made and taken back.
    pub fn is_a_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.catalog, &other.catalog)
            && Arc::ptr_eq(&self.game_memory, &other.game_memory)
            && self.maps.iter().map(Arc::as_ptr).eq(other.maps.iter().map(Arc::as_ptr))
    }

    /// True if `other` is a snapshot of this world in which nothing has been changed.
    pub fn is_same(&self, other: &Self) -> bool {
        self.catalog == other.catalog
            && self.game_memory == other.game_memory
            && self.maps.len() == other.maps.len()
            && self.maps().zip(other.maps()).all(|(a, b)| a.is_same(b))
    }

    /// Heap bytes of maps that would be freed if this world went and `other` stayed.
    pub fn bytes_not_in(&self, other: Option<&Self>) -> u64 {
        let twins = FxHashMap::from_iter(
            other.iter().flat_map(|other| &other.maps).map(|map| (map.key, map)),
        );
        let maps = self.maps.iter().map(|map| match twins.get(&map.key).copied() {
            Some(twin) if Arc::ptr_eq(map, twin) => 0,
            twin => arc_bytes::<Map>() + map.bytes_not_in(twin.map(Arc::as_ref)),
        });
        size_of_val(self.maps.as_slice()) as u64 + maps.sum::<u64>()
    }
}
