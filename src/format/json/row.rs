//! One row of a map, as it is read.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::line::Line;
use crate::format::records::{EntityRecords, with_sorts};
use crate::world::PlaneRole;

// Serde cannot both flatten the lists into the row and refuse unknown keys.
macro_rules! define {
    ($($list:ident: $sort:ident, $record:ty, $pattern:pat => $body:expr;)*) => {
        #[derive(Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields, bound = "O: Deserialize<'de>")]
        #[cfg_attr(feature = "schema", schemars(rename = "Row", bound = "O: schemars::JsonSchema"))]
        pub struct RowRecord<O> {
            pub y: u32,
            /// Codes from the catalog; 0 is no terrain. Every row of a painted map has this.
            pub terrain: Option<Line>,
            /// Amounts by material name. A material that is absent is 0 all along the row.
            #[serde(default)]
            materials: BTreeMap<String, Line>,
            /// 1 where each road or river runs, by name.
            #[serde(default)]
            routes: BTreeMap<String, Line>,
            /// By name: 0 or 1 for a flag, a number, or the code of a choice.
            #[serde(default)]
            fields: BTreeMap<String, Line>,
            /// Levels from 0 to 255. Absent if the row is at 0 all along.
            height: Option<Line>,
            /// 1 where a cell slopes to meet its neighbours. Absent if none does.
            ramp: Option<Line>,
            /// The code of each cell's owner, or 0. Absent if nobody owns any of the row.
            territory: Option<Line>,
            /// 1 on the cells of each region that the row has any of, by name.
            #[serde(default)]
            regions: BTreeMap<String, Line>,
            /// By the id of each tile layer: Tiled's numbers, with flips in the top four bits. 0 is no tile.
            #[serde(default)]
            tiles: BTreeMap<String, Line>,
            $(#[serde(default)] $list: Vec<$record>,)*
        }

        impl<O> RowRecord<O> {
            pub fn into_entities(self) -> EntityRecords<O> {
                EntityRecords { $($list: self.$list),* }
            }
        }
    };
}
with_sorts!(define);

impl<O> RowRecord<O> {
    /// By the name of each plane of a role. That is empty if the role has only one.
    pub fn take_lines(&mut self, role: PlaneRole) -> BTreeMap<String, Line> {
        let only =
            |line: Option<Line>| line.map(|line| (String::new(), line)).into_iter().collect();
        match role {
            PlaneRole::Terrain => only(self.terrain.take()),
            PlaneRole::Material => std::mem::take(&mut self.materials),
            PlaneRole::Route => std::mem::take(&mut self.routes),
            PlaneRole::Field => std::mem::take(&mut self.fields),
            PlaneRole::Height => only(self.height.take()),
            PlaneRole::Ramp => only(self.ramp.take()),
            PlaneRole::Territory => only(self.territory.take()),
            PlaneRole::Region => std::mem::take(&mut self.regions),
            PlaneRole::Tiles => std::mem::take(&mut self.tiles),
        }
    }
}
