//! A tileset that has been chosen but not added yet, with the cuts through its sheet.

use std::path::Path;
use std::sync::Arc;

use eframe::egui::{
    Color32, Context, Rect, Sense, Stroke, StrokeKind, TextureHandle, Ui, Vec2, vec2,
};
use image::RgbaImage;

use crate::art;
use crate::format::{self, FileError, OpenedTileset};
use crate::gui::tilesets::slicing_rows;
use crate::gui::{sprites, theme, widgets};
use crate::world::Slicing;

const MAX_OUTLINED: u64 = 4096;

#[derive(Clone)]
pub struct TilesetChoice {
    pub opened: OpenedTileset,
    /// Its sheet, or the first of its pictures.
    picture: Option<(Arc<RgbaImage>, TextureHandle)>,
}

impl TilesetChoice {
    /// Slow, so call it in the background.
    pub fn open(context: &Context, path: &Path) -> Result<Self, FileError> {
        let opened = format::open_tileset(path)?;
        let picture =
            opened.tileset.images().take(8).find_map(|image| art::tile_picture(&image.source).ok());
        Ok(Self {
            picture: picture
                .map(|picture| (sprites::picture_texture(context, &picture), picture))
                .map(|(texture, picture)| (picture.into(), texture)),
            opened,
        })
    }

    pub fn is_likely(&self) -> bool {
        self.opened.is_likely
    }

    pub fn count(&self) -> u64 {
        let tileset = &self.opened.tileset;
        tileset
            .columns_and_rows()
            .map_or(tileset.tiles.len() as u64, |counts| counts.map(u64::from).iter().product())
    }

    /// Changes nothing unless the slicing is a guess.
    pub fn slice(&mut self, slicing: Slicing) {
        if let Some((picture, _)) = self.picture.as_ref().filter(|_| self.opened.is_guessed) {
            self.opened.slice(picture, slicing);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, height: f32) {
        self.show_cuts(ui, height);
        let mut slicing = self.opened.tileset.slicing;
        widgets::form("tileset").show(ui, |ui| {
            widgets::row(ui, "Name", |ui| {
                ui.add(
                    eframe::egui::TextEdit::singleline(&mut self.opened.tileset.name)
                        .desired_width(190.0),
                )
                .accessible_name("Name of the tileset")
            });
            if self.opened.is_guessed {
                slicing_rows(ui, &mut slicing);
            }
        });
        if slicing != self.opened.tileset.slicing {
            self.slice(slicing);
        }
        let [width, height] = slicing.tile;
        ui.weak(match &self.opened.tileset.sheet {
            Some(_) => {
                format!("{} of {width}×{height} pixels.", widgets::counted(self.count(), "tile"))
            }
            None => format!("{}.", widgets::counted(self.count(), "picture")),
        });
        let missing = self.picture.is_none().then(|| {
            "Its picture cannot be read. It can be pointed at another one afterwards.".into()
        });
        if let Some(warning) = missing.or(self.opened.tileset.leftover_warning()) {
            ui.colored_label(theme::colours(ui).warning, warning);
        }
    }

    fn show_cuts(&self, ui: &mut Ui, height: f32) {
        let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        ui.painter().rect_filled(room, 4.0, theme::colours(ui).canvas);
        let Some((picture, texture)) = &self.picture else { return };
        let shown = sprites::paint_fitted(ui.painter(), texture, room.shrink(3.0));
        let Some([columns, rows]) =
            self.opened.tileset.columns_and_rows().filter(|_| self.count() <= MAX_OUTLINED)
        else {
            return;
        };
        let Slicing { tile, margin, spacing } = self.opened.tileset.slicing;
        let scaled = |pixels: [u32; 2]| {
            Vec2::from(pixels.map(|side| side as f32)) * shown.width() / picture.width() as f32
        };
        for index in 0..columns * rows {
            let corner = [
                margin + index % columns * (tile[0] + spacing),
                margin + index / columns * (tile[1] + spacing),
            ];
            let rect = Rect::from_min_size(shown.min + scaled(corner), scaled(tile));
            ui.painter().rect_stroke(
                rect,
                0.0,
                Stroke::new(1.0, Color32::from_white_alpha(70)),
                StrokeKind::Middle,
            );
        }
    }
}
