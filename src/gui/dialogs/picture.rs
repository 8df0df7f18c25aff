//! The part of the New Map dialog in which a picture's colours are given their terrains.

use std::path::Path;
use std::sync::Arc;

use eframe::egui::Ui;

use crate::format::{self, FileError};
use crate::generate::{Lay, Legend, MainColour, Tracing, main_colours};
use crate::gui::files::Purpose;
use crate::gui::widgets;
use crate::world::{Catalog, Code};

pub struct Picture {
    pub name: String,
    pub tracing: Tracing,
    colours: Vec<MainColour>,
}

pub fn terrain_choices(catalog: &Catalog) -> Vec<(Code, &str)> {
    catalog
        .terrains
        .iter()
        .map(|kind| (kind.code, kind.name.as_str()))
        .chain([(Code::NONE, "No terrain")])
        .collect()
}

impl Picture {
    /// Slow, so call it in the background.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let (picture, catalog) = (Arc::new(format::open_picture(path)?), format::starter_catalog());
        let colours = main_colours(&picture);
        Ok(Self {
            name: path.file_name().unwrap_or_default().to_string_lossy().into(),
            tracing: Tracing {
                picture,
                legend: Legend::guess(&colours, &catalog),
                lay: Lay::Upright,
            },
            colours,
        })
    }

    pub fn guess_legend(&mut self, catalog: &Catalog) {
        self.tracing.legend = Legend::guess(&self.colours, catalog);
    }

    pub fn show(&mut self, ui: &mut Ui, catalog: &Catalog) -> Option<Purpose> {
        let purpose = ui.horizontal(|ui| {
            widgets::caption(ui, "Legend");
            let buttons = [("Open…", Purpose::OpenLegend), ("Save…", Purpose::SaveLegend)];
            buttons
                .into_iter()
                .filter(|(label, _)| ui.small_button(*label).clicked())
                .last()
                .map(|(_, purpose)| purpose)
        });
        let choices = terrain_choices(catalog);
        for pair in self.tracing.legend.entries_mut().chunks_mut(2) {
            ui.horizontal(|ui| {
                for (colour, terrain) in pair {
                    let share = self.colours.iter().find(|main| main.colour == *colour);
                    let share =
                        share.map(|main| format!(", {:.1}% of the picture", main.share * 100.0));
                    widgets::chip(ui, *colour)
                        .on_hover_text(format!("{colour}{}", share.unwrap_or_default()));
                    widgets::drop_down(
                        ui,
                        &format!("Terrain for {colour}"),
                        118.0,
                        terrain,
                        &choices,
                    );
                }
            });
        }
        purpose.inner
    }
}
