//! The catalog as a file holds it.

use serde::{Deserialize, Serialize};

use super::classes::{ClassRecord, EnumRecord, types_of};
use super::property::PropertyRecords;
use super::{choice, each, is_false, not_one_of, percentage};
use crate::format::Cause;
use crate::format::error::At;
use crate::world::{
    Art, Catalog, CellField, Code, Custom, FieldValues, Habitat, Kind, Kinds, List, MAX_CHOICES,
    MAX_FOOTPRINT, Material, Owner, Route, RouteStyle, StructureKind, Terrain, ThingKind, UnitKind,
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
    classes: Vec<ClassRecord>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    enums: Vec<EnumRecord>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Terrain"))]
struct TerrainRecord {
    code: u32,
    name: String,
    /// `#rrggbb`
    colour: String,
    /// `builtin:NAME` or a relative path, then `#xywh=X,Y,WIDTH,HEIGHT` for one tile of a sheet.
    art: String,
    /// Absent if `art` serves for diamonds too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    diamond_art: Option<String>,
    /// The art is drawn in shades of `colour`.
    #[serde(default, skip_serializing_if = "is_false")]
    tinted: bool,
    passable: bool,
    blocks_sight: bool,
    water: bool,
    /// Its edges are straight and do not blend.
    #[serde(default, skip_serializing_if = "is_false")]
    crisp: bool,
    /// Where the generator puts it; absent for nowhere.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    habitat: Option<HabitatRecord>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    class: String,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    properties: PropertyRecords,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Habitat"))]
struct HabitatRecord {
    #[cfg_attr(feature = "schema", schemars(extend("enum" = ["ocean", "shallows", "shore", "lowland", "upland", "peaks"])))]
    level: String,
    #[cfg_attr(feature = "schema", schemars(range(max = 100)))]
    warmth: u8,
    #[cfg_attr(feature = "schema", schemars(range(max = 100)))]
    moisture: u8,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Material"))]
struct MaterialRecord {
    code: u32,
    name: String,
    /// `#rrggbb`
    colour: String,
    art: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    diamond_art: Option<String>,
    /// The art is drawn in shades of `colour`.
    #[serde(default, skip_serializing_if = "is_false")]
    tinted: bool,
    /// The amount from which a deposit is drawn at its richest.
    rich: u32,
    /// The names of the terrains in which the generator puts it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    found_in: Vec<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    class: String,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    properties: PropertyRecords,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Route"))]
struct RouteRecord {
    code: u32,
    name: String,
    /// `#rrggbb`
    colour: String,
    /// A river. Any other route makes its cells passable.
    water: bool,
    /// It is drawn as a railway. A river cannot be one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    railway: bool,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    class: String,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    properties: PropertyRecords,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "CellField"))]
struct CellFieldRecord {
    code: u32,
    name: String,
    /// `#rrggbb`
    colour: String,
    #[cfg_attr(feature = "schema", schemars(extend("enum" = ["flag", "number", "choice"])))]
    values: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    choices: Vec<SwatchRecord>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    class: String,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    properties: PropertyRecords,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "StructureKind"))]
struct StructureKindRecord {
    code: u32,
    name: String,
    art: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    diamond_art: Option<String>,
    category: String,
    /// The side of its square footprint, 1 to 8.
    footprint: u32,
    garrison: bool,
    /// Its owner's reach is measured from it.
    #[serde(default, skip_serializing_if = "is_false")]
    city: bool,
    /// Terrain names. Absent if it may stand anywhere.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    allowed_terrain: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    class: String,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    properties: PropertyRecords,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "UnitKind"))]
struct UnitKindRecord {
    code: u32,
    name: String,
    art: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    diamond_art: Option<String>,
    /// The generator puts it on water.
    #[serde(default, skip_serializing_if = "is_false")]
    naval: bool,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    class: String,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    properties: PropertyRecords,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "ThingKind"))]
struct ThingKindRecord {
    code: u32,
    name: String,
    art: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    diamond_art: Option<String>,
    #[cfg_attr(feature = "schema", schemars(extend("enum" = ["item", "character", "start", "landmark", "mark", "object"])))]
    role: String,
    #[serde(default, skip_serializing_if = "is_false")]
    blocks_movement: bool,
    #[serde(default, skip_serializing_if = "is_false")]
    blocks_sight: bool,
    #[serde(default, skip_serializing_if = "is_false")]
    gives_cover: bool,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    class: String,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    properties: PropertyRecords,
}

/// An owner, or one choice of a field.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Swatch"))]
struct SwatchRecord {
    code: u32,
    name: String,
    /// `#rrggbb`
    colour: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    class: String,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    properties: PropertyRecords,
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
        let units = kinds("units", List::Units.capacity(), self.units, |record| {
            Ok((
                record.code,
                record.name,
                UnitKind { art: art_of(&record.art, record.diamond_art)?, naval: record.naval },
            ))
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
