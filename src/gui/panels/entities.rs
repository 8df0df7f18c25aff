//! Every entity but the barriers, in a list that can be searched.

use eframe::egui::{TextEdit, Ui};

use strum::VariantArray;

use super::PanelContext;
use crate::document::Version;
use crate::gui::background::Derived;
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
        let wanted = map.entities.iter().filter(|entity| {
            self.only.map_or(entity.sort() != Sort::Barriers, |only| only == entity.sort())
        });
        let mut found = Vec::from_iter(wanted.filter_map(|entity| {
            let (text, cell) = (entity.describe(catalog).to_lowercase(), entity.position.cell);
            let matches = words.split_whitespace().all(|word| text.contains(word));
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
