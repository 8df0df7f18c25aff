//! Cutting a picture into a tileset.

use std::path::Path;

use eframe::egui::{
    Color32, Context, Key, Rect, Sense, Stroke, StrokeKind, TextureHandle, Ui, Vec2, vec2,
};

use super::{Dialog, confirm, modal};
use crate::format::{self, FileError};
use crate::gui::{App, Editor, sprites, widgets};
use crate::tools::PaletteTab;
use crate::world::{ArtSource, MAX_TILE_SIDE, Slicing};

const WIDTH: f32 = 480.0;
const MAX_OUTLINED: u64 = 4096;

pub struct NewTileset {
    name: String,
    source: ArtSource,
    size: [u32; 2],
    texture: TextureHandle,
    /// `None` until it has been guessed.
    slicing: Option<Slicing>,
}

impl NewTileset {
    pub fn open(context: &Context, path: &Path) -> Result<Self, FileError> {
        let picture = format::open_picture(path)?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        Ok(Self {
            name,
            source: format::art_source(path),
            size: picture.dimensions().into(),
            texture: sprites::picture_texture(context, &picture),
            slicing: None,
        })
    }

    fn show_cuts(&self, ui: &mut Ui, slicing @ Slicing { tile, margin, spacing }: Slicing) {
        let (room, _) = ui.allocate_exact_size(vec2(WIDTH, 280.0), Sense::hover());
        let (shown, [columns, rows]) =
            (sprites::paint_fitted(ui.painter(), &self.texture, room), slicing.counts(self.size));
        let scaled = |pixels: [u32; 2]| {
            Vec2::from(pixels.map(|side| side as f32)) * shown.width() / self.size[0] as f32
        };
        for index in
            (0..columns * rows).take_while(|_| u64::from(columns) * u64::from(rows) <= MAX_OUTLINED)
        {
            let corner = [
                margin + index % columns * (tile[0] + spacing),
                margin + index / columns * (tile[1] + spacing),
            ];
            ui.painter().rect_stroke(
                Rect::from_min_size(shown.min + scaled(corner), scaled(tile)),
                0.0,
                Stroke::new(1.0, Color32::from_white_alpha(110)),
                StrokeKind::Inside,
            );
        }
    }
}

impl Dialog for NewTileset {
    fn show(&mut self, app: &mut App) -> bool {
        let Some(Editor { session, toolbox, .. }) = app.tabs.current_mut() else { return false };
        let own = session
            .map()
            .tiling
            .as_ref()
            .filter(|tiling| !tiling.tilesets.is_empty())
            .map(|tiling| Slicing::plain(tiling.tile_size));
        let mut slicing = self.slicing.or(own).unwrap_or(Slicing::guess(self.size));
        let (answer, dismissed) = modal(&app.context, "Add a tileset", WIDTH, |ui| {
            self.show_cuts(ui, slicing);
            widgets::form("tileset").show(ui, |ui| {
                widgets::row(ui, "Name", |ui| {
                    ui.text_edit_singleline(&mut self.name).accessible_name("Name of the tileset")
                });
                widgets::row(ui, "Each tile", |ui| {
                    widgets::number(ui, "Tile width", &mut slicing.tile[0], 1..=MAX_TILE_SIDE, "");
                    ui.label("×");
                    widgets::number(
                        ui,
                        "Tile height",
                        &mut slicing.tile[1],
                        1..=MAX_TILE_SIDE,
                        " pixels",
                    );
                });
                widgets::row(ui, "Margin", |ui| {
                    widgets::number(ui, "Margin", &mut slicing.margin, 0..=MAX_TILE_SIDE, "")
                });
                widgets::row(ui, "Spacing", |ui| {
                    widgets::number(ui, "Spacing", &mut slicing.spacing, 0..=MAX_TILE_SIDE, "")
                });
            });
            let count = slicing.counts(self.size).map(u64::from).iter().product();
            ui.weak(widgets::counted(count, "tile"));
            if own.is_none() {
                ui.weak("One tile will be as wide as a cell, here and in exports for Tiled.");
            }
            let is_entered = count > 0
                && !app.keys_were_taken
                && ui.input(|input| input.key_pressed(Key::Enter));
            confirm(ui, "Add", count > 0).or(is_entered.then_some(true))
        });
        self.slicing = Some(slicing);
        if answer == Some(true)
            && let Some(first) = session.try_change("Add a tileset", |draft| {
                draft.add_tileset(
                    &self.name,
                    (&self.source, self.size),
                    slicing,
                    &mut toolbox.ids(),
                )
            })
        {
            (toolbox.settings.tile, toolbox.settings.brush_size) = (first, 1);
            toolbox.settings.turn_to(PaletteTab::Tiles);
        }
        answer.is_none() && !dismissed
    }
}
