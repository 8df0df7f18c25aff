//! Cutting tiles of other sizes out of a sheet.

use eframe::egui::{
    Color32, Pos2, Rect, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

use super::window::EditedTiles;
use crate::gui::theme;
use crate::gui::tile_sheets::BACKDROP;
use crate::world::{IdSource, Slicing};

pub(super) fn explain(ui: &mut Ui) {
    ui.label("Drag over the sheet to make a tile of any size, such as a tree that spans several.");
    ui.weak("Its edges follow the sheet's tiles. Hold Ctrl to follow pixels.");
    ui.weak(
        "Regions go in a tileset of their own, beside this one, where they are edited and removed.",
    );
}

/// Left, top, width and height of what lies between two pixels.
fn part_between(ends: [[u32; 2]; 2], slicing: Slicing, sheet: [u32; 2]) -> Option<[u32; 4]> {
    let corner = |pick: fn(u32, u32) -> u32| {
        slicing.tile_at(sheet, [0, 1].map(|axis| pick(ends[0][axis], ends[1][axis])))
    };
    let ([left, top, ..], [x, y, width, height]) = (corner(u32::min)?, corner(u32::max)?);
    Some([left, top, x + width - left, y + height - top])
}

pub(super) fn show(
    ui: &mut Ui,
    EditedTiles { set, tiling, sheets, session, .. }: &mut EditedTiles,
) {
    let Some(sheet) =
        tiling.position_of(set.tileset.id).and_then(|index| sheets.art.sheet_of(index))
    else {
        return drop(ui.weak("Its picture cannot be shown. See Problems."));
    };
    let size = Vec2::from(sheet.size().map(|side| side as f32));
    let scale = (ui.available_width() - 8.0) / size.x;
    let scale = if scale >= 1.0 { scale.floor() } else { scale.max(0.25) };
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        let (all, response) = ui.allocate_exact_size(size * scale, Sense::drag());
        response
            .widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Sheet to cut regions from"));
        ui.painter().rect_filled(all, 0.0, BACKDROP);
        sheets.paint_sprite(ui.painter(), sheet, [false; 3], all);
        let frame = |[x, y, width, height]: [u32; 4], colour| {
            let rect = Rect::from_min_size(
                all.min + vec2(x as f32, y as f32) * scale,
                vec2(width as f32, height as f32) * scale,
            );
            ui.painter().rect_stroke(rect, 0.0, Stroke::new(2.0, colour), StrokeKind::Inside);
        };
        for part in session
            .world()
            .regions_of(&set.tileset)
            .into_iter()
            .flat_map(|own| own.tiles.values())
            .filter_map(|tile| tile.part)
        {
            frame(part, theme::colours(ui).accent);
        }
        let Some(now) = response.interact_pointer_pos() else { return };
        let pixel = |at: Pos2| <[f32; 2]>::from((at - all.min) / scale).map(|along| along as u32);
        let from = ui.data_mut(|data| {
            if response.drag_started() {
                data.insert_temp(response.id, pixel(now));
            }
            data.get_temp(response.id).unwrap_or(pixel(now))
        });
        let slicing = if ui.input(|input| input.modifiers.command) {
            Slicing::plain([1, 1])
        } else {
            set.tileset.slicing
        };
        let Some(part) = part_between([from, pixel(now)], slicing, [sheet.part[2], sheet.part[3]])
        else {
            return;
        };
        frame(part, Color32::WHITE);
        if response.drag_stopped() && from != pixel(now) {
            session.try_change("Add a region", |draft| {
                draft.add_region(set.tileset.id, part, &mut IdSource::random())
            });
        }
    });
}
