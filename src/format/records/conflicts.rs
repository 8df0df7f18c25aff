//! What a merge has left undecided, as a file holds it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::planes::{plane_key, plane_with_key};
use crate::format::Cause;
use crate::format::error::At;
use crate::grid::Cell;
use crate::world::{Catalog, CellConflict, Map, ValueConflict};

/// Cells that two branches painted differently.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "CellConflict"))]
pub struct CellConflictRecord {
    /// Named as a layer is.
    plane: String,
    /// Each is `x`, `y`, our value and theirs.
    cells: Vec<[u32; 4]>,
}

/// Any other value that two branches changed differently.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Conflict"))]
pub struct ValueConflictRecord {
    /// The keys that lead to it. An item of a list is named as in `code=7`.
    path: Vec<String>,
    description: String,
    /// Absent for a branch that has deleted it.
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    ours: Option<Value>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    theirs: Option<Value>,
}

/// Null is a value too.
fn present<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(deserializer).map(Some)
}

impl CellConflictRecord {
    pub fn of(CellConflict { plane, cells }: &CellConflict, catalog: &Catalog) -> Self {
        let cells = cells.iter().map(|&(Cell { x, y }, [ours, theirs])| [x, y, ours, theirs]);
        Self { plane: plane_key(*plane, catalog), cells: cells.collect() }
    }

    pub fn into_model(self, map: &Map, catalog: &Catalog) -> Result<CellConflict, Cause> {
        let cells =
            self.cells.into_iter().map(|[x, y, ours, theirs]| (Cell::new(x, y), [ours, theirs]));
        let cells = Vec::from_iter(cells);
        if cells.is_empty() || !cells.iter().all(|&(cell, _)| map.size().contains(cell)) {
            return Err(Cause::invalid("cells", "there is none, or one is outside the map"));
        }
        Ok(CellConflict { plane: plane_with_key(&self.plane, catalog).at("plane")?, cells })
    }
}

impl ValueConflictRecord {
    pub fn of(ValueConflict { path, description, values }: &ValueConflict) -> Self {
        let [ours, theirs] =
            values.each_ref().map(|text| serde_json::from_str(text.as_ref()?).ok());
        Self { path: path.clone(), description: description.clone(), ours, theirs }
    }

    pub fn into_model(self) -> ValueConflict {
        let values = [self.ours, self.theirs].map(|value| value.map(|value| value.to_string()));
        ValueConflict { path: self.path, description: self.description, values }
    }
}
