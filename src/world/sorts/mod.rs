//! The sorts of entity. Each has a file that describes it, and is listed here.

mod barrier;
mod description;
mod link;
mod object;
mod room;
mod structure;
mod thing;
mod unit;

use strum::{IntoStaticStr, VariantArray};

pub use description::SortDescription;
pub use unit::Unit;

use super::{Barrier, Entity, Link, List, Object, Room};

/// The sorts of entity, in the order in which those of one place are listed.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    enum_map::Enum,
    IntoStaticStr,
    VariantArray,
)]
pub enum Sort {
    Structures,
    Rooms,
    Barriers,
    Links,
    Things,
    Objects,
    Units,
}

/// What an entity has that only its sort does.
#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    Structure,
    Room(Box<Room>),
    Barrier(Barrier),
    Link(Box<Link>),
    Object(Box<Object>),
    /// An item, a character, a landmark or the like, as its kind says.
    Thing {
        height: Option<i32>,
    },
    Unit(Unit),
}

impl Entity {
    /// The sort of its body.
    pub fn sort(&self) -> Sort {
        match self.body {
            Body::Structure => Sort::Structures,
            Body::Room(_) => Sort::Rooms,
            Body::Barrier(_) => Sort::Barriers,
            Body::Link(_) => Sort::Links,
            Body::Object(_) => Sort::Objects,
            Body::Thing { .. } => Sort::Things,
            Body::Unit(_) => Sort::Units,
        }
    }
}

impl Sort {
    pub(crate) fn description(self) -> &'static SortDescription {
        match self {
            Self::Structures => &structure::DESCRIPTION,
            Self::Rooms => &room::DESCRIPTION,
            Self::Barriers => &barrier::DESCRIPTION,
            Self::Links => &link::DESCRIPTION,
            Self::Things => &thing::DESCRIPTION,
            Self::Objects => &object::DESCRIPTION,
            Self::Units => &unit::DESCRIPTION,
        }
    }

    /// Where their kinds are listed, if they have kinds.
    pub fn list(self) -> Option<List> {
        self.description().list
    }

    /// Such as "unit".
    pub fn noun(self) -> &'static str {
        self.description().noun
    }

    /// Such as "units", which is also the key of their list in a file.
    pub(crate) fn plural(self) -> String {
        format!("{}s", self.noun())
    }
}
