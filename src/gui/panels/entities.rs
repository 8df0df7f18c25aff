//! Every entity but the barriers, in a list that can be searched.

use eframe::egui::{Button, TextEdit, Ui};

use enum_map::EnumMap;
use strum::VariantArray;

use super::PanelContext;
use crate::document::Version;
use crate::gui::background::Derived;
use crate::gui::command::Command;
use crate::gui::commands::synonyms_of;
use crate::gui::widgets;
use crate::ram::grouped;
use crate::world::{Catalog, EntityId, LayerId, Map, Sort, Spot};

#[derive(Clone, Default, PartialEq)]
struct Search {
    words: String,
    only: Option<Sort>,
}

impl Search {
    /// Those whose name, kind and owner hold all the words: the named ones first, then by kind.
    fn run(&self, catalog: &Catalog, map: &Map) -> Vec<EntityId> {
        let words = self.words.to_lowercase();
        let sorts = EnumMap::from_fn(|sort: Sort| synonyms_of(sort.into()).unwrap_or_default());
        let wanted = map.entities.iter().filter(|entity| {
            self.only.map_or(entity.sort() != Sort::Barriers, |only| only == entity.sort())
        });
        let mut found = Vec::from_iter(wanted.filter_map(|entity| {
            let (text, cell) = (entity.describe(catalog).to_lowercase(), entity.position.cell);
            let is_there = |word| text.contains(word) || sorts[entity.sort()].contains(word);
            let matches = words.split_whitespace().all(is_there);
            matches.then_some((entity.name.is_empty(), text, cell.y, cell.x, entity.id))
        }));
        found.sort_unstable();
        found.into_iter().map(|(.., id)| id).collect()
    }
}

#[derive(Default)]
pub struct EntityList {
    search: Search,
    found: Derived<(Version, Search), Vec<EntityId>>,
}

impl EntityList {
    pub fn show(&mut self, ui: &mut Ui, panel: &mut PanelContext) {
        let field = TextEdit::singleline(&mut self.search.words)
            .hint_text("Name, kind or owner")
            .desired_width(f32::INFINITY);
        ui.add(field).accessible_name("Search this map");
        let count = self.found.latest().map_or(0, Vec::len);
        let sorts = Sort::VARIANTS
            .iter()
            .filter(|&&sort| panel.session.map().allows(LayerId::Entities(sort)));
        let choices = Vec::from_iter(
            std::iter::once((None, "All")).chain(sorts.map(|&sort| (Some(sort), sort.into()))),
        );
        widgets::ends(
            ui,
            |ui| widgets::drop_down(ui, "What to find", 130.0, &mut self.search.only, &choices),
            |ui| ui.weak(format!("{} found", grouped(count as u64))),
        );
        let found = self.found.follow_gently(
            ui.ctx(),
            (panel.session.version(), self.search.clone()),
            |(_, search)| {
                let ((catalog, map), search) = (panel.session.snapshot(), search.clone());
                move || search.run(&catalog, &map)
            },
        );
        if found.is_some_and(Vec::is_empty) {
            return show_other_places(ui, &self.search.words, panel);
        }
        let (found, mut clicked) = (found.map_or(&[][..], Vec::as_slice), None);
        widgets::long_list(ui, found.len(), |ui, index| {
            let Some(entity) = panel.session.map().entities.get(found[index]) else { return };
            let (text, position) = (entity.describe(panel.session.catalog()), entity.position);
            if widgets::list_row(ui, &text, &position.to_string(), panel.is_inspected(position))
                .clicked()
            {
                clicked = Some(position);
            }
        });
        if let Some(position) = clicked {
            panel.jump_to(Spot { map: panel.session.map_index(), position });
        }
    }
}

/// What is painted, such as materials, is in no list, so its commands are offered.
fn show_other_places(ui: &mut Ui, words: &str, panel: &mut PanelContext) {
    if words.trim().is_empty() {
        return drop(ui.weak("Place a structure, a unit or a room, and it is listed here."));
    }
    ui.weak("Nothing that stands on this map has that name.");
    for command in Command::matching(words).take(4) {
        command.button(ui, Button::new(command.label), true, panel.orders);
    }
}
