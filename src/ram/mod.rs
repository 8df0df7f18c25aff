//! What a map will cost a game in RAM.

mod cell_size;
mod contents;
mod estimate;
mod units;

pub use cell_size::{CellSize, Preset, Slot};
pub use contents::{Contents, Overflow};
pub use estimate::{COMMON_SIZES, Estimate, Load, direction_table_bytes};
pub use units::{Bytes, grouped};
