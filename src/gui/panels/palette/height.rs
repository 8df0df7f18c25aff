//! The palette of the Height layer: what the brush does, and the map's settings for height.

use eframe::egui::{Button, Ui, Vec2, vec2};
use strum::VariantArray;

use super::Choices;
use super::kinds::GAP;
use crate::art::TileProfile;
use crate::edit::Sides;
use crate::gui::commands::height::IMPORT;
use crate::gui::widgets::{self, row};
use crate::tools::{HeightAction, Settings, Tool};
use crate::world::{Gid, MAX_HEIGHT, Relief};

pub fn show(ui: &mut Ui, choices: &mut Choices) {
    actions(ui, choices.settings);
    if choices.settings.tool().paints() {
        options(ui, choices.settings);
    }
    map_settings(ui, choices);
}

fn actions(ui: &mut Ui, settings: &mut Settings) {
    let size = vec2(((ui.available_width() + GAP) / 4.0 - GAP).floor(), 46.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        for &action in HeightAction::VARIANTS {
            let (name, is_chosen) = (action.to_string(), action == settings.heights.action);
            let tile = widgets::icon_tile(
                ui,
                size,
                &format!("height-{}", name.to_lowercase()),
                &name,
                is_chosen,
            );
            if tile.on_hover_text(action.hint()).clicked() {
                settings.heights.action = action;
                if settings.tool() != Tool::Eraser || action != HeightAction::Ramp {
                    settings.resume_painting();
                }
            }
        }
    });
}

fn options(ui: &mut Ui, settings: &mut Settings) {
    let heights = &mut settings.heights;
    if heights.action == HeightAction::Ramp {
        ui.weak(format!("{}. The eraser takes ramps away.", heights.action.hint()));
        return;
    }
    ui.horizontal(|ui| {
        match heights.action {
            HeightAction::Raise | HeightAction::Lower | HeightAction::Roughen => {
                ui.weak("By");
                widgets::number(ui, "Levels to go", &mut heights.levels, 1..=MAX_HEIGHT, "");
            }
            HeightAction::Set => {
                ui.weak("To");
                widgets::number(ui, "Level to set", &mut heights.level, 0..=MAX_HEIGHT, "");
            }
            HeightAction::Level | HeightAction::Smooth | HeightAction::Ramp => {}
        }
        ui.checkbox(&mut settings.soft, "Soft rim")
            .on_hover_text("It does less toward the rim of the brush or the shape");
    });
    ui.horizontal(|ui| {
        ui.weak("Sides");
        ui.spacing_mut().item_spacing.x = 2.0;
        for &sides in Sides::VARIANTS {
            let meaning = match sides {
                Sides::Gentle => "Pulls the neighbours along, so that no cliff forms",
                Sides::Steep => "Slopes down within one cell, however far",
                Sides::Cliffs => "Leaves flat tops and upright walls",
            };
            if ui
                .add(Button::new(sides.to_string()).selected(heights.sides == sides))
                .on_hover_text(meaning)
                .clicked()
            {
                heights.sides = sides;
            }
        }
    });
}

/// The height of the sides of the block that is in hand, in the map's pixels.
fn block_height(Choices { session, settings, tiles, .. }: &Choices) -> Option<u16> {
    let (art, tiling) = (&tiles.as_ref()?.art, session.map().tiling.as_ref()?);
    let side_of =
        |gid: Gid| match art.profile(art.sprite(gid), tiling.cell_pixels(tiling.made_for), 0.0) {
            TileProfile::Block { side, .. } if tiling.has_tile(gid) => Some(side as u16),
            _ => None,
        };
    side_of(settings.tile).or_else(|| side_of(tiling.tilesets.first()?.lowest_gid()))
}

fn step_field(ui: &mut Ui, step: &mut u16, block: Option<u16>) {
    widgets::number(ui, "Step of a level", step, 1..=Relief::MAX_STEP, " px")
        .on_hover_text("How far each level lifts a diamond");
    if let Some(side) = block.filter(|side| side != step)
        && ui
            .button("As a block")
            .on_hover_text(format!("Your blocks are {side} pixels high"))
            .clicked()
    {
        *step = side;
    }
}

fn climb_field(ui: &mut Ui, max_climb: &mut u8) {
    let meaning = format!(
        "The most levels that a step may go up or down. From a ramp, {} are always allowed.",
        Relief::RAMP_RISE
    );
    widgets::number(ui, "Climb limit", max_climb, 0..=MAX_HEIGHT, "").on_hover_text(meaning);
}

fn map_settings(ui: &mut Ui, choices: &mut Choices) {
    let (map, block) = (choices.session.map(), block_height(choices));
    let before = map.relief;
    choices.settings.heights.first_step =
        block.filter(|_| before.step.is_none() && !map.has_relief());
    let shown_step = choices.settings.heights.first_step.unwrap_or(map.height_step());
    let (mut relief, mut step) = (before, shown_step);
    widgets::caption(ui, "This map");
    widgets::form("relief").show(ui, |ui| {
        row(ui, "Step", |ui| step_field(ui, &mut step, block));
        row(ui, "Sea level", |ui| {
            widgets::number(ui, "Sea level", &mut relief.sea_level, 0..=MAX_HEIGHT, "")
                .on_hover_text("All that is lower is under water")
        });
        row(ui, "Climb limit", |ui| climb_field(ui, &mut relief.max_climb));
    });
    relief.step = if step == shown_step { relief.step } else { Some(step) };
    if relief != before {
        choices.session.adjust("Change the height settings", |draft| draft.set_relief(relief));
    }
    IMPORT.button(
        ui,
        widgets::labelled_button(ui, "picture", "Heights from a picture…"),
        true,
        choices.orders,
    );
}
