//! The fields for what a tileset says about one tile, or about several.

use eframe::egui::{Checkbox, DragValue, Ui};

use super::window::EditedTiles;
use crate::analysis::{CommonProperty, shared};
use crate::grid::CellShape;
use crate::gui::files::Purpose;
use crate::gui::properties::{PropertyChange, PropertyForm};
use crate::gui::widgets::{self, row};
use crate::world::Tiling;
use crate::world::{Property, PropertyOrigin, Tile};

/// `None` shows as mixed. Returns the new value, if one was given.
fn decimal(ui: &mut Ui, name: &str, value: Option<f64>, least: f64) -> Option<f64> {
    let mut number = value.unwrap_or(1.0);
    let field = DragValue::new(&mut number)
        .range(least..=1000.0)
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .speed(0.05);
    let field = field.custom_formatter(|shown, _| {
        value.map_or(widgets::MIXED.into(), |_| ((shown * 1e3).round() / 1e3).to_string())
    });
    ui.add(field).accessible_name(name).changed().then_some((number * 1e3).round() / 1e3)
}

pub(super) fn show(ui: &mut Ui, subject: &mut EditedTiles) {
    let (catalog, plain, EditedTiles { tiling, chosen, .. }) =
        (subject.session.catalog().clone(), Tile::default(), &*subject);
    let (types, tiles) = (
        &catalog.types,
        Vec::from_iter(chosen.iter().map(|&gid| tiling.tile(gid).unwrap_or(&plain))),
    );
    ui.strong(if let [gid] = chosen {
        tiling.describe(*gid)
    } else {
        widgets::counted(chosen.len() as u64, "tile")
    });
    widgets::form("tile").show(ui, |ui| {
        picture_row(ui, subject);
        let is_solid =
            shared(tiles.iter().map(|tile| {
                types.property_of_tile(tile, Tile::SOLID) == Some(&Property::Flag(true))
            }));
        let cost = shared(tiles.iter().map(|tile| {
            types.property_of_tile(tile, Tile::COST).and_then(Property::as_number).unwrap_or(1.0)
        }));
        let mut change = None;
        row(ui, "Walking", |ui| {
            let mut is_on = is_solid == Some(true);
            if ui
                .add(Checkbox::new(&mut is_on, "Solid").indeterminate(is_solid.is_none()))
                .changed()
            {
                let is_from_a_class = tiles.iter().any(|tile| {
                    types
                        .class(&tile.class)
                        .is_some_and(|class| class.member(Tile::SOLID).is_some())
                });
                change = Some(PropertyChange {
                    name: Tile::SOLID.into(),
                    value: (is_on || is_from_a_class).then_some(Property::Flag(is_on)),
                });
            }
            ui.weak("Cost").on_hover_text("A step onto it counts as so many steps");
            if let Some(cost) = decimal(ui, "Cost of the tile", cost, 1.0) {
                change = Some(PropertyChange {
                    name: Tile::COST.into(),
                    value: Some(Property::Number(cost)),
                });
            }
        });
        row(ui, "Weight", |ui| {
            if let Some(weight) = decimal(
                ui,
                "Weight of the tile",
                shared(tiles.iter().map(|tile| tile.weight.unwrap_or(1.0))),
                0.0,
            ) {
                subject.adjust("Set a tile's weight", |_, tile| {
                    tile.weight = Some(weight).filter(|&weight| weight != 1.0)
                });
            }
            ui.weak("in a random mix");
        });
        let Tiling { made_for, tile_size, tilesets, .. } = subject.tiling;
        let may_have_blocks =
            || tilesets.iter().any(|set| set.tileset.slicing.tile[1] > tile_size[1]);
        if made_for.cell_shape() == CellShape::Diamond
            && (subject.session.map().has_relief() || may_have_blocks())
        {
            change = height_rows(ui, &tiles).or(change.take());
        }
        let mut form = PropertyForm::new("tile", types, subject.orders);
        let class = form.class_row(ui, shared(tiles.iter().map(|tile| &*tile.class)));
        let mut shown = CommonProperty::of(
            tiles
                .iter()
                .map(|tile| types.resolve(&tile.class, [(&tile.properties, PropertyOrigin::Own)])),
        );
        shown.retain(|own| {
            own.name != Tile::SOLID || !matches!(own.value, None | Some(Property::Flag(_)))
        });
        if let Some(change) = form.rows(ui, &shown).or(change) {
            subject.adjust(&change.label(), |_, tile| change.apply(&mut tile.properties));
        }
        if let Some(class) = class {
            subject.adjust("Set a tile's class", |_, tile| tile.class.clone_from(&class));
        }
    });
}

/// How tiles are drawn on relief.
fn height_rows(ui: &mut Ui, tiles: &[&Tile]) -> Option<PropertyChange> {
    let stated = |name: &str| shared(tiles.iter().map(|tile| tile.properties.get(name).cloned()));
    let stacks = stated(Tile::BLOCK).map(|own| own.map(|own| own == Property::Flag(true)));
    let choices = [(None, "On the lowest layer"), (Some(true), "Always"), (Some(false), "Never")];
    let stacks = row(ui, "Block stacks", |ui| {
        widgets::mixed_drop_down(ui, "Whether the block stacks", 150.0, stacks, &choices)
    });
    let before = stated(Tile::RAMP).flatten().and_then(|own| own.as_number()).unwrap_or(0.0) as i64;
    let mut corners = before;
    row(ui, "Ramp up to", |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().button_padding.x = 3.0;
        for (bit, name) in [(8, "Left"), (1, "Back"), (2, "Right"), (4, "Front")] {
            let button = ui.add(eframe::egui::Button::new(name).selected(corners & bit != 0));
            if button.on_hover_text("The tile is a ramp, and this corner of it is raised").clicked()
            {
                corners ^= bit;
            }
        }
    });
    let ramp = (corners != before).then(|| PropertyChange {
        name: Tile::RAMP.into(),
        value: (corners != 0).then_some(Property::Integer(corners)),
    });
    ramp.or(stacks.map(|stacks| PropertyChange {
        name: Tile::BLOCK.into(),
        value: stacks.map(Property::Flag),
    }))
}

/// Only a collection's tiles have pictures of their own.
fn picture_row(ui: &mut Ui, subject: &mut EditedTiles) {
    let Some(image) = subject.first().and_then(|tile| tile.image.as_ref()) else { return };
    row(ui, "Picture", |ui| {
        let name = image.file().map_or("embedded".into(), |file| file.file_name());
        let button = ui.add_enabled_ui(subject.chosen.len() == 1, |ui| {
            ui.add_sized([138.0, 22.0], eframe::egui::Button::new(name).truncate())
        });
        if button.inner.accessible_name("Choose another picture for the tile").clicked() {
            let purpose = Purpose::TilePicture(subject.set.tileset.id, Some(subject.number()));
            subject.orders.later(move |app| app.ask_for_file(purpose));
        }
        if widgets::icon_button(ui, "trash", "Take out of the tileset", false).clicked() {
            subject.session.try_change("Remove tiles", |draft| draft.remove_tiles(subject.chosen));
        }
    });
}
