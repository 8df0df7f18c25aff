//! The projections. `topology` says which of their cells touch, and `layout` where each is drawn.

use strum::{Display, EnumString, VariantArray};

/// How a map's array is laid out on screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Projection {
    /// Squares.
    #[default]
    Overhead,
    /// Diamonds that form one big diamond, with north toward the upper right.
    Angled,
    /// Diamonds that form a rectangle, with odd rows pushed half a cell to the right.
    Layered,
    /// Layered too, in one of the other ways that a map from Tiled can be.
    #[strum(disabled)]
    Restaggered(Stagger),
}

/// Which rows of a layered map are pushed to the right, or which columns down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum Stagger {
    #[default]
    #[strum(serialize = "y/odd")]
    OddRows,
    #[strum(serialize = "y/even")]
    EvenRows,
    #[strum(serialize = "x/odd")]
    OddColumns,
    #[strum(serialize = "x/even")]
    EvenColumns,
}

impl Stagger {
    pub(crate) fn is_by_columns(self) -> bool {
        matches!(self, Self::OddColumns | Self::EvenColumns)
    }

    pub(crate) fn is_even(self) -> bool {
        matches!(self, Self::EvenRows | Self::EvenColumns)
    }

    /// By how many half cells a row or a column is pushed, counted from the first one.
    pub(super) fn push(self, line: i64) -> i64 {
        line.rem_euclid(2) * if self.is_even() { -1 } else { 1 }
    }
}

impl From<Stagger> for Projection {
    fn from(stagger: Stagger) -> Self {
        if stagger == Stagger::OddRows { Self::Layered } else { Self::Restaggered(stagger) }
    }
}

/// The three that a designer chooses from.
impl VariantArray for Projection {
    const VARIANTS: &[Self] = &[Self::Overhead, Self::Angled, Self::Layered];
}

impl std::fmt::Display for Projection {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(["overhead", "angled", "layered"][self.number()])
    }
}

/// What one cell looks like on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CellShape {
    Square,
    Diamond,
}

impl Projection {
    pub(crate) const fn full_name(self) -> &'static str {
        ["Overhead", "Angled isometric", "Layered isometric"][self.number()]
    }

    /// Its place among the [`VariantArray::VARIANTS`], whatever its stagger.
    pub const fn number(self) -> usize {
        match self {
            Self::Overhead => 0,
            Self::Angled => 1,
            Self::Layered | Self::Restaggered(_) => 2,
        }
    }

    /// The same but for its stagger.
    pub(crate) fn family(self) -> Self {
        Self::VARIANTS[self.number()]
    }

    /// `None` unless it is layered.
    #[inline]
    pub fn stagger(self) -> Option<Stagger> {
        match self {
            Self::Overhead | Self::Angled => None,
            Self::Layered => Some(Stagger::OddRows),
            Self::Restaggered(stagger) => Some(stagger),
        }
    }

    /// Then a row is a zigzag, and its cells' neighbours are not in rows, so runs must be taken apart.
    pub(crate) fn is_by_columns(self) -> bool {
        self.stagger().is_some_and(Stagger::is_by_columns)
    }

    /// After how many columns and rows the pattern of cells repeats.
    pub(crate) fn period(self) -> [i64; 2] {
        self.stagger()
            .map_or([1, 1], |stagger| if stagger.is_by_columns() { [2, 1] } else { [1, 2] })
    }

    /// Squares from above, and otherwise diamonds.
    pub fn cell_shape(self) -> CellShape {
        match self {
            Self::Overhead => CellShape::Square,
            Self::Angled | Self::Layered | Self::Restaggered(_) => CellShape::Diamond,
        }
    }
}

impl CellShape {
    /// The plainest projection whose cells have it.
    pub fn projection(self) -> Projection {
        match self {
            Self::Square => Projection::Overhead,
            Self::Diamond => Projection::Angled,
        }
    }
}
