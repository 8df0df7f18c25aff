//! The buttons under the compass that reach what a hill hides. A flat map has none.

use eframe::egui::{Align2, Area, Button, Frame, Id, Slider, Ui, vec2};

use crate::grid::ViewTurn;
use crate::gui::command::Orders;
use crate::gui::commands::height::{CONTOURS, CUT_OFF, FLATTEN, NUMBERS, TURNS};
use crate::gui::{theme, widgets};
use crate::render::ReliefView;
use crate::world::Map;

pub fn show(ui: &Ui, map: &Map, view: &mut ReliefView, orders: &mut Orders) {
    if map.is_of_rooms() || !map.has_relief() && view.turn == ViewTurn::NONE {
        return;
    }
    let area = Area::new(Id::unique("relief controls")).pivot(Align2::CENTER_TOP).fade_in(false);
    area.fixed_pos(ui.max_rect().right_top() + vec2(-34.0, 66.0)).show(ui.ctx(), |ui| {
        Frame::new().fill(theme::colours(ui).panel).corner_radius(7.0).inner_margin(3.0).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing = vec2(1.0, 1.0);
                ui.spacing_mut().button_padding = vec2(4.0, 4.0);
                let switches = [
                    [(TURNS[0], false), (TURNS[1], false)],
                    [(&FLATTEN, view.is_flat), (&CUT_OFF, view.cut_off.is_some())],
                    [(&CONTOURS, view.has_contours), (&NUMBERS, view.has_numbers)],
                ];
                for row in switches {
                    ui.horizontal(|ui| {
                        for (command, is_on) in row {
                            let icon =
                                widgets::sized_icon(ui, command.icon.unwrap_or_default(), 17.0);
                            command.button(ui, Button::selectable(is_on, icon), true, orders);
                        }
                    });
                }
                if let Some(level) = &mut view.cut_off {
                    ui.set_width(51.0);
                    ui.vertical_centered(|ui| {
                        ui.add_space(4.0);
                        widgets::number(
                            ui,
                            "Highest level shown",
                            level,
                            0..=map.highest_level(),
                            "",
                        );
                        ui.add_space(4.0);
                        ui.spacing_mut().slider_width = 110.0;
                        ui.horizontal(|ui| {
                            ui.add_space(15.0);
                            ui.add(
                                Slider::new(level, 0..=map.highest_level())
                                    .vertical()
                                    .show_value(false),
                            )
                            .accessible_name("Highest level shown slider");
                        });
                    });
                }
            },
        );
    });
}
