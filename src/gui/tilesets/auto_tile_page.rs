//! The tileset window's page for auto-tiling: the sheet that is labelled, and what comes of its labels.

use eframe::egui::{
    Color32, Frame, Margin, Panel, PointerButton, Rect, Response, ScrollArea, Sense, Ui, Vec2, vec2,
};

use super::labels::{MIDDLE, colour_of};
use super::window::EditedTiles;
use super::{SheetView, ShownSheet, TestIsland, TileRim, paint_labels};
use crate::auto_tile::missing_shapes;
use crate::grid::CellShape;
use crate::gui::tile_sheets::fitted;
use crate::gui::{theme, widgets};
use crate::world::{AutoTileSet, Gid, List};

const RESULT_WIDTH: f32 = 216.0;
const ISLAND_HEIGHT: f32 = 156.0;
const SHAPE_SIDE: f32 = 26.0;
/// More missing shapes than this are counted, and not pictured.
const MAX_PICTURED: usize = 96;

pub(super) struct AutoTilePage {
    /// An index into the tileset's sets.
    pub set: usize,
    /// The one that labels are painted with, as they have it. 0 rubs them out. At first it is the last.
    pub terrain: u8,
    /// The pointer chooses tiles to recognise, and does not label them.
    pub chooses_tiles: bool,
    island: TestIsland,
}

impl Default for AutoTilePage {
    fn default() -> Self {
        Self { set: 0, terrain: u8::MAX, chooses_tiles: false, island: TestIsland::default() }
    }
}

impl EditedTiles<'_> {
    /// Of the cells that a set's tiles were drawn for.
    pub fn shape_of(&self, set: Option<&AutoTileSet>) -> CellShape {
        set.and_then(|set| set.usage).map_or(self.tiling.made_for.cell_shape(), |usage| usage.shape)
    }
}

impl AutoTilePage {
    /// Changes in a row with one label make one step.
    pub fn adjust(
        &self,
        subject: &mut EditedTiles,
        label: &str,
        change: impl FnOnce(&mut AutoTileSet),
    ) {
        subject.session.try_adjust(label, |draft| {
            draft.change_auto_tile_sets(subject.set.tileset.id, |sets| {
                if let Some(set) = sets.get_mut(self.set) {
                    change(set);
                }
            })
        });
    }

    /// Returns the tiles that have just been chosen, if any have.
    pub fn show_sheet(
        &mut self,
        ui: &mut Ui,
        subject: &mut EditedTiles,
        view: &mut SheetView,
    ) -> Option<Vec<Gid>> {
        let EditedTiles { set: listed, tiling, sheets, chosen, .. } = *subject;
        let set = listed.tileset.auto_tile_sets.get(self.set);
        if let Some(set) = set {
            let margin = Margin { left: 8, ..Margin::ZERO };
            let result =
                Panel::right("auto-tiling result").resizable(false).exact_size(RESULT_WIDTH);
            result
                .frame(Frame::new().inner_margin(margin))
                .show(ui, |ui| self.show_result(ui, subject, set));
        }
        let shown = ShownSheet {
            name: "Tiles to label",
            tiling,
            sheets,
            tileset: listed.tileset.id,
            chosen,
        };
        match set.filter(|_| !self.chooses_tiles) {
            Some(set) => {
                let mut mark = |ui: &Ui, response: Option<&Response>, tiles: &[(Gid, Rect)]| {
                    self.label_tiles(ui, response, tiles, subject, set);
                };
                view.show_for_marking(ui, ShownSheet { chosen: &[], ..shown }, &mut mark);
                None
            }
            None => view.show(ui, shown).map(|choice| choice.tiles),
        }
    }

    fn label_tiles(
        &self,
        ui: &Ui,
        response: Option<&Response>,
        tiles: &[(Gid, Rect)],
        subject: &mut EditedTiles,
        set: &AutoTileSet,
    ) {
        let (listed, shape) = (subject.set, subject.shape_of(Some(set)));
        let pointer =
            response.and_then(|own| Some((own, own.interact_pointer_pos().or(own.hover_pos())?)));
        for &(gid, rect) in tiles {
            let Some(tile) =
                gid.0.checked_sub(listed.first).filter(|&own| listed.tileset.has_tile(own))
            else {
                continue;
            };
            let sprite = subject.sheets.art.still(gid);
            let rim = TileRim {
                rect: fitted(sprite, [false; 3], rect).1,
                tile: [sprite.part[2], sprite.part[3]],
                shape,
                overhang: sprite.offset[1] as f32,
                matching: set.matching,
            };
            // Dimmed, so that a dot stands out on art of its own colour.
            ui.painter().rect_filled(rect, 0.0, Color32::from_black_alpha(70));
            paint_labels(ui.painter(), set, tile, rim);
            let Some((response, at)) = pointer.filter(|&(_, at)| rect.contains(at)) else {
                continue;
            };
            let (slot, is_whole) =
                (rim.nearest_slot(set.matching, at), ui.input(|input| input.modifiers.shift));
            let slots = Vec::from_iter(set.matching.slots().filter(|&own| is_whole || own == slot));
            let colour = colour_of(set, self.terrain).unwrap_or(Color32::TRANSPARENT);
            for &own in if slots.is_empty() { &[MIDDLE][..] } else { &slots } {
                rim.paint_dot(ui.painter(), own, colour.gamma_multiply(0.6));
            }
            let is_used = |button| {
                response.clicked_by(button)
                    // A drag passes over the middle on its way.
                    || response.is_pointer_button_down_on() && !slots.is_empty() && ui.input(|input| input.pointer.button_down(button))
            };
            let terrain = match (is_used(PointerButton::Primary), is_used(PointerButton::Secondary))
            {
                (true, _) => self.terrain,
                (_, true) => 0,
                _ => continue,
            };
            let mut changed = set.clone();
            if slots.is_empty() {
                changed.set_lone(tile, terrain)
            } else {
                changed.label(tile, slots, terrain)
            }
            if changed != *set {
                self.adjust(subject, "Label tiles", |set| *set = changed);
            }
        }
    }

    fn show_result(&mut self, ui: &mut Ui, subject: &EditedTiles, set: &AutoTileSet) {
        let (tileset, shape) = (&subject.set.tileset, subject.shape_of(Some(set)));
        let (island, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), ISLAND_HEIGHT), Sense::hover());
        self.island.show(ui, island, (tileset.clone(), self.set, self.terrain, shape));
        ScrollArea::vertical().id_salt("gaps").auto_shrink(false).show(ui, |ui| {
            show_missing_shapes(ui, subject, set);
            show_unjoined_pairs(ui, subject, set);
        });
    }
}

fn show_missing_shapes(ui: &mut Ui, subject: &EditedTiles, set: &AutoTileSet) {
    let shape = subject.shape_of(Some(set));
    let missing = missing_shapes(&subject.set.tileset, set, shape);
    if missing.is_empty() {
        let has_a_border = set.labels.values().any(|label| {
            set.matching.slots().any(|a| set.matching.slots().any(|b| label[a] != label[b]))
        });
        ui.weak(if has_a_border {
            "It has a tile for every shape."
        } else {
            "Label the tiles where two terrains meet."
        });
        return;
    }
    let count = widgets::counted(missing.len() as u64, "shape");
    ui.colored_label(theme::colours(ui).warning, format!("No tile for {count}"));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(5.0);
        let tile = if shape == CellShape::Diamond { [6, 3] } else { [4, 4] };
        let size = Vec2::from(tile.map(|side| side as f32)) * SHAPE_SIDE / 4.0;
        for &(label, middle) in missing.iter().take(MAX_PICTURED) {
            let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
            TileRim { rect, tile, shape, overhang: 0.0, matching: set.matching }.paint_shape(
                ui.painter(),
                set,
                label,
                middle,
            );
        }
    });
    ui.weak("The nearest tiles are drawn instead.");
}

fn show_unjoined_pairs(ui: &mut Ui, subject: &EditedTiles, set: &AutoTileSet) {
    let catalog = subject.session.catalog();
    let Some(tiler) = subject.sheets.art.auto_tiler(catalog).filter(|_| set.usage.is_some()) else {
        return;
    };
    let name = |code| catalog.list(List::Terrains).name_of(code);
    for ([a, b], between) in tiler.unjoined_pairs() {
        let outcome = between.map_or("they meet with no border".into(), |own| {
            format!("{} is drawn between", name(own))
        });
        ui.weak(format!("No tile joins {} and {}: {outcome}.", name(a), name(b)));
    }
}
