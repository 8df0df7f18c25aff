//! What the map that is being described will cost its game.

use std::sync::Arc;

use eframe::egui::Ui;

use super::{NewMap, Start};
use crate::generate::{Ground, TileLevel, new_world};
use crate::grid::{Cell, CellSet, Grid, Wrap};
use crate::ram::{Bytes, Contents, Estimate};
use crate::storage::Paint;
use crate::storage::Plane;
use crate::world::PlaneId;

impl NewMap {
    fn show_ram_in_a_line(&mut self, ui: &mut Ui) {
        let terrains = self.tiles.terrain_count();
        let last = Some(terrains).filter(|&count| count > 0).or(self.tiles.span()).unwrap_or(1);
        let (catalog, game) = if self.is_bare() {
            (Arc::default(), &mut self.tile_memory)
        } else {
            (self.catalog.clone(), &mut self.game_memory)
        };
        let level = TileLevel { tilesets: Vec::new(), cell: [32; 2], is_filled: false };
        let Ok(mut world) = new_world(
            catalog.clone(),
            Grid { wrap: Wrap::None, ..self.grid },
            &Ground::Tiles(level),
        ) else {
            return;
        };
        // A layer's field must hold the last tile, or the last terrain.
        let (map, corner) = (world.map_mut(0), CellSet::from_iter([Cell::default()]));
        let plane = (terrains > 0).then_some(PlaneId::Terrain).or(map.tile_planes().next());
        let Some(plane) = plane else { return };
        if map.paint(plane, &corner, Paint::Set(last)).is_err() {
            return;
        }
        let contents = Contents::of(&catalog, world.map(0));
        let total = Bytes(Estimate::new(game, &contents, contents.load).dense()).decimal();
        let fold = eframe::egui::CollapsingHeader::new(format!(
            "RAM in your game: {total}{}",
            if terrains > 0 { "" } else { " a layer" }
        ))
        .id_salt("ram");
        fold.show_unindented(ui, |ui| self.ram.show(ui, &catalog, &contents, game));
    }

    pub(super) fn show_ram(&mut self, ui: &mut Ui) {
        if self.start == Start::Tiles {
            return self.show_ram_in_a_line(ui);
        }
        // A blank map costs nothing to make, and stands in with its largest terrain code.
        let (largest, population) = match self.ground() {
            Ground::Uniform(terrain) => (Some(terrain), Default::default()),
            Ground::Rooms | Ground::Tiles(_) => (None, Default::default()),
            Ground::Traced(tracing) => {
                (tracing.legend.entries().iter().map(|entry| entry.1).max(), Default::default())
            }
            Ground::Heights(_) => (self.catalog.terrains.codes().max(), Default::default()),
            Ground::Generated(_, population) => (self.catalog.terrains.codes().max(), population),
        };
        let grid = Grid { wrap: Wrap::None, ..self.grid };
        if let Ok(mut world) =
            new_world(self.catalog.clone(), grid, &Ground::Uniform(largest.unwrap_or_default()))
        {
            let (map, highest) = (world.map_mut(0), self.ground().highest_level(grid));
            for (plane, value) in [(PlaneId::Height, highest), (PlaneId::Ramp, highest.min(1))] {
                map.set_plane(plane, Plane::filled(grid.size, map.chunk_edge(), value.into()));
            }
            let mut contents = Contents::of(&self.catalog, world.map(0));
            (contents.load.structures, contents.load.units) =
                (population.structures, population.units);
            contents.has_cells = self.start != Start::Rooms;
            // The new world's cell gets fields for these by itself.
            let mut game = self.game_memory.clone();
            game.layout.hold_optional(&self.catalog, contents.painted_planes());
            let before = game.clone();
            self.ram.show(ui, &self.catalog, &contents, &mut game);
            if game != before {
                self.game_memory = game;
            }
        }
    }
}
