//! Adding kinds to a world's catalog, and deleting them from it and from its maps.

use super::EditError;
use crate::storage::{Paint, ReadError};
use crate::world::{
    AnyKinds, Art, Catalog, CellField, Code, Entity, Field, FieldSource, FieldValues, List, Map,
    Material, PlaneId, Refusal, Region, Rgb, Role, Route, RouteStyle, Sort, StructureKind, Terrain,
    ThingKind, UnitKind, World,
};

/// A kind of a catalog, or one choice of a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CatalogEntry {
    Kind(List, Code),
    Choice { field: Code, choice: Code },
}

/// Colours that are easy to tell apart, for new kinds.
pub fn fresh_colour(number: usize) -> Rgb {
    const COLOURS: [[u8; 3]; 8] = [
        [214, 92, 160],
        [92, 190, 96],
        [236, 140, 48],
        [96, 150, 236],
        [200, 70, 60],
        [150, 104, 220],
        [226, 206, 70],
        [60, 190, 190],
    ];
    Rgb(COLOURS[number % COLOURS.len()])
}

/// Adds a kind with plain traits. A field starts as a flag.
pub fn add_kind(world: &mut World, list: List) -> Result<Code, Refusal> {
    let count = world.catalog.list(list).names().len();
    if count >= list.capacity() {
        return Err(Refusal::CatalogFull);
    }
    let (catalog, colour) = (world.catalog_mut(), fresh_colour(count));
    let code = match list {
        List::Terrains => catalog.terrains.add("New terrain", Terrain::plain(colour)),
        List::Materials => catalog.materials.add(
            "New material",
            Material {
                colour,
                art: Art::builtin("stone"),
                tinted: true,
                rich: 1000,
                found_in: Vec::new(),
            },
        ),
        List::Routes => catalog.routes.add("New route", Route { colour, style: RouteStyle::Road }),
        List::Fields => {
            catalog.fields.add("New field", CellField { colour, values: FieldValues::Flag })
        }
        List::Structures => {
            let category =
                catalog.structures.last().map_or("Structure".into(), |last| last.category.clone());
            catalog.structures.add(
                "New structure",
                StructureKind {
                    art: Art::builtin("watchtower"),
                    category,
                    footprint: 1,
                    allowed_terrain: None,
                    garrison: false,
                    city: false,
                },
            )
        }
        List::Units => catalog.units.add(
            "New unit",
            UnitKind {
                art: Art::builtin("infantry"),
                movement: catalog.usual_movement(),
                naval: false,
            },
        ),
        List::Things => catalog.things.add(
            "New thing",
            ThingKind {
                art: Art::builtin("potion"),
                role: Role::Item,
                blocks_movement: false,
                blocks_sight: false,
                gives_cover: false,
            },
        ),
        List::Owners => catalog.add_owner(),
        List::Regions => catalog.regions.add(
            "New region",
            Region { colour: fresh_colour(count).mixed(Rgb::WHITE, 0.55), owner: None },
        ),
        List::Movements => catalog
            .movements
            .add("New movement", catalog.movement(catalog.usual_movement()).clone()),
    };
    let code = code.ok_or(Refusal::CatalogFull)?;
    if let Some(field) = list.plane(code).map(|plane| Field::for_plane(&world.catalog, plane)) {
        world.game_memory_mut().add_field(field);
    }
    Ok(code)
}

/// Changes a kind, and its field in the cell layout too unless the designer has changed that.
pub fn change_kind<T>(
    world: &mut World,
    list: List,
    code: Code,
    change: impl FnOnce(&mut Catalog) -> T,
) -> T {
    let usual =
        |world: &World| list.plane(code).map(|plane| Field::for_plane(&world.catalog, plane));
    let (before, catalog) = (usual(world), world.catalog.clone());
    let outcome = change(world.catalog_mut());
    world.follow_kind_rename(&catalog, list, code);
    forget_outdated_costs(world.catalog_mut(), &catalog, list, code);
    if let Some((before, after)) = before.zip(usual(world)) {
        let fields = world.game_memory_mut().fields_mut().into_iter().flatten();
        fields.filter(|field| **field == before).for_each(|field| *field = after.clone());
    }
    outcome
}

/// A cost would override a terrain's new rules, and means something else for a river than for a road.
fn forget_outdated_costs(catalog: &mut Catalog, before: &Catalog, list: List, code: Code) {
    let rules = |catalog: &Catalog| match list {
        List::Terrains => catalog.terrains.by_code(code).map(|kind| [kind.passable, kind.water]),
        List::Routes => catalog.routes.by_code(code).map(|kind| [kind.is_a_river(); 2]),
        _ => None,
    };
    if rules(catalog) != rules(before) {
        for movement in catalog.movements.all_traits_mut() {
            if list == List::Terrains { &mut movement.terrains } else { &mut movement.routes }
                .remove(&code);
        }
    }
}

impl CatalogEntry {
    /// The plane whose cells hold its code, if cells do.
    fn held_in(self) -> Option<(PlaneId, Code)> {
        match self {
            Self::Kind(List::Terrains, code) => Some((PlaneId::Terrain, code)),
            Self::Kind(List::Owners, code) => Some((PlaneId::Territory, code)),
            Self::Choice { field, choice } => Some((PlaneId::Field(field), choice)),
            Self::Kind(..) => None,
        }
    }

    fn own_plane(self) -> Option<PlaneId> {
        let Self::Kind(list, code) = self else { return None };
        list.plane(code)
    }

    fn is_used_by(self, entity: &Entity) -> bool {
        match self {
            Self::Kind(List::Structures, code) => entity.is_structure() && entity.kind == code,
            Self::Kind(List::Units, code) => entity.sort() == Sort::Units && entity.kind == code,
            Self::Kind(List::Things, code) => {
                entity.clone().things_mut().iter().any(|named| **named == code)
            }
            Self::Kind(List::Owners, code) => entity.owner == Some(code),
            _ => false,
        }
    }

    /// It and the others of its list.
    fn siblings(self, catalog: &Catalog) -> (Code, Vec<(Code, &str)>) {
        match self {
            Self::Kind(list, code) => (code, catalog.list(list).names()),
            Self::Choice { field, choice } => {
                let choices = catalog.fields.by_code(field).and_then(|field| field.choices());
                (choice, choices.map(AnyKinds::names).unwrap_or_default())
            }
        }
    }

    pub fn name(self, catalog: &Catalog) -> &str {
        let (own, names) = self.siblings(catalog);
        names.into_iter().find(|(code, _)| *code == own).map_or("", |(_, name)| name)
    }

    /// What could take its place. A field's values mean something only to a like one without choices.
    pub fn replacements(self, catalog: &Catalog) -> Vec<(Code, &str)> {
        let (own, mut names) = self.siblings(catalog);
        let fields = |other| catalog.fields.by_code(own).zip(catalog.fields.by_code(other));
        let suits = |other| match self {
            Self::Kind(List::Fields, _) => {
                fields(other).is_some_and(|(a, b)| a.is_like(b) && a.choices().is_none())
            }
            _ => true,
        };
        names.retain(|&(code, _)| code != own && suits(code));
        names
    }

    /// For a terrain, the one that is most like it in its rules and then in its colour. Otherwise the first.
    pub fn likeliest_replacement(self, catalog: &Catalog) -> Option<Code> {
        let unlikeness = |other: &Code| {
            let Self::Kind(List::Terrains, own) = self else { return None };
            let (a, b) = (catalog.terrains.by_code(own)?, catalog.terrains.by_code(*other)?);
            let colour: u32 =
                a.colour.0.iter().zip(b.colour.0).map(|(a, b)| u32::from(a.abs_diff(b))).sum();
            Some((
                a.water != b.water,
                a.passable != b.passable,
                a.blocks_sight != b.blocks_sight,
                colour,
            ))
        };
        self.replacements(catalog).into_iter().map(|(code, _)| code).min_by_key(unlikeness)
    }

    /// How many cells, entities and kinds of unit have it.
    pub fn uses(self, world: &World) -> Result<u64, ReadError> {
        let on_map = |map: &Map| {
            let cells = match (self.held_in(), self.own_plane()) {
                (Some((plane, code)), _) => {
                    map.plane(plane).matching(&map.all_cells(), |held| held == code.0)?.len()
                }
                (_, Some(plane)) => map.plane(plane).statistics().nonzero,
                _ => 0,
            };
            Ok(cells + map.entities.iter().filter(|entity| self.is_used_by(entity)).count() as u64)
        };
        let units = world.catalog.units.iter().filter_map(|kind| kind.movement);
        let units = units.filter(|&code| self == Self::Kind(List::Movements, code)).count() as u64;
        world.maps().map(on_map).chain([Ok(units)]).sum()
    }

    /// With no replacement, cells are emptied, entities of the kind go, what was owned is ownerless,
    /// and no key fits the locks that it opened.
    pub(super) fn delete(
        self,
        world: &mut World,
        replacement: Option<Code>,
    ) -> Result<(), EditError> {
        let catalog = world.catalog.clone();
        for map in world.maps_mut() {
            self.replace_on(map, &catalog, replacement)?;
        }
        if let Some((plane, fields)) = self.own_plane().zip(world.game_memory_mut().fields_mut()) {
            fields.retain(|field| field.source != FieldSource::Plane(plane));
        }
        let (before, catalog) = (catalog, world.catalog_mut());
        match self {
            Self::Kind(list, code) => {
                catalog.list_mut(list).remove(code);
                forget_outdated_costs(catalog, &before, list, code);
                let references: Vec<_> = match list {
                    List::Movements => {
                        catalog.units.all_traits_mut().map(|kind| &mut kind.movement).collect()
                    }
                    List::Owners => {
                        catalog.regions.all_traits_mut().map(|kind| &mut kind.owner).collect()
                    }
                    _ => Vec::new(),
                };
                for reference in references.into_iter().filter(|own| **own == Some(code)) {
                    *reference = replacement;
                }
            }
            Self::Choice { field, choice } => {
                catalog
                    .fields
                    .traits_mut(field)
                    .and_then(CellField::choices_mut)
                    .into_iter()
                    .for_each(|choices| choices.remove(choice));
            }
        }
        if let Self::Kind(List::Terrains, code) = self {
            let allowed = catalog
                .structures
                .all_traits_mut()
                .filter_map(|kind| kind.allowed_terrain.as_mut());
            for codes in
                allowed.chain(catalog.materials.all_traits_mut().map(|kind| &mut kind.found_in))
            {
                let heir =
                    replacement.filter(|heir| codes.contains(&code) && !codes.contains(heir));
                codes.retain(|&terrain| terrain != code);
                codes.extend(heir);
            }
        }
        Ok(())
    }

    fn replace_on(
        self,
        map: &mut Map,
        catalog: &Catalog,
        replacement: Option<Code>,
    ) -> Result<(), ReadError> {
        if let Some((plane, code)) = self.held_in() {
            let cells = map.plane(plane).matching(&map.all_cells(), |held| held == code.0)?;
            map.paint(plane, &cells, Paint::Set(replacement.unwrap_or_default().0))?;
        }
        if let (Self::Kind(list, _), Some(plane)) = (self, self.own_plane()) {
            if let Some(heir) = replacement.and_then(|code| list.plane(code)) {
                let (old, most) = (
                    map.plane(plane).clone(),
                    if catalog.scale(heir).allows(2) { u32::MAX } else { 1 },
                );
                let cells = old.matching(&map.all_cells(), |held| held > 0)?;
                map.plane_mut(heir).paint_from(&cells, &old, |old, cell, held| {
                    Ok(held.saturating_add(old.get(cell)?).min(most))
                })?;
            }
            map.remove_plane(plane);
        }
        let users =
            map.entities.iter().filter(|entity| self.is_used_by(entity)).map(|entity| entity.id);
        for id in users.collect::<Vec<_>>() {
            match (self, replacement) {
                (Self::Kind(List::Owners, _), owner) => {
                    map.entities.update(id, |entity| entity.owner = owner)
                }
                (Self::Kind(List::Things, old), new)
                    if new.is_some()
                        || map.entities.get(id).is_some_and(|user| user.sort() != Sort::Things) =>
                {
                    map.entities.update(id, |entity| {
                        entity
                            .things_mut()
                            .into_iter()
                            .filter(|code| **code == old)
                            .for_each(|code| *code = new.unwrap_or_default());
                        for container in
                            entity.room_mut().into_iter().flat_map(|room| &mut room.containers)
                        {
                            container.contents.retain(|&code| code != Code::NONE);
                        }
                    })
                }
                (_, Some(kind)) => map.entities.update(id, |entity| entity.kind = kind),
                (_, None) => drop(map.entities.remove(id)),
            }
        }
        Ok(())
    }
}
