//! The window in which a tile layer's rules are made, which stays open beside the map.

mod form;
mod list;
mod pattern;

use eframe::egui::{CentralPanel, Context, Frame, Margin, Panel, ScrollArea};

use super::background::Derived;
use super::command::Orders;
use super::pictures::Pictures;
use super::widgets;
use crate::document::{Session, Version};
use crate::tools::{PaletteTab, Settings};
use crate::world::{Layer, LayerId, TileRule};

const LIST_WIDTH: f32 = 196.0;

#[derive(Default)]
pub struct RulesWindow {
    pub open: bool,
    /// An index into the layer's rules.
    chosen: usize,
    pen: pattern::Pen,
    /// The rules that are not applied, each with why.
    faults: Derived<(Version, LayerId), Vec<(usize, String)>>,
    /// The version of a large map that has been asked to be gone through.
    checked: Option<Version>,
}

/// The layer whose rules are shown, and what their forms need.
struct EditedRules<'a> {
    layer: &'a Layer,
    session: &'a mut Session,
    settings: &'a Settings,
    pictures: &'a Pictures,
    orders: &'a mut Orders,
}

impl EditedRules<'_> {
    /// Changes in a row with one label make one step. Returns whether it was made.
    fn adjust(&mut self, label: &str, change: impl FnOnce(&mut Vec<TileRule>)) -> bool {
        self.session.try_adjust(label, |draft| draft.change_rules(self.layer.id, change)).is_some()
    }
}

impl RulesWindow {
    pub fn show(
        &mut self,
        context: &Context,
        session: &mut Session,
        settings: &mut Settings,
        pictures: &Pictures,
        orders: &mut Orders,
    ) {
        let id = PaletteTab::Tiles.id(settings.kind_in(PaletteTab::Tiles));
        let Some(layer) = session.map().layers.find(id).filter(|_| self.open).cloned() else {
            return self.faults = Derived::default();
        };
        let mut open = true;
        let window = widgets::tool_window(context, "Rules", &mut open)
            .default_size([590.0, 500.0])
            .min_size([590.0, 300.0]);
        window.show(context, |ui| {
            let mut subject = EditedRules { layer: &layer, session, settings, pictures, orders };
            let list = Panel::left("rule list").resizable(false).exact_size(LIST_WIDTH);
            list.frame(Frame::new().inner_margin(Margin { right: 10, ..Margin::ZERO }))
                .show(ui, |ui| self.show_list(ui, &mut subject));
            let frame = Frame::new().inner_margin(Margin { left: 10, ..Margin::ZERO });
            CentralPanel::default().frame(frame).show(ui, |ui| {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| self.show_rule(ui, &mut subject))
            });
        });
        self.open = open;
    }
}
