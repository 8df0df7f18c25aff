//! A terrain of an auto-tile set in hand, which is painted on a tile layer.

use super::{PaletteTab, Settings, Tool};
use crate::auto_tile::TerrainBrush;
use crate::world::{AutoTileSet, AutoTileTarget, Catalog, Map, MapTileset, Tileset, TilesetId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BrushTerrain {
    pub tileset: TilesetId,
    /// An index into its sets.
    pub set: usize,
    /// As labels have it.
    pub terrain: u8,
}

impl BrushTerrain {
    /// `None` if the map does not have it.
    pub fn set_on(self, map: &Map) -> Option<(&MapTileset, &AutoTileSet)> {
        let tiling = map.tiling.as_ref()?;
        let listed = &tiling.tilesets[tiling.position_of(self.tileset)?];
        let set = listed.tileset.auto_tile_sets.get(self.set)?;
        (usize::from(self.terrain) <= set.terrains.len()).then_some((listed, set))
    }
}

impl Settings {
    /// Turns to the terrain, the route or the wall that a tileset is the look of. Returns whether it is of any.
    pub fn take_up_what_is_drawn_by(&mut self, tileset: &Tileset, catalog: &Catalog) -> bool {
        // The first terrain is what the others are painted on.
        let mut drawn = tileset.auto_tile_sets.iter().flat_map(|set| {
            set.drawn_terrains().filter_map(|(_, terrain)| Some((set.usage?.target, terrain)))
        });
        let first = drawn.next();
        let Some((target, terrain)) = drawn.next().or(first) else { return false };
        let tab = match target {
            AutoTileTarget::Terrain => PaletteTab::Terrain,
            AutoTileTarget::Routes => PaletteTab::Routes,
            AutoTileTarget::Walls => PaletteTab::Barriers,
        };
        self.turn_to(tab);
        if let Some(code) =
            target.list().and_then(|list| catalog.list(list).code_of(&terrain.name, "").ok())
        {
            self.choose(tab, code);
        }
        true
    }

    /// Takes up a terrain of a set, to paint on a tile layer.
    pub fn choose_brush_terrain(&mut self, terrain: BrushTerrain) {
        (self.brush_terrain, self.block) = (Some(terrain), None);
        self.resume_painting();
    }

    /// With the terrain that it paints. The eraser is one too, if the set has tiles for the edge of nothing.
    pub(super) fn terrain_brush(&self, map: &Map) -> Option<(TerrainBrush, u8)> {
        let chosen = self.brush_terrain.filter(|_| self.tab == PaletteTab::Tiles)?;
        let (listed, set) = chosen.set_on(map)?;
        let brush = TerrainBrush::new(listed, set, map.tiling.as_ref()?.made_for.cell_shape());
        match self.tool() {
            Tool::Eraser => brush.has_clear_edges.then_some((brush, 0)),
            _ => Some((brush, chosen.terrain)),
        }
    }
}
