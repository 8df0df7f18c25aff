//! The model: a catalog of kinds, maps made of planes and entities, and the rules of placement.

mod art_ref;
mod auto_tile_set;
mod auto_tiling;
mod bearing;
mod block;
mod catalog;
mod classes;
mod colour;
mod conflict;
mod entities;
mod entity;
mod extra;
mod files;
mod game_memory;
mod gid;
mod image;
mod kinds;
mod layer;
mod layers;
mod map;
mod map_layers;
mod movement;
mod numbering;
mod object;
mod object_geometry;
mod owners;
mod passages;
mod pixels;
mod plane_roles;
mod property;
mod references;
mod relief;
mod room;
mod rules;
mod scale;
mod slicing;
mod sorts;
mod tile_rule;
mod tileset;
mod tilesets;
mod tiling;

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use art_ref::{Art, ArtRef, ArtSource};
pub use auto_tile_set::{
    AutoTileSet, AutoTileTarget, AutoTileTerrain, AutoTileUsage, Matching, RimLabel,
    Transformations,
};
pub use bearing::{Bearing, ExitMask};
pub use catalog::{
    Catalog, CellField, FieldValues, Habitat, Level, List, MAX_CHOICES, MAX_FOOTPRINT, Material,
    Owner, Region, Role, Route, RouteStyle, StructureKind, Terrain, ThingKind, UnitKind,
};
pub use classes::{Class, CustomTypes, Enum, Member, PropertyOrigin, ResolvedProperty};
pub use colour::{Colour, Rgb};
pub use conflict::{Branch, CellConflict, ValueConflict};
pub use entities::{Entities, MAX_ENTITIES};
pub use entity::{Entity, EntityId, IdSource, Position};
pub use extra::Extra;
pub use files::{FileUse, FileVisitor, NamesFiles};
pub use game_memory::{
    CellLayout, Field, FieldSource, FieldWidth, GameMemory, LayoutChoice, Packing, PointerWidth,
    References,
};
pub use gid::Gid;
pub use image::{Image, ImageSource};
pub(crate) use kinds::unused_name;
pub use kinds::{AnyKinds, Code, Kind, Kinds, suggestion};
pub use layer::{BlendMode, Layer, LayerId, LayerState};
pub use layers::{LayerLook, LayerPlace, Layers, MAX_DEPTH, MAX_LAYERS};
pub use map::{Map, MapKey, MapType, Stacking, StampEntry, WorldPlace};
pub use movement::{Cost, Medium, Movement};
pub use object::{
    HorizontalAlignment, Instance, LooseObject, Object, ObjectData, Shape, Text, VerticalAlignment,
};
pub(crate) use object_geometry::bounds;
#[cfg(feature = "editing")]
pub(crate) use object_geometry::rotated;
pub use passages::{Barrier, BarrierKind, Destination, Door, Link, Slope};
pub use plane_roles::PlaneId;
pub(crate) use plane_roles::{PlaneCount, PlaneRole};
pub use property::{Choice, ClassValue, Custom, EnumValue, Properties, Property};
pub use references::{Spot, map_named_by};
pub use relief::{Elevation, Elevations, MAX_HEIGHT, Relief, Top};
pub use room::{Container, Exit, Interior, Lighting, Room};
pub use rules::{Placement, Refusal};
pub use scale::Scale;
pub use slicing::Slicing;
pub use sorts::{Body, Sort, Unit};
pub use tile_rule::{
    BarrierMark, Condition, HeightMark, MAX_RULE_RADIUS, MAX_RULES, Patches, RuleOffset, RuleValue,
    TileRef, TileRule,
};
pub use tileset::{Anchor, AnimationFrame, Tile, Tileset, TilesetId};
pub use tilesets::Tilesets;
pub use tiling::{MAX_TILE_SIDE, MapTileset, RenderOrder, Tiling};

use crate::storage::{ReadError, Source, arc_bytes};

/// The most maps that a world holds.
pub const MAX_MAPS: usize = 65_535;

/// Everything that one file holds. Cloning is cheap, and the clone is a snapshot.
#[derive(Clone, Debug)]
pub struct World {
    pub catalog: Arc<Catalog>,
    pub game_memory: Arc<GameMemory>,
    /// The file or server that its chunks are still read from, if any.
    pub source: Option<Arc<Source>>,
    /// What a merge has left for the designer to decide, beside the cells of each map.
    pub conflicts: Arc<Vec<ValueConflict>>,
    tilesets: Arc<Tilesets>,
    /// Never empty.
    maps: Vec<Arc<Map>>,
}

impl World {
    /// It has the tilesets that the map lists.
    pub fn new(catalog: Arc<Catalog>, game_memory: GameMemory, first_map: Map) -> Self {
        Self::with_tilesets(catalog, game_memory, Tilesets::default(), first_map)
    }

    pub(crate) fn with_tilesets(
        catalog: Arc<Catalog>,
        game_memory: GameMemory,
        tilesets: Tilesets,
        first_map: Map,
    ) -> Self {
        let mut world = Self {
            catalog,
            game_memory: Arc::new(game_memory),
            source: None,
            conflicts: Arc::default(),
            tilesets: Arc::new(tilesets),
            maps: Vec::new(),
        };
        world.add_map(first_map);
        world
    }

    /// The maps that are not stored stamps, with their indices.
    pub fn levels(&self) -> impl Iterator<Item = (usize, &Map)> + Clone {
        self.maps().enumerate().filter(|(_, map)| map.stamp.is_none())
    }

    /// Whether more than one of its maps is not a stored stamp.
    pub fn has_several_levels(&self) -> bool {
        self.levels().nth(1).is_some()
    }

    /// The maps that are stored stamps, with their indices.
    pub fn stamps(&self) -> impl Iterator<Item = (usize, &Map, &StampEntry)> {
        self.maps().enumerate().filter_map(|(index, map)| Some((index, map, map.stamp.as_ref()?)))
    }

    /// A world with the same catalog, and just these maps with their tilesets. `None` if there are none.
    pub(crate) fn with_only<'a>(&self, mut maps: impl Iterator<Item = &'a Map>) -> Option<Self> {
        let mut world =
            Self::new(self.catalog.clone(), (*self.game_memory).clone(), maps.next()?.clone());
        for map in maps {
            world.add_map(map.clone());
        }
        Some(world)
    }

    /// Returns its index.
    pub fn add_map(&mut self, mut map: Map) -> usize {
        if map.tiling.is_some() {
            Arc::make_mut(&mut self.tilesets).link(&mut map);
        }
        map.layers = map.layers_in_use(&self.catalog);
        self.maps.push(Arc::new(map));
        self.maps.len() - 1
    }

    /// Gives each map that is not one of `before`'s a layer for all that it holds.
    pub(crate) fn add_missing_layers(&mut self, before: &Self) {
        for (index, map) in self.maps.iter_mut().enumerate() {
            if before.maps.get(index).is_none_or(|old| !Arc::ptr_eq(old, map)) {
                let layers = map.layers_in_use(&self.catalog);
                if layers != map.layers {
                    Arc::make_mut(map).layers = layers;
                }
            }
        }
    }

    /// Does nothing about what refers to it.
    ///
    /// # Panics
    /// If it is the only one.
    pub(crate) fn remove_map(&mut self, index: usize) {
        assert!(self.maps.len() > 1);
        self.maps.remove(index);
        // A world opens at its first map, which must not be a stamp.
        if let Some(first) = self.maps.iter().position(|map| map.stamp.is_none()) {
            self.maps[..=first].rotate_right(1);
        }
    }

    /// `name`, with a number after it if a map has that name.
    pub(crate) fn unused_map_name(&self, name: &str) -> String {
        kinds::unused_name(name, |name| self.find_map(name).is_some())
    }

    /// Like [`Self::unused_map_name`] for copies of many maps, whose names must differ from each
    /// other's too. Returns each copy's name, by its original's.
    pub(crate) fn names_for_copies(&self, originals: &[&Map]) -> FxHashMap<String, String> {
        let mut taken = FxHashSet::from_iter(self.maps().map(|map| kinds::folded(&map.name)));
        let unused = originals.iter().map(|map| {
            let name = kinds::unused_name(&map.name, |name| taken.contains(&kinds::folded(name)));
            taken.insert(kinds::folded(&name));
            (map.name.clone(), name)
        });
        unused.collect()
    }

    /// In their order. There is at least one.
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

    pub(crate) fn maps_mut(&mut self) -> impl Iterator<Item = &mut Map> {
        self.maps.iter_mut().map(Arc::make_mut)
    }

    /// Its clones keep the catalog as it was.
    pub fn catalog_mut(&mut self) -> &mut Catalog {
        Arc::make_mut(&mut self.catalog)
    }

    /// Its clones keep the settings as they were.
    pub fn game_memory_mut(&mut self) -> &mut GameMemory {
        Arc::make_mut(&mut self.game_memory)
    }

    /// Changes where each file that the world refers to is looked for.
    pub fn relocate_art(&mut self, relocate: impl Fn(&mut ArtSource)) {
        self.visit_files(&mut |file, _| relocate(file));
    }

    /// Every picture, tileset, template and other file that it needs.
    pub(crate) fn referenced_files(&self) -> BTreeSet<ArtSource> {
        let mut files = BTreeSet::new();
        self.clone().visit_files(&mut |file, used| {
            if used == FileUse::Needed {
                files.insert(file.clone());
            }
        });
        files
    }

    /// Has each entity that a map of the same name in `other` has too held only once.
    pub(crate) fn share_entities_with(&mut self, other: &Self) {
        let twins = FxHashMap::from_iter(other.maps().map(|map| (&*map.name, map)));
        for map in self.maps_mut() {
            if let Some(twin) = twins.get(&*map.name) {
                map.entities.share_with(&twin.entities);
            }
        }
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

    pub(crate) fn is_remote(&self) -> bool {
        self.source.as_ref().is_some_and(|source| source.is_remote())
    }

    /// True too if neither has one.
    pub(crate) fn has_the_source_of(&self, other: &Self) -> bool {
        self.source.as_ref().map(Arc::as_ptr) == other.source.as_ref().map(Arc::as_ptr)
    }

    /// Like [`Self::is_same`], at no cost, but false after any change that was made and taken back.
    pub(crate) fn is_a_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.catalog, &other.catalog)
            && Arc::ptr_eq(&self.game_memory, &other.game_memory)
            && Arc::ptr_eq(&self.conflicts, &other.conflicts)
            && Arc::ptr_eq(&self.tilesets, &other.tilesets)
            && self.maps.iter().map(Arc::as_ptr).eq(other.maps.iter().map(Arc::as_ptr))
    }

    /// True if `other` is a snapshot of this world in which nothing has been changed.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.catalog == other.catalog
            && self.game_memory == other.game_memory
            && self.conflicts == other.conflicts
            && (Arc::ptr_eq(&self.tilesets, &other.tilesets) || self.tilesets == other.tilesets)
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

impl NamesFiles for World {
    fn visit_files(&mut self, visit: &mut FileVisitor) {
        self.catalog_mut().visit_files(visit);
        let mut tilesets = Tilesets::default();
        for mut tileset in self.tilesets.iter().map(|tileset| Tileset::clone(tileset)) {
            tileset.visit_files(visit);
            tilesets.set(tileset.into());
        }
        for map in self.maps_mut() {
            map.visit_files(visit);
            tilesets.link(map);
        }
        self.tilesets = tilesets.into();
    }
}

/// Its tilesets are the world's to visit.
impl NamesFiles for Map {
    fn visit_files(&mut self, visit: &mut FileVisitor) {
        self.underlay.visit_files(visit);
        if let Some(file) = self.place.as_mut().and_then(|place| place.file.as_mut()) {
            visit(file, FileUse::Mentioned);
        }
        self.properties.visit_files(visit);
        if let Some(tiling) = &mut self.tiling {
            Arc::make_mut(tiling).visit_files(visit);
        }
        let may_name_one = |layer: &Layer| {
            layer.image.is_some() || !layer.properties.is_empty() || !layer.extra.files().is_empty()
        };
        if self.layers.iter().any(may_name_one) {
            self.layers.edit(|layers| layers.visit_files(visit));
        }
        for id in Vec::from_iter(self.entities.naming_files().map(|entity| entity.id)) {
            self.entities.update(id, |entity| entity.visit_files(visit));
        }
    }
}
