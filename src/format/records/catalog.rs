//! The catalog as a file holds it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::each;
use crate::format::Cause;
use crate::format::error::At;
use crate::world::{
    ArtRef, Catalog, Code, Kind, Kinds, MAX_FOOTPRINT, Material, Owner, StructureKind, Terrain,
    UnitKind,
};

/// Each material is a plane of every map.
const MAX_MATERIALS: usize = 256;

/// The legend. Within each list, names and codes are distinct, and a code never changes.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Catalog")]
pub struct CatalogRecord {
    terrains: Vec<TerrainRecord>,
    materials: Vec<MaterialRecord>,
    structures: Vec<StructureKindRecord>,
    units: Vec<UnitKindRecord>,
    owners: Vec<OwnerRecord>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Terrain")]
struct TerrainRecord {
    code: u32,
    name: String,
    /// `#rrggbb`
    colour: String,
    art: String,
    passable: bool,
    blocks_sight: bool,
    water: bool,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Material")]
struct MaterialRecord {
    code: u32,
    name: String,
    /// `#rrggbb`
    colour: String,
    art: String,
    /// The amount from which a deposit is drawn at its richest.
    rich: u32,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "StructureKind")]
struct StructureKindRecord {
    code: u32,
    name: String,
    art: String,
    category: String,
    /// The side of its square footprint, 1 to 8.
    footprint: u32,
    garrison: bool,
    /// Terrain names. Absent if it may stand anywhere.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    allowed_terrain: Option<Vec<String>>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "UnitKind")]
struct UnitKindRecord {
    code: u32,
    name: String,
    art: String,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Owner")]
struct OwnerRecord {
    code: u32,
    name: String,
    /// `#rrggbb`
    colour: String,
}

fn kinds<R, T>(
    place: &str,
    records: Vec<R>,
    convert: impl Fn(R) -> Result<(u32, String, T), Cause>,
) -> Result<Kinds<T>, Cause> {
    let kind = |record| {
        convert(record).map(|(code, name, traits)| Kind { code: Code(code), name, traits })
    };
    Kinds::new(each(place, records, kind)?).at(place)
}

fn records<T, R>(kinds: &Kinds<T>, record: impl Fn(u32, String, &T) -> R) -> Vec<R> {
    kinds.iter().map(|kind| record(kind.code.0, kind.name.clone(), &kind.traits)).collect()
}

impl CatalogRecord {
    pub fn of(catalog: &Catalog) -> Self {
        let terrain_names = |codes: &Vec<Code>| {
            codes.iter().map(|&code| catalog.terrains.name_of(code).into()).collect()
        };
        Self {
            terrains: records(&catalog.terrains, |code, name, terrain| TerrainRecord {
                code,
                name,
                colour: terrain.colour.to_string(),
                art: terrain.art.0.clone(),
                passable: terrain.passable,
                blocks_sight: terrain.blocks_sight,
                water: terrain.water,
            }),
            materials: records(&catalog.materials, |code, name, material| MaterialRecord {
                code,
                name,
                colour: material.colour.to_string(),
                art: material.art.0.clone(),
                rich: material.rich,
            }),
            structures: records(&catalog.structures, |code, name, kind| StructureKindRecord {
                code,
                name,
                art: kind.art.0.clone(),
                category: kind.category.clone(),
                footprint: kind.footprint,
                garrison: kind.garrison,
                allowed_terrain: kind.allowed_terrain.as_ref().map(terrain_names),
            }),
            units: records(&catalog.units, |code, name, kind| UnitKindRecord {
                code,
                name,
                art: kind.art.0.clone(),
            }),
            owners: records(&catalog.owners, |code, name, owner| OwnerRecord {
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
        if self.materials.len() > MAX_MATERIALS {
            return Err(Cause::invalid(
                "materials",
                format!("a catalog holds at most {MAX_MATERIALS}"),
            ));
        }
        let terrains = kinds("terrains", self.terrains, |record| {
            let TerrainRecord { code, name, colour, art, passable, blocks_sight, water } = record;
            let colour = colour.parse().at("colour")?;
            Ok((code, name, Terrain { colour, art: ArtRef(art), passable, blocks_sight, water }))
        })?;
        let materials = kinds(
            "materials",
            self.materials,
            |MaterialRecord { code, name, colour, art, rich }| {
                Ok((
                    code,
                    name,
                    Material { colour: colour.parse().at("colour")?, art: ArtRef(art), rich },
                ))
            },
        )?;
        let structures = kinds("structures", self.structures, |record| {
            let StructureKindRecord {
                code,
                name,
                art,
                category,
                footprint,
                garrison,
                allowed_terrain,
            } = record;
            if !(1..=MAX_FOOTPRINT).contains(&footprint) {
                return Err(Cause::invalid(
                    "footprint",
                    format!("{footprint} is not from 1 to {MAX_FOOTPRINT}"),
                ));
            }
            let codes = |names: Vec<String>| {
                names.iter().map(|name| terrains.code_of(name, "terrain")).collect::<Result<_, _>>()
            };
            let allowed_terrain = allowed_terrain.map(codes).transpose().at("allowed_terrain")?;
            Ok((
                code,
                name,
                StructureKind { art: ArtRef(art), category, footprint, allowed_terrain, garrison },
            ))
        })?;
        let units = kinds("units", self.units, |UnitKindRecord { code, name, art }| {
            Ok((code, name, UnitKind { art: ArtRef(art) }))
        })?;
        let owners = kinds("owners", self.owners, |OwnerRecord { code, name, colour }| {
            Ok((code, name, Owner { colour: colour.parse().at("colour")? }))
        })?;
        Ok(Catalog { terrains, materials, structures, units, owners })
    }
}
