//! The kinds of a catalog as a file holds them.

use serde::{Deserialize, Serialize};

use super::is_false;
use super::property::PropertyRecords;

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Terrain"))]
pub(super) struct TerrainRecord {
    pub code: u32,
    pub name: String,
    /// `#rrggbb`
    pub colour: String,
    /// `builtin:NAME` or a relative path, then `#xywh=X,Y,WIDTH,HEIGHT` for one tile of a sheet.
    pub art: String,
    /// Absent if `art` serves for diamonds too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diamond_art: Option<String>,
    /// The art is drawn in shades of `colour`.
    #[serde(default, skip_serializing_if = "is_false")]
    pub tinted: bool,
    pub passable: bool,
    pub blocks_sight: bool,
    pub water: bool,
    /// Its edges are straight and do not blend.
    #[serde(default, skip_serializing_if = "is_false")]
    pub crisp: bool,
    /// Where the generator puts it; absent for nowhere.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub habitat: Option<HabitatRecord>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub class: String,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    pub properties: PropertyRecords,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Habitat"))]
pub(super) struct HabitatRecord {
    #[cfg_attr(feature = "schema", schemars(extend("enum" = ["ocean", "shallows", "shore", "lowland", "upland", "peaks"])))]
    pub level: String,
    #[cfg_attr(feature = "schema", schemars(range(max = 100)))]
    pub warmth: u8,
    #[cfg_attr(feature = "schema", schemars(range(max = 100)))]
    pub moisture: u8,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Material"))]
pub(super) struct MaterialRecord {
    pub code: u32,
    pub name: String,
    /// `#rrggbb`
    pub colour: String,
    pub art: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diamond_art: Option<String>,
    /// The art is drawn in shades of `colour`.
    #[serde(default, skip_serializing_if = "is_false")]
    pub tinted: bool,
    /// The amount from which a deposit is drawn at its richest.
    pub rich: u32,
    /// The names of the terrains in which the generator puts it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub found_in: Vec<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub class: String,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    pub properties: PropertyRecords,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Route"))]
pub(super) struct RouteRecord {
    pub code: u32,
    pub name: String,
    /// `#rrggbb`
    pub colour: String,
    /// A river. Any other route makes its cells passable.
    pub water: bool,
    /// It is drawn as a railway. A river cannot be one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub railway: bool,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub class: String,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    pub properties: PropertyRecords,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "CellField"))]
pub(super) struct CellFieldRecord {
    pub code: u32,
    pub name: String,
    /// `#rrggbb`
    pub colour: String,
    #[cfg_attr(feature = "schema", schemars(extend("enum" = ["flag", "number", "choice"])))]
    pub values: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<SwatchRecord>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub class: String,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    pub properties: PropertyRecords,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "StructureKind"))]
pub(super) struct StructureKindRecord {
    pub code: u32,
    pub name: String,
    pub art: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diamond_art: Option<String>,
    pub category: String,
    /// The side of its square footprint, 1 to 8.
    pub footprint: u32,
    pub garrison: bool,
    /// Its owner's reach is measured from it.
    #[serde(default, skip_serializing_if = "is_false")]
    pub city: bool,
    /// Terrain names. Absent if it may stand anywhere.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub allowed_terrain: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub class: String,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    pub properties: PropertyRecords,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "UnitKind"))]
pub(super) struct UnitKindRecord {
    pub code: u32,
    pub name: String,
    pub art: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diamond_art: Option<String>,
    /// The name of one of the movements. Without one, each step costs 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub movement: Option<String>,
    /// It goes on water, unless its movement says otherwise.
    #[serde(default, skip_serializing_if = "is_false")]
    pub naval: bool,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub class: String,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    pub properties: PropertyRecords,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "ThingKind"))]
pub(super) struct ThingKindRecord {
    pub code: u32,
    pub name: String,
    pub art: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diamond_art: Option<String>,
    #[cfg_attr(feature = "schema", schemars(extend("enum" = ["item", "character", "start", "landmark", "mark", "object"])))]
    pub role: String,
    #[serde(default, skip_serializing_if = "is_false")]
    pub blocks_movement: bool,
    #[serde(default, skip_serializing_if = "is_false")]
    pub blocks_sight: bool,
    #[serde(default, skip_serializing_if = "is_false")]
    pub gives_cover: bool,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub class: String,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    pub properties: PropertyRecords,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Region"))]
pub(super) struct RegionRecord {
    pub code: u32,
    pub name: String,
    /// `#rrggbb`
    pub colour: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub owner: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub class: String,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    pub properties: PropertyRecords,
}

/// An owner, or one choice of a field.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Swatch"))]
pub(super) struct SwatchRecord {
    pub code: u32,
    pub name: String,
    /// `#rrggbb`
    pub colour: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub class: String,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    pub properties: PropertyRecords,
}
