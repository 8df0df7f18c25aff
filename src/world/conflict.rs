//! What two branches changed differently. A merge keeps both values, until the designer picks one.

use super::{Gid, PlaneId};
use crate::grid::Cell;

/// One of the two branches of a merge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Branch {
    Ours,
    Theirs,
}

/// Cells of one plane of a map that are near each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellConflict {
    pub plane: PlaneId,
    /// Each with our value and theirs. Never empty.
    pub cells: Vec<(Cell, [u32; 2])>,
}

impl CellConflict {
    pub(super) fn map_tiles(&mut self, changed: impl Fn(Gid) -> Gid) {
        if matches!(self.plane, PlaneId::Tiles(_)) {
            for (_, values) in &mut self.cells {
                *values = values.map(|gid| changed(Gid(gid)).0);
            }
        }
    }
}

/// Any other value: a setting, a kind, a tileset, a layer, an entity, or a part of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueConflict {
    /// The keys that lead to it in the JSON format, with a code, an id or a name for an item of a list.
    pub path: Vec<String>,
    /// For the designer to read.
    pub description: String,
    /// Ours and theirs as JSON, and `None` for a branch that has deleted it.
    pub values: [Option<String>; 2],
}

impl ValueConflict {
    pub(super) fn rename_map(&mut self, old: &str, new: &str) {
        let [list, map, inside @ ..] = &mut self.path[..] else { return };
        if list != "maps" {
            return;
        }
        if map.strip_prefix("name=") == Some(old) {
            *map = format!("name={new}");
        }
        // The values of a conflict over a whole map are the names of its two versions.
        let [old, new] = [old, new].map(|name| serde_json::Value::from(name).to_string());
        for value in
            self.values.iter_mut().flatten().filter(|value| inside.is_empty() && **value == old)
        {
            value.clone_from(&new);
        }
    }
}
