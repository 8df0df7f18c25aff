//! The catalog as a file holds it.

use serde::{Deserialize, Serialize};

use super::classes::{ClassRecord, EnumRecord, types_of};
use super::kinds::{
    CellFieldRecord, HabitatRecord, MaterialRecord, RegionRecord, RouteRecord, StructureKindRecord,
    SwatchRecord, TerrainRecord, ThingKindRecord, UnitKindRecord,
};
use super::movement::MovementRecord;
use super::property::PropertyRecords;
use super::{choice, each, not_one_of, percentage};
use crate::format::Cause;
use crate::format::error::At;
use crate::world::{
    Art, Catalog, CellField, Code, Custom, FieldValues, Habitat, Kind, Kinds, List, MAX_CHOICES,
    MAX_FOOTPRINT, Material, Owner, Region, Route, RouteStyle, StructureKind, Terrain, ThingKind,
    Unit, UnitKind,
};

/// The legend. Within each list, names and codes are distinct, and a code never changes.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Catalog"))]
pub struct CatalogRecord {
    terrains: Vec<TerrainRecord>,
    materials: Vec<MaterialRecord>,
    #[serde(default)]
    routes: Vec<RouteRecord>,
    #[serde(default)]
    fields: Vec<CellFieldRecord>,
    structures: Vec<StructureKindRecord>,
    units: Vec<UnitKindRecord>,
    #[serde(default)]
    things: Vec<ThingKindRecord>,
    owners: Vec<SwatchRecord>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    regions: Vec<RegionRecord>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    movements: Vec<MovementRecord>,
    /// Those of morale, training, experience and fatigue that the game does without.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    unused_qualities: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    classes: Vec<ClassRecord>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    enums: Vec<EnumRecord>,
}

/// What the record of any kind has beside its traits.
trait KindRecord {
    fn class_and_properties(&mut self) -> (&mut String, &mut PropertyRecords);
}

macro_rules! kind_records {
    ($($record:ty),*) => {
        $(impl KindRecord for $record {
            fn class_and_properties(&mut self) -> (&mut String, &mut PropertyRecords) {
                (&mut self.class, &mut self.properties)
            }
        })*
    };
}
kind_records!(
    TerrainRecord,
    MaterialRecord,
    RouteRecord,
    CellFieldRecord,
    StructureKindRecord,
    UnitKindRecord,
    ThingKindRecord,
    RegionRecord,
    MovementRecord,
    SwatchRecord
);

fn kinds<R: KindRecord, T>(
    place: &str,
    capacity: usize,
    records: Vec<R>,
    convert: impl Fn(R) -> Result<(u32, String, T), Cause>,
) -> Result<Kinds<T>, Cause> {
    if records.len() > capacity {
        return Err(Cause::invalid(place, format!("a catalog holds at most {capacity}")));
    }
    let kind = |mut record: R| {
        let (class, properties) = record.class_and_properties();
        let custom = Custom {
            class: std::mem::take(class),
            properties: std::mem::take(properties).into_model(),
        };
        convert(record).map(|(code, name, traits)| Kind { code: Code(code), name, traits, custom })
    };
    Kinds::new(each(place, records, kind)?).at(place)
}

fn records<T, R: KindRecord>(kinds: &Kinds<T>, record: impl Fn(u32, String, &T) -> R) -> Vec<R> {
    let each = kinds.iter().map(|kind| {
        let mut record = record(kind.code.0, kind.name.clone(), &kind.traits);
        let (class, properties) = record.class_and_properties();
        (*class, *properties) =
            (kind.custom.class.clone(), PropertyRecords::of(&kind.custom.properties));
        record
    });
    each.collect()
}

fn diamond_of(art: &Art) -> Option<String> {
    art.diamond.as_ref().map(ToString::to_string)
}

fn art_of(square: &str, diamond: Option<String>) -> Result<Art, Cause> {
    Ok(Art {
        square: square.parse().at("art")?,
        diamond: diamond.map(|name| name.parse()).transpose().at("diamond_art")?,
    })
}

impl CatalogRecord {
    pub fn of(catalog: &Catalog) -> Self {
        let terrain_names = |codes: &Vec<Code>| {
            codes.iter().map(|&code| catalog.terrains.name_of(code).into()).collect()
        };
        Self {
            classes: catalog.types.classes.iter().map(ClassRecord::of).collect(),
            enums: catalog.types.enums.iter().map(EnumRecord::of).collect(),
            terrains: records(&catalog.terrains, |code, name, kind| TerrainRecord {
                class: String::new(),
                properties: PropertyRecords::default(),
                code,
                name,
                colour: kind.colour.to_string(),
                art: kind.art.square.to_string(),
                diamond_art: diamond_of(&kind.art),
                tinted: kind.tinted,
                passable: kind.passable,
                blocks_sight: kind.blocks_sight,
                water: kind.water,
                crisp: kind.crisp,
                habitat: kind.habitat.map(|Habitat { level, warmth, moisture }| HabitatRecord {
                    level: level.to_string(),
                    warmth,
                    moisture,
                }),
            }),
            materials: records(&catalog.materials, |code, name, kind| MaterialRecord {
                class: String::new(),
                properties: PropertyRecords::default(),
                code,
                name,
                colour: kind.colour.to_string(),
                art: kind.art.square.to_string(),
                diamond_art: diamond_of(&kind.art),
                tinted: kind.tinted,
                rich: kind.rich,
                found_in: terrain_names(&kind.found_in),
            }),
            routes: records(&catalog.routes, |code, name, kind| RouteRecord {
                class: String::new(),
                properties: PropertyRecords::default(),
                code,
                name,
                colour: kind.colour.to_string(),
                water: kind.is_a_river(),
                railway: kind.style == RouteStyle::Railway,
            }),
            fields: records(&catalog.fields, |code, name, kind| {
                let (values, choices) = match &kind.values {
                    FieldValues::Flag => ("flag", Vec::new()),
                    FieldValues::Number => ("number", Vec::new()),
                    FieldValues::Choice(choices) => (
                        "choice",
                        records(choices, |code, name, colour| SwatchRecord {
                            class: String::new(),
                            properties: PropertyRecords::default(),
                            code,
                            name,
                            colour: colour.to_string(),
                        }),
                    ),
                };
                CellFieldRecord {
                    class: String::new(),
                    properties: PropertyRecords::default(),
                    code,
                    name,
                    colour: kind.colour.to_string(),
                    values: values.into(),
                    choices,
                }
            }),
            structures: records(&catalog.structures, |code, name, kind| StructureKindRecord {
                class: String::new(),
                properties: PropertyRecords::default(),
                code,
                name,
                art: kind.art.square.to_string(),
                diamond_art: diamond_of(&kind.art),
                category: kind.category.clone(),
                footprint: kind.footprint,
                garrison: kind.garrison,
                city: kind.city,
                allowed_terrain: kind.allowed_terrain.as_ref().map(terrain_names),
            }),
            units: records(&catalog.units, |code, name, kind| UnitKindRecord {
                class: String::new(),
                properties: PropertyRecords::default(),
                code,
                name,
                art: kind.art.square.to_string(),
                diamond_art: diamond_of(&kind.art),
                movement: kind.movement.map(|code| catalog.movements.name_of(code).into()),
                naval: kind.naval,
            }),
            things: records(&catalog.things, |code, name, kind| ThingKindRecord {
                class: String::new(),
                properties: PropertyRecords::default(),
                code,
                name,
                art: kind.art.square.to_string(),
                diamond_art: diamond_of(&kind.art),
                role: kind.role.to_string(),
                blocks_movement: kind.blocks_movement,
                blocks_sight: kind.blocks_sight,
                gives_cover: kind.gives_cover,
            }),
            regions: records(&catalog.regions, |code, name, region| RegionRecord {
                class: String::new(),
                properties: PropertyRecords::default(),
                code,
                name,
                colour: region.colour.to_string(),
                owner: region.owner.map(|code| catalog.owners.name_of(code).into()),
            }),
            movements: records(&catalog.movements, |code, name, movement| {
                MovementRecord::of(code, name, movement, catalog)
            }),
            unused_qualities: (Unit::QUALITIES.iter().zip(catalog.unused_qualities))
                .filter(|(_, is_unused)| *is_unused)
                .map(|(name, _)| name.to_lowercase())
                .collect(),
            owners: records(&catalog.owners, |code, name, owner| SwatchRecord {
                class: String::new(),
                properties: PropertyRecords::default(),
                code,
                name,
                colour: owner.colour.to_string(),
            }),
        }
    }

    pub fn into_model(self) -> Result<Catalog, Cause> {
        self.convert().map_err(|cause| cause.inside("catalog"))
    }

    fn convert(self) -> Result<Catalog, Cause> {
        let terrains =
            kinds("terrains", List::Terrains.capacity(), self.terrains, TerrainRecord::into_model)?;
        let codes = |names: Vec<String>| {
            names
                .iter()
                .map(|name| terrains.code_of(name, "terrain"))
                .collect::<Result<Vec<_>, _>>()
        };
        let materials = kinds("materials", List::Materials.capacity(), self.materials, |record| {
            let (colour, art) =
                (record.colour.parse().at("colour")?, art_of(&record.art, record.diamond_art)?);
            let found_in = codes(record.found_in).at("found_in")?;
            Ok((
                record.code,
                record.name,
                Material { colour, art, tinted: record.tinted, rich: record.rich, found_in },
            ))
        })?;
        let routes = kinds(
            "routes",
            List::Routes.capacity(),
            self.routes,
            |RouteRecord { code, name, colour, water, railway, .. }| {
                let style = match (water, railway) {
                    (false, false) => Ok(RouteStyle::Road),
                    (true, false) => Ok(RouteStyle::River),
                    (false, true) => Ok(RouteStyle::Railway),
                    (true, true) => Err("a route cannot be both a river and a railway"),
                };
                Ok((
                    code,
                    name,
                    Route { colour: colour.parse().at("colour")?, style: style.at("railway")? },
                ))
            },
        )?;
        let fields =
            kinds("fields", List::Fields.capacity(), self.fields, CellFieldRecord::into_model)?;
        let structures =
            kinds("structures", List::Structures.capacity(), self.structures, |record| {
                let StructureKindRecord { category, footprint, garrison, city, .. } = record;
                if !(1..=MAX_FOOTPRINT).contains(&footprint) {
                    return Err(Cause::invalid(
                        "footprint",
                        format!("{footprint} is not from 1 to {MAX_FOOTPRINT}"),
                    ));
                }
                let art = art_of(&record.art, record.diamond_art)?;
                let allowed_terrain =
                    record.allowed_terrain.map(codes).transpose().at("allowed_terrain")?;
                Ok((
                    record.code,
                    record.name,
                    StructureKind { art, category, footprint, allowed_terrain, garrison, city },
                ))
            })?;
        let movements = kinds("movements", List::Movements.capacity(), self.movements, |record| {
            record.into_model(&terrains, &routes)
        })?;
        let units = kinds("units", List::Units.capacity(), self.units, |record| {
            let movement = record
                .movement
                .map(|name| movements.code_of(&name, "movement"))
                .transpose()
                .at("movement")?;
            let art = art_of(&record.art, record.diamond_art)?;
            Ok((record.code, record.name, UnitKind { art, movement, naval: record.naval }))
        })?;
        let things = kinds("things", List::Things.capacity(), self.things, |record| {
            let ThingKindRecord { blocks_movement, blocks_sight, gives_cover, .. } = record;
            let (art, role) =
                (art_of(&record.art, record.diamond_art)?, choice(&record.role, "role")?);
            Ok((
                record.code,
                record.name,
                ThingKind { art, role, blocks_movement, blocks_sight, gives_cover },
            ))
        })?;
        let owners = kinds(
            "owners",
            List::Owners.capacity(),
            self.owners,
            |SwatchRecord { code, name, colour, .. }| {
                Ok((code, name, Owner { colour: colour.parse().at("colour")? }))
            },
        )?;
        let regions = kinds("regions", List::Regions.capacity(), self.regions, |record| {
            let owner =
                record.owner.map(|name| owners.code_of(&name, "owner")).transpose().at("owner")?;
            Ok((
                record.code,
                record.name,
                Region { colour: record.colour.parse().at("colour")?, owner },
            ))
        })?;
        let mut unused_qualities = [false; 4];
        for name in self.unused_qualities {
            let index =
                Unit::QUALITIES.iter().position(|own| own.eq_ignore_ascii_case(name.trim()));
            unused_qualities[index
                .ok_or_else(|| not_one_of(&name, &Unit::QUALITIES))
                .at("unused_qualities")?] = true;
        }
        let types = types_of(self.classes, self.enums)?;
        Ok(Catalog {
            terrains,
            materials,
            routes,
            fields,
            structures,
            units,
            things,
            owners,
            regions,
            movements,
            unused_qualities,
            types,
        })
    }
}

impl TerrainRecord {
    fn into_model(self) -> Result<(u32, String, Terrain), Cause> {
        let Self { code, name, tinted, passable, blocks_sight, water, crisp, .. } = self;
        let (colour, art) =
            (self.colour.parse().at("colour")?, art_of(&self.art, self.diamond_art)?);
        let habitat = self.habitat.map(|HabitatRecord { level, warmth, moisture }| {
            Ok::<_, Cause>(Habitat {
                level: choice(&level, "habitat.level")?,
                warmth: percentage(warmth).at("habitat.warmth")?,
                moisture: percentage(moisture).at("habitat.moisture")?,
            })
        });
        Ok((
            code,
            name,
            Terrain {
                colour,
                art,
                tinted,
                passable,
                blocks_sight,
                water,
                crisp,
                habitat: habitat.transpose()?,
            },
        ))
    }
}

impl CellFieldRecord {
    fn into_model(self) -> Result<(u32, String, CellField), Cause> {
        let values = match (self.values.to_lowercase().as_str(), self.choices.is_empty()) {
            ("flag", true) => FieldValues::Flag,
            ("number", true) => FieldValues::Number,
            ("flag" | "number", false) => {
                return Err(Cause::invalid("choices", "only a choice field has any"));
            }
            ("choice", _) => FieldValues::Choice(kinds(
                "choices",
                MAX_CHOICES,
                self.choices,
                |SwatchRecord { code, name, colour, .. }| {
                    Ok((code, name, colour.parse().at("colour")?))
                },
            )?),
            (other, _) => {
                return Err(Cause::invalid(
                    "values",
                    not_one_of(other, &["flag", "number", "choice"]),
                ));
            }
        };
        Ok((self.code, self.name, CellField { colour: self.colour.parse().at("colour")?, values }))
    }
}
