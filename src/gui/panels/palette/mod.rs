//! What to paint: the layers, the tool's options, and the kinds of the active layer.

mod auto_tiles;
mod height;
mod kinds;
mod objects;
mod options;
mod tiles;
mod ways;

use eframe::egui::{
    Button, Frame, Margin, Panel, Rect, RichText, ScrollArea, Sense, TextWrapMode, Ui, UiBuilder,
    vec2,
};

use crate::document::Session;
use crate::grid::{CellSet, Projection};
use crate::gui::command::Orders;
use crate::gui::commands::tools::PALETTE_TABS;
use crate::gui::sprites::Sprites;
use crate::gui::tile_sheets::TileSheets;
use crate::gui::tilesets::SheetView;
use crate::gui::{theme, widgets};
use crate::tools::{PaletteTab, Settings};
use crate::world::{LayerId, Map, PlaneId};

const WIDTH: f32 = 248.0;
const WIDTH_FOR_TILES: f32 = 322.0;
/// Each column is as wide as its longer label needs.
const TAB_EDGES: [f32; 5] = [0.0, 82.0, 157.0, 228.0, 302.0];
const TAB_HEIGHT: f32 = 27.0;

/// On a map of tiles it starts as wide as the first sheet, within reason.
pub fn panel(ui: &Ui, session: &Session, is_on_the_right: bool) -> Panel {
    let (window, tilesets) = (ui.ctx().content_rect().width(), session.world().tilesets());
    let sheet = tilesets.iter().next().filter(|_| session.map().tile_layers().next().is_some());
    let wanted = sheet.map(|own| {
        let columns = own.columns_and_rows().map_or(0, |[columns, _]| columns);
        columns.saturating_mul(own.slicing.tile[0].max(32) + 1) as f32 + 30.0
    });
    let width = wanted.map_or(WIDTH, |wanted| wanted.min(0.34 * window).max(WIDTH_FOR_TILES));
    let id = ("palette", wanted.is_some());
    let panel = if is_on_the_right { Panel::right(id) } else { Panel::left(id) };
    panel
        .resizable(true)
        .default_size(width)
        .size_range(WIDTH..=window / 2.0)
        .frame(theme::side_frame())
}

pub struct Choices<'a> {
    pub session: &'a mut Session,
    /// The one in view.
    pub projection: Projection,
    pub inspected: &'a CellSet,
    pub settings: &'a mut Settings,
    pub heat_map: &'a mut bool,
    pub sprites: &'a Sprites,
    pub tiles: Option<&'a TileSheets>,
    pub sheet_view: &'a mut SheetView,
    /// Some objects are chosen.
    pub has_objects: bool,
    pub orders: &'a mut Orders,
}

pub fn show(ui: &mut Ui, mut choices: Choices) {
    layer_tabs(
        ui,
        &PaletteTab::all_of(choices.session.map(), choices.session.catalog()),
        choices.settings.tab,
        choices.orders,
    );
    ui.separator();
    // At the bottom, where they push nothing aside.
    if options::has_its_own(choices.settings) {
        let most = ui.available_height() / 2.0;
        Panel::bottom("tool options")
            .resizable(false)
            .frame(Frame::new().inner_margin(Margin::symmetric(0, 5)))
            .show(ui, |ui| {
                ScrollArea::vertical()
                    .min_scrolled_height(most)
                    .max_height(most)
                    .show(ui, |ui| options::show_its_own(ui, &mut choices));
            });
    }
    // These scroll by themselves, and both ways.
    match choices.settings.tab {
        PaletteTab::Objects => return objects::show(ui, &mut choices),
        PaletteTab::Tiles => return tiles::show(ui, &mut choices),
        _ => {}
    }
    if !choices.settings.tab.holds_entities()
        && choices.settings.tab != PaletteTab::Height
        && lies_under_tiles(choices.session.map(), choices.settings.layer_id())
    {
        ui.weak("This lies under the tile layers. Hide or fade them in Layers to see it.");
    }
    ScrollArea::vertical().id_salt(choices.settings.tab as u8).auto_shrink(false).show(ui, |ui| {
        if ui
            .scope(|ui| options::show(ui, choices.session.catalog(), choices.settings))
            .response
            .rect
            .height()
            > 0.0
        {
            ui.separator();
        }
        match choices.settings.tab.list() {
            Some(list) => kinds::show(ui, &mut choices, list),

            None if choices.settings.tab == PaletteTab::Height => height::show(ui, &mut choices),

            None => {
                ways::show(ui, &mut choices);
                auto_tiles::wall_button(ui, &mut choices);
            }
        }
    });
}

fn lies_under_tiles(map: &Map, id: LayerId) -> bool {
    let is_flat = !matches!(id, LayerId::Plane(PlaneId::Material(_)));
    let mut above = map.layers.with_looks().skip(map.layers.index_of(id).unwrap_or(0));
    is_flat
        && !map.is_auto_tiled()
        && above.any(|(layer, look)| layer.id.is_tiles() && !look.state.hidden)
}

fn layer_tabs(ui: &mut Ui, layers: &[PaletteTab], chosen: PaletteTab, orders: &mut Orders) {
    let columns = if ui.available_width() >= TAB_EDGES[4] { 4 } else { 3 };
    let (all, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), layers.len().div_ceil(columns) as f32 * TAB_HEIGHT),
        Sense::hover(),
    );

    for (index, &layer) in layers.iter().enumerate() {
        let (row, column, command) =
            (index / columns, index % columns, PALETTE_TABS[layer as usize]);
        let (place, size) = (
            vec2(TAB_EDGES[column], row as f32 * TAB_HEIGHT),
            vec2(TAB_EDGES[column + 1] - TAB_EDGES[column], TAB_HEIGHT),
        );
        let mut tab =
            ui.new_child(UiBuilder::new().max_rect(Rect::from_min_size(all.min + place, size)));
        tab.spacing_mut().button_padding.x = 5.0;
        let icon = widgets::sized_icon(ui, command.icon.unwrap_or_default(), 14.0);
        let button =
            Button::selectable(layer == chosen, (icon, RichText::new(command.label).size(11.5)));
        command.button(
            &mut tab,
            button.gap(3.0).wrap_mode(TextWrapMode::Extend).min_size(size),
            true,
            orders,
        );
    }
}
