//! One open world with its tools, its canvas and its panels.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::{CentralPanel, Frame, Panel, ScrollArea, Ui};

use super::canvas::{Guides, Subject};
use super::panels::problems::Problems;
use super::panels::status_bar::{self, Flash};
use super::panels::{history, palette};
use super::ram::{EditorMemory, RamPanel};
use super::sprites::Sprites;
use super::{Canvas, theme};
use crate::document::{Document, Export, Waker, WriteError, Written};
use crate::edit::Draft;
use crate::grid::Projection;
use crate::ram::Contents;
use crate::render::HeatMap;
use crate::storage::NonBlocking;
use crate::tools::{self, Toolbox};
use crate::world::{GameMemory, IdSource, Map, World};

const PALETTE_WIDTH: f32 = 248.0;
const RAM_WIDTH: f32 = 296.0;

/// A map opens so quickly that the second half of a double-click on its name would paint on it.
const DOUBLE_CLICK_SECONDS: f64 = 0.35;

pub struct Editor {
    pub document: Document,
    pub toolbox: Toolbox,
    pub canvas: Canvas,
    pub(super) heat_map: bool,
    pub(super) last_export: Option<(PathBuf, Export)>,
    /// Which of the world's maps is shown.
    map: usize,
    sprites: Arc<Sprites>,
    ram: RamPanel,
    /// RAM settings that are being dragged or typed, and will become one step when that ends.
    ram_settings: Option<GameMemory>,
    memory: EditorMemory,
    problems: Problems,
    flash: Flash,
    first_shown: Option<f64>,
}

impl Editor {
    pub(super) fn new(document: Document, sprites: Arc<Sprites>, waker: Waker) -> Self {
        let world = document.world();
        Self {
            toolbox: Toolbox::new(&world.catalog, IdSource::random()),
            canvas: Canvas::new(world.map(0).projection),
            heat_map: false,
            last_export: None,
            map: 0,
            sprites,
            ram: RamPanel::default(),
            ram_settings: None,
            memory: EditorMemory::default(),
            problems: Problems::new(waker),
            flash: Flash::default(),
            first_shown: None,
            document,
        }
    }

    pub fn map(&self) -> &Map {
        self.document.world().map(self.map)
    }

    pub(super) fn map_index(&self) -> usize {
        self.map
    }

    pub(super) fn is_working(&self) -> bool {
        self.document.is_writing() || self.problems.is_searching() || self.canvas.is_sharpening()
    }

    /// Makes one undoable step. A gesture in progress was drafted before it, so is dropped.
    fn change(&mut self, label: impl Into<String>, change: impl FnOnce(&mut Draft)) {
        self.toolbox.cancel();
        let mut draft = Draft::new(label, self.document.world(), self.map);
        change(&mut draft);
        self.document.history.commit(draft);
    }

    pub fn switch_projection(&mut self, projection: Projection) {
        self.canvas.all_three = false;
        self.change(format!("Switch to {projection}"), |draft| {
            draft.map_mut().projection = projection
        });
    }

    /// In the middle of a gesture, takes back only that.
    pub(super) fn undo(&mut self) {
        self.go_to_step(
            self.document
                .history
                .position()
                .saturating_sub(usize::from(!self.toolbox.is_pressed())),
        );
    }

    pub(super) fn go_to_step(&mut self, position: usize) {
        self.toolbox.cancel();
        self.document.history.go_to(position);
    }

    pub(super) fn zoom_by(&mut self, factor: f64) {
        self.canvas.zoom_by(factor, self.map().size());
    }

    pub(super) fn commit_ram_settings(&mut self) {
        if let Some(settings) = self.ram_settings.take() {
            self.change("Change RAM settings", |draft| draft.world.game_memory = settings.into());
        }
    }

    /// The outcome of a save or export that has just finished.
    pub(super) fn poll(&mut self) -> Option<Result<Written, WriteError>> {
        let outcome = self.document.poll()?;
        match &outcome {
            Ok(Written::Saved(path)) => self.flash.say(format!("Saved {}", path.display())),
            Ok(Written::Exported(path)) => self.flash.say(format!("Exported {}", path.display())),
            Err(_) => {}
        }
        Some(outcome)
    }

    pub(super) fn show(&mut self, ui: &mut Ui, guides: Guides, panels: bool, interactive: bool) {
        let age = ui.ctx().time() - *self.first_shown.get_or_insert_with(|| ui.ctx().time());
        let interactive = interactive && age >= DOUBLE_CLICK_SECONDS;
        self.problems.keep_current(&self.document.history, self.map);
        Panel::bottom("status").frame(theme::bar_frame(ui)).show(ui, |ui| self.show_status(ui));
        if panels {
            let frame = theme::side_frame(ui);
            Panel::left("palette")
                .resizable(false)
                .exact_size(PALETTE_WIDTH)
                .frame(frame)
                .show(ui, |ui| self.show_palette(ui));
            Panel::right("ram")
                .resizable(false)
                .exact_size(RAM_WIDTH)
                .frame(frame)
                .show(ui, |ui| self.show_ram(ui));
        }
        // Before the canvas can start a gesture from the world as it was.
        let adjusting =
            ui.input(|input| input.pointer.any_down()) && self.canvas.hovered_cell().is_none();
        if !adjusting && !ui.ctx().text_edit_focused() {
            self.commit_ram_settings();
        }
        let frame = Frame::new().fill(theme::colours(ui).canvas);
        CentralPanel::default()
            .frame(frame)
            .show(ui, |ui| self.show_canvas(ui, guides, interactive));
    }

    fn show_status(&mut self, ui: &mut Ui) {
        let world = shown_world(&self.document, &self.toolbox);
        let state = status_bar::State {
            catalog: &world.catalog,
            map: world.map(self.map),
            cell: self.canvas.hovered_cell(),
            zoom: self.canvas.camera().zoom,
            hint: if self.document.is_writing() {
                "Writing…"
            } else {
                self.toolbox.settings.hint()
            },
        };
        if let Some(cell) = status_bar::show(ui, &state, &mut self.flash, &self.problems) {
            self.canvas.look_at(cell, self.canvas.camera().zoom.max(0.5));
        }
    }

    fn show_palette(&mut self, ui: &mut Ui) {
        let height = (ui.available_height() * 0.24).max(110.0);
        let history =
            Panel::bottom("history").resizable(false).exact_size(height).frame(Frame::new());
        if let Some(position) =
            history.show(ui, |ui| history::show(ui, &self.document.history)).inner
        {
            self.go_to_step(position);
        }
        let (projection, mut stacking) = (self.map().projection, self.map().stacking);
        let choices = palette::Choices {
            settings: &mut self.toolbox.settings,
            heat_map: &mut self.heat_map,
            stacking: &mut stacking,
        };
        palette::show(ui, &self.sprites, projection, choices);
        if stacking != self.map().stacking {
            self.change("Change the stacking rule", |draft| draft.map_mut().stacking = stacking);
        }
    }

    fn show_ram(&mut self, ui: &mut Ui) {
        let world = shown_world(&self.document, &self.toolbox);
        let contents = Contents::of::<NonBlocking>(&world.catalog, world.map(self.map));
        let own = Panel::bottom("editor memory").resizable(false).frame(Frame::new());
        own.show(ui, |ui| self.memory.show(ui, &self.document.history));
        let Ok(contents) = contents else { return };
        let mut settings =
            self.ram_settings.clone().unwrap_or_else(|| GameMemory::clone(&world.game_memory));
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| self.ram.show(ui, &world.catalog, &contents, &mut settings));
        self.ram_settings = (settings != *world.game_memory).then_some(settings);
    }

    fn show_canvas(&mut self, ui: &mut Ui, guides: Guides, interactive: bool) {
        self.canvas.lay_out(ui, self.map().grid());
        for event in self.canvas.take_input(ui, self.map().grid(), interactive) {
            let history = &mut self.document.history;
            let context = tools::Context {
                world: history.world(),
                map: self.map,
                revision: history.revision(),
            };
            match event.send_to(&mut self.toolbox, context) {
                Ok(None) => {}
                Ok(Some(draft)) => history.commit(draft),
                Err(error) => self.flash.say(format!("Nothing was changed: {error}")),
            }
        }
        let map = shown_world(&self.document, &self.toolbox).map(self.map);
        let heat = self
            .heat_map
            .then(|| HeatMap::of::<NonBlocking>(map, self.toolbox.settings.material).ok())
            .flatten();
        self.canvas.paint(
            ui,
            &Subject { map, sprites: &self.sprites, heat, ghost: self.toolbox.ghost(), guides },
        );
    }
}

/// The world with the gesture so far.
fn shown_world<'a>(document: &'a Document, toolbox: &'a Toolbox) -> &'a World {
    toolbox.draft().map_or(document.world(), |draft| &draft.world)
}
