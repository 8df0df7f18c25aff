//! Looking at tilesets, and the window in which they are edited.

mod animation;
mod collision;
mod regions;
mod sheet_form;
mod sheet_view;
pub mod tabs;
mod tile_form;
mod window;

pub use sheet_form::slicing_rows;
pub use sheet_view::{SheetView, ShownSheet};
pub use window::TilesetWindow;
