//! Choosing a kind's art from a picture, or from one tile of a sheet.

use eframe::egui::{
    Color32, Context, Id, Rect, Role, Sense, Stroke, StrokeKind, TextureHandle, Ui, WidgetInfo,
    vec2,
};
use image::RgbaImage;

use super::{Dialog, confirm, modal};
use crate::art::ArtView;
use crate::art::{self, mean_colour};
use crate::gui::{App, sprites, theme, widgets};
use crate::world::Slicing;
use crate::world::{ArtRef, ArtSource, Catalog, Code, List};

/// Tiles smaller than this many points on screen get no lines between them.
const LEAST_LINED_TILE: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArtTarget {
    pub list: List,
    pub code: Code,
    pub shape: ArtView,
}

pub struct Slicer {
    source: ArtSource,
    target: ArtTarget,
    sheet: RgbaImage,
    texture: TextureHandle,
    /// `None` until it is first shown.
    slicing: Option<Slicing>,
    /// A pixel of the chosen tile.
    chosen: [u32; 2],
}

impl Slicer {
    /// Slow, so call it in the background.
    pub fn open(context: &Context, source: ArtSource, target: ArtTarget) -> Result<Self, String> {
        let sheet =
            art::sheet(&source).map_err(|cause| format!("Cannot open {source}: {cause}"))?;
        Ok(Self {
            texture: sprites::picture_texture(context, &sheet),
            source,
            target,
            sheet,
            slicing: None,
            chosen: [0; 2],
        })
    }

    fn size(&self) -> [u32; 2] {
        self.sheet.dimensions().into()
    }

    /// As this sheet was sliced last time, if that is known.
    fn first_slicing(&self, context: &Context, catalog: &Catalog) -> Slicing {
        let used =
            catalog.art_references().find(|art| art.source == self.source).and_then(|art| art.part);
        let used = used.map(|[.., width, height]| Slicing::plain([width.max(1), height.max(1)]));
        context
            .data(|data| data.get_temp(Id::unique(&self.source)))
            .or(used)
            .unwrap_or_else(|| Slicing::guess(self.size()))
    }

    fn fields(&self, ui: &mut Ui, slicing: &mut Slicing) {
        let [width, height] = self.size();
        ui.horizontal(|ui| {
            ui.weak("Tiles of");
            widgets::number(ui, "Tile width", &mut slicing.tile[0], 1..=width, "");
            ui.label("×");
            widgets::number(ui, "Tile height", &mut slicing.tile[1], 1..=height, "");
            for (name, value) in
                [("Margin", &mut slicing.margin), ("Spacing", &mut slicing.spacing)]
            {
                ui.add_space(6.0);
                ui.weak(name);
                widgets::number(ui, name, value, 0..=width.min(height), "");
            }
            ui.add_space(6.0);
            if ui.button("The whole picture").clicked() {
                *slicing = Slicing::plain(self.size());
            }
        });
    }

    /// Returns whether a tile was double-clicked.
    fn show_sheet(&mut self, ui: &mut Ui, slicing: Slicing) -> bool {
        let height = (ui.ctx().content_rect().height() - 260.0).min(380.0);
        let (room, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Sheet"));
        let (painter, colours) = (ui.painter(), theme::colours(ui));
        painter.rect_filled(room, 4.0, colours.blank_map);
        let rect = sprites::paint_fitted(painter, &self.texture, room.shrink(6.0));
        let scale = rect.width() / self.sheet.width() as f32;
        let on_screen = |[x, y, width, height]: [u32; 4]| {
            Rect::from_min_size(
                rect.min + vec2(x as f32, y as f32) * scale,
                vec2(width as f32, height as f32) * scale,
            )
        };
        if let Some(pointer) = response.interact_pointer_pos() {
            self.chosen = <[f32; 2]>::from((pointer - rect.min) / scale).map(|along| along as u32);
        }
        let ([columns, rows], [width, height]) = (slicing.counts(self.size()), slicing.tile);
        if width.min(height) as f32 * scale >= LEAST_LINED_TILE {
            let start = |index: u32, side: u32| slicing.margin + index * (side + slicing.spacing);
            let across =
                (0..columns).map(|column| [start(column, width), 0, width, self.sheet.height()]);
            for band in across
                .chain((0..rows).map(|row| [0, start(row, height), self.sheet.width(), height]))
            {
                painter.rect_stroke(
                    on_screen(band),
                    0.0,
                    Stroke::new(1.0, Color32::from_white_alpha(70)),
                    StrokeKind::Middle,
                );
            }
        }
        if let Some(part) = slicing.tile_at(self.size(), self.chosen) {
            painter.rect_stroke(
                on_screen(part),
                2.0,
                Stroke::new(3.0, colours.accent),
                StrokeKind::Middle,
            );
        }
        response.double_clicked()
    }

    /// The picture is shown as it is, and gives the kind its colour from far away.
    fn give(&self, catalog: &mut Catalog, part: [u32; 4]) {
        let ArtTarget { list, code, shape } = self.target;
        let reference = ArtRef {
            source: self.source.clone(),
            part: Some(part).filter(|part| part[2..] != self.size()),
        };
        match (catalog.art_mut(list, code), shape) {
            (Some(art), ArtView::Square) => art.square = reference,
            (Some(art), ArtView::Diamond) => art.diamond = Some(reference),
            (None, _) => {}
        }
        let looks = match list {
            List::Terrains => {
                catalog.terrains.traits_mut(code).map(|kind| (&mut kind.colour, &mut kind.tinted))
            }
            List::Materials => {
                catalog.materials.traits_mut(code).map(|kind| (&mut kind.colour, &mut kind.tinted))
            }
            _ => None,
        };
        if let Some((colour, tinted)) = looks {
            (*colour, *tinted) = (mean_colour(&self.sheet, part).unwrap_or(*colour), false);
        }
    }
}

impl Dialog for Slicer {
    fn show(&mut self, app: &mut App) -> bool {
        let Some(session) = app.tabs.current_mut().map(|editor| &mut editor.session) else {
            return false;
        };
        let name = session
            .catalog()
            .name_of(self.target.list, self.target.code)
            .unwrap_or_default()
            .to_owned();
        let mut slicing =
            self.slicing.unwrap_or_else(|| self.first_slicing(&app.context, session.catalog()));
        let (answer, dismissed) = modal(&app.context, &format!("Art for {name}"), 620.0, |ui| {
            self.fields(ui, &mut slicing);
            let double_clicked = self.show_sheet(ui, slicing);
            let ([width, height], [columns, rows]) = (self.size(), slicing.counts(self.size()));
            let tiles = u64::from(columns) * u64::from(rows);
            ui.weak(format!(
                "{width}×{height} pixels, {}.{}",
                widgets::counted(tiles, "tile"),
                if tiles > 1 { " Click the one to use." } else { "" }
            ));
            confirm(ui, "Use it", tiles > 0).or(double_clicked.then_some(true))
        });
        self.slicing = Some(slicing);
        if let (Some(true), Some(part)) = (answer, slicing.tile_at(self.size(), self.chosen)) {
            app.context.data_mut(|data| data.insert_temp(Id::unique(&self.source), slicing));
            session.change(format!("Change the art of {name}"), |draft| {
                draft.change_kind(self.target.list, self.target.code, |catalog| {
                    self.give(catalog, part)
                })
            });
        }
        answer.is_none() && !dismissed
    }
}
