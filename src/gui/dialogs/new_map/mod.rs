//! The New Map dialog, which shows the RAM that a map will need before it is made.

mod ram_estimate;

use std::path::Path;
use std::sync::Arc;

use eframe::egui::{Context, ScrollArea, Ui};

use super::HeightChoice;
use super::generator::Generator;
use super::level_tiles::LevelTiles;
use super::picture::{Picture, terrain_choices};
use super::preview::Preview;
use super::{TilesetChoice, confirm, modal};
use crate::format::{self, FileError};
use crate::generate::{Ground, Lay};
use crate::grid::{Grid, Projection, Size, Wrap};
use crate::gui::files::{NewWorld, Purpose, WorldSource};
use crate::gui::ram::RamPanel;
use crate::gui::{theme, widgets};

use crate::tools::{PaletteTab, Settings};
use crate::world::{Catalog, Code, GameMemory, LayoutChoice, Map, Tileset, World};

const FORM_WIDTH: f32 = 304.0;
const PREVIEW_WIDTH: f32 = 300.0;
const RAM_WIDTH: f32 = 276.0;
const TILESET_WIDTH: f32 = 480.0;
const GAP: f32 = 18.0;
/// The most cells that a picture suggests for its map.
const SUGGESTED_CELLS: u64 = 320_000;

pub enum Answer {
    Create(WorldSource),
    /// To the world that is shown, under this name.
    Add(String, Grid, Ground),
    Choose(Purpose),
    Cancel,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    Plain,
    Generated,
    Picture,
    Heights,
    Tiles,
    Rooms,
}

pub struct NewMap {
    /// `Some` if the map is added to an open world, whose catalog it then has.
    name: Option<String>,
    catalog: Arc<Catalog>,
    /// The tilesets that draw its kinds.
    looks: Vec<Arc<Tileset>>,
    /// Of the file that the catalog came from.
    catalog_name: Option<String>,
    grid: Grid,
    start: Start,
    terrain: Code,
    generator: Generator,
    picture: Option<Picture>,
    heights: Option<HeightChoice>,
    tiles: LevelTiles,
    /// One picture was dropped, which may be terrain, heights or a tileset.
    is_ambiguous: bool,
    preview: Preview,
    game_memory: GameMemory,
    /// For a new world of tiles, whose cell has its layers and nothing else.
    tile_memory: GameMemory,
    ram: RamPanel,
}

impl Default for NewMap {
    fn default() -> Self {
        let catalog = format::starter_catalog();
        Self {
            name: None,
            catalog_name: None,
            looks: Vec::new(),
            grid: Grid {
                size: Size::clamped(64, 64),
                projection: Projection::Angled,
                wrap: Wrap::None,
            },
            start: Start::Plain,
            terrain: catalog.terrains.first_code(),
            generator: Generator::default(),
            picture: None,
            heights: None,
            tiles: LevelTiles::default(),
            is_ambiguous: false,
            preview: Preview::default(),
            game_memory: GameMemory::classic(&catalog),
            tile_memory: GameMemory {
                layout: LayoutChoice::Fitted,
                ..GameMemory::classic(&Catalog::default())
            },
            ram: RamPanel::for_new_map(),
            catalog,
        }
    }
}

impl NewMap {
    pub fn generated() -> Self {
        Self { start: Start::Generated, ..Self::default() }
    }

    pub fn within(world: &World, shown: &Map) -> Self {
        let tiling = shown.tiling.as_ref().filter(|tiling| !tiling.tilesets.is_empty());
        let usual = match tiling.filter(|_| shown.is_of_tiles()) {
            Some(tiling) => Self {
                start: Start::Tiles,
                grid: Grid { projection: tiling.made_for, wrap: Wrap::None, ..shown.grid() },
                ..Self::default()
            },
            None => Self::default(),
        };
        let (catalog, game_memory) = (world.catalog.clone(), GameMemory::clone(&world.game_memory));
        let terrain = Settings::new(&catalog).kind_in(PaletteTab::Terrain);
        Self {
            name: Some(world.unused_map_name("Map")),
            looks: world.tilesets().iter().filter(|own| own.draws_a_map()).cloned().collect(),
            terrain,
            catalog,
            game_memory,
            tiles: LevelTiles::like(tiling.map(Arc::as_ref)),
            ..usual
        }
    }

    pub fn trace(&mut self, mut picture: Picture) {
        if self.grid == Self::default().grid {
            self.grid.projection = Projection::Overhead;
        }
        let (width, height) = picture.tracing.picture.dimensions();
        self.grid.size = picture.tracing.best_size(
            self.grid.projection,
            (u64::from(width) * u64::from(height)).min(SUGGESTED_CELLS),
        );
        picture.guess_legend(&self.catalog);
        (self.picture, self.start) = (Some(picture), Start::Picture);
    }

    pub fn use_heights(&mut self, choice: HeightChoice) {
        self.grid.size = choice.heightmap.best_size(self.grid.projection, SUGGESTED_CELLS);
        (self.heights, self.start) = (Some(choice), Start::Heights);
    }

    pub fn use_tileset(&mut self, choice: TilesetChoice) {
        if self.grid.size == Self::default().grid.size {
            self.grid.size = Size::clamped(32, 32);
        }
        (self.grid.projection, self.start, self.is_ambiguous) =
            (choice.opened.projection, Start::Tiles, false);
        self.tiles.chosen = Some(choice);
    }

    /// For a file that was dropped. If it is a `picture` too, the likelier use is chosen.
    pub fn offer(&mut self, choice: TilesetChoice, picture: Option<(Picture, HeightChoice)>) {
        let start = match &picture {
            Some((_, heights)) if heights.heightmap.picture.is_likely() => Start::Heights,
            Some(_) if !choice.is_likely() => Start::Picture,
            _ => Start::Tiles,
        };
        let is_a_picture = picture.is_some();
        if let Some((picture, heights)) = picture {
            (self.picture, self.heights) = (Some(picture), Some(heights));
        }
        self.tiles.chosen = Some(choice);
        self.use_dropped(start);
        self.is_ambiguous = is_a_picture;
    }

    fn use_dropped(&mut self, start: Start) {
        self.grid = Self::default().grid;
        match start {
            Start::Tiles if let Some(choice) = self.tiles.chosen.clone() => {
                self.use_tileset(choice)
            }
            Start::Heights if let Some(choice) = self.heights.take() => self.use_heights(choice),
            _ if let Some(picture) = self.picture.take() => self.trace(picture),
            _ => {}
        }
    }

    /// A new world of tiles has none of the starter kinds.
    fn is_bare(&self) -> bool {
        self.start == Start::Tiles && self.name.is_none()
    }

    pub fn use_catalog(
        &mut self,
        name: Option<String>,
        catalog: Arc<Catalog>,
        looks: Vec<Arc<Tileset>>,
    ) {
        self.looks = looks;
        self.picture.iter_mut().for_each(|picture| picture.guess_legend(&catalog));
        self.game_memory.layout = GameMemory::classic(&catalog).layout;
        (self.terrain, self.catalog_name, self.catalog) =
            (catalog.terrains.first_code(), name, catalog);
    }

    pub fn open_legend(&mut self, path: &Path) -> Result<(), FileError> {
        let Some(picture) = &mut self.picture else { return Ok(()) };
        picture.tracing.legend = format::legend::open(path, &self.catalog)?;
        Ok(())
    }

    pub fn save_legend(&self, path: &Path) -> Result<(), FileError> {
        self.picture.as_ref().map_or(Ok(()), |picture| {
            format::legend::save(&picture.tracing.legend, path, &self.catalog)
        })
    }

    fn ground(&self) -> Ground {
        match (self.start, &self.picture) {
            (Start::Generated, _) => self.generator.ground(),
            (Start::Rooms, _) => Ground::Rooms,
            (Start::Tiles, _) => Ground::Tiles(self.tiles.level(self.grid.projection)),
            (Start::Heights, _) if let Some(choice) = &self.heights => {
                Ground::Heights(choice.heightmap.clone())
            }
            (Start::Picture, Some(picture)) => Ground::Traced(picture.tracing.clone()),
            _ => Ground::Uniform(self.terrain),
        }
    }

    fn new_world(&self) -> NewWorld {
        let (catalog, looks, game_memory) = match self.is_bare() {
            true => (Arc::default(), Vec::new(), self.tile_memory.clone()),
            false => (self.catalog.clone(), self.looks.clone(), self.game_memory.clone()),
        };
        NewWorld { catalog, looks, grid: self.grid, ground: self.ground(), game_memory }
    }

    pub fn show(&mut self, context: &Context, takes_enter: bool) -> Option<Answer> {
        let has_preview = matches!(self.start, Start::Generated | Start::Picture | Start::Heights);
        let is_of_tiles = self.start == Start::Tiles;
        let width = FORM_WIDTH
            + GAP
            + if is_of_tiles { TILESET_WIDTH } else { RAM_WIDTH }
            + if has_preview { PREVIEW_WIDTH + GAP } else { 0.0 };
        let height = (context.content_rect().height() - 150.0)
            .min(if self.start == Start::Generated { 600.0 } else { 520.0 });
        let (answer, dismissed) = modal(
            context,
            if self.name.is_some() { "Add a map" } else { "New map" },
            width,
            |ui| {
                let mut purpose = None;
                ui.horizontal_top(|ui| {
                    column(ui, "form", [FORM_WIDTH, height], |ui| purpose = self.form(ui));
                    if has_preview {
                        divider(ui);
                        column(ui, "preview", [PREVIEW_WIDTH, height], |ui| {
                            purpose = purpose.take().or(self.show_ground(ui))
                        });
                    }
                    divider(ui);
                    if is_of_tiles {
                        column(ui, "tileset", [TILESET_WIDTH, height], |ui| {
                            purpose =
                                purpose.take().or(self.tiles.show(ui, &mut self.grid.projection));
                            ui.add_space(4.0);
                            self.show_ram(ui);
                        });
                    } else {
                        column(ui, "ram", [RAM_WIDTH, height], |ui| self.show_ram(ui));
                    }
                });
                let name = self.name.as_deref().map(str::trim);
                let is_possible = self.grid.check_wrap().is_ok()
                    && name != Some("")
                    && (self.start != Start::Tiles || self.tiles.span().is_some());
                let is_entered = takes_enter
                    && is_possible
                    && ui.input(|input| input.key_pressed(eframe::egui::Key::Enter));
                match confirm(ui, "Create", is_possible).or(is_entered.then_some(true)) {
                    Some(true) if let Some(name) = name => {
                        Some(Answer::Add(name.into(), self.grid, self.ground()))
                    }
                    Some(true) => Some(Answer::Create(WorldSource::New(self.new_world().into()))),
                    Some(false) => Some(Answer::Cancel),
                    None => purpose.map(Answer::Choose),
                }
            },
        );
        answer.or(dismissed.then_some(Answer::Cancel))
    }

    fn show_ground(&mut self, ui: &mut Ui) -> Option<Purpose> {
        widgets::caption(ui, "Preview");
        let ground = self.ground();
        self.preview.show(ui, (self.catalog.clone(), self.looks.clone(), self.grid, ground));
        if self.start == Start::Generated {
            self.generator.show(ui);
            return None;
        }
        if self.start == Start::Heights {
            self.heights.as_mut()?.show(ui);
            return None;
        }
        self.picture.as_mut()?.show(ui, &self.catalog)
    }

    /// The three sorts of map that can be made.
    fn show_sorts(&mut self, ui: &mut Ui) {
        let before = if matches!(self.start, Start::Tiles | Start::Rooms) {
            self.start
        } else {
            Start::Plain
        };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for (start, icon, label) in [
                (Start::Plain, "terrain", "Strategy map"),
                (Start::Tiles, "tiles", "Your own tiles"),
                (Start::Rooms, "rooms", "Rooms and exits"),
            ] {
                if widgets::icon_tile(
                    ui,
                    [(FORM_WIDTH - 6.0) / 3.0, 52.0].into(),
                    icon,
                    label,
                    start == before,
                )
                .clicked()
                    && start != before
                {
                    self.start = start;
                    if start == Start::Rooms {
                        self.grid.projection = Projection::Overhead;
                    }
                }
            }
        });
        if self.is_ambiguous {
            let mut start = self.start;
            ui.horizontal(|ui| {
                (
                    ui.weak("Use it as"),
                    widgets::segments(
                        ui,
                        &mut start,
                        [
                            (Start::Picture, "Terrain"),
                            (Start::Heights, "Heights"),
                            (Start::Tiles, "A tileset"),
                        ],
                    ),
                )
            });
            if start != self.start {
                self.use_dropped(start);
                self.is_ambiguous = true;
            }
        }
    }

    fn form(&mut self, ui: &mut Ui) -> Option<Purpose> {
        self.show_sorts(ui);
        let before = self.grid;
        widgets::caption(ui, "Size in cells");
        ui.horizontal(|ui| self.grid.size = widgets::size_fields(ui, "Map", self.grid.size));
        let sizes = [(32, 32), (64, 64), (256, 256), (800, 400)]
            .map(|(width, height)| Size::clamped(width, height));
        widgets::segments(ui, &mut self.grid.size, sizes.map(|size| (size, size.to_string())));
        ui.add_space(6.0);
        widgets::caption(ui, "Projection");
        widgets::projections(ui, &mut self.grid.projection);
        ui.add_space(6.0);
        widgets::caption(ui, "Wrap");
        widgets::wraps(ui, &mut self.grid.wrap);
        if let Err(cause) = self.grid.check_wrap() {
            ui.colored_label(theme::colours(ui).error, format!("This cannot be made: {cause}."));
            if ui.button(cause.remedy()).clicked() {
                let ([columns, rows], size) = (cause.missing_lines(), self.grid.size);
                self.grid.size = Size::clamped(size.width() + columns, size.height() + rows);
            }
        }
        ui.add_space(6.0);
        if self.is_bare() {
            return None;
        }
        widgets::caption(ui, if self.name.is_some() { "Name" } else { "Catalog" });
        let wants_catalog = match &mut self.name {
            Some(name) => {
                ui.text_edit_singleline(name).accessible_name("Name of the new map");
                None
            }
            None => self.catalog_row(ui),
        };
        ui.add_space(6.0);
        match self.start {
            Start::Tiles => return wants_catalog,
            Start::Rooms => {
                ui.weak("For a MUD or an adventure. Only the cells that hold a room take memory.");
                return wants_catalog;
            }
            _ => widgets::caption(ui, "Start with"),
        }
        self.start_rows(ui, before).or(wants_catalog)
    }

    fn catalog_row(&mut self, ui: &mut Ui) -> Option<Purpose> {
        let mut from_file = self.catalog_name.is_some();
        let (was, label) = (from_file, self.catalog_name.as_deref().unwrap_or("One of your own…"));
        widgets::segments(ui, &mut from_file, [(false, "The starter kinds"), (true, label)]);
        if was && !from_file {
            self.use_catalog(None, format::starter_catalog(), Vec::new());
        }
        (from_file && !was).then_some(Purpose::OpenCatalog)
    }

    /// `before` is the grid as it was when the frame began.
    fn start_rows(&mut self, ui: &mut Ui, before: Grid) -> Option<Purpose> {
        let mut start = self.start;
        widgets::segments(
            ui,
            &mut start,
            [(Start::Plain, "One terrain"), (Start::Generated, "Generated land")],
        );
        widgets::segments(
            ui,
            &mut start,
            [(Start::Picture, "A picture…"), (Start::Heights, "A picture of heights…")],
        );
        match (start, &mut self.picture) {
            (Start::Picture, None) => return Some(Purpose::Picture),
            (Start::Plain, _) => widgets::drop_down(
                ui,
                "Starting terrain",
                150.0,
                &mut self.terrain,
                &terrain_choices(&self.catalog),
            ),
            (Start::Generated, _) => self.generator.show_sort(ui),
            (Start::Tiles | Start::Rooms, _) => {}
            (Start::Heights, _) => {
                let Some(HeightChoice { name, heightmap }) = &self.heights else {
                    return Some(Purpose::Heights);
                };
                if ui.link(name.as_str()).on_hover_text("Choose another picture").clicked() {
                    return Some(Purpose::Heights);
                }
                if ui.button("Fit the size to the picture").clicked()
                    || self.grid.projection != before.projection
                {
                    self.grid.size =
                        heightmap.best_size(self.grid.projection, self.grid.size.cells());
                }
            }
            (Start::Picture, Some(Picture { name, tracing, .. })) => {
                let lay = tracing.lay;
                if self.grid.wrap != before.wrap {
                    tracing.lay = Lay::suited_to(self.grid.wrap);
                }
                if ui.link(name.as_str()).on_hover_text("Choose another picture").clicked() {
                    return Some(Purpose::Picture);
                }
                if self.grid.projection == Projection::Angled {
                    ui.radio_value(&mut tracing.lay, Lay::Upright, "Upright, inside the diamond");
                    ui.radio_value(
                        &mut tracing.lay,
                        Lay::AlongGrid,
                        "Turned with the grid, filling it",
                    );
                }
                let refit = ui.button("Fit the size to the picture").clicked();
                if refit || self.grid.projection != before.projection || tracing.lay != lay {
                    self.grid.size =
                        tracing.best_size(self.grid.projection, self.grid.size.cells());
                }
            }
        }
        self.start = start;
        None
    }
}

fn column(ui: &mut Ui, name: &str, [width, height]: [f32; 2], contents: impl FnOnce(&mut Ui)) {
    ui.vertical(|ui| {
        ui.set_width(width);
        ui.set_height(height);
        ScrollArea::vertical()
            .id_salt(name)
            .max_height(height)
            .auto_shrink(false)
            .show(ui, contents);
    });
}

fn divider(ui: &mut Ui) {
    let spacing = ui.spacing().item_spacing.x;
    ui.painter().vline(
        ui.cursor().left() - spacing + GAP / 2.0,
        ui.min_rect().y_range(),
        (1.0, theme::colours(ui).line),
    );
    ui.add_space(GAP - spacing);
}
