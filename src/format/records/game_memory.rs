//! The RAM panel's settings as a file holds them.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::planes::{plane_key, plane_with_key};
use super::{choice, each};
use crate::format::Cause;
use crate::format::error::At;
use crate::world::{
    Catalog, CellLayout, Field, FieldSource, FieldWidth, GameMemory, LayoutChoice, PointerWidth,
};

const SOURCES: [(&str, FieldSource); 4] = [
    ("structure_kind", FieldSource::StructureKind),
    ("structure", FieldSource::Structure),
    ("units", FieldSource::Units),
    ("padding", FieldSource::Padding),
];

/// How the designer's game holds a map in RAM. A game that reads the map can ignore it.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "GameMemory"))]
pub struct GameMemoryRecord {
    /// Null stands for the fewest bits that hold what is painted.
    cell_layout: Option<LayoutRecord>,
    #[cfg_attr(feature = "schema", schemars(extend("enum" = [32, 64])))]
    pointer_bits: u16,
    #[cfg_attr(feature = "schema", schemars(extend("enum" = ["pointers", "indices"])))]
    references: String,
    structure_bytes: u32,
    unit_bytes: u32,
    budget_bytes: u64,
    chunk_edge: u16,
    chunks_cached: u32,
    /// The columns of the direction table, and the bytes of each entry. 10 and 4 if absent.
    directions: Option<u32>,
    entry_bytes: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "CellLayout"))]
struct LayoutRecord {
    #[cfg_attr(feature = "schema", schemars(extend("enum" = ["struct", "bits"])))]
    packing: String,
    fields: Vec<FieldRecord>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Field"))]
struct FieldRecord {
    name: String,
    /// `terrain`, `material:NAME`, `route:NAME`, `field:NAME`, `height`, `ramp`, `structure_kind`,
    /// `structure`, `units` or `padding`.
    source: String,
    /// Absent for a field as wide as a reference.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bits: Option<u16>,
}

impl FieldRecord {
    fn of(field: &Field, catalog: &Catalog) -> Self {
        let source = match field.source {
            FieldSource::Plane(plane) => plane_key(plane, catalog),
            fixed => SOURCES
                .iter()
                .filter(|(_, source)| *source == fixed)
                .map(|(word, _)| *word)
                .collect(),
        };
        let bits = match field.width {
            FieldWidth::Bits(bits) => Some(bits),
            FieldWidth::Reference => None,
        };
        Self { name: field.name.clone(), source, bits }
    }

    fn into_model(self, catalog: &Catalog) -> Result<Field, Cause> {
        let source = match SOURCES.iter().find(|(word, _)| word.eq_ignore_ascii_case(&self.source))
        {
            Some((_, source)) => *source,
            None => FieldSource::Plane(plane_with_key(&self.source, catalog).at("source")?),
        };
        let most = Field::max_bits(source);
        match self.bits {
            Some(bits) if !(1..=most).contains(&bits) => {
                Err(Cause::invalid("bits", format!("{bits} is not from 1 to {most}")))
            }
            bits => Ok(Field {
                name: self.name,
                source,
                width: bits.map_or(FieldWidth::Reference, FieldWidth::Bits),
            }),
        }
    }
}

impl GameMemoryRecord {
    pub fn of(game: &GameMemory, catalog: &Catalog) -> Self {
        let cell_layout = match &game.layout {
            LayoutChoice::Fitted => None,
            LayoutChoice::Fixed(layout) => Some(LayoutRecord {
                packing: layout.packing.to_string(),
                fields: layout.fields.iter().map(|field| FieldRecord::of(field, catalog)).collect(),
            }),
        };
        Self {
            cell_layout,
            pointer_bits: game.pointers as u16,
            references: game.references.to_string(),
            structure_bytes: game.structure_bytes,
            unit_bytes: game.unit_bytes,
            budget_bytes: game.budget_bytes,
            chunk_edge: game.chunk_edge,
            chunks_cached: game.chunks_cached,
            directions: Some(game.directions),
            entry_bytes: Some(game.entry_bytes),
        }
    }

    pub fn into_model(self, catalog: &Catalog) -> Result<GameMemory, Cause> {
        let layout = match self.cell_layout {
            None => LayoutChoice::Fitted,
            Some(LayoutRecord { packing, fields }) => LayoutChoice::Fixed(CellLayout {
                packing: choice(&packing, "game_memory.cell_layout.packing")?,
                fields: each("game_memory.cell_layout.fields", fields, |field| {
                    field.into_model(catalog)
                })?,
            }),
        };
        let pointers =
            PointerWidth::VARIANTS.iter().find(|&&width| width as u16 == self.pointer_bits);
        Ok(GameMemory {
            layout,
            pointers: *pointers
                .ok_or("a pointer has 32 or 64 bits")
                .at("game_memory.pointer_bits")?,
            references: choice(&self.references, "game_memory.references")?,
            structure_bytes: self.structure_bytes,
            unit_bytes: self.unit_bytes,
            budget_bytes: self.budget_bytes,
            chunk_edge: self.chunk_edge,
            chunks_cached: self.chunks_cached,
            directions: self.directions.unwrap_or(GameMemory::DIRECTIONS),
            entry_bytes: self.entry_bytes.unwrap_or(GameMemory::ENTRY_BYTES),
        })
    }
}
