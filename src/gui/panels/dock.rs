//! The panels on the right: a rail that opens and closes them, and columns that share out the room.

use eframe::egui::{Frame, Margin, Panel, Rect, Ui, UiBuilder, vec2};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::gui::{theme, widgets};

const RAIL_WIDTH: f32 = 60.0;
const COLUMN_WIDTH: f32 = 296.0;
const LEAST_PANEL_HEIGHT: f32 = 280.0;
/// A further column is opened only if it leaves this much for the map.
const LEAST_CANVAS_WIDTH: f32 = 900.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
pub enum Side {
    Ram,
    Inspector,
    Totals,
    Layers,
    Maps,
    Entities,
    Balance,
    Problems,
}

impl Side {
    /// Its icon, its name on the rail, and its heading.
    fn looks(self) -> [&'static str; 3] {
        match self {
            Self::Ram => ["memory", "RAM", "RAM in your game"],
            Self::Inspector => ["inspector", "Inspector", "Inspector"],
            Self::Totals => ["totals", "Totals", "Totals"],
            Self::Layers => ["layers", "Layers", "Layers"],
            Self::Maps => ["maps", "Maps", "Maps of this world"],
            Self::Entities => ["search", "Find", "Find on this map"],
            Self::Balance => ["balance", "Balance", "Balance"],
            Self::Problems => ["warning", "Problems", "Problems"],
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Dock {
    /// The last was asked for most recently. The first ones give way when there is no room for all.
    open: Vec<Side>,
}

impl Default for Dock {
    fn default() -> Self {
        Self { open: vec![Side::Ram] }
    }
}

impl Dock {
    pub fn reveal(&mut self, side: Side) {
        self.open.retain(|open| *open != side);
        self.open.push(side);
    }

    /// For a panel that needs a whole column. What is opened beside it afterwards stays.
    pub fn give_room_to(&mut self, side: Side) {
        if !self.open.contains(&side) {
            self.open.clear();
        }
        self.reveal(side);
    }

    pub fn show(&mut self, ui: &mut Ui, mut contents: impl FnMut(&mut Ui, Side)) {
        let room = ui.available_size();
        let most_columns =
            (((room.x - RAIL_WIDTH - LEAST_CANVAS_WIDTH) / COLUMN_WIDTH) as usize).max(1);
        let most_rows = ((room.y / LEAST_PANEL_HEIGHT) as usize).max(1);
        let newest = self.open[self.open.len().saturating_sub(most_columns * most_rows)..].to_vec();
        let shown =
            Vec::from_iter(Side::VARIANTS.iter().copied().filter(|side| newest.contains(side)));

        let frame = Frame::new().fill(theme::colours(ui).panel);
        let rail = Panel::right("rail")
            .resizable(false)
            .exact_size(RAIL_WIDTH)
            .frame(frame.inner_margin(Margin::symmetric(3, 6)));
        let mut clicked = rail.show(ui, |ui| show_rail(ui, &shown)).inner;

        let columns = shown.len().div_ceil(most_rows);
        if columns > 0 {
            let panel = Panel::right("sides")
                .resizable(false)
                .exact_size(COLUMN_WIDTH * columns as f32)
                .frame(frame);
            panel.show(ui, |ui| {
                let all = ui.max_rect();
                for (column, sides) in shown.chunks(shown.len().div_ceil(columns)).enumerate() {
                    let size = vec2(COLUMN_WIDTH, (all.height() / sides.len() as f32).floor());
                    for (row, &side) in sides.iter().enumerate() {
                        let rect = Rect::from_min_size(
                            all.min + size * vec2(column as f32, row as f32),
                            size,
                        );
                        if show_side(ui, rect, side, &mut contents) {
                            clicked = Some(side);
                        }
                    }
                }
            });
        }
        match clicked {
            // Those that had given way stay closed, rather than pop up in its place.
            Some(side) if shown.contains(&side) => {
                self.open = newest.into_iter().filter(|open| *open != side).collect()
            }
            Some(side) => self.reveal(side),
            None => {}
        }
    }
}

fn show_rail(ui: &mut Ui, shown: &[Side]) -> Option<Side> {
    ui.spacing_mut().item_spacing.y = 3.0;
    let clicked = Side::VARIANTS.iter().copied().filter(|side| {
        let [icon, name, _] = side.looks();
        widgets::icon_tile(ui, vec2(RAIL_WIDTH - 7.0, 46.0), icon, name, shown.contains(side))
            .clicked()
    });
    clicked.fold(None, |_, side| Some(side))
}

/// Returns whether it was closed.
fn show_side(
    ui: &mut Ui,
    rect: Rect,
    side: Side,
    contents: &mut impl FnMut(&mut Ui, Side),
) -> bool {
    let ([.., heading], line) = (side.looks(), (1.0, theme::colours(ui).line));
    ui.painter().hline(rect.x_range(), rect.top() - 0.5, line);
    ui.painter().vline(rect.left() - 0.5, rect.y_range(), line);
    let mut ui =
        ui.new_child(UiBuilder::new().id_salt(heading).max_rect(rect.shrink2(vec2(10.0, 5.0))));
    ui.shrink_clip_rect(rect);
    let closed = widgets::ends(
        &mut ui,
        |ui| widgets::caption(ui, heading),
        |ui| {
            widgets::icon_button(ui, "close", &format!("Close the panel: {heading}"), false)
                .clicked()
        },
    );
    contents(&mut ui, side);
    closed
}
