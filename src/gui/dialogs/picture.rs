//! The part of the New Map dialog in which a picture's colours are given their terrains.

use std::path::Path;
use std::sync::Arc;

use eframe::egui::{Image, Rect, Sense, TextureHandle, Ui, vec2};

use crate::art::ArtSet;
use crate::format::{self, FileError};
use crate::generate::{Ground, Lay, Legend, MainColour, Tracing, main_colours, new_world};
use crate::grid::{Grid, Size, Wrap};
use crate::gui::files::Purpose;
use crate::gui::{sprites, theme, widgets};
use crate::render::{Scene, picture};
use crate::world::{Catalog, Code};

/// The preview is of a smaller map with the same proportions, so that it keeps up with a drag.
const PREVIEW_CELLS: f64 = 60_000.0;
const PREVIEW_HEIGHT: f32 = 170.0;

pub struct Picture {
    pub name: String,
    pub tracing: Tracing,
    colours: Vec<MainColour>,
    art: Arc<ArtSet>,
    preview: Option<((Grid, Legend, Lay), Option<TextureHandle>)>,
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
            art: ArtSet::shared(&catalog),
            preview: None,
        })
    }

    pub fn show(&mut self, ui: &mut Ui, catalog: &Arc<Catalog>, grid: Grid) -> Option<Purpose> {
        widgets::caption(ui, "Preview");
        self.show_preview(ui, catalog, grid);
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

    fn show_preview(&mut self, ui: &mut Ui, catalog: &Arc<Catalog>, grid: Grid) {
        let shown = (grid, self.tracing.legend.clone(), self.tracing.lay);
        self.preview.take_if(|(drawn, _)| *drawn != shown);
        let (rect, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), PREVIEW_HEIGHT), Sense::hover());
        let (_, texture) = self.preview.get_or_insert_with(|| {
            let shrink = (PREVIEW_CELLS / grid.size.cells() as f64).sqrt().min(1.0);
            let [width, height] = [grid.size.width(), grid.size.height()]
                .map(|side| (f64::from(side) * shrink).round() as u32);
            let small = Grid { size: Size::clamped(width, height), wrap: Wrap::None, ..grid };
            let world =
                new_world(catalog.clone(), small, &Ground::Traced(self.tracing.clone())).ok();
            let drawn = world.and_then(|world| {
                picture(&Scene::new(world.map(0), &self.art), 2 * rect.width() as u32).ok()
            });
            (shown, drawn.map(|drawn| sprites::picture_texture(ui.ctx(), &drawn)))
        });
        ui.painter().rect_filled(rect, 4.0, theme::colours(ui).canvas);
        if let Some(texture) = texture {
            let size =
                texture.resolution_vec2() * (rect.size() / texture.resolution_vec2()).min_elem();
            Image::new(&*texture).paint_at(ui, Rect::from_center_size(rect.center(), size));
        }
    }
}
