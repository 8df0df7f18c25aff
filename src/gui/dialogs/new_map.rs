//! The New Map dialog, which shows the RAM that a map will need before it is made.

use std::path::Path;
use std::sync::Arc;

use eframe::egui::{Button, Context, ScrollArea, Ui};
use strum::VariantArray;

use super::picture::{Picture, terrain_choices};
use super::{buttons, modal};
use crate::format::{self, FileError};
use crate::generate::{Ground, Lay, new_world};
use crate::grid::{Grid, Projection, Size, Wrap};
use crate::gui::files::{Purpose, Source};
use crate::gui::ram::RamPanel;
use crate::gui::{theme, widgets};
use crate::ram::Contents;
use crate::storage::Blocking;
use crate::world::{Catalog, Code, GameMemory};

const FORM_WIDTH: f32 = 304.0;
const PICTURE_WIDTH: f32 = 300.0;
const RAM_WIDTH: f32 = 276.0;
const GAP: f32 = 18.0;

/// The most cells that a picture suggests for its map.
const SUGGESTED_CELLS: u64 = 320_000;

pub enum Answer {
    Create(Source),
    Choose(Purpose),
    Cancel,
}

pub struct NewMap {
    catalog: Arc<Catalog>,
    grid: Grid,
    terrain: Code,
    picture: Option<Picture>,
    game_memory: GameMemory,
    ram: RamPanel,
}

impl Default for NewMap {
    fn default() -> Self {
        let catalog = format::starter_catalog();
        Self {
            grid: Grid {
                size: Size::clamped(64, 64),
                projection: Projection::Angled,
                wrap: Wrap::None,
            },
            terrain: catalog.terrains.first_code(),
            picture: None,
            game_memory: GameMemory::classic(&catalog),
            ram: RamPanel::for_new_map(),
            catalog,
        }
    }
}

impl NewMap {
    pub fn trace(&mut self, picture: Picture) {
        if self.grid == Self::default().grid {
            self.grid.projection = Projection::Overhead;
        }
        let (width, height) = picture.tracing.picture.dimensions();
        self.grid.size = picture.tracing.best_size(
            self.grid.projection,
            (u64::from(width) * u64::from(height)).min(SUGGESTED_CELLS),
        );
        self.picture = Some(picture);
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

    pub fn show(&mut self, context: &Context) -> Option<Answer> {
        let width = FORM_WIDTH
            + GAP
            + RAM_WIDTH
            + self.picture.as_ref().map_or(0.0, |_| PICTURE_WIDTH + GAP);
        let height = (context.content_rect().height() - 150.0).min(500.0);
        let (answer, dismissed) = modal(context, "New map", width, |ui| {
            let mut purpose = None;
            ui.horizontal_top(|ui| {
                column(ui, "form", [FORM_WIDTH, height], |ui| purpose = self.form(ui));
                if let Some(picture) = &mut self.picture {
                    divider(ui);
                    column(ui, "picture", [PICTURE_WIDTH, height], |ui| {
                        purpose = purpose.or(picture.show(ui, &self.catalog, self.grid))
                    });
                }
                divider(ui);
                column(ui, "ram", [RAM_WIDTH, height], |ui| self.show_ram(ui));
            });
            buttons(ui, |ui| self.answer(ui)).or(purpose.map(Answer::Choose))
        });
        answer.or(dismissed.then_some(Answer::Cancel))
    }

    fn answer(&self, ui: &mut Ui) -> Option<Answer> {
        let create = ui
            .add_enabled_ui(self.grid.check_wrap().is_ok(), |ui| {
                widgets::primary_button(ui, "Create")
            })
            .inner;
        if widgets::plain_button(ui, "Cancel").clicked() {
            return Some(Answer::Cancel);
        }
        create.clicked().then(|| {
            let ground = self.picture.as_ref().map_or(Ground::Uniform(self.terrain), |picture| {
                Ground::Traced(picture.tracing.clone())
            });
            Answer::Create(Source::New(self.grid, ground, self.game_memory.clone()))
        })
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
        self.projections(ui);

        ui.add_space(6.0);
        widgets::caption(ui, "Wrap");
        let wraps = [
            (Wrap::None, "None"),
            (Wrap::Horizontal, "Horizontal"),
            (Wrap::Vertical, "Vertical"),
            (Wrap::Both, "Both"),
        ];
        widgets::segments(ui, &mut self.grid.wrap, wraps);
        if let Err(cause) = self.grid.check_wrap() {
            ui.colored_label(theme::colours(ui).error, format!("This cannot be made: {cause}."));
            if ui.button("Add a row").clicked() {
                self.grid.size = Size::clamped(self.grid.size.width(), self.grid.size.height() + 1);
            }
        }

        ui.add_space(6.0);
        widgets::caption(ui, "Start with");
        match &mut self.picture {
            None => self.plain_ground(ui),
            Some(picture) => {
                let lay = picture.tracing.lay;
                if self.grid.wrap != before.wrap {
                    picture.tracing.lay = Lay::suited_to(self.grid.wrap);
                }
                ui.label(&picture.name);
                if self.grid.projection == Projection::Angled {
                    ui.radio_value(
                        &mut picture.tracing.lay,
                        Lay::Upright,
                        "Upright, inside the diamond",
                    );
                    ui.radio_value(
                        &mut picture.tracing.lay,
                        Lay::AlongGrid,
                        "Turned with the grid, filling it",
                    );
                }
                let refit = ui.button("Fit the size to the picture").clicked();
                if refit || self.grid.projection != before.projection || picture.tracing.lay != lay
                {
                    self.grid.size =
                        picture.tracing.best_size(self.grid.projection, self.grid.size.cells());
                }
                if ui.button("Use no picture").clicked() {
                    self.picture = None;
                }
                None
            }
        }
    }

    fn projections(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.y = 7.0;
            for (&projection, label) in
                Projection::VARIANTS.iter().zip(["Overhead", "Angled", "Layered"])
            {
                let button = Button::new((widgets::icon(ui, &projection.to_string()), label))
                    .image_tint_follows_text_color(true);
                if ui.add(button.selected(self.grid.projection == projection)).clicked() {
                    self.grid.projection = projection;
                }
            }
        });
        ui.weak(match self.grid.projection {
            Projection::Overhead => "Squares, seen from above.",
            Projection::Angled => "Diamonds that form one big diamond.",
            Projection::Layered => "Diamonds in staggered rows, in a rectangle.",
        });
    }

    fn plain_ground(&mut self, ui: &mut Ui) -> Option<Purpose> {
        ui.horizontal(|ui| {
            widgets::drop_down(
                ui,
                "Starting terrain",
                130.0,
                &mut self.terrain,
                &terrain_choices(&self.catalog),
            );
            ui.weak("or");
            ui.button("A picture…").clicked().then_some(Purpose::Picture)
        })
        .inner
    }

    fn show_ram(&mut self, ui: &mut Ui) {
        // A blank map costs nothing to make, and its largest terrain code is all that RAM depends on.
        let traced = self
            .picture
            .as_ref()
            .and_then(|picture| picture.tracing.legend.entries().iter().map(|entry| entry.1).max());
        let grid = Grid { wrap: Wrap::None, ..self.grid };
        if let Ok(world) =
            new_world(self.catalog.clone(), grid, &Ground::Uniform(traced.unwrap_or(self.terrain)))
            && let Ok(contents) = Contents::of::<Blocking>(&self.catalog, world.map(0))
        {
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
