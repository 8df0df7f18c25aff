//! A tileset's tiles to choose from: zoomed, panned and searched.

use std::sync::Arc;

use eframe::egui::style::ScrollAnimation;
use eframe::egui::{
    Color32, Key, PointerButton, Pos2, Rect, Response, Role, ScrollArea, Sense, Stroke, StrokeKind,
    TextEdit, Ui, Vec2, WidgetInfo, vec2,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::art::TileArt;
use crate::gui::tile_sheets::{BACKDROP, TileSheets, fitted};
use crate::gui::{theme, widgets};
use crate::world::{Gid, Property, Tile, TilesetId, Tiling};

const ZOOMS: [f32; 13] = [0.125, 0.25, 0.375, 0.5, 0.75, 1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0];
/// Fitting a sheet to the panel makes no tile narrower than the first, nor enlarges one past the second.
const FITTED_TILE: [f32; 2] = [16.0, 64.0];
/// The same while tiles are marked, which needs more room.
const MARKED_TILE: [f32; 2] = [32.0, 128.0];
/// The box of each picture of a collection, at 100%.
const PICTURE_SIDE: f32 = 64.0;
/// So much pinching or turning of the wheel is one step of zoom.
const ZOOM_NOTCH: f32 = 1.15;
const SCROLL_BAR: f32 = 8.0;

/// Tiles in rows.
pub struct SheetChoice {
    pub tiles: Vec<Gid>,
    pub columns: u32,
    /// They were clicked one by one, so their order means nothing.
    pub is_gathered: bool,
}

#[derive(Clone, Copy, Default)]
struct Look {
    /// `None` fits the panel.
    zoom: Option<f32>,
    /// Rows break at the panel's edge, and not at the sheet's.
    reflows: bool,
}

/// The tiles that are shown, and what they were listed for.
struct Listing {
    art: Arc<TileArt>,
    question: (TilesetId, String),
    tiles: Vec<Gid>,
    /// The columns and the tile size of a sheet that is shown whole.
    sheet: Option<(u32, Vec2)>,
}

#[derive(Default)]
pub struct SheetView {
    looks: FxHashMap<TilesetId, Look>,
    words: String,
    listing: Option<Listing>,
    /// The zoom of the last frame, and how far the next step of it has been pinched.
    zoom: f32,
    pinch: f32,
    /// Where to scroll to, so that a zoom keeps its place.
    offset: Option<Vec2>,
    /// The first of the tiles that were chosen in the last frame.
    chosen: Option<u32>,
}

fn matches(tile: &Tile, words: &str) -> bool {
    let file = tile.image.as_ref().and_then(|image| image.file()).map(|file| file.file_name());
    let properties =
        tile.properties.iter().flat_map(|(name, value)| [name.clone(), value.to_string()]);
    properties
        .chain(file)
        .chain([tile.class.clone()])
        .any(|text| text.to_lowercase().contains(words))
}

impl Listing {
    /// A search goes through all of the map's tilesets.
    fn new(art: &Arc<TileArt>, question: (TilesetId, String)) -> Self {
        let (mut tiles, mut sheet, (id, words)) = (Vec::new(), None, &question);
        for (set, tileset) in (0..).map_while(|set| Some((set, art.tileset(set)?))) {
            if words.is_empty() && tileset.id == *id {
                let (own, columns) = art.tiles_of(set);
                (tiles, sheet) = (
                    own,
                    columns.map(|columns| {
                        (columns.max(1), tileset.slicing.tile.map(|side| side as f32).into())
                    }),
                );
            } else if !words.is_empty() {
                let first = art.first_of(set);
                let is_found = |number: u32| {
                    tileset.id == *id && words.parse() == Ok(number)
                        || tileset.tiles.get(&number).is_some_and(|tile| matches(tile, words))
                };
                tiles.extend(art.tiles_of(set).0.into_iter().filter(|gid| is_found(gid.0 - first)));
            }
        }
        Self { art: art.clone(), question, tiles, sheet }
    }
}

/// Where each tile of a listing is.
#[derive(Clone, Copy)]
struct Layout {
    corner: Pos2,
    pitch: Vec2,
    columns: u32,
    rows: u32,
}

impl Layout {
    fn place(self, at: Pos2) -> [u32; 2] {
        let along = (at - self.corner) / self.pitch;
        [(along.x as u32).min(self.columns - 1), (along.y as u32).min(self.rows - 1)]
    }

    /// Row by row, the indices of the tiles between two points.
    fn between(self, a: Pos2, b: Pos2) -> (impl Iterator<Item = usize> + Clone, u32) {
        let ([left, top], [right, bottom]) = (self.place(a.min(b)), self.place(a.max(b)));
        (
            (top..=bottom).flat_map(move |row| {
                (left..=right).map(move |column| (row * self.columns + column) as usize)
            }),
            right - left + 1,
        )
    }

    fn rect(self, index: usize) -> Rect {
        let place =
            vec2((index as u32 % self.columns) as f32, (index as u32 / self.columns) as f32);
        Rect::from_min_size(self.corner + self.pitch * place, self.pitch - Vec2::ONE)
    }
}

/// Is given the pointer, unless that is moving the sheet, and each tile in view with its place.
pub type Marker<'a> = &'a mut dyn FnMut(&Ui, Option<&Response>, &[(Gid, Rect)]);

/// What a sheet view shows.
#[derive(Clone, Copy)]
pub struct ShownSheet<'a> {
    /// Of the widget.
    pub name: &'a str,
    pub tiling: &'a Tiling,
    pub sheets: &'a TileSheets,
    pub tileset: TilesetId,
    pub chosen: &'a [Gid],
}

impl SheetView {
    /// Takes all the room that is left. A click chooses a tile, a drag a block, and Ctrl+click one more.
    pub fn show(&mut self, ui: &mut Ui, shown: ShownSheet) -> Option<SheetChoice> {
        self.show_with(ui, shown, None)
    }

    /// Like [`Self::show`], but the pointer is left to `mark`, which may paint over the tiles too.
    pub fn show_for_marking(&mut self, ui: &mut Ui, shown: ShownSheet, mark: Marker) {
        self.show_with(ui, shown, Some(mark));
    }

    fn show_with(
        &mut self,
        ui: &mut Ui,
        shown: ShownSheet,
        mark: Option<Marker>,
    ) -> Option<SheetChoice> {
        let mut look = self.looks.get(&shown.tileset).copied().unwrap_or_default();
        self.controls(ui, shown.name, &mut look);
        let question = (shown.tileset, self.words.trim().to_lowercase());
        let kept = self
            .listing
            .take()
            .filter(|own| Arc::ptr_eq(&own.art, &shown.sheets.art) && own.question == question);
        let listing = kept.unwrap_or_else(|| Listing::new(&shown.sheets.art, question));
        let mut choice = None;
        if listing.tiles.is_empty() {
            ui.weak(if self.words.is_empty() {
                "It has no tile that can be shown. See Problems."
            } else {
                "No tile has such a class, property, file name or number."
            });
        } else {
            let mut area =
                ScrollArea::both().id_salt((shown.name, &listing.question)).auto_shrink(false);
            if let Some(offset) = self.offset.take() {
                area = area.scroll_offset(offset);
            }
            let width = ui.available_width() - SCROLL_BAR;
            choice =
                area.show(ui, |ui| self.tiles(ui, shown, &listing, &mut look, width, mark)).inner;
        }
        self.looks.insert(shown.tileset, look);
        self.listing = Some(listing);
        self.chosen = choice
            .as_ref()
            .map_or(shown.chosen, |choice| &choice.tiles)
            .first()
            .map(|gid| gid.number());
        choice
    }

    fn stepped_zoom(&self, is_in: bool) -> f32 {
        let mut zooms = ZOOMS.into_iter();
        if is_in {
            zooms.find(|&zoom| zoom > self.zoom)
        } else {
            zooms.rfind(|&zoom| zoom < self.zoom)
        }
        .unwrap_or(self.zoom)
    }

    fn controls(&mut self, ui: &mut Ui, name: &str, look: &mut Look) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            ui.spacing_mut().button_padding.x = 4.0;
            let search = TextEdit::singleline(&mut self.words)
                .hint_text("Search")
                .desired_width(ui.available_width() - 140.0);
            ui.add(search).accessible_name(format!("Search the {}", name.to_lowercase()));
            for (icon, label, is_in) in
                [("zoom-out", "Smaller tiles", false), ("zoom-in", "Larger tiles", true)]
            {
                if widgets::icon_button(ui, icon, label, false).clicked() {
                    look.zoom = Some(self.stepped_zoom(is_in));
                }
            }
            let percent = eframe::egui::Button::selectable(
                false,
                eframe::egui::RichText::new(format!("{:.0}%", 100.0 * self.zoom)).small(),
            );
            if ui
                .add_sized([46.0, 22.0], percent)
                .accessible_name("Fit the tiles")
                .on_hover_text("Fit the sheet's width, or show it at 100%")
                .clicked()
            {
                look.zoom = look.zoom.is_none().then_some(1.0);
            }
            look.reflows ^= widgets::icon_button(
                ui,
                "reflow",
                "Break the rows at the panel's edge",
                look.reflows,
            )
            .clicked();
        });
    }

    fn tiles(
        &mut self,
        ui: &mut Ui,
        shown: ShownSheet,
        listing: &Listing,
        look: &mut Look,
        width: f32,
        mark: Option<Marker>,
    ) -> Option<SheetChoice> {
        let tile = listing.sheet.map_or(Vec2::splat(PICTURE_SIDE), |(_, tile)| tile);
        let own_columns = listing.sheet.map(|(columns, _)| columns).filter(|_| !look.reflows);
        let fitting = own_columns
            .map_or(f32::INFINITY, |columns| ((width / columns as f32).floor() - 1.0) / tile.x);
        let [least, largest] = if mark.is_some() { MARKED_TILE } else { FITTED_TILE };
        let fitting = fitting
            .max(least / tile.x)
            .min(if own_columns.is_some() { largest / tile.x } else { 32.0 / tile.x }.max(1.0));
        // Whole numbers keep all of its pixels the same size.
        let zoom = look.zoom.unwrap_or(if fitting >= 1.0 { fitting.floor() } else { fitting });
        if std::mem::replace(&mut self.zoom, zoom) != zoom {
            // The bar above has shown the old one.
            ui.ctx().request_repaint();
        }
        let pitch = (tile * self.zoom).round().max(Vec2::splat(4.0)) + Vec2::ONE;
        let columns = own_columns.unwrap_or((width / pitch.x) as u32).max(1);
        let rows = (listing.tiles.len() as u32).div_ceil(columns);
        let (all, response) = ui.allocate_exact_size(
            pitch * vec2(columns as f32, rows as f32),
            Sense::CLICK | Sense::DRAG,
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, shown.name));
        let layout = Layout { corner: all.min.round(), pitch, columns, rows };
        paint(ui, shown, &listing.tiles, layout);

        // A tile that was picked on the map is brought into view.
        let first = shown
            .chosen
            .first()
            .map(|gid| gid.number())
            .filter(|&first| Some(first) != self.chosen);
        if let Some(index) =
            first.and_then(|first| listing.tiles.binary_search_by_key(&first, |gid| gid.0).ok())
        {
            ui.scroll_to_rect_animation(layout.rect(index), None, ScrollAnimation::none());
        }
        let is_panning = self.steer(ui, &response, look);
        if let Some(mark) = mark {
            let (seen, _) = layout.between(ui.clip_rect().min, ui.clip_rect().max);
            let seen =
                seen.filter_map(|index| Some((*listing.tiles.get(index)?, layout.rect(index))));
            mark(ui, (!is_panning).then_some(&response), &Vec::from_iter(seen));
            return None;
        }
        if is_panning {
            return None;
        }
        let choice = choice_of(ui, &response, shown.chosen, &listing.tiles, layout);
        if let Some(&gid) =
            response.hover_pos().and_then(|at| listing.tiles.get(layout.between(at, at).0.next()?))
        {
            response.on_hover_ui_at_pointer(|ui| {
                let tile = shown.tiling.tile(gid);
                let file = tile.and_then(|tile| Some(tile.image.as_ref()?.file()?.file_name()));
                let lines =
                    [Some(shown.tiling.describe(gid)), tile.map(|tile| tile.class.clone()), file];
                ui.label(
                    Vec::from_iter(lines.into_iter().flatten().filter(|line| !line.is_empty()))
                        .join("\n"),
                );
            });
        }
        choice
    }

    /// Zooms and pans as the map does. Returns whether the pointer is taken up with that.
    fn steer(&mut self, ui: &Ui, response: &Response, look: &mut Look) -> bool {
        if let Some(at) = response.hover_pos() {
            self.pinch += ui.input(|input| input.zoom_delta()).ln();
            if self.pinch.abs() >= ZOOM_NOTCH.ln() {
                let zoom = self.stepped_zoom(self.pinch > 0.0);
                self.pinch = 0.0;
                self.offset = Some(
                    ((at - response.rect.min) * zoom / self.zoom - (at - ui.clip_rect().min))
                        .max(Vec2::ZERO),
                );
                look.zoom = Some(zoom);
                ui.ctx().request_repaint();
            }
        }
        let is_panning = response.dragged_by(PointerButton::Middle)
            || ui.input(|input| input.key_down(Key::Space));
        if is_panning {
            ui.scroll_with_delta_animation(response.drag_delta(), ScrollAnimation::none());
        }
        is_panning
    }
}

fn paint(
    ui: &Ui,
    ShownSheet { tiling, sheets, chosen, .. }: ShownSheet,
    tiles: &[Gid],
    layout: Layout,
) {
    let (painter, accent) = (ui.painter(), theme::colours(ui).accent);
    let (indices, _) = layout.between(ui.clip_rect().min, ui.clip_rect().max);
    let seen = indices.filter_map(|index| Some((*tiles.get(index)?, layout.rect(index))));
    let mut backdrop = eframe::egui::Mesh::default();
    for (_, rect) in seen.clone() {
        backdrop.add_colored_rect(rect, BACKDROP);
    }
    painter.add(backdrop);
    let quads = Vec::from_iter(
        seen.clone().map(|(gid, rect)| fitted(sheets.art.sprite(gid), [false; 3], rect).0),
    );
    sheets.paint(painter, &quads, Pos2::ZERO, Vec2::ONE);
    let chosen = FxHashSet::from_iter(chosen.iter().map(|gid| gid.number()));
    for (gid, rect) in seen {
        if let Some(tile) = tiling.tile(gid).filter(|_| rect.width() >= FITTED_TILE[0]) {
            if tile.properties.get(Tile::SOLID) == Some(&Property::Flag(true)) {
                painter.circle(
                    rect.right_top() + vec2(-4.5, 4.5),
                    2.5,
                    theme::colours(ui).error,
                    (1.0, Color32::BLACK),
                );
            }
            if !tile.animation.is_empty() {
                let corners = [vec2(-7.0, -8.0), vec2(-2.0, -5.0), vec2(-7.0, -2.0)]
                    .map(|corner| rect.max + corner);
                painter.add(eframe::egui::Shape::convex_polygon(
                    corners.into(),
                    Color32::WHITE,
                    (1.0, Color32::BLACK),
                ));
            }
        }
        if chosen.contains(&gid.0) {
            painter.rect(
                rect,
                0.0,
                accent.gamma_multiply(0.2),
                Stroke::new(2.0, accent),
                StrokeKind::Inside,
            );
        }
    }
}

fn choice_of(
    ui: &Ui,
    response: &Response,
    chosen: &[Gid],
    tiles: &[Gid],
    layout: Layout,
) -> Option<SheetChoice> {
    let now = response
        .interact_pointer_pos()
        .filter(|_| response.clicked() || ui.input(|input| input.pointer.primary_down()))?;
    let (origin, keys) = ui.input(|input| (input.pointer.press_origin(), input.modifiers));
    let (indices, columns) = layout.between(origin.unwrap_or(now), now);
    let block = Vec::from_iter(indices.map(|index| tiles.get(index).copied().unwrap_or_default()));
    if !keys.command && !keys.shift {
        return block.iter().any(|gid| gid.0 != 0).then_some(SheetChoice {
            tiles: block,
            columns,
            is_gathered: false,
        });
    }
    let mut tiles = Vec::from_iter(chosen.iter().copied().filter(|gid| gid.0 != 0));
    match block[..] {
        [gid] if response.clicked() && tiles.len() > 1 && tiles.contains(&gid) => {
            tiles.retain(|&own| own != gid)
        }
        [_] if !response.clicked() => return None,
        _ => tiles.extend(block.into_iter().filter(|gid| gid.0 != 0 && !chosen.contains(gid))),
    }
    Some(SheetChoice { columns: tiles.len() as u32, tiles, is_gathered: true })
}
