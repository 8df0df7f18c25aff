//! The New Map dialog, which shows the RAM that a map will need before it is made.

use std::path::Path;
use std::sync::Arc;

use eframe::egui::{Context, ScrollArea, Ui};

use super::generator::Generator;
use super::picture::{Picture, terrain_choices};
use super::preview::Preview;
use super::{confirm, modal};
use crate::format::{self, FileError};
use crate::generate::{Ground, Lay, new_world};
use crate::grid::{Grid, Projection, Size, Wrap};
use crate::gui::files::{Purpose, WorldSource};
use crate::gui::ram::RamPanel;
use crate::gui::{theme, widgets};
use crate::ram::Contents;

use crate::tools::{PaletteTab, Settings};
use crate::world::{Catalog, Code, GameMemory, World};

const FORM_WIDTH: f32 = 304.0;
const PREVIEW_WIDTH: f32 = 300.0;
const RAM_WIDTH: f32 = 276.0;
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
    Rooms,
}

pub struct NewMap {
    /// `Some` if the map is added to an open world, whose catalog it then has.
    name: Option<String>,
    catalog: Arc<Catalog>,
    /// Of the file that the catalog came from.
    catalog_name: Option<String>,
    grid: Grid,
    start: Start,
    terrain: Code,
    generator: Generator,
    picture: Option<Picture>,
    preview: Preview,
    game_memory: GameMemory,
    ram: RamPanel,
}

impl Default for NewMap {
    fn default() -> Self {
        let catalog = format::starter_catalog();
        Self {
            name: None,
            catalog_name: None,
            grid: Grid {
                size: Size::clamped(64, 64),
                projection: Projection::Angled,
                wrap: Wrap::None,
            },
            start: Start::Plain,
            terrain: catalog.terrains.first_code(),
            generator: Generator::default(),
            picture: None,
            preview: Preview::default(),
            game_memory: GameMemory::classic(&catalog),
            ram: RamPanel::for_new_map(),
            catalog,
        }
    }
}

impl NewMap {
    pub fn generated() -> Self {
        Self { start: Start::Generated, ..Self::default() }
    }

    pub fn within(world: &World) -> Self {
        let (catalog, game_memory) = (world.catalog.clone(), GameMemory::clone(&world.game_memory));
        let terrain = Settings::new(&catalog).kind_in(PaletteTab::Terrain);
        Self {
            name: Some(world.unused_map_name("Map")),
            terrain,
            catalog,
            game_memory,
            ..Self::default()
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

    pub fn use_catalog(&mut self, name: Option<String>, catalog: Arc<Catalog>) {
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
            (Start::Picture, Some(picture)) => Ground::Traced(picture.tracing.clone()),
            _ => Ground::Uniform(self.terrain),
        }
    }

    pub fn show(&mut self, context: &Context) -> Option<Answer> {
        let has_preview = matches!(self.start, Start::Generated | Start::Picture);
        let width =
            FORM_WIDTH + GAP + RAM_WIDTH + if has_preview { PREVIEW_WIDTH + GAP } else { 0.0 };
        let height = (context.content_rect().height() - 150.0).min(500.0);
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
                            purpose = purpose.or(self.show_ground(ui))
                        });
                    }
                    divider(ui);
                    column(ui, "ram", [RAM_WIDTH, height], |ui| self.show_ram(ui));
                });
                let name = self.name.as_deref().map(str::trim);
                match confirm(ui, "Create", self.grid.check_wrap().is_ok() && name != Some("")) {
                    Some(true) if let Some(name) = name => {
                        Some(Answer::Add(name.into(), self.grid, self.ground()))
                    }
                    Some(true) => Some(Answer::Create(WorldSource::New(
                        self.catalog.clone(),
                        self.grid,
                        self.ground(),
                        self.game_memory.clone(),
                    ))),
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
        self.preview.show(ui, &self.catalog, self.grid, ground);
        if self.start == Start::Generated {
            self.generator.show(ui);
            return None;
        }
        self.picture.as_mut()?.show(ui, &self.catalog)
    }

    fn form(&mut self, ui: &mut Ui) -> Option<Purpose> {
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
            if ui.button("Add a row").clicked() {
                self.grid.size = Size::clamped(self.grid.size.width(), self.grid.size.height() + 1);
            }
        }
        ui.add_space(6.0);
        widgets::caption(ui, if self.name.is_some() { "Name" } else { "Catalog" });
        let wants_catalog = match &mut self.name {
            Some(name) => {
                ui.text_edit_singleline(name).accessible_name("Name of the new map");
                None
            }
            None => self.catalog_row(ui),
        };
        ui.add_space(6.0);
        widgets::caption(ui, "Start with");
        self.start_rows(ui, before).or(wants_catalog)
    }

    fn catalog_row(&mut self, ui: &mut Ui) -> Option<Purpose> {
        let mut from_file = self.catalog_name.is_some();
        let (was, label) = (from_file, self.catalog_name.as_deref().unwrap_or("One of your own…"));
        widgets::segments(ui, &mut from_file, [(false, "The starter kinds"), (true, label)]);
        if was && !from_file {
            self.use_catalog(None, format::starter_catalog());
        }
        (from_file && !was).then_some(Purpose::OpenCatalog)
    }

    /// `before` is the grid as it was when the frame began.
    fn start_rows(&mut self, ui: &mut Ui, before: Grid) -> Option<Purpose> {
        let mut start = self.start;
        widgets::segments(
            ui,
            &mut start,
            [
                (Start::Plain, "One terrain"),
                (Start::Generated, "Generated land"),
                (Start::Picture, "A picture…"),
            ],
        );
        widgets::segments(ui, &mut start, [(Start::Rooms, "Rooms and exits")]);
        if start == Start::Rooms && self.start != start {
            self.grid.projection = Projection::Overhead;
        }
        match (start, &mut self.picture) {
            (Start::Picture, None) => return Some(Purpose::Picture),
            (Start::Plain, _) => widgets::drop_down(
                ui,
                "Starting terrain",
                150.0,
                &mut self.terrain,
                &terrain_choices(&self.catalog),
            ),
            (Start::Generated, _) => {}
            (Start::Rooms, _) => {
                _ = ui
                    .weak("For a MUD or an adventure. Only the cells that hold a room take memory.")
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

    fn show_ram(&mut self, ui: &mut Ui) {
        // A blank map costs nothing to make, and stands in with its largest terrain code.
        let (largest, population) = match self.ground() {
            Ground::Uniform(terrain) => (Some(terrain), Default::default()),
            Ground::Rooms => (None, Default::default()),
            Ground::Traced(tracing) => {
                (tracing.legend.entries().iter().map(|entry| entry.1).max(), Default::default())
            }
            Ground::Generated(_, population) => (self.catalog.terrains.codes().max(), population),
        };
        let grid = Grid { wrap: Wrap::None, ..self.grid };
        if let Ok(world) =
            new_world(self.catalog.clone(), grid, &Ground::Uniform(largest.unwrap_or_default()))
        {
            let mut contents = Contents::of(&self.catalog, world.map(0));
            (contents.load.structures, contents.load.units) =
                (population.structures, population.units);
            contents.has_cells = self.start != Start::Rooms;
            self.ram.show(ui, &self.catalog, &contents, &mut self.game_memory);
        }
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
