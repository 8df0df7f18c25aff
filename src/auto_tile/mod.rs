//! Tiles that follow from what is painted: sets that draw terrain, routes and walls, rules, and the terrain brush.
//!
//! All but the brush are pure functions of the map, and are worked out for the cells in view. Nothing is stored.

mod candidates;
mod layouts;
mod lines;
mod rule_matching;
mod rules;
mod shapes;
mod survey;
mod terrain;
mod terrain_brush;
mod tiler;

pub use candidates::WeightedTiles;
pub use layouts::{SheetLayout, blob_labels, missing_shapes};
pub use rules::{MAX_RULE_REACH, RuleBook, with_rules_baked};
pub use shapes::WHOLE;
pub use survey::{MAX_SURVEYED_CELLS, Survey};
pub use terrain_brush::{RimPlace, TerrainBrush};
pub use tiler::{AutoTile, AutoTiler, Gap, MEETING, Pass};
