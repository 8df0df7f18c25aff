//! The tile layer that is painted on, and the tileset that is painted from.

use eframe::egui::{Button, Sense, Ui, Vec2};

use super::{Choices, auto_tiles, options};
use crate::document::Session;
use crate::edit::Stamp;
use crate::gui::command::Command;
use crate::gui::commands::edit::TURNS;
use crate::gui::commands::map::{
    ADD_TILE_LAYER, ADD_TILESET, ADD_TILESET_FOLDER, EDIT_TILESET, RULES,
};
use crate::gui::tilesets::{ShownSheet, tabs};
use crate::gui::widgets;
use crate::tools::{PaletteTab, Settings, Tool};

/// Offers the layers of the active tab, and `add` for one more.
pub fn layer_choice(
    ui: &mut Ui,
    Choices { session, settings, orders, .. }: &mut Choices,
    name: &str,
    add: &'static Command,
) {
    let (tab, mut chosen) = (settings.tab, settings.kind());
    let layers =
        session.map().layers.iter().rev().filter_map(|layer| Some((layer.id.code()?, layer)));
    let layers = Vec::from_iter(
        layers
            .filter(|(code, layer)| layer.id == tab.id(*code))
            .map(|(code, layer)| (code, &layer.name)),
    );
    if layers.is_empty() {
        add.button(ui, Button::new(add.label), true, orders);
        return;
    }
    ui.horizontal(|ui| {
        ui.weak("Layer");
        widgets::drop_down(
            ui,
            name,
            (ui.available_width() - if tab == PaletteTab::Tiles { 112.0 } else { 36.0 }).min(240.0),
            &mut chosen,
            &layers,
        );
        add.button(ui, Button::new(widgets::sized_icon(ui, "plus", 14.0)), true, orders);
        if tab == PaletteTab::Tiles {
            let has_rules =
                session.map().layers.find(tab.id(chosen)).is_some_and(|own| !own.rules.is_empty());
            let button =
                Button::selectable(has_rules, (widgets::sized_icon(ui, "rules", 14.0), "Rules"));
            RULES.button(ui, button.image_tint_follows_text_color(true), true, orders);
        }
    });
    settings.choose(tab, chosen);
}

pub fn show(ui: &mut Ui, choices: &mut Choices) {
    layer_choice(ui, choices, "Tile layer", &ADD_TILE_LAYER);
    if choices.session.world().tilesets().iter().next().is_some() {
        painting(ui, choices);
    }
    sheet(ui, choices);
}

/// Each row is always there, so that the sheet does not jump under a drag.
fn painting(ui: &mut Ui, Choices { session, settings, tiles, orders, .. }: &mut Choices) {
    options::show(ui, session.catalog(), settings);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().button_padding.x = 3.0;
        let (room, _) = ui.allocate_exact_size(Vec2::splat(24.0), Sense::hover());
        if let Some(sheets) = tiles {
            sheets.paint_cell(ui.painter(), settings.tile, session.map().projection, room);
        }
        ui.add_space(3.0);
        for command in TURNS {
            command.button(
                ui,
                Button::new(widgets::sized_icon(ui, command.icon.unwrap_or_default(), 16.0)),
                true,
                orders,
            );
        }
        ui.add_space(4.0);
        let before = settings.mixes_tiles;
        let modes = ui.add_enabled_ui(settings.block.is_some(), |ui| {
            widgets::segments(ui, &mut settings.mixes_tiles, [(false, "Pattern"), (true, "Random")])
        });
        modes.response.on_disabled_hover_text("Drag over several tiles, or Ctrl+click them");
        if settings.mixes_tiles != before {
            settings.resume_painting();
            stamp_the_block(session, settings);
        }
    });
}

/// The tabs of the tilesets, and the one that has the tile in hand.
pub fn sheet(ui: &mut Ui, choices: &mut Choices) {
    let Choices { session, settings, orders, .. } = choices;
    if session.world().tilesets().iter().next().is_none() {
        ui.weak("A tileset is a picture that is cut into tiles to paint with. Drop one here, or:");
        for command in [&ADD_TILESET, &ADD_TILESET_FOLDER] {
            command.button(ui, Button::new(command.label), true, orders);
        }
        return;
    }
    let tiling = session.map().tiling.clone();
    let tileset = tiling.as_ref().and_then(|tiling| Some(tiling.tileset_of(settings.tile)?.id));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        if let Some(first) = tabs::show(ui, session, tileset) {
            settings.choose_tiles(vec![first], 1);
        }
        let add = widgets::icon_button(ui, "plus", "Add a tileset", false);
        eframe::egui::Popup::menu(&add).show(|ui| {
            [&ADD_TILESET, &ADD_TILESET_FOLDER]
                .map(|command| command.button(ui, Button::new(command.label), true, orders))
        });
        EDIT_TILESET.button(
            ui,
            Button::selectable(false, (widgets::sized_icon(ui, "edit", 14.0), "Edit")),
            tileset.is_some(),
            orders,
        );
    });
    let (Some(tiling), Some(tileset), Some(sheets)) = (&tiling, tileset, choices.tiles) else {
        return;
    };
    if let Some(index) =
        tiling.position_of(tileset).filter(|_| choices.settings.tab == PaletteTab::Tiles)
    {
        auto_tiles::terrain_brush(ui, choices, &tiling.tilesets[index]);
    }
    let Choices { session, settings, sheet_view, .. } = choices;
    let chosen =
        if settings.brush_terrain.is_some() { Vec::new() } else { settings.tiles_in_hand() };
    let Some(choice) = sheet_view.show(
        ui,
        ShownSheet { name: "Tiles to paint with", tiling, sheets, tileset, chosen: &chosen },
    ) else {
        return;
    };
    if choice.tiles == chosen && settings.tool() == Tool::Stamp {
        return;
    }
    settings.choose_tiles(choice.tiles, choice.columns);
    settings.mixes_tiles |= choice.is_gathered;
    stamp_the_block(session, settings);
}

/// The brush puts a block down whole, such as a house.
fn stamp_the_block(session: &Session, settings: &mut Settings) {
    if let (Some(block), PaletteTab::Tiles, Tool::Brush, false) =
        (&settings.block, settings.tab, settings.tool(), settings.mixes_tiles)
        && let Some(stamp) = Stamp::of_tiles(
            session.world(),
            session.focus(),
            settings.kind(),
            block.tiles(),
            block.columns(),
        )
    {
        settings.take_up(stamp);
    }
}
