//! Moving through a world: the rules of a step, paths, sight, the [`Walker`] and the [`DirectionTable`].

mod costs;
mod ground;
mod sight;
mod site;
mod table;
mod territory;
mod tiles;
mod travel;
mod walker;

pub use ground::{Step, Walking, Way};
pub use sight::Visibility;
pub use site::{Passage, Site, Stop, exits, landing};
pub use table::DirectionTable;
pub use territory::Territory;
pub use travel::{Arrival, Reached, Travel};
pub use walker::{Event, Walker};
