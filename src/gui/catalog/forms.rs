//! The fields of each sort of kind.

use eframe::egui::Ui;
use strum::VariantArray;

use super::{EditedKind, art, movement};
use crate::edit::{CatalogEntry, fresh_colour};
use crate::gui::properties::PropertyForm;
use crate::gui::widgets::{self, row};
use crate::world::{
    AnyKinds, Catalog, CellField, Code, FieldValues, Habitat, Kinds, Level, List, MAX_FOOTPRINT,
    Material, Region, Rgb, Role, RouteStyle, StructureKind, Terrain, ThingKind,
};

const TEXT_WIDTH: f32 = 230.0;

/// A kind that `is_new` has its name ready to be typed over.
pub fn show(ui: &mut Ui, subject: &mut EditedKind, is_new: bool) {
    let (catalog, list, code) = (subject.catalog.clone(), subject.list, subject.code);
    let Some(name) = catalog.name_of(list, code) else {
        return match list {
            List::Movements => movement::offer_the_usual(ui, subject),
            _ => drop(ui.weak("There are none yet. Add one.")),
        };
    };
    ui.spacing_mut().slider_width = 150.0;
    widgets::form("kind").show(ui, |ui| {
        let rename = |typed: &str| {
            subject
                .adjust("Rename", |catalog| catalog.list_mut(list).rename(code, typed))
                .unwrap_or(Ok(()))
        };
        let field = row(ui, "Name", |ui| {
            widgets::text(ui, "Name of the kind", Some(name), TEXT_WIDTH, rename)
        });
        if is_new {
            widgets::select_text(ui, &field, name);
        }
        match list {
            List::Terrains => {
                edit(ui, subject, (&catalog.terrains, |catalog| &mut catalog.terrains), terrain)
            }
            List::Materials => {
                edit(ui, subject, (&catalog.materials, |catalog| &mut catalog.materials), material)
            }
            List::Structures => edit(
                ui,
                subject,
                (&catalog.structures, |catalog| &mut catalog.structures),
                structure,
            ),
            List::Fields => {
                edit(ui, subject, (&catalog.fields, |catalog| &mut catalog.fields), field_values)
            }
            List::Routes => edit(
                ui,
                subject,
                (&catalog.routes, |catalog| &mut catalog.routes),
                |ui, _, route| {
                    colour(ui, &mut route.colour, None);
                    row(ui, "It is", |ui| {
                        widgets::segments(
                            ui,
                            &mut route.style,
                            [
                                (RouteStyle::Road, "A road"),
                                (RouteStyle::River, "A river"),
                                (RouteStyle::Railway, "A railway"),
                            ],
                        )
                    });
                    row(ui, "", |ui| ui.weak("A road or a railway makes any cell passable."));
                },
            ),
            List::Units => edit(
                ui,
                subject,
                (&catalog.units, |catalog| &mut catalog.units),
                |ui, subject, unit| {
                    art::rows(ui, subject, &mut unit.art);
                    movement::of_a_unit(ui, subject, unit);
                },
            ),
            List::Things => {
                edit(ui, subject, (&catalog.things, |catalog| &mut catalog.things), thing)
            }
            List::Regions => {
                edit(ui, subject, (&catalog.regions, |catalog| &mut catalog.regions), region)
            }
            List::Movements => edit(
                ui,
                subject,
                (&catalog.movements, |catalog| &mut catalog.movements),
                movement::medium,
            ),
            List::Owners => edit(
                ui,
                subject,
                (&catalog.owners, |catalog| &mut catalog.owners),
                |ui, _, owner| {
                    colour(ui, &mut owner.colour, None);
                    row(ui, "", |ui| ui.weak("Symmetry swaps owners in this order."));
                },
            ),
        }
        let Some(before) = catalog.list(list).custom(code) else { return };
        let mut custom = before.clone();
        PropertyForm::new("kind", &catalog.types, subject.orders).edit(
            ui,
            &mut custom.class,
            &mut custom.properties,
        );
        if custom != *before {
            subject.adjust("Change", |catalog| {
                catalog.list_mut(list).custom_mut(code).map(|old| *old = custom)
            });
        }
    });
    if list == List::Movements {
        edit(ui, subject, (&catalog.movements, |catalog| &mut catalog.movements), movement::costs);
    }
}

/// A list as it was when the frame began, and the way to the same list in a draft.
type ListAccess<'a, T> = (&'a Kinds<T>, fn(&mut Catalog) -> &mut Kinds<T>);

/// Shows a form for a copy of the kind's traits, and puts the copy in their place if it was changed.
fn edit<T: Clone + PartialEq>(
    ui: &mut Ui,
    subject: &mut EditedKind,
    (kinds, kinds_mut): ListAccess<T>,
    form: fn(&mut Ui, &mut EditedKind, &mut T),
) {
    let Some(kind) = kinds.by_code(subject.code) else { return };
    let mut traits = kind.traits.clone();
    form(ui, subject, &mut traits);
    if traits != kind.traits {
        subject.adjust("Change", |catalog| {
            kinds_mut(catalog).traits_mut(kind.code).map(|old| *old = traits)
        });
    }
}

/// Choosing a colour for a kind that has art is meant to show, so it turns the tint on.
fn colour(ui: &mut Ui, colour: &mut Rgb, tinted: Option<&mut bool>) {
    row(ui, "Colour", |ui| {
        let before = *colour;
        widgets::colour(ui, "Colour of the kind", colour);
        if let Some(tinted) = tinted {
            *tinted |= *colour != before;
            ui.checkbox(tinted, "Tint its art")
                .on_hover_text("Otherwise the colour shows only from far away");
        }
    });
}

fn terrain(ui: &mut Ui, subject: &mut EditedKind, kind: &mut Terrain) {
    let (code, catalog) = (subject.code, subject.catalog.clone());
    let drawing =
        subject.session.world().tilesets().iter().find(|own| {
            own.auto_tile_sets.iter().any(|set| set.draws(&catalog, List::Terrains, code))
        });
    if let Some(title) = drawing.map(|own| own.title()) {
        let button = widgets::labelled_button(ui, "auto-tiling", &format!("The tiles of {title}…"));
        if row(ui, "Art", |ui| ui.add(button)).clicked() {
            subject.orders.on_map(move |editor| _ = editor.open_the_set_of(List::Terrains, code));
        }
    } else {
        colour(ui, &mut kind.colour, Some(&mut kind.tinted));
        art::rows(ui, subject, &mut kind.art);
    }
    row(ui, "Rules", |ui| {
        ui.checkbox(&mut kind.passable, "Passable");
        ui.checkbox(&mut kind.blocks_sight, "Blocks sight");
        ui.checkbox(&mut kind.water, "Water").on_hover_text("Land that meets it gets a shore");
    });
    row(ui, "Edges", |ui| {
        widgets::segments(ui, &mut kind.crisp, [(false, "Blend"), (true, "Straight, as if built")])
    });
    let levels =
        Level::VARIANTS.iter().map(|&level| (Some(level), format!("Puts it in the {level}")));
    let levels = Vec::from_iter([(None, "Does not use it".into())].into_iter().chain(levels));
    let mut level = kind.habitat.map(|habitat| habitat.level);
    row(ui, "Generator", |ui| {
        widgets::drop_down(ui, "Where the generator puts it", 200.0, &mut level, &levels)
    });
    kind.habitat = level.map(|level| Habitat {
        level,
        ..kind.habitat.unwrap_or(Habitat { level, warmth: 50, moisture: 50 })
    });
    if let Some(Habitat { warmth, moisture, .. }) = &mut kind.habitat {
        row(ui, "Warmth", |ui| widgets::percent(ui, "Warmth", warmth));
        row(ui, "Moisture", |ui| widgets::percent(ui, "Moisture", moisture));
    }
}

fn material(ui: &mut Ui, subject: &mut EditedKind, kind: &mut Material) {
    colour(ui, &mut kind.colour, Some(&mut kind.tinted));
    art::rows(ui, subject, &mut kind.art);
    row(ui, "Looks rich at", |ui| {
        widgets::number(ui, "Looks rich at", &mut kind.rich, 1..=u32::MAX, "")
    });
    widgets::tall_row(ui, "Generated in", |ui| terrains(ui, &subject.catalog, &mut kind.found_in));
}

fn structure(ui: &mut Ui, subject: &mut EditedKind, kind: &mut StructureKind) {
    if let Some(category) = row(ui, "Listed under", |ui| {
        widgets::free_text(ui, "Listed under", Some(&kind.category), TEXT_WIDTH)
    }) {
        kind.category = category;
    }
    art::rows(ui, subject, &mut kind.art);
    row(ui, "Footprint", |ui| {
        widgets::number(ui, "Footprint", &mut kind.footprint, 1..=MAX_FOOTPRINT, "");
        ui.weak(if kind.footprint == 1 { "cell" } else { "cells each way" });
    });
    row(ui, "Rules", |ui| {
        ui.checkbox(&mut kind.garrison, "Garrisons units");
        ui.checkbox(&mut kind.city, "Is a city")
            .on_hover_text("Territory grows from cities, and Balance can measure from them");
    });
    let mut anywhere = kind.allowed_terrain.is_none();
    if row(ui, "Stands on", |ui| ui.checkbox(&mut anywhere, "Any terrain")).changed() {
        let dry_land =
            subject.catalog.terrains.iter().filter(|terrain| terrain.passable && !terrain.water);
        kind.allowed_terrain = (!anywhere).then(|| dry_land.map(|terrain| terrain.code).collect());
    }
    if let Some(allowed) = &mut kind.allowed_terrain {
        widgets::tall_row(ui, "", |ui| terrains(ui, &subject.catalog, allowed));
    }
}

fn region(ui: &mut Ui, subject: &mut EditedKind, kind: &mut Region) {
    let owners = widgets::or_none("No owner", subject.catalog.owners.names());
    row(ui, "Owner", |ui| {
        widgets::drop_down(ui, "Owner of the region", TEXT_WIDTH, &mut kind.owner, &owners)
    });
    match kind.owner {
        Some(_) => _ = row(ui, "", |ui| ui.weak("Symmetry gives each owner a copy of it.")),
        None => colour(ui, &mut kind.colour, None),
    }
}

fn thing(ui: &mut Ui, subject: &mut EditedKind, kind: &mut ThingKind) {
    let roles = Vec::from_iter(Role::VARIANTS.iter().map(|&role| (role, role.heading())));
    row(ui, "Listed under", |ui| {
        widgets::drop_down(ui, "Role", TEXT_WIDTH, &mut kind.role, &roles)
    });
    art::rows(ui, subject, &mut kind.art);
    row(ui, "Rules", |ui| ui.checkbox(&mut kind.blocks_movement, "Blocks movement"));
    row(ui, "", |ui| ui.checkbox(&mut kind.blocks_sight, "Blocks sight"));
    row(ui, "", |ui| ui.checkbox(&mut kind.gives_cover, "Gives cover"));
}

fn terrains(ui: &mut Ui, catalog: &Catalog, chosen: &mut Vec<Code>) {
    eframe::egui::Grid::new("terrains").spacing([10.0, 0.0]).min_row_height(19.0).show(ui, |ui| {
        for (index, terrain) in catalog.terrains.iter().enumerate() {
            let mut on = chosen.contains(&terrain.code);
            if ui.checkbox(&mut on, &terrain.name).changed() {
                chosen.retain(|&code| code != terrain.code);
                chosen.extend(on.then_some(terrain.code));
            }
            if index % 2 == 1 {
                ui.end_row();
            }
        }
    });
}

fn field_values(ui: &mut Ui, subject: &mut EditedKind, kind: &mut CellField) {
    // Painted values would mean nothing to a field of another type.
    let unpainted =
        CatalogEntry::Kind(List::Fields, subject.code).uses(subject.session.world()) == Ok(0);
    let first_choices = || {
        let mut choices = Kinds::default();
        add_choice(&mut choices);
        add_choice(&mut choices);
        FieldValues::Choice(choices)
    };
    let types =
        [("Flag", FieldValues::Flag), ("Number", FieldValues::Number), ("Choice", first_choices())];
    let before = types
        .iter()
        .position(|(_, values)| {
            std::mem::discriminant(values) == std::mem::discriminant(&kind.values)
        })
        .unwrap_or(0);
    let mut chosen = before;
    row(ui, "Holds a", |ui| {
        let buttons = ui.add_enabled_ui(unpainted, |ui| {
            widgets::segments(ui, &mut chosen, types.iter().map(|(name, _)| name).enumerate())
        });
        buttons.response.on_disabled_hover_text("Erase it from the map first");
    });
    if chosen != before {
        kind.values = types[chosen].1.clone();
    }
    let Some(choices) = kind.choices_mut() else { return colour(ui, &mut kind.colour, None) };
    for (number, choice) in (1..).zip(choices.to_vec()) {
        row(ui, if number == 1 { "Choices" } else { "" }, |ui| {
            choices
                .traits_mut(choice.code)
                .into_iter()
                .for_each(|own| widgets::colour(ui, &format!("Colour of choice {number}"), own));
            widgets::text(
                ui,
                &format!("Name of choice {number}"),
                Some(&choice.name),
                150.0,
                |typed| choices.rename(choice.code, typed),
            );
            if widgets::icon_button(ui, "trash", &format!("Delete choice {number}"), false)
                .clicked()
            {
                let entry = CatalogEntry::Choice { field: subject.code, choice: choice.code };
                subject.orders.later(move |app| app.delete_kind(entry));
            }
        });
    }
    if row(ui, "", |ui| ui.button("Add a choice")).clicked() {
        add_choice(choices);
    }
}

fn add_choice(choices: &mut Kinds<Rgb>) {
    choices.add(&format!("Choice {}", choices.len() + 1), fresh_colour(choices.len()));
}
