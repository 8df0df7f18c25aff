//! The bars and panels round the canvas.

mod balance;
mod decisions;
pub mod dock;
mod entities;
pub mod history;
mod inspector;
mod layers;
mod maps;
pub mod menu_bar;
pub mod palette;
mod problems;
pub mod ruler;
mod stamps;
pub mod status_bar;
mod survey;
pub mod toolbar;
mod totals;
pub mod view_bar;

use eframe::egui::{CollapsingHeader, Context, ScrollArea, Ui};

use super::command::Orders;
use super::editor::shown_world;
use super::pictures::Pictures;
use super::ram::{EditorMemory, RamPanel};
use crate::document::Session;

use crate::analysis::Balance;
use crate::ram::Contents;
use crate::tools::Toolbox;
use crate::world::{Position, Spot};
use dock::Side;

/// What a side panel shows and works on.
pub struct PanelContext<'a> {
    pub session: &'a mut Session,
    pub toolbox: &'a mut Toolbox,

    pub pictures: &'a Pictures,
    pub orders: &'a mut Orders,
}

impl PanelContext<'_> {
    fn is_inspected(&self, Position { cell, floor }: Position) -> bool {
        floor == self.session.focus().floor && self.toolbox.marks.inspected.contains(cell)
    }

    fn jump_to(&mut self, spot: Spot) {
        self.orders.on_map(move |editor| editor.go_to(spot));
    }
}

/// What the side panels of one open map remember.
#[derive(Default)]
pub struct Panels {
    pub maps: maps::Maps,
    pub stamps: stamps::StampsPanel,
    ram: RamPanel,
    editor_memory: EditorMemory,
    inspector: inspector::Inspector,
    totals: totals::TotalsPanel,
    entities: entities::EntityList,
    balance: balance::BalancePanel,
    problems: problems::Problems,
    pub ruler: ruler::Ruler,
}

impl Panels {
    /// Follows what is shown even while no panel is open.
    pub fn keep_current(&mut self, context: &Context, session: &Session, toolbox: &Toolbox) {
        self.problems.keep_current(context, session);
        self.maps.keep_current(context, session);
        self.ruler.keep_current(context, session, toolbox);
    }

    pub fn search_again(&mut self) {
        (self.problems, self.ruler) = Default::default();
    }

    pub fn problem_count(&self, pictures: &Pictures) -> usize {
        self.problems.count(pictures)
    }

    /// What the Balance panel has found, if that is to show on the map.
    pub fn balance(&self) -> Option<&Balance> {
        self.balance.on_the_map()
    }

    pub fn show(&mut self, ui: &mut Ui, side: Side, mut panel: PanelContext) {
        // In the panel's margin, where it covers no figure.
        ui.spacing_mut().scroll.bar_outer_margin = -9.0;
        let scroll = ScrollArea::vertical().auto_shrink(false);
        match side {
            Side::Ram => drop(scroll.show(ui, |ui| self.show_ram(ui, &mut panel))),
            Side::Inspector => drop(scroll.show(ui, |ui| self.inspector.show(ui, &mut panel))),
            Side::Totals => drop(scroll.show(ui, |ui| self.totals.show(ui, panel.session))),
            Side::Layers => drop(scroll.show(ui, |ui| layers::show(ui, &mut panel))),
            Side::Stamps => drop(scroll.show(ui, |ui| self.stamps.show(ui, &mut panel))),
            Side::Balance => drop(scroll.show(ui, |ui| self.balance.show(ui, &mut panel))),
            Side::Maps => self.maps.show(ui, &mut panel),
            Side::Entities => self.entities.show(ui, &mut panel),
            Side::Problems => self.problems.show(ui, &mut panel),
        }
    }

    fn show_ram(
        &mut self,
        ui: &mut Ui,
        PanelContext { session, toolbox, orders, .. }: &mut PanelContext,
    ) {
        let world = shown_world(session, toolbox);
        let mut game = (*world.game_memory).clone();
        self.ram.show(
            ui,
            &world.catalog,
            &Contents::of(&world.catalog, world.map(session.map_index())),
            &mut game,
        );
        if game != *world.game_memory {
            session.adjust("Change the game's memory", |draft| draft.set_game_memory(game));
        }
        CollapsingHeader::new("The editor's own memory").show_unindented(ui, |ui| {
            self.editor_memory.show(ui, &session.document.history, orders)
        });
    }
}
