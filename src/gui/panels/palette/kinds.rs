//! The kinds of the active layer, and what goes with them.

use eframe::egui::{Button, Rect, Sense, Stroke, Ui, UiBuilder, Vec2, WidgetInfo, vec2};
use strum::VariantArray;

use super::Choices;
use crate::document::Session;
use crate::gui::command::Orders;
use crate::gui::commands::map::{DEPOSITS, GROW_TERRITORY};
use crate::gui::{sprites, theme, widgets};
use crate::render::Swatch;
use crate::tools::{Operation, PaletteTab, Settings};
use crate::world::{Catalog, Code, List, PlaneId, Role, Scale, Stacking, StructureKind};

const COLUMNS: f32 = 3.0;
pub(super) const GAP: f32 = 3.0;
const TILE_HEIGHT: f32 = 60.0;

pub fn show(ui: &mut Ui, choices: &mut Choices, list: List) {
    let (catalog, layer) = (choices.session.catalog().clone(), choices.settings.tab);
    // Among things only a start has one, but the row is always there, so that choosing a start moves nothing.
    if matches!(layer, PaletteTab::Structures | PaletteTab::Units | PaletteTab::Things) {
        let has_owners = layer.has_owners(&catalog, choices.settings.kind());
        ui.add_enabled_ui(has_owners, |ui| owners(ui, &catalog, &mut choices.settings.owner));
    }
    if layer == PaletteTab::Territory {
        ui.horizontal(|ui| {
            GROW_TERRITORY.button(ui, Button::new("Grow from cities"), true, choices.orders);
            ui.weak("as far as");
            widgets::number(ui, "Growth of territory", &mut choices.settings.growth, 1..=1000, "");
        });
    }

    if layer == PaletteTab::Structures && choices.session.map().has_relief() {
        ui.checkbox(&mut choices.settings.heights.levels_for_structures, "Level the ground for it");
    }
    let mut kinds = catalog.list(list).names();
    let category = |code| match list {
        List::Structures => Some(catalog.structures.by_code(code)?.category.as_str()),
        List::Things => Some(match catalog.things.by_code(code)?.role {
            Role::Start | Role::Landmark => "Places",
            role => role.heading(),
        }),
        _ => None,
    };
    loop {
        let heading = kinds.first().and_then(|(first, _)| category(*first));
        heading.into_iter().for_each(|heading| widgets::caption(ui, heading));
        let group = Vec::from_iter(kinds.extract_if(.., |(code, _)| category(*code) == heading));
        tiles(ui, choices, list, &group, kinds.is_empty());
        if kinds.is_empty() {
            break;
        }
    }
    super::auto_tiles::kind_buttons(ui, choices, list);
    if layer == PaletteTab::Fields && catalog.fields.is_empty() {
        ui.weak(
            "A field is custom data that every cell has: a flag, a number or a choice. Add one, then paint it.",
        );
    }
    if layer == PaletteTab::Regions && catalog.regions.is_empty() {
        ui.weak("A region is a named part of the map, such as a province or an objective. Add one, then paint it.");
    }
    let chosen = choices.settings.kind();
    if chosen != Code::NONE && choices.settings.paints_amounts(&catalog) {
        amounts(ui, choices.settings);
    }
    match (layer, catalog.scale(PlaneId::Field(chosen))) {
        (PaletteTab::Materials, _) => {
            ui.checkbox(choices.heat_map, "Show as a heat map");
            if catalog.materials.iter().any(|kind| !kind.found_in.is_empty()) {
                DEPOSITS.button(ui, Button::new(DEPOSITS.label), true, choices.orders);
            }
        }
        (PaletteTab::Units, _) => stacking_rule(ui, choices.session),
        (PaletteTab::Fields, Scale::Named(names)) => {
            widgets::caption(ui, "Choice");
            for (code, name) in names {
                ui.horizontal(|ui| {
                    widgets::chip(
                        ui,
                        catalog.colour(PlaneId::Field(chosen), code.0).unwrap_or_default(),
                    );
                    ui.radio_value(choices.settings.choice_mut(), code, name);
                });
            }
        }
        _ => {}
    }
}

pub(super) fn tile_size(ui: &Ui) -> Vec2 {
    vec2(((ui.available_width() + GAP) / COLUMNS - GAP).floor(), TILE_HEIGHT)
}

fn tiles(
    ui: &mut Ui,
    Choices { session, projection, settings, sprites, tiles, orders, .. }: &mut Choices,
    list: List,
    kinds: &[(Code, &str)],
    is_last: bool,
) {
    let (catalog, layer) = (session.catalog(), settings.tab);
    let size = tile_size(ui);
    let tiler = tiles.and_then(|sheets| Some((sheets, sheets.art.auto_tiler(catalog)?)));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        for &(code, name) in kinds {
            let mixed_in =
                settings.scatters() && settings.scatter.mix_in(layer).any(|(kind, _)| kind == code);
            let (response, picture) =
                widgets::tile(ui, size, name, mixed_in || code == settings.kind());
            if let Some((sheets, tiler)) = &tiler
                && let Some(tile) = tiler.plain_tile(list, code)
            {
                sheets.paint_sprite(ui.painter(), sheets.art.sprite(tile), [false; 3], picture);
            } else if ui.is_rect_visible(picture) {
                sprites.paint_swatch(
                    ui.painter(),
                    Swatch::of_kind(catalog, list, code, settings.owner),
                    *projection,
                    picture,
                );
            }
            if let Some((.., own)) = settings
                .scatter
                .mix
                .iter_mut()
                .find(|mixed| mixed_in && (mixed.0, mixed.1) == (layer, code))
            {
                weight(ui, response.rect, name, own);
            }
            if response.secondary_clicked() {
                orders.on_map(move |editor| editor.catalog_window.open_at(list, code));
            } else if response.clicked() {
                settings.pick_from_palette(
                    code,
                    ui.input(|input| input.modifiers.shift || input.modifiers.command),
                );
            }
            if let Some(kind) =
                catalog.structures.by_code(code).filter(|_| layer == PaletteTab::Structures)
            {
                response.on_hover_ui(|ui| drop(ui.label(building_rules(kind, catalog))));
            }
        }
        if is_last {
            own_kind_tiles(ui, (list, settings.kind()), orders, size);
        }
    });
}

fn building_rules(kind: &StructureKind, catalog: &Catalog) -> String {
    let ground = kind.allowed_terrain.as_ref().map_or("any terrain".into(), |codes| {
        codes.iter().map(|&code| catalog.terrains.name_of(code)).collect::<Vec<_>>().join(", ")
    });
    let garrison = if kind.garrison { ", garrisons units" } else { "" };
    format!("{0}×{0}{garrison}\nStands on: {ground}", kind.footprint)
}

/// Over a tile's corner, so that mixing a kind in moves no other tile.
fn weight(ui: &mut Ui, tile: Rect, name: &str, weight: &mut u8) {
    let mut corner = ui.new_child(UiBuilder::new().id_salt(name).max_rect(tile.shrink(2.0)));
    corner.spacing_mut().interact_size = vec2(28.0, 18.0);
    corner.spacing_mut().button_padding = vec2(3.0, 0.0);
    widgets::number(&mut corner, &format!("Weight of {name}"), weight, 1..=100, "×")
        .on_hover_text("Its weight in the mix");
}

fn own_kind_tiles(ui: &mut Ui, (list, chosen): (List, Code), orders: &mut Orders, size: Vec2) {
    let label = if matches!(list, List::Owners | List::Regions) { "Add…" } else { "Your own…" };
    if widgets::icon_tile(ui, size, "plus", label, false)
        .on_hover_text("Add a kind to the catalog")
        .clicked()
    {
        orders.on_map(move |editor| editor.catalog_window.add(&mut editor.session, list));
    }
    if chosen != Code::NONE && widgets::icon_tile(ui, size, "catalog", "Edit", false).clicked() {
        orders.on_map(move |editor| editor.catalog_window.open_at(list, chosen));
    }
}

fn owners(ui: &mut Ui, catalog: &Catalog, chosen: &mut Option<Code>) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.weak("Owner");
        ui.add_space(4.0);
        let owners =
            catalog.list(List::Owners).names().into_iter().map(|(code, name)| (Some(code), name));
        for (owner, name) in owners.chain([(None, "No owner")]) {
            let (rect, response) = ui.allocate_exact_size(Vec2::splat(23.0), Sense::click());
            response.widget_info(|| {
                WidgetInfo::selected(eframe::egui::Role::RadioButton, true, owner == *chosen, name)
            });
            ui.painter().circle_filled(
                rect.center(),
                8.0,
                sprites::colour(catalog.owner_colour(owner)),
            );
            if owner == *chosen {
                ui.painter().circle_stroke(
                    rect.center(),
                    10.5,
                    Stroke::new(1.5, theme::colours(ui).strong_text),
                );
            }
            if response.on_hover_text(name).clicked() {
                *chosen = owner;
            }
        }
    });
}

fn amounts(ui: &mut Ui, settings: &mut Settings) {
    widgets::caption(ui, "Amount");
    ui.horizontal(|ui| {
        let operations =
            Operation::VARIANTS.iter().map(|&operation| (operation, operation.to_string()));
        widgets::segments(ui, &mut settings.operation, operations);
        widgets::number(ui, "Amount", settings.amount_mut(), 0..=u32::MAX, "");
    });
    ui.checkbox(&mut settings.soft, "Fade toward the brush's rim");
}

fn stacking_rule(ui: &mut Ui, session: &mut Session) {
    let mut stacking = session.map().stacking;
    widgets::caption(ui, "Units on this map stack");
    ui.radio_value(&mut stacking, Stacking::Freely, "Freely");
    ui.radio_value(&mut stacking, Stacking::Garrison, "Only in a structure that garrisons");
    ui.radio_value(&mut stacking, Stacking::Never, "Never");
    if stacking != session.map().stacking {
        session.change("Change the stacking rule", |draft| draft.set_stacking(stacking));
    }
}
