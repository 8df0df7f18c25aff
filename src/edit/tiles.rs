//! Changes to a map's tile layers, tilesets and objects.

use super::{Draft, EditError};
use crate::art::Slicing;
use crate::grid::CellShape;
use crate::world::{
    ArtSource, Code, Element, Entity, EntityId, Field, FieldSource, Gid, LayerSort,
    MAX_TILE_LAYERS, MAX_TILE_SIDE, Map, Object, PlaneId, Refusal, Sort, Tileset, Tiling,
};

impl Map {
    pub(super) fn add_layer(&mut self, sort: LayerSort, name: &str) -> Result<Code, Refusal> {
        let tiling = self.tiling_mut();
        (tiling.layers.len() < MAX_TILE_LAYERS && tiling.layer(tiling.unused_layer_id()).is_none())
            .then(|| tiling.add_layer(sort, name))
            .ok_or(Refusal::TilingFull)
    }

    /// Returns the number of its first tile.
    pub(super) fn add_tileset(&mut self, set: &Tileset) -> Result<u32, EditError> {
        let largest = self.largest_tile()?;
        let first = Some(self.tiling_mut().unused_gid(largest))
            .filter(|first| first.saturating_add(set.span()) <= Gid::MAX_NUMBER)
            .ok_or(Refusal::TilingFull)?;
        self.tiling_mut().tilesets.push(Tileset { first, ..set.clone() });
        Ok(first)
    }
}

impl Draft {
    pub fn add_tile_layer(&mut self) -> Result<Code, EditError> {
        let known = Vec::from_iter(self.map().tile_layers().map(|layer| layer.id));
        let id = self.map_mut().add_layer(LayerSort::Tiles, "Tiles")?;
        self.add_fields_for_tile_layers(&known);
        Ok(id)
    }

    /// Gives each of the map's tile layers but the `known` ones a field in the game's cell, as a new kind gets.
    pub(super) fn add_fields_for_tile_layers(&mut self, known: &[Code]) {
        let layers = self.map().tile_layers().filter(|layer| !known.contains(&layer.id));
        let fields = layers.map(|layer| Field {
            name: layer.name().to_lowercase(),
            ..Field::for_plane(self.catalog(), PlaneId::Tiles(layer.id))
        });
        for field in Vec::from_iter(fields) {
            // A layer of another map may have the same id.
            if let Some(fields) = self.world.game_memory_mut().fields_mut()
                && fields.iter().all(|own| own.source != field.source)
            {
                fields.push(field);
            }
        }
    }

    /// With all that is in it.
    pub fn delete_layer(&mut self, id: Code) {
        let map = self.map_mut();
        let tiling = map.tiling_mut();
        let Some(at) = tiling.layers.iter().position(|layer| layer.id == id) else { return };
        // Tiled never uses an id twice.
        tiling.head.set("nextlayerid", tiling.unused_layer_id().0);
        let gone = Vec::from_iter(tiling.layers.drain(tiling.branch(at)).map(|layer| layer.id));
        gone.iter().for_each(|&id| map.remove_plane(PlaneId::Tiles(id)));
        let objects = map
            .entities
            .all(Sort::Objects)
            .filter(|entity| entity.object().is_some_and(|object| gone.contains(&object.layer)));
        Vec::from_iter(objects.map(|entity| entity.id))
            .into_iter()
            .for_each(|id| _ = map.entities.remove(id));
        let is_in_use =
            |id| self.world.maps().flat_map(Map::tile_layers).any(|layer| layer.id == id);
        let unused = Vec::from_iter(gone.into_iter().filter(|&id| !is_in_use(id)));
        if let Some(fields) = self.world.game_memory_mut().fields_mut() {
            fields.retain(|field| {
                !matches!(field.source, FieldSource::Plane(PlaneId::Tiles(id)) if unused.contains(&id))
            });
        }
    }

    /// Cuts a picture of this size into tiles, and returns the first. A map's first tileset sets the size
    /// of its cells, by its tiles' width.
    pub fn add_tileset(
        &mut self,
        name: &str,
        (source, size): (&ArtSource, [u32; 2]),
        slicing: Slicing,
    ) -> Result<Gid, EditError> {
        let (Slicing { tile: [width, height], margin, spacing }, [columns, rows]) =
            (slicing, slicing.counts(size));
        let image = Element::new("image")
            .with("source", source)
            .with("width", size[0])
            .with("height", size[1]);
        let element = Element::new("tileset")
            .with("name", name)
            .with("tilewidth", width)
            .with("tileheight", height)
            .with("margin", margin)
            .with("spacing", spacing);
        let element = element
            .with("tilecount", columns * rows)
            .with("columns", columns)
            .holding([image])
            .into();

        let map = self.map_mut();
        let is_first =
            map.entities.count(Sort::Objects) == 0 && map.tiling_mut().tilesets.is_empty();
        let tiling = map.tiling_mut();
        if is_first && tiling.tile_size == Tiling::usual(tiling.made_for).tile_size {
            let width = width.min(MAX_TILE_SIDE);
            tiling.tile_size = [
                width,
                if tiling.made_for.cell_shape() == CellShape::Square {
                    width
                } else {
                    width.div_ceil(2)
                },
            ];
        }
        if map.tile_layers().next().is_none() {
            self.add_tile_layer()?;
        }
        self.map_mut().add_tileset(&Tileset { first: 0, is_borrowed: false, element }).map(Gid)
    }

    /// `change` is given the object with its coordinates in Tiled's units.
    pub fn change_object(&mut self, id: EntityId, change: impl FnOnce(&mut Object, &mut [f64; 2])) {
        let map = self.map_mut();
        let (Some(mut entity), Some(tiling)) = (map.entities.get(id).cloned(), map.tiling.clone())
        else {
            return;
        };
        let cell = entity.position.cell;
        let Some(object) = entity.object_mut() else { return };
        let mut at = tiling.coordinates(tiling.made_for, cell, object);
        change(object, &mut at);
        let position = tiling.put(object, at, map.size());
        map.make_room_for(object);
        map.entities.insert(Entity { position, ..entity });
    }
}
