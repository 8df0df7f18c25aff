//! Changes to a world's tilesets, and to a map's objects.

use std::sync::Arc;

use super::{Draft, EditError};
use crate::grid::CellShape;
use crate::world::{
    ArtSource, Entity, EntityId, Gid, IdSource, Image, MAX_TILE_SIDE, Object, Refusal, Slicing,
    Sort, Tileset, TilesetId, Tiling,
};

impl Draft {
    /// Cuts a picture of this size into tiles for all of the world's maps, and returns the first on this one.
    pub fn add_tileset(
        &mut self,
        name: &str,
        (source, size): (&ArtSource, [u32; 2]),
        slicing: Slicing,
        ids: &mut IdSource,
    ) -> Result<Gid, EditError> {
        let (id, sheet) = (TilesetId(ids.next_id().0), Some(Image::new(source.clone(), size)));
        let id = self
            .world
            .add_tileset(Tileset { id, name: name.into(), sheet, slicing, ..Tileset::default() })
            .id;
        self.use_tileset(id, ids)
    }

    /// Numbers one of the world's tilesets on this map, and returns its first tile. A map's first tileset
    /// sets the size of its cells, by its tiles' width.
    pub fn use_tileset(&mut self, id: TilesetId, ids: &mut IdSource) -> Result<Gid, EditError> {
        let tileset = self.world.tileset(id).cloned();
        let tileset = tileset.ok_or_else(|| Refusal::Invalid("That tileset is gone".into()))?;
        if self.map().tile_layers().next().is_none() {
            self.add_tile_layer(ids)?;
        }
        let has_objects = self.map().entities.count(Sort::Objects) > 0;
        let tiling = self.map_mut().tiling_mut();
        if !has_objects
            && tiling.tilesets.is_empty()
            && tiling.tile_size == Tiling::usual(tiling.made_for).tile_size
        {
            let width = tileset.slicing.tile[0].clamp(1, MAX_TILE_SIDE);
            let height = match tiling.made_for.cell_shape() {
                CellShape::Square => width,
                CellShape::Diamond => width.div_ceil(2),
            };
            tiling.tile_size = [width, height];
        }
        let lowest = tileset.lowest_tile();
        Ok(Gid(self.map_mut().list_tileset(tileset)?? + lowest))
    }

    /// Takes a tileset off this map, with its tiles. The others keep their numbers.
    pub fn unlist_tileset(&mut self, id: TilesetId) -> Result<(), EditError> {
        let map = self.map_mut();
        if let Some((tiling, index)) =
            map.tiling.clone().and_then(|own| Some((own.clone(), own.position_of(id)?)))
        {
            let is_of_it = |gid| tiling.find_tile(Gid(gid)).is_some_and(|(set, _)| set == index);
            map.map_tiles(|gid| if is_of_it(gid) { 0 } else { gid })?;
            map.tiling_mut().tilesets.remove(index);
        }
        self.world.forget_tileset(id);
        Ok(())
    }

    /// Answers for a sheet whose width has changed: each tile keeps its picture, or else its number.
    pub fn settle_sheet(&mut self, id: TilesetId, keeps_pictures: bool) -> Result<(), EditError> {
        let Some(tileset) = self.world.tileset(id).cloned() else { return Ok(()) };
        match tileset.sheet.as_ref().and_then(|sheet| sheet.size).filter(|_| keeps_pictures) {
            Some(size) if self.world.resize_sheet(id, size)? => {}
            Some(_) => {
                return Err(
                    Refusal::Invalid("The sheet has lost columns that are in use".into()).into()
                );
            }
            None => self.world.set_tileset(Arc::new(Tileset {
                former_columns: None,
                ..Tileset::clone(&tileset)
            })),
        }
        Ok(())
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
        let entity = Entity { position: tiling.put(object, at, map.size()), ..entity };
        map.make_room_for(&entity);
        map.entities.insert(entity);
    }

    /// If the object has it from its template, it first gets all of the template as its own.
    pub fn remove_object_property(&mut self, id: EntityId, name: &str) -> Result<(), EditError> {
        let map = self.map();
        let Some(instance) =
            map.entities.get(id).and_then(|entity| map.tiling.as_ref()?.instance(entity))
        else {
            return Ok(());
        };
        let own = instance.entity;
        let is_inherited =
            instance.template.is_some_and(|template| template.properties.contains_key(name));
        let mut entity = if is_inherited && !own.properties.contains_key(name) {
            instance.detached()
        } else {
            own.clone()
        };
        if entity.properties.remove(name).is_none() {
            return Err(Refusal::Invalid(format!("“{name}” belongs to the object's tile")).into());
        }
        if entity.object() != own.object() {
            self.remark = Some("The object no longer follows its template".into());
        }
        self.map_mut().entities.insert(entity);
        Ok(())
    }
}
