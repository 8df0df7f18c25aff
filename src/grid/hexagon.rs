//! The proportions of a hexagonal cell.

use super::{Lattice, LatticePoint};

/// The area of a cell in world pixels, halved. It is about that of the other shapes, so a view holds as many.
const HALF_AREA: f64 = 2100.0;
/// Half the distance between two parallel sides, in world pixels. Beyond these, only a camera squashes a cell.
const HALF_WIDTHS: [f64; 2] = [22.0, 53.0];
/// A hexagon that is lower than this share of a regular one is seen from the side.
const MOST_OBLIQUE: f64 = 0.72;

/// Which way up a hexagon lies.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum HexTop {
    /// Cells lie in rows, and every other row is pushed to the right.
    Pointy,
    /// Cells lie in columns, and every other column is pushed down.
    Flat,
}

impl HexTop {
    /// Swaps `[x, y]` for `[along a line of cells, from line to line]`, and back.
    #[inline]
    pub(crate) fn oriented<T>(self, [x, y]: [T; 2]) -> [T; 2] {
        match self {
            Self::Pointy => [x, y],
            Self::Flat => [y, x],
        }
    }
}

/// A hexagon as Tiled describes one: its box, and the length of the two sides that run along the box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hexagon {
    top: HexTop,
    size: [u16; 2],
    side: u16,
    /// See [`super::Projection::half_step`]. It follows from the rest, and is wanted for every cell drawn.
    half_step: [u8; 2],
}

/// Why some lengths make no hexagon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HexagonError {
    #[error("a hexagon's width and height must each be from 1 to 16384")]
    Size,
    #[error("a side of {0} is longer than the hexagon, which is {1}")]
    Side(u32, u32),
}

impl Hexagon {
    /// As near to regular as whole, even numbers come.
    pub const fn regular(top: HexTop) -> Self {
        match top {
            HexTop::Pointy => Self { top, size: [70, 80], side: 40, half_step: [35, 60] },
            HexTop::Flat => Self { top, size: [80, 70], side: 40, half_step: [60, 35] },
        }
    }

    /// A regular one as it is seen from the side, for an isometric look.
    pub fn squashed(top: HexTop) -> Self {
        match top {
            HexTop::Pointy => Self::of(top, [96, 64], 32),
            HexTop::Flat => Self::of(top, [112, 56], 56),
        }
    }

    /// From its width and height and its side, in pixels.
    pub fn new(top: HexTop, size: [u32; 2], side: u32) -> Result<Self, HexagonError> {
        let [_, length] = top.oriented(size);
        if !size.iter().all(|side| (1..=16_384).contains(side)) {
            Err(HexagonError::Size)
        } else if side > length {
            Err(HexagonError::Side(side, length))
        } else {
            Ok(Self::of(top, size.map(|side| side as u16), side as u16))
        }
    }

    fn of(top: HexTop, size: [u16; 2], side: u16) -> Self {
        let made = Self { top, size, side, half_step: [0; 2] };
        let [along, between] = top.oriented(made.half_step_in_pixels());
        let along = (HALF_AREA * along / between).sqrt().clamp(HALF_WIDTHS[0], HALF_WIDTHS[1]);
        let half_step = top.oriented([along, HALF_AREA / along]).map(|length| length.round() as u8);
        Self { half_step, ..made }
    }

    /// Which way up it lies.
    #[inline]
    pub const fn top(self) -> HexTop {
        self.top
    }

    /// Its width and height in pixels.
    pub fn size(self) -> [u32; 2] {
        self.size.map(u32::from)
    }

    /// In pixels.
    pub fn side(self) -> u32 {
        self.side.into()
    }

    /// In another box, with its side as long in proportion.
    pub fn resized(self, size: [u32; 2]) -> Self {
        if size == self.size() {
            return self;
        }
        let size = size.map(|side| side.clamp(1, 16_384));
        let [old, new] = [self.size(), size].map(|size| self.top.oriented(size)[1]);
        Self::of(
            self.top,
            size.map(|side| side as u16),
            ((self.side() * new + old / 2) / old) as u16,
        )
    }

    /// Whether it is squashed enough to be ground that is seen from the side.
    pub fn is_oblique(self) -> bool {
        let ([x, y], [regular_x, regular_y]) =
            (self.half_step(), Self::regular(self.top).half_step());
        y / x < MOST_OBLIQUE * regular_y / regular_x
    }

    #[inline]
    pub(super) fn half_step(self) -> [f64; 2] {
        self.half_step.map(f64::from)
    }

    /// How far each tip goes beyond the sides, in pixels. Tiled rounds it down.
    fn tip(self) -> u16 {
        ((self.top.oriented(self.size)[1] - self.side) / 2).max((self.side == 0).into())
    }

    /// Like [`Self::half_step`], in its own pixels.
    pub(crate) fn half_step_in_pixels(self) -> [f64; 2] {
        let [across, _] = self.top.oriented(self.size);
        self.top.oriented([(across / 2).max(1), self.tip() + self.side]).map(f64::from)
    }

    /// Half its box, in half steps.
    pub(crate) fn half_box(self) -> [f64; 2] {
        self.top.oriented([1.0, self.outline().tip])
    }

    pub(crate) fn outline(self) -> HexOutline {
        let (tip, side) = (f64::from(self.tip()), f64::from(self.side));
        HexOutline { top: self.top, tip: (tip + side / 2.0) / (tip + side) }
    }
}

/// The outline of a hexagon on the lattice, where its size makes no difference.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct HexOutline {
    pub top: HexTop,
    /// From its centre to a tip, as a share of the distance between two lines of cells: from ½ to 1.
    pub tip: f64,
}

impl HexOutline {
    /// From its centre, clockwise. Edge `n` runs from corner `n` to the next.
    pub fn corners(self) -> [[f64; 2]; 6] {
        let (tip, shoulder) = (self.tip, 1.0 - self.tip);
        let in_half_steps = match self.top {
            HexTop::Pointy => [
                [-1.0, -shoulder],
                [0.0, -tip],
                [1.0, -shoulder],
                [1.0, shoulder],
                [0.0, tip],
                [-1.0, shoulder],
            ],
            HexTop::Flat => [
                [-1.0, -shoulder],
                [-1.0, shoulder],
                [0.0, tip],
                [1.0, shoulder],
                [1.0, -shoulder],
                [0.0, -tip],
            ],
        };
        in_half_steps.map(|[along, between]| self.top.oriented([(along - between) / 2.0, between]))
    }

    /// The cell whose outline holds a point.
    pub fn cell_at(self, LatticePoint { u, v }: LatticePoint) -> Lattice {
        let [within, between] = self.top.oriented([u - 0.5, v - 0.5]);
        let line = between.floor();
        // The nearest cell of a line, and how many half steps along the line it is away.
        let nearest = |line: f64| {
            let along = within + (between - line) / 2.0;
            ((along + 0.5).floor(), 2.0 * (along - (along + 0.5).floor()).abs())
        };
        let (cell, aside) = nearest(line);
        let is_inside = between - line < self.tip - (2.0 * self.tip - 1.0) * aside;
        let found = if is_inside { [cell, line] } else { [nearest(line + 1.0).0, line + 1.0] };
        let [u, v] = self.top.oriented(found);
        Lattice::new(u as i64, v as i64)
    }
}
