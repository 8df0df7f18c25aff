//! Looking at tilesets, and the window in which they are edited.

mod animation;
mod auto_tile_form;
mod auto_tile_page;
mod collision;
mod labels;
mod regions;
mod sheet_form;
mod sheet_view;
pub mod tabs;
mod test_island;
mod tile_form;
mod window;

pub use auto_tile_form::drawn_kind_choice;
pub use labels::{TileRim, paint_labels};
pub use sheet_form::slicing_rows;
pub use sheet_view::{SheetView, ShownSheet};
pub use test_island::TestIsland;
pub use window::TilesetWindow;
