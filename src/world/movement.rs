//! Ways of moving, such as on foot or by ship, and what each step costs them.

use std::collections::BTreeMap;
use std::fmt;

use strum::{Display, EnumString, VariantArray};

use super::{Catalog, Code, Kind, Route};

/// What it takes to move, in hundredths of a step on open ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cost(pub u32);

impl Cost {
    /// One step on open ground.
    pub const STEP: Self = Self(100);
    /// The most that a catalog may ask for a terrain, a route or a level.
    pub const MAX: Self = Self::of_steps(100);

    /// So many steps on open ground.
    pub const fn of_steps(steps: u32) -> Self {
        Self(steps.saturating_mul(Self::STEP.0))
    }

    /// To the nearest hundredth. `None` unless it is from 0 to [`Self::MAX`].
    pub fn rounded(steps: f64) -> Option<Self> {
        let hundredths = (steps * f64::from(Self::STEP.0)).round();
        (0.0..=f64::from(Self::MAX.0)).contains(&hundredths).then_some(Self(hundredths as u32))
    }

    /// In steps on open ground.
    pub fn steps(self) -> f64 {
        f64::from(self.0) / f64::from(Self::STEP.0)
    }
}

impl std::ops::Add for Cost {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps().fmt(f)
    }
}

/// What a way of moving goes over, where it lists no cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Medium {
    /// Passable terrain and roads. It crosses rivers.
    Land,
    /// Water. It may sail up rivers.
    Water,
}

/// A way of moving. A cost of `None` is a bar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Movement {
    pub medium: Medium,
    /// What it costs to enter each. See [`Self::ground_cost`] for those that are not listed.
    pub terrains: BTreeMap<Code, Option<Cost>>,
    /// See [`Self::route_cost`].
    pub routes: BTreeMap<Code, Option<Cost>>,
    /// Added for each level upward. With a bar it keeps to one level.
    pub climb: Option<Cost>,
}

impl Movement {
    /// It lists nothing, so each step that it can take costs one.
    pub fn plain(medium: Medium) -> &'static Self {
        const fn on(medium: Medium) -> Movement {
            Movement {
                medium,
                terrains: BTreeMap::new(),
                routes: BTreeMap::new(),
                climb: Some(Cost(0)),
            }
        }
        static PLAIN: [Movement; 2] = [on(Medium::Land), on(Medium::Water)];
        &PLAIN[medium as usize]
    }

    /// What it costs to enter a cell that has no route. Dry terrain that is under the sea counts as the shallowest water.
    pub fn ground_cost(
        &self,
        catalog: &Catalog,
        terrain: Code,
        is_under_the_sea: bool,
    ) -> Option<Cost> {
        let is_flooded = is_under_the_sea && !catalog.is_water(terrain);
        let terrain =
            if is_flooded { catalog.shallowest_water().unwrap_or_default() } else { terrain };
        self.terrains.get(&terrain).copied().unwrap_or_else(|| {
            let is_open = match self.medium {
                Medium::Land => {
                    !is_under_the_sea
                        && catalog.terrains.by_code(terrain).is_none_or(|kind| kind.passable)
                }
                Medium::Water => is_under_the_sea || catalog.is_water(terrain),
            };
            is_open.then_some(Cost::STEP)
        })
    }

    /// Whether a route is in its way, and not something to follow.
    pub fn crosses(&self, route: &Route) -> bool {
        self.medium == Medium::Land && route.is_a_river()
    }

    /// For a route that it [crosses](Self::crosses), what that adds where there is no bridge. For any other, what a
    /// cell of it costs in place of the terrain.
    pub fn route_cost(&self, route: &Kind<Route>) -> Option<Cost> {
        self.routes.get(&route.code).copied().unwrap_or(match self.medium {
            Medium::Land if route.is_a_river() => Some(Cost(0)),
            Medium::Land => Some(Cost::STEP),
            Medium::Water => None,
        })
    }
}

impl Catalog {
    /// The way of moving with this code, or else plain walking.
    pub fn movement(&self, code: Option<Code>) -> &Movement {
        let listed = code.and_then(|code| self.movements.by_code(code));
        listed.map_or(Movement::plain(Medium::Land), |kind| &kind.traits)
    }

    /// The first that goes on land.
    pub fn usual_movement(&self) -> Option<Code> {
        self.movements.iter().find(|kind| kind.medium == Medium::Land).map(|kind| kind.code)
    }

    /// How a kind of unit moves.
    pub fn movement_of(&self, unit: Code) -> &Movement {
        match self.units.by_code(unit) {
            Some(kind) if kind.naval && kind.movement.is_none() => Movement::plain(Medium::Water),
            kind => self.movement(kind.and_then(|kind| kind.movement)),
        }
    }

    /// Later terrains are drawn over earlier ones, so this is the last.
    pub(crate) fn shallowest_water(&self) -> Option<Code> {
        self.terrains.iter().rfind(|kind| kind.water).map(|kind| kind.code)
    }
}
