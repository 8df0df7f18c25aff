//! Questions asked of a map: what is connected, what adds up to what, and what breaks the rules.

mod audit;
mod auto_tiles;
mod balance;
mod chokepoints;
mod cliffs;
mod common;
mod flood;
mod homes;
mod patches;
mod problems;
mod properties;
mod reach;
mod totals;
mod undecided;
mod unknown_tiles;
mod verdict;
mod ways;

pub use audit::Audit;
pub use balance::{Balance, BalanceOptions, PlayerStanding, balance};
pub use common::{CommonProperty, Group, ObjectGroup, common_values, shared};
pub use flood::flood;
pub use homes::{Home, HomeBase, NearestOwners, homes, starts};
pub use problems::{
    Problem, ProblemKind, art_problems, missing_files, problems, problems_since, tile_problems,
    underlay_problem,
};
pub use totals::{Holdings, Totals, totals};
pub use undecided::{describe_conflict, describe_resized_sheet};
pub use verdict::Verdict;
