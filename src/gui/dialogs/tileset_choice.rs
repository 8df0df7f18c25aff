//! A tileset that has been chosen but not added yet, with the cuts through its sheet.

use std::path::Path;
use std::sync::Arc;
use strum::VariantArray;

use eframe::egui::{
    Color32, Context, Rect, Sense, Stroke, StrokeKind, TextureHandle, Ui, Vec2, vec2,
};
use image::RgbaImage;

use crate::art;
use crate::auto_tile::SheetLayout;
use crate::edit::blank_auto_tile_set;
use crate::format::{self, FileError, OpenedTileset};
use crate::gui::tilesets::{TestIsland, TileRim, drawn_kind_choice, paint_labels, slicing_rows};
use crate::gui::{sprites, theme, widgets};
use crate::world::{AutoTileTarget, Catalog, List, Matching, Slicing};

const MAX_OUTLINED: u64 = 4096;
/// A tile that is narrower on the screen is shown without its labels.
const LEAST_LABELLED: f32 = 30.0;
/// So many terrains can be named here, and the rest in the tileset's window.
const MAX_NAMED: usize = 2;

#[derive(Clone, Copy, PartialEq)]
enum LayoutChoice {
    Any,
    /// If the sheet does not fit it, it is labelled by hand.
    Only(SheetLayout),
    PlainTiles,
}

#[derive(Clone)]
pub struct TilesetChoice {
    pub opened: OpenedTileset,
    /// Its sheet, or the first of its pictures.
    picture: Option<(Arc<RgbaImage>, TextureHandle)>,
    /// Its auto-tile sets are the look of what is painted, and not only for the terrain brush.
    pub draws: bool,
    layout: LayoutChoice,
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
            draws: true,
            layout: LayoutChoice::Any,
            opened,
        })
    }

    pub fn is_likely(&self) -> bool {
        self.opened.is_likely
    }

    /// A map's own cells are a better guess than a sheet that gives nothing away, or than tiles that are far smaller.
    pub fn is_likelier_of(&self, cell: [u32; 2]) -> bool {
        let (OpenedTileset { tileset, layout, is_evident, .. }, cut) =
            (&self.opened, Slicing::plain(cell));
        let fits = tileset
            .sheet
            .as_ref()
            .and_then(|sheet| sheet.size)
            .is_some_and(|size| (0..2).all(|axis| size[axis].is_multiple_of(cut.tile[axis])));
        let Slicing { tile, .. } = tileset.slicing;
        !is_evident
            || layout.is_none()
                && fits
                && tileset.slicing == Slicing::plain(tile)
                && 4 * tile[0] <= cell[0]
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
            self.recognise(false);
        }
    }

    fn recognise(&mut self, may_cut_anew: bool) {
        let Some((picture, _)) = &self.picture else { return };
        match self.layout {
            LayoutChoice::Any => self.opened.recognise(picture, None, may_cut_anew),
            LayoutChoice::Only(layout) => {
                self.opened.recognise(picture, Some(layout), false);
                if self.opened.layout.is_none() && may_cut_anew {
                    self.opened.recognise(picture, Some(layout), true);
                }
                if self.opened.layout.is_none() {
                    let shape = Some(self.opened.projection.cell_shape());
                    self.opened.tileset.auto_tile_sets =
                        vec![blank_auto_tile_set(layout.matching(), shape)];
                }
            }
            LayoutChoice::PlainTiles => self.opened.label(picture, None),
        }
    }

    /// The tileset as it is to be added.
    pub fn outcome(&self) -> OpenedTileset {
        let mut opened = self.opened.clone();
        if !self.draws {
            opened.stop_drawing();
        }
        opened
    }

    /// `catalog` is that of the world that it is added to.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        height: f32,
        island: &mut TestIsland,
        catalog: Option<&Catalog>,
    ) {
        let (mut room, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        if self.opened.tileset.auto_tile_sets.first().is_some_and(|set| !set.labels.is_empty()) {
            let (left, right) = room.split_left_right_at_fraction(0.46);
            let subject =
                (self.opened.tileset.clone().into(), 0, 0, self.opened.projection.cell_shape());
            island.show(ui, right.with_min_x(right.left() + 6.0), subject);
            room = left;
        }
        self.show_cuts(ui, room);
        let (mut slicing, layout) = (self.opened.tileset.slicing, self.layout);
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
                widgets::row(ui, "Auto-tiling", |ui| self.show_layouts(ui));
            }
            self.show_usage(ui, catalog);
        });
        if slicing != self.opened.tileset.slicing {
            self.slice(slicing);
        } else if layout != self.layout {
            self.recognise(true);
        }
        let [width, height] = self.opened.tileset.slicing.tile;
        ui.weak(match &self.opened.tileset.sheet {
            Some(_) => {
                format!("{} of {width}×{height} pixels.", widgets::counted(self.count(), "tile"))
            }
            None => format!("{}.", widgets::counted(self.count(), "picture")),
        });
        match (self.layout, self.opened.layout) {
            (LayoutChoice::Any, None) if self.opened.is_guessed => {
                ui.weak("It fits no auto-tile layout. Choose one above to label it by hand.");
            }
            (LayoutChoice::Only(_), None) => {
                ui.colored_label(
                    theme::colours(ui).warning,
                    "It does not fit that layout, so it will open for labelling by hand.",
                );
            }
            _ => {}
        }
        let missing = self.picture.is_none().then(|| {
            "Its picture cannot be read. It can be pointed at another one afterwards.".into()
        });
        if let Some(warning) = missing.or(self.opened.tileset.leftover_warning()) {
            ui.colored_label(theme::colours(ui).warning, warning);
        }
    }

    fn show_layouts(&mut self, ui: &mut Ui) {
        let found = self.opened.layout.filter(|_| self.layout == LayoutChoice::Any);
        let any = match (self.layout, found) {
            (_, Some(layout)) => format!("Recognised: {}", layout.title()),
            (LayoutChoice::Any, None) => "Not recognised".into(),
            _ => "Recognise it".into(),
        };
        let mut choices = vec![
            (LayoutChoice::Any, any.as_str()),
            (LayoutChoice::PlainTiles, "None: plain tiles"),
        ];
        choices.extend(
            SheetLayout::VARIANTS.iter().map(|&own| (LayoutChoice::Only(own), own.title())),
        );
        widgets::drop_down(ui, "Auto-tile layout", 220.0, &mut self.layout, &choices);
    }

    /// Rows of a form.
    fn show_usage(&mut self, ui: &mut Ui, catalog: Option<&Catalog>) {
        let Some(set) =
            self.opened.tileset.auto_tile_sets.iter_mut().find(|set| set.usage.is_some())
        else {
            return;
        };
        let Some(usage) = &mut set.usage else { return };
        let mut target = self.draws.then_some(usage.target);
        let mut targets = vec![(Some(AutoTileTarget::Terrain), "Terrain")];
        if catalog.is_some() && set.matching == Matching::Edge {
            targets.extend([
                (Some(AutoTileTarget::Routes), "Roads"),
                (Some(AutoTileTarget::Walls), "Walls"),
            ]);
        } else {
            target = target.and(Some(AutoTileTarget::Terrain));
        }
        targets.push((None, "Tile layers"));
        let before = target;
        widgets::row(ui, "You paint", |ui| widgets::segments(ui, &mut target, targets));
        if target != before {
            (self.draws, usage.target) = (target.is_some(), target.unwrap_or(usage.target));
        }
        let Some(list) = target.and_then(AutoTileTarget::list) else { return };
        let hidden = usize::from(if list == List::Routes { usage.background } else { 0 });
        widgets::row(ui, "Called", |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (number, terrain) in
                (1..=MAX_NAMED).zip(&mut set.terrains).filter(|(number, _)| *number != hidden)
            {
                widgets::chip(ui, terrain.colour.rgb());
                let (_, typed) = widgets::entered_text(
                    ui,
                    &format!("Name of terrain {number}"),
                    &terrain.name,
                    100.0,
                );
                let chosen =
                    catalog.and_then(|catalog| drawn_kind_choice(ui, catalog, list, &terrain.name));
                if let Some(name) = typed.or(chosen).filter(|name| !name.trim().is_empty()) {
                    terrain.name = name.trim().into();
                }
                ui.add_space(8.0);
            }
        });
    }

    fn show_cuts(&self, ui: &Ui, room: Rect) {
        ui.painter().rect_filled(room, 4.0, theme::colours(ui).canvas);
        let Some((picture, texture)) = &self.picture else { return };
        let shown = sprites::paint_fitted(ui.painter(), texture, room.shrink(3.0));
        let Some([columns, rows]) =
            self.opened.tileset.columns_and_rows().filter(|_| self.count() <= MAX_OUTLINED)
        else {
            return;
        };
        let Slicing { tile, margin, spacing } = self.opened.tileset.slicing;
        // The tiles of an A2 sheet are numbered as they are once it has been read.
        let is_packed = self.opened.layout == Some(SheetLayout::A2);
        let [columns, rows] = if is_packed {
            self.opened.tileset.slicing.counts(picture.dimensions().into())
        } else {
            [columns, rows]
        };
        let (shape, overhang) =
            (self.opened.projection.cell_shape(), self.opened.tileset.offset[1] as f32);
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
            if let Some(set) = self
                .opened
                .tileset
                .auto_tile_sets
                .first()
                .filter(|_| !is_packed && rect.width() >= LEAST_LABELLED)
            {
                paint_labels(
                    ui.painter(),
                    set,
                    index,
                    TileRim { rect, tile, shape, overhang, matching: set.matching },
                );
            }
        }
    }
}
