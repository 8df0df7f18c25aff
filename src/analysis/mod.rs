//! Questions asked of a map: what is connected, what adds up to what, and what breaks the rules.

mod balance;
mod common;
mod flood;
mod paths;
mod problems;
mod totals;

pub use balance::{Balance, Standing, balance};
pub use common::{Group, common_values};
pub use flood::flood;
pub use paths::{Walking, Way};
pub use problems::{
    Problem, ProblemKind, art_problems, problems, problems_since, underlay_problem,
};
pub use totals::{Holdings, Totals, totals};
