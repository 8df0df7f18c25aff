//! Saving a plain sheet in an auto-tile layout, for an artist to paint over.

use eframe::egui::TextureHandle;
use image::RgbaImage;

use super::{Dialog, confirm, modal, preview};
use crate::art::auto_tile_template;
use crate::auto_tile::SheetLayout;
use crate::grid::CellShape;
use crate::grid::HexTop;
use crate::gui::background::Derived;
use crate::gui::files::Purpose;
use crate::gui::widgets::{self, row};
use crate::gui::{App, sprites};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AutoTileTemplate {
    pub layout: SheetLayout,
    shape: CellShape,
    /// Of a tile, in pixels.
    width: u32,
}

impl AutoTileTemplate {
    pub fn picture(self) -> RgbaImage {
        auto_tile_template(self.layout, self.shape, self.width)
    }
}

pub struct TemplateDialog {
    template: AutoTileTemplate,
    texture: Derived<AutoTileTemplate, TextureHandle>,
}

impl TemplateDialog {
    /// It starts with the cells of the map that is shown.
    pub fn new(app: &App) -> Self {
        let map = app.editor().map(|editor| editor.map());
        let shape = map.map_or(CellShape::Square, |map| map.projection.cell_shape());
        let template = AutoTileTemplate {
            layout: SheetLayout::all_for(shape)[0],
            shape,
            width: map
                .and_then(|map| map.tiling.as_ref())
                .map_or(32, |tiling| tiling.tile_size[0].clamp(8, 512)),
        };
        Self { template, texture: Derived::default() }
    }
}

impl Dialog for TemplateDialog {
    fn show(&mut self, app: &mut App) -> bool {
        let (template, context) = (&mut self.template, &app.context);
        let (answer, dismissed) = modal(context, "Auto-tile template", 420.0, |ui| {
            ui.label("Paint over it, and then drop it on this window.");
            let texture = self.texture.follow_at_once(*template, |own| {
                sprites::picture_texture(context, &AutoTileTemplate { width: 64, ..*own }.picture())
            });
            preview::frame(ui, 240.0, texture);
            widgets::form("template").show(ui, |ui| {
                let layouts = Vec::from_iter(
                    SheetLayout::all_for(template.shape).iter().map(|&own| (own, own.title())),
                );
                row(ui, "Layout", |ui| {
                    widgets::drop_down(ui, "Layout", 170.0, &mut template.layout, &layouts)
                });
                let shapes = [
                    (CellShape::Square, "Squares"),
                    (CellShape::Diamond, "Diamonds"),
                    (CellShape::Hexagon(HexTop::Pointy), "Pointy hexagons"),
                    (CellShape::Hexagon(HexTop::Flat), "Flat hexagons"),
                ];
                row(ui, "Tiles", |ui| {
                    widgets::drop_down(ui, "Tiles", 170.0, &mut template.shape, &shapes)
                });
                if !SheetLayout::all_for(template.shape).contains(&template.layout) {
                    template.layout = SheetLayout::all_for(template.shape)[0];
                }
                row(ui, "Each", |ui| {
                    widgets::number(ui, "Tile width", &mut template.width, 8..=512, " pixels wide")
                });
            });
            confirm(ui, "Save…", true)
        });
        if answer == Some(true) {
            app.ask_for_file(Purpose::AutoTileTemplate(self.template));
        }
        answer.is_none() && !dismissed
    }
}
