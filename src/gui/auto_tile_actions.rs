//! Opening the windows for auto-tiling and for rules, and pinning tiles.

use super::Editor;
use crate::tools::PaletteTab;
use crate::world::{AutoTileSet, AutoTileTarget, Code, LayerId, List, PlaneId};

impl Editor {
    /// Opens the first set of the map that `is_wanted`. Returns whether there is one.
    fn open_auto_tile_set(&mut self, is_wanted: impl Fn(&AutoTileSet) -> bool) -> bool {
        let mut tilesets =
            self.session.map().tiling.iter().flat_map(|tiling| tiling.own_tilesets());
        let found = tilesets.find_map(|listed| {
            let set = listed.tileset.auto_tile_sets.iter().position(&is_wanted)?;
            Some((listed.lowest_gid(), set))
        });
        found.map(|(tile, set)| self.tileset_window.open_for_auto_tiling(vec![tile], set)).is_some()
    }

    /// Opens a set that has no labels yet, if the map has one.
    pub(super) fn offer_labelling(&mut self) {
        self.open_auto_tile_set(|set| set.usage.is_some() && set.labels.is_empty());
    }

    /// Opens the set that draws what is in hand, or else the tileset that is in hand.
    pub(super) fn edit_auto_tiling(&mut self) {
        let settings = &self.toolbox.settings;
        let (list, code, tiles) = (settings.tab.list(), settings.kind(), settings.tiles_in_hand());
        let set = settings.brush_terrain.map_or(0, |own| own.set);
        let draws_walls = |set: &AutoTileSet| {
            set.usage.is_some_and(|usage| usage.target == AutoTileTarget::Walls)
        };
        let is_open = match list {
            Some(list) => self.open_the_set_of(list, code),
            None => settings.tab == PaletteTab::Barriers && self.open_auto_tile_set(draws_walls),
        };
        if !is_open {
            self.tileset_window.open_for_auto_tiling(tiles, set);
        }
    }

    /// Returns whether any set draws the kind.
    pub(super) fn open_the_set_of(&mut self, list: List, code: Code) -> bool {
        let catalog = self.session.catalog().clone();
        self.open_auto_tile_set(|set| set.draws(&catalog, list, code))
    }

    /// Turns to the layer whose tiles replace those of a kind, with one of its tiles in hand.
    pub(super) fn pin_tiles(&mut self, list: List, code: Code) {
        let tiler =
            self.pictures.tiles().and_then(|tiles| tiles.art.auto_tiler(self.session.catalog()));
        let Some((tile, tiler)) =
            tiler.and_then(|tiler| Some((tiler.plain_tile(list, code)?, tiler)))
        else {
            return;
        };
        let drawn = LayerId::Plane(list.plane(code).unwrap_or(PlaneId::Terrain));
        let (is_on_corners, mut ids) = (tiler.lies_on_corners(list, code), self.toolbox.ids());
        let layer = self.session.try_change("Add a layer for pinned tiles", |draft| {
            draft.pin_layer(drawn, is_on_corners, &mut ids)
        });
        if let Some(layer) = layer {
            self.toolbox.settings.activate(layer);
            self.toolbox.settings.choose_tiles(vec![tile], 1);
            self.toolbox.settings.brush_size = 1;
            self.session.messages.say("A tile painted here stays until you erase it".into());
        }
    }

    /// They are those of the tile layer that is being painted, or else of one that has any. A map with no tile layer gets one.
    pub(super) fn edit_rules(&mut self) {
        if self.map().tile_layers().next().is_none() {
            self.add_layer("Add a tile layer", LayerId::Plane(PlaneId::Tiles(Code::NONE)));
        }
        let with_rules = self
            .map()
            .tile_layers()
            .find(|(_, layer)| !layer.rules.is_empty())
            .map(|(code, _)| code);
        let settings = &mut self.toolbox.settings;
        let layer = with_rules.filter(|_| settings.tab != PaletteTab::Tiles);
        settings.turn_to(PaletteTab::Tiles);
        settings.choose(PaletteTab::Tiles, layer.unwrap_or(settings.kind()));
        self.rules_window.open = true;
    }
}
