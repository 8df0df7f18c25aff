//! The tiles that a new level starts with, and their column of the New Map dialog.

use eframe::egui::Ui;

use super::TilesetChoice;
use crate::generate::TileLevel;
use crate::grid::Projection;
use crate::gui::files::Purpose;
use crate::gui::tilesets::TestIsland;
use crate::gui::widgets;
use crate::world::Tiling;

const INVITATION: &str = "Choose a sheet, one of Tiled's tilesets, an Aseprite file or a folder of \
    pictures, or drop one here. The size of its tiles, whether they are isometric, and how they join up are guessed.";

#[derive(Default)]
pub(super) struct LevelTiles {
    pub chosen: Option<TilesetChoice>,
    /// The tilesets and the cells of the map that the level is added beside.
    inherited: Option<TileLevel>,
    island: TestIsland,
}

impl LevelTiles {
    pub fn like(tiling: Option<&Tiling>) -> Self {
        let inherited = tiling.map(|tiling| TileLevel {
            tilesets: tiling.own_tilesets().map(|set| set.tileset.clone()).collect(),
            cell: tiling.tile_size,
            is_filled: false,
        });
        Self { inherited, ..Self::default() }
    }

    /// How many tile numbers they take. `None` until there are tiles to start with.
    pub fn span(&self) -> Option<u32> {
        match &self.chosen {
            Some(choice) => (choice.count() > 0).then(|| choice.opened.tileset.span()),
            None => Some(self.inherited.as_ref()?.tilesets.iter().map(|own| own.span()).sum()),
        }
    }

    /// Of those that the chosen tileset is to draw.
    pub fn terrain_count(&self) -> u32 {
        let sets = self
            .chosen
            .iter()
            .filter(|choice| choice.draws)
            .flat_map(|choice| &choice.opened.tileset.auto_tile_sets);
        sets.filter(|set| set.usage.is_some()).flat_map(|set| &set.terrains).count() as u32
    }

    pub fn level(&self, projection: Projection) -> TileLevel {
        let chosen = self.chosen.as_ref().map(|choice| {
            let mut opened = choice.outcome();
            opened.draw_terrain_only();
            // With only one terrain, there would be nothing to paint on a map that is full of it.
            let is_filled = self.terrain_count() > 1;
            TileLevel {
                cell: opened.cell(projection),
                tilesets: vec![opened.tileset.into()],
                is_filled,
            }
        });
        chosen.or_else(|| self.inherited.clone()).unwrap_or(TileLevel {
            tilesets: Vec::new(),
            cell: [32; 2],
            is_filled: false,
        })
    }

    /// `projection` follows a change to the guess.
    pub fn show(&mut self, ui: &mut Ui, projection: &mut Projection) -> Option<Purpose> {
        widgets::caption(ui, "Your tiles");
        match (&mut self.chosen, &self.inherited) {
            (Some(choice), _) => {
                let guessed = choice.opened.projection;
                choice.show(ui, 200.0, &mut self.island, None);
                if choice.opened.projection != guessed {
                    *projection = choice.opened.projection;
                }
            }
            (None, Some(level)) => {
                let titles = Vec::from_iter(level.tilesets.iter().map(|own| own.title()));
                ui.label(format!("The same as this map's: {}.", titles.join(", ")));
            }
            (None, None) => _ = ui.label(INVITATION),
        }
        let buttons =
            [("Choose a sheet…", Purpose::Tileset), ("Choose a folder…", Purpose::TilesetFolder)];
        let clicked = ui.horizontal(|ui| {
            buttons.into_iter().filter(|(label, _)| ui.button(*label).clicked()).last()
        });
        clicked.inner.map(|(_, purpose)| purpose)
    }
}
