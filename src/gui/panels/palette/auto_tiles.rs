//! What auto-tiling adds to the palette: the terrain brush, and buttons for a kind that is drawn from tiles.

use eframe::egui::{Button, CollapsingHeader, Ui, Vec2, vec2};

use super::Choices;
use crate::gui::commands::map::AUTO_TILING;
use crate::gui::{sprites, widgets};
use crate::tools::BrushTerrain;
use crate::world::{Gid, List, MapTileset};

const TERRAIN_SIZE: Vec2 = vec2(62.0, 50.0);

/// Only if the kind in hand is drawn from the designer's tiles.
pub fn kind_buttons(
    ui: &mut Ui,
    Choices { session, settings, tiles, orders, .. }: &mut Choices,
    list: List,
) {
    let (code, tiler) =
        (settings.kind(), tiles.and_then(|tiles| tiles.art.auto_tiler(session.catalog())));
    if tiler.and_then(|tiler| tiler.plain_tile(list, code)).is_none() {
        return;
    }
    ui.horizontal(|ui| {
        AUTO_TILING.button(
            ui,
            widgets::labelled_button(ui, "auto-tiling", AUTO_TILING.label),
            true,
            orders,
        );
        let pin = ui.add(Button::new("Pin a tile"));
        if pin.on_hover_text("Paint a tile of your choice in place of the automatic one").clicked()
        {
            orders.on_map(move |editor| editor.pin_tiles(list, code));
        }
    });
}

/// Only if walls are drawn from the designer's tiles.
pub fn wall_button(ui: &mut Ui, Choices { session, settings, tiles, orders, .. }: &mut Choices) {
    let tiler = tiles.and_then(|tiles| tiles.art.auto_tiler(session.catalog()));
    if tiler.is_some_and(|tiler| tiler.draws(settings.layer_id())) {
        let button = widgets::labelled_button(ui, "auto-tiling", "Walls are your own tiles…");
        AUTO_TILING.button(ui, button, true, orders);
    }
}

/// The terrains of a tileset's sets, to paint on a tile layer.
pub fn terrain_brush(ui: &mut Ui, choices: &mut Choices, listed: &MapTileset) {
    if !listed.tileset.auto_tile_sets.is_empty() {
        // Terrain that is drawn from a set is mostly painted in its own tab.
        let fold = CollapsingHeader::new("Terrain brush")
            .id_salt(listed.tileset.id)
            .default_open(!listed.tileset.draws_a_map());
        fold.show_unindented(ui, |ui| brush_terrains(ui, choices, listed));
    }
}

fn brush_terrains(ui: &mut Ui, Choices { settings, tiles, .. }: &mut Choices, listed: &MapTileset) {
    let (tileset, sets) = (listed.tileset.id, &listed.tileset.auto_tile_sets);
    let chosen = settings.brush_terrain.filter(|own| own.tileset == tileset);
    let key = ui.scope_id().with(("shown set", tileset));
    let known = chosen.map(|own| own.set).or(ui.data(|data| data.get_temp(key)));
    let mut shown = known.filter(|&own| own < sets.len()).unwrap_or(0);
    if sets.len() > 1 {
        let names = Vec::from_iter(sets.iter().map(|set| &set.name).enumerate());
        widgets::drop_down(ui, "Set for the terrain brush", 200.0, &mut shown, &names);
    }
    ui.data_mut(|data| data.insert_temp(key, shown));
    if chosen.is_some_and(|own| own.set != shown) {
        settings.choose_brush_terrain(BrushTerrain { tileset, set: shown, terrain: 1 });
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        for (terrain, own) in sets[shown].numbered_terrains() {
            let brush = BrushTerrain { tileset, set: shown, terrain };
            let (response, picture) =
                widgets::tile(ui, TERRAIN_SIZE, &own.name, chosen == Some(brush));
            match own.icon.or(sets[shown].plain_tile(terrain)).zip(*tiles) {
                Some((tile, sheets)) => {
                    let sprite = sheets.art.sprite(Gid(listed.first.saturating_add(tile)));
                    sheets.paint_sprite(ui.painter(), sprite, [false; 3], picture);
                }
                None => {
                    _ = ui.painter().rect_filled(picture, 3.0, sprites::colour(own.colour.rgb()))
                }
            }
            if response.clicked() {
                settings.choose_brush_terrain(brush);
            }
        }
    });
}
