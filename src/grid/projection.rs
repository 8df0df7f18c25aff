//! The projections. `topology` says which of their cells touch, and `layout` where each is drawn.

use strum::{Display, EnumString, VariantArray};

use super::{HexTop, Hexagon};

/// How a map's array is laid out on screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Projection {
    /// Squares.
    #[default]
    Overhead,
    /// Diamonds that form one big diamond, with north toward the upper right.
    Angled,
    /// Diamonds that form a rectangle, with odd rows pushed half a cell to the right.
    Layered,
    /// Layered too, in one of the other ways that a map from Tiled can be.
    Restaggered(Stagger),
    /// Hexagons that form a rectangle.
    Hexagonal {
        hexagon: Hexagon,
        /// The even rows or columns are pushed, and not the odd ones.
        is_even: bool,
    },
}

/// Which rows of a layered or hexagonal map are pushed to the right, or which columns down.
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
    pub(crate) fn push(self, line: i64) -> i64 {
        line.rem_euclid(2) * if self.is_even() { -1 } else { 1 }
    }
}

impl From<Stagger> for Projection {
    fn from(stagger: Stagger) -> Self {
        if stagger == Stagger::OddRows { Self::Layered } else { Self::Restaggered(stagger) }
    }
}

/// Those that a designer chooses from.
impl VariantArray for Projection {
    const VARIANTS: &[Self] =
        &[Self::Overhead, Self::Angled, Self::Layered, Self::HEX_POINTY, Self::HEX_FLAT];
}

impl std::fmt::Display for Projection {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(["overhead", "angled", "layered", "hex-pointy", "hex-flat"][self.number()])
    }
}

impl std::str::FromStr for Projection {
    type Err = strum::ParseError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let mut all = Self::VARIANTS.iter().copied();
        all.find(|own| own.to_string().eq_ignore_ascii_case(word))
            .ok_or(strum::ParseError::VariantNotFound)
    }
}

/// What one cell looks like on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CellShape {
    Square,
    Diamond,
    Hexagon(HexTop),
}

impl Projection {
    /// Regular hexagons in rows, of which the odd ones are pushed to the right.
    pub const HEX_POINTY: Self =
        Self::Hexagonal { hexagon: Hexagon::regular(HexTop::Pointy), is_even: false };
    /// Regular hexagons in columns, of which the odd ones are pushed down.
    pub const HEX_FLAT: Self =
        Self::Hexagonal { hexagon: Hexagon::regular(HexTop::Flat), is_even: false };
    /// Those whose cells have four sides.
    pub const FOUR_SIDED: [Self; 3] = [Self::Overhead, Self::Angled, Self::Layered];

    pub(crate) const fn full_name(self) -> &'static str {
        ["Overhead", "Angled isometric", "Layered isometric", "Pointy hexagons", "Flat hexagons"]
            [self.number()]
    }

    /// Its place among the [`VariantArray::VARIANTS`], whatever its stagger and its proportions.
    pub const fn number(self) -> usize {
        match self {
            Self::Overhead => 0,
            Self::Angled => 1,
            Self::Layered | Self::Restaggered(_) => 2,
            Self::Hexagonal { hexagon, .. } => 3 + hexagon.top() as usize,
        }
    }

    /// The same but for its stagger and its proportions.
    pub(crate) fn family(self) -> Self {
        Self::VARIANTS[self.number()]
    }

    /// `None` unless it is layered or hexagonal.
    #[inline]
    pub fn stagger(self) -> Option<Stagger> {
        match self {
            Self::Overhead | Self::Angled => None,
            Self::Layered => Some(Stagger::OddRows),
            Self::Restaggered(stagger) => Some(stagger),
            Self::Hexagonal { hexagon, is_even } => Some(match (hexagon.top(), is_even) {
                (HexTop::Pointy, false) => Stagger::OddRows,
                (HexTop::Pointy, true) => Stagger::EvenRows,
                (HexTop::Flat, false) => Stagger::OddColumns,
                (HexTop::Flat, true) => Stagger::EvenColumns,
            }),
        }
    }

    /// `None` unless it is hexagonal.
    #[inline]
    pub fn hexagon(self) -> Option<Hexagon> {
        match self {
            Self::Overhead | Self::Angled | Self::Layered | Self::Restaggered(_) => None,
            Self::Hexagonal { hexagon, .. } => Some(hexagon),
        }
    }

    /// With cells of this size in pixels. Only hexagons have a size of their own.
    pub fn with_cell_size(self, size: [u32; 2]) -> Self {
        match self {
            Self::Overhead | Self::Angled | Self::Layered | Self::Restaggered(_) => self,
            Self::Hexagonal { hexagon, is_even } => {
                Self::Hexagonal { hexagon: hexagon.resized(size), is_even }
            }
        }
    }

    /// Whether its ground is seen from the side, so that high ground rises on screen.
    pub fn is_oblique(self) -> bool {
        match self {
            Self::Overhead => false,
            Self::Angled | Self::Layered | Self::Restaggered(_) => true,
            Self::Hexagonal { hexagon, .. } => hexagon.is_oblique(),
        }
    }

    /// How many times further apart its columns are than its rows, on the ground.
    pub(crate) fn spacing_ratio(self) -> f64 {
        let by_rows = if self.hexagon().is_some() { 2.0 / 3.0_f64.sqrt() } else { 2.0 };
        self.stagger().map_or(1.0, |own| if own.is_by_columns() { 1.0 / by_rows } else { by_rows })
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

    /// Whatever its size and its proportions.
    pub fn cell_shape(self) -> CellShape {
        match self {
            Self::Overhead => CellShape::Square,
            Self::Angled | Self::Layered | Self::Restaggered(_) => CellShape::Diamond,
            Self::Hexagonal { hexagon, .. } => CellShape::Hexagon(hexagon.top()),
        }
    }
}

impl CellShape {
    /// The plainest projection whose cells have it.
    pub fn projection(self) -> Projection {
        match self {
            Self::Square => Projection::Overhead,
            Self::Diamond => Projection::Angled,
            Self::Hexagon(HexTop::Pointy) => Projection::HEX_POINTY,
            Self::Hexagon(HexTop::Flat) => Projection::HEX_FLAT,
        }
    }
}
