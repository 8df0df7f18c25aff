//! The row of tools, projections and view switches.

use eframe::egui::{Align, Button, Layout, Panel, Popup, Ui, vec2};

use super::menu_bar;
use crate::grid::Projection;
use crate::gui::command::{Command, Orders};
use crate::gui::commands::{edit, file, map, tools, view};
use crate::gui::{App, theme, widgets};
use strum::VariantArray;

/// In a narrower bar the projections have short names, and then icons alone.
const WIDTH_FOR_FULL_NAMES: f32 = 1250.0;
const WIDTH_FOR_NAMES: f32 = 1130.0;

pub fn show(ui: &mut Ui, app: &App, orders: &mut Orders) {
    Panel::top("toolbar").frame(theme::bar_frame()).show(ui, |ui| {
        let width = ui.available_width();
        ui.spacing_mut().button_padding = vec2(6.0, 6.0);
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().interact_size = vec2(30.0, 30.0);
        ui.horizontal(|ui| {
            group(ui, &tools::PAINTING_TOOLS, app, orders);
            group(ui, &tools::SELECTION_TOOLS, app, orders);
            [&tools::MOVE, &tools::STAMP, &tools::RULER]
                .iter()
                .for_each(|command| command.icon_button(ui, app, orders));
            symmetry(ui, app, orders);
            ui.separator();
            group(ui, &[&edit::UNDO, &edit::REDO, &file::SAVE, &map::WALK], app, orders);
            views(ui, width, app, orders);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                group(ui, &[&view::FIT, &view::ZOOM_IN, &view::ZOOM_OUT], app, orders);
                let is_of_tiles = app.editor().is_some_and(|editor| {
                    let map = editor.map();
                    map.is_of_tiles()
                        || map.is_auto_tiled() && editor.session.catalog().materials.is_empty()
                });
                let own = if is_of_tiles {
                    [&view::ANIMATIONS, &view::BLOCKED]
                } else {
                    [&view::HEAT_MAP, &view::NEIGHBOURS]
                };
                for command in own.into_iter().chain([&view::GRID]) {
                    command.icon_button(ui, app, orders);
                }
            });
        });
    });
}

fn group(ui: &mut Ui, commands: &[&'static Command], app: &App, orders: &mut Orders) {
    commands.iter().for_each(|command| command.icon_button(ui, app, orders));
    ui.separator();
}

/// A dot marks the map's own projection.
fn views(ui: &mut Ui, width: f32, app: &App, orders: &mut Orders) {
    let own = app.editor().map(|editor| editor.map().projection.number());
    // Hexagons are in the menu, and here only for a map that is shown in them.
    let in_view = app.editor().map(|editor| editor.projection_in_view().number());
    let is_offered = |&(number, _): &(usize, _)| {
        Projection::VARIANTS.get(number).is_none_or(|family| family.hexagon().is_none())
            || [own, in_view].contains(&Some(number))
    };
    for (number, command) in view::VIEWS.into_iter().enumerate().filter(is_offered) {
        let icon = widgets::icon(ui, command.icon.unwrap_or_default());
        let is_chosen = command.is_chosen(app);
        let button = match width {
            WIDTH_FOR_FULL_NAMES.. => Button::selectable(is_chosen, (icon, command.label)),
            WIDTH_FOR_NAMES.. => {
                Button::selectable(is_chosen, (icon, command.label.trim_end_matches(" isometric")))
            }
            _ => Button::selectable(is_chosen, icon),
        };
        let response = command.button(ui, button, command.is_enabled(app), orders);
        if Some(number) == own {
            let centre = response.rect.left_top() + vec2(4.5, 4.5);
            ui.painter().circle_filled(centre, 3.0, theme::colours(ui).warning);
            response.on_hover_text("The map's own: it is saved, checked and exported so");
        }
    }
}

fn symmetry(ui: &mut Ui, app: &App, orders: &mut Orders) {
    let button = Button::selectable(tools::is_symmetric(app), widgets::icon(ui, "symmetry"))
        .image_tint_follows_text_color(true);
    let button =
        ui.add(button).accessible_name("Paint with symmetry").on_hover_text("Paint with symmetry");
    Popup::menu(&button).show(|ui| menu_bar::items(ui, &tools::SYMMETRY, app, orders));
}
