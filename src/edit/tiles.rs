//! Changes to a world's tilesets.

use std::sync::Arc;

use super::{Draft, EditError};
use crate::world::{
    ArtSource, Gid, IdSource, Image, MAX_TILE_SIDE, Refusal, Sort, Tile, Tileset, TilesetId, Tiling,
};

impl Draft {
    /// Adds it for all of the world's maps, unless the world has one like it. Returns its first tile on this map.
    pub fn add_tileset(
        &mut self,
        tileset: &Tileset,
        cell: [u32; 2],
        ids: &mut IdSource,
    ) -> Result<Gid, EditError> {
        let id = super::adopt_tiles::own_tileset(
            &mut self.world,
            &Tileset { id: TilesetId(ids.next_id().0), ..tileset.clone() },
        )
        .id;
        let first = self.list_tileset(id, cell[0], ids)?;
        // The world may have had the same sheet without these.
        let known =
            self.world.tileset(id).map(|own| own.auto_tile_sets.clone()).unwrap_or_default();
        if tileset.draws_a_map() && known.iter().all(|set| set.usage.is_none()) {
            self.change_tileset(id, |own| own.auto_tile_sets.clone_from(&tileset.auto_tile_sets))?;
        }
        self.world.add_kinds_drawn_by(tileset)?;
        Ok(first)
    }

    /// Numbers one of the world's tilesets on this map, and returns its first tile.
    pub fn use_tileset(&mut self, id: TilesetId, ids: &mut IdSource) -> Result<Gid, EditError> {
        let user =
            self.world.maps_listing(id).first().and_then(|&map| self.world.map(map).tiling.clone());
        let width = user
            .map(|tiling| tiling.tile_size[0])
            .or(self.world.tileset(id).map(|own| own.slicing.tile[0]));
        self.list_tileset(id, width.unwrap_or_default(), ids)
    }

    /// Changes a tileset for every map. Each cell keeps the number that its tile has in the set.
    pub fn change_tileset(
        &mut self,
        id: TilesetId,
        change: impl FnOnce(&mut Tileset),
    ) -> Result<(), EditError> {
        let Some(mut tileset) = self.world.tileset(id).map(|own| Tileset::clone(own)) else {
            return Ok(());
        };
        change(&mut tileset);
        tileset.id = id;
        if tileset.sheet.is_some()
            && tileset.slicing.tile.iter().any(|side| !(1..=MAX_TILE_SIDE).contains(side))
        {
            return Err(Refusal::Invalid(format!(
                "A tile's width and height must each be from 1 to {MAX_TILE_SIDE}"
            ))
            .into());
        }
        self.world.set_tileset(tileset.into());
        for index in self.world.maps_listing(id) {
            self.world.map_mut(index).make_room_for_tiles()?;
            if self
                .world
                .map(index)
                .tiling
                .as_ref()
                .is_some_and(|tiling| tiling.unused_gid(0) > Gid::MAX_NUMBER)
            {
                return Err(Refusal::TilingFull.into());
            }
        }
        Ok(())
    }

    /// Changes what a tileset says about each of some tiles of this map. `change` is given its number there.
    pub fn change_tiles(
        &mut self,
        gids: &[Gid],
        change: impl Fn(u32, &mut Tile),
    ) -> Result<(), EditError> {
        let Some(tiling) = self.map().tiling.clone() else { return Ok(()) };
        let mut found = Vec::from_iter(gids.iter().filter_map(|&gid| tiling.find_tile(gid)));
        found.sort_unstable();
        found.dedup();
        found.chunk_by(|a, b| a.0 == b.0).try_for_each(|tiles| {
            self.change_tileset(tiling.tilesets[tiles[0].0].tileset.id, |tileset| {
                for &(_, number) in tiles {
                    tileset.change_tile(number, |tile| change(number, tile));
                }
            })
        })
    }

    /// Takes tiles out of their collections. Fails if any is in use.
    pub fn remove_tiles(&mut self, gids: &[Gid]) -> Result<(), EditError> {
        for &gid in gids {
            let uses = super::find_tile(
                &self.world,
                self.focus.map,
                &self.selection,
                gid,
                super::SearchScope::World,
            )?;
            if uses.iter().any(|uses| uses.count() > 0) {
                let name = self
                    .map()
                    .tiling
                    .as_ref()
                    .map(|tiling| tiling.describe(gid))
                    .unwrap_or_default();
                return Err(Refusal::Invalid(format!(
                    "{name} is in use. Replace or erase it first"
                ))
                .into());
            }
        }
        self.change_tiles(gids, |_, tile| *tile = Tile::default())
    }

    /// Gives a tile of a collection another picture. With no `number`, the picture is a new tile.
    pub fn set_tile_picture(
        &mut self,
        id: TilesetId,
        number: Option<u32>,
        image: Image,
    ) -> Result<(), EditError> {
        self.change_tileset(id, |tileset| {
            let size = image.size.unwrap_or_default();
            tileset.slicing.tile = [0, 1].map(|axis| tileset.slicing.tile[axis].max(size[axis]));
            tileset.change_tile(number.unwrap_or(tileset.span()), |tile| tile.image = Some(image));
        })
    }

    /// Points a sheet at another picture. Where that is wide enough, every tile keeps its row and its column.
    pub fn set_sheet(
        &mut self,
        id: TilesetId,
        picture: ArtSource,
        size: [u32; 2],
    ) -> Result<(), EditError> {
        if !self.world.resize_sheet(id, size)? {
            return Err(Refusal::Invalid(
                "That picture has fewer columns of tiles than are in use".into(),
            )
            .into());
        }
        self.change_tileset(id, |tileset| {
            let transparent = tileset.sheet.as_ref().and_then(|old| old.transparent);
            tileset.sheet = Some(Image { transparent, ..Image::new(picture, size) });
        })
    }

    /// Makes a part of a sheet a tile of its own size. As in Tiled, such tiles are a collection, which lies
    /// beside the sheet's tileset. Returns the tile.
    pub fn add_region(
        &mut self,
        sheet: TilesetId,
        part: [u32; 4],
        ids: &mut IdSource,
    ) -> Result<Gid, EditError> {
        let Some((of, image)) =
            self.world.tileset(sheet).and_then(|own| Some((own.clone(), own.sheet.clone()?)))
        else {
            return Ok(Gid::default());
        };
        let id = match self.world.regions_of(&of) {
            Some(regions) => regions.id,
            None => {
                self.world
                    .add_tileset(Tileset {
                        id: TilesetId(ids.next_id().0),
                        name: of.name_of_regions(),
                        ..Tileset::default()
                    })
                    .id
            }
        };
        let number = self.world.tileset(id).map_or(0, |own| own.span());
        self.change_tileset(id, |regions| {
            regions.slicing.tile =
                [0, 1].map(|axis| regions.slicing.tile[axis].max(part[2 + axis]));
            regions
                .tiles
                .insert(number, Tile { image: Some(image), part: Some(part), ..Tile::default() });
        })?;
        let lowest = self.world.tileset(id).map_or(0, |own| own.lowest_tile());
        Ok(Gid(self.use_tileset(id, ids)?.0 - lowest + number))
    }

    /// Takes a tileset out of the world, with its tiles on every map.
    pub fn remove_tileset(&mut self, id: TilesetId) -> Result<(), EditError> {
        let home = self.focus;
        for index in self.world.maps_listing(id) {
            self.focus.map = index;
            self.unlist_tileset(id)?;
        }
        self.focus = home;
        self.world.forget_tileset(id);
        Ok(())
    }

    /// A map's first tileset gives its cells this `width`.
    fn list_tileset(
        &mut self,
        id: TilesetId,
        width: u32,
        ids: &mut IdSource,
    ) -> Result<Gid, EditError> {
        let tileset = self.world.tileset(id).cloned();
        let tileset = tileset.ok_or_else(|| Refusal::Invalid("That tileset is gone".into()))?;
        // Tiles that only draw what is painted need no layer, which would cost the game memory.
        if self.map().tile_layers().next().is_none() && !tileset.draws_a_map() {
            self.add_tile_layer(ids)?;
        }
        let has_objects = self.map().entities.count(Sort::Objects) > 0;
        let tiling = self.map_mut().tiling_mut();
        if !has_objects
            && tiling.tilesets.is_empty()
            && tiling.tile_size == Tiling::usual(tiling.made_for).tile_size
        {
            tiling.tile_size = Tiling::of_width(tiling.made_for, width).tile_size;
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
}
