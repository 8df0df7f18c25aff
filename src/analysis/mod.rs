//! Questions asked of a map: which cells are connected, and what breaks the rules.

mod flood;
mod problems;

pub use flood::flood;
pub use problems::{Problem, problems};
