//! Heights from a picture: the fields for what its shades mean, and the dialog that gives them to an open map.

use std::path::Path;
use std::sync::Arc;

use eframe::egui::Ui;

use super::preview::Preview;
use super::{Dialog, confirm, modal};
use crate::format::{self, FileError};
use crate::generate::{Ground, Heightmap};
use crate::grid::Grid;
use crate::gui::widgets::{self, row};
use crate::gui::{App, theme};
use crate::world::MAX_HEIGHT;

#[derive(Clone)]
pub struct HeightChoice {
    pub name: String,
    pub heightmap: Heightmap,
}

impl HeightChoice {
    /// Slow, so call it in the background.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into();
        Ok(Self { name, heightmap: Heightmap::new(format::open_height_picture(path)?) })
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let Heightmap { picture, range: [black, white], sea_level, has_slopes, suggests_terrain } =
            &mut self.heightmap;
        if picture.had_colour {
            ui.colored_label(theme::colours(ui).warning, Heightmap::WORD_ON_COLOUR);
        }
        ui.spacing_mut().slider_width = 140.0;
        let highest = *black.max(white);
        widgets::form("heights").show(ui, |ui| {
            for (label, name, level, most) in [
                ("Black is", "Level of black", black, MAX_HEIGHT),
                ("White is", "Level of white", white, MAX_HEIGHT),
                ("Sea level", "Sea level of the picture", sea_level, highest),
            ] {
                row(ui, label, |ui| widgets::slider(ui, name, level, most));
            }
            row(ui, "Ground", |ui| {
                widgets::segments(ui, has_slopes, [(true, "Slopes"), (false, "Terraces")])
            });
        });
        ui.checkbox(suggests_terrain, "Suggest terrain from height and slope");
    }
}

pub struct ImportHeights {
    choice: HeightChoice,
    preview: Preview,
}

impl ImportHeights {
    pub fn new(mut choice: HeightChoice, app: &App) -> Self {
        if let Some(map) = app.editor().map(|editor| editor.map()) {
            // The designer's own terrain is replaced only on request.
            choice.heightmap.suggests_terrain = map
                .plane(crate::world::PlaneId::Terrain)
                .uniform_over(&map.size().rect())
                .is_some()
                && !map.is_of_tiles();
            choice.heightmap.sea_level = map.relief.sea_level;
        }
        Self { choice, preview: Preview::default() }
    }
}

impl Dialog for ImportHeights {
    fn show(&mut self, app: &mut App) -> bool {
        let Some((catalog, map)) = app.editor().map(|editor| editor.session.snapshot()) else {
            return false;
        };
        let (answer, dismissed) = modal(&app.context, "Import heights", 340.0, |ui| {
            let grid = Grid { wrap: Default::default(), ..map.grid() };
            self.preview.show(
                ui,
                (
                    Arc::clone(&catalog),
                    Vec::new(),
                    grid,
                    Ground::Heights(self.choice.heightmap.clone()),
                ),
            );
            ui.weak(format!(
                "{} is stretched over the map, and replaces all its heights.",
                self.choice.name
            ));
            self.choice.show(ui);
            confirm(ui, "Import", true)
        });
        if answer == Some(true) {
            let heightmap = self.choice.heightmap.clone();
            app.change_in_background("Import heights", move |draft| {
                draft.import_heights(&heightmap)
            });
        }
        answer.is_none() && !dismissed
    }
}
