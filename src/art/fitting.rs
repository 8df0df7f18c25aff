//! The pictures that belong to no kind of the catalog.

use strum::{IntoStaticStr, VariantArray};

use crate::world::{BarrierKind, Door, Slope};

/// Each is a folder of `assets/art/fittings`. A barrier's variants are for the edges in turn, clockwise
/// from the one at lesser `v`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Fitting {
    Wall,
    Door,
    LockedDoor,
    OneWay,
    Link,
    StairsUp,
    StairsDown,
    Walker,
}

impl From<BarrierKind> for Fitting {
    fn from(kind: BarrierKind) -> Self {
        match kind {
            BarrierKind::Wall => Self::Wall,
            BarrierKind::Door(Door::Unlocked) => Self::Door,
            BarrierKind::Door(Door::Locked(_)) => Self::LockedDoor,
            BarrierKind::OneWay => Self::OneWay,
        }
    }
}

impl From<Slope> for Fitting {
    fn from(slope: Slope) -> Self {
        match slope {
            Slope::Level => Self::Link,
            Slope::Up => Self::StairsUp,
            Slope::Down => Self::StairsDown,
        }
    }
}

/// What marks a place whose art is too small to make out. Each is a file of `assets/art/symbols`.
/// The more important come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Symbol {
    Start,
    City,
    Town,
    Landmark,
    Village,
    Unit,
    Building,
}
