//! The side panels: a rail that opens and closes them, and columns that share out the room. A panel is
//! resized by its edges, and moved by its heading.

use eframe::egui::{
    Align2, CursorIcon, DragAndDrop, Frame, Id, LayerId, Margin, Order, Panel, Rect, Role, Sense,
    StrokeKind, Ui, UiBuilder, WidgetInfo, vec2,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use strum::VariantArray;

use crate::gui::{theme, widgets};

const RAIL_WIDTH: f32 = 60.0;
const COLUMN_WIDTH: f32 = 296.0;
const LEAST_PANEL_HEIGHT: f32 = 280.0;
const LEAST_DRAGGED_HEIGHT: f32 = 90.0;
/// A panel that is let go this near to a side of the map docks there.
const EDGE_REACH: f32 = 60.0;
/// A further column is opened only if it leaves this much for the map.
const LEAST_CANVAS_WIDTH: f32 = 900.0;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray,
)]
pub enum Side {
    Ram,
    Inspector,
    Totals,
    Layers,
    Stamps,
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
            Self::Stamps => ["stamp", "Stamps", "Stamps of this world"],
            Self::Maps => ["maps", "Maps", "Maps of this world"],
            Self::Entities => ["search", "Find", "Find on this map"],
            Self::Balance => ["balance", "Balance", "Balance"],
            Self::Problems => ["warning", "Problems", "Problems"],
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum DockArea {
    #[default]
    Right,
    /// Beside the palette.
    Left,
    /// In a window of its own, which first shows at this point.
    Floating([f32; 2]),
}

/// Where the designer has put a panel.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct DockPosition {
    area: DockArea,
    /// The least is at the top.
    rank: f32,
    /// Of the height of its column.
    share: f32,
}

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Dock {
    positions: BTreeMap<Side, DockPosition>,
    pub has_the_palette_on_the_right: bool,
    /// The last was asked for most recently. The first ones give way when there is no room for all.
    open: Vec<Side>,
}

impl Default for Dock {
    fn default() -> Self {
        Self {
            open: vec![Side::Ram],
            positions: BTreeMap::new(),
            has_the_palette_on_the_right: false,
        }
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
            self.open.retain(|open| {
                self.positions.get(open).is_some_and(|own| own.area != DockArea::Right)
            });
        }
        self.reveal(side);
    }

    /// Puts every panel back where it starts.
    pub fn reset(&mut self) {
        self.positions.clear();
        self.has_the_palette_on_the_right = false;
    }

    fn position(&self, side: Side) -> DockPosition {
        self.positions.get(&side).copied().unwrap_or(DockPosition {
            area: DockArea::Right,
            rank: f32::from(side as u8),
            share: 1.0,
        })
    }

    /// As many of the newest as there is room for, from the top.
    fn shown_in(&self, area: DockArea, most: usize) -> Vec<Side> {
        let mut sides = Vec::from_iter(
            self.open
                .iter()
                .rev()
                .copied()
                .filter(|&side| self.position(side).area == area)
                .take(most),
        );
        sides.sort_by(|&a, &b| self.position(a).rank.total_cmp(&self.position(b).rank));
        sides
    }

    pub fn show(&mut self, ui: &mut Ui, mut contents: impl FnMut(&mut Ui, Side)) {
        let room = ui.available_rect_before_wrap();
        let most_columns =
            (((room.width() - RAIL_WIDTH - LEAST_CANVAS_WIDTH) / COLUMN_WIDTH) as usize).max(1);
        let most_rows = ((room.height() / LEAST_PANEL_HEIGHT) as usize).max(1);
        let (right, left) = (
            self.shown_in(DockArea::Right, most_columns * most_rows),
            self.shown_in(DockArea::Left, most_rows),
        );
        let floating = Vec::from_iter(
            self.open
                .iter()
                .copied()
                .filter(|&side| matches!(self.position(side).area, DockArea::Floating(_))),
        );
        let shown = [&right[..], &left, &floating].concat();

        let frame = Frame::new();
        let rail = Panel::right("rail")
            .resizable(false)
            .exact_size(RAIL_WIDTH)
            .frame(frame.inner_margin(Margin::symmetric(3, 6)));
        let (mut clicked, mut rects) =
            (rail.show(ui, |ui| show_rail(ui, &shown)).inner, Vec::new());
        for (sides, is_left) in
            [(&right, false), (&left, true)].into_iter().filter(|(sides, _)| !sides.is_empty())
        {
            let columns = sides.len().div_ceil(most_rows);
            let (id, least) = (("sides", is_left, columns), COLUMN_WIDTH * columns as f32);
            let panel = if is_left { Panel::left(id) } else { Panel::right(id) };
            panel
                .resizable(true)
                .default_size(least)
                .size_range(least..=least.max(room.width() / 2.0))
                .frame(frame)
                .show(ui, |ui| {
                    let all = ui.max_rect();
                    ui.take_available_space();
                    let width = (all.width() / columns as f32).floor();
                    for (column, sides) in sides.chunks(sides.len().div_ceil(columns)).enumerate() {
                        let column = Rect::from_min_size(
                            all.min + vec2(width * column as f32, 0.0),
                            vec2(width, all.height()),
                        );
                        for (side, rect) in self.share_out(ui, column, sides) {
                            clicked = show_side(ui, rect, side, &mut contents)
                                .then_some(side)
                                .or(clicked);
                            rects.push((side, rect));
                        }
                    }
                });
        }
        for side in floating {
            clicked = self.show_floating(ui, side, &mut contents).then_some(side).or(clicked);
        }
        self.follow_a_drag(ui, room, &rects);
        match clicked {
            // Those that had given way stay closed, rather than pop up in its place.
            Some(side) if shown.contains(&side) => {
                self.open.retain(|open| *open != side && shown.contains(open))
            }
            Some(side) => self.reveal(side),
            None => {}
        }
    }

    /// Gives each panel its part of a column, with an edge to drag between each two.
    fn share_out(&mut self, ui: &Ui, column: Rect, sides: &[Side]) -> Vec<(Side, Rect)> {
        let height =
            column.height() / sides.iter().map(|&side| self.position(side).share).sum::<f32>();
        let (mut top, mut rects) = (column.top(), Vec::new());
        for &side in sides {
            let bottom = (top + height * self.position(side).share).round();
            rects.push((side, Rect::from_x_y_ranges(column.x_range(), top..=bottom)));
            top = bottom;
        }
        for &[(above, upper), (below, lower)] in rects.array_windows() {
            let edge = Rect::from_x_y_ranges(
                column.x_range(),
                upper.bottom() - 3.0..=upper.bottom() + 3.0,
            );
            let edge = ui
                .interact(edge, Id::unique(("edge under", above as u8)), Sense::DRAG)
                .on_hover_and_drag_cursor(CursorIcon::ResizeVertical);
            if let Some(at) = edge.interact_pointer_pos() {
                let y =
                    at.y.min(lower.bottom() - LEAST_DRAGGED_HEIGHT)
                        .max(upper.top() + LEAST_DRAGGED_HEIGHT);
                for (side, part) in [(above, y - upper.top()), (below, lower.bottom() - y)] {
                    self.positions.insert(
                        side,
                        DockPosition { share: part.max(1.0) / height, ..self.position(side) },
                    );
                }
            }
        }
        rects
    }

    /// Returns whether it was closed.
    fn show_floating(
        &mut self,
        ui: &Ui,
        side: Side,
        contents: &mut impl FnMut(&mut Ui, Side),
    ) -> bool {
        let (DockArea::Floating(at), [.., heading], mut is_open) =
            (self.position(side).area, side.looks(), true)
        else {
            return false;
        };
        let window = widgets::tool_window(ui.ctx(), heading, &mut is_open)
            .id(Id::unique((heading, at.map(f32::to_bits))));
        window
            .pivot(Align2::LEFT_TOP)
            .default_pos(at)
            .default_size([COLUMN_WIDTH, 380.0])
            .min_width(COLUMN_WIDTH - 20.0)
            .show(ui.ctx(), |ui| {
                if widgets::ends(ui, |_| (), |ui| ui.small_button("Put it back"))
                    .accessible_name(format!("Put back the panel: {heading}"))
                    .clicked()
                {
                    self.positions.remove(&side);
                }
                contents(ui, side);
            });
        !is_open
    }

    /// Shows where a panel whose heading is being dragged would go, and puts it there when it is let go.
    fn follow_a_drag(&mut self, ui: &Ui, room: Rect, rects: &[(Side, Rect)]) {
        let (Some(side), Some(at)) =
            (DragAndDrop::payload::<Side>(ui.ctx()), ui.ctx().pointer_latest_pos())
        else {
            return;
        };
        let old = self.position(*side);
        let (new, shown) = match rects.iter().find(|(_, rect)| rect.contains(at)) {
            Some((own, rect)) if *own == *side => (old, *rect),
            Some(&(other, rect)) => {
                let (upper, lower) = rect.split_top_bottom_at_fraction(0.5);
                let (step, half) = if upper.contains(at) { (-0.5, upper) } else { (0.5, lower) };
                let beside = self.position(other);
                let gap = Side::VARIANTS
                    .iter()
                    .map(|&own| (self.position(own).rank - beside.rank).abs())
                    .filter(|&gap| gap > 0.0)
                    .fold(1.0, f32::min);
                (DockPosition { rank: beside.rank + step * gap, ..beside }, half)
            }
            None if at.x < room.left() + EDGE_REACH => (
                DockPosition { area: DockArea::Left, ..old },
                room.with_max_x(room.left() + COLUMN_WIDTH),
            ),
            None if at.x > room.right() - RAIL_WIDTH - EDGE_REACH => (
                DockPosition { area: DockArea::Right, ..old },
                room.with_min_x(room.right() - RAIL_WIDTH - COLUMN_WIDTH),
            ),
            None => (
                DockPosition { area: DockArea::Floating(at.into()), ..old },
                Rect::from_min_size(at, vec2(COLUMN_WIDTH, 380.0)),
            ),
        };
        let (painter, accent) = (
            ui.ctx().layer_painter(LayerId::new(Order::Foreground, Id::unique("docking"))),
            theme::colours(ui).accent,
        );
        painter.rect(shown, 6.0, accent.gamma_multiply(0.2), (2.0, accent), StrokeKind::Inside);
        if ui.input(|input| input.pointer.any_released()) {
            self.positions.insert(*side, new);
            self.reveal(*side);
        }
    }
}

fn show_rail(ui: &mut Ui, shown: &[Side]) -> Option<Side> {
    ui.spacing_mut().item_spacing.y = 3.0;
    let height = (ui.available_height() / Side::VARIANTS.len() as f32 - 3.0).min(46.0);
    let clicked = Side::VARIANTS.iter().copied().filter(|side| {
        let [icon, name, _] = side.looks();
        widgets::icon_tile(ui, vec2(RAIL_WIDTH - 7.0, height), icon, name, shown.contains(side))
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
    let grip = Rect::from_min_size(rect.min + vec2(6.0, 4.0), vec2(rect.width() - 46.0, 24.0));
    let grip = ui
        .interact(grip, Id::unique(("heading", heading)), Sense::DRAG)
        .on_hover_cursor(CursorIcon::Grab);
    grip.widget_info(|| {
        WidgetInfo::labeled(Role::Button, true, format!("Move the panel: {heading}"))
    });
    grip.dnd_set_drag_payload(side);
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
