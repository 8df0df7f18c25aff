//! Changing the numbers of a map's tiles, while each cell keeps its picture.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Gid, Map, MapTileset, Refusal, Shape, Sort, Tileset, TilesetId, World};
use crate::grid::CellRect;
use crate::storage::{Plane, ReadError};

impl Map {
    /// Those of objects and templates.
    fn tiles_of_objects(&self) -> impl Iterator<Item = Gid> {
        let objects = self.entities.all(Sort::Objects).filter_map(|entity| entity.object());
        let templates = self.tiling.iter().flat_map(|tiling| tiling.templates.values());
        let data = objects.map(|object| &object.data).chain(templates.map(|object| &object.data));
        data.filter_map(|data| data.tile())
    }

    /// The number of every tile that it uses. It reads all its tile layers.
    pub(crate) fn used_tiles(&self) -> Result<BTreeSet<u32>, ReadError> {
        let mut used = BTreeSet::from_iter(self.tiles_of_objects().map(Gid::number));
        for plane in self.tile_planes().map(|id| self.plane(id)).filter(|plane| !plane.is_blank()) {
            used.extend(plane.tally(&self.all_cells())?.into_keys().map(|gid| Gid(gid).number()));
        }
        used.remove(&0);
        Ok(used)
    }

    /// The largest number of any tile that it uses, which may be of a tileset that is missing.
    pub(crate) fn largest_tile(&self) -> Result<u32, ReadError> {
        let mut gids = Vec::from_iter(self.tiles_of_objects());
        for plane in self.tile_planes().map(|id| self.plane(id)) {
            // Flips hide the largest number.
            match plane.statistics().max {
                plain @ ..=Gid::MAX_NUMBER => gids.push(Gid(plain)),
                _ => gids.extend(plane.tally(&self.all_cells())?.into_keys().map(Gid)),
            }
        }
        Ok(gids.into_iter().map(Gid::number).max().unwrap_or(0))
    }

    /// Lists one of the world's tilesets after the others. Returns the number of its first tile.
    pub(crate) fn list_tileset(
        &mut self,
        tileset: Arc<Tileset>,
    ) -> Result<Result<u32, Refusal>, ReadError> {
        let largest = self.largest_tile()?;
        let tiling = self.tiling_mut();
        if let Some(listed) = tiling.position_of(tileset.id) {
            tiling.tilesets[listed].is_borrowed = false;
            return Ok(Ok(tiling.tilesets[listed].first));
        }
        let first = tiling.unused_gid(largest);
        if first.saturating_add(tileset.span()) > Gid::MAX_NUMBER {
            return Ok(Err(Refusal::TilingFull));
        }
        tiling.tilesets.push(MapTileset { first, is_borrowed: false, tileset });
        Ok(Ok(first))
    }

    /// Replaces the number of each tile in its cells, objects and templates. 0 removes it from cells.
    pub(crate) fn map_tiles(&mut self, new: impl Fn(u32) -> u32 + Sync) -> Result<(), ReadError> {
        let changed = |gid: Gid| match (gid.number() > 0).then(|| new(gid.number())) {
            None => gid,
            Some(0) => Gid(0),
            Some(number) => gid.renumbered(number.min(Gid::MAX_NUMBER)),
        };
        for id in Vec::from_iter(self.tile_planes()) {
            let old = self.plane(id);
            let uniform = |cells: &CellRect| Some(changed(Gid(old.uniform_over(cells)?)).0);
            let values = |cells: &CellRect| {
                Ok(old.values_in(cells)?.into_iter().map(|gid| changed(Gid(gid)).0).collect())
            };
            let plane = Plane::build(old.size(), old.edge(), uniform, values)?;
            self.set_plane(id, plane);
        }
        let objects = self.entities.all(Sort::Objects).filter_map(|entity| {
            let gid = entity.object()?.data.tile()?;
            (changed(gid) != gid).then_some((entity.id, changed(gid)))
        });
        let shape = |gid: Gid| (gid.0 != 0).then_some(Shape::Tile(gid));
        for (id, gid) in Vec::from_iter(objects) {
            self.entities.update(id, |entity| {
                if let Some(object) = entity.object_mut() {
                    object.data.shape = shape(gid);
                }
            });
        }
        for template in self.tiling_mut().templates.values_mut() {
            if let Some(gid) = template.data.tile() {
                template.data.shape = shape(changed(gid));
            }
        }
        for conflict in Arc::make_mut(&mut self.conflicts) {
            conflict.map_tiles(changed);
        }
        Ok(())
    }

    /// Takes another list of tilesets, which must have each of its own. `number` gives a tile's new
    /// number within its set.
    pub(crate) fn renumber(
        &mut self,
        tilesets: Vec<MapTileset>,
        number: impl Fn(TilesetId, u32) -> u32 + Sync,
    ) -> Result<(), ReadError> {
        let Some(old) = self.tiling.clone() else { return Ok(()) };
        let firsts = Vec::from_iter(old.tilesets.iter().map(|set| {
            let twin = tilesets.iter().find(|twin| twin.tileset.id == set.tileset.id);
            twin.map_or(set.first, |twin| twin.first)
        }));
        let new = |gid| match old.find_tile(Gid(gid)) {
            Some((set, own)) => {
                firsts[set].saturating_add(number(old.tilesets[set].tileset.id, own))
            }
            None => gid,
        };
        let stays = |(set, first): (&MapTileset, &u32)| {
            let last = set.tileset.span().saturating_sub(1);
            set.first == *first && number(set.tileset.id, last) == last
        };
        // Reading every cell of a vast map takes a while.
        if !old.tilesets.iter().zip(&firsts).all(stays) {
            self.map_tiles(new)?;
        }
        self.tiling_mut().tilesets = tilesets;
        Ok(())
    }

    /// Moves on each tileset that the one before has grown into.
    pub(crate) fn make_room_for_tiles(&mut self) -> Result<(), ReadError> {
        let Some(tiling) = &self.tiling else { return Ok(()) };
        let spaced = spaced(tiling.tilesets.clone());
        if spaced == tiling.tilesets { Ok(()) } else { self.renumber(spaced, |_, own| own) }
    }
}

/// With each first number past the tiles before it.
fn spaced(mut tilesets: Vec<MapTileset>) -> Vec<MapTileset> {
    let mut free = 1;
    for set in &mut tilesets {
        set.first = set.first.max(free).min(Gid::MAX_NUMBER);
        free = set.first.saturating_add(set.tileset.span());
    }
    tilesets
}

impl World {
    /// Gives a tileset's sheet a new size. Every tile keeps its picture, and the new ones get numbers.
    /// Returns false, with nothing changed, if the sheet has lost columns that are in use.
    pub(crate) fn resize_sheet(
        &mut self,
        id: TilesetId,
        size: [u32; 2],
    ) -> Result<bool, ReadError> {
        let Some(old) = self.tileset(id).cloned() else { return Ok(true) };
        let [columns, _] = old.slicing.counts(size);
        let former = old.former_columns.or(old.columns_and_rows().map(|[former, _]| former));
        let former = former.filter(|&former| former > 0).unwrap_or(columns).max(1);
        if columns < former {
            let labelled = old.auto_tile_sets.iter().flat_map(|set| set.labels.keys());
            let mut used = self
                .used_tiles_of(id)?
                .into_iter()
                .chain(old.tiles.keys().chain(labelled).copied());
            if used.any(|number| number % former >= columns) {
                return Ok(false);
            }
        }
        let moved = |number: u32| (number / former).saturating_mul(columns) + number % former;
        let mut tileset = Tileset { former_columns: None, ..Tileset::clone(&old) };
        tileset.renumber(moved);
        if let Some(sheet) = &mut tileset.sheet {
            sheet.size = Some(size);
        }
        let tileset = Arc::new(tileset);
        for index in self.maps_listing(id) {
            let map = self.map_mut(index);
            let mut listed = map.tiling_mut().tilesets.clone();
            for set in listed.iter_mut().filter(|set| set.tileset.id == id) {
                set.tileset = tileset.clone();
            }
            map.renumber(spaced(listed), |set, own| if set == id { moved(own) } else { own })?;
            map.change_rules(|rule| {
                for own in rule.tiles_mut().filter(|own| own.tileset == id) {
                    own.tile = own.tile.renumbered(moved(own.tile.number()).min(Gid::MAX_NUMBER));
                }
            });
        }
        self.set_tileset(tileset);
        Ok(true)
    }

    /// The numbers, within the set, of those of its tiles that any map uses.
    pub(crate) fn used_tiles_of(&self, id: TilesetId) -> Result<BTreeSet<u32>, ReadError> {
        let mut used = BTreeSet::new();
        for map in self.maps_listing(id).into_iter().map(|index| self.map(index)) {
            let Some(tiling) = &map.tiling else { continue };
            let found = map.used_tiles()?.into_iter().filter_map(|gid| tiling.find_tile(Gid(gid)));
            let own = found.filter(|&(set, _)| tiling.tilesets[set].tileset.id == id);
            used.extend(own.map(|(_, number)| number));
        }
        Ok(used)
    }
}
