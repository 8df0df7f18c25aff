//! Choosing a projection, and what kind of hexagons it has.

use eframe::egui::{Button, Ui};
use strum::VariantArray;

use super::{drop_down, icon, number};
use crate::grid::{HexTop, Hexagon, Projection};

pub fn projections(ui: &mut Ui, chosen: &mut Projection) {
    ui.spacing_mut().button_padding.y = 7.0;
    let labels = ["Overhead", "Angled", "Layered", "Pointy hexes", "Flat hexes"];
    for row in Projection::VARIANTS.chunks(Projection::FOUR_SIDED.len()) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for &family in row {
                let button = Button::new((icon(ui, &family.to_string()), labels[family.number()]));
                let is_chosen = chosen.family() == family;
                if ui.add(button.image_tint_follows_text_color(true).selected(is_chosen)).clicked()
                    && !is_chosen
                {
                    *chosen = family;
                }
            }
        });
    }
    ui.spacing_mut().button_padding = ui.ctx().global_style().spacing.button_padding;
    match chosen {
        Projection::Overhead => _ = ui.weak("Squares, seen from above."),
        Projection::Angled => _ = ui.weak("Diamonds that form one big diamond."),
        Projection::Layered | Projection::Restaggered(_) => {
            _ = ui.weak("Diamonds in staggered rows, in a rectangle.")
        }
        Projection::Hexagonal { hexagon, is_even } => hexagons(ui, hexagon, is_even),
    }
}

fn hexagons(ui: &mut Ui, hexagon: &mut Hexagon, is_even: &mut bool) {
    let top = hexagon.top();
    ui.horizontal(|ui| {
        let kinds = [(Hexagon::regular(top), "From above"), (Hexagon::squashed(top), "Isometric")];
        drop_down(ui, "Kind of hexagon", 112.0, hexagon, &kinds);
        let staggers = match top {
            HexTop::Pointy => [(false, "Odd rows pushed"), (true, "Even rows pushed")],
            HexTop::Flat => [(false, "Odd columns pushed"), (true, "Even columns pushed")],
        };
        drop_down(ui, "Stagger", 164.0, is_even, &staggers);
    });
    let ([mut width, mut height], mut side) = (hexagon.size(), hexagon.side());
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        number(ui, "Hexagon width", &mut width, 2..=1024, "");
        ui.weak("×");
        number(ui, "Hexagon height", &mut height, 2..=1024, "");
        ui.weak("side");
        number(ui, "Hexagon side", &mut side, 0..=1024, "");
    });
    let [_, length] = top.oriented([width, height]);
    *hexagon = Hexagon::new(top, [width, height], side.min(length)).unwrap_or(*hexagon);
}
