//! The tile layer that is painted on, and the tileset that is painted from.

use eframe::egui::{
    Button, Id, Rect, Response, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo,
    vec2,
};

use super::{Choices, options};
use crate::edit::Stamp;
use crate::gui::commands::edit::TURNS;
use crate::gui::commands::map::TILES;
use crate::gui::tile_sheets::TileSheets;
use crate::gui::{theme, widgets};
use crate::tools::{PaletteTab, Tool};
use crate::world::{Gid, IdSource, TilesetId, Tiling};

const FIELD_WIDTH: f32 = 150.0;
/// A sheet keeps its own columns, and scrolls sideways if its tiles would be smaller than the first.
const TILE_WIDTHS: [f32; 2] = [24.0, 56.0];
const COLLECTION_COLUMNS: u32 = 4;

/// The column and the row of two opposite corners.
type TileRange = [[u32; 2]; 2];

pub fn layer_choice(ui: &mut Ui, Choices { session, settings, orders, .. }: &mut Choices) {
    let (layers, mut chosen) = (
        Vec::from_iter(session.map().tile_layers().rev().map(|(code, layer)| (code, &layer.name))),
        settings.kind(),
    );
    if layers.is_empty() {
        TILES[0].button(ui, Button::new(TILES[0].label), true, orders);
        return;
    }
    ui.horizontal(|ui| {
        ui.add_sized([40.0, 22.0], eframe::egui::Label::new("Layer"));
        widgets::drop_down(ui, "Tile layer", FIELD_WIDTH, &mut chosen, &layers);
        TILES[0].button(ui, Button::new(widgets::sized_icon(ui, "plus", 14.0)), true, orders);
    });
    settings.choose(PaletteTab::Tiles, chosen);
}

pub fn show(ui: &mut Ui, choices: &mut Choices) {
    layer_choice(ui, choices);
    let tiling = choices.session.map().tiling.clone();
    let listed = tiling
        .as_ref()
        .and_then(|tiling| Some((tiling, tiling.find_tile(choices.settings.tile)?.0)));
    if choices.session.world().tilesets().iter().next().is_none() {
        ui.weak("A tileset is a picture that is cut into tiles to paint with.");
        TILES[1].button(ui, Button::new(TILES[1].label), true, choices.orders);
        return;
    }
    tileset_choice(ui, choices, listed.map(|(tiling, set)| tiling.tilesets[set].tileset.id));
    let Some((tiling, set)) = listed else {
        return drop(ui.weak("Choose one of this world's tilesets."));
    };
    // Always there, so that the sheet does not jump when a drag on it makes a stamp.
    let mut settings = choices.settings.clone();
    settings.resume_painting();
    let is_stamping = choices.settings.tool() == Tool::Stamp;
    ui.add_enabled_ui(!is_stamping, |ui| {
        options::painting(
            ui,
            choices.session.catalog(),
            if is_stamping { &mut settings } else { choices.settings },
        )
    });
    let Some(sheets) = choices.tiles else { return };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        sheets.paint_tile(
            &ui.painter().clone(),
            choices.settings.tile,
            ui.allocate_exact_size(Vec2::splat(26.0), Sense::hover()).0,
        );
        ui.add_space(6.0);
        for command in TURNS {
            command.button(
                ui,
                Button::new(widgets::icon(ui, command.icon.unwrap_or_default())),
                true,
                choices.orders,
            );
        }
    });
    ScrollArea::both()
        .id_salt(("tileset", set))
        .auto_shrink(false)
        .show(ui, |ui| sheet(ui, choices, (tiling, sheets), set));
}

/// Offers all of the world's tilesets. One that the map has not used before is numbered on it.
fn tileset_choice(
    ui: &mut Ui,
    Choices { session, settings, tiles, orders, .. }: &mut Choices,
    shown: Option<TilesetId>,
) {
    let all =
        Vec::from_iter(session.world().tilesets().iter().map(|set| (Some(set.id), set.title())));
    let all =
        Vec::from_iter(shown.is_none().then(|| (None, "None yet".into())).into_iter().chain(all));
    ui.horizontal(|ui| {
        ui.add_sized([40.0, 22.0], eframe::egui::Label::new("From"));
        if let Some(Some(id)) =
            widgets::mixed_drop_down(ui, "Tileset", FIELD_WIDTH, Some(shown), &all)
        {
            let listed = session.map().tiling.as_ref().and_then(|tiling| {
                let index =
                    tiling.position_of(id).filter(|&index| !tiling.tilesets[index].is_borrowed)?;
                let drawn = tiles.and_then(|tiles| tiles.art.tiles_of(index).0.first().copied());
                Some(drawn.unwrap_or(Gid(tiling.tilesets[index].first)))
            });
            let first = listed.or_else(|| {
                session.try_change("Use a tileset", |draft| {
                    draft.use_tileset(id, &mut IdSource::random())
                })
            });
            settings.tile = first.unwrap_or(settings.tile);
            settings.resume_painting();
        }
        TILES[1].button(ui, Button::new(widgets::sized_icon(ui, "plus", 14.0)), true, orders);
    });
}

/// A click takes up a tile, and a drag a block of them as a stamp.
fn sheet(
    ui: &mut Ui,
    Choices { session, settings, .. }: &mut Choices,
    (tiling, sheets): (&Tiling, &TileSheets),
    set: usize,
) {
    let (gids, own_columns) = sheets.art.tiles_of(set);
    let Some(first) = gids.first().map(|&gid| sheets.art.sprite(gid)) else {
        return drop(ui.weak("Its pictures cannot be shown. See Problems."));
    };
    let columns = own_columns.unwrap_or(COLLECTION_COLUMNS).max(1);
    let (rows, width) = (
        (gids.len() as u32).div_ceil(columns),
        ((ui.available_width() - 8.0) / columns as f32)
            .floor()
            .clamp(TILE_WIDTHS[0], TILE_WIDTHS[1]),
    );
    let pitch = vec2(
        width,
        (width * own_columns.map_or(1.0, |_| first.part[3] as f32 / first.part[2] as f32))
            .clamp(12.0, 112.0)
            .round(),
    );
    let (all, response) = ui
        .allocate_exact_size(pitch * vec2(columns as f32, rows as f32), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Tiles to paint with"));

    let place = |at: eframe::egui::Pos2| {
        [
            (((at.x - all.left()) / pitch.x) as u32).min(columns - 1),
            (((at.y - all.top()) / pitch.y) as u32).min(rows - 1),
        ]
    };
    let rect_of = |[column, row]: [u32; 2]| {
        Rect::from_min_size(all.min + pitch * vec2(column as f32, row as f32), pitch)
    };
    let gid_at = |[column, row]: [u32; 2]| gids.get((row * columns + column) as usize).copied();
    for at in places([place(ui.clip_rect().min), place(ui.clip_rect().max)]) {
        gid_at(at)
            .into_iter()
            .for_each(|gid| sheets.paint_tile(ui.painter(), gid, rect_of(at).shrink(0.5)));
    }

    let key = Id::unique("block of tiles");
    if let Some(block @ [start, end]) = dragged_block(ui, &response, place).filter(|&block| {
        settings.tool() != Tool::Stamp || ui.data(|data| data.get_temp(key)) != Some(block)
    }) {
        ui.data_mut(|data| data.insert_temp(key, block));
        settings.tile = gid_at(start).unwrap_or(settings.tile);
        settings.resume_painting();
        let tiles = Vec::from_iter(places(block).map(|at| gid_at(at).unwrap_or_default()));
        let stamp = (start != end).then(|| {
            Stamp::of_tiles(
                session.world(),
                session.focus(),
                settings.kind(),
                &tiles,
                end[0] - start[0] + 1,
            )
        });
        stamp.flatten().into_iter().for_each(|stamp| settings.take_up(stamp));
    }
    let lone = gids
        .binary_search_by_key(&settings.tile.number(), |gid| gid.0)
        .ok()
        .map(|at| [[at as u32 % columns, at as u32 / columns]; 2]);
    if let Some([start, end]) = if settings.tool() == Tool::Stamp {
        ui.data(|data| data.get_temp::<TileRange>(key))
    } else {
        lone
    } {
        for stroke in [
            Stroke::new(3.5, eframe::egui::Color32::BLACK),
            Stroke::new(2.0, theme::colours(ui).accent),
        ] {
            ui.painter().rect_stroke(
                rect_of(start).union(rect_of(end)),
                1.0,
                stroke,
                StrokeKind::Inside,
            );
        }
    }
    if let Some(gid) = response.hover_pos().and_then(|at| gid_at(place(at))) {
        response.on_hover_text_at_pointer(format!(
            "{}\nDrag over several for a stamp",
            tiling.describe(gid)
        ));
    }
}

fn places([start, end]: TileRange) -> impl Iterator<Item = [u32; 2]> {
    (start[1]..=end[1]).flat_map(move |row| (start[0]..=end[0]).map(move |column| [column, row]))
}

/// From its top left.
fn dragged_block(
    ui: &Ui,
    response: &Response,
    place: impl Fn(eframe::egui::Pos2) -> [u32; 2],
) -> Option<TileRange> {
    let now = response.interact_pointer_pos()?;
    let from =
        ui.input(|input| input.pointer.press_origin()).or(response.clicked().then_some(now))?;
    Some([place(from.min(now)), place(from.max(now))])
}
