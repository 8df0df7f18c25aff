//! The fields of an auto-tile set: its terrains, what it draws, and how its tiles may be turned.

use eframe::egui::{Button, Popup, ScrollArea, Ui};

use super::auto_tile_page::AutoTilePage;
use super::window::EditedTiles;
use crate::art::{self, CutSheet};
use crate::edit::{blank_auto_tile_set, fresh_colour};
use crate::grid::CellShape;
use crate::gui::commands::file::AUTO_TILE_TEMPLATE;
use crate::gui::widgets::{self, row};
use crate::world::{
    AutoTileSet, AutoTileTarget, AutoTileUsage, Catalog, List, Matching, unused_name,
};

const FIELD_WIDTH: f32 = 170.0;

/// Those that tiles for such cells can have.
fn matchings(shape: CellShape) -> &'static [(Matching, &'static str)] {
    match shape {
        CellShape::Square | CellShape::Diamond => &[
            (Matching::Corner, "Corners"),
            (Matching::Edge, "Edges"),
            (Matching::Mixed, "Corners and edges"),
        ],
        CellShape::Hexagon(_) => {
            &[(Matching::Hexagon, "Six edges"), (Matching::Corner, "Triangles")]
        }
    }
}

const TARGETS: [(Option<AutoTileTarget>, &str); 4] = [
    (Some(AutoTileTarget::Terrain), "Terrain"),
    (Some(AutoTileTarget::Routes), "Roads and rivers"),
    (Some(AutoTileTarget::Walls), "Walls and fences"),
    (None, "Only the terrain brush"),
];

/// A small menu of the kinds that a set's terrain could be the look of. Returns the name of the one that was chosen.
pub fn drawn_kind_choice(ui: &mut Ui, catalog: &Catalog, list: List, name: &str) -> Option<String> {
    let kinds = catalog.list(list).names();
    let label = format!("Choose what {name} is the look of");
    let button = ui.add_enabled_ui(!kinds.is_empty(), |ui| {
        widgets::icon_button(ui, "unfolded", &label, false)
    });
    let menu = Popup::menu(&button.inner).show(|ui| {
        ScrollArea::vertical()
            .max_height(360.0)
            .show(ui, |ui| {
                let chosen = kinds.iter().filter(|(_, own)| {
                    ui.selectable_label(own.eq_ignore_ascii_case(name), *own).clicked()
                });
                chosen.last().map(|(_, own)| (*own).to_owned())
            })
            .inner
    });
    menu?.inner
}

impl AutoTilePage {
    pub fn show_form(&mut self, ui: &mut Ui, subject: &mut EditedTiles) {
        let sets = &subject.set.tileset.auto_tile_sets;
        self.set = self.set.min(sets.len().saturating_sub(1));
        let Some(set) = sets.get(self.set).filter(|_| !self.chooses_tiles) else {
            return self.offer_new_sets(ui, subject);
        };
        self.terrain = self.terrain.min(set.terrains.len().min(u8::MAX.into()) as u8);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let names = Vec::from_iter(sets.iter().map(|set| &set.name).enumerate());
            widgets::drop_down(ui, "Auto-tile set", 196.0, &mut self.set, &names);
            self.chooses_tiles |= widgets::icon_button(ui, "plus", "Add a set", false).clicked();
            if widgets::icon_button(ui, "trash", "Delete the set", false).clicked() {
                subject.session.try_change("Delete an auto-tile set", |draft| {
                    draft.change_auto_tile_sets(subject.set.tileset.id, |sets| {
                        _ = sets.remove(self.set)
                    })
                });
            }
        });
        self.show_terrains(ui, subject, set);
        ui.separator();
        let changed = settings(ui, subject, set);
        if changed != *set {
            self.adjust(subject, "Change an auto-tile set", |set| *set = changed);
        }
        transformations(ui, subject);
    }

    fn offer_new_sets(&mut self, ui: &mut Ui, subject: &mut EditedTiles) {
        ui.label("An auto-tile set says which terrain is at each corner or edge of its tiles. You then paint the terrain, and the tiles follow.");
        let has_a_sheet = subject.set.tileset.sheet.is_some();
        widgets::caption(ui, "Recognise it");
        let are_chosen = has_a_sheet && subject.chosen.len() > 1;
        let whole = ui.add_enabled(has_a_sheet, Button::new("From the whole sheet")).clicked();
        let chosen = ui.add_enabled(are_chosen, Button::new("From the chosen tiles"));
        if whole || chosen.on_disabled_hover_text("Drag over the tiles of one set first").clicked()
        {
            self.recognise(subject, !whole);
        }
        widgets::caption(ui, "Or label it by hand");
        for &(matching, label) in matchings(subject.shape_of(None)) {
            if ui.button(label).clicked() {
                let shape = (!subject.session.document.is_tiled()).then(|| subject.shape_of(None));
                self.add(subject, blank_auto_tile_set(matching, shape));
            }
        }
        widgets::caption(ui, "Or draw one");
        AUTO_TILE_TEMPLATE.button(ui, Button::new(AUTO_TILE_TEMPLATE.label), true, subject.orders);
        if !subject.set.tileset.auto_tile_sets.is_empty() {
            ui.add_space(8.0);
            self.chooses_tiles &= !widgets::plain_button(ui, "Back").clicked();
        }
    }

    fn add(&mut self, subject: &mut EditedTiles, mut set: AutoTileSet) {
        let sets = &subject.set.tileset.auto_tile_sets;
        set.name = unused_name(&set.name, |name| sets.iter().any(|own| own.name == name));
        (self.set, self.terrain, self.chooses_tiles) =
            (sets.len(), set.terrains.len() as u8, false);
        subject.session.try_change("Add an auto-tile set", |draft| {
            draft.change_auto_tile_sets(subject.set.tileset.id, |sets| sets.push(set))
        });
    }

    fn recognise(&mut self, subject: &mut EditedTiles, only_chosen: bool) {
        let (first, tileset) = (subject.set.first, &subject.set.tileset);
        let tiles = match only_chosen {
            true => Vec::from_iter(subject.chosen.iter().map(|gid| gid.number() - first)),
            false => Vec::from_iter(0..tileset.span()),
        };
        let picture = tileset.sheet.as_ref().and_then(|sheet| art::keyed_picture(sheet).ok());
        let guess = picture.and_then(|picture| {
            let of_hexagons = art::AutoTileGuess::of_hexagons(&picture, None)
                .filter(|own| !only_chosen && own.slicing == tileset.slicing);
            of_hexagons
                .or_else(|| CutSheet::new(&picture, tileset.slicing).guess(Some(&tiles), None))
        });
        let Some((layout, mut set)) =
            guess.and_then(|mut guess| Some((guess.layout, guess.sets.pop()?)))
        else {
            return subject.session.messages.warn(
                "Those tiles fit no auto-tile layout. Choose others, or label them by hand.".into(),
            );
        };
        art::name_like_earlier_ones(&mut set, &tileset.auto_tile_sets);
        set.usage.take_if(|_| subject.session.document.is_tiled());
        self.add(subject, set);
        subject.session.messages.say(format!("Recognised: {}", layout.title()));
    }

    fn show_terrains(&mut self, ui: &mut Ui, subject: &mut EditedTiles, set: &AutoTileSet) {
        widgets::caption(ui, "Label the tiles with");
        let (id, catalog) = (subject.set.tileset.id, subject.session.catalog().clone());
        for (index, (number, terrain)) in set.numbered_terrains().enumerate() {
            ui.push_id(index, |ui| {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 2.0;
                    ui.radio_value(&mut self.terrain, number, "")
                        .accessible_name(format!("Label with {}", terrain.name));
                    let mut colour = terrain.colour.rgb();
                    widgets::colour(ui, &format!("Colour of {}", terrain.name), &mut colour);
                    if colour != terrain.colour.rgb() {
                        self.adjust(subject, "Change a label's colour", |set| {
                            set.terrains[index].colour.0[..3].copy_from_slice(&colour.0)
                        });
                    }
                    let (_, typed) = widgets::entered_text(
                        ui,
                        &format!("Name of terrain {number}"),
                        &terrain.name,
                        118.0,
                    );
                    let list = set.usage.and_then(|usage| usage.target.list());
                    let chosen =
                        list.and_then(|list| drawn_kind_choice(ui, &catalog, list, &terrain.name));
                    if let Some(name) = typed.or(chosen) {
                        subject.session.try_change("Rename a terrain", |draft| {
                            draft.rename_auto_tile_terrain((id, self.set, index), &name)
                        });
                    }
                    if widgets::icon_button(
                        ui,
                        "trash",
                        &format!("Take {} out of the set", terrain.name),
                        false,
                    )
                    .clicked()
                    {
                        self.adjust(subject, "Take a terrain out of a set", |set| {
                            set.remove_terrain(number)
                        });
                    }
                })
            });
        }
        ui.horizontal(|ui| {
            ui.radio_value(&mut self.terrain, 0, "Nothing")
                .on_hover_text("Where a tile is transparent. Right-click does it too.");
            if ui.add(widgets::labelled_button(ui, "plus", "Add a terrain")).clicked() {
                let mut terrain = self.terrain;
                self.adjust(subject, "Add a terrain to a set", |set| {
                    terrain = set.add_terrain("Terrain", fresh_colour(set.terrains.len()))
                });
                self.terrain = terrain;
            }
        });
        ui.weak(match set.matching {
            Matching::Corner => "Click or drag on the tiles. Shift labels a whole tile.",
            _ => "Click or drag on the tiles. Shift labels a whole tile. A dot in the middle marks the tile for a cell on its own.",
        });
    }
}

/// Returns the set as it has been changed.
fn settings(ui: &mut Ui, subject: &EditedTiles, before: &AutoTileSet) -> AutoTileSet {
    let mut set = before.clone();
    widgets::form("auto-tile set").show(ui, |ui| {
        if let Some(name) = row(ui, "Name", |ui| {
            widgets::free_text(ui, "Name of the set", Some(&set.name), FIELD_WIDTH)
        }) {
            set.name = name;
        }
        row(ui, "Matches", |ui| {
            let choices = matchings(subject.shape_of(Some(&set)));
            widgets::drop_down(ui, "What must match", FIELD_WIDTH, &mut set.matching, choices)
        });
        let mut target = set.usage.map(|usage| usage.target);
        row(ui, "Draws", |ui| {
            widgets::drop_down(ui, "What the set draws", FIELD_WIDTH, &mut target, &TARGETS)
        });
        set.usage = target.map(|target| AutoTileUsage {
            target,
            ..set.usage.unwrap_or_else(|| first_usage(subject, before))
        });
        let Some(usage) = &mut set.usage else { return };
        if set.matching != Matching::Corner || usage.target != AutoTileTarget::Terrain {
            let named = before.numbered_terrains().map(|(number, own)| (number, own.name.as_str()));
            let choices = Vec::from_iter([(0, "Nothing")].into_iter().chain(named));
            row(ui, "Lies on", |ui| {
                widgets::drop_down(
                    ui,
                    "Background of the set",
                    FIELD_WIDTH,
                    &mut usage.background,
                    &choices,
                )
            });
        }
        row(ui, "Variants", |ui| {
            if ui
                .add(widgets::labelled_button(ui, "dice", "Shuffle"))
                .on_hover_text("Choose anew among the tiles of each shape, by their weights")
                .clicked()
            {
                usage.seed = usage.seed.wrapping_add(1);
            }
        });
        if usage.target == AutoTileTarget::Terrain {
            row(ui, "Built-in art", |ui| {
                ui.checkbox(&mut usage.keeps_props, "Trees and peaks on top")
            });
        }
    });
    set
}

fn first_usage(subject: &EditedTiles, set: &AutoTileSet) -> AutoTileUsage {
    let (tileset, shape) = (&subject.set.tileset, subject.shape_of(None));
    let picture = &tileset
        .sheet
        .as_ref()
        .and_then(|sheet| art::keyed_picture(sheet).ok())
        .unwrap_or_default();
    CutSheet::usage_for(picture, tileset.slicing, tileset.offset, set, shape)
}

fn transformations(ui: &mut Ui, subject: &mut EditedTiles) {
    let (id, before) = (subject.set.tileset.id, subject.set.tileset.transformations);
    let mut allowed = before;
    widgets::caption(ui, "Tiles may be");
    ui.horizontal_wrapped(|ui| {
        ui.checkbox(&mut allowed.flips_across, "Mirrored");
        ui.checkbox(&mut allowed.flips_down, "Upside down");
        ui.checkbox(&mut allowed.rotates, "Turned");
    });
    if allowed.flips_across || allowed.flips_down || allowed.rotates {
        ui.checkbox(&mut allowed.prefers_untransformed, "Only for shapes that have no tile");
    }
    if allowed != before {
        subject.session.try_change("Change a tileset", |draft| {
            draft.change_tileset(id, |own| own.transformations = allowed)
        });
    }
}
